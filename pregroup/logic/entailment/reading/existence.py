"""A second reading, in which a thing that is spoken of need not exist unless there are grounds for it."""

from collections.abc import Iterator

from pregroup.analysis.coreference.kinds import noun_kind
from pregroup.logic.entailment.english import wordnet, words
from pregroup.logic.entailment.english.words import WORDS
from pregroup.logic.entailment.reading.occasions import may_be_rule, subjects_of
from pregroup.logic.entailment.reading.tense import is_dated, is_ongoing, time_of
from pregroup.logic.entailment.trees import (
    Use,
    changed,
    first_conjunct,
    head_of,
    is_bare,
    is_definite,
    is_indefinite,
    lemmas_of,
    markers_of,
    noted,
    related,
)
from pregroup.syntax.tree import Token, Tree

# The mark of a noun that may describe only what is proposed, feared or supposed, and that context's name.
UNREAL = "unreal"
# Its value on the subject of what may be a rule.
CASE = "Case"


def as_unreal(tree: Tree, noun: Token) -> Iterator[Token]:
    """There need be no tax after "rejected a tax", and no siren after "sings better than a siren"."""
    first = first_conjunct(tree, noun)
    if first.relation.startswith(("nsubj", "obl:agent")) and _is_any(tree, noun, head_of(tree, first)):
        yield noted(noun, UNREAL, CASE)
    # Whether there is "a kind of tax" turns on whether there is a tax.
    elif _is_doubtful(tree, noun) and not (noun.lemma in WORDS["composing"] and related(tree, noun, "nmod")):
        yield noted(noun, UNREAL)


def unreal_alike(marked: list[Use], tree: Tree) -> Tree:
    """A noun is read in one way wherever it has the same role, whatever its clause's tense or subject."""
    roles = {_role(*use) for use in marked}
    alike = (noun for noun in tree.tokens if not noun.note(UNREAL) and _role(tree, noun) in roles)
    return changed(tree, (noted(noun, UNREAL) for noun in alike))


def _role(tree: Tree, noun: Token) -> tuple[str, str, str]:
    first = first_conjunct(tree, noun)
    marker = min(markers_of(tree, noun), default="obj" if first.relation == "nsubj:pass" else first.relation)
    return noun.lemma, marker, head_of(tree, first).lemma


def _is_doubtful(tree: Tree, noun: Token) -> bool:
    first, markers = first_conjunct(tree, noun), markers_of(tree, noun)
    universal = lemmas_of(tree, noun, "det") & {"every", "each", "all"}
    measure = is_dated(noun) or (lemmas_of(tree, noun, "nummod") and "than" in markers)
    definite, host = is_definite(tree, noun), head_of(tree, first)
    # "The concert" may be one that was only planned, and "the need" one that is gone.
    given = definite and (_is_solid(tree, noun) or first.relation.startswith("nsubj"))
    if noun.tag != "NOUN" or measure or universal or given:
        return False
    if lemmas_of(tree, first, "cop") or not first.head:
        return bool(markers) and not (definite or (words.is_solid(noun) and markers <= WORDS["after_be"]))
    if first.relation in ("obj", "nsubj:pass"):
        return not (_is_affected(tree, noun, host) and (definite or _is_at_hand(tree, noun, host)))
    placed = markers and first.relation != "obl:agent"
    return bool(placed) and (_is_doubtful(tree, host) or not _is_present(tree, noun, host))


def _is_solid(tree: Tree, noun: Token) -> bool:
    """Whether a noun is solid, or has a solid sense that its preposition picks, as in "on the table"."""
    return words.is_solid(noun) or bool(markers_of(tree, noun) & WORDS["settings"] and words.is_place(noun))


def _is_any(tree: Tree, subject: Token, said: Token) -> bool:
    """Whether a subject may be only a rule's case: "a late payment", "heavy rain", "the winner"."""
    counted = related(tree, subject, "nummod") and not wordnet.is_ever(subject.lemma, "organism")
    amount = is_bare(tree, subject) or (counted and not words.is_living(subject))
    one = lemmas_of(tree, subject, "det") == {"the"} and subject.feature("Number") == "Sing"
    state = said.lemma in WORDS["states"] or wordnet.field_of(said.lemma) in WORDS["state_fields"]
    role = one and words.is_role(subject) and not state
    acts = said.tag == "VERB" and said.lemma not in WORDS["holding"] and time_of(said, tree) != "future"
    case = is_indefinite(tree, subject) or ((amount or role) and acts)
    return bool(case and subject.tag == "NOUN" and not is_dated(subject)) and may_be_rule(tree, said)


def _is_affected(tree: Tree, noun: Token, verb: Token) -> bool:
    """Whether a verb can only be done to a thing that there is."""
    field, living, subjects = wordnet.field_of(verb.lemma), words.is_living(noun), subjects_of(tree, verb)
    # A painted man is none, and a house that is being built is none yet.
    feigned = living and (field == "creation" or verb.lemma in WORDS["feigning"])
    unfinished = verb.lemma in WORDS["making"] and is_ongoing(verb, tree)
    kind = field in ("emotion", "cognition") and not related(tree, noun, "det", "nummod", "nmod:poss")
    shown = verb.lemma in WORDS["showing"]
    if feigned or unfinished or kind or (shown and any(_may_picture(each, noun) for each in subjects)):
        return False
    if "_".join([verb.lemma, *lemmas_of(tree, verb, "compound:prt")]) in WORDS["extensional"]:
        return True
    # What was done to someone was done to someone real, unless it was done in the mind.
    met = living and field in ("social", "communication", "competition", "possession")
    met = met and (verb.lemma not in WORDS["at_a_distance"] or is_definite(tree, noun))
    answered = verb.lemma in WORDS["answering"] and noun.lemma in WORDS["bids"]
    if answered or (met and not may_be_rule(tree, verb)):
        return True
    # Whoever pushes a stadium moves nothing, a council has no hands, and a new scanner may be a plan.
    urged = verb.lemma in WORDS["urging"] and lemmas_of(tree, noun, "amod") & WORDS["novel"]
    moves = wordnet.is_kind_of(verb.lemma, "move", wordnet.TRANSITIVE)
    fixed = moves and wordnet.is_ever(noun.lemma, *WORDS["fixtures"])
    bodies = (each for each in subjects if each.lemma not in WORDS["gangs"])
    handless = field != "possession" and any(noun_kind(each.lemma) == "group" for each in bodies)
    return words.is_tangible(noun) and words.is_physical(verb) and not (fixed or handless or urged)


def _has_content(noun: Token) -> bool:
    """Whether a noun may be of what tells of other things, as a plan, a film and a map do."""
    return noun.tag == "NOUN" and (not words.is_body(noun) or wordnet.is_ever(noun.lemma, "creation"))


def _may_picture(host: Token, noun: Token) -> bool:
    """A flag with a dragon has no animal, as a farm or a cage may."""
    houses = words.is_living(host) or host.tag != "NOUN" or wordnet.is_ever(host.lemma, *WORDS["abodes"])
    fabled = wordnet.is_mainly(noun.lemma, "imaginary-being") and not words.is_living(host)
    return _has_content(host) or fabled or (wordnet.is_ever(noun.lemma, "animal") and not houses)


def _is_at_hand(tree: Tree, noun: Token, verb: Token) -> bool:
    """Not so the leaks of "the valve stops leaks", nor the factory of "will open a factory"."""
    if not may_be_rule(tree, verb):
        return True
    subjects = subjects_of(tree, verb)
    if time_of(verb, tree) == "future" or any(_is_any(tree, each, verb) for each in subjects):
        return False
    counted = is_indefinite(tree, noun) or related(tree, noun, "nummod")
    return verb.lemma in WORDS["holding"] or bool(counted and all(map(words.is_living, subjects)))


def _is_present(tree: Tree, noun: Token, host: Token) -> bool:
    """Whether a preposition says where, when or with whom, unlike that of "decided on a factory"."""
    markers, solid = markers_of(tree, noun), _is_solid(tree, noun)
    # "Next to a tree" and "out of a door" may hang on their first words.
    host = head_of(tree, host) if host.tag == "ADV" else host
    thing = host.tag in ("NOUN", "PROPN", "PRON", "NUM") and not _has_content(host)
    pictured = thing and "with" in markers and _may_picture(host, noun)
    thing = thing and not pictured
    if markers == {"of"}:
        # There need be no murder for a man to be cleared of.
        part = thing and not wordnet.is_mainly(noun.lemma, "event", "state")
        return part or host.lemma in WORDS["composing"] or is_definite(tree, noun)
    if "for" in markers:
        return words.is_living(noun) and _serves(tree, host)
    if markers & WORDS["standards"] or host.lemma in WORDS["likening"]:
        return False
    bodily = host.tag == "VERB" and (words.is_physical(host) or host.lemma in WORDS["on_the_spot"])
    # A verb that lacks nothing has no preposition of its own, as "hinted at" and "believed in" have.
    whole = host.lemma in WORDS["whole_deeds"] or related(tree, host, "obj", "nsubj:pass")
    governed = host.tag == "VERB" and not whole and markers & {"at", "in"}
    literal = thing or bodily or (markers <= WORDS["locating"] and not governed)
    if may_be_rule(tree, host):
        return literal and words.is_body(noun) and (thing or host.lemma in WORDS["whole_deeds"])
    met = words.is_living(noun) and markers <= {"to", "with", "from", "by"} and not pictured
    happened = markers & WORDS["causing"] or (literal and markers <= {"in", "at", "with"})
    return bool(met or happened or (literal and solid))


def _serves(tree: Tree, host: Token) -> bool:
    """One works or bakes a cake for a real person, but may make room for one who is not yet born."""
    made = host.tag == "NOUN" or host.lemma in WORDS["providing"]
    gifts = filter(words.is_solid, [host] if host.tag == "NOUN" else related(tree, host, "obj"))
    given = made and any(related(tree, gift, "det", "nmod:poss") for gift in gifts)
    return given or host.lemma in WORDS["serving"]
