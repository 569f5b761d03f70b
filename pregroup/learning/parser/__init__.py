"""Training a parser: a treebank, an encoder and raw text enter, and a spaCy pipeline's folder leaves."""
