"""From the trees of an article to one form whose scopes are still open."""

from __future__ import annotations

from collections.abc import Sequence

from pregroup.errors import PregroupError
from pregroup.logic import english
from pregroup.logic.clauses import Clauses, Setting
from pregroup.logic.discourse import Discourse
from pregroup.logic.forms import Bearer, Reach, Region
from pregroup.logic.modifiers import Modifiers
from pregroup.logic.nodes import UntreatedError
from pregroup.logic.nominals import Nominals
from pregroup.logic.phrases import phrases_of
from pregroup.logic.predicates import Predicates
from pregroup.logic.scales import Scales
from pregroup.logic.terms import Term
from pregroup.syntax.tree import Tree


class Translator:
    """The rules for each kind of phrase, which call one another through this.

    `subjects` has those of the clauses now open. `suppositions` are the regions whose indefinites make a
    later pronoun universal: conditions, and the restrictors of quantifiers other than `some`.
    """

    def __init__(self, article: Sequence[Tree], scales: Scales) -> None:
        self.discourse = Discourse(article, scales)
        self.subjects: list[Term | None] = [None]
        self.suppositions: set[Region] = set()
        self.reciprocal_force: dict[Bearer, Term] = {}
        self.nominals, self.modifiers = Nominals(self), Modifiers(self)
        self.clauses, self.predicates = Clauses(self), Predicates(self)

    def translate(self) -> Region:
        discourse, top = self.discourse, Region(Reach.ARTICLE)
        for discourse.sentence, tree in enumerate(discourse.article, 1):
            root, words = phrases_of(tree, discourse.scales)
            if all(token.tag == "PUNCT" for token in tree.tokens):
                raise PregroupError(f"{tree.text!r:.40} has no words")
            opening = (
                {node.word for node in words[:2] if node.kind != "csubj"}
                if words[0].tag == "ADP"
                else {words[0].word}
            )
            wh = opening & {*english.WH_WORDS, *english.WH_ADVERBS, "how", "why"}
            discourse.asking = tree.text.rstrip().endswith("?") or bool(
                wh
                and tree.tokens[-1].tag != "PUNCT"
                and words[0].head
                and words[0].head.kind not in ("advcl", "csubj")
            )
            self.clauses.clause(root, top.nest(Reach.ARTICLE), Setting())
            if discourse.question and len(discourse.article) > 1:
                raise UntreatedError("a question among other sentences", words[0])
        discourse.apply_marks()
        return top
