"""The English nouns that say when, or for how long."""

from pregroup.syntax.spacy.english.words import word_set

MONTHS = word_set("january february march april may june july august september october november december")
TIMES = MONTHS | word_set(
    "monday tuesday wednesday thursday friday saturday sunday weekday weekend morning afternoon evening "
    "night spring summer autumn winter season second minute hour day week month year decade century "
    "moment time period while"
)
