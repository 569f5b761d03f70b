"""The default model beside the affine one: its time from diagrams to vectors.

    python benchmarks/default_model.py en_ewt-ud-train.conllu.gz

A new model embeds 400 sentences of the file, and is then timed on the next 5,000, by CPU time.
"""

import argparse
import logging
import time
from itertools import islice
from statistics import median

import pregroup
from pregroup.parsing import parse_all

WARM, TIMED, ROUNDS = 400, 5_000, 5


def seconds(name: str, diagrams: list[pregroup.Diagram]) -> float:
    model = pregroup.Model.load(composition=name)
    pregroup.embed(diagrams[:WARM], model)
    start = time.process_time()
    pregroup.embed(diagrams[WARM:], model)
    return time.process_time() - start


def main(timed: str) -> None:
    logging.getLogger("pregroup").setLevel(logging.ERROR)
    diagrams = list(parse_all(islice(pregroup.read_conllu(timed), WARM + TIMED)))
    seconds("affine", diagrams)  # This loads the kernel.
    rounds = [(seconds("roles", diagrams), seconds("affine", diagrams)) for _ in range(ROUNDS)]
    print(f"time of roles over affine: {median(roles / affine for roles, affine in rounds):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("timed")
    main(**vars(parser.parse_args()))
