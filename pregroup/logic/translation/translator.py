"""From the trees of an article to one form whose scopes are still open."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from pregroup.analysis.symbols import with_symbols
from pregroup.errors import PregroupError
from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.expressions import Term, Variable
from pregroup.logic.terms.ontology import TRUE, predicate_name, prop, some
from pregroup.logic.terms.scales import Scales
from pregroup.logic.translation.anaphora import Anaphora
from pregroup.logic.translation.clauses import Clauses, Setting
from pregroup.logic.translation.descriptions import Descriptions
from pregroup.logic.translation.discourse import Discourse
from pregroup.logic.translation.grouping import grouped, is_question
from pregroup.logic.translation.modifiers import Modifiers
from pregroup.logic.translation.nodes import Node, UntreatedError
from pregroup.logic.translation.nominals import Nominals
from pregroup.logic.translation.operators import in_context
from pregroup.logic.translation.predicates import Predicates
from pregroup.logic.translation.subjects import Subjects
from pregroup.logic.translation.subordinates import Subordinates
from pregroup.syntax.tree import Tree, spelled


class Translator:
    """The rules for each kind of phrase, which call one another through this.

    By the number of a sentence, `words` has its nodes, and `untreated` the reason why it has no term.
    """

    def __init__(
        self, article: Sequence[Tree], scales: Scales, untreated: Mapping[int, UntreatedError]
    ) -> None:
        self.untreated, self.words = dict(untreated), dict[int, list[Node]]()
        self.discourse = Discourse(article, scales)
        self.anaphora = Anaphora(self.discourse)
        self.subjects, self.subordinates = Subjects(self), Subordinates(self)
        self.descriptions = Descriptions(self)
        self.nominals, self.modifiers = Nominals(self), Modifiers(self)
        self.clauses, self.predicates = Clauses(self), Predicates(self)

    def translate(self) -> Region:
        """The article's form. A sentence that is or becomes `untreated` is one opaque predicate."""
        discourse, top = self.discourse, Region(Reach.ARTICLE)
        for number, tree in enumerate(discourse.article, 1):
            if all(token.tag == "PUNCT" for token in with_symbols(tree).tokens):
                continue
            region = top.nest(Reach.ARTICLE)
            try:
                if number not in self.untreated:
                    self._sentence(number, tree, region)
            except UntreatedError as error:
                self.untreated[number] = error
                self.anaphora.forget(number)
            if number in self.untreated:
                region.bearers, region.parts = [], [opaque(tree)]
            elif discourse.question and len(discourse.article) > 1:
                raise UntreatedError("a question among other sentences", self.words[number][0])
        if not top.parts:
            raise PregroupError("the text has no words")
        if not self.untreated:
            self.anaphora.check_marks()
        discourse.apply_marks(self.untreated)
        return top

    def _sentence(self, number: int, tree: Tree, region: Region) -> None:
        root, words = grouped(tree, self.discourse.scales)
        self.discourse.begin(number, root, is_question(tree))
        verb = [*root.find("aux", "cop"), root][0]
        if verb.token.feature("Mood") == "Imp" and not root.find("nsubj"):
            region = self.discourse.context(region, partial(in_context, "should"))
        self.clauses.clause(root, region, Setting())
        self.words[number] = words


def opaque(tree: Tree) -> Term:
    """That what a sentence says is so, whatever that is."""
    event = Variable("e")
    return some(event, TRUE, prop(predicate_name(f"“{tree.text or spelled(tree.tokens)}”"), event))
