"""What the Python interface says when an optional dependency is missing."""

import sys

import pytest

from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Type
from pregroup.interop import peers


@pytest.mark.parametrize(
    ("extra", "module"), [("discopy", "discopy.grammar.pregroup"), ("lambeq", "lambeq.backend.grammar")]
)
def test_an_export_names_its_extra(extra, module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(PregroupError, match=rf'pip install "\.\[{extra}\]"'):
        getattr(peers, f"to_{extra}")(Diagram.from_words([("Yes", Type("s"))], Type("s")))
