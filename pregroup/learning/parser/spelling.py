"""A treebank's spelling: the endings that make lemmas, and the tokens that are several words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from pregroup.io.textfiles import tidy
from pregroup.learning.parser.examples import label_of
from pregroup.syntax.parser.lemmas import START, Endings, Lemmatiser
from pregroup.syntax.parser.tokeniser import Tokeniser
from pregroup.syntax.tree import Tree

_Edit = tuple[int, str]
_NEARLY_ALL = 0.9
_MOST = 0.6
_FEWEST, _FEWEST_CONTRACTIONS = 2, 4


def learn_endings(trees: Sequence[Tree], inflections: Iterable[Sequence[str]] = ()) -> Endings:
    """`inflections` are further rows of form, tag and lemma. The first row for a form and tag counts."""
    tokens = [token for tree in trees for token in tree.tokens if token.feature("Typo") is None]
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for token in tokens:
        seen[tidy(token.text), label_of(token)][tidy(token.lemma)] += 1
    lemmas = {key: counts.most_common(1)[0][0] for key, counts in seen.items()}
    cased = _mostly(
        (label.split()[0], lemma != lemma.lower())
        for (word, label), lemma in lemmas.items()
        if word.istitle()
    )
    # A name is kept whole: the lemma of "Beatles" is of no use.
    uninflected = _mostly(
        (label, word.lower() == lemma.lower() or label.startswith("PROPN"))
        for (word, label), lemma in lemmas.items()
    )
    by_tag: dict[str, dict[str, _Edit]] = defaultdict(dict)
    commonest = sorted(seen, key=lambda key: -seen[key].total())
    for word, label in commonest:
        tag = label.split()[0]
        if label not in uninflected and seen[word, label].total() >= _FEWEST:
            by_tag[tag].setdefault(START + word.lower(), _edit(word, lemmas[word, label], tag in cased))
    rare = [
        (word, label.split()[0], lemmas[word, label]) for word, label in commonest if label not in uninflected
    ]
    for word, tag, lemma in [*inflections, *rare]:
        by_tag[tag].setdefault(START + word.lower(), _edit(word, lemma, tag in cased))
    endings = Endings({tag: _shortest(edits) for tag, edits in by_tag.items()}, uninflected, cased)
    plain = Lemmatiser(endings).lemma
    exceptions: dict[str, dict[str, _Edit]] = defaultdict(dict)
    for word, label in commonest:
        lemma = lemmas[word, label]
        if (
            seen[word, label].total() >= _FEWEST
            and plain(word, label) != lemma
            and not label.startswith("PROPN")
        ):
            exceptions[label].setdefault(START + word.lower(), _edit(word, lemma, label.split()[0] in cased))
    return endings._replace(edits=endings.edits | exceptions)


def _mostly(votes: Iterable[tuple[str, bool]]) -> list[str]:
    counts = Counter(votes)
    names = {name for name, _ in counts}
    return sorted(
        name
        for name in names
        if counts[name, True] >= _NEARLY_ALL * (counts[name, True] + counts[name, False])
    )


def _edit(word: str, lemma: str, is_cased: bool) -> _Edit:
    # A lemma of one letter, such as "I", is no name, and keeps its capital.
    if is_cased or len(lemma) > 1:
        lemma = lemma.lower()
    kept = next(size for size in range(len(lemma), -1, -1) if word.lower().startswith(lemma[:size]))
    return len(word) - kept, lemma[kept:]


def _shortest(edits: dict[str, _Edit], length: int = 1, inherited: _Edit = (0, "")) -> dict[str, _Edit]:
    """Endings that give each of these words its edit, each listed only where its own ending would mislead."""
    groups: dict[str, dict[str, _Edit]] = defaultdict(dict)
    for word, edit in edits.items():
        groups[word[-length:]][word] = edit
    endings = {}
    for ending, group in groups.items():
        votes = Counter(edit for edit in group.values() if edit[0] <= length)
        edit = votes.most_common(1)[0][0] if votes else inherited
        # One word is no evidence about others.
        if len(group) == 1:
            ((ending, edit),) = group.items()
        elif votes[edit] <= max(sum(other == inherited for other in group.values()), 1):
            edit = inherited
        if edit != inherited:
            endings[ending] = edit
        if len(group) > 1 and any(other != edit for other in group.values()):
            endings |= _shortest(group, length + 1, edit)
    return endings


def share_tokenised(trees: Sequence[Tree], tokeniser: Tokeniser) -> float:
    """The share of the trees' words that a tokeniser finds in their texts."""
    found = 0
    for tree in trees:
        ours = Counter(tokeniser(tidy(tree.text)).with_own_full_stop().texts)
        found += (ours & Counter(tidy(token.text) for token in tree.tokens)).total()
    return found / sum(len(tree.tokens) for tree in trees)


def learn_contractions(trees: Sequence[Tree], language: str) -> dict[str, tuple[str, ...]]:
    """The tokens that the treebank mostly writes as several words."""
    tokeniser = Tokeniser(language, {})
    tokens: Counter[str] = Counter()
    divided: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for tree in trees:
        ours, theirs = tokeniser(tidy(tree.text)).texts, [tidy(token.text) for token in tree.tokens]
        tokens.update(ours)
        changes = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes() if ours != theirs else []
        for _, start, end, first, last in changes:
            if end - start == 1 and last - first > 1:
                divided[ours[start], tuple(theirs[first:last])] += 1
    return {
        token: words
        for (token, words), count in sorted(divided.items())
        if count >= max(_FEWEST_CONTRACTIONS, _MOST * tokens[token]) and not token.endswith(".")
    }
