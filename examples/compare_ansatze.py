"""Train each ansatz on one task, and test it on words that it has never met.

    python examples/compare_ansatze.py        # needs the `train` extra

Only `network`, which makes a word from its pretrained vector, has any way to know them.
"""

import logging

from pregroup.semantics import ANSATZE
from pregroup.training import train

SEEN = {
    "food": ["soup", "cake", "bread", "pizza", "salad"],
    "tech": ["server", "laptop", "compiler", "database", "modem"],
}
UNSEEN = {
    "food": ["pasta", "sandwich", "cheese", "pudding"],
    "tech": ["computer", "software", "router", "browser"],
}


def examples(things: dict[str, list[str]]) -> list[tuple[str, str]]:
    return [(f"The woman bought the {thing}.", label) for label in things for thing in things[label]]


def main() -> None:
    logging.getLogger("pregroup").setLevel(logging.ERROR)
    print("ansatz          weights  seen  unseen")
    for name in ANSATZE:
        model = train(examples(SEEN), model=name, n=6, epochs=20)
        weights = sum(weight.size for weight in model.weights)
        print(
            f"{name:15} {weights:7}  {model.score(examples(SEEN)):.2f}  {model.score(examples(UNSEEN)):.2f}"
        )


if __name__ == "__main__":
    main()
