"""Lambek's English, and a metarule of your own on top of it: python examples/lambek_english.py"""

import itertools

from pregroup.grammar import Coverage, Grammar

lambek = Grammar.load("lambek")
for sentence in ["she sees him", "whom does she see?", "her sees he", "she see him"]:
    print(next(lambek.readings(sentence), f"* {sentence}"))

# A metarule that lets a verb stand as a command, and a goal for commands.
commands = Grammar(
    {
        "extends": "lambek",
        "name": "with commands",
        "goals": ["s", "q̄", "imp"],
        "words": {"follow": "i o.l"},  # The metarules give it "follows", "followed" and "following".
        "metarules": [{"from": "i X", "to": "imp X", "except": ["not"]}],
    }
)
print(*map(next, map(commands.readings, ["follow him", "she was followed"])), sep="\n")
print(*itertools.islice(commands.generate("q̄", max_words=3), 0, 900, 300), sep=", ")

GOOD = ["the dog sleeps", "is she happy?", "give her the book", "he wants to see the cats that chased us"]
BAD = ["the dog sleep", "is her happy?", "gives her the book", "he wants see the cats"]
for grammar in (lambek, commands):
    report = Coverage(grammar, GOOD, ungrammatical=BAD).to_dict()
    good, bad = report["reduced"], report["ungrammatical_reduced"]
    print(f"{grammar.name}: {good:.0%} of the good, {bad:.0%} of the bad")
