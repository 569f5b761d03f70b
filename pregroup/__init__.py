"""A compiler from sentences to tensor contractions."""
