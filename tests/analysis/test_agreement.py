"""A sentence's diagram and its term give each verb the same arguments: those that it was generated with."""

import itertools
import random

import pytest

import pregroup
from pregroup import Token, Tree, logic
from pregroup.logic.terms.expressions import Application, Builtin, Constant, Lambda, Variable

WORDS = {
    "noun": "dog cat fox owl bee cow pig hen rat elk ant bat ape yak eel emu ram ewe doe cod jay kid boy nun",
    "intransitive": "sneeze sleep smile laugh yawn cough sigh snore nod grin frown weep",
    "transitive": "chase bite catch kick hug kiss lick push pull wash paint cook grab rescue",
    "ditransitive": "give send show lend",
    "subject control": "want hope plan",
    "object control": "persuade urge ask",
    "promise": "promise",
    "raising": "seem tend",
    "saying": "say think claim",
}
VERBS = {kind: words.split() for kind, words in WORDS.items()}
NOUNS = VERBS.pop("noun")
FINITE, BARE, PASSIVE = "Tense=Past|VerbForm=Fin", "VerbForm=Inf", "Tense=Past|VerbForm=Part"


class Phrase:
    def __init__(self, lemma, tag, features=""):
        self.lemma, self.tag, self.features, self.parts = lemma, tag, features, [("", self)]

    def before(self, relation, phrase):
        self.parts.insert(0, (relation, phrase))
        return self

    def after(self, relation, phrase):
        self.parts.append((relation, phrase))
        return self

    def rows(self, head=None, relation="root"):
        for own, part in self.parts:
            yield from part.rows(self, own) if own else [(self, head, relation)]


class Sentence:
    """A random sentence in which no noun or verb comes twice. `truth` has each verb's nouns, by role."""

    def __init__(self, rng):
        self.rng, self.truth = rng, {}
        self.words = {kind: rng.sample(words, len(words)) for kind, words in {**VERBS, "noun": NOUNS}.items()}
        rows = list(self.clause(2).rows())
        ids = {None: 0} | {word: id for id, (word, _, _) in enumerate(rows, 1)}
        tokens = [
            Token(ids[word], word.lemma, word.lemma, word.tag, ids[head], relation, word.features)
            for word, head, relation in rows
        ]
        self.tree = Tree(tuple(tokens), " ".join(token.text for token in tokens))

    def verb(self, kind, form, *nouns):
        verb = Phrase(self.words[kind].pop(), "VERB", form)
        self.truth[verb.lemma] = tuple(noun.lemma for noun in nouns)
        return verb

    def clause(self, depth):
        subject = self.noun(depth)
        if self.rng.random() < 0.15:
            patient, agent = subject, self.noun(depth - 1).before("case", Phrase("by", "ADP"))
            verb = self.verb("transitive", PASSIVE, agent, patient).after("obl:agent", agent)
            return verb.before("aux:pass", Phrase("be", "AUX", FINITE)).before("nsubj:pass", patient)
        return self.predicate(subject, depth, FINITE).before("nsubj", subject)

    def noun(self, depth):
        noun = Phrase(self.words["noun"].pop(), "NOUN", "Number=Sing").before("det", Phrase("a", "DET"))
        kind = self.rng.randrange(10) if depth > 0 else 9
        pronoun = Phrase("that", "PRON", "PronType=Rel")
        if kind == 0:
            return noun.after("acl:relcl", self.predicate(noun, depth - 1, FINITE).before("nsubj", pronoun))
        if kind == 1:
            agent = self.noun(0).before("case", Phrase("by", "ADP"))
            return noun.after("acl", self.verb("transitive", PASSIVE, agent, noun).after("obl:agent", agent))
        if kind < 5:
            agent, wants = self.noun(0), self.rng.random() < 0.4
            clause = verb = self.verb("transitive", BARE if wants else FINITE, agent, noun)
            if wants:
                clause = self.verb("subject control", FINITE, agent).after("xcomp", self.to(verb))
            clause.before("nsubj", agent)
            if kind == 2:
                # The pronoun is the inner verb's, and stands before the whole clause.
                clause.before("obj", pronoun)
                pronoun.rows = lambda *_: [(pronoun, verb, "obj")]
            return noun.after("acl:relcl", clause)
        return noun

    def to(self, verb):
        return verb.before("mark", Phrase("to", "PART"))

    def predicate(self, subject, depth, form):
        kind = self.rng.choice([*VERBS, "and", "and", "shared object"] if depth > 0 else list(VERBS)[:3])
        conjunction = Phrase("and", "CCONJ")
        if kind == "and":
            first, second = self.predicate(subject, 0, form), self.predicate(subject, depth - 1, form)
            return first.after("conj", second.before("cc", conjunction))
        if kind == "intransitive":
            return self.verb(kind, form, subject)
        if kind == "saying":
            return self.verb(kind, form, subject).after("ccomp", self.clause(depth - 1))
        if kind in ("subject control", "raising"):
            verb = self.verb(kind, form, *[subject] * (kind != "raising"))
            return verb.after("xcomp", self.to(self.predicate(subject, depth - 1, BARE)))
        other = self.noun(depth - 1)
        if kind == "transitive":
            return self.verb(kind, form, subject, other).after("obj", other)
        if kind == "ditransitive":
            gift = self.noun(0)
            return self.verb(kind, form, subject, other, gift).after("iobj", other).after("obj", gift)
        if kind == "shared object":
            first, second = (self.verb("transitive", form, subject, other) for _ in range(2))
            first.after("conj", second.before("cc", conjunction))
            self.rng.choice([first, second]).after("obj", other)
            return first
        complement = self.predicate(subject if kind == "promise" else other, depth - 1, BARE)
        return self.verb(kind, form, subject, other).after("iobj", other).after("xcomp", self.to(complement))


def sentences(count):
    rng = random.Random(0)
    while count:
        try:
            yield Sentence(rng)
        except IndexError:  # It ran out of words.
            continue
        count -= 1


def by_wires(diagram):
    """Each verb's nouns, found by following its wires back through whatever is not a tensor."""
    ports = [(index, port) for index, word in enumerate(diagram.words) for port in range(len(word.type))]
    partner = {ports[a]: ports[b] for cup in diagram.cups for a, b in itertools.permutations(cup)}

    def source(index, port):
        word = diagram.words[index]
        node = next((node for node in word.wiring.nodes if port in node.outputs), None)
        if node is None:
            return source(*partner[index, port])
        return word.lemma if node.kind in ("word", "unit") else source(index, node.inputs[0])

    found = {}
    for index, word in enumerate(diagram.words):
        for node in word.wiring.nodes:
            if node.kind == "word" and word.tag == "VERB":
                inputs = dict(zip(node.roles, node.inputs, strict=True))
                roles = [role for role in ("subject", "indirect", "object") if role in inputs]
                found[word.lemma] = tuple(source(index, inputs[role]) for role in roles)
    return found


def by_variables(term):
    """Each verb's nouns, found from the restrictors of the variables to which it is applied."""
    found = {}

    def atom(term):
        parts = [term.function, *term.arguments] if isinstance(term, Application) else [None]
        parts = parts[1:] if parts[0] in (Builtin("prop"), Builtin("reln")) else parts
        names = [part.name for part in parts[1:] if isinstance(part, Variable)]
        return (parts[0].name, names) if isinstance(parts[0], Constant) else ("", [])

    def visit(term, nouns):
        name, variables = atom(term)
        if any(name in verbs for verbs in VERBS.values()):
            found[name] = tuple(nouns[variable] for variable in variables if nouns.get(variable))
        sets = [part for part in term.parts if isinstance(part, Lambda)]
        said = (atom(part) for each in sets for part in each.walk())
        noun = next((name for name, of in said if name in NOUNS and of == [sets[0].variable]), "")
        for part in term.parts:
            visit(part, nouns | {part.variable: noun} if part in sets else nouns)

    visit(term, {})
    return found


@pytest.mark.parametrize("read", ["diagram", "term"])
def test_each_verb_has_the_arguments_that_it_was_generated_with(read):
    for sentence in sentences(200):
        if read == "diagram":
            found = by_wires(pregroup.parse(sentence.tree))
        else:
            found = by_variables(next(iter(logic.readings(sentence.tree))))
        assert found == sentence.truth, sentence.tree.text
