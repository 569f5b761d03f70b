"""pregroup's speed beside lambeq, DisCoPy and opt_einsum, and beside the machine's limits.

    python -m benchmarks.speed [TREEBANK] [--peers PYTHON] [--plot FILE] [--json FILE]

Run it from the root of the checkout. TREEBANK is a CoNLL-U file, by default the English Web Treebank's
development set under $PREGROUP_DATA. Each measurement is a new process, with one BLAS thread and a cap
on time and memory. Without --peers, lambeq and DisCoPy are installed once in an environment of their own.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from statistics import median
from typing import Any

import platformdirs

from benchmarks.speed import report
from benchmarks.speed.workload import DIMENSIONS, ROOT

PEERS = ["lambeq==0.5.0", "discopy==1.2.2"]
COLD_RUNS = 5
SECONDS_A_JOB = 600
THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS")


def peer_environment() -> Path:
    folder = Path(platformdirs.user_cache_dir("pregroup-benchmarks"))
    python, record = folder / "bin" / "python", folder / "installed.txt"
    if not record.exists() or record.read_text().split() != PEERS:
        venv.create(folder, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", *PEERS, ROOT], check=True, stdout=sys.stderr)
        record.write_text("\n".join(PEERS))
    return python


def measure(options: argparse.Namespace, scratch: str) -> dict[str, Any]:
    def job(name: str, *arguments: int, python: Path | str = sys.executable) -> Any:
        print(name, *arguments, file=sys.stderr)
        workload = [str(options.treebank.resolve()), options.every, scratch]
        done = subprocess.run(
            [python, "-m", "benchmarks.speed.workload", json.dumps([name, workload, arguments])],
            cwd=ROOT,
            env=os.environ | dict.fromkeys(THREADS, "1"),
            stdout=subprocess.PIPE,
            timeout=SECONDS_A_JOB,
            check=True,
        )
        return json.loads(done.stdout.splitlines()[-1])

    def alternately(name: str) -> list[list[float]]:
        """The medians of a job's figures, with its switch on and with it off."""
        rounds = [(job(name, True), job(name, False)) for _ in range(COLD_RUNS)]
        return [
            [median(figures) for figures in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)
        ]

    peers = options.peers or peer_environment()
    results = {"machine": job("executor:machine"), "paths": job("planning:paths")}
    results["batch"] = [job("executor:batch", size) for size in DIMENSIONS]
    job("whole:save_words")
    results["cold"], results["cold, making tensors"] = alternately("whole:cold")
    results["embed text"], results["parse text"] = alternately("whole:raw_text")
    for peer in ("lambeq", "discopy"):
        results[peer] = job(f"peers:time_{peer}", python=peers)
    for name in (
        "executor:factored",
        "planning:peaks",
        "planning:long_sentence",
        "whole:one_at_a_time",
        "whole:importing",
        "whole:streaming",
    ):
        results[name.partition(":")[2]] = job(name)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    default = Path(os.environ.get("PREGROUP_DATA", "."), "treebanks", "en_ewt-ud-dev.conllu.gz")
    parser.add_argument("treebank", nargs="?", type=Path, default=default)
    parser.add_argument(
        "--peers", type=Path, metavar="PYTHON", help="an interpreter that has lambeq and DisCoPy"
    )
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="take every Nth sentence, for a quick run"
    )
    parser.add_argument("--plot", type=Path, metavar="FILE", help="save the plot: .svg, .png or .pdf")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save every measurement")
    options = parser.parse_args()
    if not options.treebank.is_file():
        parser.error(f"there is no treebank at {options.treebank}")
    with tempfile.TemporaryDirectory() as scratch:
        results = measure(options, scratch)
    if options.json:
        options.json.write_text(json.dumps(results, indent=1))
    print(report.tables(results))
    if options.plot:
        report.plot(results, options.plot)


if __name__ == "__main__":
    main()
