"""The errors that a user's input can cause. Each message is one line that names the cause."""

from collections.abc import Callable
from typing import TypeVar

from contraction.errors import ContractionError
from lexicon.errors import LexiconError

_Result = TypeVar("_Result")


class PregroupError(ValueError):
    """Input that cannot be used."""


class SetupError(PregroupError):
    """Something is missing, or does not fit the model. No sentence would fare better, so a batch stops."""


USER_ERRORS = (PregroupError, LexiconError, ContractionError)


def attempt(work: Callable[..., _Result], *arguments: object) -> _Result | PregroupError:
    """The result, or the error in its place. A `SetupError` is raised, since no input would fare better."""
    try:
        return work(*arguments)
    except SetupError:
        raise
    except PregroupError as error:
        return error
