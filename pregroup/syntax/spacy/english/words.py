"""The closed classes of English words on which the two schemes disagree."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PREPOSITION = (word_set("prep pcomp amod acomp advmod advcl mark"), "prep")
_PLAIN_PREPOSITION = (word_set("prep"), "prep")
_CONJUNCTION = (word_set("cc"), "cc")
_DEGREE = (word_set("quantmod"), "advmod")
_ADVERB = (word_set("advmod prep"), "advmod")
_MARKER = (word_set("mark"), "mark")
_PRONOUN = (word_set("dobj pobj dative poss"), None)

# An expression is fixed where spaCy attaches a word of it by one of these labels, and then gets the
# label after them. The first entry that fits is taken.
FIXED: tuple[tuple[str, tuple[frozenset[str], str | None]], ...] = (
    ("according to", _PREPOSITION),
    ("as opposed to", _PREPOSITION),
    ("because of", _PREPOSITION),
    ("due to", _PREPOSITION),
    ("instead of", (word_set("prep cc"), "prep")),
    ("prior to", _PREPOSITION),
    ("such as", _PLAIN_PREPOSITION),
    ("as for", _PLAIN_PREPOSITION),
    ("as of", _PLAIN_PREPOSITION),
    ("as to", _PLAIN_PREPOSITION),
    ("in case of", _PLAIN_PREPOSITION),
    ("in order", _PLAIN_PREPOSITION),
    ("as well as", _CONJUNCTION),
    ("let alone", _CONJUNCTION),
    ("rather than", _CONJUNCTION),
    ("rather than", _PLAIN_PREPOSITION),
    ("as many as", _DEGREE),
    ("as much as", _DEGREE),
    ("fewer than", _DEGREE),
    ("less than", _DEGREE),
    ("more than", _DEGREE),
    ("up to", _DEGREE),
    ("as well", _ADVERB),
    ("of course", _ADVERB),
    ("kind of", (word_set("advmod"), "advmod")),
    ("sort of", (word_set("advmod"), "advmod")),
    ("so that", _MARKER),
    ("whether or not", _MARKER),
    ("each other", _PRONOUN),
    ("one another", _PRONOUN),
)

# Verbs whose clause may come first: "It rains, she said".
REPORTING = word_set(
    "say tell ask add write note explain think believe suppose argue claim reply answer report state "
    "declare insist warn recall conclude continue admit announce comment observe suggest wonder shout "
    "whisper remark predict"
)
# Verbs whose first object is indirect when a clause follows: "told him to go".
ADDRESSING = word_set(
    "tell ask advise allow assure cause convince inform persuade promise remind show teach urge warn permit "
    "instruct notify"
)
# Adverbs that can be the predicate of "be".
PLACES = word_set(
    "here there where how when why home away back out in up down over off on around abroad ahead behind "
    "inside outside upstairs downstairs nearby everywhere somewhere nowhere anywhere together apart far"
)
TITLES = word_set("mr mr. mrs mrs. ms ms. dr dr. prof prof. professor president senator sir lady lord rev.")
# A name that starts with one of these is a person's, and so flat, where "Harbour Bridge" is a compound.
GIVEN_NAMES = word_set(
    "aaron abdul abu adam ahmed alan albert alex alexander alfred ali alice amanda amy andrea andrew andy "
    "angela ann anna anne anthony antonio arthur barbara barry ben benjamin bernard beth betty bill billy "
    "bob bobby brad brian bruce carl carlos carol caroline catherine charles charlie chris christine "
    "christopher claire colin craig dan daniel danny dave david deborah dennis diana dick don donald donna "
    "doug douglas ed eddie edward elizabeth ellen emily emma eric eve francis frank fred frederick gary "
    "george gerald gordon greg hans harold harry helen henry howard hugh ian isaac ivan jack jacob jacques "
    "james jan jane janet jason jay jean jeff jeffrey jennifer jeremy jerry jessica jim jimmy joan joe "
    "johann john johnny jon jonathan jose joseph juan judith julia julie karen karl kate katherine kathy "
    "kay keith kelly ken kenneth kevin kim larry laura lawrence lee leo linda lisa louis louise lucy luis "
    "margaret maria marie mario mark martha martin mary matt matthew max michael michelle mike mohamed "
    "mohammed muhammad nancy neil nicholas nick norman oliver omar pat patricia patrick paul pedro pete "
    "peter phil philip phillip pierre rachel ralph ray raymond rebecca richard rick rob robert robin roger "
    "ron ronald roy ruth ryan sally sam samuel sandra sara sarah scott sean sharon simon sophie stephen "
    "steve steven stuart sue susan ted terry thomas tim timothy tom tony victor vince vincent vladimir "
    "walter wayne william"
)
QUANTITIES = word_set("many few several more most less much fewer least other such same own enough")
WH_WORDS = word_set("who whom whose which what that where when why how whoever whatever whichever wherever")
