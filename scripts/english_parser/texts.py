"""Raw text for the fast parser's teacher: the encyclopedia, and what it has too little of."""

from __future__ import annotations

import json
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from english_parser.wordnet import WordNet
from lexicon.atomic import replacing_file
from pregroup import Token, Tree, read_conllu
from pregroup.io.textfiles import read_lines
from pregroup.learning.shards import split_sentences
from pregroup.syntax.tree import spelled

# The first shards are read whole, and the last are searched for speech.
_PLAIN_SHARDS, _SEARCHED_SHARDS = 3, 33
_SPOKEN = re.compile(
    r"\?|\b(?:I(?:'[a-z]+| (?:am|was|have|had|think|do|did|can|would|will))|[Yy]our?|[Ww]e|my|me|our)\b"
)
_REMIXES = 12
_OPEN_CLASSES = ("NOUN", "PROPN", "ADJ", "VERB", "NUM")
_SWAPPED_WORD, _SWAPPED_PHRASE = 0.2, 0.12
_PHRASES = ("nsubj", "obj", "obl", "nmod", "advcl", "ccomp", "acl:relcl", "advmod", "xcomp")


def texts(data: Path, wordnet: WordNet, work: Path) -> list[Path]:
    """The files. Those that are made here are made once, in `work`."""
    shards = sorted((data / "wikipedia").glob("wiki-*.txt.xz"))
    makers: dict[str, Callable[[], Iterable[str]]] = {
        "examples": wordnet.examples,
        "captions": lambda: _captions(data / "entailment" / "snli_dev.jsonl.gz"),
        "spoken": lambda: _spoken(shards[-_SEARCHED_SHARDS:]),
        "remixed": lambda: _remixed(list(read_conllu(data / "treebanks" / "en_ewt-ud-train.conllu.gz"))),
    }
    for name, make in makers.items():
        if not (work / f"{name}.txt").exists():
            with replacing_file(work / f"{name}.txt") as draft:
                draft.write_text("\n".join(dict.fromkeys(make())), "utf-8")
    return [*(work / f"{name}.txt" for name in makers), *shards[:_PLAIN_SHARDS]]


def _captions(path: Path) -> Iterator[str]:
    for pair in map(json.loads, read_lines(path)):
        yield from (re.sub(" ([.,])", r"\1", pair[key]) for key in ("sentence1", "sentence2"))


def _spoken(shards: list[Path]) -> Iterator[str]:
    """Questions, and sentences in the first or second person. Of a quotation, its inside alone."""
    for line in (line for shard in shards for line in read_lines(shard) if _SPOKEN.search(line)):
        quoted = [part for part in line.split('"')[1::2] if part[:1].isupper() and part[-1] in ".?!"]
        yield from filter(_SPOKEN.search, split_sentences("\n".join(quoted) or line))


def _remixed(trees: list[Tree]) -> Iterator[str]:
    """The treebank's sentences, with some words and phrases exchanged for others that played their part."""
    draw = random.Random(0)
    words, phrases = defaultdict(list), defaultdict(list)

    def kind(tree: Tree, token: Token) -> tuple[object, ...]:
        complements = {child.relation for child in tree.children[token.id]} & {"obj", "ccomp", "xcomp"}
        return token.tag, token.features, token.relation, *sorted(complements)

    def below(tree: Tree, token: Token, is_remixed: bool) -> list[Token]:
        if is_remixed and token.relation in _PHRASES and draw.random() < _SWAPPED_PHRASE:
            return below(*draw.choice(phrases[token.relation, token.tag]), False)
        own = token
        if is_remixed and token.tag in _OPEN_CLASSES and draw.random() < _SWAPPED_WORD:
            own = token._replace(text=draw.choice(words[kind(tree, token)]))
        parts = sorted([token, *tree.children[token.id]])
        return [
            each for part in parts for each in ([own] if part is token else below(tree, part, is_remixed))
        ]

    for tree in trees:
        for token in tree.tokens:
            words[kind(tree, token)].append(token.text)
            phrases[token.relation, token.tag].append((tree, token))
    for tree in trees * _REMIXES:
        tokens = [token._replace(misc="") for token in below(tree, tree.root, True)]
        yield re.sub(r" (?=[.,;:!?)]|n't|'(?:s|m|re|ve|ll|d)\b)|(?<=[($]) ", "", spelled(tokens))
