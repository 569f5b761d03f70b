"""What a text's own MISC columns say of coreference: `Antecedent=` and CorefUD's `Entity=`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pregroup.analysis.coreference.mentions import Mention
from pregroup.errors import PregroupError
from pregroup.syntax.tree import Token, Tree

_ADDRESS = re.compile(r"(?:([0-9]{1,6})[.:])?([0-9]{1,6})")
_BRACKET = re.compile(r"(\(?)([^()]+)(\)?)")


def antecedent_marks(trees: Sequence[Tree]) -> dict[Mention, Mention | None]:
    """The word that each `Antecedent=` points to, or None where it says that there is none."""
    marks: dict[Mention, Mention | None] = {}
    latest: dict[str, Mention] = {}
    for sentence, tree in enumerate(trees):
        for token in tree.tokens:
            here = Mention(sentence, token.id)
            if "=" in token.misc and (value := _note(token, "antecedent")):
                marks[here] = _target(value.lower(), here, trees, latest)
            latest[token.text.lower()] = latest[token.lemma.lower()] = here
    return marks


def _note(token: Token, key: str) -> str:
    entries = (entry.partition("=") for entry in token.misc.split("|"))
    return next((value.strip() for name, _, value in entries if name.strip().lower() == key), "")


def _target(value: str, source: Mention, trees: Sequence[Tree], latest: dict[str, Mention]) -> Mention | None:
    if value in ("0", "none"):
        return None
    target = latest.get(value)
    if address := _ADDRESS.fullmatch(value):
        target = Mention(int(address[1]) - 1 if address[1] else source.sentence, int(address[2]))
    if not target or not Mention(0, 0) < target < source:
        raise mark_error(trees, source, f"points to {value!r:.40}, and there is no such word before it")
    if not 0 < target.token <= len(trees[target.sentence].tokens):
        raise mark_error(trees, source, f"points to {value}, and there is no such word")
    return target


def mark_error(trees: Sequence[Tree], source: Mention, fault: str) -> PregroupError:
    word = trees[source.sentence].token(source.token).text
    return PregroupError(f"the mark on {word!r:.40} ({source.sentence + 1}.{source.token}) {fault}")


def entity_marks(trees: Sequence[Tree]) -> dict[Mention, str]:
    """The entity of each span that `Entity=` marks, by the span's head."""
    marks: dict[Mention, str] = {}
    for sentence, tree in enumerate(trees):
        for entity, start, end in _spans(trees, sentence):
            inside = tree.tokens[start - 1 : end]
            heads = [token for token in inside if not start <= token.head <= end]
            head = next((token for token in heads if token.tag not in ("PUNCT", "DET", "ADP")), heads[0])
            whole = any(c.relation == "conj" and c.id <= end for c in tree.children[head.id])
            marks.setdefault(Mention(sentence, head.id, whole), entity)
    return marks


def _spans(trees: Sequence[Tree], sentence: int) -> Iterator[tuple[str, int, int]]:
    """Each marked span of a sentence. One that runs on into the next ends here."""
    opened: list[tuple[str, int]] = []
    tokens = trees[sentence].tokens
    for token in tokens:
        for opens, fields, closes in _BRACKET.findall(_note(token, "entity") if token.misc else ""):
            # The id is the first field with a digit: `(e3-person`, `(3-person-new` or `(person-3`.
            entity = next((field for field in fields.split("-") if re.search("[0-9]", field)), fields)
            entity = entity.partition("[")[0]
            if bool(opens) == bool(closes):
                yield entity, token.id, token.id
            elif opens:
                opened.append((entity, token.id))
            elif span := next((span for span in reversed(opened) if span[0] == entity), None):
                opened.remove(span)
                yield *span, token.id
    yield from ((entity, start, len(tokens)) for entity, start in opened)
