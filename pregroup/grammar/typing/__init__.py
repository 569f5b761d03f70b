"""Typing: a sentence's structure and a `Grammar` enter, and a type and a wiring for each word leave."""
