"""An encoder under a loss of your own: a sentence should lie nearer its paraphrase than its converse.

python examples/own_training_loop.py        # needs the `train` extra
"""

from itertools import permutations

import torch
from torch.nn.functional import cosine_similarity

import pregroup
from pregroup.training import Encoder

PAIRS = list(permutations(["dog", "cat", "bird"], 2))
ANCHORS = [f"The {a} chased the {b}." for a, b in PAIRS]
PARAPHRASES = [f"The {b} fled the {a}." for a, b in PAIRS]
CONVERSES = [f"The {b} chased the {a}." for a, b in PAIRS]


def margins(encoder: Encoder) -> torch.Tensor:
    anchors = encoder(ANCHORS)
    return cosine_similarity(anchors, encoder(PARAPHRASES)) - cosine_similarity(anchors, encoder(CONVERSES))


def main() -> None:
    encoder = Encoder(pregroup.Model.random(n=4, s=4))
    optimiser = torch.optim.Adam([{"params": []}], lr=0.05)
    encoder.attach(optimiser)  # It gets each word when the encoder first meets it.
    for _ in range(25):
        optimiser.zero_grad()
        (1 - margins(encoder)).relu().mean().backward()
        optimiser.step()
    print(f"nearer the paraphrase: {int((margins(encoder) > 0).sum())} of {len(PAIRS)}")
    print(*encoder.state_dict(), sep="\n")

    other = Encoder(pregroup.Model.random(n=4, s=4)).meet(["Fish swim."])
    other.load_state_dict(encoder.state_dict())
    print("another encoder agrees:", torch.allclose(other(ANCHORS), encoder(ANCHORS)))


if __name__ == "__main__":
    main()
