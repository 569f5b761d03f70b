"""The errors that a network can cause."""


class ContractionError(ValueError):
    """A network that cannot be contracted as asked. In a batch, `row` is the network's position."""

    row: int | None = None


class MemoryLimitError(ContractionError):
    """A contraction refused because it would need more memory than allowed."""


class ShapeMismatchError(ContractionError):
    """A batch whose networks' outputs differ in shape."""
