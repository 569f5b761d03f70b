"""Modifiers that a parser has hung on a word which they cannot be about."""

from contextlib import suppress
from dataclasses import replace

from pregroup.analysis.coreference.kinds import name_kind, noun_kind
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.phrase import Mark
from pregroup.analysis.phrases.places import is_person
from pregroup.analysis.phrases.spans import Line
from pregroup.syntax.tree import Tree, TreeError


def reattached(tree: Tree) -> Tree:
    """Every rule reads the tree as it was given."""
    line, tokens = Line(tree), list(tree.tokens)
    for node in line.words:
        host = node.head
        movable = host and host.head and host.id < node.start.id and not node.token.note(Mark.LITERAL)
        if host and movable and (owner := _owner(line, node, host)):
            relation = "nmod" if node.kind == "obl" and owner.tag != "VERB" else node.relation
            tokens[node.id - 1] = node.token._replace(head=owner.id, relation=relation)
    with suppress(TreeError):
        return replace(tree, tokens=tuple(tokens))
    return tree


def _owner(line: Line, node: Node, host: Node) -> Node | None:
    start, noun = node.start.id, next(host.ancestors())
    set_off, named = line.word(start - 1) == ",", host.tag == "PROPN" and host.kind == "nmod"
    if node.relation == "acl:relcl":
        return _agreeing(line, node, host) or _described_by(line, node, host)
    if node.preposition in english.EXEMPLIFYING - {"like"} or line.between(start - 1, start + 2) == "such as":
        return _exemplified(line, node, host)
    if node.kind in ("acl", "amod") and noun.lemma in english.TAXA and host.preposition == "of":
        # "A species of moth native to Peru".
        bare = host.tag == "NOUN" and host.word == host.lemma and not host.find("det", "nmod:poss", "conj")
        return noun if bare and noun.find("cop") else None
    if node.kind == "conj" and host.relation == "acl" and _is_finite(node) and not _is_finite(host):
        # "Is made of strips drawn in 1980, and was published in 1985".
        return None if node.find("nsubj") else next(filter(_is_finite, host.ancestors()), None)
    if node.kind == "appos" and host.tag == "PROPN" and host.preposition in english.PLACING:
        # "Was born in Moscow, the son of Peter".
        born = node.lemma in english.OFFSPRING and noun.lemma == "bear"
        return next(iter(noun.find("nsubj")), None) if born else None
    if node.kind == "appos" and line.word(start - 1) == ":" and node.find("conj") and not host.plural:
        # "Ten players came to the match: Ann, Bob and Tom".
        counted = (word for word in reversed(line.words) if word.id < start and word.find("nummod"))
        return next((word for word in counted if word.plural), None)
    if named and set_off and line.word(start) in english.NEARNESS:
        # "A town in Kent, close to the sea".
        top = next(each for each in host.ancestors() if each.kind not in ("nmod", "appos"))
        return top if top.tag == "NOUN" else None
    # "A girl, who is small, with a hat".
    aside = host.relation == "acl:relcl" and host.find("cop") and line.word(host.start.id - 1) == ","
    return noun if set_off and node.kind == "obl" and aside else None


def _is_finite(clause: Node) -> bool:
    return clause.tensed.feature("VerbForm") == "Fin"


def _agreeing(line: Line, clause: Node, host: Node) -> Node | None:
    """In "a guild of artists that runs a studio", the verb's number shows its subject."""
    verb = clause.tensed
    shown = _is_finite(clause) and (verb.feature("Tense") == "Pres" or verb.lemma == "be")
    plural = not verb.text.endswith("s")
    # A name, a list, a band or "fish" may take either number.
    several = plural and noun_kind(host.lemma) in ("group", "animal")
    either = host.tag != "NOUN" or host.find("conj") or several
    if (
        either
        or host.plural == plural
        or not (shown and clause.find("nsubj", among={"that", "which", "who"}))
    ):
        return None
    nouns = (host.head if host.kind == "nmod" else None, _before(line, clause))
    return next((noun for noun in nouns if noun and noun.tag == "NOUN" and noun.plural == plural), None)


def _before(line: Line, phrase: Node) -> Node | None:
    start = phrase.start.id
    return line.holder(start - 1 - (line.word(start - 1) == ","))


def _exemplified(line: Line, examples: Node, host: Node) -> Node | None:
    """ "Including Czech" is said of the plural just before it, and not of a singular further off."""
    before = _before(line, examples)
    plural = before and before.tag == "NOUN" and before.plural and before.kind != "conj"
    return before if plural and not host.plural and not host.find("conj") else None


def _described_by(line: Line, clause: Node, host: Node) -> Node | None:
    """The noun of a relative clause, if a parser has given it to one that its pronoun does not fit."""
    pronoun, before = clause.start.word, line.holder(clause.start.id - 1)
    above = host.head if host.tag == "PROPN" and host.kind == "nmod" else None
    if pronoun == "who":
        # "A sailor from Norway who won".
        placed = name_kind(host.lemma) == "place" or (host.preposition == "from" and host.find("appos"))
        above = above or (line.holder(host.start.id - 1) if host.preposition else None)
        return above if above and is_person(above) and placed else None
    # "A brigade of the Royal Artillery which fought", and "a man in a coat which is black".
    worn = before and host.tag == "NOUN" and is_person(host) and host in before.ancestors()
    thing = before if worn else above if line.word(clause.start.id - 1) != "," else None
    return thing if pronoun == "which" and thing and thing.tag == "NOUN" and not is_person(thing) else None
