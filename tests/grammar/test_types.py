import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.grammar import Order, SimpleType, Type

types = st.lists(
    st.builds(SimpleType, st.sampled_from(["n", "s", "π", "np", "s1", "l", "r"]), st.integers(-3, 3)),
    max_size=5,
).map(Type)
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.mark.parametrize(
    "text",
    [
        "n.r s n.l",
        "nʳsnˡ",
        "n.r @ s @ n.l",
        "nʳ · s · nˡ",
        " n.r\u00a0 s 1 n.l ",
        "(n s.r n.r.r).l",
        "n^r s n^l",
        "nʳ(nsʳ)ˡ",
    ],
)
def test_spellings_of_a_transitive_verb(text):
    assert list(Type(text)) == [("n", 1), ("s", 0), ("n", -1)]


def test_a_run_of_letters_is_one_atom_outside_the_compact_notation():
    assert list(Type("np.r s")) == list(Type("npʳ s")) == [("np", 1), ("s", 0)]
    assert list(Type("nnˡ")) == [("n", 0), ("n", -1)]
    assert list(Type("πʳs1oˡ")) == [("π", 1), ("s1", 0), ("o", -1)]


def test_printing():
    verb = Type("n").r @ Type("s") @ Type("n").l
    assert (str(verb), verb.unicode(), repr(verb)) == ("n.r s n.l", "nʳsnˡ", "Type('n.r s n.l')")
    assert str(Type()) == "1"
    assert verb._repr_latex_().startswith("$")


@quick
@given(types)
def test_both_notations_read_back(type):
    assert Type(str(type)) == Type(type.unicode()) == type


@quick
@given(types, types)
def test_adjoints_reverse_products_and_undo_each_other(x, y):
    assert (x @ y).l == y.l @ x.l == Type(f"({x} {y}).l")
    assert x.l.r == x == x.r.l


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n.x", "expected .l or .r at position 2"),
        ("n (s", "never closed at position 3"),
        ("n s)", "unexpected '\\)' at position 4"),
        (".l n", "adjoint of nothing at position 1"),
        ("n @", "expected an atom"),
        ("", "expected an atom"),
        ("s/n", "unexpected '/' at position 2"),
        ("n " * (limits.TYPE_LENGTH + 1), "factors"),
        ("(" * 10_000, "deep"),
        ("n" + ".l" * (limits.ADJOINT_DEPTH + 1), "adjoints"),
        ("(" + "n " * 900 + ")" + ".l.r" * 10_000, "adjoints"),
    ],
    ids=lambda value: value[:12],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(PregroupError, match=message):
        Type(text)


@quick
@given(st.text("ns1.lr ʳˡ()@·^_2é\0", max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        type = Type(text)
    except PregroupError:
        return
    assert Type(str(type)) == type


def test_the_order_is_transitive_and_reverses_at_odd_adjoints():
    order = Order(["he <= pi", "pi ≤ n"])

    def contracts(text):
        return order.contracts(*Type(text))

    assert contracts("he n.r") and contracts("n.l he") and contracts("he.l.l n.l")
    assert not contracts("n he.r") and not contracts("he.l n") and not contracts("he n.l")


def test_comparable_atoms_share_a_space():
    order = Order(["a <= b", "c <= d", "a <= d", "q <= s"])
    assert [order.space(atom) for atom in "abcdqsn"] == list("bbbbssn")


@pytest.mark.parametrize("chains", [["a <= b <= c", "c <= a"], ["a >= b"], ["a"]])
def test_what_is_no_order_is_refused(chains):
    with pytest.raises(PregroupError, match="order on atoms"):
        Order(chains)


def test_types_compare_by_reduction():
    assert Type("n n.r s") <= Type("s") and Type("s s.l") >= Type("1")
    assert not Type("n") <= Type("s") and not Type("s") >= Type("n")


def test_a_type_from_a_paper_or_from_a_list_of_factors():
    assert Type("np^{r} s n^{ll}") == Type(["np.r", "s", ("n", -2)]) == Type("np.r s n.l.l")
    with pytest.raises(PregroupError, match="not one simple type"):
        Type(["n", "n.r s"])
