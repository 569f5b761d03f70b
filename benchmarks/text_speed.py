"""From raw text to vectors on one thread, with each parser and with all-MiniLM-L6-v2.

    PREGROUP_DATA=FOLDER python benchmarks/text_speed.py [OLDER_CHECKOUT]

Each figure is the best of five new processes. A process warms up on 200 sentences, and is timed on 1,000
of news and Wikipedia. Its start is all that it does to give one sentence's vector.
"""

import gzip
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROUNDS, WARMING = 5, 200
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
    """Some of GUM's to warm up on, and then the English of the Parallel Universal Dependencies."""

    def comments(treebank: str, key: str) -> list[str]:
        path = Path(os.environ["PREGROUP_DATA"], "treebanks", f"{treebank}.conllu.gz")
        return re.findall(rf"^# {key} = (.*)", gzip.decompress(path.read_bytes()).decode(), re.MULTILINE)

    return comments("en_gum-ud-dev", "text")[::5][:WARMING] + comments("de_pud-ud-test", "text_en")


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
