"""Words as phases: complex tensors, whose similarity takes the conjugate.

python examples/complex_words.py
"""

import zlib

import numpy as np

import pregroup


class Phases(pregroup.Model):
    """Every entry of a word has the same size, and an angle of its own."""

    def dimension(self, atom):
        return 4

    def word(self, box):
        shape = [4] * len(box.outputs + box.inputs)
        angles = np.random.default_rng(zlib.crc32(box.lemma.encode())).uniform(0, 2 * np.pi, shape)
        return np.exp(1j * angles) / 2 ** len(box.inputs)


def main() -> None:
    model, sentences = Phases(), ["The dog chased the cat.", "The cat chased the dog."]
    a, b = pregroup.embed(sentences, model)
    overlap = np.vdot(a, b) / np.linalg.norm(a) / np.linalg.norm(b)
    print(f"with itself   {pregroup.similarity(sentences[0], sentences[0], model):.3f}")
    print(f"with converse {pregroup.similarity(*sentences, model):.3f}, the real part of {overlap:.3f}")


if __name__ == "__main__":
    main()
