"""What a grammar can say beyond the default: features, metarules, goals and accented atoms."""

import itertools
import json
import runpy
from pathlib import Path

import pytest

import pregroup
from pregroup import PregroupError, limits
from pregroup.grammar import Coverage, Diagram, Grammar, Order, Type, difference
from pregroup.syntax.conllu import to_conllu

ROOT = Path(__file__).parents[2]
AGREEMENT = Grammar.load(ROOT / "examples" / "agreement.toml")
SINGULAR = "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
# Model-labelled.
ENGLISH = """she sees him|whom does she see?|I am happy|he was seen by her
the dogs that she likes sleep|who sleeps?
has she been reading a book?|Alice and Bob like cats|she does not want to go|what did the old man give her?
whom did she say that he saw?|the children who chased us went quietly|she will be happy|were they happy?"""
NOT_ENGLISH = """her sees he|she see him|whom does she see him?|I is happy|she does be happy|dog sleeps|him
a dogs sleep|sees she him?|does she sees him?|she sleeps him|who sleep?|the dog who like us sleeps
Alice and Bob likes cats|she not sleeps|whom she sees|he was slept|was they happy?"""
TREEBANK = [
    "big/ADJ/2/amod dogs/NOUN/3/nsubj chase/VERB/0/root small/ADJ/5/amod cats/NOUN/3/obj ./PUNCT/3/punct",
    "cats/NOUN/2/nsubj sleep/VERB/0/root",
    "cats/NOUN/2/nsubj sleep/VERB/0/root",
    "cats/NOUN/2/nsubj like/VERB/0/root sleep/NOUN/2/obj",
]
UNSEEN = [
    "small/ADJ/2/amod dogs/NOUN/3/nsubj like/VERB/0/root big/ADJ/5/amod cats/NOUN/3/obj",
    "dogs/NOUN/2/nsubj chase/VERB/0/root",
    "dogs/NOUN/2/nsubj bark/VERB/0/root",
    "dogs/NOUN/2/nsubj like/VERB/0/root sleep/NOUN/2/obj",
]


def sentences(text):
    return text.replace("\n", "|").split("|")


def example(name, capsys):
    runpy.run_path(str(ROOT / "examples" / name))
    return capsys.readouterr().out.splitlines()


def test_lambeks_grammar_tells_english_from_what_is_not():
    lambek = Grammar.load("lambek")
    assert {len(list(lambek.readings(sentence))) for sentence in sentences(ENGLISH)} == {1}
    assert [sentence for sentence in sentences(NOT_ENGLISH) if list(lambek.readings(sentence))] == []
    question = pregroup.parse("Whom does she see?", grammar="lambek")
    assert str(question) == "Whom[q̄ ô.l.l q.l]  does[q1 i.l π3.l]  she[π3]  see[i o.l]  ≤  q̄"
    assert Diagram.from_json(question.to_json()) == question
    assert pregroup.compile(question, pregroup.Model.random(n=3, s=3)).evaluate().shape == (3,)
    assert r"\bar{q}" in question.draw().tikz()


def test_reduce_tries_each_goal(cli):
    assert json.loads(cli("reduce", "Who sleeps?", "--grammar", "lambek", "--json").out)["open"] == [0]
    assert cli("reduce", "Who sleeps?", "--grammar", "lambek", "--goal", "s").status == 1


def test_accents_and_subscripts_belong_to_their_atom():
    assert Type("q̄ôˡˡq₁ˡ") == Type("q̄ o\u0302.l.l q₁.l") == Type(Type("q̄ ô.l.l q₁.l").unicode())
    assert [factor.atom for factor in Type("q̄ôˡˡq₁ˡ")] == ["q̄", "ô", "q₁"]
    assert Order("o\u0302 <= o").below("ô", "o")


def test_goals_decide_what_is_read_and_generated():
    words = {"it": "n", "rains": ["n.r s", "n.r q"], "hey": "x"}
    grammar = Grammar({"words": words, "order": ["q <= s"], "goals": ["q", "s", "x"]})
    assert [str(reading.type) for reading in grammar.readings("it rains")] == ["s", "q"]
    assert list(grammar.generate(max_words=3)) == ["hey", "it rains"]
    with pytest.raises(PregroupError, match="do not reduce to q"):
        pregroup.parse("it", grammar=grammar)
    assert str(pregroup.parse("it", grammar=Grammar({"words": words})).type) == "n"


@pytest.mark.parametrize(
    ("rule", "word", "types"),
    [
        ({"from": "Y.r s X", "to": "q X Y.l"}, "does", ["a.r b.r s i.l", "q i.l a.l b.l"]),
        ({"from": "X", "to": "X.r X X.l", "only": ["go"], "endings": {"go": "and"}}, "and", ["i.r i i.l"]),
        ({"from": "i X", "to": "s X", "endings": {"": "s", "o": "oes"}}, "goes", ["s"]),
        ({"from": "i X", "to": "s X", "endings": {"": "s", "o": "oes"}}, "sees", ["s o.l"]),
        ({"from": "i X", "to": "s X", "except": ["go"]}, "go", ["i"]),
        ({"from": "X X.l", "to": "X.r X"}, "not", ["i i.l", "i.r i"]),
        ({"from": "X X.l", "to": "X.r X"}, "see", ["i o.l"]),
        ({"from": "X Y", "to": "Y X"}, "see", ["i o.l", "o.l i"]),
    ],
)
def test_a_metarule(rule, word, types):
    words = {"does": "a.r b.r s i.l", "go": "i", "see": "i o.l", "not": "i i.l"}
    assert [*map(str, Grammar({"words": words, "metarules": [rule]}).entry(word))] == types


def test_metarules_that_run_away_are_refused(monkeypatch):
    with pytest.raises(PregroupError, match="30 factors at most"):
        Grammar({"words": {"a": "n"}, "metarules": [{"from": "X", "to": "X X"}] * 40})
    monkeypatch.setattr(limits, "METARULE_TYPES", 100)
    rules = [{"from": "n", "to": "n", "endings": {"": letter}} for letter in "abcdefghij"]
    with pytest.raises(PregroupError, match="100 types at most"):
        Grammar({"words": {"a": "n"}, "metarules": rules})


def test_features_reach_the_whole_phrase_and_come_from_an_auxiliary(tree):
    def types(number, conjunct=""):
        words = f"the/DET/2/det dog/NOUN/4/nsubj/Number={number} does/AUX/4/aux/{SINGULAR} bark/VERB/0/root"
        return [str(word.type) for word in pregroup.parse(tree(words + conjunct), grammar=AGREEMENT).words]

    assert types("Sing") == ["nsg nsg.l", "nsg", "sg.r s s.l sg", "sg.r s"]
    with pytest.raises(PregroupError, match="'dog' is npl, and 'bark' asks for sg"):
        types("Plur")
    assert types("Plur", " cat/NOUN/2/conj")
    with pytest.raises(PregroupError, match="none of the grammar's goals: it is nsg, not s"):
        pregroup.parse(tree("dog/NOUN/0/root/Number=Sing"), grammar=AGREEMENT)


def test_a_stored_grammar_of_format_2(tree):
    grammar = Grammar.load(ROOT / "tests" / "formats" / "grammar-2.toml")
    diagram = pregroup.parse(tree("she/PRON/2/nsubj likes/VERB/0/root it/PRON/2/obj"), grammar=grammar)
    assert [str(word.type) for word in diagram.words] == ["π3", "π3.r s n.l", "n"]
    assert (grammar.entry("café"), grammar.goals) == ((Type("n"),), (Type("s"), Type("s̄")))


def test_a_treebanks_types_are_tried_on_unseen_sentences(tree):
    entries = Grammar.default().lexicalised(map(tree, TREEBANK))
    assert entries.entry("sleep") == (Type("n.r s"), Type("n"))
    coverage = Coverage(entries, map(tree, UNSEEN), ungrammatical=["dogs cats sleep", "sleep like dogs"])
    report = coverage.to_dict()
    assert (report["reduced"], report["ungrammatical_reduced"]) == (0.5, 0.5)
    assert report["wrongly_reduced"] == ["sleep like dogs"]
    assert [count for _, count in coverage.readings] == [1, 1]
    pruned = Grammar.default().lexicalised(map(tree, TREEBANK), least_share=0.4)
    assert Coverage(pruned, map(tree, UNSEEN)).to_dict()["reduced"] == 0.25


def test_shuffling_tells_a_strict_grammar_from_a_lax_one():
    texts = [" ".join(order) for order in itertools.permutations("abcd")]
    lax = Grammar({"words": {word: ["s", "s.r s", "s s.l"] for word in "abcd"}})
    strict = Grammar({"words": {"a": "x", "b": "x.r y", "c": "y.r z", "d": "z.r s"}})
    assert [Coverage(each, texts).to_dict()["shuffled_reduced"] for each in (lax, strict)] == [1, 0]
    assert Coverage(lax, texts).to_dict()["median_readings"] == len(list(lax.readings("a b c d"))) > 1


def test_differences(tree):
    words = tree("I/PRON/2/nsubj rely/VERB/0/root on/ADP/4/case Bob/PROPN/2/obl")
    first, second = (pregroup.parse(words, grammar=name) for name in ("default", "prepositional"))
    assert difference(first, second) == "rely: n.r s | n.r s p.l; on: s.r s n.l | p n.l"
    assert [difference(first, first), difference(None, None)] == ["", ""]
    assert difference(None, first) == "only the second reduces it"


@pytest.fixture
def treebanks(tree, tmp_path):
    paths = [tmp_path / "training.conllu", tmp_path / "test.conllu"]
    for path, trees in zip(paths, (TREEBANK, UNSEEN), strict=True):
        path.write_text("".join(to_conllu(tree(words)) for words in trees))
    return paths


def test_the_command(cli, tree, treebanks, tmp_path):
    bad = tmp_path / "bad.conllu"
    bad.write_text(to_conllu(tree("sleep/VERB/0/root cats/NOUN/1/nsubj")))
    arguments = ("coverage", "--file", treebanks[1], "--training", treebanks[0], "--ungrammatical", bad)
    status, out, _ = cli(*arguments)
    rows = [line.split() for line in out.splitlines()]
    assert status == 0 and ["Reduced", "100.00%", "50.00%"] in rows
    assert ["Ungrammatical,", "and", "reduced", "100.00%", "0.00%"] in rows
    assert "  dogs bark\n      only the first reduces it" in out
    reports = map(json.loads, cli(*arguments, "--json", "--max-words", 2).out.splitlines())
    assert [(report["sentences"], report["differing"]) for report in reports] == [(2, 0), (2, 2)]
    assert "needs a grammar with [relations]" in cli(*arguments, "--grammar", "lambek").err


def test_the_examples(capsys, monkeypatch, treebanks):
    lines = example("features_in_rules.py", capsys)
    assert lines[0] == "she[sg]  sees[sg.r pres acc.l]  them[acc]  ≤  pres"
    assert [line.startswith("*") for line in lines] == [False] * 3 + [True] * 3
    lines = example("lambek_english.py", capsys)
    assert lines[2:5] == ["* her sees he", "* she see him", "follow[imp o.l]  him[o]  ≤  imp"]
    assert lines[-2:] == [
        "lambek: 75% of the good, 0% of the bad",
        "with commands: 100% of the good, 0% of the bad",
    ]
    monkeypatch.setattr("sys.argv", ["measure_a_grammar.py", *map(str, treebanks)])
    lines = example("measure_a_grammar.py", capsys)
    assert "no swap and no catch-all in 100.0%" in lines[0] and "100.0% reduce" in lines[2]


def test_a_metarule_names_words_as_the_entries_do():
    rules = [{"from": "n", "to": "s", "only": ["Ann’s"]}, {"from": "n", "to": "q", "except": ["Ann’s"]}]
    assert list(map(str, Grammar({"words": {"Ann’s": "n"}, "metarules": rules}).entry("Ann's"))) == ["n", "s"]
