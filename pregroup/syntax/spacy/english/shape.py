"""The steps that give one of spaCy's English trees the shape of a UD tree."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pregroup.syntax.spacy.draft import Draft
from pregroup.syntax.spacy.english import words

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM"})

_FIXED: dict[str, list[tuple[list[str], frozenset[str], str | None]]] = {}
for _expression, _use in words.FIXED:
    _FIXED.setdefault(_expression.split()[0], []).append((_expression.split(), *_use))


def reshape(draft: Draft) -> None:
    for column, values, step in STEPS:
        cells = getattr(draft, column)
        if not values.isdisjoint(cells):
            for id in [id for id, cell in enumerate(cells) if cell in values]:
                if cells[id] in values and (draft.head[id] or column != "relation"):
                    step(draft, id)


def _fixed_expression(draft: Draft, id: int) -> None:
    """The first word of "because of" heads the others, and takes over their dependents."""
    for expression, labels, label in _FIXED[draft.lower[id]]:
        end = id + len(expression)
        if draft.lower[id:end] != expression or "fixed" in draft.relation[id:end]:
            continue
        span = range(id, end)
        outer = [word for word in span if draft.head[word] not in span]
        top = min(outer, key=draft.depth)
        if not draft.head[top] or labels.isdisjoint(draft.relation[word] for word in outer):
            continue
        draft.attach(id, draft.head[top], label or draft.relation[top])
        for word in span[1:]:
            draft.attach(word, id, "fixed")
        for word in span[1:]:
            for child in list(draft.children[word]):
                draft.attach(child, id)
        # The clause after "in order" hangs from the noun.
        if label == "prep" and (clause := draft.child(id, "acl", "relcl", "xcomp")):
            draft.relation[clause] = "pcomp"
        return


def _time_as_subject(draft: Draft, id: int) -> None:
    """spaCy takes "July" for an adverbial even where the verb after it has no other subject."""
    head = draft.head[id]
    is_finite = draft.fine[head] in _FINITE and draft.relation[head] in ("ROOT", "ccomp")
    if is_finite and head == id + 1 and not draft.child(head, "expl", *SUBJECTS):
        draft.relation[id] = "nsubj"


def _focus(draft: Draft, id: int) -> None:
    """In "only dogs bark" the adverb belongs to the subject."""
    subject = draft.child(draft.head[id], "nsubj", "nsubjpass")
    if draft.relation[id] == "advmod" and subject and id + 1 == min([subject, *draft.descendants(subject)]):
        draft.attach(id, subject)


def _multiple(draft: Draft, id: int) -> None:
    """In "three times as many" and "three times bigger" the multiple modifies the adjective."""
    number, adjective = id - 1, id + 1 + (draft.lower[id + 1 : id + 2] == ["as"])
    if (
        adjective >= len(draft.tag)
        or draft.tag[number] != "NUM"
        or draft.tag[adjective] not in ("ADJ", "ADV")
    ):
        return
    is_comparison = adjective == id + 2 or draft.fine[adjective] in ("JJR", "RBR")
    is_free = draft.head[id] and draft.head[number]
    if is_comparison and is_free and adjective not in draft.descendants(id) + draft.descendants(number):
        draft.attach(id, adjective, "npadvmod")
        draft.attach(number, id, "nummod")


def _coordinator(draft: Draft, id: int) -> None:
    """A conjunction belongs to the conjunct after it."""
    later = [c for c in draft.children[draft.head[id]] if c > id and draft.relation[c] == "conj"]
    if later:
        draft.attach(id, min(later))


def _conjunct(draft: Draft, id: int) -> None:
    """Every conjunct depends on the first."""
    head = draft.head[id]
    if draft.relation[head] == "conj" and draft.head[head]:
        draft.attach(id, draft.head[head])


def _is_preposition(draft: Draft, id: int) -> bool:
    if draft.fine[id] in ("IN", "TO", "RP") or draft.tag[id] == "ADP":
        return True
    return draft.relation[id] in ("prep", "agent") and not draft.child(id, "case", "mark")


def _preposition(draft: Draft, id: int) -> None:
    """The two words of "out of" share an object, and a stranded one takes the word that was fronted."""
    head = draft.head[id]
    if draft.child(id, "pobj", "pcomp"):
        nested = head == id - 1 and draft.relation[head] == "prep" and not draft.child(head, "pobj", "pcomp")
        if nested:
            draft.promote(id, "case")
    elif not draft.children[id]:
        fronted = [c for c in draft.children[head] if c < head and draft.relation[c] in ("dobj", "dep")]
        if draft.relation[head] == "relcl" and draft.lower[that := draft.child(head, "mark")] == "that":
            draft.tag[that], draft.fine[that] = "PRON", "WDT"
            fronted.append(that)
        if fronted and draft.tag[fronted[0]] in _NOMINAL and head < id:
            draft.attach(fronted[0], id, "pobj")


def _object_of_preposition(draft: Draft, id: int) -> None:
    """The object heads its preposition."""
    head = draft.head[id]
    if not _is_preposition(draft, head):
        return
    if draft.relation[head] not in ("ROOT", "conj", "agent", "pcomp", "pobj", "appos", "parataxis"):
        draft.relation[head] = "prep"
    is_clause = draft.relation[id] == "pcomp" and draft.tag[id] in ("VERB", "AUX")
    draft.promote(id, "mark" if is_clause else "case")


def _clause(draft: Draft, id: int) -> None:
    head = draft.head[id]
    if id < head:
        _spliced_clause(draft, id, head)
    elif draft.tag[head] == "VERB" and draft.lemma[head] != "be":
        _small_clause(draft, id, head)


def _spliced_clause(draft: Draft, id: int, head: int) -> None:
    """Of two clauses side by side, spaCy takes the last for the head, and UD the first."""
    if draft.lemma[head] in words.REPORTING and not draft.child(head, "ccomp", "dobj", "xcomp", besides=id):
        return
    if draft.child(id, "mark"):
        draft.relation[id] = "advcl"
        return
    draft.attach(id, draft.head[head], draft.relation[head])
    for child in [child for child in draft.children[head] if child < id]:
        draft.attach(child, id)
    draft.attach(head, id, "parataxis")


def _small_clause(draft: Draft, id: int, head: int) -> None:
    """In "made him happy" and "wants him to go" the inner subject is the outer object."""
    subject = draft.child(id, "nsubj", "nsubjpass")
    if not head < subject < id or draft.fine[id] in _FINITE or draft.child(head, "dobj"):
        return
    for child in draft.children[id]:
        label = draft.relation[child]
        if label == "mark" or (label in ("aux", "auxpass") and draft.fine[child] in _FINITE):
            return
    if draft.lower[subject] not in ("i", "he", "she", "we", "they"):
        draft.attach(subject, head, "dobj")
        draft.relation[id] = "xcomp"


def _copula(draft: Draft, id: int) -> None:
    """The predicate heads "be"."""
    if draft.relation[id] in ("aux", "auxpass", "fixed") or draft.tag[id] not in ("AUX", "VERB"):
        return
    predicate = 0 if draft.child(id, "expl") else _predicate(draft, id)
    if not predicate:
        return
    subject = draft.child(id, *SUBJECTS)
    if draft.relation[predicate] in ("ccomp", "xcomp", "advcl"):
        if subject:
            draft.relation[subject] = draft.relation[subject][:5] + ":outer"
    elif draft.lower[subject] == "it" and draft.relation[predicate] == "acomp":
        clause = draft.child(id, "xcomp", "ccomp")
        if clause > predicate:
            draft.relation[subject], draft.relation[clause] = "expl", "csubj"
    elif not subject and (other := draft.child(id, "attr", besides=predicate)):
        draft.relation[other] = "nsubj"
    if draft.relation[id] == "prep":
        draft.relation[id] = "pcomp"
    draft.promote(predicate, "cop")


def _predicate(draft: Draft, id: int) -> int:
    children = sorted(draft.children[id])
    relation = draft.relation
    for labels in (("acomp",), ("attr", "dobj", "oprd")):
        for child in children:
            if relation[child] in labels:
                return child
    for child in children:
        label = relation[child]
        if label in ("advmod", "prt") and draft.lower[child] in words.PLACES:
            if child > id or not any(c > id and relation[c] in ("prep", "ccomp", "xcomp") for c in children):
                return child
        elif child > id and label in ("prep", "ccomp", "xcomp"):
            return child
    later = [c for c in children if c > id and relation[c] in ("advmod", "npadvmod", "advcl", "amod")]
    return later[-1] if later else 0


def _amount(draft: Draft, id: int) -> None:
    """The currency sign heads its number."""
    head = draft.head[id]
    if draft.relation[id] in ("nmod", "quantmod") and head > id and draft.tag[head] == "NUM":
        draft.promote(id, "nummod")


def _name(draft: Draft, id: int) -> None:
    """A person's name is a flat structure, headed by its first word."""
    while draft.relation[id] == "compound" and id < (head := draft.head[id]):
        between = range(id + 1, head)
        if any(draft.tag[word] != "PROPN" for word in range(id, head + 1)) or any(
            draft.relation[word] not in ("compound", "flat") or not id <= draft.head[word] <= head
            for word in between
        ):
            return
        draft.promote(id, "flat")
        for word in between:
            draft.attach(word, id, "flat")


def _title(draft: Draft, id: int) -> None:
    if draft.relation[id] == "compound" and draft.tag[draft.head[id]] == "PROPN":
        draft.relation[id] = "nmod:desc"


class Step(NamedTuple):
    """A change made at each word that has one of these values in a column, from left to right."""

    column: str
    values: frozenset[str]
    change: Callable[[Draft, int], None]


STEPS = (
    Step("lower", frozenset(_FIXED), _fixed_expression),
    Step("relation", frozenset({"npadvmod"}), _time_as_subject),
    Step("lower", frozenset({"only", "even"}), _focus),
    Step("lower", frozenset({"times"}), _multiple),
    Step("relation", frozenset({"cc"}), _coordinator),
    Step("relation", frozenset({"conj"}), _conjunct),
    Step("relation", frozenset({"ccomp"}), _clause),
    Step("relation", frozenset({"prep"}), _preposition),
    Step("relation", frozenset({"pobj", "pcomp"}), _object_of_preposition),
    Step("lemma", frozenset({"be"}), _copula),
    Step("fine", frozenset({"$"}), _amount),
    Step("lower", words.GIVEN_NAMES, _name),
    Step("lower", words.TITLES, _title),
)
