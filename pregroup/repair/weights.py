"""The costs that the table of readings does not give, on its scale of negative log probability.

They were set on the English Web Treebank's training split and on tests/repair/tuning.tsv.
"""

# The weight of the tagger's scores beside the table's, and their most.
TAGGER = 0.1
TAGGER_DOUBT = 10.0
# Its doubt of every tag but the one that it chose, where its scores are not to be had.
ASSUMED_DOUBT = 7.0
# A reading that the table lacks, and a second object for a verb that it gives only one.
UNSEEN = 9.0
SECOND_OBJECT = 4.0
# A name without its capital, a name at the start, where any word has one, and another word with one.
LOWER_CASE_NAME = 2.5
INITIAL_NAME = 2.0
CAPITAL_WORD = 4.0
CAPITAL_VERB = 4.0
# In a headline, a verb in any form but that of "Council Backs Plan".
TITLE_VERB = 1.0
# How much likelier than a name a common word must be to replace it.
COMMON_WORD = 1.0

# What the whole is, if not a sentence: by `Sentence.stops`.
NOUN_PHRASE = (2.0, 2.5, 4.0)
IMPERATIVE = (4.5, 3.0, 2.0)
# With the goal s and no capital or stop, "face glow" is meant as a subject and its verb.
FORCED_IMPERATIVE = 7.0
OBJECT_QUESTION = 2.0
FRAGMENT = (3.0, 4.0, 5.0)

# A verb that does not agree with its subject: as in "table show result", "bus stop" and "the bus stop".
UNINFLECTED = 0.5
UNINFLECTED_INTRANSITIVE = 3.0
DISAGREEMENT = 6.0
# Those who leave out inflections seldom write a capital and a full stop.
UNINFLECTED_BUT_STOPPED = 2.0
BARE_SUBJECT = 0.5
BARE_INTRANSITIVE_SUBJECT = 3.0
BARE_PREDICATE = 1.0
LONG_COMPOUND = 0.5
PLURAL_MODIFIER = 1.0
COMPOUND_BEFORE_ADJECTIVE = 2.0
MODIFIED_NAME = 1.5
UNLIKE = 2.5
ODD = 3.0
HEADLESS_SUBJECT = 2.5
# In the parser's tree, a dependency that the grammar forbids.
ILL_FORMED = 6.0

RELATIONS = {
    "acl": 1.0,
    "acl:relcl": 0.5,
    "advcl": 1.0,
    "appos": 3.0,
    "ccomp:gap": 1.0,
    "dep": 4.0,
    "flat": 1.0,
    "nmod": 0.7,
    "obl": 0.7,
    "orphan": 3.5,
    "parataxis": 3.0,
    "punct": 1.5,
}
ZERO_RELATIVE = 3.0
LISTING = 2.0
# Among equals, the parser's attachment is kept, and failing that the nearest.
NEW_ARC = 0.1
DISTANCE = 0.01

# How much likelier than the parser's tree another must be: so much, and more for each word past the fifth.
MARGIN = 0.5
MARGIN_PER_WORD = 1.4
MARGIN_PER_WORD_WITH_LEFTOVERS = 0.5
# And more again, if the parser found a sentence and this is a noun phrase.
LOST_SENTENCE = 1.5
# A tree that costs more than this is no repair, however bad the parser's.
CEILING = 8.0
CEILING_PER_WORD = 0.5
# The same, if it has the parser's verbs and only mends what the grammar forbids.
LOW_CEILING = 5.5
