"""Verbs' arguments, found in English text by the classes of its words."""

from __future__ import annotations

import numpy as np

from pregroup.learning.affine.tagging import among

ABSENT = -1


def verb_arguments(classes: np.ndarray) -> np.ndarray:
    """Rows of (verb, subject, object), as places in the text. One argument of a row may be ABSENT.

    The text starts and ends with a sentence break. A passive's subject is taken for its object.
    """

    def holds(letters: str, places: np.ndarray) -> np.ndarray:
        return among(letters)[classes[places]]

    verbs = np.flatnonzero(among("VPG")[classes])
    auxiliary = _skip_back(classes, "R")[verbs - 1]
    passive = holds("P", verbs) & holds("B", auxiliary)
    active = holds("V", verbs) | (holds("P", verbs) & holds("H", auxiliary))
    active |= holds("G", verbs) & holds("B", auxiliary)

    before = _skip_back(classes, "RUBHW")[verbs - 1]
    # In "the members of the team won", the nearest noun is not the subject.
    governed = holds("I", _skip_back(classes, "DANMS")[before])
    before = np.where(holds("NMO", before) & ~governed, before, ABSENT)
    after = _skip(classes, "DANMS")[verbs + 1] - 1
    after = np.where(holds("NM", after), after, ABSENT)
    # In "the winning team", the participle is an adjective.
    takes_object = active | (holds("G", verbs) & ~holds("DAS", auxiliary))

    subjects = np.where(active, before, ABSENT)
    objects = np.where(passive, before, np.where(takes_object, after, ABSENT))
    return np.column_stack([verbs, subjects, objects])[(subjects != ABSENT) | (objects != ABSENT)]


def _skip(classes: np.ndarray, letters: str) -> np.ndarray:
    """For each place, the first one at or after it whose class is none of these."""
    return len(classes) - 1 - _skip_back(classes[::-1], letters)[::-1]


def _skip_back(classes: np.ndarray, letters: str) -> np.ndarray:
    return np.maximum.accumulate(np.where(among(letters)[classes], 0, np.arange(len(classes))))
