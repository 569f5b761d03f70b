"""Typing: an `Analysis` and a `Grammar` enter, and a type and a wiring for each word leave.

The root is asked for a type, its `PhraseFrame`. `steps` are the laws that share a frame out between a
dependent and the rest of its phrase, `division` chooses among them, and `entries` wires the word that is
left at the end.
"""
