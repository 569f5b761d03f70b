"""Examples 2 to 22 of Rasmussen and Schuler (2020), and a second sentence of each kind.

Each has a world in which it is true, and a change to that world that makes it false.
"""

import pytest

from pregroup.logic import World, read_term, readings


def world(measures=None, events=(), **facts):
    """Props as "a b", and relns as ["a b", "a c"]. `part_of` is `part-of`."""
    props = {name: text.split() for name, text in facts.items() if isinstance(text, str)}
    relns = {name: [row.split() for row in rows] for name, rows in facts.items() if not isinstance(rows, str)}
    events = [
        dict(zip(("id", "predicate", "args"), (*e.split()[:2], e.split()[2:]), strict=True)) for e in events
    ]
    rows = [*props.values(), *(row for rows in relns.values() for row in rows), *(measures or {}).values()]
    entities = {name for row in [*rows, *(event["args"] for event in events)] for name in row}
    entities -= {event["id"] for event in events}
    data = {"entities": sorted(entities), "props": props, "relns": relns, "events": events}
    return World.from_dict(data | {"measures": measures or {}})


def many(stem, count, start=0):
    return " ".join(f"{stem}{n}" for n in range(start, count))


def each(first, stem, count, start=0):
    return [f"{first} {name}" for name in many(stem, count, start).split()]


def order(*names):
    return [f"{a} {b}" for n, a in enumerate(names) for b in names[n + 1 :]]


def inside(whole, *names):
    return [f"{name} {whole}" for name in names]


MONTHS, DAYS = ("january", "february", "march", "april", "may"), ("monday", "tuesday", "wednesday")
SOLAR = {
    "sun": "s",
    "planet": many("p", 8),
    "orbit": many("o", 9),
    "circular": many("o", 8),
    "have": [*each("s", "p", 8), *(f"p{n} o{n}" for n in range(9))],
}
NINE_PLANETS = {"planet": many("p", 9), "have": [*SOLAR["have"], "s p8"]}
COUNTRIES = {"country": "russia canada china peru"}
AREAS = {"russia": 17.1, "canada": 9.98, "china": 9.6, "peru": 1.3}

CASES = [
    ("Most libraries are public.", {"library": "a b c", "public": "a b"}, {"public": "a"}),
    ("Most birds fly.", {"bird": "a b c d", "fly": "a b c"}, {"fly": "a b"}),
    (
        "Some legions have 5,500 men.",
        {"legion": "a b", "man": many("m", 5501), "have": each("a", "m", 5500)},
        {"have": each("a", "m", 5501)},
    ),
    (
        "Some spiders have eight legs.",
        {"spider": "a", "leg": many("l", 8), "have": each("a", "l", 8)},
        {"have": each("a", "l", 7)},
    ),
    (
        "Water[scope=%] covers 71% of the Earth.",
        {"part_of_earth": many("e", 100), "water": many("w", 71), "cover": [f"w{n} e{n}" for n in range(71)]},
        {"water": many("w", 70)},
    ),
    (
        "Sand[scope=percent] covers 25 percent of the beach.",
        {"beach": "b", "part_of": inside("b", *"pqrs"), "sand": "x y", "cover": ["x p"]},
        {"cover": ["x p", "y q"]},
    ),
    (
        "There are 312 times as many arthropods as mammals.",
        {"arthropod": many("a", 624), "mammal": "m n"},
        {"mammal": "m"},
    ),
    (
        "There are three times as many cats as dogs.",
        {"cat": "a b c", "dog": "d"},
        {"cat": "d", "dog": "a b c"},
    ),
    (
        "The Matterhorn is 4.5 kilometers tall.",
        {"kilometer": "km", "measures": {"length": {"km": 1000}, "height": {"matterhorn": 4500}}},
        {"measures": {"length": {"km": 1000}, "height": {"matterhorn": 4478}}},
    ),
    (
        "The lake is 0.3 miles deep.",
        {"lake": "l", "mile": "mi", "measures": {"depth": {"mi": 0.1, "l": 0.03}}},
        {"measures": {"depth": {"mi": 0.1, "l": 0.3}}},
    ),
    (
        "Jupiter is 11 Earths wide.",
        {"measures": {"width": {"jupiter": 22, "earth": 2}}},
        {"measures": {"width": {"jupiter": 2, "earth": 22}}},
    ),
    (
        "The whale is 3 buses long.",
        {"whale": "w", "bus": "b", "measures": {"length": {"w": 30, "b": 10}}},
        {"measures": {"length": {"w": 30, "b": 12}}},
    ),
    (
        "The number of bytes in each memory is a whole power of two.",
        {"memory": "a b", "byte": many("y", 12), "contain": each("a", "y", 4) + each("b", "y", 12, 4)},
        {"contain": each("a", "y", 4) + each("b", "y", 10, 4)},
    ),
    (
        "The number of pages in each book is a multiple of three.",
        {"book": "a b", "page": many("p", 9), "in": inside("a", "p0", "p1", "p2")},
        {"in": inside("a", "p0", "p1", "p2") + inside("b", "p3")},
    ),
    (
        "A king is a man who rules a country.",
        {"king": "a b", "man": "a b", "country": "c d", "rule": ["a c", "b d"]},
        {"rule": ["a c"]},
    ),
    (
        "A pilot is a person who flies a plane.",
        {"pilot": "a b", "person": "a b", "plane": "p", "fly": ["a p", "b p"]},
        {"person": "a"},
    ),
    ("Experiments are tests.", {"experiment": "a b", "test": "a b c"}, {"test": "a c"}),
    ("Whales are mammals.", {"whale": "a b", "mammal": "a b c"}, {"mammal": "c"}),
    (
        "Mosquitoes carry malaria.",
        {"mosquito": "a b c d e", "malaria": "m", "carry": inside("m", *"abcd")},
        {"carry": []},
    ),
    ("Bees make honey.", {"bee": "a b", "honey": "h i", "make": ["a h", "b i"]}, {"honey": "j"}),
    (
        "Islands are smaller than continents.",
        {"island": "i j", "continent": "c", "measures": {"area": {"i": 1, "j": 2, "c": 30}}},
        {"island": "c", "continent": "i j"},
    ),
    (
        "Elephants are heavier than mice.",
        {"elephant": "e", "mouse": "m", "measures": {"weight": {"e": 4000, "m": 0.02}}},
        {"elephant": "m", "mouse": "e"},
    ),
    (
        "April is the fourth month in the year[force=gen].",
        {"year": "y", "month": " ".join(MONTHS), "in": inside("y", *MONTHS), "precede": order(*MONTHS)},
        {"precede": order(*reversed(MONTHS))},
    ),
    (
        "Tuesday is the second day in the week.",
        {"week": "w", "day": " ".join(DAYS), "in": inside("w", *DAYS), "precede": order(*DAYS)},
        {"in": inside("w", *DAYS[1:])},
    ),
    (
        "Canada is the country with the most lakes.",
        COUNTRIES | {"lake": "a b c d e", "have": ["canada a", "canada b", "peru c"]},
        {"have": ["canada a", "canada b", "peru c", "peru d", "peru e"]},
    ),
    (
        "Alice is the student with the fewest books.",
        {"student": "alice bob", "book": "a b c", "have": ["alice a", "bob b", "bob c"]},
        {"have": ["alice a", "alice b", "bob c"]},
    ),
    (
        "Russia is the largest country.",
        COUNTRIES | {"measures": {"area": AREAS | {"pacific": 165}}},
        {"measures": {"area": AREAS | {"peru": 18}}},
    ),
    (
        "Mercury is the smallest planet.",
        {"planet": "mercury mars", "measures": {"size": {"mercury": 2, "mars": 3, "moon": 1}}},
        {"planet": "mercury mars moon"},
    ),
    (
        "China is the third largest country.",
        COUNTRIES | {"measures": {"area": AREAS}},
        {"country": "china russia"},
    ),
    (
        "Bob is the second tallest student.",
        {"student": "alice bob carol", "measures": {"height": {"alice": 3, "bob": 2, "carol": 1}}},
        {"student": "bob carol"},
    ),
    ("The sun has eight planets. They have circular orbits.", SOLAR, NINE_PLANETS),
    (
        "The farmer owns two horses. They are brown.",
        {"farmer": "f", "horse": "a b c", "own": ["f a", "f b"], "brown": "a b"},
        {"brown": "a c"},
    ),
    (
        "The sun has eight planets that have circular orbits.",
        SOLAR | NINE_PLANETS,
        {"circular": many("o", 9)},
    ),
    (
        "The farmer owns two horses that are brown.",
        {"farmer": "f", "horse": "a b c", "own": ["f a", "f b", "f c"], "brown": "a b"},
        {"brown": "a"},
    ),
    (
        "April is between March and May.",
        {"events": ["e between april march", "e between april may"]},
        {"events": ["e between april march", "f between april may"]},
    ),
    (
        "Belgium is between France and Germany.",
        {"between": ["belgium germany france"]},
        {"between": ["france belgium germany"]},
    ),
    (
        "Cheetahs usually run fast.",
        {"cheetah": "c", "events": ["e run c", "f run c", "g run c"], "fast": "e f"},
        {"fast": "e"},
    ),
    (
        "Dogs always bark loudly.",
        {"dog": "d", "events": ["e bark d", "f bark d", "g sleep d"], "loudly": "e f"},
        {"loudly": "e g"},
    ),
    ("People see each other.", {"person": "a b", "see": ["a b", "b a"]}, {"see": ["a a", "b b"]}),
    ("Dogs chase one another.", {"dog": "a b", "chase": ["a b", "b a"]}, {"chase": ["a b"]}),
    ("Amphibians are not fish.", {"amphibian": "a b", "fish": "f"}, {"fish": "a b"}),
    ("Penguins do not fly.", {"penguin": "a b", "fly": "c"}, {"fly": "a b"}),
]


@pytest.mark.parametrize(("text", "facts", "change"), CASES, ids=[case[0] for case in CASES])
def test_a_sentence_is_true_in_one_world_and_false_in_another(text, facts, change):
    term = readings(text)[0]
    assert world(**facts).evaluate(term) is True
    assert world(**facts | change).evaluate(term) is False


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Most libraries are public.", "most (λ_x prop library x) (λ_x prop public x)"),
        (
            "Some legions have 5,500 men.",
            "some (λ_x prop legion x) (λ_x count₌ 5500 (λ_y prop man y) (λ_y reln have x y))",
        ),
        (
            "Jupiter is 11 Earths wide.",
            "some (λx prop jupiter x) (λx some (λy prop earth y) "
            "(λy ratio'_= 11.0 (λz reln part-of-width z y) (λz reln part-of-width z x)))",
        ),
        (
            "The sun[scope=planets] has eight planets. They have circular orbits.",
            "count= 8 (λx prop planet x) (λx some (λy prop sun y) (λy reln have y x)), "
            "all (λx prop planet x, some (λy prop sun y) (λy reln have y x)) "
            "(λx some (λz prop orbit z, prop circular z) (λz reln have x z))",
        ),
        (
            "April is between March and May.",
            "some (λx prop april x) (λx some (λe eventuality e) (λe some (λy prop march y) "
            "(λy distrib-between e x y), some (λy prop may y) (λy distrib-between e x y)))",
        ),
        ("Amphibians are not fish.", "gen (λx prop amphibian x) (λx count= 0 (λy true) (λy prop fish x))"),
    ],
)
def test_the_term_is_the_one_in_the_paper(text, printed):
    assert readings(text)[0] == read_term(printed)
