"""The errors that a user's input can cause. Each message is one line that names the cause."""

from contraction.errors import ContractionError
from lexicon.errors import LexiconError


class PregroupError(ValueError):
    """Input that cannot be used."""


class SetupError(PregroupError):
    """Something is missing, or does not fit the model. No sentence would fare better, so a batch stops."""


USER_ERRORS = (PregroupError, LexiconError, ContractionError)
