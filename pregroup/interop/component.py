"""The spaCy component: after `nlp.add_pipe("pregroup")`, every span has `span._.diagram`.

spaCy imports this module, by its entry point, whenever it makes a pipeline, so it loads little.
"""

# Annotations are not postponed here: spaCy 3.8.2 cannot read a factory whose annotations are strings.
from functools import lru_cache
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from pregroup.grammar import Grammar
    from pregroup.grammar.reduction.diagram import Diagram

_SETTINGS = "pregroup"


@Language.factory(
    "pregroup",
    default_config={"goal": None, "grammar": None},
    requires=["token.head", "token.dep", "token.pos"],
    assigns=["span._.diagram"],
)
class DiagramComponent:
    """Notes its settings on each Doc, whose spans then work their diagrams out when asked.

    So a Doc stays serialisable, and a sentence that fails costs the others nothing.
    """

    def __init__(self, nlp: Language, name: str, goal: str | None, grammar: str | None) -> None:
        self.settings = {"goal": goal, "grammar": grammar}
        _grammar(grammar)
        Span.set_extension("diagram", getter=_diagram, force=True)

    def __call__(self, doc: Doc) -> Doc:
        doc.user_data[_SETTINGS] = dict(self.settings)
        return doc


@lru_cache(maxsize=8)
def _grammar(name: str | None) -> "Grammar | None":
    from pregroup.grammar import Grammar

    return None if name is None else Grammar.load(name)


def _diagram(span: Span) -> "Diagram | None":
    from pregroup.parsing import parse

    settings = span.doc.user_data.get(_SETTINGS)
    if settings is None:
        return None
    return parse(span, goal=settings["goal"], grammar=_grammar(settings["grammar"]))
