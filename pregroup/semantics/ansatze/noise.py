"""Random starts that do not depend on the order in which words are met."""

import hashlib

import numpy as np
from numpy.typing import NDArray


def drawn(seed: int | None, name: str, shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Normal noise that only the seed and the name decide."""
    digest = hashlib.blake2b(name.encode(errors="surrogatepass"), digest_size=16).digest()
    return np.random.default_rng([seed or 0, int.from_bytes(digest)]).standard_normal(shape, np.float32)
