"""From raw text to vectors on one thread, with each parser and with all-MiniLM-L6-v2.

    PREGROUP_DATA=FOLDER python benchmarks/text_speed.py [OLDER_CHECKOUT]

Each figure is the best of five new processes. A process warms up on 200 sentences, and is timed on 1,000
that it has not met. Its start is all that it does to give one sentence's vector.
"""

import itertools
import lzma
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROUNDS, WARMING, TIMED = 5, 200, 1_000
OURS = "import pregroup; embed = lambda texts: pregroup.embed(texts, pipeline={!r})"
MINILM = (
    "from sentence_transformers import SentenceTransformer;"
    "embed = SentenceTransformer('sentence-transformers/all-MiniLM-L6-v2', device='cpu').encode"
)
TIMING = f"""
import sys, time
texts = sys.stdin.read().splitlines()
embed(texts[:1]); started = time.process_time()
embed(texts[:{WARMING}]); warm = time.process_time()
embed(texts[{WARMING}:]); print(started, time.process_time() - warm)
"""


def sentences() -> list[str]:
    """Sentences of 6 to 50 words from Wikipedia, no two of one paragraph, and none with foreign letters."""
    with lzma.open(
        Path(os.environ["PREGROUP_DATA"], "wikipedia", "wiki-39.txt.xz"), "rt", encoding="utf-8"
    ) as file:
        firsts = (re.split(r"(?<=[a-z]{3}\.) (?=[A-Z])", line.strip())[0] for line in file)
        fit = (text for text in firsts if text.isascii() and text.endswith(".") and 5 <= text.count(" ") < 50)
        return list(itertools.islice(fit, 0, 5 * (WARMING + TIMED), 5))


def timed(setup: str, checkout: Path, texts: list[str]) -> list[float]:
    environment = os.environ | {"OMP_NUM_THREADS": "1", "ORT_DISABLE_TELEMETRY": "1"}
    command = [sys.executable, "-c", setup + TIMING]
    done = subprocess.run(
        command,
        input="\n".join(texts),
        cwd=checkout,
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    return list(map(float, done.stdout.split()))


if __name__ == "__main__":
    ways = {older: (OURS.format(None), Path(older)) for older in sys.argv[1:]}
    ways |= {name: (OURS.format(name), ROOT) for name in ("accurate", "fast")} | {"MiniLM": (MINILM, ROOT)}
    texts = sentences()
    words = sum(len(text.split()) for text in texts[WARMING:])
    rounds = [[timed(*way, texts) for way in ways.values()] for _ in range(ROUNDS)]
    print(f"{words:,} words\n\n| | Start, s | Words a CPU second |\n|---|---|---|")
    for name, own in zip(ways, zip(*rounds, strict=True), strict=True):
        start, seconds = map(min, zip(*own, strict=True))
        print(f"| {name} | {start:.1f} | {words / seconds:,.0f} |")
