"""Fixed expressions, such as "because of", which are one word."""

from pregroup.analysis.scheme import amended
from pregroup.analysis.structure import Structure


def join_fixed(sentence: Structure) -> None:
    for id in sentence.notable:
        if sentence.rules[id].attach == "fixed":
            _join(sentence, id)


def _join(sentence: Structure, id: int) -> None:
    head = sentence.heads[id]
    if not head or id != sentence.fixed.get(head, [head])[-1] + 1:
        sentence.rules[id] = amended(sentence.rules[id], attach="modifier")
        return
    for dependent in sentence.dependents[id].copy():
        sentence.move(dependent, head)
    sentence.dependents[head].remove(id)
    sentence.fixed.setdefault(head, []).append(id)
