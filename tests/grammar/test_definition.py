import copy
import itertools
import random
import tomllib
import unicodedata
from pathlib import Path

import pytest

from pregroup.errors import PregroupError
from pregroup.grammar import Grammar, reduce
from pregroup.grammar.definition import corrections
from pregroup.grammar.typing.assign import diagram_of

SAMPLE = Path(__file__).parents[1] / "formats" / "grammar-1.toml"
LIKES = "She/PRON/2/nsubj likes/VERB/0/root the/DET/4/det café/NOUN/2/obj indeed/ADV/2/advmod"


def test_a_stored_grammar(tree, term):
    grammar = Grammar.load(SAMPLE)
    diagram = diagram_of(tree(LIKES), grammar)
    assert [str(word.type) for word in diagram.words] == ["pi", "n.r s n.l", "n n.l", "n", "s.r n.r.r n.r s"]
    assert term(diagram) == "likes(she, the(café))"
    assert grammar.space("pi") == diagram.space("pi") == "n"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\u00a0 "),
        lambda text: text.replace('"pi"', "“pi”"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("[words]", "[Words]").replace("PRON", "Pron").replace("advmod", "ADVMOD"),
        lambda text: text.replace('["pi <= n"]', '"pi <= n"'),
    ],
)
def test_a_file_as_people_save_it(tmp_path, tree, save):
    path = tmp_path / "mine.toml"
    path.write_bytes(save(SAMPLE.read_text("utf-8")).encode())
    untidy, clean = Grammar.load(path), Grammar.load(SAMPLE)
    assert diagram_of(tree(LIKES), untidy) == diagram_of(tree(LIKES), clean)
    assert untidy.tables | {"wiring": None} == clean.tables | {"wiring": None}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 4\nnovelty = 1", "format version 4"),
        ("", "needs \\[relations\\], \\[words\\]"),
        ("[words\n", "not valid TOML.*line 1"),
        ("[words]\nice cream = 'n'", "line 2.*put quotes round"),
        ("[words]\na = 'n'\n[Words]\nb = 'n'", "words is given twice"),
        ("extends = 'default'\n[relations]\nodd = {wide = true}", "'odd' needs attach"),
        ("x = " + "[" * 5000, "too deeply"),
        ("[word]\ncat = 'n'", "a key of the grammar must be one of .* not 'word'"),
        ("[words]\ncat = 'n.('", "the entry for 'cat': cannot read the type"),
        ("atoms = ['s']\n[words]\ncat = 'n'", "'cat' uses 'n', which is not among the atoms"),
        ("[relations]\nobj = {attach = 'object'}", "attach, for the relation 'obj', must be one of argument"),
        (
            "[relations]\nobj = {attach = 'argument', rank = 'high'}",
            "rank, in the relation 'obj', must be a whole",
        ),
        (
            "extends = 'default'\n[wiring.articles]\nenabled = false",
            "one of negation, article.* not 'articles'",
        ),
        ("metarules = [{from = 'n'}]\n[words]\na = 'n'", "metarule 1 needs `from` and `to`"),
        ("metarules = [{from = 'n', to = 'X'}]\n[words]\na = 'n'", "has X in `to`, and not in `from`"),
        ("goals = ['s.(']\n[words]\na = 'n'", "a goal: cannot read the type"),
        ("extends = 'default'\n[phrases]\nsg = [{tag = ['NOUN']}]", "uses 'sg', which is not among"),
        ("extends = 'default'\norder = ['n <= s', 's <= n']", "cycle"),
    ],
    ids=lambda value: value[:16],
)
def test_a_mistake_in_a_file_is_named(tmp_path, text, message):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    with pytest.raises(PregroupError, match=f"mine.toml.*{message}"):
        Grammar.load(path)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(PregroupError, match="default, english, lambek, prepositional"):
        Grammar.load("montague")
    with pytest.raises(PregroupError, match="negation, article"):
        Grammar.default().without("articles")


def test_a_damaged_grammar_works_or_is_refused(tree, damage):
    rng = random.Random(0)
    sources = [tomllib.loads(SAMPLE.read_text("utf-8")), Grammar.default().tables]
    sources.append(tomllib.loads(SAMPLE.with_name("grammar-2.toml").read_text("utf-8")))
    worked = 0
    for round in range(300):
        try:
            worked += len(
                diagram_of(tree(LIKES), Grammar(damage(copy.deepcopy(sources[round % 3]), rng))).open
            )
        except PregroupError:
            continue
    assert 30 < worked < 250


def test_a_grammar_with_no_catch_all_names_the_relation_it_lacks(tree):
    grammar = Grammar({"relations": {"nsubj": {"attach": "argument", "role": "subject"}}})
    assert str(diagram_of(tree("I/X/2/nsubj go/X/0/root"), grammar)) == "I[n]  go[n.r s]  ≤  s"
    with pytest.raises(PregroupError, match="no rule for the relation 'obj'"):
        diagram_of(tree("go/X/0/root home/X/1/obj"), grammar)


def test_a_rule_with_no_attach_amends_its_namesake():
    amended = Grammar({"extends": "default", "relations": {"obj": {"rank": 7}}}).relations["obj"]
    assert (amended.attach, amended.role, amended.atom, amended.rank) == ("argument", "object", "n", 7)


def test_fingerprints_follow_the_tables():
    default = Grammar.default()
    assert default.fingerprint == "default"
    # Models that were trained under the first release know this grammar by this digest.
    assert default.without("article").fingerprint == "750c8ead0bbbb806"
    assert default.without("article").fingerprint == default.without("article").fingerprint
    assert default.without("article").fingerprint not in ("default", default.without("passive").fingerprint)


def test_word_entries_give_every_reading_with_no_parser(toy, term):
    assert not toy.needs_tree
    assert list(map(term, toy.readings("Old men with hats fish."))) == [
        "fish(with(old(men), hats))",
        "fish(old(with(men, hats)))",
    ]
    assert [term(reading) for reading in toy.readings("she likes fish")] == ["likes(she, fish)"]
    assert not list(toy.readings("men likes fish"))
    with pytest.raises(PregroupError, match="lacks an entry for a word: 'cats'"):
        toy.readings("men like cats")


def test_word_entries_may_be_phrases_and_function_words(term):
    grammar = Grammar(
        {
            "words": {
                "New York": "n",
                "Rome": "n",
                "and": "n.r n n.l",
                "don't": "n.r s s.l n",
                "sleep": "n.r s",
            },
            "wiring": {
                "negation": {"node": "negation", "words": [{"lemma": ["don't"]}]},
                "coordination": {"node": "merge", "words": [{"lemma": ["and"]}]},
            },
        }
    )
    (reading,) = grammar.readings("New York, and Rome don’t sleep!")
    assert term(reading) == "NOT(sleep(AND(new york, rome)))"


@pytest.mark.parametrize("goal", ["s", "n"])
def test_generation_agrees_with_trying_every_string(toy, goal):
    expected = {
        " ".join(words)
        for length in range(1, 5)
        for words in itertools.product(toy.words, repeat=length)
        if any(
            sum((-1) ** z for type in types for _, z in type) == 1 and reduce(types, goal, toy.order)
            for types in itertools.product(*map(toy.entry, words))
        )
    }
    generated = list(toy.generate(goal, max_words=4))
    assert sorted(generated) == sorted(expected)
    assert generated == sorted(generated, key=lambda sentence: sentence.count(" "))


def test_generation_is_lazy(toy):
    assert next(toy.generate(max_words=100)) == "she fish"
    with pytest.raises(PregroupError, match="no word entries"):
        Grammar.default().generate()


def test_a_grammar_that_a_model_stored_follows_corrections_and_keeps_its_digest():
    ours = Grammar.default().without("article")
    stored = corrections.as_first_stored(ours.tables)
    assert stored["wiring"]["coordination"]["words"] == [{"relation": ["cc"]}]
    assert corrections.corrected(stored) == ours.tables
    assert Grammar(stored).fingerprint == ours.fingerprint
