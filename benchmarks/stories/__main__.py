"""Questions about stories, from raw text: accuracy on bAbI's test files, and on longer stories.

    python benchmarks/stories [TASK ...]

A task that has no files in $PREGROUP_DATA/stories is trained and tested on generated stories.
"""

from __future__ import annotations

import os
import sys
import time
from collections import Counter
from pathlib import Path

from worlds import KINDS, stories

from pregroup import texts

SHORT, TIMES, LONG_STORIES = range(2, 11, 2), 5, 200


def main() -> None:
    folder = Path(os.environ.get("PREGROUP_DATA", ""), "stories")
    print("| Task | Stories | Commonest answer | Test | Five times as long | CPU seconds to train |")
    for task in map(int, sys.argv[1:] or KINDS):
        files = [path for part in ("train", "test") for path in folder.glob(f"qa{task}_*{part}.txt")]
        generated = (stories(task, count, SHORT, seed) for seed, count in enumerate((1_000, 300)))
        train, test = map(texts.read_stories, files) if files else generated
        start = time.process_time()
        model = texts.train(train)
        seconds = time.process_time() - start
        longest = TIMES * max(story.count(".") for story, _, _ in train)
        long = stories(task, LONG_STORIES, range(longest, longest + 1), seed=2)
        # Some kinds of story have a fixed length.
        longer = f"{model.score(long):.1%}" if long[0][0].count(".") >= longest else ""
        commonest = Counter(answer for *_, answer in test).most_common(1)[0][1] / len(test)
        source = "bAbI" if files else "generated"
        print(
            f"| {task} | {source} | {commonest:.0%} | {model.score(test):.1%} | {longer} | {seconds:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
