"""A roles lexicon as release 0.2 stored it, of random numbers, which keeps that release's equations."""

import pickle
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon, LexiconError
from pregroup.grammar import Diagram
from pregroup.inspection import split_similarity
from pregroup.semantics.roles import spelling
from pregroup.semantics.roles.gated import GatedRoles
from pregroup.semantics.terms import terms

SAMPLE = Path(__file__).parents[1] / "formats" / "roles-1"

ACTIVE = "big/ADJ/2/amod dog/NOUN/3/nsubj bite/VERB/0/root man/NOUN/3/obj"
PASSIVE = "man/NOUN/2/nsubj:pass bite/VERB/0/root by/ADP/5/case big/ADJ/5/amod dog/NOUN/2/obl:agent"
JOURNEY = "cat/NOUN/2/nsubj fly/VERB/0/root from/ADP/4/case house/NOUN/2/obl"
NEGATED = "dog/NOUN/4/nsubj do/AUX/4/aux not/PART/4/advmod sleep/VERB/0/root"
RELATIVE = "big/ADJ/2/amod dog/NOUN/0/root that/PRON/4/nsubj chase/VERB/2/acl:relcl cat/NOUN/4/obj"
ZERO_RELATIVE = "cat/NOUN/0/root dog/NOUN/3/nsubj chase/VERB/1/acl:relcl"
SHARED = "dog/NOUN/2/nsubj sleep/VERB/0/root and/CCONJ/4/cc bite/VERB/2/conj man/NOUN/4/obj"
REPEATED = (
    "dog/NOUN/2/nsubj sleep/VERB/0/root and/CCONJ/5/cc dog/NOUN/5/nsubj bite/VERB/2/conj man/NOUN/5/obj"
)
TWO_SHARED = (
    "dog/NOUN/4/nsubj and/CCONJ/3/cc cat/NOUN/1/conj sleep/VERB/0/root and/CCONJ/6/cc bite/VERB/4/conj "
    "man/NOUN/6/obj"
)
CONTROL = "dog/NOUN/2/nsubj give/VERB/0/root to/PART/4/mark bite/VERB/2/xcomp man/NOUN/4/obj"


@pytest.fixture(scope="module")
def model():
    return pregroup.Model.load(SAMPLE)


class Formulas:
    """The equations of pregroup/semantics/roles/gated.py, with no tensor network."""

    def __init__(self):
        self.lexicon = Lexicon.load(SAMPLE)
        self.arrays = self.lexicon.arrays

    def total(self, array, names):
        return sum(self.arrays[f"gates/{array}"][self.lexicon.tables["gates"].index(name)] for name in names)

    def vector(self, word):
        verbs = ["bite", "chase"]
        row = self.arrays["verbs/vectors"][verbs.index(word)] if word in verbs else self.lexicon.vector(word)
        return row * self.arrays["scales/vectors"]

    def own(self, word, *names):
        return (1 + self.total("offsets", names)) * self.vector(word)

    def gate(self, word, *names):
        vector = self.vector(word)
        binder = vector[::-1] / np.sqrt(np.mean(vector**2))
        return np.tanh(self.total("offsets", names) + self.total("bindings", names) * binder)

    def big(self, noun):
        return self.own("big", "ADJ modifier") + self.gate("big", "head") * self.vector(noun)

    def clause(self, verb, subject, object, subject_phrase=None):
        place, turned = ["bite", "chase"].index(verb), self.vector(verb)
        for role, noun in enumerate((subject, object)):
            code = self.arrays["codes"][self.lexicon.row(noun)] * self.arrays["scales/codes"]
            for sense, pull in zip(
                self.arrays["verbs/senses"][place], self.arrays["verbs/pulls"][place], strict=True
            ):
                fit = self.arrays["verbs/fits"][sense, role].astype(float) @ code
                turned = turned + pull * fit * self.vector(["bite", "chase"][sense])
        phrase = self.vector(subject) if subject_phrase is None else subject_phrase
        return (
            (1 + self.total("offsets", ["VERB word"])) * turned
            + self.gate(verb, "subject", "VERB subject") * phrase
            + self.gate(verb, "object") * self.vector(object)
        )

    def alone(self, verb, subject):
        gate = self.gate(verb, "subject", "VERB subject", "lone subject")
        return self.own(verb, "VERB word") + gate * self.vector(subject)

    def relative(self):
        return np.tanh(self.total("offsets", ["relative clause"]))


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-4, atol=1e-4)


def sum_of_words(model, diagram):
    return sum(term.vector for term in terms(model, diagram) if term.role != "the rest")


EXPECTED = {
    ACTIVE: lambda f: f.clause("bite", "dog", "man", f.big("dog")),
    PASSIVE: lambda f: f.clause("bite", "dog", "man", f.big("dog")),
    JOURNEY: lambda f: (
        f.vector("from")
        + f.gate("from", "head") * f.alone("fly", "cat")
        + f.gate("from", "object", "'from' object", "oblique") * f.vector("house")
    ),
    NEGATED: lambda f: f.arrays["negation/signs"] * f.alone("sleep", "dog") + f.arrays["negation/shift"],
    RELATIVE: lambda f: f.big("dog") + f.relative() * f.clause("chase", "dog", "cat"),
    ZERO_RELATIVE: lambda f: f.vector("cat") + f.relative() * f.clause("chase", "dog", "cat"),
    SHARED: lambda f: f.alone("sleep", "dog") + f.clause("bite", "dog", "man"),
    REPEATED: lambda f: f.alone("sleep", "dog") + f.clause("bite", "dog", "man"),
}


@pytest.mark.parametrize("sentence", EXPECTED)
def test_a_sentence_follows_the_documented_formula(model, build, sentence):
    expected, diagram = EXPECTED[sentence](Formulas()), pregroup.parse(build(sentence))
    program = pregroup.compile(diagram, model)
    assert_close(program.evaluate(), expected)
    assert_close(pregroup.embed([diagram], model)[0], expected)
    assert program.source.names == (*(word.text for word in diagram.words), "meaning")


@pytest.mark.parametrize("sentence", [TWO_SHARED, CONTROL])
def test_a_later_verb_binds_every_shared_head(model, build, sentence):
    roles = [(term.word, term.role) for term in terms(model, pregroup.parse(build(sentence)))]
    subjects = {"dog", "cat"} if sentence == TWO_SHARED else {"dog"}
    assert {word for word, role in roles if role == "subject of bite"} == subjects


def test_the_words_terms_add_up_to_the_contraction(model, build, trees):
    diagrams = [
        pregroup.parse(tree) for tree in (*trees.values(), *map(build, [*EXPECTED, TWO_SHARED, CONTROL]))
    ]
    diagrams.append(Diagram.from_words([("bite", "n.r s n.l"), ("cat", "n")], goal="n.r s"))
    sums = [sum_of_words(model, diagram) for diagram in diagrams]
    assert_close(sums, pregroup.embed(diagrams, model))


def test_they_do_so_on_a_treebank(model, data):
    trees = islice(pregroup.read_conllu(data / "treebanks" / "en_ewt-ud-dev.conllu.gz"), 150)
    diagrams = [diagram for diagram in map(pregroup.parse, trees) if diagram.words]
    assert sum(model.adapted(diagram) is not diagram for diagram in diagrams) > 30
    sums = [sum_of_words(model, diagram) for diagram in diagrams]
    assert_close(sums, pregroup.embed(diagrams, model))


def test_each_term_is_that_of_the_documented_formula(model, build):
    f = Formulas()
    subject, object = f.gate("bite", "subject", "VERB subject"), f.gate("bite", "object") * f.vector("man")
    big, dog = subject * f.own("big", "ADJ modifier"), subject * f.gate("big", "head") * f.vector("dog")
    verb = EXPECTED[ACTIVE](f) - big - dog - object
    assert_close(
        [term.vector for term in terms(model, pregroup.parse(build(ACTIVE)))], [big, dog, verb, object]
    )


@pytest.mark.parametrize("name", ["affine", "trained-roles", "trained-additive"])
def test_any_additive_model_has_a_term_for_each_word(name, build, trees):
    other = pregroup.Model.load(SAMPLE.with_name("release-0.2") / name)
    diagrams = [pregroup.parse(tree) for tree in (*trees.values(), *map(build, EXPECTED))]
    # The additive ansatz alone keeps its constant coordinate, which is no word's.
    first = int(name == "trained-additive")
    sums = [sum_of_words(other, each) for each in diagrams]
    assert_close(np.array(sums)[:, first:], pregroup.embed(diagrams, other)[:, first:])
    pair = build(ACTIVE), build(RELATIVE)
    assert split_similarity(*pair, other).shares.sum() == pytest.approx(
        pregroup.similarity(*pair, other), 1e-4
    )


def test_the_shares_of_a_cosine_add_up_to_it(model, build):
    a, b = build(RELATIVE), build(NEGATED)
    split = split_similarity(a, b, model)
    assert split.shares.sum() == pytest.approx(pregroup.similarity(a, b, model), abs=1e-5)
    assert split.first == [
        ("big", "modifies dog"),
        ("dog", "head"),
        ("dog", "subject of chase"),
        ("chase", "head of a relative clause"),
        ("cat", "object of chase"),
    ]
    assert split.second == [("dog", "subject of sleep"), ("not", "negates sleep"), ("sleep", "head")]


def test_the_topics_model_does_not_hear_roles(model, build):
    a, b = (
        build(f"{a}/NOUN/2/nsubj give/VERB/0/root {b}/NOUN/2/obj")
        for a, b in (("dog", "man"), ("man", "dog"))
    )
    assert pregroup.similarity(a, b, pregroup.Model.load(SAMPLE, "topics")) == pytest.approx(1)
    assert pregroup.similarity(a, b, model) < 0.95


@pytest.mark.parametrize("word", ["big/ADJ/201/amod", "sleep/VERB/201/acl"])
def test_a_vector_grows_no_faster_than_its_words(model, build, word):
    one = build(f"{word.replace('201', '2')} dog/NOUN/0/root")
    short, long = pregroup.embed([one, build(" ".join([word] * 200 + ["dog/NOUN/0/root"]))], model)
    assert 0 < np.linalg.norm(long) < 1_000 * np.linalg.norm(short)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("hosue", "house"), ("houes", "house"), ("huse", "house"), ("housse", "house"), ("hoise", "house")],
)
def test_a_slip_has_the_vector_of_its_word_and_is_named(model, build, typed, meant):
    diagrams = [pregroup.parse(build(f"{word}/NOUN/0/root")) for word in (typed, meant)]
    assert_close(*pregroup.embed(diagrams, model))
    assert model.unknown_words(diagrams[0]) == [typed]


def test_the_likelier_slip_and_then_the_commoner_word_wins():
    words = ["from", "farm", "firm", "form", "trail", "trial"]
    table = spelling.slip_table(words)
    found = [spelling.corrected(typed, table, words) for typed in ("fomr", "furm", "triall", "frm", "tralix")]
    assert found == ["form", "farm", "trial", None, None]


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("well-known", "well known"),
        ("wellknown", "well known"),
        ("wlel-known", "well known"),
        ("houseful", "house"),
    ],
)
def test_a_word_of_known_parts_is_their_sum(model, build, word, parts):
    expected = sum(map(Formulas().vector, parts.split()))
    assert_close(pregroup.embed([build(f"{word}/NOUN/0/root")], model)[0], expected)


def test_other_unknown_words_differ_and_a_name_is_not_taken_for_a_slip(model, build):
    words = ["zorblat", "quux", "hosue", "house", "." * 2_000]
    first, second, near, house, _ = pregroup.embed([build(f"{name}/PROPN/0/root") for name in words], model)
    assert_close(np.linalg.norm([first, second] - model.lexicon.arrays["unknown/vectors"][1], axis=1), 0.5)
    assert not np.allclose(first, second) and not np.allclose(near, house)


def test_it_pickles_and_trains(model, build, tmp_path):
    pytest.importorskip("torch")
    from pregroup.training import train

    sentences = [build(sentence) for sentence in (SHARED, RELATIVE, JOURNEY, NEGATED)]
    copy = pickle.loads(pickle.dumps(model))  # noqa: S301
    assert_close(pregroup.embed(sentences, copy), pregroup.embed(sentences, model))
    examples = list(zip(sentences, "abab", strict=True))
    train(examples, lexicon=SAMPLE, epochs=40, learning_rate=0.05).save(tmp_path / "trained")
    assert pregroup.Model.load(tmp_path / "trained").score(examples) == 1


def test_a_lexicon_that_is_not_its_own_is_refused_by_name(model):
    with pytest.raises(LexiconError, match="learn --model roles"):
        GatedRoles(Lexicon.from_vectors({"dog": [1, 2]}))
    lexicon = model.lexicon
    with pytest.raises(LexiconError, match="verbs/senses"):
        GatedRoles(Lexicon(lexicon.arrays | {"verbs/senses": np.full((2, 2), 2)}, lexicon.tables, {}))


def test_any_additive_model_hears_a_word_whose_wire_comes_back_to_it(model):
    diagrams = [pregroup.parse(f"The {noun} sleeps every day.", grammar="english") for noun in ("dog", "cat")]
    for each in model, pregroup.Model.load(SAMPLE.with_name("release-0.2") / "affine"):
        first, second = pregroup.embed(diagrams, each)
        assert first.any() and not np.allclose(first, second)
