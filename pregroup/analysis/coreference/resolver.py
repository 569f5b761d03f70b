"""One pass over a text, which gives each noun phrase to an earlier entity or to a new one."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace

from pregroup.analysis.coreference import binding, marks
from pregroup.analysis.coreference.chains import Chain
from pregroup.analysis.coreference.identity import identifies
from pregroup.analysis.coreference.kinds import FITS
from pregroup.analysis.coreference.mentions import Mention, Phrase, phrase_at, phrases_of
from pregroup.analysis.coreference.nouns import Directory
from pregroup.analysis.coreference.pronouns import THIRD_PERSON, is_reflexive
from pregroup.analysis.coreference.salience import Salience
from pregroup.analysis.coreference.speakers import quotations
from pregroup.syntax.tree import Token, Tree

# "Both bark" is about both of them. Each has whether it is the whole of them.
_OF_THEM = {"both": True, "all": True, "each": True, "neither": False, "some": False, "most": False}
_QUANTIFIERS = {"every", "each", "no", "everyone", "everybody", "nobody"}


def _is_denied(tree: Tree, predicate: Phrase) -> bool:
    return any(child.lemma in ("not", "no", "never") for child in tree.children[predicate.governor])


class Resolver:
    """`chains` has the entity of each phrase, and `candidates` what each could refer to, likeliest first."""

    def __init__(self, trees: list[Tree]) -> None:
        self.trees = trees
        self.chains: dict[Phrase, Chain] = {}
        self.candidates: dict[Mention, tuple[Mention, ...]] = {}
        self._phrases: dict[Mention, Phrase] = {}
        self._earlier: list[Phrase] = []
        self._directory = Directory()
        self._salience = Salience(self._earlier, self.chains)
        # Entities that are known by a key: a mark's id, a speaker, or the members of a group.
        self._known: dict[Hashable, Chain] = {}
        self._antecedents, self._entities = marks.antecedent_marks(trees), marks.entity_marks(trees)
        self._quotations = quotations(trees)
        # A corpus that declares its marks has them all.
        self._all_marked = bool(self._entities) and "global.Entity" in dict(trees[0].metadata)
        marked: list[list[Mention]] = [[] for _ in trees]
        for mention in (*self._entities, *self._antecedents, *filter(None, self._antecedents.values())):
            marked[mention.sentence].append(mention)
        for sentence, tree in enumerate(trees):
            for phrase in self._in_order(tree, sentence, marked[sentence]):
                self._resolve(tree, phrase)

    def _in_order(self, tree: Tree, sentence: int, marked: list[Mention]) -> list[Phrase]:
        """A sentence's phrases and marked words. The "I" of a quotation waits for the one who says it.

        The one who is addressed comes first, so that "you" is known wherever it stands.
        """
        found = {phrase.mention: phrase for phrase in phrases_of(tree, sentence)}
        for mention in marked:
            token = tree.token(mention.token)
            if mention in found:
                found[mention].predicate &= mention not in self._entities
            elif mention in self._entities or not token.relation.startswith(("flat", "compound", "det")):
                found[mention] = replace(phrase_at(tree, sentence, token), mention=mention, predicate=False)
        self._phrases |= found

        addressed = [phrase for phrase in found.values() if phrase.role == "vocative"]
        # A title is part of the name. Any other noun in it has to be resolved first.
        parts = (part.relation for phrase in addressed for part in tree.children[phrase.head.id])
        has_noun = any(relation.startswith("nmod") and relation != "nmod:desc" for relation in parts)
        is_plain = len(addressed) == 1 and not (marked or has_noun)

        def place(phrase: Phrase) -> tuple[bool, int]:
            if is_plain and phrase in addressed and not phrase.pronoun:
                return False, 0
            quoted = (sentence, phrase.head.id) in self._quotations
            speaks = any(part.pronoun in ("i", "you") for part in phrase.conjuncts or [phrase])
            return quoted and speaks and phrase.mention not in marked, phrase.end

        return sorted(found.values(), key=place)

    def _resolve(self, tree: Tree, phrase: Phrase) -> None:
        self.candidates[phrase.mention] = ()
        chain: Chain | None
        if source := self._mark_on(tree, phrase):
            chain = self._marked(source, phrase)
        elif phrase.mention in self._entities:
            chain = self._by_key(("mark", self._entities[phrase.mention]), phrase)
        elif ("identity", phrase) in self._known:
            chain = self._known["identity", phrase]
        elif phrase.predicate and (chain := self._chain_at(phrase, binding.local_subject(tree, phrase))):
            if chain.phrases[0].form == "demonstrative" and any(phrase.fit):
                # "This is Ann."
                chain.fit = phrase.fit
            if phrase.form != "name" or chain.name or self._directory.find(phrase, None, ()):
                return self._describe(tree, phrase, chain)
        elif phrase.conjuncts:
            chain = self._by_key(frozenset(self._members(phrase)) or phrase, phrase)
        elif self._all_marked:
            chain = None
        elif predicate := self._identified(tree, phrase):
            phrase.form, phrase.pronoun, phrase.fit = "demonstrative", "", predicate.fit
            chain = None if _is_denied(tree, predicate) else self._identity(tree, predicate)
        elif phrase.pronoun in THIRD_PERSON:
            chain = self._third_person(tree, phrase)
        elif phrase.pronoun:
            chain = self._participant(tree, phrase)
        elif phrase.head.text.lower() in _OF_THEM and self._is_bare_subject(tree, phrase):
            chain = self._third_person(tree, replace(phrase, pronoun="they"))
            chain = chain if _OF_THEM[phrase.head.text.lower()] else None
        else:
            chain = self._noun(tree, phrase)
        self._join(tree, phrase, chain or Chain(phrase.fit))

    def _join(self, tree: Tree, phrase: Phrase, chain: Chain) -> None:
        if chain.phrases and not self.candidates[phrase.mention]:
            self.candidates[phrase.mention] = (chain.phrases[-1].mention,)
        chain.phrases.append(phrase)
        chain.learn(phrase)
        chain.members = chain.members or self._members(phrase)
        chain.owner = chain.owner or self._owner(tree, phrase)
        self.chains[phrase] = chain
        self._earlier.append(phrase)
        self._salience.note(tree, phrase)
        if phrase.role == "vocative" and not phrase.pronoun:
            self._address(tree, phrase, chain)
        self._directory.add(tree, phrase, chain)

    def _describe(self, tree: Tree, predicate: Phrase, subject: Chain) -> None:
        """After "Ann is a poet" she may be "the poet". A name stays an entity of its own."""
        if predicate.form in ("name", "pronoun"):
            known = self._directory.find(predicate, None, ()) if predicate.form == "name" else None
            self._join(tree, predicate, known or (subject if predicate.pronoun else Chain(predicate.fit)))
        elif not _is_denied(tree, predicate):
            if predicate.plural and subject.phrases[0].form != "pronoun":
                subject.fit = subject.fit._replace(they=1)
            subject.learn(predicate)
            self._directory.add(tree, predicate, subject)

    def _identified(self, tree: Tree, phrase: Phrase) -> Phrase | None:
        """The predicate that an "it" stands for, if it does."""
        if phrase.pronoun != "it" or not phrase.role.startswith("nsubj"):
            return None
        predicate = self._phrases.get(Mention(phrase.mention.sentence, phrase.governor))
        return predicate if predicate and predicate.predicate and identifies(self.trees, predicate) else None

    def _identity(self, tree: Tree, predicate: Phrase) -> Chain:
        """A noun's owner comes after the "it", and is not known yet."""
        is_owned = binding.child(tree, predicate.head.id, "nmod:poss")
        known = self.chains.get(predicate) or (
            None if is_owned else self._directory.find(predicate, None, ())
        )
        return self._known.setdefault(("identity", predicate), known or Chain(predicate.fit))

    def _address(self, tree: Tree, vocative: Phrase, chain: Chain) -> None:
        """From here on, "you" is the one who was addressed, unless a comment names the addressee."""
        comments = dict(tree.metadata)
        # Whatever the noun, as in "thanks, honey", it is no thing.
        chain.fit = chain.fit._replace(it=0)
        if quotation := self._quotations.get(vocative.mention[:2]):
            self._known["you", quotation.start] = chain
        elif who := comments.get("addressee"):
            self._known.setdefault(("person", who), chain)
        else:
            self._known["you", comments.get("speaker")] = chain

    def _by_key(self, key: Hashable, phrase: Phrase) -> Chain:
        return self._known.setdefault(key, Chain(phrase.fit))

    def _members(self, phrase: Phrase) -> tuple[Chain, ...]:
        return tuple(dict.fromkeys(self.chains[part] for part in phrase.conjuncts if part in self.chains))

    def _owner(self, tree: Tree, phrase: Phrase) -> Chain | None:
        return self._chain_at(phrase, binding.child(tree, phrase.head.id, "nmod:poss"))

    def _chain_at(self, phrase: Phrase, token: Token | None) -> Chain | None:
        """The entity of another word of a phrase's sentence: with its conjuncts, if they are all known."""
        return self._chain(phrase.mention.sentence, token.id) if token else None

    def _chain(self, sentence: int, id: int, whole: bool = True) -> Chain | None:
        found = (self._phrases.get(Mention(sentence, id, group)) for group in (whole, False))
        return next((self.chains[phrase] for phrase in found if phrase in self.chains), None)

    def _mark_on(self, tree: Tree, phrase: Phrase) -> Mention | None:
        """The marked word, if the head of a phrase is one, or its determiner or a part of its name."""
        if not self._antecedents or phrase.conjuncts:
            return None
        parts = [c for c in tree.children[phrase.head.id] if c.relation.startswith(("flat", "det"))]
        places = (Mention(phrase.mention.sentence, token.id) for token in (phrase.head, *parts))
        return next((place for place in places if place in self._antecedents), None)

    def _marked(self, source: Mention, phrase: Phrase) -> Chain | None:
        if (target := self._antecedents[source]) is None:
            return None
        for token in binding.ancestors(self.trees[target.sentence], target.token):
            if chain := self._chain(target.sentence, token.id, phrase.plural):
                return chain
        raise marks.mark_error(self.trees, source, "must point to a noun phrase before it")

    def _barred(self, tree: Tree, phrase: Phrase) -> set[Chain]:
        chains = (self._chain(phrase.mention.sentence, id) for id in binding.disjoint(tree, phrase))
        return set(filter(None, chains))

    def _third_person(self, tree: Tree, phrase: Phrase) -> Chain | None:
        if phrase.role == "appos" and (named := self._chain(phrase.mention.sentence, phrase.governor)):
            return named
        subject = self._chain_at(phrase, binding.local_subject(tree, phrase))
        barred = self._barred(tree, phrase)
        quotation = self._quotations.get(phrase.mention[:2])
        if quotation and quotation.speaker and (speaker := self._chain(*quotation.speaker)):
            barred.add(speaker)
        if is_reflexive(phrase.head):
            for chain in (subject, *sorted(barred, key=lambda chain: chain.phrases[0].mention)):
                if chain and chain.allows(phrase):
                    return chain
            barred = set()
        found = self._salience.ranked(tree, phrase, barred, subject)
        self.candidates[phrase.mention] = tuple(candidate.mention for candidate in found)
        wanting = phrase.pronoun == "they" and not (found and self.chains[found[0]].fit.they >= 0.5)
        if wanting and (group := self._together(phrase, barred)):
            self.candidates[phrase.mention] = ()
            return group
        return self.chains[found[0]] if found else None

    @staticmethod
    def _is_bare_subject(tree: Tree, phrase: Phrase) -> bool:
        return phrase.role.startswith("nsubj") and not tree.children[phrase.head.id]

    def _together(self, phrase: Phrase, barred: set[Chain]) -> Chain | None:
        """The people of the last clause, as in "Ann met Bob. They danced"."""
        recent = [p for p in self._earlier[-8:] if p.mention.sentence >= phrase.mention.sentence - 1]
        people = [p for p in recent if max(self.chains[p].fit[:2]) >= 0.5 and p.role != "nmod:poss"]
        clause = [p for p in people if p.mention[0] == people[-1].mention[0]]
        members = tuple(dict.fromkeys(self.chains[p] for p in clause if p.governor == people[-1].governor))
        if len(members) < 2 or barred.intersection(members):
            return None
        return self._known.setdefault(frozenset(members), Chain(FITS["plural"], members=members))

    def _participant(self, tree: Tree, phrase: Phrase) -> Chain:
        """The entity of "I", "we" or "you"."""
        if quotation := self._quotations.get(phrase.mention[:2]):
            place = {"i": quotation.speaker, "you": quotation.hearer}.get(phrase.pronoun)
            chain = self._chain(*place) if place else None
            return chain or self._by_key((phrase.pronoun, quotation.start), phrase)
        comments = dict(tree.metadata)
        if phrase.pronoun == "we":
            return self._by_key(("we", comments.get("speaker")), phrase)
        who = comments.get("speaker" if phrase.pronoun == "i" else "addressee")
        return self._by_key(("person", who) if who else (phrase.pronoun, comments.get("speaker")), phrase)

    def _noun(self, tree: Tree, phrase: Phrase) -> Chain | None:
        if phrase.head.relation == "appos":
            named = self._chain(phrase.mention.sentence, phrase.head.head, phrase.plural)
            # "Austin, Texas" is two places.
            twice = named and named.name and phrase.form == "name" and not phrase.text.isupper()
            # A person's other name or title is not a second person.
            if named and twice and not named.fit.it and named.allows(phrase):
                twice = False
            if named and not twice and (named.allows(phrase) or phrase.form == "name"):
                return named
        barred = () if phrase.head.relation == "conj" else self._barred(tree, phrase)
        known = self._directory.find(phrase, self._owner(tree, phrase), barred)
        if known and self._is_relative(tree, phrase, known):
            return None
        return known or self._anticipated(tree, phrase)

    def _is_relative(self, tree: Tree, name: Phrase, known: Chain) -> bool:
        """Whether "Lopez, her brother" is a new Lopez: the known one is no brother, or is the only "her"."""
        noun = binding.child(tree, name.head.id, "appos") if name.form == "name" else None
        owner = noun and binding.child(tree, noun.id, "nmod:poss")
        if not noun or not owner or noun.lemma in known.words:
            return False
        described, pronoun = (phrase_at(tree, name.mention.sentence, word) for word in (noun, owner))
        if described.fit.it or pronoun.pronoun not in ("he", "she"):
            return False
        owners = {self.chains[each] for each in self._salience.ranked(tree, pronoun, (), None)}
        return not known.allows(described) or owners == {known}

    def _anticipated(self, tree: Tree, phrase: Phrase) -> Chain | None:
        """The pronoun of an opening clause that had no antecedent, as in "When she left, Ann smiled"."""
        subject = binding.child(tree, phrase.governor, "nsubj")
        # In "After her talk, every student thanked Ann", a name is likelier than the quantifier.
        quantified = subject and any(w.lemma in _QUANTIFIERS for w in (subject, *tree.children[subject.id]))
        own = (word for word in tree.children[phrase.governor] if quantified and word.tag == "PROPN")
        names = [phrase_at(tree, phrase.mention.sentence, word) for word in own if "obj" in word.relation]
        is_name = any(name.head == phrase.head for name in names)
        if not (is_name or phrase.role.startswith("nsubj")):
            return None
        for other in reversed(self._earlier[-8:]):
            chain = self.chains[other]
            if other.mention.sentence == phrase.mention.sentence and other is chain.phrases[0]:
                path = binding.ancestors(tree, other.governor)
                opening = any(t.head == phrase.governor and t.relation in ("advcl", "obl") for t in path)
                unmarked = other.mention not in self._antecedents
                free = len(chain.phrases) == 1 if is_name else not any(map(chain.allows, names))
                if other.pronoun in THIRD_PERSON and opening and unmarked and free and chain.allows(phrase):
                    return chain
        return None
