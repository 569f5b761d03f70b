"""Fitting `diagram.confidence` to sentences that the network has not met."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from scipy.optimize import minimize

from pregroup.errors import PregroupError
from pregroup.grammar import Diagram
from pregroup.io.textfiles import tidy
from pregroup.parsing import parse_all
from pregroup.syntax.parser.confidence import UNCALIBRATED, signs
from pregroup.syntax.parser.parser import Parser
from pregroup.syntax.tree import Tree

# Keeps the fit finite on a handful of sentences. scikit-learn refuses those when all are right.
_PULL = 0.1


def outline(diagram: Diagram | PregroupError) -> object:
    """A diagram's types and cups, with its words named by where they start, so that the tokens may differ."""
    if isinstance(diagram, PregroupError) or diagram.tree is None:
        return diagram
    starts = [0, *accumulate(len(tidy(token.text).replace(" ", "")) for token in diagram.tree.tokens)]
    return [(starts[word.tokens[0] - 1], word.type) for word in diagram.words], diagram.cups


def calibrate(parser: Parser, trees: Sequence[Tree]) -> tuple[list[float], float]:
    """The weights of the logistic curve, and the share of the sentences that get their treebank's diagram."""
    rows, outcomes, total = [], [], 0
    for tree in trees:
        line = parser.line(parser.tokeniser(tidy(tree.text)))
        found, right = map(outline, parse_all([*parser.best([line]), tree]))
        total += found == right
        if len(line) == 1:
            parse = parser.decoder.best([line[0].scores])
            rows.append(signs(parse.doubts[0], parse.sizes[0]))
            outcomes.append(1 if found == right else -1)
    signed = np.reshape(rows, (-1, len(UNCALIBRATED))) * np.reshape(outcomes, (-1, 1))

    def loss(weights: np.ndarray) -> float:
        return np.logaddexp(0, -signed @ weights).sum() + _PULL * np.square(weights - UNCALIBRATED).sum()

    return minimize(loss, UNCALIBRATED).x.round(4).tolist(), total / len(trees)
