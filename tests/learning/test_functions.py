"""The lexical-function learner, and the models that read its matrices."""

from itertools import combinations, permutations, product

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon, LexiconError
from lexicon.core import unit
from pregroup.errors import PregroupError
from pregroup.learning import functions, learn
from pregroup.learning.arguments import occurrences
from pregroup.learning.converses import links
from pregroup.semantics.roles.functions import SLOTS
from pregroup.semantics.roles.slots import TAGS
from pregroup.semantics.terms import terms
from pregroup.syntax.conllu import to_conllu

# Made up, so that no word's own vector could give the answer.
HANDLED = {"doctor": "violin", "farmer": "cheese", "king": "bicycle", "child": "river", "teacher": "hammer"}
CLAUSE = "{}/NOUN/2/nsubj handle/VERB/0/root odd/ADJ/4/amod {}/NOUN/2/obj"
SUBJECT_GAP = "thing/NOUN/0/root that/PRON/3/nsubj handle/VERB/1/acl:relcl {}/NOUN/3/obj"
OBJECT_GAP = "thing/NOUN/0/root that/PRON/4/obj {}/NOUN/4/nsubj handle/VERB/1/acl:relcl"


@pytest.fixture
def lexicon(tree, tmp_path):
    path = tmp_path / "corpus.conllu"
    path.write_text("".join(to_conllu(tree(CLAUSE.format(*pair))) for pair in HANDLED.items()) * 50)
    learn(path, tmp_path / "out", model="lexical-function", jobs=1, cache=tmp_path / "cache")
    return Lexicon.load(tmp_path / "out")


@pytest.mark.parametrize("name", ["lexical-function", "roles"])
def test_a_relative_clause_points_to_the_noun_that_the_corpus_has_in_its_gap(lexicon, tree, name):
    model = pregroup.Model.load(lexicon, name)
    for pattern, given, wanted in (
        (SUBJECT_GAP, HANDLED.values(), HANDLED),
        (OBJECT_GAP, HANDLED, HANDLED.values()),
    ):
        clauses = unit(pregroup.embed([tree(pattern.format(noun)) for noun in given], model))
        nouns = unit(pregroup.embed([tree(f"{noun}/NOUN/0/root") for noun in wanted], model))
        assert (nouns @ clauses.T).argmax(axis=1).tolist() == [0, 1, 2, 3, 4]


def test_a_sentence_is_its_words_and_each_slots_matrix_times_its_noun(lexicon, tree):
    def slot(word, role, noun):
        place = lexicon.arrays["functions/slots"].tolist().index([lexicon.row(word), SLOTS.index(role)])
        inputs, outputs, scales = (
            lexicon.arrays[f"functions/{k}"][place] for k in ("inputs", "outputs", "scales")
        )
        code = lexicon.arrays["codes"][lexicon.row(noun)] * lexicon.arrays["scales/codes"]
        head = signature(noun, "NOUN")
        if role == "object":
            head += lexicon.arrays["classes/shares"][TAGS.index("ADJ")] * signature("odd", "ADJ")
        return np.einsum("r,r,rd->d", np.r_[1, inputs @ np.r_[head, code]], scales, outputs)

    def signature(word, tag):
        arrays, mapped = lexicon.arrays, lexicon.vector(word) @ lexicon.arrays["edges/signature"]
        strength = (
            arrays["strengths"][lexicon.row(word)]
            * arrays["classes/strengths"][int(tag == "ADJ"), TAGS.index(tag)]
        )
        return strength * np.sin(arrays["edges/sharpness"] * mapped / np.mean(mapped**2) ** 0.5)

    model, gates = pregroup.Model.load(lexicon), lexicon.arrays["classes/gates"]
    words = ("doctor", "NOUN"), ("handle", "VERB"), ("odd", "ADJ"), ("cheese", "NOUN")
    gates = [gates[int(tag == "ADJ"), TAGS.index(tag)] for _, tag in words]
    diagram = pregroup.parse(tree(CLAUSE.format("doctor", "cheese")))
    uses = ("handle", "subject", "doctor"), ("handle", "object", "cheese"), ("odd", "head", "cheese")
    expected = (gates * model.dictionary.entries(words).vectors).sum(axis=0) + sum(slot(*use) for use in uses)
    np.testing.assert_allclose(pregroup.embed([diagram], model)[0], expected, atol=1e-4)
    np.testing.assert_allclose(pregroup.compile(diagram, model).evaluate(), expected, atol=1e-4)
    np.testing.assert_allclose(sum(term.vector for term in terms(model, diagram)), expected, atol=1e-4)


def test_the_default_model_uses_the_matrices_only_beside_a_gap(lexicon, tree):
    arrays = {name: array for name, array in lexicon.arrays.items() if not name.startswith("functions/")}
    without = Lexicon(arrays, lexicon.tables, {})
    trees = [tree(CLAUSE.format("king", "river")), tree(SUBJECT_GAP.format("river"))]
    first, second = (pregroup.embed(trees, pregroup.Model.load(each, "roles")) for each in (lexicon, without))
    assert np.isclose(first, second, atol=1e-5).all(axis=1).tolist() == [True, False]
    with pytest.raises(LexiconError, match="learn --model lexical-function"):
        pregroup.Model.load(without, "lexical-function")


LISTED = "thing/NOUN/0/root such/ADJ/4/case as/ADP/2/fixed {}/NOUN/1/nmod and/CCONJ/6/cc {}/NOUN/4/conj"
KINDS = {"thing": ["owl", "goat", "cat", "wolf", "horse"], "item": ["car", "bus", "van", "truck", "tram"]}


@pytest.mark.parametrize("name", ["lexical-function", "roles"])
def test_a_noun_that_a_clause_defines_points_to_its_examples(lexicon, tree, tmp_path, name):
    lists = [
        tree(LISTED.format(*pair).replace("thing", kind))
        for kind, examples in KINDS.items()
        for pair in combinations(examples, 2)
    ]
    with (path := tmp_path / "corpus.conllu").open("a") as corpus:
        corpus.writelines(map(to_conllu, lists))
    knowing = learn(path, model="lexical-function", jobs=1, cache=tmp_path / "cache")
    defined = SUBJECT_GAP.format("river")
    said = defined.replace("/0/root", "/5/nsubj") + " fall/VERB/0/root"
    copular = "it/PRON/3/nsubj be/AUX/3/cop thing/NOUN/0/root that/PRON/5/nsubj fall/VERB/3/acl:relcl"
    other = "box/NOUN/0/root of/ADP/3/case thing/NOUN/1/nmod that/PRON/5/nsubj fall/VERB/3/acl:relcl"
    trees = [
        *map(tree, [defined, defined.replace("thing", "item"), said, copular, other, "thing/NOUN/0/root"])
    ]
    silent = knowing.arrays | {"functions/lengths": 0 * knowing.arrays["functions/lengths"]}
    both = knowing, Lexicon(silent, knowing.tables, {})
    after, before = (pregroup.embed(trees, pregroup.Model.load(each, name)) for each in both)
    animals, vehicles = (unit(np.array([*map(knowing.vector, each)])).mean(axis=0) for each in KINDS.values())
    gained = after - before
    for own, noun, lead in zip(gained, KINDS, [animals - vehicles, vehicles - animals], strict=False):
        noun = unit(knowing.vector(noun))
        assert unit(own) @ unit(lead - lead @ noun * noun) == pytest.approx(1, abs=1e-3)
    np.testing.assert_allclose(gained[2:], 0, atol=1e-5)
    diagram, model = pregroup.parse(trees[0]), pregroup.Model.load(knowing, name)
    assert {box.tag for box in model.boxes(diagram)} == {"NOUN", "VERB"}
    np.testing.assert_allclose(pregroup.compile(diagram, model).evaluate(), after[0], atol=1e-4)
    np.testing.assert_allclose(sum(term.vector for term in terms(model, diagram)), after[0], atol=1e-4)


def test_at_full_rank_a_slot_is_the_weighted_ridge_regression(monkeypatch):
    monkeypatch.setattr(functions, "_RANK", 4)
    monkeypatch.setattr(functions, "_MEAN_PENALTY", 0)
    draw = np.random.default_rng(0)
    codes, targets = draw.normal(size=(30, 4)), draw.normal(size=(30, 9))
    triples, counts = np.unique(draw.integers(30, size=(400, 3)) * [0, 1, 1], axis=0, return_counts=True)
    inputs, outputs, _ = functions._fitted(triples, counts, codes, targets)
    roots = counts[:, None] ** 0.25
    given = np.vstack(
        [roots * np.c_[np.ones(len(triples)), codes[triples[:, 1]]], np.eye(5)[1:] * functions._PENALTY**0.5]
    )
    expected = np.linalg.lstsq(
        given, np.vstack([roots * targets[triples[:, 2]], np.zeros((4, 9))]), rcond=None
    )[0]
    np.testing.assert_allclose(np.vstack([outputs[0], inputs.T @ outputs[1:]]), expected, atol=1e-4)


def test_too_little_text_an_idle_option_and_a_damaged_lexicon_are_refused(lexicon, tree, tmp_path):
    (path := tmp_path / "one.conllu").write_text(to_conllu(tree(CLAUSE.format("king", "river"))) * 2)
    options = {"model": "lexical-function", "jobs": 1, "cache": tmp_path}
    with pytest.raises(PregroupError, match="too small"):
        learn(path, **options)
    with pytest.raises(PregroupError, match="--dimension is not for --model lexical-function"):
        learn(path, dimension=8, **options)
    lexicon.arrays["functions/slots"] = lexicon.arrays["functions/slots"] + 10**6
    with pytest.raises(LexiconError, match="damaged"):
        pregroup.Model.load(lexicon)


NOUNS = [*HANDLED, *HANDLED.values(), "garden", "letter"]
PAIRS = [*combinations(NOUNS, 2)]
OTHERS = ["car", "tree", "road", "shop", "book", "door", "lamp"]
OTHERS += ["desk", "boat", "coat", "ship", "farm", "cup", "hat", "pen", "box"]
DIRECT = "{0}/NOUN/2/nsubj {verb}/VERB/0/root {1}/NOUN/2/obj"
MARKED = "{0}/NOUN/2/nsubj {verb}/VERB/0/root {marker}/ADP/4/case {1}/NOUN/2/obl"


@pytest.fixture
def converses(tree, tmp_path):
    """ "Sleep on" is unlike the verb whose nouns it shares, "paint from" has them both ways round,
    "hang from" mostly has others, and "hang during" says when.
    """
    turned = [pair[::-1] for pair in PAIRS]
    wordings = [
        (DIRECT, "hang", "", PAIRS),
        (MARKED, "hang", "on", turned),
        (MARKED, "hang", "onto", PAIRS),
        (MARKED, "hang", "during", turned),
        (MARKED, "sleep", "on", turned),
        (DIRECT, "paint", "", PAIRS),
        (MARKED, "paint", "from", PAIRS + turned),
        (
            MARKED,
            "hang",
            "from",
            [*turned, *product(NOUNS, OTHERS), *product(OTHERS, NOUNS), *permutations(OTHERS, 2)],
        ),
    ]
    trees = [tree(form.format(*pair, verb=v, marker=m)) for form, v, m, pairs in wordings for pair in pairs]
    (path := tmp_path / "corpus.conllu").write_text("".join(map(to_conllu, trees)))
    return learn(path, model="lexical-function", jobs=1, cache=tmp_path / "cache")


def test_shared_pairs_of_nouns_say_which_wordings_are_converses(converses):
    assert set(converses.tables["frames"]) - set(pregroup.Model.load().lexicon.tables["frames"]) == {
        "hang VERB on subject=patient on=agent object=-"
    }


def test_a_learned_converse_meets_its_verb_unless_it_has_an_object_of_its_own(converses, tree):
    before, after = pregroup.Model.load(), pregroup.Model.load(converses, "roles")
    marked = tree(MARKED.format("picture", "wall", verb="hang", marker="on"))
    right, wrong = (tree(DIRECT.format(*pair, verb="hang")) for pair in permutations(["wall", "picture"]))
    assert pregroup.similarity(marked, right, before) < pregroup.similarity(marked, wrong, before)
    assert pregroup.similarity(marked, right, after) > pregroup.similarity(marked, wrong, after) + 0.2
    transitive = tree(DIRECT.format("man", "picture", verb="hang") + " on/ADP/5/case wall/NOUN/2/obl")
    np.testing.assert_array_equal(*(pregroup.embed([transitive], model) for model in (before, after)))


def test_a_verb_that_serves_as_a_preposition_links_no_object(tree):
    misparsed = "Ann/PROPN/2/nsubj left/VERB/0/root Bob/PROPN/4/nsubj following/VERB/5/case war/NOUN/2/obl"
    assert not [*links([*occurrences(tree(misparsed))])]
