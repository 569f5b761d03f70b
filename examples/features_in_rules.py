"""Case, number and tense in atoms, by the rules of agreement.toml: python examples/features_in_rules.py"""

from pathlib import Path

import pregroup
from pregroup import Grammar, Token, Tree

grammar = Grammar.load(Path(__file__).with_name("agreement.toml"))

# A parser would read past these mistakes, so the trees are made here. A treebank's have such features too.
FEATURES = {
    "she": "Case=Nom|Number=Sing|Person=3",
    "they": "Case=Nom|Number=Plur|Person=3",
    "her": "Case=Acc|Number=Sing|Person=3",
    "them": "Case=Acc|Number=Plur|Person=3",
    "sees": "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
    "see": "Tense=Pres|VerbForm=Fin",
    "saw": "Tense=Past|VerbForm=Fin",
}
PLACES = [("PRON", 2, "nsubj"), ("VERB", 0, "root"), ("PRON", 2, "obj")]

for text in ["she sees them", "they see her", "they saw her", "she see them", "her saw them", "she saw they"]:
    words = enumerate(zip(text.split(), PLACES, strict=True), 1)
    tree = Tree(tuple(Token(id, word, word, *place, FEATURES[word]) for id, (word, place) in words), text)
    try:
        print(pregroup.parse(tree, grammar=grammar))
    except pregroup.PregroupError as error:
        print(f"* {text}: {error}")
