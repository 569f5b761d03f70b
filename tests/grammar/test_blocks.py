"""Many sentences typed together get what each gets alone."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import pregroup
from pregroup import Diagram, Grammar, Token, Tree, parsing
from pregroup.errors import PregroupError, attempt
from pregroup.grammar.typing import automaton
from pregroup.syntax.block import Columns
from pregroup.syntax.conllu import to_conllu

WORDS = """
    dog/NOUN/nsubj cat/NOUN/obj tea/NOUN/conj milk/NOUN/orphan park/NOUN/obl eat/VERB/conj run/VERB/xcomp
    see/VERB/acl:relcl say/VERB/ccomp be/AUX/cop be/AUX/aux:pass not/PART/advmod only/ADV/advmod and/CCONJ/cc
    or/CCONJ/cc nor/CCONJ/cc neither/DET/det who/PRON/nsubj what/PRON/obj in/ADP/case of/ADP/fixed
    ,/PUNCT/punct %/PUNCT/punct +/SYM/cc 7/NUM/nummod tall/ADJ/amod
"""


def jumbled(count):
    """Trees of any shape, crossing arcs included, of the words at which constructions start."""
    generator, words = random.Random(0), [word.split("/") for word in WORDS.split()]
    for _ in range(count):
        order = generator.sample(range(1, (size := generator.randint(1, 9)) + 1), size)
        heads = {id: generator.choice(order[:at]) if at else 0 for at, id in enumerate(order)}
        chosen = enumerate(generator.choices(words, k=size), 1)
        tokens = [Token(id, text, text, tag, heads[id], relation) for id, (text, tag, relation) in chosen]
        yield Tree(tokens, " ".join(token.text for token in tokens))


def outcome(result):
    # Unlike the typing, `replace` checks the cups and the wirings.
    return replace(result) if isinstance(result, Diagram) else str(result)


def grammar_named(name):
    if name != "choosy":
        return Grammar.load(name)
    relations = dict(Grammar.default().tables["relations"])
    del relations["*"]
    relations["obj"] = relations["obj"] | {"strict": True, "atom": "s"}
    return Grammar({**Grammar.default().tables, "name": name, "relations": relations})


@pytest.mark.parametrize("goal", [None, "n", "n.r s"])
@pytest.mark.parametrize("name", ["default", "prepositional", "choosy"])
def test_no_sentence_sways_another(machine_code, name, goal):
    trees, grammar = list(jumbled(250)), grammar_named(name)
    alone = [outcome(attempt(pregroup.parse, tree, goal, grammar)) for tree in trees]
    assert [*map(outcome, parsing.parse_all(trees, goal, grammar))] == alone
    assert any(isinstance(each, Diagram) and each.words for each in alone)
    assert name != "choosy" or {"wrong atom" in each for each in alone if isinstance(each, str)} == {
        True,
        False,
    }


def test_forgetting_interruptions_and_threads_change_no_diagram(machine_code, monkeypatch):
    trees, grammar = list(jumbled(200)), Grammar(Grammar.default().tables)
    expected = list(parsing.parse_all(trees))

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(automaton, "entry_of", interrupt)
        list(parsing.parse_all(trees, grammar=grammar))
    monkeypatch.setattr(automaton, "_MOST_THINGS", 100)
    monkeypatch.setattr(automaton, "_MOST_FILLED", 200)
    assert list(parsing.parse_all(trees, grammar=grammar)) == expected
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda tree: pregroup.parse(tree, grammar=grammar), trees)) == expected


def test_a_file_is_embedded_and_ranked_with_no_token(tmp_path, monkeypatch):
    (path := tmp_path / "trees.conllu").write_text("".join(map(to_conllu, jumbled(60))))
    model = pregroup.Model.random(n=3, s=3)
    diagrams = [pregroup.parse(tree) for tree in pregroup.read_conllu(path)]
    expected = pregroup.embed(diagrams, model)
    monkeypatch.setattr(Columns, "tokens", None)
    monkeypatch.setattr(parsing, "_BLOCK_WORDS", 50)
    trees = list(pregroup.read_conllu(path))
    for vectors in (
        pregroup.embed(pregroup.read_conllu(path), model),
        pregroup.embed(trees[::-1], model)[::-1],
        pregroup.compile_batch(trees, model).evaluate(),
    ):
        np.testing.assert_allclose(vectors, expected, rtol=1e-3, atol=1e-4)
    assert pregroup.rank(trees[0], trees, model, count=1)[0].row == 0


def test_a_stream_is_not_read_ahead_and_its_fault_comes_in_its_turn(tmp_path):
    trees = list(jumbled(5))
    stream = iter(trees)
    assert next(parsing.parse_all(stream)).tree is trees[0] and next(stream) is trees[1]
    (path := tmp_path / "trees.conllu").write_text("".join(map(to_conllu, trees)) + "1\tcut\n\n")
    diagrams = parsing.parse_all(pregroup.read_conllu(path))
    assert [diagram.text for diagram in itertools.islice(diagrams, 5)] == [tree.text for tree in trees]
    with pytest.raises(PregroupError, match="10 columns"):
        next(diagrams)


def test_a_refusal_is_numbered_through_all_the_blocks(tree, monkeypatch):
    monkeypatch.setattr(parsing, "_BLOCK_WORDS", 2)
    trees = [tree("Go/VERB/0/root")] * 4 + [tree("Go/VERB/0/root on/ADP/1/odd")]
    with pytest.raises(PregroupError, match=r"sentence 5: .* no rule for the relation 'odd'"):
        pregroup.embed(trees, pregroup.Model.random(), grammar=grammar_named("choosy"))
