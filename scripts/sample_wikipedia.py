"""Count the words of a corpus, and parse a sample that shows every possible verb a few times.

    python scripts/sample_wikipedia.py FOLDER $PREGROUP_DATA/wikipedia/*.xz

`learn_readings.py` reads the folder. A run that was stopped goes on where it was.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from spacy.tokens import DocBin

from lexicon.atomic import replacing_file
from pregroup.io.textfiles import read_lines, tidy
from pregroup.repair.inflection import stems
from pregroup.syntax.pipeline import load_pipeline

EXAMPLES = 10
SENTENCE_WORDS = range(4, 23)
PART_SENTENCES = 5_000
SENTENCE_END = re.compile(r"(?<=[a-z]{2}\.) (?=[A-Z])")


def count_words(paths: list[str]) -> Counter[str]:
    chunks: Counter[str] = Counter()
    for path in paths:
        for line in read_lines(path):
            chunks.update(line.split())
    counts: Counter[str] = Counter()
    for chunk, count in chunks.items():
        word = chunk.rstrip(".,;:")
        if word.isascii() and word.isalpha():
            counts[word] += count
    return counts


def sample(paths: list[str], counts: dict[str, int]) -> Iterator[str]:
    """The short sentences that hold a form of a possible verb that has not been seen enough."""
    words = [word for word, count in counts.items() if count >= 3 and word.islower()]
    verbs = {stem for word in words for tag, stem in stems(word) if tag in ("VBD", "VBG")}
    wanted = {
        word: EXAMPLES
        for word in words
        if word in verbs or any(tag == "VBZ" and stem in verbs for tag, stem in stems(word))
    }
    for path in paths:
        for line in read_lines(path):
            for sentence in SENTENCE_END.split(line):
                tokens = sentence.removesuffix(".").split()
                if len(tokens) not in SENTENCE_WORDS or not sentence.endswith("."):
                    continue
                if shown := wanted.keys() & tokens:
                    yield tidy(sentence)
                    for word in shown:
                        wanted[word] -= 1
                        if not wanted[word]:
                            del wanted[word]


def main(folder: Path, paths: list[str]) -> None:
    counted = folder / "counts.json"
    if not counted.exists():
        with replacing_file(counted) as draft:
            draft.write_text(json.dumps(count_words(paths)))
    sentences = sample(paths, json.loads(counted.read_text()))
    for number, part in enumerate(iter(lambda: list(islice(sentences, PART_SENTENCES)), [])):
        parsed = folder / f"part-{number:03}.spacy"
        if not parsed.exists():
            with replacing_file(parsed) as draft:
                DocBin(docs=load_pipeline().pipe(part, batch_size=128)).to_disk(draft)
            print(parsed, file=sys.stderr)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
