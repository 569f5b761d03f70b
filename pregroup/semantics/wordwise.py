"""Whether a model's network can be read against its diagram."""

from contraction import Network
from pregroup.grammar.reduction.diagram import Diagram


def is_wordwise(network: Network, diagram: Diagram) -> bool:
    """Whether the first operands are the words, with an index for each wire. A bag of vectors is not so."""
    words = [(word.text, len(word.type)) for word in diagram.words]
    operands = [(name, len(axes)) for name, axes in zip(network.names, network.indices, strict=False)]
    return bool(words) and operands[: len(words)] == words
