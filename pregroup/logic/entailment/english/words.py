"""What entailment knows of English that WordNet does not: prepositions, particles, kinds of adjective."""

from pregroup.analysis.coreference.pronouns import PRONOUNS, REFLEXIVE, THIRD_PERSON
from pregroup.logic.entailment.english import wordnet
from pregroup.logic.translation.english import word_set

TABLE = "table"


def _pairs(text: str) -> frozenset[tuple[str, str]]:
    """In `a b > c d`, each word on the left implies each on the right. With no `>`, all are synonyms."""
    rules = [rule.partition(">") for rule in text.split(";")]
    return frozenset(
        (a, b) for left, _, right in rules for a in left.split() for b in (right or left).split()
    )


ANAPHORS = frozenset(
    form for form in PRONOUNS if PRONOUNS[form] in THIRD_PERSON and not form.endswith(REFLEXIVE)
)
EXACT = word_set("exactly precisely only just all both")
PEOPLE = word_set("person people somebody")
# A name is a person's unless WordNet says that it is one of these.
IMPERSONAL = word_set("location land body-of-water time-period organization language")

_IMPLIED = _pairs(
    """person people somebody; boy girl > child kid; man boy > male; woman girl > female; woman lady; man guy;
    cap > hat; motorcycle motorbike; clothing > clothes; noodle meat > food;
    photo photograph > picture; trail > path; lawn > grass;
    cola coke lemonade > soda; penny nickel dime quarter > coin; rose tulip daisy > flower;
    beach > shore; strum > play; little small; outside outdoors; inside indoors;
    in inside within; into through > in; on upon; onto atop across along > on; under beneath underneath below;
    over above; beside next-to alongside; near nearby close-to; beside next-to alongside against > near by;
    toward towards; out-of off off-of > from; among amongst; before prior-to"""
)
# People who describe one scene use these for each other, though they are not quite synonyms.
LOOSELY_ALIKE = _pairs(
    "cut slice chop chop-up cut-up; beach shore seashore sea-shore; lawn grass; piano > keyboard"
)
_OPPOSED = _pairs(
    """inside > outside; above over > below under; before > after; indoors > outdoors;
    win > lose; pass > fail; accept > reject; like love > dislike hate; agree > disagree; hit catch > miss"""
)
# WordNet has these from a familiar use, as in "the boys at work".
_APART = _pairs("boy > man guy; girl > woman lady")

# Such a particle says where a thing goes, or that it is finished, and leaves the verb its meaning.
PLAIN_PARTICLES = word_set("around about along down away")
# With these, so does "up".
COMPLETED = word_set(
    "hold lift raise chop cut slice mix tear eat drink fill wake climb jump stand clean wash"
)
# What they modify does not follow: "almost empty", "fake fur".
WEAKENERS = word_set(
    """almost nearly hardly barely scarcely allegedly supposedly seemingly apparently possibly probably
    formerly not non un less half semi fake mock toy imitation ex former vice would quasi pseudo anti"""
)
# Such an adjective says how well a role is filled, unless the noun is of no role.
SKILLS = word_set(
    """good bad great poor excellent fine clever competent incompetent skilful skillful skilled talented
    capable experienced expert brilliant terrible mediocre"""
)
PRIVATIVES = word_set("former fake counterfeit imaginary fictional fictitious mythical")
NO_ROLES = PEOPLE | word_set("man woman boy girl child kid guy lady individual")
# A toy car is a toy, and a baby panda a baby.
APPOSED = word_set("toy baby woman girl boy child student")
# The prepositions that a compound may stand for: a stone wall, a kitchen table.
COMPOUND_LINKS = word_set("of for")
PORTIONS = word_set(
    "group pair couple bunch crowd cluster pack herd flock team number piece slice bit chunk sheet bowl"
)
PLACES = word_set("in on at near by beside next-to under inside outside behind")
# One is in these or on them, and moves through them, alike.
GROUNDS = word_set("grass snow sand field street mud dirt lawn")
ATTRIBUTES = word_set("size age color colour height")
OPEN_AIR = word_set("field yard garden park street beach forest woods meadow")
WORN = word_set("clothing footwear spectacles headdress mask jersey")
PHRASAL = {"chase": "run-after", "watch": "look-at", "near": "close-to"}
# They have so many senses that WordNet links them to almost any verb.
LIGHT_VERBS = word_set("be have get take give make")


def implies(word: str, other: str) -> bool:
    return (word, other) in _IMPLIED


def are_opposed(word: str, other: str) -> bool:
    return (word, other) in _OPPOSED or (other, word) in _OPPOSED


def are_apart(word: str, other: str) -> bool:
    return (word, other) in _APART


def narrower(word: str) -> list[str]:
    """The words that imply this one."""
    return [narrow for narrow, wide in _IMPLIED if wide == word != narrow]


def is_idiom(compound: str) -> bool:
    """Whether WordNet has a creature that is no kind of the compound's head, as a sea horse is no horse."""
    head = compound.rpartition("-")[2]
    living = wordnet.is_mainly(head, "animal") and wordnet.senses(compound, wordnet.NOUN)
    return bool(living) and not wordnet.is_kind_of(compound, head, wordnet.NOUN)
