"""The error that a lexicon, or an attempt to make one, can cause."""


class LexiconError(ValueError):
    """A lexicon that cannot be learned, read or written as asked."""
