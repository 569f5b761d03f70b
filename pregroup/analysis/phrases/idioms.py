"""Small words whose meaning is not where a tree hangs them, moved to where the rules will find it."""

from itertools import pairwise

from pregroup.analysis.numerals import SHORT
from pregroup.analysis.phrases import english
from pregroup.analysis.phrases.amounts import is_predicate
from pregroup.analysis.phrases.attitudes import IMPLICATIONS
from pregroup.analysis.phrases.cursor import Cursor
from pregroup.analysis.phrases.hedges import is_predicted
from pregroup.analysis.phrases.nodes import Node, deny, gap
from pregroup.analysis.phrases.phrase import UntreatedError
from pregroup.analysis.phrases.spans import Line, everywhere

_OPENERS = {
    phrase.split()[0] for phrase in (*english.CONDITIONAL_PHRASES, *english.PREPOSITIONS, "if", "not")
}


def _phrases(line: Line) -> None:
    words = line.words
    for at, word in enumerate(words):
        cursor = Cursor(words, at)
        if not word.head or word.word not in _OPENERS:
            continue
        if cursor.skip("if and only if") and words[cursor.at :]:
            _mark_condition(words[at : cursor.at], words[cursor.at], "iff")
        elif cursor.skip(*english.CONDITIONAL_PHRASES) and _opens_condition(words, at, cursor.at):
            if not _mark_condition(words[at : cursor.at], words[cursor.at], "if"):
                raise UntreatedError("a condition", word)
        elif (cursor := Cursor(words, at)).skip(*english.PREPOSITIONS):
            _join_preposition(words[at : cursor.at])
        elif Cursor(words, at).skip("not only"):
            _not_only(words[at:])


def _pairs(line: Line) -> None:
    for node, after in pairwise(words := line.words):
        if node.head and after.head:
            _pair(node, after, words)


def _free_choices(line: Line) -> None:
    words = line.words
    for before, node in zip(["", *(word.word for word in words)], words, strict=False):
        free = node.head and node.word in english.FREE_CHOICE
        if free and (before == "than" or (not line.asking and _is_free(node, line))):
            node.reword(english.FREE_CHOICE[node.word])


def _short_magnitudes(line: Line) -> None:
    """ "10k followers", and "$5m", whose "m" is no metres. "A 10k race" is one race."""
    for number, node in pairwise(line.words):
        money = line.word(number.id - 1).lower() in english.CURRENCIES
        if (name := SHORT.get(node.word)) and number.tag == "NUM" and (money or node.lemma == name):
            if not money and (noun := node.head) and noun.tag == "NOUN" and not noun.plural:
                node.absorb_spent([number])
                name, node.relation = number.word + node.word, "compound"
            node.reword(name)
            node.tag = "NUM"


def _question(line: Line) -> None:
    if len(words := line.words) > 2 and words[0].word in english.WH_WORDS and line.asking:
        _fronted_question(words[0], words[1])


def _pair(first: Node, second: Node, words: list[Node]) -> None:
    """Two words that are one: "no longer", "all but", "next to"."""
    phrase, rest = f"{first.word} {second.word}", Cursor(words, words.index(second) + 1)
    adverbial = "advmod" in (first.kind, second.kind) and not second.find("obl")
    attributive = second.kind == "amod" and second.head and second.head.id > second.id
    if phrase.replace(" ", "-") in english.RECIPROCALS and not attributive:
        first.spell([second])
        first.tag = "PRON"
    elif adverbial and phrase in english.NEGATIVE_ADVERBS:
        second.absorb_spent([first])
        second.reword(english.NEGATIVE_ADVERBS[phrase])
    elif phrase in ("no more", "any more") and (noun := _further(second, words)):
        first.tag, second.tag, second.lemma, second.whole = "DET", "ADJ", "more", True
        first.attach(noun, "det")
        second.attach(noun, "amod")
    elif phrase in ("de facto", "de jure"):
        second.spell([first])
    elif phrase == "at least" and rest.skip("a few", "a couple", "some", "several", "many", "most"):
        # "At least a few" says no more than "a few".
        words[words.index(second) + 1].absorb_spent([first, second])
    elif phrase == "all but" and (said := _qualified_by(second, words)):
        second.absorb_spent([first])
        second.reword("almost")
        second.tag = "ADV"
        second.attach(said, "advmod")
    elif phrase == "at all" and _only_stresses(second, words):
        second.absorb_spent([first])
        second.detach().spend()
    elif phrase in ("next to", "close to") and second.kind == "case" and second.head:
        if first.is_leaf() and first.kind in ("advmod", "amod"):
            first.tag = "ADP"
            first.attach(second.head, "case")
        elif first.word == "next":
            _join_preposition([first, second])


def _further(more: Node, words: list[Node]) -> Node | None:
    """The noun of "no more big ideas". "No more important idea" and one with "than" compare."""
    adjective = next((word for word in words if word.id == more.id + 1 and word.kind == "amod"), None)
    noun = adjective.head if adjective and all(word.word != "than" for word in words) else None
    return noun if noun and noun.plural else None


def _join_preposition(phrase: list[Node]) -> None:
    """The noun after "in addition to" takes the place of "addition"."""
    *opening, last = phrase
    middle, noun = opening[-1], last.head
    if noun and noun.head is middle and middle.head and last.kind in ("case", "mark"):
        adverbial = "advcl" if last.kind == "mark" else "obl"
        noun.succeed(middle)
        noun.relation = adverbial if middle.kind in ("obl", "advmod") else middle.relation
        for child in [child for child in middle.children if child not in phrase]:
            child.attach(noun)
        last.spell(opening)


def _reported(verb: Node, clause: Node) -> None:
    """ "Ann, he said, has left" is that he said so."""
    reports = verb.set_off and verb.tag == "VERB" and len(verb.find("nsubj")) == 1
    reports = reports and not verb.find("obj", "ccomp", "xcomp", "mark", "cc", "obl", "conj")
    clause = clause.head if clause.kind == "nsubj" and clause.head else clause
    if verb.kind == "parataxis" and reports and clause.head and clause.find("nsubj"):
        verb.attach(clause.head, clause.relation)
        clause.attach(verb, "ccomp")


def _governed(clause: Node, verb: Node) -> None:
    """ "Kept Bob from leaving" has a complement, of which Bob is the subject."""
    word = clause.subordinator if clause.kind == "advcl" else ""
    if word not in ("", "to") and f"{verb.lemma}_{word}" in IMPLICATIONS:
        clause.relation = "xcomp"
        for noun in verb.find("obj") if clause.understood else ():
            clause.understood = gap(clause, "nsubj", noun.refers or noun.id).detach()


def _inverted(clause: Node, main: Node) -> None:
    """ "Had Ann left" is "if Ann had left"."""
    full = clause.kind == "advcl" and clause.find("nsubj", "expl")
    if full and (first := clause.start).word in ("had", "were", "should"):
        first.lemma = "be" if first.word == "should" else first.lemma
        _put_marker(clause, first, "if")
    elif clause.kind == "advcl" and not full and clause.id < main.id and _supposes(clause, main):
        _put_marker(clause, clause, "if")


def _supposes(participle: Node, main: Node) -> bool:
    """Whether it is a condition, as in "Left untreated, the infection spreads"."""
    bare = not participle.find("mark", "case", "aux") and participle.start is participle
    bare = bare and participle.lemma not in english.SITUATING
    passive = participle.tag == "ADJ" or participle.token.feature("Tense") == "Past"
    ruled = is_predicted(main) or (participle.lemma in english.SUPPOSING and not main.past)
    return bare and passive and ruled


def _lacked(thing: Node, verb: Node) -> None:
    """To lack is not to have."""
    if verb.lemma == "lack" and verb.tag == "VERB" and thing.kind == "obj":
        verb.lemma = "have"
        deny(verb)


def _anything_but(said: Node, anything: Node) -> None:
    """To be "anything but shy" is not to be shy."""
    if anything.word in ("anything", "everything") and is_predicate(anything):
        for but in said.find("case", "cc", among={"but"}, where=lambda word: word.id == anything.id + 1):
            said.succeed(anything)
            said.relation = anything.relation
            said.absorb_spent([anything])
            but.reword("not")
            but.relation = "advmod"


def _own(word: Node, noun: Node) -> None:
    if word.word == "own" and word.kind == "amod" and noun.find("nmod:poss"):
        noun.absorb_spent([word])


def _none(no: Node, head: Node) -> None:
    """In "has no more ideas", "no" is the noun's determiner."""
    if no.word == "no" and no.kind == "advmod" and not head.find("obl", "fixed"):
        noun = next((each for each in no.ancestors() if each.kind not in ("advmod", "amod")), head)
        if noun.tag == "NOUN" and not noun.find("det", "nummod", "cop"):
            no.tag = "DET"
            no.attach(noun, "det")


def _raised(negation: Node, adverb: Node) -> None:
    """In "has never before seen" and "did not even try", it is the verb that is denied."""
    verb = adverb.head if adverb.kind == "advmod" else None
    if verb and negation.word in english.NEGATIONS and negation.id < adverb.id < verb.id:
        subjects = verb.find("nsubj", where=lambda subject: subject.id > adverb.id)
        negation.attach(adverb if subjects or verb.tag != "VERB" else verb)


def _paired(word: Node, head: Node) -> None:
    """ "For or against" is one preposition, and "may or may not" one auxiliary."""
    if word.kind in ("case", "aux", "cop") and word.find("conj"):
        rest = word.descendants()[1:]
        rest += head.find("advmod", where=lambda each: each.word == "not" and each.id == rest[-1].id + 1)
        if any(each.tag not in ("ADP", "ADV", "AUX", "CCONJ", "PART", "SCONJ", "SYM") for each in rest):
            raise UntreatedError("a coordination of part of a phrase", word)
        word.spell(rest)


def _qualified_by(but: Node, words: list[Node]) -> Node | None:
    """The predicate in "all but won" and "is all but certain"."""
    said = next((word for word in words if word.id == but.id + 1), None)
    return said if said and said.tag in ("VERB", "ADJ") and said.kind not in ("conj", "amod") else None


def _only_stresses(word: Node, words: list[Node]) -> bool:
    """The "all" of "not tired at all", but not that of "not open at all hours"."""
    denied = any(other.word in english.LICENSERS for other in words if other.id < word.id)
    alone = [child.word for child in word.children] == ["at"]
    return denied and alone and word.kind in ("obl", "nmod", "advmod")


def _opens_condition(words: list[Node], start: int, end: int) -> bool:
    """Not so in "Ann provided food", nor in "as long as the road"."""
    phrase = words[start:end]
    if any(word.tag == "ADJ" or word.kind == "root" or word.find("nsubj", "aux", "obj") for word in phrase):
        return False
    clauses = (node for after in words[end : end + 1] for node in [after, *after.ancestors()])
    joins = any(word.kind in ("mark", "advcl", "advmod", "obl", "case") for word in phrase)
    return joins and any(node.id >= words[end].id and node.find("nsubj", "expl") for node in clauses)


def _mark_condition(phrase: list[Node], after: Node, marker: str) -> bool:
    """Parsers hang the words of "if and only if" every which way. They mark the clause that follows."""
    condition = next((node for node in [after, *after.ancestors()] if node.find("nsubj", "expl")), None)
    above = (node for word in (condition, phrase[0]) if word for node in word.ancestors())
    main = next((node for node in above if node.head and node not in (*phrase, condition)), None)
    if not (condition and main and condition not in phrase and condition not in main.ancestors()):
        return False
    condition.attach(main, "advcl")
    condition.absorb_spent(phrase)
    _put_marker(condition, phrase[-1], marker)
    return True


def _put_marker(clause: Node, place: Node, word: str) -> None:
    marker = gap(clause, "mark")
    marker.token, marker.lemma = place.token._replace(text=word), word


def _not_only(words: list[Node]) -> None:
    """ "Not only Ann but also Bob" is Ann and Bob."""
    but = next((at for at, word in enumerate(words) if word.word == "but"), None)
    if but is None or but + 2 >= len(words):
        return
    words[2].absorb_spent(words[:2])
    if words[but + 1].word == "also":
        words[but + 2].absorb_spent([words[but + 1]])


def _is_free(word: Node, line: Line) -> bool:
    """ "Any dog barks", "can read any book" and "helps anyone who asks", after nothing negative."""
    noun = word.head if word.kind == "det" and word.head else word
    earlier = {other.word for other in line.by_id.values() if other.id < word.id}
    main = [noun, *noun.ancestors()][-2]
    inverted = any(child.id < word.id for child in main.find("expl", "aux", "cop"))
    if noun in main.find("nsubj") and word.id < main.id and not inverted:
        return earlier.isdisjoint(("hardly", "not"))
    described = noun.head is main and noun.find("acl:relcl") and not noun.find("case")
    described = described and main.lemma not in english.SEEKING | {"have", "lack"}
    free = described or main.find("aux", among=("can", "may"))
    return bool(free) and earlier.isdisjoint(english.LICENSERS | english.RARITY | {"barely", "scarcely"})


def _fronted_question(word: Node, after: Node) -> None:
    """Join "which of" or "which two" to its noun, and a stranded preposition to the question's phrase."""
    noun = after.head
    partitive = (word.word, after.word) == ("which", "of")
    if partitive and word.head and noun and noun.head is word and noun.tag == "NOUN":
        noun.absorb([after])
        noun.attach(word.head, word.relation)
        word.hand_over(noun)
        word.attach(noun, "det")
    elif word.word == "which" and word.is_leaf() and after.kind == "nummod" and noun:
        word.attach(noun, "det")
    phrase = word.head if word.kind in ("det", "nmod:poss") and word.head else word
    if (verb := phrase.head) is None or phrase.kind not in ("obj", "iobj", "obl") or phrase.find("case"):
        return
    if stranded := verb.find("obl", where=lambda child: child.tag == "ADP" and child.is_leaf()):
        phrase.relation = "iobj" if (phrase.kind, stranded[0].word) == ("iobj", "to") else "obl"
        stranded[0].attach(phrase, "case")


_LOCAL = everywhere(_reported, _governed, _inverted, _lacked, _anything_but, _none, _own, _paired, _raised)
RULES = (_phrases, _pairs, _free_choices, _short_magnitudes, _question, *_LOCAL)
