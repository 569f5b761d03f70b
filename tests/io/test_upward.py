import re
from pathlib import Path

import pregroup
from pregroup.io.upward import MODULES, above


def test_every_way_up_is_listed_and_leads_to_what_is_asked_for():
    sources = [path.read_text("utf-8") for path in Path(pregroup.__file__).parent.rglob("*.py")]
    asked = {pair for source in sources for pair in re.findall(r'above\("([\w ]+)"\)\.(\w+)', source)}
    assert {module for module, _ in asked} == set(MODULES)
    assert [pair for pair in asked if not hasattr(above(pair[0]), pair[1])] == []
