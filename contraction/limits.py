"""The limit on memory."""

#: The bytes that a contraction may hold at its peak, unless its caller gives another number.
MEMORY_LIMIT = 2 * 2**30
