"""The grammar steers the parser: a goal, types or heads choose among its trees, and it mends spaCy's."""

from __future__ import annotations

import itertools
import logging
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pregroup.errors import PregroupError
from pregroup.grammar import Grammar, SimpleType, Type, Word, reduce
from pregroup.grammar.definition.readings import named
from pregroup.grammar.typing.assign import unchecked_diagram
from pregroup.parsing import heads as fixed_heads
from pregroup.syntax.parser.tokeniser import Words
from pregroup.syntax.pipeline import own_parser
from pregroup.syntax.spacy.docs import Provenance, source_of, tree_of
from pregroup.syntax.tree import Token, Tree

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

    from pregroup.syntax.parser.parser import Parser
    from pregroup.syntax.parser.sentences import Stretch

log = logging.getLogger(__name__)

# Trees, likeliest first, each with its cost beyond the likeliest.
_Costed: TypeAlias = Iterator[tuple[float, Tree]]

# How many words may be typed, over all the trees tried, and what a tree may cost beyond the first.
_TYPED_WORDS, _FEWEST_TRIES, _DEAREST = 2_000, 3, 25.0
# The network has passed over a hint if the tree that obeys it costs more than this beyond its first.
_HEEDED = math.log(1_000)
_SHORT_SENTENCE = 12
# How much less likely, in nats, our parser must find another's verbs and core arguments to overrule them.
_IMPLAUSIBLE = math.log(10)
_CORE = ("root", "nsubj", "csubj", "obj", "iobj", "ccomp", "xcomp")
_VERBS = ("an intransitive verb", "a transitive verb", "a ditransitive verb")
_CLASSES = {
    "ADJ": "an adjective",
    "ADP": "a preposition",
    "ADV": "an adverb",
    "AUX": "an auxiliary",
    "CCONJ": "a conjunction",
    "DET": "a determiner",
    "INTJ": "an interjection",
    "NOUN": "a noun",
    "NUM": "a number",
    "PART": "a particle",
    "PRON": "a pronoun",
    "PROPN": "a name",
    "SCONJ": "a conjunction",
}


class Wishes(NamedTuple):
    """What a diagram should have: a type, and the types and heads of words named by their text or id."""

    grammar: Grammar
    goal: Type | None
    types: Mapping[str | int, Type]
    heads: Mapping[str | int, str | int] = MappingProxyType({})

    @property
    def steers(self) -> bool:
        return self.goal is not None or self.forces

    @property
    def forces(self) -> bool:
        return bool(self.types or self.heads)

    @property
    def of_types(self) -> tuple[Grammar, Type | None, Mapping[str | int, Type]]:
        """What the grammar is told. The heads are in the tree by then."""
        return self.grammar, self.goal, self.types

    def misplaced(self, tree: Tree) -> list[Token]:
        """The words whose heads are not those wished for."""
        heads = fixed_heads.by_id(self.heads, _texts(tree)) if self.heads else {}
        return [tree.token(id) for id, head in heads.items() if tree.token(id).head != head]

    def granted_by(self, tree: Tree) -> bool:
        return not self.misplaced(tree) and _grants(tree, self.grammar, self.by_id(_texts(tree)))

    def by_id(self, words: Sequence[str]) -> dict[int, Type]:
        """The types wished for, with the sentence's under 0. The grammar itself makes any other goal."""
        tokens = [Word.plain(word, (id,), Type()) for id, word in enumerate(words, 1)]
        wanted = {word.tokens[0]: type for name, type in self.types.items() for word in named(tokens, name)}
        noun, sentence = self.grammar.noun, self.grammar.sentence
        if str(self.goal) == noun:
            return wanted | {0: Type(noun)}
        # A verb phrase is a sentence that lacks its nouns.
        is_verbal = [factor for factor in self.goal or () if factor.atom != noun or not factor.z] == [
            (sentence, 0)
        ]
        return wanted | ({0: Type(sentence)} if is_verbal else {})

    def hint(self, type: Type) -> str:
        """A type in the default grammar's atoms, which are those that the network knows."""
        grammar = self.grammar
        atoms = {grammar.space(grammar.noun): "n", grammar.space(grammar.sentence): "s"}
        return str(Type(SimpleType(atoms.get(grammar.space(atom), atom), z) for atom, z in type))


def granted(parser: Parser, wishes: Wishes, line: Sequence[Stretch], best: Tree) -> Tree:
    """The first of the `steered` trees, given the line's likeliest."""
    if wishes.granted_by(best):
        return best
    found = next(steered(parser, line, best.text, wishes))
    for old in wishes.misplaced(best):
        # A phrase is often thought to hang by its preposition, but in UD it hangs by its noun.
        new = found.token(old.id)
        turns = old.relation == "case" and (old.head < old.id) != (new.head < new.id)
        if turns and new.relation not in ("compound:prt", "fixed"):
            noun = best.token(old.head).text
            log.warning("%r has lost its noun: to move the whole phrase, fix the head of %r", old.text, noun)
    return found


def steered(parser: Parser, line: Sequence[Stretch], text: str, wishes: Wishes) -> Iterator[Tree]:
    """The parser's trees that grant the wishes, likeliest first. If it has none, those with the fixed heads.

    A tree that types or heads force has the confidence that the parser gives it without them.
    """
    if not wishes.forces:
        yield from _fitting(parser, line, text, wishes)
        return
    free = next(_fitting(parser, line, text, wishes._replace(types={}, heads={})))
    is_forced, words = not wishes._replace(goal=None).granted_by(free), _texts(free)
    line_for_goal = parser.hinted(line, {0: wishes.hint(wishes.by_id(words)[0])}) if free.repair else line
    trees = itertools.takewhile(lambda tree: not wishes.misplaced(tree), _fitting(parser, line, text, wishes))
    if (first := next(trees, None)) is None:
        raise PregroupError(
            "the parser finds no tree with these heads: each word and its head must be in one sentence, "
            "and in one part of a very long one"
        )
    if not is_forced:
        yield free
    plain = parser.best([line], [text])[0]
    for tree in itertools.chain([first], trees):
        if is_forced or tree != free:
            # As among the alternatives, a rival gets half at most of what the likeliest leaves.
            sure = min(parser.chance(line_for_goal, tree), (1 - (free.confidence or 0)) / 2)
            found = _as_repair(tree, plain) if is_forced or tree.repair else tree
            yield replace(found, confidence=free.confidence if tree == free else sure, forced=is_forced)


def settled(tree: Tree, wishes: Wishes) -> Tree:
    """A tree on its way to the grammar, which can give it other types but no other heads."""
    for token in wishes.misplaced(tree):
        raise PregroupError(
            f"{token.text!r} has another head in the tree that was given, and only our own parsers can fit "
            "the rest to a fixed head: give them the text, or change the tree"
        )
    if wishes._replace(goal=None).granted_by(tree):
        return tree
    # No tree of the parser's gives the diagram that the grammar will make.
    return replace(tree, forced=True, confidence=tree.confidence and 0.0)


def _fitting(parser: Parser, line: Sequence[Stretch], text: str, wishes: Wishes) -> Iterator[Tree]:
    """Each tree has its confidence given the wishes."""
    words = [word for stretch in line for word in stretch.words.texts]
    heads, wanted = fixed_heads.by_id(wishes.heads, words), wishes.by_id(words)

    def told(hints: Mapping[int, str]) -> _Costed:
        read = parser.hinted(line, hints) if hints else line
        return parser.trees(parser.attached(read, heads) if heads else read, text)

    first = next(plain := told({}))
    trees = itertools.chain([first], plain)
    if wanted and _grants(first[1], wishes.grammar, wanted):
        yield from (tree for _, tree in _granting(trees, wishes.grammar, wanted))
    elif wanted and (found := _hinted(told, wishes, wanted)):
        yield from (_as_repair(tree, first[1]) for _, tree in found)
    else:
        yield from (tree for _, tree in trees)


def _hinted(
    told: Callable[[Mapping[int, str]], _Costed], wishes: Wishes, wanted: dict[int, Type]
) -> _Costed | None:
    """The trees that grant the wishes once the network is told of them, if there are any.

    A network that is too sure of itself to heed a word's type is also told each type of the whole in turn.
    """
    hints = {id: wishes.hint(type) for id, type in wanted.items()}
    best, least = None, math.inf
    for each in [hints] if 0 in hints else [hints, hints | {0: "s"}, hints | {0: "n"}]:
        found = _granting(told(each), wishes.grammar, wanted)
        if (first := next(found, None)) and first[0] < least:
            best, least = itertools.chain([first], found), first[0]
        if least <= _HEEDED:
            break
    return best


def _granting(trees: _Costed, grammar: Grammar, wanted: dict[int, Type]) -> _Costed:
    misses = 0
    for cost, tree in trees:
        if cost > _DEAREST or misses >= max(_FEWEST_TRIES, _TYPED_WORDS / len(tree.tokens)):
            return
        if _grants(tree, grammar, wanted):
            yield cost, tree
        else:
            misses += 1


def _grants(tree: Tree, grammar: Grammar, wanted: dict[int, Type]) -> bool:
    """Whether the tree's own diagram has these types, with nothing cast or retyped."""
    if not wanted:
        return True
    try:
        diagram = unchecked_diagram(tree, grammar)
    except PregroupError:
        return False
    # A sentence in the present tense is a sentence, where the grammar's order says so.
    if 0 in wanted and reduce([diagram.type], wanted[0], grammar.order) is None:
        return False
    found = {id: word.type for word in diagram.words for id in word.tokens}
    return all(found.get(id) == type for id, type in wanted.items() if id)


def repaired_tree(doc: Doc | Span, wishes: Wishes) -> Tree:
    """The UD tree of a Doc or Span, or our parser's tree of its tokens where that one will not do.

    That is where it goes against the wishes or, from spaCy's English pipelines, is short and implausible.
    """
    tree, (source, folder) = tree_of(doc), source_of(doc)
    if source is Provenance.OTHER:
        return tree
    texts, is_granted = _texts(tree), wishes.granted_by(tree)
    is_short = sum(token.tag != "PUNCT" for token in tree.tokens) <= _SHORT_SENTENCE
    if is_granted and not (source is Provenance.ENGLISH and is_short):
        return tree
    if (parser := own_parser(folder)) is None:
        return tree
    line = parser.line(Words(texts, [token.note("SpaceAfter") != "No" for token in tree.tokens], True))
    ours = next(steered(parser, line, tree.text, wishes))
    is_better = not is_granted or _core_cost(parser, line, tree, ours) > _IMPLAUSIBLE
    if not (wishes.misplaced(tree) or (is_better and wishes.granted_by(ours))):
        return tree
    return replace(_as_repair(ours, tree), forced=not wishes._replace(goal=None).granted_by(tree))


def _texts(tree: Tree) -> list[str]:
    return [token.text for token in tree.tokens]


def _core_cost(parser: Parser, line: Sequence[Stretch], theirs: Tree, ours: Tree) -> float:
    """How much more their verbs and core arguments cost than ours, by our network."""
    total, before = 0.0, 0
    for words, scores, _ in line:
        size = len(words.texts)
        for pair in zip(theirs.tokens[before : before + size], ours.tokens[before:], strict=False):
            if any(token.tag == "VERB" or token.relation.startswith(_CORE) for token in pair):
                for token, sign in zip(pair, (1, -1), strict=True):
                    is_inside = before < token.head <= before + size
                    head, relation = (token.head - before, token.relation) if is_inside else (0, "root")
                    total += sign * parser.decoder.cost(scores, token.id - before, head, relation, token.tag)
        before += size
    return total


def _as_repair(new: Tree, old: Tree) -> Tree:
    """The new tree, saying how it differs from the old."""
    pairs = list(zip(new.tokens, old.tokens, strict=True))
    changes = [
        f'read "{token.text}" as {_reading(new, token)}, not {_reading(old, was)}'
        for token, was in pairs
        if _reading(new, token) != _reading(old, was)
    ] or [
        f'attached "{token.text}" to "{new.token(token.head).text}" as {token.relation}'
        for token, was in pairs
        if token.head and token.tag != "PUNCT" and (token.head, token.relation) != (was.head, was.relation)
    ]
    return replace(new, repair="; ".join(changes))


def _reading(tree: Tree, token: Token) -> str:
    if token.tag != "VERB":
        return _CLASSES.get(token.tag, "a symbol")
    relations = [child.relation for child in tree.children[token.id]]
    if "ccomp" in relations or "xcomp" in relations:
        return "a verb with a clause"
    return _VERBS[("obj" in relations) + ("iobj" in relations)]
