"""Our Universal Dependencies parser: words enter, and the likeliest well-formed trees leave."""
