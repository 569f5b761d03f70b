"""Sentences that differ in meaning differ in every form, and each word that matters reaches the diagram."""

import unicodedata
from itertools import chain
from pathlib import Path

import pytest

import pregroup
from pregroup import logic, parsing
from pregroup.semantics import TruthModel

TESTS = Path(__file__).parent
PAIRS = [line.split("\t") for line in (TESTS / "different.tsv").read_text("utf-8").splitlines()[1:]]
# These alone may be wiring, with no tensor. A word of several tokens goes by its first.
FUNCTION_WORDS = {
    "article": "a an the",
    "auxiliary": "be have do get",
    "complementiser": "that to",
    "case_marker": "by",
    "negation": "not no never neither nor but rather instead except",
    "coordination": "and or nor but yet both either & / + plus as let not though et et.",
    "relative": "who whom whose which that what where when why whoever whatever",
    "expletive": "it there that",
}
# They may only join conjuncts, or refer to a wire.
UNSPOKEN = ("both", "either", "neither", "also", "only", "just", "here", "there")


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_diagrams_vectors_and_circuits_differ(first, second):
    one, other = map(pregroup.parse, (first, second))
    assert one.normal_form() != other.normal_form()
    assert pregroup.similarity(one, other) < 0.9999
    assert pregroup.parse_text(first).circuit() != pregroup.parse_text(second).circuit()


def vanished(diagram):
    """The tokens that have a letter, a digit or an emoji, and neither a tensor nor a listed rule."""
    reached = set()
    for word in diagram.words:
        has_tensor = any(node.kind == "word" for node in word.wiring.nodes)
        if has_tensor or word.lemma.split()[0] in FUNCTION_WORDS.get(word.wiring.rule, "").split():
            reached.update(word.tokens)
    matters = (token for token in diagram.tree.tokens if token.id not in reached)
    return [
        token
        for token in matters
        if any(each.isalnum() or unicodedata.category(each) == "So" for each in token.text)
    ]


def test_every_word_of_our_own_sentences_reaches_the_diagram():
    lines = (TESTS / "parser" / "unseen.tsv").read_text("utf-8").splitlines()
    texts = [line.split("\t")[0] for line in lines if line and line[0] != "#"] + [*chain(*PAIRS)]
    assert [token for diagram in parsing.parse_all(texts) for token in vanished(diagram)] == []


@pytest.mark.parametrize("name", ["en_ewt-ud-dev", "en_gum-ud-dev"])
def test_every_word_of_a_treebank_reaches_the_diagram(data, name):
    trees = list(pregroup.read_conllu(data / "treebanks" / f"{name}.conllu.gz"))
    diagrams = parsing.parse_all(trees + [tree.text for tree in trees[::5]])
    assert [(diagram.text, token) for diagram in diagrams for token in vanished(diagram)] == []


@pytest.mark.parametrize("mark", ["-", "–", "—", "*", "****", "----->", "|", "/", "..."])
def test_true_punctuation_is_still_dropped(tree, mark):
    marked = tree("Ann/PROPN/2/nsubj left/VERB/0/root X/PUNCT/2/punct 4/NUM/2/obl")
    marked = pregroup.Tree([each._replace(text=mark) if each.id == 3 else each for each in marked.tokens], "")
    assert [word.text for word in pregroup.parse(marked).words] == ["Ann", "left", "4"]


CLAIMS = {
    "Neither Ann nor Bob sleeps.": lambda a, b, c: not a and not b,
    "Neither Ann, Bob nor Carl sleeps.": lambda a, b, c: not (a or b or c),
    "Ann or Bob sleeps.": lambda a, b, c: a or b,
    "Ann, Bob or Carl sleeps.": lambda a, b, c: a or b or c,
    "Ann, not Bob, sleeps.": lambda a, b, c: a and not b,
    "Not Ann but Bob sleeps.": lambda a, b, c: not a and b,
    "Ann or Bob does not sleep.": lambda a, b, c: not a or not b,
    "Ann sleeps, Bob sleeps or Carl sleeps.": lambda a, b, c: a or b or c,
    "Ann does not sleep, nor does Bob sleep.": lambda a, b, c: not a and not b,
    "Dan likes Ann, not Bob.": lambda a, b, c: a and not b,
    "Dan likes Ann rather than Bob.": lambda a, b, c: a and not b,
    "Dan likes Ann or Bob but not Carl.": lambda a, b, c: (a or b) and not c,
    "Dan likes neither Ann nor Bob.": lambda a, b, c: not a and not b,
    "Dan likes neither Ann nor Bob nor Carl.": lambda a, b, c: not (a or b or c),
    "Neither Ann nor Bob but Carl sleeps.": lambda a, b, c: not (a or b) and c,
    "Ann but neither Bob nor Carl sleeps.": lambda a, b, c: a and not (b or c),
    "Ann but not Bob or Carl sleeps.": lambda a, b, c: a and not (b or c),
    "Dan likes Ann, not Bob or Carl.": lambda a, b, c: a and not (b or c),
    "Dan likes Ann rather than Bob or Carl.": lambda a, b, c: a and not (b or c),
    "Dan likes not Ann or Bob but Carl.": lambda a, b, c: not (a or b) and c,
    "Ann and either Bob or Carl sleeps.": lambda a, b, c: a and (b or c),
    "Dan likes Ann and either Bob or Carl.": lambda a, b, c: a and (b or c),
    "Dan does not like Ann or Bob.": lambda a, b, c: not (a or b),
    "Dan does not like Ann and either Bob or Carl.": lambda a, b, c: not (a and (b or c)),
    "Neither Ann nor Bob sleeps or snores.": lambda a, b, c: not (a or b),
}


def holds(boxes, names, true):
    """A circuit's truth, where a gate holds if the last of its wires is one of the `true`."""

    def one(box):
        if not hasattr(box, "holes"):
            return names[box.wires[-1]].lower() in true
        inside = [holds(hole, names, true) for hole in box.holes]
        return {"or": any(inside), "not": not inside[0]}[box.word]

    return all(map(one, boxes))


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_diagram_the_circuit_and_the_term_have_the_truth_table(claim):
    people, circuit = ["ann", "bob", "carl", "dan"], pregroup.parse_text(claim).circuit()
    term = logic.readings(claim).preferred
    for bits in range(8):
        values = [bool(bits >> place & 1) for place in range(3)]
        true, wanted = (
            [name for name, value in zip(people, values, strict=False) if value],
            CLAIMS[claim](*values),
        )
        facts = {"sleep": true, "snore": []}, {"like": [("dan", name) for name in true]}
        assert pregroup.embed(claim, TruthModel(people, *facts), goal="s").tolist() == [not wanted, wanted]
        assert holds(circuit.boxes, circuit.wires, true) == wanted
        world = logic.World.from_dict(
            {"entities": people, "props": facts[0] | {name: [name] for name in people}, "relns": facts[1]}
        )
        assert bool(world.evaluate(term)) == wanted


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Ann did not drink tea or coffee.", "not[drink(Ann, tea)] not[drink(Ann, coffee)]"),
        ("Ann did not drink tea but coffee.", "not[drink(Ann, tea)] drink(Ann, coffee)"),
        ("Ann does not sing or dance.", "not[sing(Ann)] not[dance(Ann)]"),
        ("Ann is not tall but short.", "not[tall(Ann)] short(Ann)"),
        ("Ann is neither tall nor short.", "not[tall(Ann)] not[short(Ann)]"),
        ("Ann does not like both tea and milk.", "or[not[like(Ann, tea)] | not[like(Ann, milk)]]"),
        ("Ann is tall but not rich or happy.", "tall(Ann) not[rich(Ann)] not[happy(Ann)]"),
        ("Ann won, not Bob.", "win(Ann) not[win(Bob)]"),
        ("Tom drank tea and Mary coffee.", "drink(Tom, tea) drink(Mary, coffee)"),
        ("Ann works at home or in the office.", "or[at(home)[work(Ann)] | in(office)[work(Ann)]]"),
        ("Ann voted for or against the law.", "or[for(law)[vote(Ann)] | against(law)[vote(Ann)]]"),
        ("Ann drove neither slowly nor quickly.", "not[slowly[drive(Ann)]] not[quickly[drive(Ann)]]"),
        ("Ann may or may not come.", "Ann or[may[come(Ann)] | not[may[come(Ann)]]]"),
        ("Ann left without Bob or Sue.", "without(Bob)[leave(Ann)] without(Sue)[leave(Ann)]"),
        ("Not only Ann but also Bob left.", "Bob leave(Ann) leave(Bob)"),
        ("Tea, not coffee.", "be(tea) not[be(coffee)]"),
        ("Room 1 is big. Room 2 is not. Room 1 is red.", "red(Room 1)"),
    ],
)
def test_a_circuit_has_each_conjuncts_polarity(text, lines):
    assert str(pregroup.parse_text(text).circuit()).replace("\n", " ").endswith(lines)


def test_numbered_things_are_told_apart():
    text = pregroup.parse_text("Ann is in room 1. Bob is in room 2. Carl left room 1 for gate A and gate B.")
    named = {entity.name.lower(): len(entity.mentions) for entity in text.entities if not entity.members}
    assert named == {"ann": 1, "room 1": 2, "bob": 1, "room 2": 1, "carl": 1, "gate a": 1, "gate b": 1}


@pytest.mark.parametrize("name", ["room no. {}", "room number {}", "box #{}", "room No. {}"])
def test_a_number_sign_may_stand_before_the_number(name):
    text = pregroup.parse_text(f"Ann booked {name.format(4)} today. Bob booked {name.format(5)} too.")
    assert [entity.name[-1] for entity in text.entities if entity.name[-1].isdigit()] == ["4", "5"]


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("Ann bought a red but not big or fast car.", "Ann bought a car that is not fast."),
        ("Ann drank tea and/or coffee.", "Ann drank tea or coffee."),
        ("Tom won, not Mary.", "Mary did not win."),
        ("Tom will not sing or dance but will act.", "Tom will not dance."),
    ],
)
def test_the_term_has_each_conjuncts_polarity(premise, hypothesis):
    pytest.importorskip("z3")
    assert logic.entails([premise], hypothesis).label == "entailment"


def test_the_analysis_prints_brackets_and_each_preposition():
    analysis = pregroup.parse("Tom lives in Rome, not in Paris or near Oslo.").analysis
    assert str(analysis).startswith("live(subject: Tom) ← in Rome & (¬in Paris & ¬near Oslo)")


def test_each_common_word_of_a_treebank_reaches_the_circuit(data):
    """Nouns and numbers may go by another mention's name, and so are not counted."""
    lost, count = [], 0
    for tree in pregroup.read_conllu(data / "treebanks" / "en_gum-ud-dev.conllu.gz"):
        text = pregroup.parse_text([tree])
        printed, relatives = str(text.circuit()).lower(), text.sentences[0].analysis.antecedents
        for token in tree.tokens:
            is_join = token.relation.startswith(("cc", "fixed")) or token.lemma in UNSPOKEN
            if token.tag in ("VERB", "ADJ", "ADV", "INTJ") and token.text.islower() and not is_join:
                count += 1
                if token.id not in relatives and not any(each.lower() in printed for each in token[1:3]):
                    lost.append((token.text, tree.text))
    assert count > 2_000 and lost == []


def test_not_only_denies_nothing():
    analysis = pregroup.parse("Ann not only sings but also dances.").analysis
    assert [each.negated for each in analysis.predicates.values()] == [False, False]


def test_a_denial_in_a_prepositional_conjunct_is_inside_the_merge():
    words = pregroup.parse("Ann lives in Rome, not in Paris.").words
    assert [node.kind for node in words[4].wiring.nodes if node.kind in ("negation", "merge")] == [
        "negation",
        "merge",
    ]


def test_a_recipient_that_two_verbs_share_is_printed():
    text = "He published and wrote the prefaces to editions of "
    text += "Ann Lee (1934), Bob Hay (1935) and Tom Fry (1950)."
    assert "indirect: editions [shared]" in str(pregroup.parse(text).analysis)


def test_a_verb_that_marks_a_clause_is_no_gate(tree):
    marked = tree("Following/VERB/4/mark that/SCONJ/4/mark he/PRON/4/nsubj left/VERB/0/root")
    assert [box.word for box in pregroup.parse_text([marked]).circuit().boxes] == ["left"]
