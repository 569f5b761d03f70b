import re
from pathlib import Path

import pytest

from pregroup import parsing, read_conllu

TREES = {tree.text: tree for tree in read_conllu(Path(__file__).with_name("trees.conllu"))}


@pytest.fixture
def stored_trees(monkeypatch):
    """Puts the trees of trees.conllu in the parser's place, so that rules are tested apart from it."""

    def split(text, pipeline=None):
        return [TREES[sentence] for sentence in re.findall(r"\S.*?(?<!Mr)(?<!Mrs)\.", text)]

    monkeypatch.setattr(parsing, "split", split)
