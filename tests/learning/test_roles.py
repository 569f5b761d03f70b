import random
import re
from itertools import permutations

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon
from lexicon.core import unit
from pregroup import PregroupError, learning
from pregroup.analysis import analyse
from pregroup.grammar.reduction.block import Diagrams
from pregroup.inspection import inspect
from pregroup.learning.roles import learner, lessons, numbers, translation
from pregroup.learning.roles.aliases import Aliases
from pregroup.learning.roles.clauses import Clause, Phrase, clauses, tree_of
from pregroup.learning.roles.contrasts import CONTRASTS, Contrasts
from pregroup.learning.roles.pairs import KINDS, Maker, made
from pregroup.learning.roles.vocabulary import Vocabulary
from pregroup.learning.roles.wordnet import WordNet
from pregroup.learning.wordnet import PARTS, Database
from pregroup.semantics.model import Box
from pregroup.semantics.roles.model import RolesModel
from pregroup.syntax.conllu import to_conllu

NOUNS = ["dog", "man", "cat", "hound", "girl", "king", "park", "town"]
VERBS = ["chase", "help", "see", "park"]
CLAUSE = Clause(
    "chase",
    ("subject", "object", "in"),
    (Phrase("dog", (("big", "amod"),)), Phrase("park"), Phrase("town")),
    "quickly",
)
WORDNET = {
    "data.noun": """00000100 05 n 02 dog 0 hound 0 001 @ 00000200 n 0000 | a pet
00000200 05 n 01 animal 0 000 | a creature
00000300 05 n 01 dog 1 000 | a cad
00000400 05 n 02 park 0 chase 0 001 + 00000100 v 0101 | a (green) place; a field""",
    "index.noun": """animal n 1 0 1 0 00000200
chase n 1 0 1 0 00000400
dog n 2 1 @ 2 1 00000100 00000300
hound n 1 1 @ 1 0 00000100
park n 1 0 1 0 00000400""",
    "data.verb": "00000100 29 v 01 park 0 000 01 + 08 00 | to leave a car",
    "index.verb": "park v 1 0 1 0 00000100",
    "data.adj": "00000100 00 a 01 big(a) 0 001 ! 00000200 a 0101 | large\n"
    "00000200 00 a 01 small 0 001 ! 00000100 a 0101 | little",
    "index.adj": "big a 1 1 ! 1 0 00000100\nsmall a 1 1 ! 1 0 00000200",
    **dict.fromkeys(["data.adv", "index.adv", "noun.exc", "verb.exc", "adj.exc", "adv.exc"], ""),
    "cntlist.rev": "dog%1:05:00:: 1 1\ndog%2:38:00:: 2 50",
}


class Adder:
    """A teacher that hears no roles: it adds a random vector for each word."""

    def __init__(self, *arguments):
        pass

    def encode(self, texts):
        def vector(word):
            return np.random.default_rng(list(word.encode())).standard_normal(24)

        return unit(np.array([sum(map(vector, text.split())) for text in texts], np.float32))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A small WordNet, a made-up treebank, and an affine lexicon learned from that."""
    folder, draw = tmp_path_factory.mktemp("roles"), random.Random(0)
    for name, text in WORDNET.items():
        # A synset's number is its place in the file, in bytes.
        lines = ["  1 A licence, which is indented."] * name.startswith("data") + text.splitlines()
        (folder / name).write_bytes("".join(f"{line:99}\n" for line in lines).encode())

    def clause():
        modifiers = [((draw.choice(["big", "small"]), "amod"),), (), ()]
        phrases = tuple(map(Phrase, draw.sample(NOUNS, 3), modifiers))
        return Clause(draw.choice(VERBS), ("subject", "object", draw.choice(["to", "from"])), phrases)

    (folder / "trees.conllu").write_text("".join(to_conllu(tree_of(clause())) for _ in range(150)))
    learning.learn(
        folder / "trees.conllu", folder / "start", model="affine", dimension=32, jobs=1, cache=folder
    )
    return folder


@pytest.fixture(scope="module")
def wordnet(folder):
    return {tag: WordNet(Database(folder), tag) for tag in PARTS}


@pytest.fixture
def learn(folder, monkeypatch):
    monkeypatch.setattr(learner, "Teacher", Adder)
    monkeypatch.setattr(lessons, "_A_KIND", 20)

    def run(out=None, **options):
        own = {"teacher": "adder", "wordnet": folder, "start": folder / "start", "jobs": 1, "cache": folder}
        return learning.learn(folder / "trees.conllu", out, **{"model": "roles"} | own | options)

    return run


def test_wordnet_weighs_words_by_the_chances_of_their_senses(wordnet):
    # The odds of the two senses of "dog" are 1 + 1 and 1/2. Its uses as a verb do not count.
    assert wordnet["NOUN"].synonyms("dog") == {"hound": pytest.approx(0.8)}
    assert wordnet["NOUN"].synonyms("hound", 0.5) == pytest.approx({"dog": 0.8, "animal": 0.5})
    assert wordnet["ADJ"].antonyms("big") == {"small": 1}


def test_a_likely_sense_is_defined_once_by_its_first_wording(wordnet):
    found = wordnet["NOUN"].definitions(["park", "chase", "dog", "hound", "wug"])
    assert found == [("dog", "a pet"), ("park", "a place")]


def test_a_relative_belongs_to_its_word_and_not_to_a_synonym(wordnet):
    assert wordnet["NOUN"].relatives("park") == {("park", True): 1}
    assert not wordnet["NOUN"].relatives("chase")


def test_digits_become_forms_and_every_other_word_keeps_its_rows():
    words, rows = ["6", "2nd", "run", "six", "7", "second"], np.arange(7.0)[:, None]
    before = Vocabulary(words, {"ran": 2, "6s": 0}, np.array([2]), rows, -rows[:6], rows[6:])
    after = numbers.with_digits_as_forms(before)
    assert after.words == ["run", "six", "7", "second"]
    meant = {form: after.words[row] for form, row in after.forms.items()}
    assert meant == {"ran": "run", "6": "six", "6s": "six", "2nd": "second"}
    assert after.verb_rows.tolist() == [0]
    assert after.vectors[:, 0].tolist() == [2, 3, 4, 5, 6] and after.codes[:, 0].tolist() == [-2, -3, -4, -5]


def test_a_renumbered_sentence_has_another_number_and_no_other_change(tree):
    trees = [tree(f"{number}/NUM/2/nummod dog/NOUN/0/root") for number in ["six", "6", "9"] * 20]
    pairs = numbers.renumbered([tree("cat/NOUN/0/root"), *trees], random.Random(0))
    found = {tuple(token.lemma for each in pair for token in each.tokens) for pair in pairs}
    assert found == {(a, "dog", b, "dog") for six in ("six", "6") for a, b in permutations([six, "9"])}


def test_a_name_or_a_number_keeps_one_alias_for_a_step(tree):
    trees = [tree(f"Name{k}/PROPN/2/nsubj win/VERB/0/root {1000 + k}/NUM/2/obj") for k in range(200)]
    aliases = Aliases(Diagrams.of(map(pregroup.parse, trees)), pregroup.Model.load().lexicon)
    words = (
        ("ann", "PROPN"),
        ("bob", "PROPN"),
        ("ann", "PROPN"),
        ("six", "NUM"),
        ("6", "NUM"),
        ("dog", "NOUN"),
    )
    first, second = (
        [alias(Box(*word, ("n",), (), ())).lemma for word in words]
        for alias in map(aliases.drawn, map(np.random.default_rng, [0, 1]))
    )
    ann, bob, again, six, digit, dog = first
    assert ann == again != bob and ann.lower().startswith("name") and ann != second[0]
    assert six == digit and int(six) >= 1000 and dog == "dog"


@pytest.mark.parametrize("form", ["active", "passive", "cleft", "fronted"])
def test_a_clause_is_read_back_from_each_of_its_forms(form):
    assert list(clauses(analyse(tree_of(CLAUSE, form)))) == [CLAUSE]


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (Maker.cleft, "it be big dog that quickly chase park in town"),
        (Maker.moved_adjunct, "in town big dog quickly chase park"),
        (Maker.synonyms, "big hound quickly chase chase in town"),
        (Maker.negation, "big dog not quickly chase park in town"),
        (Maker.dropped_adjunct, "big dog quickly chase park"),
    ],
)
def test_a_pair_has_the_change_of_its_kind(wordnet, make, text):
    assert [tree.text for tree in make(Maker([CLAUSE], wordnet, 0), CLAUSE)] == [tree_of(CLAUSE).text, text]


def test_a_swap_keeps_the_words_and_changes_the_clause(wordnet):
    pairs = made(Maker([CLAUSE] * 20, wordnet, 0), KINDS, 10)
    swaps = [trees for kind, trees in pairs if kind.make.__name__.startswith(("swapped", "moved_modifier"))]
    assert len(swaps) > 40
    for a, b in swaps:
        assert sorted(a.text.split()) == sorted(b.text.split())
        assert list(clauses(analyse(a))) != list(clauses(analyse(b)))


def test_an_exchange_is_between_two_clauses_of_one_verb(wordnet):
    first, second, other = (
        Clause(verb, ("subject", "object"), tuple(map(Phrase, nouns)))
        for verb, *nouns in map(str.split, ["chase dog cat", "chase king girl", "see man town"])
    )
    maker = Maker([first, second, other], wordnet, 0)
    assert {tuple(tree.text for tree in pair) for _ in range(20) if (pair := maker.exchanged(first))} == {
        ("dog chase cat and king chase girl", "dog chase girl and king chase cat")
    }
    assert maker.exchanged(other) is None


def test_an_exchange_of_names_is_set_against_a_synonym_for_both_verbs(wordnet):
    first, second = (
        Clause("park", ("subject", "object"), tuple(map(Phrase, nouns))) for nouns in ("ab", "cd")
    )
    assert Contrasts([second], wordnet, 0).crossed_names(first) is None
    trees = Contrasts([second], wordnet | {"VERB": wordnet["NOUN"]}, 0).crossed_names(first)
    assert [tree.text for tree in trees] == [
        "a park b and c park d",
        "a chase b and c chase d",
        "a park d and c park b",
    ]
    assert {token.tag for tree in trees for token in tree.tokens} == {"PROPN", "VERB", "CCONJ"}


def test_a_bare_reversal_is_set_against_a_synonym_for_each_noun(wordnet):
    def texts(*nouns):
        clause = Clause("chase", CLAUSE.roles, (CLAUSE.phrases[0], *map(Phrase, nouns)))
        return [tree.text for tree in Contrasts([clause], wordnet, 0).reversed_bare(clause) or ()]

    assert texts("park", "town") == ["dog chase park", "hound chase chase", "park chase dog"]
    assert texts("town", "park") == []


def test_the_stored_arrays_give_what_the_student_gave(learn, monkeypatch):
    torch = pytest.importorskip("torch")
    from pregroup.learning.roles import fit
    from pregroup.learning.roles.student import Student
    from pregroup.learning.taped import Taped

    monkeypatch.setattr(fit, "STEPS", 1)
    lexicon = learn()
    for name in "vectors", "verbs/vectors":
        lexicon.arrays[name] = lexicon.arrays[name] * lexicon.arrays["scale"]
    lexicon.arrays |= {"scale": np.ones(1, np.float32), "verbs/pulls": 0 * lexicon.arrays["verbs/pulls"]}
    lexicon = Lexicon(lexicon.arrays, lexicon.tables, {})
    student, diagram = Student(lexicon, 0), pregroup.parse(tree_of(CLAUSE._replace(adverb="")))
    with torch.no_grad():
        student.shared["network/outputs"].normal_(generator=torch.Generator().manual_seed(0))
        taught = Taped(Diagrams.of([diagram]), RolesModel(lexicon))(np.array([0]), student.model()).numpy()
    stored = RolesModel(Lexicon(student.arrays(), lexicon.tables, {}))
    assert not np.allclose(taught, pregroup.embed([diagram], RolesModel(lexicon)), atol=0.1)
    np.testing.assert_allclose(taught, pregroup.embed([diagram], stored), rtol=1e-3, atol=1e-3)


def test_learning_puts_new_sentences_and_rated_pairs_in_their_order(
    learn, folder, wordnet, tmp_path, monkeypatch
):
    pytest.importorskip("torch")
    from pregroup.learning.roles import fit

    found = [
        each for tree in pregroup.read_conllu(folder / "trees.conllu") for each in clauses(analyse(tree))
    ]
    kinds, pairs = zip(*made(Maker(found, wordnet, seed=1), KINDS, 20), strict=True)
    places = np.array([*map(KINDS.index, kinds)])
    triples = [trees for _, trees in made(Contrasts(found, wordnet, seed=1), CONTRASTS, 20)]
    rated = [("king", "girl", 1), ("king", "cat", 0), ("town", "cat", 1), ("town", "girl", 0)]
    (tmp_path / "rated.csv").write_text(
        "".join(f"The {a} came.,The {b} came.,{score}\n" for a, b, score in rated)
    )

    def scores(steps):
        monkeypatch.setattr(fit, "STEPS", steps)
        learn(tmp_path / "lexicon", pairs=tmp_path / "rated.csv")
        model = pregroup.Model.load(tmp_path / "lexicon")

        def cosines(groups, other=1):
            first, second = (unit(pregroup.embed([each[k] for each in groups], model)) for k in (0, other))
            return (first * second).sum(axis=1)

        misses = cosines(pairs) - [kind.cosine for kind in kinds]
        return (
            np.mean([misses[places == place].mean() ** 2 for place in places]),
            np.mean(cosines(triples) > cosines(triples, 2)),
            cosines(rated) @ [1, -1, 1, -1],
        )

    before, after = scores(1), scores(40)
    assert after[0] < before[0] / 2 and after[1] > before[1] and after[2] > before[2] + 0.1
    (use,) = inspect("from", pregroup.Model.load(tmp_path / "lexicon"))
    assert use.tag == "ADP" and set(use.slots[1].nouns) == {"dog", "hound", "park"}


def test_a_foreign_lemma_takes_its_sense_from_its_form_and_its_weight_from_its_count(tree, monkeypatch):
    class Bilingual(Adder):
        def encode(self, texts):
            return super().encode([{"Hunde": "dog"}.get(text, text) for text in texts])

    monkeypatch.setattr(translation, "_OFFERED", 2_000)
    english = pregroup.Model.load().lexicon

    def vector(form, count):
        noun = pregroup.Tree((pregroup.Token(1, form, "Hund", "NOUN", 0, "root"),), form)
        trees = [*[noun] * count, tree("jagen/VERB/0/root fliegen/VERB/1/xcomp")]
        return translation.translated(english, trees, Bilingual(), 10).vector("hund")

    dog, rare = unit(english.vector("dog")), vector("Hunde", 1)
    assert unit(rare) @ dog > unit(vector("Hund", 1)) @ dog + 0.2
    assert np.linalg.norm(vector("Hunde", 100)) < np.linalg.norm(rare) / 2


def test_another_language_keeps_the_digits_that_its_corpus_lacks(tree):
    english = pregroup.Model.load().lexicon
    german = translation.translated(english, [tree("jagen/VERB/0/root fliegen/VERB/1/xcomp")], Adder(), 10)
    for digits in "6", "17", "40", "41":
        assert unit(german.vector(digits)) @ unit(english.vector(digits)) > 0.99


def test_another_language_meets_english_under_the_same_roles(tree, tmp_path, monkeypatch):
    english = {
        "Hund": "dog",
        "Katze": "cat",
        "Haus": "house",
        "jagen": "chase",
        "fliegen": "fly",
        "aus": "from",
        "nach": "to",
    }

    class Bilingual(Adder):
        def encode(self, texts):
            return super().encode([english.get(text, text) for text in texts])

    monkeypatch.setattr(learner, "Teacher", Bilingual)
    monkeypatch.setattr(translation, "_OFFERED", 5_000)
    patterns = [
        "{0}/NOUN/2/nsubj jagen/VERB/0/root {1}/NOUN/2/obj",
        "Katze/NOUN/2/nsubj fliegen/VERB/0/root aus/ADP/4/case {0}/NOUN/2/obl nach/ADP/6/case {1}/NOUN/2/obl",
    ]
    german = [pattern.format(*nouns) for pattern in patterns for nouns in permutations(["Hund", "Haus"])]
    (tmp_path / "de.conllu").write_text("".join(to_conllu(tree(each)) for each in german))
    options = {"model": "roles", "language": "de", "teacher": "bilingual", "jobs": 1, "cache": tmp_path}
    learning.learn(tmp_path / "de.conllu", tmp_path / "de", **options)
    ours = unit(pregroup.embed(map(tree, german), pregroup.Model.load(tmp_path / "de")))
    theirs = unit(
        pregroup.embed(tree(re.sub(r"\w+", lambda w: english.get(w[0], w[0]), each)) for each in german)
    )
    assert (ours @ theirs.T).argmax(axis=1).tolist() == [0, 1, 2, 3]
    assert (ours * theirs).sum(axis=1).min() > 0.8


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"teacher": None}, "needs a --teacher"),
        ({"wordnet": "nowhere"}, "has no data.noun"),
        ({"dimension": 5}, "--dimension is not for --model roles"),
        ({"language": "de"}, "takes no --wordnet"),
        ({"model": "affine"}, "need --model roles"),
        ({"model": "topics"}, "--model roles learns"),
    ],
)
def test_a_mistaken_option_is_refused(learn, options, message):
    with pytest.raises(PregroupError, match=message):
        learn(**options)
