"""From the trees of an article to one form whose scopes are still open."""

from __future__ import annotations

import logging
from collections.abc import Sequence

from pregroup.analysis.symbols import with_symbols
from pregroup.errors import PregroupError
from pregroup.io.textfiles import printable
from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.scales import Scales
from pregroup.logic.translation.anaphora import Anaphora
from pregroup.logic.translation.clauses import Clauses, Setting
from pregroup.logic.translation.descriptions import Descriptions
from pregroup.logic.translation.discourse import Discourse
from pregroup.logic.translation.grouping import grouped, is_question
from pregroup.logic.translation.modifiers import Modifiers
from pregroup.logic.translation.nodes import UntreatedError
from pregroup.logic.translation.nominals import Nominals
from pregroup.logic.translation.predicates import Predicates
from pregroup.logic.translation.subjects import Subjects
from pregroup.logic.translation.subordinates import Subordinates
from pregroup.syntax.tree import Tree


class Translator:
    """The rules for each kind of phrase, which call one another through this."""

    def __init__(self, article: Sequence[Tree], scales: Scales) -> None:
        self.discourse = Discourse(article, scales)
        self.anaphora = Anaphora(self.discourse)
        self.subjects, self.subordinates = Subjects(self), Subordinates(self)
        self.descriptions = Descriptions(self)
        self.nominals, self.modifiers = Nominals(self), Modifiers(self)
        self.clauses, self.predicates = Clauses(self), Predicates(self)

    def translate(self, quiet: bool = False) -> Region:
        """The article's form. Unless `quiet`, a notice names what it leaves out."""
        discourse, top = self.discourse, Region(Reach.ARTICLE)
        for number, tree in enumerate(discourse.article, 1):
            if all(token.tag == "PUNCT" for token in with_symbols(tree).tokens):
                continue
            root, words, asides = grouped(tree, discourse.scales)
            for aside in () if quiet else asides:
                logging.getLogger("pregroup").warning("the term leaves out %s", printable(aside))
            discourse.begin(number, root, is_question(tree))
            self.clauses.clause(root, top.nest(Reach.ARTICLE), Setting())
            if discourse.question and len(discourse.article) > 1:
                raise UntreatedError("a question among other sentences", words[0])
        if not top.parts:
            raise PregroupError("the text has no words")
        self.anaphora.check_marks()
        discourse.apply_marks()
        return top
