"""Reading stories and questions in the format of the bAbI tasks."""

from __future__ import annotations

import os

from pregroup.errors import PregroupError
from pregroup.io.textfiles import FilePath, read_lines


def read_stories(path: FilePath, encoding: str = "utf-8") -> list[tuple[str, str, str]]:
    """The (story so far, question, answer) of each question in a file of numbered lines.

    A story starts at line 1, and a question has a tab before its answer.

    >>> import pathlib
    >>> _ = pathlib.Path("stories.txt").write_text("1 Ann went home.\\n2 Where is Ann?\\thome\\t1\\n")
    >>> read_stories("stories.txt")
    [('Ann went home.', 'Where is Ann?', 'home')]
    """
    examples = []
    story: list[str] = []
    for count, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        number, *rest = line.split(maxsplit=1)
        if not (number.isdecimal() and rest):
            raise PregroupError(f"{os.fspath(path)}, line {count} must be a number and then a sentence")
        sentence, *answer = map(str.strip, rest[0].strip().split("\t"))
        if number == "1":
            story = []
        if answer:
            examples.append(("\n".join(story), sentence, answer[0]))
        else:
            story.append(sentence)
    if not examples:
        raise PregroupError(f"{os.fspath(path)} has no question: put a tab between each and its answer")
    return examples
