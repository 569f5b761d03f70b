"""Counts of how words are used in parsed text, for build_vocabulary.py."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from pregroup.syntax.tree import Token, Tree

WORD = re.compile(r"[A-Za-z]+(?:-[a-z]+)?")
# With fewer uses than this, a word's shares say nothing, and WordNet alone decides.
ENOUGH = 25


class Counts:
    """How often each word is of each kind, and each lemma is used in each way."""

    def __init__(self, trees: Iterable[Tree]) -> None:
        self.kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.lemmas: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.uses: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for tree in trees:
            for token in tree.tokens:
                if WORD.fullmatch(token.text):
                    self._add(token, tree)

    def _add(self, token: Token, tree: Tree) -> None:
        word, kind, children = token.text, kind_of(token), tree.children[token.id]
        if not word.islower():
            if token.tag == "PROPN" and token.id > 1:
                self.kinds[word]["names" if token.feature("Number") == "Plur" else "name"] += 1
            return
        self.kinds[word][kind] += 1
        self.lemmas[word, kind][token.lemma.lower()] += 1
        if token.tag == "VERB":
            self.uses[token.lemma.lower(), "verb"].update(frames_of(token, tree))
            return
        uses = ["all", token.relation]
        relations = {child.relation for child in children}
        is_bare = relations.isdisjoint(("det", "nmod:poss", "nummod"))
        # Titles and conjuncts lack a determiner whatever their noun.
        if token.relation in ("nsubj", "obj", "obl", "nmod") and relations.isdisjoint(
            ("appos", "flat", "conj")
        ):
            if not any(child.lemma in ("as", "per") for child in children):
                uses += ["phrase", *["bare"] * is_bare]
        elif is_bare and ("cop" in relations or token.relation in ("appos", "xcomp")):
            uses.append("role")
        if any(child.relation in ("acl", "ccomp") and "that" in marks(child, tree) for child in children):
            uses.append("that")
        self.uses[word, kind].update(uses)

    def share(self, word: str, kind: str) -> float:
        kinds = self.kinds.get(word)
        return kinds[kind] / kinds.total() if kinds else 0.0

    def count(self, word: str, kind: str) -> int:
        return self.kinds[word][kind] if word in self.kinds else 0

    def is_rare(self, word: str, kind: str, share: float) -> bool:
        return word in self.kinds and self.kinds[word].total() >= ENOUGH and self.share(word, kind) < share

    def attests(self, word: str, kind: str, share: float = 0.15) -> bool:
        return self.count(word, kind) >= 3 and self.share(word, kind) >= share


def kind_of(token: Token) -> str:
    if token.tag == "NOUN":
        return "plural" if token.feature("Number") in ("Plur", "Ptan") else "singular"
    if token.tag != "VERB":
        return {"ADJ": "adjective", "ADV": "adverb"}.get(token.tag, "other")
    if token.text.endswith("ing") and token.text != token.lemma:
        return "ing"
    if token.feature("Tense") == "Past":
        return "past" if token.feature("VerbForm") == "Fin" else "participle"
    return "base" if token.text == token.lemma else "third"


def marks(token: Token, tree: Tree) -> set[str]:
    return {child.lemma for child in tree.children[token.id] if child.relation == "mark"}


def frames_of(verb: Token, tree: Tree) -> list[str]:
    """The frame of one use of a verb. Where an object may be moved or shared, a lack of one says nothing."""
    children = {child.relation: child for child in tree.children[verb.id]}
    is_passive = verb.feature("Voice") == "Pass" or "aux:pass" in children
    objects = ("obj" in children) + ("iobj" in children) + is_passive
    if other := children.get("xcomp"):
        if "to" in marks(other, tree):
            frame = "object_control" if objects else "control"
        elif other.tag == "VERB":
            frame = "perception" if objects else "aspectual"
        else:
            frames = ("resultative", "naming") if objects else ("linking", "copular")
            frame = frames[other.tag != "ADJ"]
    elif "ccomp" in children:
        frame = "telling" if objects > is_passive else "clausal"
    elif objects:
        frame = "transitive" if objects == 1 else "ditransitive"
    elif verb.relation not in ("root", "advcl", "ccomp", "conj") or "nsubj" not in children:
        return []
    else:
        frame = "prepositional" if "obl" in children else "intransitive"
    if "compound:prt" in children:
        return ["all", f"phrasal_{frame}"]
    # A bridge verb's clause can do without "that".
    is_bridge = (
        frame == "clausal" and not marks(children["ccomp"], tree) and not asks(children["ccomp"], tree)
    )
    return ["all", frame, *["bridge"] * is_bridge]


def asks(clause: Token, tree: Tree) -> bool:
    return any(child.feature("PronType") in ("Int", "Rel") for child in (clause, *tree.children[clause.id]))
