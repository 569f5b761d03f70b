"""What an analysis is made of: predicates, their arguments, and modifiers."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

Source: TypeAlias = Literal["own", "pronoun", "gap", "shared", "control", "understood", "remnant"]


class Argument(NamedTuple):
    """The `word` that has a `role` in the active: subject, object, indirect, clause, other or expletive.

    `surface` is its role as the sentence stands, which differs in a passive, where "agent" is the phrase with
    "by", and for the recipient in "gave it to Bob", which is "oblique". `source` says how it came:

    | source     | example                 | `via`                           |
    |------------|-------------------------|---------------------------------|
    | own        | ALICE sleeps            | 0                               |
    | pronoun    | the MAN who sleeps      | the relative pronoun            |
    | gap        | the BOOK I read         | the head of the relative clause |
    | shared     | ALICE sings and dances  | the conjunct that has it        |
    | control    | ALICE wants to sleep    | the predicate above             |
    | understood | ALICE left, smiling     | the predicate or noun modified  |
    | remnant    | … and BOB coffee        | 0                               |

    >>> pregroup.parse("Ann wants to sleep.").analysis.predicates[4].argument("subject")
    Argument(role='subject', word=1, surface='subject', source='control', via=2)
    """

    role: str
    word: int
    surface: str
    source: Source = "own"
    via: int = 0


class Modifier(NamedTuple):
    """The `word` that heads a modifier, and its preposition or subordinator, or 0.

    `source` and `via` are as in an `Argument`: in "the house in which she lives", "house" modifies "lives".

    >>> pregroup.parse("Ann sleeps in Paris.").analysis.predicates[2].modifiers
    (Modifier(word=4, marker=3, source='own', via=0),)
    """

    word: int
    marker: int = 0
    source: Source = "own"
    via: int = 0


class Conjunct(NamedTuple):
    """The `word` that heads a conjunct, how it joins all those before it, and the word that denies it, or 0.

    A clause's own "not" is no denial: see `Predicate.negated`. A negation of the whole coordination stays
    outside it, so "did not drink tea but coffee" is the negation of "tea, or not coffee". One that is in a
    bracket `within` a later conjunct, as "milk" is in "tea and either coffee or milk", joins only from there.

    >>> pregroup.parse("Ann drank tea, not coffee.").analysis.conjunct(6)
    Conjunct(word=6, kind='and', denial=5, within=0)
    """

    word: int
    kind: Literal["and", "or"] = "and"
    denial: int = 0
    within: int = 0


class Predicate(NamedTuple):
    """A verb, or whatever else is said of a subject. `word` is the head of its clause in the tree.

    `verb` is the token that names it, which is another only where it is elided. `modifiers` are those of the
    clause, auxiliaries and negations among them. A `raising` verb hands its subject, `raised`, to its
    complement, and has none. A role that nothing fills, such as a missing agent, has no argument.

    >>> predicate = pregroup.parse("Ann was not invited.").analysis.predicates[4]
    >>> predicate.lemma, predicate.passive, predicate.negated
    ('invite', True, True)
    """

    word: int
    verb: int
    lemma: str
    arguments: tuple[Argument, ...]
    modifiers: tuple[Modifier, ...]
    copula: int = 0
    passive: bool = False
    negated: bool = False
    raised: Argument | None = None

    @property
    def raising(self) -> bool:
        return self.raised is not None

    def argument(self, role: str) -> Argument | None:
        """The first argument that has a role."""
        return next((argument for argument in self.arguments if argument.role == role), None)
