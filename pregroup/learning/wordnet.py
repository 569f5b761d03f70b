"""The database of WordNet 3.0 (Miller 1995; Fellbaum 1998), through nltk's reader."""

from __future__ import annotations

import io
import os
from collections import Counter
from pathlib import Path
from typing import Any

from pregroup.errors import PregroupError
from pregroup.io.extras import require
from pregroup.io.textfiles import FilePath

nltk = require("nltk", "teacher")

#: nltk's letter for each tag.
PARTS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_LEXICOGRAPHER_FILES = 45


class Database(nltk.corpus.reader.WordNetCorpusReader):  # type: ignore[name-defined]
    """Any folder of WordNet's files. A synset's `lexname()` is its lexicographer file's number."""

    def __init__(self, folder: FilePath) -> None:
        self._folder = os.path.realpath(folder)
        nltk.data.path.append(self._folder)  # It reads no folder that is not listed there.
        self._check("data.noun")
        super().__init__(self._folder, omw_reader=False)

    def open(self, file: str) -> Any:
        if file == "lexnames":  # Debian's package lacks it.
            return io.StringIO("".join(f"{number} {number} 0\n" for number in range(_LEXICOGRAPHER_FILES)))
        self._check(file)
        return super().open(file)

    def map_wn(self, version: str = "") -> None:
        """No map to nltk's own copy of WordNet, which would have to be downloaded."""

    def senses(self, part: str) -> dict[str, list[Any]]:
        """Each word's synsets, the commonest first."""
        words = sorted(self.all_lemma_names(part))
        return {word: [*dict.fromkeys(each.synset() for each in self.lemmas(word, part))] for word in words}

    def tagged(self, part: str) -> Counter[tuple[str, int]]:
        """How often each word has its first sense, its second and so on, in WordNet's tagged corpus."""
        counts: Counter[tuple[str, int]] = Counter()
        for key, rank, count in self.rows("cntlist.rev"):
            word, _, sense = key.partition("%")
            if " nvara"[int(sense[0])] == part:
                counts[word, int(rank)] += int(count)
        return counts

    def rows(self, file: str) -> list[list[str]]:
        with self.open(file) as lines:
            return [line.split() for line in lines]

    def _check(self, file: str) -> None:
        if not Path(self._folder, file).is_file():
            raise PregroupError(
                f"--wordnet names the folder of WordNet's database, and {self._folder} has no {file}"
            )
