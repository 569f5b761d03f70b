"""How the time and memory of `pregroup learn` grow with the corpus: a tenth of the files, then all.

    python benchmarks/learning_scale.py [FOLDER]        # by default $PREGROUP_DATA/wikipedia

Each run is a new process with one job and an empty cache. The vocabulary is fixed. Every sentence with
one of a few verbs is parsed, with no cap, so that parsing grows with the corpus as counting does.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from lexicon import Lexicon

VERBS = "chase devour whisper"
OPTIONS = ["--vocabulary", "10000", "--contexts", "2000", "--reduction", "none", "--jobs", "1"]


def measure(files: list[Path]) -> tuple[float, ...]:
    """Words, parsed sentences, CPU seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as scratch:
        words, cache, out = (Path(scratch, name) for name in ("words.txt", "cache", "lexicon"))
        words.write_text(VERBS)
        command = [
            sys.executable,
            "-c",
            "from pregroup.cli.app import main; main()",
            "learn",
            *map(str, files),
        ]
        process = subprocess.Popen([*command, *OPTIONS, "--words", words, "--cache", cache, "--out", out])
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("pregroup learn failed")
        settings = Lexicon.load(out).settings
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return (
        settings["corpus"]["words"],
        settings["parsed_sentences"],
        usage.ru_utime + usage.ru_stime,
        megabytes,
    )


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(os.environ.get("PREGROUP_DATA", ""), "wikipedia")
    files = sorted(folder.glob("[!.]*"))
    if len(files) < 10:
        sys.exit(f"{folder} is not a folder of ten corpus files or more: name one, or set PREGROUP_DATA")
    small, large = measure(files[: len(files) // 10]), measure(files)
    print("| Corpus | Words | Sentences parsed | CPU seconds | Peak MB |\n|---|---|---|---|---|")
    for name, figures in ("a tenth", small), ("all", large):
        print(f"| {name} |", *(f"{figure:,.0f} |" for figure in figures))
    print(
        "| ratio |", *(f"{after / max(before, 1):.1f} |" for before, after in zip(small, large, strict=True))
    )


if __name__ == "__main__":
    main()
