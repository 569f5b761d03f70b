"""Other spaCy pipelines: a parsed Doc enters, in its own scheme, and a Tree leaves."""
