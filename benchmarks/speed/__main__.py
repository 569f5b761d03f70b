"""pregroup's speed beside lambeq, DisCoPy and opt_einsum, and beside the machine's limits.

    python -m benchmarks.speed [TREEBANK] [--unseen TREEBANK] [--only TABLE] [--peers PYTHON] [--plot FILE]

Run it from the root of a git checkout. The treebanks are CoNLL-U files, by default the English Web Treebank's
development and training sets under $PREGROUP_DATA. Each measurement is a new process, with one BLAS thread
and a cap on time and memory. Without --peers, lambeq and DisCoPy are installed once in an environment of
their own.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path
from statistics import median
from typing import Any

import platformdirs

from benchmarks.speed import report
from benchmarks.speed.workload import DIMENSIONS, ROOT

PEERS = ["lambeq==0.5.0", "discopy==1.2.2"]
RELEASE = "5ba4608"
ROUNDS = 3
TABLES = ("headline", "features", "peers")
UNSEEN = 5_000
# The jobs of `unseen`, with their sentences.
JOBS = {"file": UNSEEN, "random": UNSEEN, "diagrams": UNSEEN, "single": 1_000, "compile": 1_000}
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


def unpacked_release(scratch: str) -> Path:
    archive = Path(scratch, "release.zip")
    subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT, check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(archive.with_suffix(""))
    return archive.with_suffix("")


def figures(command: list[Any], package: Path = ROOT) -> Any:
    """The JSON on the last line that a command prints, when it imports pregroup from `package`."""
    environment = os.environ | dict.fromkeys(THREADS, "1") | {"PYTHONPATH": str(package)}
    environment["ORT_DISABLE_TELEMETRY"] = "1"  # Release 0.2 does not set it itself.
    done = subprocess.run(
        command, cwd=package, env=environment, stdout=subprocess.PIPE, timeout=SECONDS_A_JOB, check=True
    )
    return json.loads(done.stdout.splitlines()[-1])


def measure(options: argparse.Namespace, scratch: str) -> dict[str, Any]:
    def job(name: str, *arguments: int, python: Path | str = sys.executable) -> Any:
        print(name, *arguments, file=sys.stderr)
        workload = [str(options.treebank.resolve()), options.every, scratch]
        return figures([python, "-m", "benchmarks.speed.workload", json.dumps([name, workload, arguments])])

    def unseen(start: str, package: Path) -> float:
        print("unseen", start, package.name, file=sys.stderr)
        script, count = ROOT / "benchmarks" / "speed" / "unseen.py", JOBS[start] // options.every
        return count / figures([sys.executable, script, options.unseen.resolve(), start, str(count)], package)

    def medians(rounds: list[Any]) -> list[float]:
        return [median(column) for column in zip(*rounds, strict=True)]

    rounds = range(options.rounds)
    results = {"machine": job("executor:machine"), "unseen": UNSEEN // options.every}
    if "headline" in options.only:
        release = unpacked_release(scratch)
        for start in JOBS:
            results[start] = medians([(unseen(start, ROOT), unseen(start, release)) for _ in rounds])
        results["cold"] = medians([job("whole:cold") for _ in rounds])
        results["shares"] = [job("executor:share_of_bound", size) for size in DIMENSIONS[1:]]
    if "features" in options.only:
        results["features"] = job("features:features")
    if "peers" not in options.only:
        return results
    peers = options.peers or peer_environment()
    results["paths"] = job("planning:paths")
    results["batch"] = [job("executor:batch", size) for size in DIMENSIONS]
    for peer in ("lambeq", "discopy"):
        results[peer] = job(f"peers:time_{peer}", python=peers)
    for name in (
        "executor:factored",
        "planning:peaks",
        "planning:long_sentence",
        "whole:one_at_a_time",
        "whole:importing",
        "whole:streaming",
        "whole:limited",
    ):
        results[name.partition(":")[2]] = job(name)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    treebanks = Path(os.environ.get("PREGROUP_DATA", "."), "treebanks")
    parser.add_argument("treebank", nargs="?", type=Path, default=treebanks / "en_ewt-ud-dev.conllu.gz")
    parser.add_argument(
        "--unseen",
        type=Path,
        default=treebanks / "en_ewt-ud-train.conllu.gz",
        metavar="TREEBANK",
        help="one of 5,400 sentences or more, for the comparison with release 0.2",
    )
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES, help="the tables to measure")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="processes for each median")
    parser.add_argument(
        "--peers", type=Path, metavar="PYTHON", help="an interpreter that has lambeq and DisCoPy"
    )
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="take every Nth sentence, for a quick run"
    )
    parser.add_argument("--plot", type=Path, metavar="FILE", help="save the plot: .svg, .png or .pdf")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save every measurement")
    options = parser.parse_args()
    for treebank in (options.treebank, options.unseen):
        if not treebank.is_file():
            parser.error(f"there is no treebank at {treebank}")
    if options.plot and "peers" not in options.only:
        parser.error("the plot is of the table `peers`")
    with tempfile.TemporaryDirectory() as scratch:
        results = measure(options, scratch)
    if options.json:
        options.json.write_text(json.dumps(results, indent=1))
    print(report.tables(results))
    if options.plot:
        report.plot(results, options.plot)


if __name__ == "__main__":
    main()
