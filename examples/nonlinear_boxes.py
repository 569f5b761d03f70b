"""Boxes that are no tensors: a verb is a small network of its subject and object, and learns "same or not".

python examples/nonlinear_boxes.py        # needs the `train` extra
"""

from itertools import product

import torch

import pregroup
from pregroup.training import Encoder

ANIMALS = ["dog", "cat", "bird"]


class Verbs(torch.nn.Module):
    """Every other word stays its tensor, with a tanh after it."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.layers = torch.nn.Sequential(
            torch.nn.Linear(2 * size, 16), torch.nn.ReLU(), torch.nn.Linear(16, size)
        )

    def forward(self, word, inputs, result):
        return self.layers(torch.cat(inputs)) if word.roles == ("subject", "object") else result.tanh()


def main() -> None:
    torch.manual_seed(0)
    pairs = list(product(ANIMALS, repeat=2))
    sentences = [f"The {a} saw the {b}." for a, b in pairs]
    labels = torch.tensor([int(a == b) for a, b in pairs])
    encoder = Encoder(pregroup.Model.random(n=4, s=4), Verbs(4)).meet(sentences)
    classifier = torch.nn.Sequential(encoder, torch.nn.Linear(4, 2))
    optimiser = torch.optim.Adam(classifier.parameters(), lr=0.05)
    for _ in range(40):
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(classifier(sentences), labels).backward()
        optimiser.step()
    print(f"right: {int((classifier(sentences).argmax(1) == labels).sum())} of {len(pairs)}")


if __name__ == "__main__":
    main()
