"""Putting what the analysis found on the working tree, so that each predicate has all its arguments."""

from collections.abc import Mapping

from pregroup.analysis import Analysis, Argument, Predicate
from pregroup.analysis.coreference import refers_to_nothing
from pregroup.analysis.phrases.nodes import Node, gap, give_preposition

# By role in the active. What stands as the subject is `nsubj`, whatever its role.
_RELATIONS = {"subject": "obl:agent", "object": "obj", "indirect": "iobj", "other": "obl"}
_IN_PLACE = ("own", "pronoun", "remnant")


def supply_arguments(analysis: Analysis, nodes: Mapping[int, Node]) -> None:
    """Hang each argument on its predicate, with a silent word for one that stands elsewhere."""
    for pronoun, noun in analysis.antecedents.items():
        nodes[pronoun].refers = noun
    for first in {node.token.head for node in nodes.values() if node.kind == "conj"} - {0}:
        for conjunct in analysis.coordination(first):
            if conjunct.word in nodes:
                nodes[conjunct.word].conjunct = conjunct
                if conjunct.within in nodes and nodes[conjunct.word].kind == "conj":
                    nodes[conjunct.word].attach(nodes[conjunct.within])
    for predicate in analysis.predicates.values():
        # In "the plan is to leave", the copula's clause has the head's place.
        if predicate.copula != predicate.word and predicate.word in nodes:
            node = nodes[predicate.word]
            if predicate.verb != predicate.word:
                node = _with_verb(node, nodes[predicate.verb])
            node.subject_role = "" if predicate.raising else "object" if predicate.passive else "subject"
            node.passive = predicate.passive
            for argument in predicate.arguments:
                _argument(argument, node, nodes)
            _modifiers(predicate, node, nodes)
    for node in nodes.values():
        if refers_to_nothing(analysis.tree, node.token):
            node.relation = "expl"
        elif node.kind == "expl":
            node.relation = "nsubj"


def _with_verb(remnant: Node, verb: Node) -> Node:
    """Put a copy of the verb above what is left of a clause, as in "and Bob coffee"."""
    copy = Node(verb.token._replace(id=remnant.id), "conj", verb.lemma, verb.tag)
    copy.attach(verb)
    copy.conjunct, remnant.conjunct = remnant.conjunct, copy.conjunct
    for word in remnant.find(
        "cc", "advmod", where=lambda each: each.kind == "cc" or each.id == copy.conjunct.denial
    ):
        word.attach(copy)
    for word in [remnant, *remnant.find("orphan")]:
        word.attach(copy, "advmod" if word.tag == "ADV" else "obl")
    return copy


def _argument(argument: Argument, predicate: Node, nodes: Mapping[int, Node]) -> None:
    role, word, surface, source, via = argument
    if role not in _RELATIONS:
        return
    relation = "nsubj" if surface == "subject" else _RELATIONS[role]
    if surface == "subject":
        predicate.subject_role = role
    if source in _IN_PLACE:
        node = nodes.get(via or word)
        if node and node.kind not in ("nsubj", "csubj"):
            node.attach(predicate, relation)
    elif surface == "subject":
        predicate.understood = gap(predicate, relation, word).detach()
        if source == "shared" and predicate.kind == "conj" and nodes[via].kind == "conj":
            predicate.attach(nodes[via])
    else:
        gap(predicate, relation, word)
        if (surface, source) == ("oblique", "gap"):
            predicate.take("obl", where=lambda child: child.tag == "ADP" and child.is_leaf())


def _modifiers(predicate: Predicate, node: Node, nodes: Mapping[int, Node]) -> None:
    for word, marker, source, _ in predicate.modifiers:
        if (modifier := nodes.get(word)) is None:
            continue
        preposition = nodes.get(marker)
        reduced = node.relation == "acl" and node.passive and not (node.understood or node.find("nsubj"))
        if source == "shared" and not preposition:
            node.shared.add(word)
        elif source == "gap" and reduced and marker == node.id + 1:
            # "A device referred to as a till" is the subject of `refer-to`.
            continue
        elif source == "gap" or (source == "shared" and modifier.kind != "advcl"):
            silent = gap(node, "obl", word)
            if preposition:
                give_preposition(silent, preposition.lemma)
            if preposition and source == "gap":
                preposition.detach()
        elif source == "own" and node.tag == "VERB" and modifier.head in node.find("conj"):
            # It follows an object that the verbs share.
            modifier.attach(node)
        elif source == "own" and node.passive and not predicate.argument("subject") and _is_agent(modifier):
            modifier.relation = "obl:agent"


def _is_agent(phrase: Node) -> bool:
    """Older treebanks do not tell an agent from any other oblique."""
    return phrase.kind == "obl" and phrase.preposition == "by" and phrase.tag != "NUM"
