"""Fixed expressions, such as "because of", which are one word."""

from pregroup.analysis.scheme import amended
from pregroup.analysis.structure import Structure


def join_fixed(sentence: Structure) -> None:
    for id in sentence.notable:
        if sentence.rules[id].attach == "fixed":
            _join(sentence, id)


def join_not_only(sentence: Structure) -> None:
    """ "Not only" is one word, which denies nothing."""
    for only in [id for id in sentence.notable if sentence.is_a(id, "only")]:
        negation, head = only - 1, sentence.heads[only]
        is_beside = (
            sentence.heads[negation] in (only, head)
            and negation in sentence.dependents[sentence.heads[negation]]
        )
        if is_beside and sentence.is_a(negation, "negation") and sentence.rules[only].attach == "modifier":
            sentence.kinds[negation] = sentence.kinds[only]
            sentence.move(negation, head, sentence.rules[only])
            sentence.move(only, negation)
            _join(sentence, only)


def _join(sentence: Structure, id: int) -> None:
    head = sentence.heads[id]
    if not head or id != sentence.fixed.get(head, [head])[-1] + 1:
        sentence.rules[id] = amended(sentence.rules[id], attach="modifier")
        return
    unite(sentence, head, [id])
    sentence.texts[head] += f" {sentence.texts[id]}"
    sentence.lemmas[head] += f" {sentence.lemmas[id]}"


def unite(sentence: Structure, word: int, further: list[int]) -> None:
    """Make some tokens a part of a word, which takes their dependents."""
    for id in further:
        if id in (siblings := sentence.dependents[sentence.heads[id]]):
            siblings.remove(id)
    for id in further:
        for dependent in sentence.dependents[id].copy():
            sentence.move(dependent, word)
        sentence.fixed.setdefault(word, []).extend([id, *sentence.fixed.pop(id, ())])
