"""From the scheme of spaCy's English pipelines to Universal Dependencies v2.

spaCy makes heads of prepositions and copulas, and chains its conjuncts. The steps in `shape` rebuild the
tree, and the tables in `labels` then name its relations, tags and features.

    In spaCy's trees                        In UD
    a preposition heads its object          the noun is the head (obl, nmod, obl:agent), with a `case`
    "be" heads its predicate                the predicate is the head, with a `cop`; "there is" keeps its verb
    conjuncts form a chain                  all depend on the first, and `cc` on the one after it
    "made her happy" has a small clause     obj and xcomp
    the last of two clauses is the head     the first is, with `parataxis`
    "because of", "more than"               fixed
    "John Smith" is a compound              flat

Tags follow the relations, and PronType, Voice=Pass and Mood=Imp are added to the features.
"""

from pregroup.syntax.spacy.draft import Draft
from pregroup.syntax.spacy.english.labels import relabel
from pregroup.syntax.spacy.english.shape import reshape

__all__ = ["convert"]


def convert(draft: Draft) -> None:
    """Bring a draft to the UD scheme, in place."""
    reshape(draft)
    relabel(draft)
