"""Stanza's sentences, and any list of a dict for each word, as trees. Stanza itself is never imported."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from pregroup.errors import PregroupError
from pregroup.io.textfiles import tidy
from pregroup.syntax.conllu import conllu_rows
from pregroup.syntax.tree import Tree, check_length, spaced

_NAME = "the list of words"


def is_stanza_document(value: Any) -> bool:
    return hasattr(value, "iter_words") and hasattr(value, "sentences")


def is_dicts(value: Any) -> bool:
    """Whether it is one sentence: a list of dicts, or what Stanza turns into one."""
    if isinstance(value, list | tuple):
        return bool(value) and isinstance(value[0], Mapping)
    return is_stanza_document(value) or all(hasattr(value, name) for name in ("words", "tokens", "to_dict"))


def tree_of_dicts(sentence: Any) -> Tree:
    """The dicts hold CoNLL-U's columns, so its reader checks them, and converts an older scheme."""
    if is_stanza_document(sentence):
        if len(sentence.sentences) != 1:
            raise PregroupError(
                f"this Stanza document has {len(sentence.sentences)} sentences: give one of its `sentences`"
            )
        (sentence,) = sentence.sentences
    entries = sentence if isinstance(sentence, list | tuple) else sentence.to_dict()
    rows = list(_rows(entries))
    check_length(sum(row[0].isdigit() for row in rows))
    _space_by_offsets(entries, rows)
    lines = ["\t".join(cell or "_" for cell in row) for row in rows]
    comments = ["#" + tidy(each).lstrip("#") for each in getattr(sentence, "comments", ())]
    tree = next(conllu_rows([*lines, *comments], _NAME))
    if isinstance(tree, PregroupError):
        raise PregroupError(str(tree).replace(f"{_NAME}, line", f"{_NAME}, entry", 1))
    return replace(tree, text=tidy(getattr(sentence, "text", None) or tree.text), line=None)


def _rows(entries: Sequence[Any]) -> Iterator[list[str]]:
    words = 0
    for place, entry in enumerate(entries, 1):
        if not isinstance(entry, Mapping):
            raise PregroupError(f"{_NAME}, entry {place}: a word is a dict, not {type(entry).__name__}")
        id, text = _id(entry.get("id"), words), _cell(entry.get("text", entry.get("form")))
        if not text:
            raise PregroupError(f'{_NAME}, entry {place}: a word needs its "text"')
        if id.isdigit() and entry.get("head") is None:
            raise PregroupError(
                f'{_NAME}, entry {place}: {text!r} has no "head", which Stanza\'s depparse processor gives'
            )
        words += id.isdigit()
        columns = (_cell(entry.get(name)) for name in ("lemma", "upos", "xpos", "feats", "head", "deprel"))
        yield [id, text, *columns, "", _cell(entry.get("misc")).strip("_")]


def _id(id: Any, words_before: int) -> str:
    """Stanza writes both a multiword token and an empty node as a pair. Only the token precedes its word."""
    if not isinstance(id, list | tuple):
        return _cell(id) or str(words_before + 1)
    parts = list(map(_cell, id))
    return ("" if len(parts) != 2 else "-" if parts[0] == str(words_before + 1) else ".").join(parts)


def _cell(value: Any) -> str:
    if isinstance(value, Mapping):
        value = "|".join(f"{name}={each}" for name, each in value.items())
    return "" if value is None else " ".join(str(value).split())


def _space_by_offsets(entries: Sequence[Mapping[str, Any]], rows: list[list[str]]) -> None:
    """Stanza may say only by its offsets that no space follows a token. The last one has no such note."""
    tokens, inside = [], 0
    for entry, row in zip(entries, rows, strict=True):
        first, dash, last = row[0].partition("-")
        if dash and last.isdecimal():
            inside = int(last)
        if dash or (first.isdecimal() and int(first) > inside):
            tokens.append((entry, row))
    for _, row in tokens[-1:]:
        row[-1] = spaced(row[-1], True)
    for (entry, row), (following, _) in pairwise(tokens):
        if entry.get("end_char") is not None and entry["end_char"] == following.get("start_char"):
            row[-1] = spaced(row[-1], False)
