"""The roles model on a small stored lexicon of random numbers."""

import pickle
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon, LexiconError
from pregroup.inspection import split_similarity
from pregroup.semantics.roles.model import RolesModel
from pregroup.semantics.roles.slots import TAGS
from pregroup.semantics.terms import terms

SAMPLE = Path(__file__).parents[1] / "formats" / "roles-2"
LEXICON = Lexicon.load(SAMPLE)
ARRAYS, VERBS = LEXICON.arrays, ["bite", "chase"]

ACTIVE = "big/ADJ/2/amod dog/NOUN/3/nsubj bite/VERB/0/root man/NOUN/3/obj"
PASSIVE = "man/NOUN/2/nsubj:pass bite/VERB/0/root by/ADP/5/case big/ADJ/5/amod dog/NOUN/2/obl:agent"
JOURNEY = "cat/NOUN/2/nsubj fly/VERB/0/root from/ADP/4/case house/NOUN/2/obl"
NEGATED = "dog/NOUN/4/nsubj do/AUX/4/aux not/PART/4/advmod sleep/VERB/0/root"
RELATIVE = "big/ADJ/2/amod dog/NOUN/0/root that/PRON/4/nsubj chase/VERB/2/acl:relcl cat/NOUN/4/obj"
ZERO_RELATIVE = "cat/NOUN/0/root dog/NOUN/3/nsubj chase/VERB/1/acl:relcl"
SHARED = "dog/NOUN/2/nsubj sleep/VERB/0/root and/CCONJ/4/cc bite/VERB/2/conj man/NOUN/4/obj"
LOST = "dog/NOUN/2/nsubj lose/VERB/0/root to/ADP/4/case cat/NOUN/2/obl"
MET = "dog/NOUN/2/nsubj meet/VERB/0/root cat/NOUN/2/obj"


@pytest.fixture(scope="module")
def model():
    return pregroup.Model.load(SAMPLE)


class Phrase(NamedTuple):
    """The equations of docs/default-model.md follow, with no tensor network."""

    words: np.ndarray
    head: np.ndarray
    code: np.ndarray
    edges: np.ndarray = 0
    arguments: np.ndarray = 0
    is_gap: bool = False

    def vector(self):
        edges = self.edges + np.zeros(ARRAYS["edges/negation"].shape)
        return self.words + np.pad(edges, (len(self.words) - len(edges), 0))


def gates(*names):
    """A bond, a mark, and a tie that is zero outside its block."""
    row = sum(ARRAYS["edges/gates"][LEXICON.tables["gates"].index(name)] for name in ("any", *names))
    return np.pad(row, (0, 3 * len(ARRAYS["edges/negation"]) - len(row))).reshape(3, -1)


def word(lemma, tag="NOUN", modifies=0):
    place, kind = LEXICON.row(lemma), (modifies, TAGS.index(tag))
    vector, code = LEXICON.vector(lemma), ARRAYS["codes"][place] * ARRAYS["scales/codes"]
    if lemma in VERBS:
        place = len(LEXICON.words) + VERBS.index(lemma)
        vector = ARRAYS["verbs/vectors"][VERBS.index(lemma)] * ARRAYS["scale"]
    signature = vector @ ARRAYS["edges/signature"]
    strength = ARRAYS["strengths"][place] * ARRAYS["classes/strengths"][kind]
    signature = np.sin(ARRAYS["edges/sharpness"] * signature / np.mean(signature**2) ** 0.5)
    return Phrase(ARRAYS["classes/gates"][kind] * vector, strength * signature, code)


def senses(verb, slot, phrase):
    place = VERBS.index(verb)
    fits = ARRAYS["verbs/fits"][:, slot].astype(float)
    own = zip(ARRAYS["verbs/senses"][place], ARRAYS["verbs/pulls"][place], strict=True)
    turn = sum(pull * (fits[sense] @ phrase.code) * word(VERBS[sense], "VERB").words for sense, pull in own)
    return turn + phrase.is_gap * fits[place] / np.linalg.norm(fits[place]) @ ARRAYS["gaps"]


def clause(verb, *phrases, roles=None):
    own = word(verb, "VERB")
    words, edges, arguments = own.words, 0, 0
    plain = [["agent", "lone"]] if len(phrases) == 1 else [["agent"], ["patient"]]
    for slot, (phrase, names) in enumerate(zip(phrases, roles or plain, strict=True)):
        bond, mark, tie = gates(*names)
        words = words + phrase.words + (senses(verb, slot, phrase) if verb in VERBS else 0)
        edges = edges + phrase.edges + (bond * own.head + mark + tie * arguments) * phrase.head
        arguments = arguments + tie * phrase.head
    return own._replace(words=words, edges=edges, arguments=arguments)


def modified(phrase, lemma, tag, *names):
    own, (bond, mark, _) = word(lemma, tag, 1), gates(*names)
    return phrase._replace(
        words=phrase.words + own.words,
        edges=phrase.edges + (bond * own.head + mark) * phrase.head,
        head=phrase.head + ARRAYS["classes/shares"][TAGS.index(tag)] * own.head,
    )


def marked(phrase, noun, *names):
    bond, mark, tie = gates(*names)
    edge = (bond * phrase.head + mark + tie * phrase.arguments) * noun.head
    return phrase._replace(words=phrase.words + noun.words, edges=phrase.edges + edge)


def denied(phrase):
    return phrase._replace(
        words=phrase.words + ARRAYS["not"], edges=phrase.edges + ARRAYS["edges/negation"] * phrase.head
    )


def again(lemma, is_gap):
    noun = word(lemma)
    return noun._replace(words=ARRAYS["repeats"][int(is_gap)] * noun.words, is_gap=is_gap)


def added(a, b):
    return a._replace(words=a.words + b.words, edges=a.edges + b.edges)


BIG_DOG = modified(word("dog"), "big", "ADJ", "attribute", "ADJ head")
FLIGHT_FROM = modified(clause("fly", word("cat")), "from", "ADP", "head", "ADP head", "'from' head")
EXPECTED = {
    ACTIVE: clause("bite", BIG_DOG, word("man")),
    PASSIVE: clause("bite", BIG_DOG, word("man")),
    JOURNEY: marked(FLIGHT_FROM, word("house"), "marker", "'from'"),
    NEGATED: denied(clause("sleep", word("dog"))),
    RELATIVE: added(BIG_DOG, clause("chase", again("dog", True), word("cat"))),
    ZERO_RELATIVE: added(word("cat"), clause("chase", word("dog"), again("cat", True))),
    SHARED: added(clause("sleep", word("dog")), clause("bite", again("dog", False), word("man"))),
    LOST: marked(clause("lose", word("dog"), roles=[["patient"]]), word("cat"), "agent"),
    MET: clause("meet", word("dog"), word("cat"), roles=[["mutual"]] * 2),
}


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("sentence", EXPECTED)
def test_a_sentence_follows_the_documented_formula(model, build, sentence):
    expected, diagram = EXPECTED[sentence].vector(), pregroup.parse(build(sentence))
    assert_close(pregroup.compile(diagram, model).evaluate(), expected)
    assert_close(pregroup.embed([diagram], model)[0], expected)


def test_a_converse_has_the_edges_of_its_verb_in_whatever_order_the_arguments_come(build):
    frames = ["lose>fly VERB to subject=patient to=agent"]
    rows = ARRAYS["edges/gates"] * (np.array(LEXICON.tables["gates"]) != "lone")[:, None]
    model = RolesModel(Lexicon(ARRAYS | {"edges/gates": rows}, LEXICON.tables | {"frames": frames}, {}))
    plain = "cat/NOUN/2/nsubj fly/VERB/0/root dog/NOUN/2/obj"
    assert_close(*pregroup.embed([build(LOST), build(plain)], model))


def test_the_kernel_the_planned_program_and_the_terms_agree_on_a_treebank(model, data):
    trees = islice(pregroup.read_conllu(data / "treebanks" / "en_ewt-ud-dev.conllu.gz"), 150)
    diagrams = [diagram for diagram in map(pregroup.parse, trees) if diagram.words]
    vectors = pregroup.embed(diagrams, model)
    assert_close([pregroup.compile(each, model).evaluate() for each in diagrams], vectors)
    assert_close([sum(term.vector for term in terms(model, each)) for each in diagrams], vectors)


def test_the_shares_of_a_cosine_add_up_to_it(model, build):
    a, b = build(RELATIVE), build(NEGATED)
    assert split_similarity(a, b, model).shares.sum() == pytest.approx(pregroup.similarity(a, b, model), 1e-4)


def test_conjoined_clauses_keep_who_did_what(model, build):
    pattern = (
        "{}/NOUN/2/nsubj fly/VERB/0/root {}/NOUN/2/obj and/CCONJ/6/cc "
        "{}/NOUN/6/nsubj fly/VERB/2/conj {}/NOUN/6/obj"
    )
    orders = "dog man cat house", "cat house dog man", "dog house cat man"
    first, turned, crossed = (build(pattern.format(*order.split())) for order in orders)
    assert pregroup.similarity(first, turned, model) == pytest.approx(1)
    assert pregroup.similarity(first, crossed, model) < 1 - 1e-3
    assert pregroup.similarity(first, crossed, pregroup.Model.load(SAMPLE, "topics")) == pytest.approx(1)


def test_a_vector_grows_no_faster_than_the_square_of_its_words(model, build):
    short, long = (build(" ".join([f"big/ADJ/{n + 1}/amod"] * n + ["dog/NOUN/0/root"])) for n in (1, 200))
    assert (
        0
        < np.linalg.norm(pregroup.embed([long], model))
        < 200**2 * np.linalg.norm(pregroup.embed([short], model))
    )


def test_a_rare_word_is_made_of_its_pieces_and_a_name_is_itself(model, build):
    words = "well-known/NOUN well/NOUN known/NOUN US/PROPN u.s./NOUN us/NOUN hosue/PROPN house/NOUN"
    whole, well, known, name, initials, us, near, house = pregroup.embed(
        [build(f"{each}/0/root") for each in words.split()], model
    )
    as_a_name = ARRAYS["classes/gates"][0, 1] / ARRAYS["classes/gates"][0, 0]
    assert_close(whole, well + known)
    assert_close(name, as_a_name * initials)
    assert not np.allclose(name, as_a_name * us) and not np.allclose(near, as_a_name * house, atol=0.3)
    assert model.unknown_words(pregroup.parse(build("zorblat/NOUN/0/root"))) == []


def test_it_pickles_and_trains(model, build, tmp_path):
    pytest.importorskip("torch")
    from pregroup.training import train

    sentences = [build(sentence) for sentence in (SHARED, RELATIVE, LOST, NEGATED)]
    copy = pickle.loads(pickle.dumps(model))  # noqa: S301
    assert_close(pregroup.embed(sentences, copy), pregroup.embed(sentences, model))
    examples = list(zip(sentences, "abab", strict=True))
    train(examples, lexicon=SAMPLE, epochs=40, learning_rate=0.05).save(tmp_path / "trained")
    assert pregroup.Model.load(tmp_path / "trained").score(examples) == 1


def test_a_lexicon_that_is_not_its_own_is_refused_by_name():
    with pytest.raises(LexiconError, match="learn --model roles"):
        RolesModel(Lexicon.from_vectors({"dog": [1, 2]}))
    for name in "edges/signature", "edges/sharpness", "edges/gates":
        with pytest.raises(LexiconError, match=name):
            RolesModel(
                Lexicon(ARRAYS | {name: np.ones((len(LEXICON.tables["gates"]), 2))}, LEXICON.tables, {})
            )
