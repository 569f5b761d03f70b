"""What entailment knows of English that WordNet does not: prepositions, particles, kinds of adjective."""

from functools import cache
from importlib.resources import files

from pregroup.analysis.coreference.kinds import name_kind
from pregroup.analysis.coreference.pronouns import PRONOUNS, REFLEXIVE, THIRD_PERSON
from pregroup.analysis.phrases.english import NEGATIONS, word_set
from pregroup.logic.entailment.english import wordnet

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
EXACT = word_set("exactly precisely only just all both total")
PEOPLE = word_set("person people somebody")

_IMPLIED = _pairs(
    """person people somebody; boy girl > child kid; man boy > male; woman girl > female; woman lady; man guy;
    little small; kitten > cat; lamb > sheep; foal > horse;
    clothing clothes; wear own > have; outside outdoors; inside indoors;
    in inside within; on upon; atop > on; under beneath underneath below;
    beside next-to alongside; near nearby close-to; beside next-to alongside > near by;
    toward towards; out-of off off-of > from; among amongst; before prior-to"""
)
_OPPOSED = _pairs(
    """inside > outside; above over > below under; before > after; indoors > outdoors;
    win > lose; pass > fail; accept > reject; like love > dislike hate; agree > disagree"""
)
# WordNet has these from a familiar use, as in "the boys at work".
_APART = _pairs("boy > man guy; girl > woman lady")

# Such a particle says where a thing goes, and leaves a verb of motion its meaning.
PLAIN_PARTICLES = word_set("around about along down away")
MOTIONS = word_set(
    """walk run swim fly drive ride jump climb crawl roll slide fall sit lie kneel bend lean move float sail
    skate ski dance spin swing carry push pull drag look play wander race stroll march hop crouch"""
)
# With its preposition or particle, such a verb means something else.
PHRASAL = word_set(
    """run_for run_out stand_for stand_by look_into look_after pass_away pass_out come_across
    account_for deal_with count_on bank_on die_down die_out break_down break_into fall_for go_through
    take_after wait_on come_into fall_out grow_on see_to sleep_with live_on"""
)
# With these, "up" and "down" only say that it is finished.
COMPLETED = word_set(
    "hold lift raise chop cut slice mix tear eat drink fill wake climb jump stand clean wash"
)
# What they modify does not follow: "almost empty", "fake fur".
WEAKENERS = word_set(
    """almost nearly hardly barely scarcely allegedly supposedly seemingly apparently possibly probably
    formerly not non un less half semi fake mock toy imitation ex former vice would quasi pseudo anti too
    increasingly deputy shadow assistant associate trainee model dummy"""
)
# They say in what respect an adjective holds: "legally dead", "culturally rich".
RESPECTS = word_set(
    """legally economically culturally politically physically chemically commercially locally nationally
    historically geographically genetically artistically socially officially formally publicly privately
    administratively electrically mechanically professionally internally externally artificially"""
)
# Such an adjective holds without its phrase, as "rich in oil" and "extinct in Britain" do not.
COMPLEMENT_OPTIONAL = word_set(
    """angry happy sad glad proud guilty afraid married famous ill sick tired busy jealous ashamed grateful
    sorry worried nervous anxious curious excited visible asleep awake alone alive wet dirty naked barefoot"""
)
# With an infinitive after its noun, such an adjective is about the doing: "a hard nut to find".
EASE = word_set("easy hard difficult tough simple good bad safe dangerous pleasant nice right wrong")
# But with these it says something else.
COMPLEMENT_NEEDED = word_set("sick_of tired_of alone_with famous_in famous_among guilty_in")
# These single a thing out from those that the rest of its phrase describes.
SINGLING = word_set("last next main chief principal primary top leading sole favourite favorite")
# A noun of these sorts is what it is everywhere, as "a star" or "a crime" is not.
_ABSOLUTE = word_set(
    """location artifact group geological-formation body-of-water land animal plant communication social-event
    worker professional enrollee scientist intellectual creator engineer musician actor contestant athlete
    communicator businessperson politician serviceman inhabitant member relative juvenile male female"""
)
# Whoever does one of these for someone has someone to do it for.
SERVING = word_set("work play vote speak act write sing dance perform cook fight care stand thank pay blame")
# Several do or are these as one, or to each other.
COLLECTIVES = word_set(
    """form constitute compose combine total merge mix surround encircle gather outnumber elect agree
    differ marry married divorce similar alike identical related neighbour neighbor friend enemy rival
    sibling sister brother cousin twin partner couple numerous rare common widespread extinct endangered
    scarce together jointly collectively combination pair"""
)
# A "toy gun" is a toy.
LIKENESSES = word_set("toy replica imitation")
# No living thing is made of one of these: a "stone lion" is no lion.
_MATERIALS = word_set(
    """stone marble granite bronze brass iron metal steel tin clay ceramic porcelain china glass plastic
    rubber paper cardboard wooden wax silk plush stuffed inflatable chocolate gingerbread snow sand origami
    robot robotic cartoon"""
)
# Such an adjective says how well a role is filled, unless the noun is of no role.
SKILLS = word_set(
    """good bad great poor excellent fine clever competent incompetent skilful skillful skilled talented
    capable experienced expert brilliant terrible mediocre"""
)
# Before a role, these too may say how it is filled: a heavy smoker, an old friend.
MANNERS = word_set(
    """big huge heavy light hard fast slow quick close old new strong weak beautiful early late
    criminal nuclear foreign civil mental medical chemical electrical mechanical political financial legal"""
)
# WordNet has another sense of each first.
DEVOTEES = word_set("fan buff nut star")
# After one of these, "that" may open what is said, and not a relative clause.
CONTENTS = word_set(
    "rumor rumour claim belief idea hope fear theory suggestion report story notion suspicion"
)
# To lack or avoid red meat is not to lack or avoid meat.
AVERSIONS = word_set(
    "lack absence shortage free devoid avoid avert prevent deny refuse forbid ban prohibit cancel fear afraid"
)
PRIVATIVES = word_set("former fake counterfeit imaginary fictional fictitious mythical")
NO_ROLES = PEOPLE | word_set("man woman boy girl child kid guy lady individual")
# Whoever does one of these to something does it: "eats", but not "breaks" or "runs".
OBJECT_OPTIONAL = word_set(
    """eat drink read write sing dance cook bake paint draw sketch sew knit weave type study teach learn
    play practice practise rehearse perform smoke drive ride steer row paddle pedal climb hike swim surf ski
    skate jump hunt fish farm plow plough sow harvest dig mow weed clean wash iron sweep dust vacuum
    mop scrub win fight attack compete pay steal shop sell buy donate vote speak talk say shout yell scream
    whisper chant hum whistle recite preach lecture answer reply ask call phone watch listen see hear look
    wait enter visit help kick push pull chew bite swallow sip nibble lick breathe translate compose carve
    juggle shoot celebrate marry explore understand know remember forget try guess"""
)
PLACES = word_set("in on at near by beside next-to under inside outside behind")
# In one scene, these too say where both a thing and what it does are.
SETTINGS = PLACES | word_set("along across around over above below beneath underneath among against")
# Whoever does one of these somewhere is there.
POSTURES = word_set("stand sit lie kneel sleep rest wait walk run swim dance play ride")
# These mean the same before "to sing" and "singing".
EITHER_FORM = word_set("begin start commence continue cease like love hate prefer intend attempt bother")
# With no object or goal, these have no end to reach.
ACTIVITIES = POSTURES | word_set("sing talk speak laugh cry smile bark eat drink read write work rain snow")
# Nor have these, with any.
STATES = word_set("wear hold carry have own contain use watch live work stand sit lie look wait push pull")
STUFFS = _MATERIALS | word_set("leather cotton wool denim fur straw brick wood")
# They describe people and animals, and seldom things.
OF_THE_LIVING = word_set("young elderly teenage male female blond blonde bald bearded fat hungry sleepy")
_WORN = word_set("clothing footwear spectacles headdress mask jersey")
_REALMS = word_set("person plant food artifact location abstraction substance")
# They have so many senses that WordNet links them to almost any verb.
LIGHT_VERBS = word_set("be have get take give make")
TIMES_AND_PLACES = PLACES | word_set("during after before from")
# Whoever does one of these to an event does so at its time and place.
TAKING_PART = LIGHT_VERBS | word_set(
    """do win lose spend waste play perform attend join enter start begin finish end hold lead run fight watch
    see hear practice practise enjoy host throw sing dance score complete suffer undergo commit conduct
    sign launch"""
)
# Whoever does one of these to anything need not be where or when it is.
AT_A_DISTANCE = word_set(
    """describe mention discuss remember recall forget report study research admire praise criticise criticize
    know own like love hate miss phone call fund support oppose"""
)
# With an object that is an act or a thought, these may mean little by themselves.
SUPPORT_VERBS = word_set("take give make pay draw catch run throw strike shoot drive keep hold break cast")
OF_WORKS = word_set("read write watch direct publish compose stage perform adapt translate review star sing")
FICTIONS = word_set("film movie novel story play tale book show series episode opera")
# What does one of these in a story does so in fact.
IN_WORKS = OF_WORKS | word_set("appear act play feature use mention describe include character actor actress")
OF_KINDS = word_set("invent discover develop breed name identify patent pioneer devise")
TOWN_PARTS = word_set("port suburb district borough parish")
# The object of such a verb has a sense of that sort, if it can.
SELECTS = {"wear": "covering", "eat": "food", "drink": "beverage", "read": "product"} | dict.fromkeys(
    ("throw", "kick", "bounce", "chew"), "physical-entity"
)
# After one of these, "in" or "on" need not say where. What is banned in Austin is not banned in Texas.
NOT_LOCATED = word_set(
    """believe belief trust faith confide confidence invest investment investor share stake interest
    specialise specialize specialist expert major degree delight result end comment report lecture write
    focus depend rely agree decide spend ban allow permit prohibit outlaw forbid"""
)
NOT_OUTDOORS = word_set("in_field in_mountain on_garden on_park on_forest on_woods")
# What is done to a group by one of these is not done to its members.
OF_GROUPS = word_set(
    """found create establish join leave quit disband dissolve split divide break enlarge increase reduce
    grow shrink"""
)
# These are said of the weather or the hour as well as of things.
AMBIENT = word_set(
    "cold hot warm cool chilly freezing wet dry humid dark light late early quiet noisy day night"
)
# After one of these, a noun of one of those sorts may be a condition: "melts at high temperatures".
CONDITIONING = word_set("in at on upon during after under")
CONDITIONS = word_set("happening phenomenon temperature")
# With such a preposition, a verb holds only there or for them.
BARRED = dict.fromkeys(
    word_set("ban block prohibit forbid outlaw allow permit require restrict"),
    word_set("in at on to for from"),
) | {"close": word_set("to"), "hide": word_set("from")}
# An amount may do one of these in one place, and the opposite overall.
TRENDS = word_set(
    "rise fall increase decrease drop decline grow shrink double halve climb soar plunge improve"
)
# After "as", such a verb or its subject gives a source: "as Ann tells it", "as the story goes".
SOURCES = word_set("know aware tell see claim allege understand remember recall story legend rumour rumor")
AWARENESS = word_set("knowledge mind eye ear recollection")
# After one of these, "any" is "some".
DENYING = NEGATIONS | word_set(
    "no none nobody nothing neither nor few fewer less most only hardly scarcely barely rarely seldom"
)
TOPICAL = word_set("of on for against over")
# After one of these, "between two and five" is a count, and no place.
COUNTING = word_set("have own contain include employ buy sell see need cost weigh produce receive earn kill")


def implies(word: str, other: str) -> bool:
    return (word, other) in _IMPLIED


def are_opposed(word: str, other: str) -> bool:
    return (word, other) in _OPPOSED or (other, word) in _OPPOSED


def are_apart(word: str, other: str) -> bool:
    return (word, other) in _APART


def narrower(word: str) -> list[str]:
    """The words that imply this one."""
    return [narrow for narrow, wide in _IMPLIED if wide == word != narrow]


def is_colour(word: str) -> bool:
    return word in ("black", "white", "grey", "gray") or wordnet.is_mainly(word, "chromatic-color")


def is_worn(noun: str) -> bool:
    return any(wordnet.is_kind_of(noun, kind, wordnet.NOUN) for kind in _WORN)


def is_deed(noun: str) -> bool:
    """Whether a noun is of an act or a thought, and of no solid thing."""
    solid = wordnet.is_kind_of(noun, "instrumentality", wordnet.NOUN, ever=True)
    return wordnet.is_mainly(noun, "psychological-feature") and not solid


def is_standing(noun: str) -> bool:
    """Whether a thing may be this in one place, and not in another."""
    known = wordnet.senses(noun, wordnet.NOUN) and noun not in NO_ROLES
    return bool(known) and not any(wordnet.is_mainly(noun, sort) for sort in _ABSOLUTE)


@cache
def idioms() -> dict[str, list[list[str]]]:
    """The words of each listed idiom, by its first."""
    _, *lines = files(__package__).joinpath("idioms.txt").read_text("utf-8").splitlines()
    found: dict[str, list[list[str]]] = {}
    for idiom in ", ".join(lines).split(", "):
        found.setdefault(idiom.split()[0], []).append(idiom.split())
    return found


def is_time(noun: str) -> bool:
    return any(wordnet.is_mainly(noun.lower(), kind) for kind in ("time-period", "time-unit"))


def is_common_noun(word: str) -> bool:
    """Whether a capital on a word is a title's, as on "Peace" but not on "French" or "Bill"."""
    nouns = (word.lower(), word.lower().removesuffix("s"))
    named = any(wordnet.is_mainly(nouns[0], kind) for kind in ("person", "language", "location", "group"))
    return any(wordnet.senses(n, wordnet.NOUN) for n in nouns) and not (
        named or is_time(word) or name_kind(word)
    )


def is_idiom(compound: str) -> bool:
    """Whether a compound names a thing that is unlike its head, as a sea horse is no horse."""
    (first, _, head), noun = compound.rpartition("-"), wordnet.NOUN
    if first in _MATERIALS and wordnet.is_kind_of(head, "organism", noun, ever=True):
        return not wordnet.is_mainly(head, "artifact") and not wordnet.is_mainly(head, "worker")
    if not wordnet.senses(compound, noun) or not wordnet.senses(head, noun):
        return False
    if wordnet.is_mainly(head, "animal"):
        return not wordnet.is_kind_of(compound, head, noun) or not wordnet.is_mainly(compound, "animal")
    # WordNet misses many a link between things of one realm.
    realms = [realm for realm in _REALMS if wordnet.is_kind_of(head, realm, noun, ever=True)]
    return not any(wordnet.is_kind_of(compound, wider, noun, ever=True) for wider in (head, *realms))
