"""Gathering the words of a tree that make one predicate, quantity or degree."""

from pregroup.analysis.analysis import Analysis, analyse
from pregroup.analysis.coreference import binding
from pregroup.analysis.phrases import counting, english, idioms, lists, modifiers
from pregroup.analysis.phrases.amounts import amounts, counts, distances
from pregroup.analysis.phrases.arguments import supply_arguments
from pregroup.analysis.phrases.attachments import reattached
from pregroup.analysis.phrases.attitudes import CLAUSE_CONTEXTS, NOUN_CONTEXTS
from pregroup.analysis.phrases.correlatives import with_brackets
from pregroup.analysis.phrases.dates import place_times
from pregroup.analysis.phrases.degrees import degrees
from pregroup.analysis.phrases.ellipsis import restore_elided
from pregroup.analysis.phrases.exceptions import find_exceptions, with_whole_subject
from pregroup.analysis.phrases.findings import Finding, Settled
from pregroup.analysis.phrases.hedges import find_hedges
from pregroup.analysis.phrases.names import with_names
from pregroup.analysis.phrases.nodes import Node
from pregroup.analysis.phrases.parentheses import put_back, set_aside
from pregroup.analysis.phrases.participles import with_participles
from pregroup.analysis.phrases.phrase import Phrase, Phrases
from pregroup.analysis.phrases.places import find_places
from pregroup.analysis.phrases.quantities import repetitions
from pregroup.analysis.phrases.retractions import check_claimed
from pregroup.analysis.phrases.scales import SCALES, Scales
from pregroup.analysis.phrases.spans import Line
from pregroup.syntax.tree import Tree

# The rules of each list may run in any order. The first say what the words are, and the second read measures.
_WORDING = (place_times, find_places, *idioms.RULES)
_ADJUSTMENTS = (find_exceptions, *counting.RULES, *lists.RULES, *modifiers.RULES)
_SPELLED = ("flat", "fixed", "goeswith", "compound")
# Words with a treatment of their own, which they would lose inside another's name.
_FUNCTIONAL = (
    english.OPERATORS
    | CLAUSE_CONTEXTS.keys() - {"almost", "nearly"}
    | english.NEGATIONS
    | english.QUESTION_ADVERBS
    | english.CORRELATIVES
    | {"all", "each", "then"}
)


def phrases_of(sentence: Tree | Analysis, scales: Scales = SCALES) -> Phrases:
    """A sentence in which each name, date, quantity and degree is one phrase, with all its arguments.

    >>> found = phrases_of(pregroup.parse("Ann Lee sold 6–9 goats on 4 May 1950.").tree)
    >>> found.names, found.dates, [str(test) for test in found.quantities[0].quantity.quantifiers]
    ([<Phrase ann-lee>], [<Phrase 4-may-1950>], ['count≥ 6', 'count≤ 9'])
    """
    tree = sentence if isinstance(sentence, Tree) else sentence.tree
    analysis = analyse(reattached(with_names(with_brackets(with_participles(with_whole_subject(tree))))))
    line = Line(analysis.tree, is_question(tree))
    supply_arguments(analysis, line.by_id)
    check_claimed(line.text, line.words)
    asides = set_aside(line)
    for rule in _WORDING:
        rule(line)
    for finding in Settled(measures(line, scales)).findings:
        finding.apply()
    for rule in _ADJUSTMENTS:
        rule(line)
    find_hedges(line)
    compounds = _spell(line)
    notes = [put_back(line, ids) for ids in asides]
    restore_elided(line.words)
    owed = [word for word in line.by_id.values() if word.id not in line.top.spent and not _is_silent(word)]
    return Phrases(line.top.children[0].frozen(), _alone(owed), _alone([*compounds, *notes]))


def measures(line: Line, scales: Scales) -> list[Finding]:
    """Each way to read some words as a quantity, an amount, a distance or a degree. No word is changed."""
    words, counted = line.words, counts(line)
    return [
        *amounts(counted),
        *distances(line, counted),
        *degrees(words, counted, scales),
        *repetitions(words),
    ]


def _alone(words: list[Node]) -> tuple[Phrase, ...]:
    return tuple(Phrase(word.token, word.relation, word.lemma, word.tag) for word in words)


def _spell(line: Line) -> list[Node]:
    """Spell compounds into their heads' lemmas, and give those that are now nowhere else."""
    words = sorted(line.words, key=Node.depth, reverse=True)
    for node in words:
        _flatten(node)
        if not node.degree and node.tag != "PRON" and node.lemma not in _FUNCTIONAL:
            node.spell([child for child in node.children if _is_part_of_name(child, node)])
    return [word for word in words if word.kind in ("compound", "flat") and not word.head]


def _flatten(modifier: Node) -> None:
    """ "Hip hop band" and "track and field team" are one predicate, however the parser joins their words."""
    if (
        modifier.kind != "compound"
        or not modifier.find("amod", "advmod", "conj")
        or not (noun := modifier.head)
    ):
        return
    parts = modifier.descendants()
    sorts = noun.plural and any(part.conjunct.kind == "or" for part in parts)
    if not sorts and parts[-1].id < noun.id and all(map(_is_only_a_word, parts)):
        for part in parts:
            part.lemma = part.word if part.tag == "VERB" or part.degree else part.lemma
        modifier.spell(part for part in parts if part is not modifier)
        modifier.dated = False


def _is_only_a_word(part: Node) -> bool:
    """Whether its lemma, or its spelling, says all that it does."""
    ranks = not part.degree or (part.degree.place and len(part.words) == 1)
    functional = part.quantity or part.kind == "det" or part.word in NOUN_CONTEXTS
    return bool(part.words and ranks) and not functional


def _is_silent(word: Node) -> bool:
    return word.tag == "PUNCT" or not english.SILENT.isdisjoint((word.lemma, word.word))


def _is_part_of_name(child: Node, head: Node) -> bool:
    """Whether a word only helps to name its head's predicate, as in `new-york`, `pick-up` or `very-tall`."""
    dated = head.dated or (child.dated and child.id < head.id)
    if child.children or child.quantity or child.degree or child.word in NOUN_CONTEXTS or dated:
        return False
    if child.kind == "advmod":
        functional = child.lemma in _FUNCTIONAL or child.word in _FUNCTIONAL
        return head.tag in ("ADJ", "ADV") and child.id == min(head.words) - 1 and not functional
    if child.kind == "nummod":
        return head.tag in ("PROPN", "SYM", "NUM") or child.id > head.id or head.kind == "compound"
    return child.kind in _SPELLED


def is_question(tree: Tree) -> bool:
    """Whether a sentence ends with a question mark or, with no stop, starts with a wh-phrase."""
    first, last = tree.tokens[0], tree.tokens[-1]
    if last.tag == "PUNCT" or first.text.lower() not in english.WH_WORDS | english.QUESTION_ADVERBS:
        return "?" in last.text
    above = [word for word in binding.ancestors(tree, first.id) if word.head]
    relative = any(binding.child(tree, word.id, "acl:relcl") for word in above)
    return not (relative or any(word.relation.startswith(("advcl", "csubj")) for word in above))
