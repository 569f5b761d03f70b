"""Word entries with lemmas, wirings and terms; features; splitting; and minimal pairs."""

import itertools
import json
import random
from pathlib import Path

import numpy as np
import pytest

import pregroup
from pregroup import Grammar, PregroupError, logic
from pregroup.experiments import Judgements, read_pairs
from pregroup.grammar import Diagram, Order, SimpleType, Type, reduce
from pregroup.grammar.reduction.clash import clash

ROOT = Path(__file__).parents[2]
CLITICS = ROOT / "examples" / "italian_clitics.toml"
TERMS = Grammar(
    {
        "words": {
            "Ann": {"type": "n", "term": "λp p ann"},
            "every": {"type": "n c.l", "term": "λp λq all p q"},
            "cat": {"type": "c", "term": "λx prop cat x"},
            "dog": {"type": "c", "term": "λx prop dog x"},
            "sleeps": {"type": "n.r s", "term": "λa a (λx prop sleep x)"},
            "sees": {"type": "n.r s n.l", "term": "λa λb a (λx b (λy reln see x y))"},
            "that": {"type": "c.r c n.l.l s.l", "term": "λp λq λx (p x, q (λr r x))"},
            "or": {"type": "c.r c c.l", "wiring": "choice"},
            "hums": "n.r s",
            "barks": {"type": "n.r s", "term": "λa prop bark a"},
            "purrs": {"type": "n.r s", "term": "λa prop purr y"},
        }
    }
)


def test_a_clitic_has_the_vector_and_the_term_of_its_pronoun():
    sentences = ["Gianni la vede", "Gianni vede lei", "Gianni lo vede", "lei vede Gianni"]
    clitic, full, *others = pregroup.embed(sentences, grammar=CLITICS)
    assert np.allclose(clitic, full, atol=1e-6)
    assert not any(np.allclose(clitic, other, atol=1e-3) for other in others)
    diagrams = [pregroup.parse(sentence, grammar=CLITICS) for sentence in sentences]
    terms = ["gianni lei", "gianni lei", "gianni lui", "lei gianni"]
    assert [str(logic.readings(each)[0]) for each in diagrams] == [f"reln vedere {each}" for each in terms]
    assert diagrams[0].normal_form() == diagrams[1].normal_form()


def test_the_example_gets_its_pairs_right_but_for_elision():
    judged = Judgements(CLITICS, read_pairs(CLITICS.with_suffix(".tsv")))
    assert [pair.phenomenon for pair, right in zip(judged.pairs, judged.right, strict=True) if not right] == [
        "elision"
    ]


def test_each_entry_of_a_word_gives_a_reading(cli):
    assert [word.text for word in pregroup.parse("Maria l’ama.", grammar=CLITICS).words] == [
        "Maria",
        "l'",
        "ama",
    ]
    result = cli("logic", "Maria l'ama.", "--grammar", str(CLITICS), "--all")
    assert result.out == "1. reln amare maria lui\n2. reln amare maria lei\n"


@pytest.mark.parametrize(
    ("sentence", "goal", "term"),
    [
        ("Ann sees every cat", None, "all (λx prop cat x) (λx reln see ann x)"),
        ("every cat that Ann sees sleeps", None, "all (λx prop cat x, reln see ann x) (λx prop sleep x)"),
        ("every cat or dog sleeps", None, "all (λx prop cat x or prop dog x) (λx prop sleep x)"),
        ("sees Ann", "n.r s", "λa a (λx reln see x ann)"),
    ],
)
def test_a_reduction_composes_terms(sentence, goal, term):
    assert list(logic.readings(pregroup.parse(sentence, goal, TERMS))) == [logic.read_term(term)]


@pytest.mark.parametrize(
    ("verb", "cause"), [("hums", "its entry gives none"), ("barks", "has type"), ("purrs", "no λ binds y")]
)
def test_a_faulty_term_is_named(verb, cause):
    with pytest.raises(PregroupError, match=f"the term of '{verb}'.*{cause}"):
        logic.readings(f"Ann {verb}", grammar=TERMS)


def test_a_metarule_negates_the_term_of_its_word():
    words = {"Ann": {"type": "n", "term": "ann"}, "nemuru": {"type": "n.r s", "term": "λx prop sleep x"}}
    rule = {"from": "X.r s", "to": "X.r s", "endings": {"u": "anai"}, "wiring": "negated"}
    fused = Grammar({"words": words, "metarules": [rule]})
    apart = Grammar({"words": words | {"not": {"type": "s.r s", "wiring": "negation"}}})
    assert (
        logic.readings("Ann nemuranai", grammar=fused)[0]
        == logic.readings("Ann nemuru not", grammar=apart)[0]
    )
    diagram = pregroup.parse("Ann nemuranai", grammar=fused)
    assert Diagram.from_json(diagram.to_json()) == diagram
    assert diagram.words[1].lemma == "nemuru"


def test_composed_terms_go_to_the_prover(cli):
    pytest.importorskip("z3")
    clitic, negated = (
        pregroup.parse(text, grammar=CLITICS) for text in ("Gianni la vede", "Gianni non la vede")
    )
    full, other = (logic.readings(text, grammar=CLITICS) for text in ("Gianni vede lei", "Maria dorme"))
    labels = [logic.entails([clitic], each).label for each in (full, negated, other)]
    assert labels == ["entailment", "contradiction", "neutral"]
    assert logic.entails(full, clitic).label == "entailment"
    result = cli("entails", "Gianni la vede.", "Gianni vede lei.", "--grammar", str(CLITICS))
    assert result.out.startswith("entailment")
    result = cli("entails", "Maria l'ama.", "Maria ama lui.", "--grammar", str(CLITICS))
    assert "premise 1: its grammar gives it 2 terms" in result.err


def test_a_list_of_sentences_has_no_composed_term():
    with pytest.raises(PregroupError, match="one sentence at a time"):
        logic.readings(["Gianni dorme", "Maria dorme"], grammar=CLITICS)


def test_a_clash_is_named_between_features_that_no_order_relates():
    french = Grammar({"words": {"une": "n c_f.l", "chat": "c_m", "dort": "n.r s"}})
    with pytest.raises(PregroupError, match=r"Une\[c_f.l\] cannot take chat\[c_m\]"):
        pregroup.parse("Une chat dort.", grammar=french)


@pytest.mark.parametrize("text", ["l'ós—सोता", "l'ós，猫！", "l'ós सोता।", "l'ós ينام؟", "l'ós col·legi."])
def test_the_punctuation_of_any_script_is_dropped(text):
    verbs = ["col·legi", "猫", "सोता", "ينام"]
    grammar = Grammar({"words": {"l'": "n n.l", "ós": "n"} | dict.fromkeys(verbs, "n.r s")})
    words = [word.text for word in pregroup.parse(text, grammar=grammar).words]
    assert words == ["l'", "ós", next(verb for verb in verbs if verb in text)]


def test_a_stored_diagram_keeps_its_terms():
    stored = Diagram.from_json((ROOT / "tests" / "formats" / "diagram-2.json").read_text("utf-8"))
    assert str(logic.readings(stored)[0]) == "reln vedere gianni lei"
    assert json.loads(stored.to_json())["format"] == 2
    assert json.loads(pregroup.parse("She sees him", grammar="lambek").to_json())["format"] == 1


def test_a_file_of_format_3_opens():
    grammar = Grammar.load(ROOT / "tests" / "formats" / "grammar-3.toml")
    for sentence, lemmas in [("the child blicks", "a child blick"), ("Zork sleeps", "zork sleep")]:
        assert [word.lemma for word in next(grammar.readings(sentence)).words] == lemmas.split()
    assert not list(grammar.readings("the wugs blicks"))


def test_forms_with_one_lemma_share_a_tensor():
    rule = {"from": "n.r s X", "to": "n.r s X", "endings": {"": "s"}}
    for entry, is_shared in [({"type": "n.r s n.l", "lemma": "see"}, True), ("n.r s n.l", False)]:
        grammar = Grammar({"words": {"Ann": "n", "Bob": "n", "see": entry}, "metarules": [rule]})
        forms = [pregroup.parse(f"Ann {verb} Bob", grammar=grammar).normal_form() for verb in ("see", "sees")]
        assert (forms[0] == forms[1]) == is_shared


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("«vederlo»,", ["veder", "-lo"]),
        ("rivederlo", ["ri-", "veder", "-lo"]),
        ("dell'acqua", ["dell'", "acqua"]),
        ("猫が寝る。", ["猫", "が", "寝る"]),
        ("vederacqua", None),
        ("veder lo", None),
    ],
)
def test_text_is_split_into_entries(text, pieces):
    words = ["veder", "-lo", "ri-", "dell'", "acqua", "猫", "が", "寝る"]
    grammar = Grammar({"words": dict.fromkeys(words, ["s", "s.r s"])})  # noqa: RUF024
    if pieces:
        assert [word.text for word in pregroup.parse(text, grammar=grammar).words] == pieces
    else:
        with pytest.raises(PregroupError, match="lacks an entry"):
            pregroup.parse(text, grammar=grammar)


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"words": {"a": {"lemma": "b"}}}, "needs a type"),
        ({"words": {"a": {"type": "n", "wiring": "cups"}}}, "must be one of caps"),
        (
            {"words": {"a": {"type": "n", "wiring": "negation"}}},
            "entry for 'a'.*negation node with 1 outputs and 0",
        ),
        ({"words": {"a": {"type": "n", "wiring": [{"kind": "word", "outputs": [7]}]}}}, "each of the ports"),
        ({"words": {"a": {"type": "s s.l", "wiring": "identity", "term": "ann"}}}, "no word node"),
        ({"words": {"a": "n_{N}"}}, "{N} is not among"),
        ({"features": {"N": ["x{N}"]}, "words": {"a": "{N}"}}, "names itself"),
        (
            {"features": {name: [*name * 8] for name in "ABCDEF"}, "words": {"a": "{A}{B}{C}{D}{E}{F}"}},
            "too many",
        ),
        (
            {"categories": {"a": {"types": [{"type": "n", "wiring": "merge"}]}}},
            "the category 'a'.*merge node",
        ),
        ({"words": {"a": {"type": "n.r s p.l n", "wiring": "identity"}}}, '"caps" passes'),
        (
            {"words": {"a": "n"}, "metarules": [{"from": "X", "to": "X", "wiring": "no"}]},
            "wiring, in metarule 1",
        ),
        ({"categories": {"noun": {"words": ["a"]}}}, "needs types"),
        ({"shapes": {"*": ["noun"]}, "words": {"a": "n"}}, "a category of the shape"),
        ({"vocabulary": "french", "words": {"a": "n"}}, "vocabulary must be one of english"),
    ],
)
def test_a_faulty_entry_is_named(tables, cause):
    with pytest.raises(PregroupError, match=cause):
        Grammar(tables)


def test_a_clash_is_found_exactly_when_changing_one_cup_would_do():
    order, rng, found = Order(["a <= n", "b <= n"]), random.Random(0), 0
    for _ in range(3_000):
        wires = [
            SimpleType(rng.choice("ab"), rng.choice([0, 0, 1, -1])) for _ in range(rng.choice([2, 4, 6]))
        ]
        types = [Type("s"), *(Type([wire]) for wire in wires)]
        if reduce(types, "s", order):
            continue
        # With two atoms, a cup's wires differ just if changing one of them mends it.
        changed = (
            [*types[:at], Type([SimpleType(atom, wires[at - 1].z)]), *types[at + 1 :]]
            for at, atom in itertools.product(range(1, len(types)), "ab")
        )
        is_near = any(reduce(each, "s", order) for each in changed)
        assert bool(clash(["w"] * len(types), [[type] for type in types], Type("s"), order)) == is_near
        found += is_near
    assert found > 50


def test_pairs_are_tabled_and_two_grammars_compared(cli, tmp_path):
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text(
        "good\tbad\tphenomenon\nShe sees him.\tHer sees him.\tcase\nShe admires him.\tShe admires he.\tcase\n"
        "Bob sleeps.\tParis sleeps.\tsense\n"
    )
    arguments = "coverage", "--pairs", str(pairs), "--grammar", "lambek", "--grammar", "english"
    lambek, english = map(json.loads, cli(*arguments, "--json").out.splitlines())
    assert [lambek[key] for key in ("right", "good_accepted", "bad_refused")] == pytest.approx(
        [1 / 3, 2 / 3, 2 / 3]
    )
    assert [each["right"] for each in english["phenomena"].values()] == [1, 0]
    assert (english["gained"], english["lost"]) == (1, 0)
    text = cli(*arguments).out
    assert "Bob sleeps. | *Paris sleeps." in text
    assert "refused: the grammar 'lambek' lacks an entry for a word: 'admires'" in text
    assert cli(*arguments, "A sentence.").status != 0


def test_a_pair_is_not_quietly_right_for_a_slip_in_the_file(cli, tmp_path):
    pairs = tmp_path / "pairs.csv"
    pairs.write_text("good,bad\nShe sees him.,*She sees hmi.\nShe sees him.,?She sees he.\n")
    assert [pair.bad for pair in read_pairs(pairs)] == ["She sees hmi.", "She sees he."]
    assert "a word with no entry: 1 of" in cli("coverage", "--pairs", str(pairs), "--grammar", "lambek").out
    pairs.write_text("good,bad\nShe sees him.,She sees he.\nShe sees him.,\n")
    with pytest.raises(PregroupError, match="line 3: a pair needs both"):
        read_pairs(pairs)
    with pytest.raises(PregroupError, match="a pair needs both"):
        Judgements("lambek", [("She sees him.", " ")])


def test_only_a_sentence_counts_as_accepted():
    grammar = Grammar({"words": {"the": "n n.l", "dog": "n", "sleeps": "n.r s"}})
    pairs = [("The dog sleeps.", "The dog."), ("The dog.", "Dog the."), ("...", "Dog the.")]
    assert Judgements(grammar, pairs).right == [True, False, False]


def test_a_star_marks_only_the_bad_sentence(tmp_path):
    pairs = tmp_path / "pairs.csv"
    pairs.write_text("good,bad\nShe sleeps.,∗She sleep.\n", encoding="utf-8")
    assert read_pairs(pairs)[0].bad == "She sleep."
    pairs.write_text("good,bad\n*She sleep.,She sleeps.\n")
    with pytest.raises(PregroupError, match="line 2: the good sentence has a star"):
        read_pairs(pairs)


def test_a_copy_of_a_grammar_is_told_from_it_by_its_path(cli, tmp_path):
    copy = tmp_path / "copy.toml"
    copy.write_bytes(CLITICS.read_bytes())
    pairs = str(CLITICS.with_suffix(".tsv"))
    result = cli("coverage", "--pairs", pairs, "--grammar", str(CLITICS), "--grammar", str(copy))
    assert f"Against {CLITICS}, {copy} gains 0" in result.out
