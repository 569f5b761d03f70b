"""Time and memory of the exact similarity of two ditransitive sentences under the relational model.

The peer is the same three inner products written by hand as Gram matrices, which is also the check.
"""

import resource
import time

import numpy as np

import pregroup
from lexicon import Lexicon
from pregroup.semantics import COMPOSITIONS
from pregroup.syntax.tree import Token

DIMENSION, OCCURRENCES, NOUNS = 2_000, 1_000, 3_000
ROLES = ("subject", "object", "indirect")


def sentence(verb: str, nouns: list[int]) -> pregroup.Tree:
    subject, object, indirect = (f"noun{noun}" for noun in nouns)
    words = [(subject, "NOUN", 2, "nsubj"), (verb, "VERB", 0, "root")]
    words += [(indirect, "NOUN", 2, "iobj"), (object, "NOUN", 2, "obj")]
    return pregroup.Tree(tuple(Token(id, word[0], *word) for id, word in enumerate(words, 1)), verb)


def main() -> None:
    generator = np.random.default_rng(0)
    vectors = generator.random((NOUNS, DIMENSION), np.float32) ** 8
    seen = {verb: generator.integers(NOUNS, size=(OCCURRENCES, 3)) for verb in ("give", "send")}
    said = {"give": [0, 1, 2], "send": [0, 1, 3]}
    lexicon = Lexicon.from_vectors(
        {f"noun{row}": vector for row, vector in enumerate(vectors)},
        [
            (verb, {role: f"noun{noun}" for role, noun in zip(ROLES, nouns, strict=True)})
            for verb, occurrences in seen.items()
            for nouns in occurrences
        ],
    )

    start = time.process_time()
    ours = pregroup.similarity(
        *(sentence(*each) for each in said.items()), COMPOSITIONS["relational"](lexicon)
    )
    our_time = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024

    start = time.process_time()
    a, b = (
        [vectors[seen[verb][:, k]] * vectors[said[verb][k]].astype(float) for k in range(3)] for verb in said
    )
    ab, aa, bb = (
        np.prod([x @ y.T for x, y in zip(*pair, strict=True)], axis=0).sum()
        for pair in ((a, b), (a, a), (b, b))
    )
    by_hand, hand_time = ab / np.sqrt(aa * bb), time.process_time() - start

    np.testing.assert_allclose(ours, by_hand, rtol=1e-9)
    print(f"cosine {ours:.6f} in {our_time:.2f} CPU s, {our_time / hand_time:.2f} times that by hand")
    print(f"the process peaked at {peak:.0f} MB; one dense verb would take {8 * DIMENSION**3 / 1e9:.0f} GB")


if __name__ == "__main__":
    main()
