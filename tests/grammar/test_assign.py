import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import pregroup
from pregroup.errors import PregroupError
from pregroup.grammar import Diagram, Grammar, Type, reductions
from pregroup.grammar.reduction.wiring import ROLES
from pregroup.grammar.typing.assign import diagram_of
from pregroup.syntax.tree import Token, Tree

CASES = [
    case.splitlines()
    for case in Path(__file__).with_name("constructions.txt").read_text("utf-8").split("\n\n")[1:]
]
SLEEPS = "Alice/PROPN/3/nsubj does=do/AUX/3/aux sleep/VERB/0/root"
GAPPED = "I/X/2/nsubj like/VERB/0/root tea/X/2/obj and/CCONJ/5/cc you/X/2/conj milk/X/5/orphan"


def name_of(case):
    return "_".join(word.split("/")[0].split("=")[0] for word in case[0].split())


@pytest.mark.parametrize(("words", "types", "meaning"), CASES, ids=map(name_of, CASES))
def test_construction(tree, term, check_contract, words, types, meaning):
    diagram = diagram_of(tree(words))
    assert " | ".join(str(word.type) for word in diagram.words) == types
    assert term(diagram) == meaning
    check_contract(diagram.to_dict(), diagram.tree)
    assert diagram.cups in [found.cups for found in reductions(types.split("|"), diagram.type)]


def test_a_passive_and_another_word_order_meet_the_same_tensor(tree):
    def verb(words):
        (word,) = (word for word in diagram_of(tree(words)).words if word.tag == "VERB")
        return word.lemma, [node.roles for node in word.wiring.nodes if node.kind == "word"]

    assert (
        verb("Bob/X/2/nsubj Eats=Eat/VERB/0/root fish/X/2/obj")
        == verb("fish/X/2/nsubj:pass eaten=eat/VERB/0/root")
        == verb("fish/X/3/obj Bob/X/3/nsubj Eat=_/VERB/0/root")
        == ("eat", [("subject", "object")])
    )


def test_a_gapped_verb_meets_its_tensor_again(tree):
    whole = GAPPED.replace("you/X/2/conj milk/X/5/orphan", "you/X/6/nsubj like/VERB/2/conj milk/X/6/obj")
    trees = [tree(GAPPED), tree(whole.replace("5/cc", "6/cc"))]
    gapped, spelled_out = pregroup.embed(trees, pregroup.Model.random(n=3, s=4))
    np.testing.assert_allclose(gapped, spelled_out, rtol=1e-5)


def test_a_crossing_arc_becomes_a_swap(tree, term, check_contract):
    words = "reviews/NOUN/2/nsubj appeared/VERB/0/root today/ADV/2/advmod of/ADP/5/case it/PRON/1/nmod"
    diagram = diagram_of(tree(words))
    check_contract(diagram.to_dict(), diagram.tree)
    assert diagram.swaps
    assert term(diagram) == "today(appeared(of(reviews, it)))"


def test_punctuation_may_be_a_head_or_the_root(tree, term):
    words = "dogs/NOUN/2/dep :/PUNCT/0/root -/PUNCT/2/punct cats/NOUN/3/dep"
    assert term(diagram_of(tree(words))) == "AND(dogs, cats)"
    assert term(diagram_of(tree("dogs/X/0/root ./X/1/punct"))) == "dogs"
    assert diagram_of(tree("!/PUNCT/0/root ?/PUNCT/1/punct"), goal="n").words == ()


@pytest.mark.parametrize(
    ("words", "goal", "meaning"),
    [
        (SLEEPS, "s", "sleep(alice)"),
        (SLEEPS, "n", "CAST(sleep(alice))"),
        ("dog/NOUN/0/root", "s", "CAST(dog)"),
    ],
)
def test_any_sentence_meets_a_goal(tree, term, words, goal, meaning):
    diagram = diagram_of(tree(words), goal=goal)
    assert (diagram.type, term(diagram)) == (Type(goal), meaning)


@pytest.mark.parametrize(
    ("words", "goal", "types"),
    [
        ("never/ADV/2/advmod likes/VERB/0/root milk/NOUN/2/obj", "n.r s", ["n.r s s.l n", "n.r s n.l", "n"]),
        ("very/ADV/2/advmod red/ADJ/0/root", "n n.l", ["n n.l", "n n.l"]),
        ("in/ADP/2/case Paris/PROPN/0/root", "s.r s", ["s.r s n.l", "n"]),
    ],
)
def test_a_phrase_meets_the_goal_that_it_would_have_in_a_sentence(tree, words, goal, types):
    diagram = diagram_of(tree(words), goal=goal)
    assert (diagram.type, [str(word.type) for word in diagram.words]) == (Type(goal), types)


def test_a_goal_out_of_reach_is_refused(tree):
    with pytest.raises(PregroupError, match="q is not among the grammar's atoms"):
        diagram_of(tree(SLEEPS), goal="q")
    for goal in ("n n", "n.r s", "s.l", "1"):
        with pytest.raises(PregroupError, match=f"do not reduce to {goal}"):
            diagram_of(tree(SLEEPS), goal=goal)


def test_a_fixed_type_is_honoured_and_the_tree_still_chooses(tree, term):
    words = "I/X/2/nsubj saw/VERB/0/root men/X/2/obj with/X/5/case hats/X/3/nmod in/X/7/case Rome/X/3/nmod"
    assert term(diagram_of(tree(words), types={4: "n.r n n.l"})) == ("saw(i, in(with(men, hats), rome))")
    assert term(diagram_of(tree(words), types={"IN": "s.r s n.l"})) == ("in(saw(i, with(men, hats)), rome)")
    with pytest.raises(PregroupError, match="left over"):
        diagram_of(tree(SLEEPS), types={"sleep": "n.r s n.l"})
    with pytest.raises(PregroupError, match="'Bob', which is not a word"):
        diagram_of(tree(SLEEPS), types={"Bob": "n"})


@pytest.mark.parametrize(
    ("rule", "words", "meaning"),
    [
        ("article", "the/DET/2/det dog/NOUN/0/root", "the(dog)"),
        ("auxiliary", SLEEPS, "do(sleep(alice))"),
        ("negation", "no/DET/2/det dog/NOUN/0/root", "no(dog)"),
        ("complementiser", "to/PART/2/mark go/VERB/0/root", "to(go(_))"),
        ("case_marker", "猫/NOUN/3/nsubj が/ADP/1/case 寝る/VERB/0/root", "寝る(が(猫))"),
        ("coordination", "I/X/2/nsubj sing/VERB/0/root or/CCONJ/4/cc go/VERB/2/conj", "or(sing(i), go(i))"),
        ("relative", "dogs/NOUN/0/root that/PRON/3/nsubj bite/VERB/1/acl:relcl", "that(dogs, bite(dogs))"),
        ("passive", "fish/X/2/nsubj:pass eaten/VERB/0/root Bob/X/2/obl:agent", "eaten(fish, bob)"),
        ("control", "I/X/2/nsubj try/VERB/0/root going/VERB/2/xcomp", "try(i, going(_))"),
        ("raising", "I/X/2/nsubj seem/VERB/0/root lost/VERB/2/xcomp", "seem(i, lost(i))"),
        ("gapping", GAPPED, "AND(like(i, tea), CAST(AND(you, milk)))"),
        ("expletive", "It/PRON/2/expl rains/VERB/0/root", "rains(it)"),
    ],
)
def test_each_wiring_rule_can_be_switched_off(tree, term, rule, words, meaning):
    assert term(diagram_of(tree(words), Grammar.default().without(rule))) == meaning
    assert term(diagram_of(tree(words))) != meaning


def test_the_prepositional_grammar(tree, term):
    words = "I/PRON/2/nsubj rely/VERB/0/root on/ADP/4/case Bob/PROPN/2/obl often/ADV/2/advmod"
    diagram = diagram_of(tree(words), Grammar.load("prepositional"))
    assert [str(word.type) for word in diagram.words] == ["n", "n.r s p.l", "p n.l", "n", "s.r n.r.r n.r s"]
    assert term(diagram) == "often(rely(i, CAST(on(bob))))"


def test_an_order_on_atoms_lets_a_pronoun_be_a_noun(tree):
    grammar = Grammar(
        {"extends": "default", "atoms": ["n", "s", "π"], "order": ["π <= n"], "tags": {"PRON": "π"}}
    )
    diagram = diagram_of(tree("She/PRON/2/nsubj sleeps/VERB/0/root"), grammar)
    assert [str(word.type) for word in diagram.words] == ["π", "n.r s"]
    assert pregroup.compile(diagram, pregroup.Model.random(n=3, s=2)).evaluate().shape == (2,)


def test_a_diagram_travels_between_processes_with_its_grammar(tree):
    diagram = diagram_of(tree(SLEEPS))
    copy = pickle.loads(pickle.dumps(diagram))  # noqa: S301
    assert copy == diagram and copy.grammar is Grammar.default()


WORDS = [
    *[("w", tag, "") for tag in ("NOUN", "VERB", "VERB", "VERB", "ADJ", "ADP", "AUX", "PUNCT", "_")],
    *[(lemma, "PRON", "") for lemma in ("who", "what", "whose", "that", "there")],
    *[(lemma, "VERB", "") for lemma in ("cook", "sneeze")],
    ("not", "PART", ""),
    ("seem", "VERB", "Voice=Pass"),
    ("_", "DET", "PronType=Int,Rel"),
]
RELATIONS = [
    *Grammar.default().relations,
    "dep",
    "root",
    "nsubj:odd",
    *["acl:relcl", "case", "obl", "conj", "obj", "orphan", "cc"] * 3,
    *["conj", "obj", "nsubj"] * 4,
]


def random_tree(rng, size, projective):
    heads = [0] * (size + 1)
    if projective:
        spans = [(1, size + 1, 0)]
        for start, end, head in spans:
            if start < end:
                cut = rng.randint(start + 1, end) if head else end
                id = rng.randrange(start, cut)
                heads[id] = head
                spans += [(start, id, id), (id + 1, cut, id), (cut, end, head)]
    else:
        order = rng.sample(range(1, size + 1), size)
        for place in range(1, size):
            heads[order[place]] = rng.choice(order[:place])
    tokens = []
    for id in range(1, size + 1):
        lemma, tag, features = rng.choice(WORDS)
        tokens.append(Token(id, lemma, lemma, tag, heads[id], rng.choice(RELATIONS), features))
    return Tree(tuple(tokens), "random")


def fuzzed_grammars():
    default = Grammar.default()
    ordered = Grammar(
        {"extends": "prepositional", "atoms": [*"nspq"], "order": ["q <= n"], "tags": {"PRON": "q"}}
    )
    return [default, default, default.without(*default.wiring), Grammar.load("prepositional"), ordered]


def test_any_remnants_get_a_planar_diagram(tree, check_contract):
    rng = random.Random(0)
    for _ in range(300):
        before, after = rng.randint(0, 2), rng.randint(0, 3)
        head = 5 + before
        relations = ["orphan"] * 6 + ["amod", "case", "conj", "acl:relcl", "nmod", "cc"]
        others = [
            f"w/{rng.choice(WORDS[:6])[1]}/{head}/{rng.choice(relations)}" for _ in range(before + after)
        ]
        others.insert(before, "you/X/2/conj")
        words = tree(f"I/X/2/nsubj like/VERB/0/root tea/X/2/obj and/CCONJ/{head}/cc {' '.join(others)}")
        diagram = diagram_of(words)
        check_contract(diagram.to_dict(), words)
        assert not diagram.swaps and Diagram.from_json(diagram.to_json()) == diagram


def test_every_tree_gets_a_valid_diagram(check_contract):
    rng = random.Random(0)
    grammars = fuzzed_grammars()
    for round in range(3000):
        projective = round % 3 > 0
        tree, grammar = random_tree(rng, rng.randint(1, 12), projective), rng.choice(grammars)
        diagram = diagram_of(tree, grammar, rng.choice([None, None, "n", "s"]))
        if not diagram.words:
            continue
        assert (
            Diagram(diagram.text, diagram.words, diagram.cups, diagram.open, spaces=diagram.spaces) == diagram
        )
        if not diagram.spaces:
            check_contract(diagram.to_dict(), tree)
        if projective and all(token.tag != "PUNCT" for token in tree.tokens):
            assert not diagram.swaps, tree
        for node in (node for word in diagram.words for node in word.wiring.nodes):
            assert len(node.inputs) <= len(ROLES)
            assert list(node.roles) == sorted(node.roles, key=ROLES.index)


@pytest.mark.parametrize(
    "relation", ["advmod", "appos", "conj", "ccomp", "xcomp", "acl:relcl", "obj", "case", "cop"]
)
@pytest.mark.parametrize("shape", ["rightwards", "leftwards", "flat"])
def test_a_thousand_words_keep_short_types(relation, shape):
    heads = {"rightwards": range(1000), "leftwards": [*range(2, 1001), 0], "flat": [0, *[1] * 999]}[shape]
    tokens = [Token(id, "w", "w", "VERB", head, relation) for id, head in enumerate(heads, 1)]
    diagram = diagram_of(Tree(tuple(tokens), "long"))
    assert len(diagram.words) == 1000
    assert max(len(word.type) for word in diagram.words) <= 12


@pytest.mark.parametrize("relation", ["advmod", "obl", "conj"])
def test_modifiers_nested_on_alternate_sides_keep_short_types(check_contract, relation):
    inwards = [id for step in range(150) for id in (1 + step, 300 - step)]
    heads = dict(zip(inwards, [0, *inwards], strict=False))
    tree = Tree(tuple(Token(id, "w", "w", "ADV", heads[id], relation) for id in range(1, 301)), "zigzag")
    diagram = diagram_of(tree)
    check_contract(diagram.to_dict(), tree)
    assert Diagram.from_json(diagram.to_json()) == diagram
    assert max(len(word.type) for word in diagram.words) <= 40


def test_stacked_modifiers_store_matrices(tree):
    adverbs = " ".join(f"very/ADV/{id + 1}/advmod" for id in range(2, 9))
    diagram = diagram_of(tree(f"I/PRON/9/nsubj {adverbs} read/VERB/0/root"))
    program = pregroup.compile(diagram, pregroup.Model.random(n=3, s=5))
    assert sorted(operand.shape for operand in program.operands) == [(3,), (5, 3), *[(5, 5)] * 7]
    assert np.isfinite(program.evaluate()).all()
