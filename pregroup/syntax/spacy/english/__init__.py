"""From the scheme of spaCy's English pipelines to Universal Dependencies v2.

spaCy makes heads of prepositions and copulas, and chains its conjuncts. The steps in `shape` rebuild the
tree, and the tables in `labels` then name its relations, tags and features.
"""

from pregroup.syntax.spacy.draft import Draft
from pregroup.syntax.spacy.english.labels import relabel
from pregroup.syntax.spacy.english.shape import reshape

__all__ = ["convert"]


def convert(draft: Draft) -> None:
    """Bring a draft to the UD scheme, in place."""
    reshape(draft)
    relabel(draft)
