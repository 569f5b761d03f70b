"""How a rule has the phrases inside its own translated."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from pregroup.analysis.coreference import Coreference
from pregroup.analysis.phrases import Phrase
from pregroup.analysis.phrases.scales import Scales
from pregroup.logic.scope.forms import Region
from pregroup.logic.terms.expressions import Term
from pregroup.logic.translation.anaphora import Anaphora
from pregroup.logic.translation.discourse import Discourse
from pregroup.logic.translation.setting import NOTHING, Role, Setting
from pregroup.syntax.tree import Tree


class Fold(Discourse, ABC):
    def __init__(self, article: Sequence[Tree], scales: Scales, coreference: Coreference) -> None:
        super().__init__(article, scales)
        self.anaphora = Anaphora(self, coreference)

    @abstractmethod
    def clause(self, node: Phrase, region: Region, setting: Setting = NOTHING) -> None:
        """Translate a clause, or a phrase that stands for one, into a region."""

    @abstractmethod
    def phrase(self, node: Phrase, region: Region, role: Role) -> Term:
        """The term that a noun phrase puts in its place. Its bearer, if it needs one, goes in `region`."""

    @abstractmethod
    def modify(self, node: Phrase, target: Term, region: Region, role: Role) -> None:
        """Say each of a word's dependents of the thing, or the eventuality, that it stands for."""
