"""The errors that a network can cause."""


class ContractionError(ValueError):
    """A network that cannot be contracted as asked. In a batch, `row` is the network's position."""

    row: int | None = None


class MemoryLimitError(ContractionError):
    """A contraction refused because it would need more memory than allowed."""


class ShapeMismatchError(ContractionError):
    """A batch whose networks' outputs differ in shape."""


TOO_DEEP = "networks and sums are nested too deeply: list the operands in one network"


def blamed(error: ContractionError | RecursionError, row: int) -> ContractionError:
    """The error, as that of a batch's row."""
    error = ContractionError(TOO_DEEP) if isinstance(error, RecursionError) else error
    error.row = row
    return error
