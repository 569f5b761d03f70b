"""How likely a pronoun is to refer to each entity: one that is recent, prominent and agrees with it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import log

from pregroup.analysis.coreference import kinds
from pregroup.analysis.coreference.binding import ancestors, child
from pregroup.analysis.coreference.chains import Chain
from pregroup.analysis.coreference.mentions import ADVERBIALS, Phrase
from pregroup.analysis.coreference.speakers import SAYING
from pregroup.syntax.spacy.english.words import word_set
from pregroup.syntax.tree import Tree

# "He" and "she" reach further back than "it" and "they".
_SENTENCES = {"he": 30, "she": 30, "it": 5, "they": 6}
_PHRASES = 150

# Each number is added to a mention's score, and the entity with the best mention wins.
_ROLES = {"nsubj": 1.2, "obj": 0.8, "iobj": 0.6, "root": 0.6, "cop": 0.6, "obl": 0.1, "nmod": -0.1}
_OTHER_ROLE, _POSSESSOR, _ADVERBIAL = -0.3, 0.6, -2.0
_CONJUNCT, _VAGUE, _IN_RELATIVE_CLAUSE = -0.4, -1.2, -0.4
_A_SENTENCE, _A_PHRASE = -0.8, -0.08
_SAME_PRONOUN, _SAME_ROLE, _SAME_VERB, _SUBJECT_AGAIN = 0.5, 0.3, 0.8, 0.8
_OWN_SUBJECT, _FIRST_CONJUNCT, _MINDLESS, _LIFELESS = 1.0, 1.0, -1.0, -0.5
_NO_SUBJECT = 0.7
_SOURCE, _DOER = -2.5, -2.5
# A sentence about a person stays about them, however many phrases follow its subject.
_FARTHEST_SUBJECT = 4
# These multiply logarithms: of how well it agrees, of its mentions, and of the uses of its noun.
_AGREEMENT, _OFTEN, _TOPIC = 1.5, 0.2, 0.3
_ENOUGH = 8

_IDIOMATIC = word_set("time day year week month moment way lot bit fact example case course order")
_MINDFUL = SAYING | word_set("want know believe decide feel like love hope learn try agree vote")
_AMOUNTS = word_set("lot number bunch couple kind sort type percent % majority some many most all")
_REPORTING = SAYING | word_set(
    "show suggest indicate prove confirm reveal find conclude warn argue report imply"
)
# In "she wore a coat to keep her warm", it is the coat that keeps. With the others it may be either.
_USING = word_set("need wear use hire")
_EQUIPPING = word_set("want have get take buy bring carry find ask")
_LIGHT_VERBS = frozenset({"be", "have", "do", "get"})


class Salience:
    def __init__(self, earlier: Sequence[Phrase], chains: Mapping[Phrase, Chain]) -> None:
        self._earlier, self._chains = earlier, chains
        self._prominence: dict[Phrase, float] = {}
        self._uses: Counter[str] = Counter()
        self._nouns: dict[Chain, str] = {}
        self._at: dict[tuple[int, int], Chain] = {}
        self._main_subjects: set[Phrase] = set()
        self._parts: set[tuple[Chain, str, str]] = set()

    def note(self, tree: Tree, phrase: Phrase) -> None:
        """Take in a phrase that has been given to its entity."""
        chain = self._chains[phrase]
        self._prominence[phrase] = _prominence(tree, phrase)
        self._at[phrase.mention.sentence, phrase.head.id] = chain
        if phrase.role.startswith("nsubj") and phrase.governor == tree.root.id:
            self._main_subjects.add(phrase)
        if phrase.head.tag in ("NOUN", "PROPN"):
            self._nouns[chain] = phrase.head.lemma
            self._uses[phrase.head.lemma] += 1
        if (verb := _verb(tree, phrase)) not in _LIGHT_VERBS and verb:
            self._parts.add((chain, verb, phrase.role))

    def ranked(
        self, tree: Tree, pronoun: Phrase, barred: Collection[Chain], subject: Chain | None
    ) -> list[Phrase]:
        """The latest phrase of each entity that a pronoun can refer to, likeliest first."""
        scores: dict[Chain, float] = {}
        verb, owns = _verb(tree, pronoun), pronoun.role == "nmod:poss"
        owned = tree.token(pronoun.head.head) if owns else pronoun.head
        source = self._at.get((pronoun.mention.sentence, _reporting_thing(tree, pronoun)))
        doer = self._doer(tree, pronoun, subject)
        for distance, phrase in enumerate(reversed(self._earlier[-_PHRASES:])):
            sentences = pronoun.mention.sentence - phrase.mention.sentence
            if sentences > _SENTENCES[pronoun.pronoun]:
                break
            chain = self._chains[phrase]
            fit = getattr(chain.fit, pronoun.pronoun)
            if not fit or chain in barred:
                continue
            noun = self._nouns.get(chain, "")
            if pronoun.pronoun in ("he", "she") and sentences == 1 and phrase in self._main_subjects:
                distance = min(distance, _FARTHEST_SUBJECT)
            score = self._prominence[phrase] + _A_SENTENCE * sentences + _A_PHRASE * distance * (1 + owns)
            score += _AGREEMENT * log(fit) + _OFTEN * log(min(len(chain.phrases), _ENOUGH))
            score += _TOPIC * log(min(self._uses[noun] or 1, _ENOUGH))
            score += _SAME_PRONOUN * (phrase.pronoun == pronoun.pronoun)
            score += _SAME_ROLE * (phrase.role[:5] == pronoun.role[:5])
            if pronoun.role != "nsubj" or pronoun.pronoun == "it":
                score += _SAME_VERB * ((chain, verb, pronoun.role) in self._parts)
            elif sentences <= 1 and phrase.role.startswith("nsubj"):
                score += _SUBJECT_AGAIN
            # What is acted on is seldom what was acting.
            acted_on = pronoun.role in ("obj", "obl") and pronoun.pronoun in ("it", "they")
            score += _NO_SUBJECT * (acted_on and not phrase.role.startswith("nsubj"))
            score += _OWN_SUBJECT * (owns and chain is subject)
            score += _SOURCE * (chain is source) + _DOER * (chain is doer)
            # "The city and its walls"
            beside = owns and not sentences and owned.relation == "conj" and owned.head == phrase.head.id
            score += _FIRST_CONJUNCT * beside
            if pronoun.pronoun == "they" and noun.islower() and kinds.noun_kind(noun) == "thing":
                score += _MINDLESS * (pronoun.role == "nsubj" and verb in _MINDFUL)
                score += _LIFELESS * (owns or pronoun.role == "nsubj")
            scores[chain] = max(score, scores.get(chain, score))
        return [chain.phrases[-1] for chain in sorted(scores, key=scores.__getitem__, reverse=True)]

    def _doer(self, tree: Tree, pronoun: Phrase, subject: Chain | None) -> Chain | None:
        """The unspoken subject of a clause such as "to keep them dry", if the pronoun is its object."""
        verb = tree.token(pronoun.governor) if pronoun.role in ("obj", "iobj") else None
        if not verb or verb.relation != "advcl" or child(tree, verb.id, "nsubj"):
            return None
        main = tree.token(verb.head)
        if main.lemma in _USING and (means := child(tree, main.id, "obj")):
            return self._at.get((pronoun.mention.sentence, means.id))
        if not subject or main.tag != "VERB" or main.lemma in _EQUIPPING or child(tree, main.id, "aux:pass"):
            return None
        can_act = (
            subject.fit.he or subject.fit.she or kinds.noun_kind(self._nouns.get(subject, "")) != "thing"
        )
        return subject if can_act else None


def _verb(tree: Tree, phrase: Phrase) -> str:
    return tree.token(phrase.governor).lemma if phrase.governor else ""


def _reporting_thing(tree: Tree, pronoun: Phrase) -> int:
    """The id of "report" in "the report says that it is safe", or 0. A text is seldom about itself."""
    for clause in ancestors(tree, pronoun.governor) if pronoun.role != "nmod:poss" else ():
        if clause.relation == "ccomp" and tree.token(clause.head).lemma in _REPORTING:
            subject = child(tree, clause.head, "nsubj")
            is_thing = subject and subject.tag == "NOUN" and kinds.noun_kind(subject.lemma) == "thing"
            return subject.id if subject and is_thing else 0
    return 0


def _prominence(tree: Tree, phrase: Phrase) -> float:
    role = phrase.role.partition(":")[0]
    if phrase.role == "nmod" and tree.token(phrase.governor).lemma in _AMOUNTS:
        # "A lot of people" is about the people.
        role = tree.token(phrase.governor).relation.partition(":")[0]
    if phrase.role.endswith(ADVERBIALS) or (role != "nsubj" and phrase.head.lemma in _IDIOMATIC):
        return _ADVERBIAL
    score = _POSSESSOR if phrase.role == "nmod:poss" else _ROLES.get(role, _OTHER_ROLE)
    embedded = any(token.relation.startswith("acl") for token in ancestors(tree, phrase.governor))
    score += _CONJUNCT * (phrase.head.relation == "conj") + _IN_RELATIVE_CLAUSE * embedded
    return score + _VAGUE * (
        phrase.head.tag not in ("NOUN", "PROPN", "PRON") or phrase.head.lemma in _AMOUNTS
    )
