import random
from itertools import groupby, permutations
from math import factorial

import pytest

from pregroup import limits
from pregroup.errors import PregroupError
from pregroup.logic import World, read_term, readings
from pregroup.logic.corpus import read_articles
from pregroup.syntax.tree import Token, Tree


def flat(determiners, marks=None):
    """A verb with one noun for each determiner: "every n0 acts on a n1 on most n2 …"."""
    rows = [("act", "VERB", 0, "root", "")]
    for n, determiner in enumerate(determiners):
        noun = len(rows) + 3
        rows += [("on", "ADP", noun, "case", ""), (determiner, "DET", noun, "det", "")]
        rows.append((f"noun{n}", "NOUN", 1, "obl", (marks or {}).get(n, "")))
    tokens = (
        Token(n, word, word, tag, head, relation, misc=misc)
        for n, (word, tag, head, relation, misc) in enumerate(rows, 1)
    )
    return Tree(tuple(tokens), " ".join(row[0] for row in rows))


def order_of(term):
    return tuple(int(part.name[4:]) for part in term.walk() if getattr(part, "name", "").startswith("noun"))


def test_every_student_read_a_book():
    surface, inverse = found = readings("Every student read a book")
    assert len(found) == 2
    assert surface == read_term("all (λx prop student x) (λx some (λy prop book y) (λy reln read x y))")
    world = World.from_dict(
        {
            "entities": [*"abcd"],
            "props": {"student": [*"ab"], "book": [*"cd"]},
            "relns": {"read": [[*"ac"], [*"bd"]]},
        }
    )
    assert (world.evaluate(surface), world.evaluate(inverse)) == (True, False)


def test_readings_are_the_orders_that_differ_by_more_than_existentials():
    rng = random.Random(0)
    for _ in range(40):
        determiners = rng.choices(["a", "a", "every", "no"], k=rng.randint(1, 5))
        low, high = rng.choices(range(len(determiners)), k=2)

        def blocks(order, determiners=determiners):
            runs = groupby(order, lambda n: determiners[n] == "a" or -1 - n)
            return tuple(frozenset(run) for _, run in runs)

        orders = [o for o in permutations(range(len(determiners))) if o.index(high) <= o.index(low)]
        found = readings(flat(determiners, {low: f"Scope=noun{high}"} if low != high else None))
        listed = [order_of(term) for term in found]
        assert len(found) == len(listed) == len({blocks(order) for order in orders})
        assert {blocks(order) for order in listed} == {blocks(order) for order in orders}
        assert listed[0] == orders[0]


def test_readings_are_lazy():
    found = readings(flat(["every"] * 9))
    assert len(found) == factorial(9)
    assert order_of(found[-1]) == tuple(range(8, -1, -1))
    assert order_of(found[factorial(8)]) == (1, 0, *range(2, 9))
    vast = readings(flat(["every"] * 40))
    assert [order_of(term)[-2:] for term in vast[:2]] == [(38, 39), (39, 38)]
    with pytest.raises(IndexError):
        found[factorial(9)]


def test_listing_and_counting_have_limits(monkeypatch):
    monkeypatch.setattr(limits, "READINGS", 5)
    monkeypatch.setattr(limits, "SCOPE_STEPS", 50_000)
    with pytest.raises(PregroupError, match="5 readings are listed at most"):
        list(readings(flat(["every"] * 3)))
    with pytest.raises(PregroupError, match="too many"):
        len(readings(flat(["every"] * 30)))
    with pytest.raises(PregroupError, match="nested"):
        readings(flat(["every"] * 330))[0]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Every representative of a company saw most samples.", 5),
        ("A student read a book.", 1),
        ("Every student likes Alice.", 1),
        ("Every student loves his mother.", 1),
        ("A student who read every book passed.", 1),
        ("Every student who read a book passed.", 2),
        ("Alice doesn't like every dog.", 2),
        ("Every student read a book. A dog chased every cat.", 4),
    ],
)
def test_readings_are_closed_and_distinct(text, count):
    found = readings(text)
    assert len(found) == len(set(found)) == count
    assert all(not term.free and term.type == "t" for term in found)


@pytest.mark.parametrize(
    "text",
    [
        "Every student[scope=book] read a book.",
        "Every student[scope=5] read a book.",
        "Every[scope=a] student read a book.",
        "Every student [ Scope = 1.5 ] read a book.",
        "Every student read a book[scope=top].",
        "\ufeffEvery\xa0student[scope: Book]  read a book.\r\n",
    ],
)
def test_a_mark_chooses_the_inverse_reading(text):
    assert list(readings(text)) == [readings("Every student read a book.")[1]]


def test_marks_reach_across_sentences_and_onto_operators():
    unmarked = readings("Two dogs chased three cats. They sleep.")[0]
    marked = readings("Two dogs chased three cats. They[antecedent=cats] sleep.")[0]
    assert str(unmarked.parts[1]).startswith("all (λx prop dog x")
    assert str(marked.parts[1]).startswith("all (λx prop cat x")
    assert readings("Every house has a door. The roof[scope=house] is red.")[0] == read_term(
        "all (λx prop house x) "
        "(λx some (λy prop door y) (λy reln have x y), some (λy prop roof y) (λy prop red y))"
    )
    assert str(readings("Every dog[scope=not] does not bark.")[0]).startswith("count= 0")


def test_marks_in_conllu(tmp_path):
    rows = """# newdoc id = one
1 Every every DET _ _ 2 det _ _
2 student student NOUN _ _ 3 nsubj _ Scope=5
3 read read VERB _ _ 0 root _ _
4 a a DET _ _ 5 det _ _
5 book book NOUN _ _ 3 obj _ SpaceAfter=No

1 It it PRON _ _ 2 nsubj _ SpaceAfter=No|Antecedent=1.2
2 fell fall VERB _ _ 0 root _ _

# newdoc id = two
1 Rain rain NOUN _ _ 0 root _ _
"""
    path = tmp_path / "marked.conllu"
    path.write_text(
        "".join(line if line[0] == "#" else line.replace(" ", "\t") for line in rows.splitlines(True))
    )
    first, second = read_articles(path)
    assert len(second) == 1
    assert list(readings(first)) == list(
        readings("Every student[scope=book] read a book. It[antecedent=student] fell.")
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Every student[scope=book] read a book[scope=student].", "cycle: .*student"),
        ("Every student[scope=a] read a book[scope=every].", "cycle"),
        ("Every student[scope=mother] loves his mother.", "unbound"),
        ("Every student[scope=pen] read a book.", "'pen', and there is no such word"),
        ("Every student[scope=2.1] read a book.", "no such word"),
        ("Every student[scope=read] read a book.", r"'read' \(1.3\) bears no scope"),
        ("Every student[scop=book] read a book.", "position 14 has 'scop=book'"),
        ("Every student[scope=book read a book.", "no closing"),
        ("[scope=1] Alice sleeps.", "follows no word"),
        ("Dogs[force=plenty] bark.", "must be one of"),
        ("Dogs[scope=0; scope=1] bark.", "two scope marks"),
        ("She[antecedent=Alice] sleeps. Alice snores.", "before it"),
        ("Alice sleeps. She snores[antecedent=Alice].", "no pronoun or noun"),
        (" ", "empty"),
    ],
)
def test_bad_marks_are_named(text, message):
    with pytest.raises(PregroupError, match=message):
        readings(text)


def test_random_marks_give_closed_terms_or_a_clear_error():
    article = readings(
        "Every farmer who owns a donkey must beat it. Alice and her dog do not like them."
    ).article
    rng, accepted = random.Random(0), 0
    nominal = [
        (s, t.id) for s, tree in enumerate(article, 1) for t in tree.tokens if t.tag not in ("VERB", "PUNCT")
    ]
    for _ in range(300):
        marks = {
            rng.choice(nominal): rng.choice(
                ["Scope={}.{}"] * 4 + ["Antecedent={}.{}", "Scope=0", "Force=all", "Scope={}:"]
            ).format(*rng.choice(nominal))
            for _ in range(rng.randint(1, 2))
        }
        marked = [
            Tree(tuple(t._replace(misc=marks.get((s, t.id), "")) for t in tree.tokens), tree.text)
            for s, tree in enumerate(article, 1)
        ]
        try:
            terms = readings(marked)[:3]
        except PregroupError:
            continue
        accepted += 1
        assert all(not term.free and term.type == "t" for term in terms), marks
    assert accepted > 30


@pytest.mark.parametrize(
    "sentence",
    [
        "Every student met a girl who told him that it rained.",
        "Every man read a book in which he said that it rained.",
    ],
)
def test_no_quantifier_rises_past_a_variable_that_only_an_attitude_mentions(sentence):
    assert [reading.free for reading in readings(sentence)] == [frozenset()]
