"""Trees for phrases that a data set gives word by word, so that no parser's mistake enters a score."""

from pregroup.syntax.tree import Token, Tree

_FINITE = "Mood=Ind|Tense=Pres|VerbForm=Fin"
_FEATURES = {"VERB": _FINITE, "PRON": "PronType=Rel"}


def _tree(*words: tuple[str, str, int, str]) -> Tree:
    tokens = tuple(
        Token(id, text, text.lower(), tag, head, relation, _FEATURES.get(tag, ""))
        for id, (text, tag, head, relation) in enumerate(words, 1)
    )
    return Tree(tokens, " ".join(token.text for token in tokens))


def noun(word: str) -> Tree:
    return _tree((word, "NOUN", 0, "root"))


def intransitive(subject: str, verb: str) -> Tree:
    return _tree((subject, "NOUN", 2, "nsubj"), (verb, "VERB", 0, "root"))


def transitive(subject: str, verb: str, object: str) -> Tree:
    return _tree((subject, "NOUN", 2, "nsubj"), (verb, "VERB", 0, "root"), (object, "NOUN", 2, "obj"))


def modified_transitive(
    subject_adjective: str, subject: str, verb: str, object_adjective: str, object: str
) -> Tree:
    return _tree(
        (subject_adjective, "ADJ", 2, "amod"),
        (subject, "NOUN", 3, "nsubj"),
        (verb, "VERB", 0, "root"),
        (object_adjective, "ADJ", 5, "amod"),
        (object, "NOUN", 3, "obj"),
    )


def subject_relative(head: str, verb: str, object: str) -> Tree:
    """As in "device that detect planet"."""
    return _tree(
        (head, "NOUN", 0, "root"),
        ("that", "PRON", 3, "nsubj"),
        (verb, "VERB", 1, "acl:relcl"),
        (object, "NOUN", 3, "obj"),
    )


def object_relative(head: str, subject: str, verb: str) -> Tree:
    """As in "device that astronomer use"."""
    return _tree(
        (head, "NOUN", 0, "root"),
        ("that", "PRON", 4, "obj"),
        (subject, "NOUN", 4, "nsubj"),
        (verb, "VERB", 1, "acl:relcl"),
    )
