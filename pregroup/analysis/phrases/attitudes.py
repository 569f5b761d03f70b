"""Words that do not simply assert what they govern: modals, attitudes, implicatives, "former"."""

from typing import NamedTuple

from pregroup.analysis.phrases.english import TABLES, by_word, word_set
from pregroup.analysis.phrases.phrase import Word


class Signature(NamedTuple):
    """What a word says of its clause when it is itself asserted, and when denied. None is nothing."""

    asserted: bool | None = None
    denied: bool | None = None


_SIGNS = {"+": True, "-": False, "0": None}
IMPLICATIONS = {
    word: Signature(*map(_SIGNS.get, signs)) for word, signs in by_word(TABLES["implications"]).items()
}
VERIDICAL_ADVERBS = word_set(TABLES["veridical_adverbs"])
SUBORDINATORS = by_word(TABLES["subordinators"])
CLAUSE_CONTEXTS, NOUN_CONTEXTS = (
    {word: context or word for word, context in by_word(TABLES[table]).items()}
    for table in ("clause_contexts", "noun_contexts")
)


def unmeasured(name: str) -> str:
    """ "Two weeks after" says of its clause what "after" does."""
    return last if (last := name.rpartition("-")[2]) in ("after", "before") else name


def subordination(name: str, clause: Word) -> Signature:
    """What a subordinator says of its clause."""
    signs = _SIGNS | {"past": not clause.present or None, "narrated": clause.past or None}
    return Signature(signs[SUBORDINATORS.get(unmeasured(name), "0")])


def signature_of(lemma: str, opener: str) -> Signature:
    """A question, opened by "whether", is never asserted."""
    default = Signature() if opener == "whether" else IMPLICATIONS.get(lemma, Signature())
    return IMPLICATIONS.get(f"{lemma}_{opener}", default)
