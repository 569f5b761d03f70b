"""How often a third-person pronoun is linked to the right entity, on the GUM corpus's development set.

    python benchmarks/coreference.py [--errors]

The trees are the corpus's, without its marks. Every fourth document is held out, and the rules were
written on the others. `--errors` lists the mistakes in those only.
"""

from __future__ import annotations

import os
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from pregroup.analysis.coreference import Mention, resolve
from pregroup.analysis.coreference.marks import entity_marks
from pregroup.analysis.coreference.pronouns import THIRD_PERSON, nominative
from pregroup.logic.corpus import read_articles
from pregroup.syntax.tree import Tree


def unmarked(tree: Tree) -> Tree:
    return replace(tree, tokens=tuple(token._replace(misc="") for token in tree.tokens))


def tally(trees: list[Tree], errors: bool) -> Counter[str]:
    """Count the pronouns that have an antecedent, and those whose link is to a mention of their entity."""
    gold = entity_marks(trees)
    found = resolve(map(unmarked, trees))
    first = {entity: mention for mention, entity in sorted(gold.items(), reverse=True)}
    counts: Counter[str] = Counter()

    def word(mention: Mention) -> str:
        return trees[mention.sentence].token(mention.token).text

    def is_pronoun(mention: Mention) -> bool:
        return nominative(trees[mention.sentence].token(mention.token)) in THIRD_PERSON

    for mention, entity in gold.items():
        if not is_pronoun(mention) or first[entity] == mention:
            continue
        earlier = [m for m in found.mentions(mention) if m < mention] if mention in found.referents else []
        nouns = [m for m in earlier if not is_pronoun(m)]
        right = bool(earlier) and gold.get(earlier[-1]) == entity
        before = max((m for m in found.referents if m < mention), default=None)
        pronoun = nominative(trees[mention.sentence].token(mention.token))
        counts.update({"pronouns": 1, "link": right, pronoun: 1, f"{pronoun} link": right})
        counts["noun"] += bool(nouns) and gold.get(nouns[-1]) == entity
        counts["nearest"] += gold.get(before) == entity
        if errors and not right:
            wanted = max(m for m in gold if m < mention and gold[m] == entity)
            ours = f"{word(earlier[-1])} {earlier[-1][0] - mention[0]}" if earlier else "none"
            words = [token.text for token in trees[mention.sentence].tokens]
            words[mention.token - 1] = f"[{word(mention)}]"
            around = " ".join(words[max(mention.token - 16, 0) : mention.token + 5])
            print(f"{ours} for {word(wanted)} {wanted[0] - mention[0]}: {around}")
    return counts


def main() -> None:
    documents = list(read_articles(Path(os.environ["PREGROUP_DATA"], "treebanks/en_gum-ud-dev.conllu.gz")))
    errors = "--errors" in sys.argv
    parts = {
        "developed on": sum(
            (tally(trees, errors) for n, trees in enumerate(documents) if n % 4 != 3), Counter()
        )
    }
    if not errors:
        parts["held out"] = sum((tally(trees, False) for trees in documents[3::4]), Counter())
        parts["all"] = parts["developed on"] + parts["held out"]
    print("| Documents | Pronouns | Right link | he | she | it | they | Right noun | Nearest phrase |")
    for name, n in parts.items():
        shares = [n["link"] / n["pronouns"], *(n[f"{p} link"] / n[p] for p in THIRD_PERSON)]
        shares += [n["noun"] / n["pronouns"], n["nearest"] / n["pronouns"]]
        print(f"| {name} | {n['pronouns']} | " + " | ".join(f"{share:.1%}" for share in shares) + " |")


if __name__ == "__main__":
    main()
