"""Train word tensors on who does what to whom, which no sum of word vectors can learn.

    python examples/train_classifier.py [FOLDER]        # needs the `train` extra

FOLDER, if given, gets the model and its learning curve.
"""

import sys
import tempfile
from itertools import combinations
from pathlib import Path

import pregroup
from pregroup.training import train

# Each animal hunts those after it.
ANIMALS = ["wolf", "fox", "snake", "frog", "spider", "moth"]


def main(folder: Path) -> None:
    examples = []
    for hunter, prey in combinations(ANIMALS, 2):
        for verb in ("chased", "caught"):
            examples.append((f"The {hunter} {verb} the {prey}.", "likely"))
            examples.append((f"The {prey} {verb} the {hunter}.", "unlikely"))
    model = train(examples, n=4, epochs=60, seed=0)
    print(f"training accuracy {model.score(examples):.2f}")
    model.save(folder / "model")
    model.plot(folder / "curve.png")

    # No example is a passive, and none has "hungry" or "hunted".
    sentences = [
        "The frog was caught by the fox.",
        "The fox was caught by the frog.",
        "The hungry wolf hunted the spider.",
    ]
    saved = pregroup.Model.load(folder / "model")
    for sentence, label in zip(sentences, saved.predict(sentences), strict=True):
        print(f"{label:9} {sentence}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
