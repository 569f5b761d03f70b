"""Train a model of your own, save it, and load it again.

    python examples/own_model.py        # needs the `train` extra

From this folder, every command takes it too:

    pregroup train labels.csv --model own_model:Chain --out chain
    pregroup predict --lexicon chain --model own_model:Chain "The chef cooks a meal."
"""

import tempfile
import zlib

import numpy as np

import pregroup
from contraction import Network
from pregroup.training import train

EXAMPLES = [
    ("The chef cooks a meal.", "food"),
    ("A man bakes a cake.", "food"),
    ("The woman writes a program.", "tech"),
    ("A man tests the software.", "tech"),
]


class Chain(pregroup.Model):
    """A word is a vector, which it multiplies by each argument after a matrix that goes with its role."""

    def __init__(self, size=4):
        self.size = size
        self.roles = {}

    def dimension(self, atom):
        return self.size

    def parameters(self, boxes):
        randoms = [np.random.default_rng(zlib.crc32(box.lemma.encode())) for box in boxes]
        return [{"vector": random.normal(1, 0.1, self.size)} for random in randoms]

    def shared_parameters(self, box):
        return {role: self.roles.setdefault(role, np.eye(self.size)) for role in box.roles}

    def assemble(self, box, arrays):
        inputs = range(1, 1 + len(box.roles))
        operands = arrays["vector"], *[arrays[role] for role in box.roles]
        return Network(operands, ((0,), *[(0, axis) for axis in inputs]), (*[0] * len(box.outputs), *inputs))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        train(EXAMPLES, model=Chain()).save(folder)
        # The folder holds numbers and no code, so it needs the model that it started from.
        model = pregroup.Model.load(folder, Chain())
        print(*model.predict(["The chef bakes a meal.", "The woman tests a program."]))


if __name__ == "__main__":
    main()
