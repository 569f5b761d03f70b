"""From the phrases of an article to one form whose scopes are still open."""

from collections.abc import Mapping, Sequence

from pregroup.analysis.coreference import Coreference
from pregroup.analysis.phrases import Phrase, Phrases, UntreatedError, phrases_of
from pregroup.analysis.phrases.grouping import is_question
from pregroup.analysis.phrases.retractions import is_retraction
from pregroup.analysis.phrases.scales import Scales
from pregroup.analysis.phrases.spelling import predicate_name
from pregroup.errors import PregroupError
from pregroup.logic.scope.forms import Reach, Region
from pregroup.logic.terms.expressions import Constant, Term, Variable
from pregroup.logic.terms.ontology import TRUE, prop, some
from pregroup.logic.translation import clauses, modifiers, nominals
from pregroup.logic.translation.fold import Fold
from pregroup.logic.translation.setting import NOTHING, Role, Setting
from pregroup.syntax.tree import Tree, spelled


def sentences_of(article: Sequence[Tree], scales: Scales) -> dict[int, Phrases | UntreatedError]:
    """The phrases of each sentence that has words, or the reason why it has none, by its number from 1."""
    found: dict[int, Phrases | UntreatedError] = {}
    for number, tree in enumerate(article, 1):
        try:
            if any(token.tag != "PUNCT" for token in tree.tokens):
                found[number] = phrases_of(tree, scales)
        except UntreatedError as error:
            found[number] = error
        if is_retraction(tree) and isinstance(said := found.get(number - 1), Phrases):
            found[number - 1] = UntreatedError("a sentence that is taken back", said.root)
    if not found:
        raise PregroupError("the text has no words")
    return found


class Translator(Fold):
    """An article's form, `top`. A sentence that is or becomes `untreated` is one opaque predicate in it."""

    def __init__(
        self,
        article: Sequence[Tree],
        sentences: Mapping[int, Phrases | UntreatedError],
        scales: Scales,
        coreference: Coreference,
    ) -> None:
        super().__init__(article, scales, coreference)
        self.top, self.untreated = Region(Reach.ARTICLE), dict[int, UntreatedError]()
        self._owed: dict[int, list[Phrase]] = {}
        for number, sentence in sentences.items():
            region = self.top.nest(Reach.ARTICLE)
            error = self._sentence(number, sentence, region) if isinstance(sentence, Phrases) else sentence
            if error:
                self.untreated[number] = error
                self.anaphora.forget(number)
                region.bearers, region.parts = [], [opaque(article[number - 1])]
            elif self.question and len(article) > 1 and isinstance(sentence, Phrases):
                raise UntreatedError("a question among other sentences", sentence.root.start)
        if not self.untreated:
            self.anaphora.check_marks()
        self.apply_marks(self.untreated)

    def _sentence(self, number: int, sentence: Phrases, region: Region) -> UntreatedError | None:
        root = sentence.root
        self.begin(number, is_question(self.article[number - 1]))
        if root.tensed.feature("Mood") == "Imp" and not root.find("nsubj"):
            region = self.within(region, "should")
        try:
            self.clause(root, region)
        except UntreatedError as error:
            return error
        self._owed[number] = [
            *(word for word in sentence.owed if word.id not in self.spent),
            *sentence.spelled,
        ]
        return None

    def dropped(self, term: Term) -> dict[int, UntreatedError]:
        """The error of each sentence with a word that no rule has read, and no predicate of a term spells."""
        spellings = {
            piece for part in term.walk() if isinstance(part, Constant) for piece in part.name.split("-")
        }
        return {
            number: UntreatedError("a word that no rule takes", word)
            for number, words in self._owed.items()
            for word in reversed(words)
            if word.lemma and not spellings.issuperset(word.lemma.split("-"))
        }

    def clause(self, node: Phrase, region: Region, setting: Setting = NOTHING) -> None:
        clauses.clause(self, node, region, setting)

    def phrase(self, node: Phrase, region: Region, role: Role) -> Term:
        return self.bind(node, nominals.term(self, node, region, role))

    def modify(self, node: Phrase, target: Term, region: Region, role: Role) -> None:
        modifiers.modify(self, node, target, region, role)


def opaque(tree: Tree) -> Term:
    """That what a sentence says is so, whatever that is."""
    event = Variable("e")
    return some(event, TRUE, prop(predicate_name(f"“{tree.text or spelled(tree.tokens)}”"), event))
