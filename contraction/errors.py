"""The errors that a network can cause."""


class ContractionError(ValueError):
    """A network that cannot be contracted as asked."""


class MemoryLimitError(ContractionError):
    """A contraction refused because it would need more memory than allowed."""
