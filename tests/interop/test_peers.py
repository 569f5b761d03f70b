"""Against the real DisCoPy and lambeq. Importing lambeq is slow, so every test of it is here."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import spacy

import pregroup
from pregroup import Diagram, Model, PregroupError
from pregroup.interop import from_discopy, from_lambeq, word_tensors

SIZES = {"n": 2, "s": 3}
SENTENCES = ["Alice gave Bob a red book.", "The book that Alice wrote did not sell.", "Cats and dogs sleep."]


@pytest.fixture(scope="module")
def diagrams():
    """Parsed sentences, then one whose cups cross each other and the open wire, all on wires of one type."""
    types = [[["n", 0], ["n", 0]], [["n", 0], ["s", 0], ["n", 1]], [["n", 1], ["n", 1]]]
    words = [{"text": f"w{id}", "tokens": [id], "type": type} for id, type in enumerate(types, 1)]
    crossing = {"text": "w1 w2 w3", "words": words, "cups": [[0, 4], [1, 5], [2, 6]], "open": [3]}
    return [*map(pregroup.parse, SENTENCES), Diagram.from_dict(crossing)]


@pytest.fixture(scope="module")
def model():
    return Model.random(**SIZES)


@pytest.fixture(scope="module")
def discopy():
    return pytest.importorskip("discopy.grammar.pregroup")


@pytest.fixture(scope="module")
def lambeq():
    return pytest.importorskip("lambeq")


def skeleton(diagram):
    return [(word.text, word.type) for word in diagram.words], sorted(diagram.cups), diagram.open


def test_discopy_evaluates_as_we_do(discopy, diagrams, model):
    from discopy import tensor

    for diagram in diagrams:
        theirs = diagram.to_discopy()
        assert sum(isinstance(box, discopy.Swap) for box in theirs.boxes) == diagram.swaps
        assert skeleton(from_discopy(theirs)) == skeleton(diagram)
        if len(diagram.wires) < 15:  # DisCoPy builds the product of all the words
            arrays = dict(zip(theirs.boxes, word_tensors(diagram, model), strict=False))
            sizes = {discopy.Ty(atom): size for atom, size in SIZES.items()}
            functor = tensor.Functor(sizes, arrays, dom=discopy.Category(), dtype=float)
            np.testing.assert_allclose(
                functor(theirs).array, pregroup.compile(diagram, model).evaluate(), 1e-3
            )


def test_lambeq_evaluates_as_we_do(lambeq, diagrams, model):
    from lambeq.backend import grammar, tensor

    for diagram in diagrams:
        theirs = diagram.to_lambeq()
        assert theirs.is_pregroup and skeleton(from_lambeq(theirs)) == skeleton(diagram)
        assert sum(isinstance(box, grammar.Swap) for box in theirs.boxes) == diagram.swaps
        arrays = dict(zip(theirs.boxes, word_tensors(diagram, model), strict=False))
        functor = grammar.Functor(
            tensor.tensor,
            ob=lambda _, type: tensor.Dim(SIZES[type.name]),
            ar=lambda functor, box, arrays=arrays: tensor.Box(
                box.name, tensor.Dim(1), functor(box.cod), arrays[box]
            ),
        )
        np.testing.assert_allclose(functor(theirs).eval(), pregroup.compile(diagram, model).evaluate(), 1e-3)


def test_lambeq_makes_a_circuit(lambeq, diagrams):
    ansatz = lambeq.IQPAnsatz({lambeq.AtomicType.NOUN: 1, lambeq.AtomicType.SENTENCE: 1}, n_layers=1)
    for diagram in diagrams:
        circuit = ansatz(lambeq.RemoveCupsRewriter()(diagram.to_lambeq()))
        assert len(circuit.cod) == 1 and circuit.free_symbols


def test_lambeq_own_reader(lambeq):
    diagram = from_lambeq(lambeq.cups_reader.sentence2diagram("cats like milk"))
    assert diagram.text == "START cats like milk" and diagram.cups == ((0, 1), (2, 3), (4, 5))
    with pytest.raises(PregroupError, match="has inputs"):
        from_lambeq(lambeq.stairs_reader.sentence2diagram("cats like milk"))


def test_words_out_of_order_and_caps_are_read(discopy):
    n, s = discopy.Ty("n"), discopy.Ty("s")
    cats, sleep = discopy.Word("cats", n), discopy.Word("sleep", n.r @ s)
    expected = skeleton(Diagram.from_words([("cats", "n"), ("sleep", "n.r s")]))
    assert skeleton(from_discopy(sleep >> cats @ n.r @ s >> discopy.Cup(n, n.r) @ s)) == expected
    snake = cats @ discopy.Cap(n.r, n) @ sleep >> discopy.Cup(n, n.r) @ discopy.Cup(n, n.r) @ s
    assert skeleton(from_discopy(snake)) == expected


def test_what_is_no_sentence_is_refused(discopy):
    n, s = discopy.Ty("n"), discopy.Ty("s")
    for diagram, message in (
        (discopy.Id(n), "no inputs"),
        (discopy.Cap(n.r, n), "belongs to no word"),
        (discopy.Cap(n.r, n) >> discopy.Swap(n.r, n) >> discopy.Cup(n, n.r), "closed loop"),
        (discopy.Word("a", n @ s) >> discopy.Swap(n, s), "swaps its outputs"),
        ("Cats sleep", "not a str"),
    ):
        with pytest.raises(PregroupError, match=message):
            from_discopy(diagram)


VOICES = [
    ("The dog bit the man.", "The man was bitten by the dog."),
    ("Ann gave Bob a red book.", "Bob was given a red book by Ann."),
    ("The dog did not quickly bite the big man.", "The big man was not quickly bitten by the dog."),
    ("The man who the dog bit left.", "The man who was bitten by the dog left."),
]
WIRED = [
    "Ann does not sleep.",
    "Cats and dogs sleep.",
    "men who Ann loves",
    "Ann sings and dances.",
    "Bob was seen.",
]


@pytest.mark.parametrize("sentence", WIRED)
def test_discopy_evaluates_the_wiring_inside_words(discopy, model, sentence):
    from discopy import tensor

    diagram = pregroup.parse(sentence)
    theirs = diagram.to_discopy(wiring=True)
    words = [box for box in theirs.boxes if isinstance(box, discopy.Word)]
    assert {"does", "and", "who", "was"}.isdisjoint(box.name for box in words)
    assert any(isinstance(box, discopy.Cap) for box in theirs.boxes)
    arrays = dict(zip(words, word_tensors(diagram, model, wiring=True), strict=True))
    sizes = {discopy.Ty(atom): size for atom, size in SIZES.items()}
    functor = tensor.Functor(sizes, arrays, dom=discopy.Category(), dtype=float)
    np.testing.assert_allclose(functor(theirs).array, pregroup.compile(diagram, model).evaluate(), 1e-3)


@pytest.mark.parametrize("option", ["wiring", "lemmas"])
def test_lambeq_evaluates_the_wiring_inside_words(lambeq, diagrams, option):
    from lambeq.backend import grammar, tensor

    model = Model.random(n=2, s=2)  # lambeq 0.5 gives a cap a wrong array in any larger dimension
    more = ["Ann wants to buy and eat the fish that Bob did not cook.", "That Ann left is sad."]
    more += [passive for _, passive in VOICES]
    phrase = pregroup.parse("quickly eats", goal="n.r s n.l").normal_form()
    for diagram in [*diagrams, *map(pregroup.parse, WIRED + more), phrase]:
        theirs = diagram.to_lambeq(**{option: True})
        words = [box for box in theirs.boxes if isinstance(box, grammar.Word)]
        arrays = dict(zip(words, word_tensors(diagram, model, **{option: True}), strict=True))
        functor = grammar.Functor(
            tensor.tensor,
            ob=lambda _, type: tensor.Dim(2),
            ar=lambda functor, box, arrays=arrays: tensor.Box(
                box.name, tensor.Dim(1), functor(box.cod), arrays[box]
            ),
        )
        np.testing.assert_allclose(functor(theirs).eval(), pregroup.compile(diagram, model).evaluate(), 1e-3)


def circuit_by_lemma(lambeq, sentence):
    from pregroup.interop.reader import PregroupReader

    ansatz = lambeq.IQPAnsatz({lambeq.AtomicType.NOUN: 1, lambeq.AtomicType.SENTENCE: 1}, n_layers=1)
    return ansatz(lambeq.RemoveCupsRewriter()(PregroupReader(lemmas=True).sentence2diagram(sentence)))


@pytest.mark.parametrize(("active", "passive"), VOICES)
def test_by_lemma_a_passives_circuit_is_its_actives(lambeq, active, passive):
    assert circuit_by_lemma(lambeq, active) == circuit_by_lemma(lambeq, passive)


def test_by_lemma_who_does_what_still_counts(lambeq):
    a, b = (circuit_by_lemma(lambeq, each) for each in ("The man bit the dog.", VOICES[0][1]))
    assert a != b and a.free_symbols == b.free_symbols


def test_by_lemma_a_word_is_one_box_wherever_it_stands(lambeq):
    sentences = ["Dogs bite men.", "Ann was bitten.", "Ann kicked and bit Bob.", *VOICES[3]]
    exports = [pregroup.parse(each).to_lambeq(lemmas=True) for each in sentences]
    types = [[str(box.cod) for box in each.boxes if box.name == "bite"] for each in exports]
    assert types == [["n.r @ s @ n.l"]] * len(sentences)
    assert exports[0] == pregroup.parse("dog bite man", types={"bite": "n.r s n.l"}).to_lambeq()
    assert all(len(circuit_by_lemma(lambeq, each).cod) == 1 for each in sentences + WIRED)


def test_nested_wiring_needs_no_swap(discopy):
    boxes = pregroup.parse("Ann does not sleep.").to_discopy(wiring=True).boxes
    assert not any(isinstance(box, discopy.Swap) for box in boxes)


def test_the_reader_takes_lambeqs_arguments(lambeq):
    from pregroup.interop.reader import PregroupReader

    reader = PregroupReader()
    assert isinstance(reader, lambeq.Reader)
    assert (
        reader.sentence2diagram(["cats", "like", "milk"], tokenised=True)
        == pregroup.parse("cats like milk").to_lambeq()
    )
    assert reader.sentences2diagrams(["", "Dogs bark."], suppress_exceptions=True)[0] is None
    with pytest.raises(PregroupError, match="empty"):
        reader.sentence2diagram("")
    qubits = dict.fromkeys([lambeq.AtomicType.NOUN, lambeq.AtomicType.SENTENCE], 1)
    plain, wired = (
        PregroupReader(wiring=wiring).sentence2diagram("The dog does sleep.") for wiring in (False, True)
    )
    circuits = [lambeq.IQPAnsatz(qubits, n_layers=1)(diagram) for diagram in (plain, wired.normal_form())]
    assert len(circuits[0].free_symbols) > len(circuits[1].free_symbols) > 0


def test_lambeqs_own_trainer_learns_from_the_reader(lambeq, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "read_for_lambeq.py"))
    assert example["accuracy"] >= 0.9


@pytest.mark.parametrize("options", [{}, {"pipeline": "spaCy"}, {"grammar": "listed"}], ids=str)
def test_the_reader_keeps_the_tokens_that_it_is_given(lambeq, options):
    from pregroup.interop.reader import PregroupReader

    words = ["New York", "never-ending", "sleeps"]
    if "pipeline" in options:
        (nlp := spacy.blank("en")).add_pipe("pregroup_parser", config={"tokenise": False})
        options = {"pipeline": nlp}
    elif options:
        listed = {"New York": "n", "New": "n n.l", "York": "n", "never-ending": "n.r n", "sleeps": "n.r s"}
        options = {"grammar": pregroup.Grammar({"words": listed})}
    reader = PregroupReader(**options)
    boxes = reader.sentence2diagram(words, tokenised=True).boxes
    assert [box.name for box in boxes if isinstance(box, lambeq.backend.Word)] == words
    assert reader.sentence2diagram([], tokenised=True, suppress_exceptions=True) is None
    for wrong in "Cats purr", ["Cats purr"], [["Cats", 1]]:
        with pytest.raises(ValueError, match="a list of strings"):
            reader.sentences2diagrams(wrong, tokenised=True)
