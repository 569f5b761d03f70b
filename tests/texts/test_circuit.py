import json
from pathlib import Path

import pytest

import pregroup
from pregroup import PregroupError, Token, Tree, limits, parse_text, read_conllu
from pregroup.texts import Circuit, Frame, Gate

pytestmark = pytest.mark.usefixtures("stored_trees")

SAME = [
    ("Alice loves Bob.", "Bob is loved by Alice."),
    ("The big dog quickly chased a small cat.", "A small cat was quickly chased by the big dog."),
    ("Alice gave Bob a book.", "A book was given by Alice to Bob."),
    ("Alice, who loves Bob, is happy.", "Alice loves Bob. Alice is happy."),
    ("Alice met Bob, who smiled.", "Alice met Bob. He smiled."),
    ("The red dog that chased the cat barked.", "The red dog chased the cat. The red dog barked."),
    ("The book that Alice wrote vanished.", "Alice wrote the book. The book vanished."),
    ("Alice and Bob went to the garden.", "Alice went to the garden. Bob went to the garden."),
    ("Alice cooked and ate the fish.", "Alice cooked the fish. She ate it."),
    ("The red car stopped.", "The car is red. It stopped."),
    ("Bob, a baker, bought a car.", "Bob is a baker. He bought a car."),
]
DIFFERENT = [
    ("Alice loves Bob.", "Bob loves Alice."),
    ("Bob saw.", "Bob was seen."),
    ("A dog barked.", "No dog barked."),
    ("Alice is in the garden.", "Alice is not in the garden."),
    ("Alice or Bob left.", "Alice and Bob left."),
]
LINES = {
    "Ann thinks that Bob does not like himself.": ["think(Ann)[not[like(Bob, Bob)]]"],
    "Ann left because it rained.": ["because[leave(Ann) | rain()]"],
    "Ann wants to sell her old car.": ["have(Ann, car)", "old(car)", "want(Ann)[sell(Ann, car)]"],
    "Ann is not a very tall poet.": ["not[very[tall(Ann)]; poet(Ann)]"],
    "Ann laughed but Bob cried.": ["but[laugh(Ann) | cry(Bob)]"],
    "Ann is in the park or the school.": ["or[in(Ann, park) | in(Ann, school)]"],
    "Ann and Bob left. They can swim.": ["leave(Ann)", "leave(Bob)", "can[swim(Ann)]", "can[swim(Bob)]"],
    "A dog barked. A dog picked up the ball.": ["bark(dog)", "pick up(dog#2, ball)"],
    "The man whose dog barked was arrested.": ["have(man, dog)", "bark(dog)", "arrest(object: man)"],
}
SAMPLE = Circuit(
    ("Ann", "Bob", "park"),
    (
        Gate("see", (1,), ("object",)),
        Frame("think", (0,), ((Frame("in", (2,), ((Gate("like", (1, 1)),),)),),)),
        Frame("because", (), ((Gate("leave", (0,)),), (Gate("rain", ()),))),
    ),
)


def circuit(text):
    return parse_text(text).circuit()


@pytest.mark.parametrize("first, second", SAME)
def test_paraphrases_have_one_circuit(first, second):
    assert str(circuit(first)) == str(circuit(second))
    assert circuit(first) == circuit(second)


@pytest.mark.parametrize("first, second", DIFFERENT)
def test_other_meanings_have_other_circuits(first, second):
    assert circuit(first) != circuit(second)


@pytest.mark.parametrize("text", LINES)
def test_gates_and_frames(text):
    assert str(circuit(text)).splitlines()[1:] == LINES[text]


def test_a_text_is_read_from_a_string_sentences_or_trees():
    sentences = ["Ann met Bob.", "She smiled."]
    text = parse_text(" ".join(sentences))
    assert [entity.mentions for entity in text.entities] == [[(0, 1), (1, 1)], [(0, 3)]]
    assert text.sentences == tuple(map(pregroup.parse, text.trees))
    assert text == parse_text(text.trees) == parse_text(text.sentences)
    assert parse_text(sentences).entities == text.entities


def test_a_doc_is_read_by_its_own_sentences():
    import spacy

    words = {"words": ["Ann", "sang", "She", "left"], "pos": ["PROPN", "VERB", "PRON", "VERB"]}
    arcs = {"heads": [1, 1, 3, 3], "deps": ["nsubj", "ROOT", "nsubj", "ROOT"]}
    doc = spacy.tokens.Doc(spacy.blank("en").vocab, **words, **arcs)
    assert [entity.mentions for entity in parse_text(doc).entities] == [[(0, 1), (1, 1)]]


def test_an_inline_mark_overrides_the_rules():
    assert str(circuit("Ann met Mary. She[antecedent=Mary] smiled.")).endswith("smile(Mary)")


def test_every_entity_of_real_documents_has_a_wire_and_every_verb_a_box(data):
    trees = list(read_conllu(data / "treebanks/en_ewt-ud-dev.conllu.gz"))[:400]
    text = parse_text(trees)
    found = text.circuit()
    assert {entity.name for entity in text.entities if not entity.members} <= set(found.wires)
    assert Circuit.from_json(found.to_json()) == found
    printed = str(found).lower()
    verbs = [token for tree in trees for token in tree.tokens if token.tag == "VERB"]
    assert sum(verb.lemma.lower() in printed for verb in verbs) > 0.99 * len(verbs)


def test_the_stored_sample_opens_whole():
    stored = (Path(__file__).parent.parent / "formats/circuit-1.json").read_text()
    assert Circuit.from_json(stored) == SAMPLE
    assert SAMPLE.to_dict() == json.loads(stored)


@pytest.mark.parametrize(
    "change, message",
    [
        ({"format": 2}, "format version 2"),
        ({"wires": "Ann"}, "wires must be a list"),
        ({"boxes": [{"word": "x", "wires": [3]}]}, "not among the 3"),
        ({"boxes": [{"word": "x", "wires": [0], "roles": ["boss"]}]}, "needs a role"),
        ({"boxes": [{"wires": []}]}, "must have a word"),
    ],
)
def test_bad_json_is_refused(change, message):
    with pytest.raises(PregroupError, match=message):
        Circuit.from_json(json.dumps(SAMPLE.to_dict() | change))


def test_limits(monkeypatch):
    nested = [Token(id, "say", "say", "VERB", id - 1, "ccomp" if id > 1 else "root") for id in range(1, 1500)]
    with pytest.raises(PregroupError, match="nest 100 deep"):
        circuit(Tree(nested, "say"))
    with pytest.raises(PregroupError, match="characters at most"):
        parse_text("Ann sings. " * 200_000)
    with pytest.raises(PregroupError, match="400,000 words at most"):
        parse_text("a " * 500_000)
    with pytest.raises(PregroupError, match="empty"):
        parse_text(" ")
    monkeypatch.setattr(limits, "TEXT_WORDS", 5)
    with pytest.raises(PregroupError, match="5 words at most"):
        parse_text("Ann met Bob. She smiled.")


def test_long_lists_do_not_multiply():
    tokens = [Token(1, "saw", "see", "VERB", 0, "root")]
    for relation in ("nsubj", "obj", "iobj"):
        first = len(tokens) + 1
        for id in range(first, first + 100):
            tokens.append(
                Token(id, f"N{id}", f"N{id}", "PROPN", *((first, "conj") if id > first else (1, relation)))
            )
    (gate,) = circuit(Tree(tokens, "saw")).boxes
    assert gate.roles == ("subject",) * 100 + ("object",) * 100 + ("indirect",) * 100
