"""Names and dates in circuits, through the parser."""

import pytest

import pregroup


@pytest.mark.parametrize(
    ("text", "wires"),
    [
        ("Ann left on 5 May 1990.", {"Ann", "5 May 1990"}),
        ("Ann left on May 5, 1990.", {"Ann", "May 5 1990"}),
        ("The Bank of England hired Bob. It grew.", {"Bank of England", "Bob"}),
        ('Bob read "The Cat in the Hat". He liked it.', {"Bob", "The Cat in the Hat"}),
        ("Ann Lee of France won. Lee smiled.", {"Ann Lee", "France"}),
        ("Bob bought two hundred books.", {"Bob", "books"}),
    ],
)
def test_a_date_a_title_and_a_long_name_have_one_wire_each(text, wires):
    assert sorted(pregroup.parse_text(text).circuit().wires) == sorted(wires)


def test_a_word_before_a_date_keeps_its_gate():
    assert "every" in str(pregroup.parse_text("Ann swims every Monday.").circuit())
