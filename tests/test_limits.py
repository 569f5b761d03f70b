import re
from pathlib import Path

from pregroup import limits


def test_the_manual_states_every_limit_as_it_is():
    page = (Path(__file__).parent.parent / "docs" / "limits.md").read_text(encoding="utf-8")
    stated = {
        name: int(value.replace(",", "")) for value, name in re.findall(r"\| ([\d,]+) \| `(\w+)`", page)
    }
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}
