"""Measures that a grammar can fail.

python examples/measure_a_grammar.py TRAINING.conllu TEST.conllu [GRAMMAR ...]
"""

import random
import sys

from pregroup import Tree, read_conllu
from pregroup.grammar import Coverage, Grammar

# A chart over every type that each word has ever had is slow on long sentences.
MOST_WORDS = 10


def with_random_heads(tree: Tree, rng: random.Random) -> Tree:
    order = rng.sample(tree.tokens, len(tree.tokens))
    heads = {token.id: rng.choice(order[:place]).id if place else 0 for place, token in enumerate(order)}
    return Tree(tuple(token._replace(head=heads[token.id]) for token in tree.tokens), tree.text)


if len(sys.argv) < 3:
    sys.exit(__doc__)
training, test = (list(read_conllu(path)) for path in sys.argv[1:3])
short = [tree for tree in test if 4 <= sum(token.tag != "PUNCT" for token in tree.tokens) <= MOST_WORDS]
rng = random.Random(0)
scrambled = [with_random_heads(tree, rng) for tree in test]

for grammar in map(Grammar.load, sys.argv[3:] or ["default"]):
    real, control = (Coverage(grammar, trees).to_dict()["clean"] for trees in (test, scrambled))
    print(f"{grammar.name}: no swap and no catch-all in {real:.1%}, and {control:.1%} with random heads")
    for least_share in (0, 0.05):
        entries = grammar.lexicalised(training, least_share)
        report = Coverage(entries, short).to_dict()
        unknown = sum(each["count"] for each in report["failures"] if "lacks an entry" in each["cause"])
        print(f"  from types with {least_share:.0%} of a word's uses, of {len(short)} unseen sentences:")
        print(f"    {report['reduced']:.1%} reduce, and {unknown / len(short):.1%} have a new word")
        print(f"    those that reduce have {report['median_readings']} readings at the median")
        print(f"    and {report['shuffled_reduced'] or 0:.1%} of them reduce when shuffled")
