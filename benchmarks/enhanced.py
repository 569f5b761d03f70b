"""How well the analysis finds the core arcs that a treebank's enhanced dependencies add to its basic trees.

    python benchmarks/enhanced.py en_ewt-ud-dev.conllu.gz [--errors 50]

An arc is a head, a dependent and one of nsubj, csubj, obj, iobj, ccomp and xcomp, with no subtype. It is
extra if the basic tree does not have it. The analysis sees the basic tree alone.
"""

import argparse
from collections import Counter

import conllu

from pregroup import Tree, read_conllu
from pregroup.analysis import Analysis, Argument, analyse
from pregroup.io.textfiles import read_lines

Arc = tuple[int, int, str]
# The treebanks tell a clause from a noun by its relation, and so a propagated arc may have either.
CORE = {"nsubj": "subject", "csubj": "subject", "obj": "object", "iobj": "indirect"}
CORE |= {"ccomp": "clause", "xcomp": "clause"}
KINDS = {"shared": "shared", "control": "control", "pronoun": "relative", "gap": "relative", "own": "shared"}


def gold_arcs(sentence: conllu.TokenList) -> set[Arc]:
    """The extra core arcs of the DEPS column. An elided verb goes by the token that takes its place."""
    words = [token for token in sentence if isinstance(token["id"], int)]
    stand_ins = {
        head: word["id"]
        for word in words
        if any(other["head"] == word["id"] and other["deprel"] == "orphan" for other in words)
        for _, head in word["deps"] or ()
        if isinstance(head, tuple)
    }
    return {
        (stand_ins.get(head, 0) if isinstance(head, tuple) else head, word["id"], role)
        for word in words
        for relation, head in word["deps"] or ()
        if (role := CORE.get(relation.partition(":")[0]))
        and (head, role) != (word["head"], CORE.get(word["deprel"].partition(":")[0]))
    }


def basic_arcs(tree: Tree) -> set[Arc]:
    return {(word.head, word.id, CORE.get(word.relation.partition(":")[0], "")) for word in tree.tokens}


def found_arcs(analysis: Analysis) -> dict[Arc, str]:
    """Each extra core arc of an analysis, with its kind."""
    arcs, basic = {}, basic_arcs(analysis.tree)
    for predicate in analysis.predicates.values():
        for argument in filter(None, (*predicate.arguments, predicate.raised)):
            # In "the plan is to leave", the treebank has no arc for what the copula says.
            said = predicate.word == predicate.copula and argument.surface == "clause"
            if argument.surface in CORE.values() and not said and is_marked(analysis, argument):
                for word in analysis.fillers(argument):
                    arc = (in_tree(analysis, predicate.word), in_tree(analysis, word), argument.surface)
                    arcs[arc] = (
                        KINDS.get(argument.source, "gapping") if word == argument.word else "conjoined"
                    )
    return {arc: kind for arc, kind in arcs.items() if arc not in basic}


def is_marked(analysis: Analysis, argument: Argument) -> bool:
    """The treebanks give no subject to a participle or an adverbial clause, nor to what shares theirs."""
    origin = analysis.origin(argument)
    reduced = origin.source == "gap" and not analysis.tree.token(origin.via).relation.endswith(":relcl")
    return origin.source != "understood" and not reduced


def in_tree(analysis: Analysis, word: int) -> int:
    """The head of a clause in the tree, which is never a copula."""
    token = analysis.tree.token(word)
    return token.head if token.relation == "cop" else word


def conjoined_arcs(tree: Tree) -> set[Arc]:
    """A baseline with no grammar: each conjunct of an argument is an argument too."""
    roles = {word: (head, role) for head, word, role in basic_arcs(tree) if role}
    conjuncts = [word for word in tree.tokens if word.relation == "conj" and word.head in roles]
    return {(roles[word.head][0], word.id, roles[word.head][1]) for word in conjuncts}


def scores(right: int, found: int, gold: int) -> str:
    return f"precision {right / found:.3f}  recall {right / gold:.3f}  F1 {2 * right / (found + gold):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("treebank")
    parser.add_argument("--errors", type=int, default=0, help="how many disagreements to print")
    options = parser.parse_args()
    golds = map(gold_arcs, conllu.parse("\n".join(read_lines(options.treebank))))
    counts: Counter[str] = Counter()
    errors = []
    for tree, gold in zip(read_conllu(options.treebank), golds, strict=True):
        found, baseline = found_arcs(analyse(tree)), conjoined_arcs(tree)
        counts.update(gold=len(gold), found=len(found), right=len(gold & found.keys()))
        counts.update(baseline=len(baseline), baseline_right=len(gold & baseline))
        counts.update([*found.values(), *(f"{kind} right" for arc, kind in found.items() if arc in gold)])
        for head, word, role in sorted(gold ^ found.keys()):
            texts = [
                {head: "[{}]", word: "<{}>"}.get(each.id, "{}").format(each.text) for each in tree.tokens
            ]
            errors.append(f"{'missed' if (head, word, role) in gold else 'added'} {role}: {' '.join(texts)}")
    print(f"{counts['gold']} extra arcs")
    print("analysis ", scores(counts["right"], counts["found"], counts["gold"]))
    print("baseline ", scores(counts["baseline_right"], counts["baseline"], counts["gold"]))
    for kind in ("control", "shared", "relative", "conjoined", "gapping"):
        print(f"  {kind:10}{counts[f'{kind} right']} right of {counts[kind]}")
    print(*errors[: options.errors], sep="\n")


if __name__ == "__main__":
    main()
