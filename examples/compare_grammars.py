"""Set two grammars side by side: python examples/compare_grammars.py [TREEBANK.conllu]"""

import sys

import pregroup
from pregroup.grammar import Coverage, Grammar

SENTENCES = [
    "Alice relies on Bob completely.",
    "The children walked slowly to the station.",
    "The letter that Alice wrote arrived on Monday.",
    "Bob does not cook in the morning.",
    "The window was broken by the storm.",
    "Men with hats sleep.",
]

# Either name could be the path of your own TOML file.
grammars = [Grammar.load("default"), Grammar.load("prepositional")]

print(f"{'':12}", *(f"{grammar.name:20}" for grammar in grammars))
diagrams = [pregroup.parse(SENTENCES[0], grammar=grammar) for grammar in grammars]
for words in zip(*(diagram.words for diagram in diagrams), strict=True):
    print(f"{words[0].text:12}", *(f"{word.type!s:20}" for word in words))

# Both grammars type the same trees, so any difference is theirs and not the parser's.
sentences = pregroup.read_conllu(sys.argv[1]) if sys.argv[1:] else SENTENCES
trees = [pregroup.parse(sentence).tree for sentence in sentences]
model = pregroup.Model.random(n=16, s=16)
print(f"\n{'Grammar':14} {'Reduced':>8} {'Swaps':>6} {'Types':>6} {'FLOPs':>14}")
for grammar in grammars:
    report = Coverage(grammar, trees).to_dict()
    flops = sum(pregroup.compile(pregroup.parse(tree, grammar=grammar), model).flops for tree in trees)
    shares = f"{report['reduced']:8.0%} {report['swaps']:6.0%}"
    print(f"{grammar.name:14} {shares} {report['distinct_types']:6} {flops:14,}")
