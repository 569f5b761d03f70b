"""Compare the affine learner's objectives, alone and together, on the tuning sets.

    python benchmarks/objectives.py senses.tsv

Needs PREGROUP_DATA and the `teacher` extra. It shares its cache with the starter lexicon's recipe.
"""

import argparse
import os
from pathlib import Path

import numpy as np
import torch
from quality import print_table, tuning_rows
from torch.nn.functional import cross_entropy, embedding, normalize

from lexicon import Lexicon
from lexicon.vocabulary import UNKNOWN
from pregroup.io.cluster import Cluster
from pregroup.learning.affine import learner
from pregroup.learning.affine.evidence import gather
from pregroup.learning.affine.patterns import ABSENT, verb_arguments
from pregroup.learning.affine.tagging import among
from pregroup.learning.affine.text import TaggedText
from pregroup.learning.corpus import Corpus
from pregroup.learning.settings import Settings
from pregroup.semantics.affine import AffineModel
from pregroup.semantics.registry import STARTER

CLAUSES = 1_000_000
BATCH = 512
WINDOW = 5


def clauses_in_context(text: TaggedText) -> np.ndarray:
    """Rows of (verb, subject, object, a content word near the clause). What is absent is UNKNOWN."""
    random, found = np.random.default_rng(0), []
    for shard in text.shards("finding contexts"):
        places = verb_arguments(shard.classes)
        content = np.flatnonzero(among("NMAVPG")[shard.classes] & (shard.rows != UNKNOWN))
        first, last = np.where(places == ABSENT, places[:, :1], places).min(axis=1), places.max(axis=1)
        steps = random.integers(0, WINDOW, len(places))
        before, after = (
            np.searchsorted(content, first) - 1 - steps,
            np.searchsorted(content, last + 1) + steps,
        )
        near = content[np.where(random.random(len(places)) < 0.5, before, after).clip(0, len(content) - 1)]
        rows = np.column_stack([np.where(places == ABSENT, UNKNOWN, shard.rows[places]), shard.rows[near]])
        found.append(rows[rows[:, 0] != UNKNOWN])
        if sum(map(len, found)) >= CLAUSES:
            break
    return random.permutation(np.concatenate(found))[:CLAUSES]


def predict_contexts(start: np.ndarray, clauses: np.ndarray) -> np.ndarray:
    """Skip-gram for phrases: a clause's vector picks its own context word out of a batch's."""
    padded = torch.from_numpy(np.pad(start, ((1, 0), (0, 0))))
    words, contexts = padded.clone().requires_grad_(), normalize(padded).requires_grad_()
    optimiser = torch.optim.SGD([words, contexts], lr=0.003)
    for batch in torch.from_numpy(clauses + 1).split(BATCH):
        meanings = normalize(embedding(batch[:, :3], words, padding_idx=0, sparse=True).sum(dim=1))
        scores = 6 * meanings @ embedding(batch[:, 3], contexts, sparse=True).T
        optimiser.zero_grad()
        cross_entropy(scores, torch.arange(len(batch)), reduction="sum").backward()
        optimiser.step()
    return words.detach().numpy()[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("senses", type=Path, help="the output of verb_senses.py")
    parser.add_argument("--cache")
    options = parser.parse_args()
    settings = Settings(model="affine", **Lexicon.load(STARTER).settings["options"])
    with Cluster(1) as cluster:
        corpus = Corpus([Path(os.environ["PREGROUP_DATA"], "wikipedia")], settings, cluster, options.cache)
        evidence, clauses = gather(corpus), clauses_in_context(TaggedText(corpus))
    untaught = evidence._replace(lessons=None)
    counted, taught = (learner.word_vectors(each, corpus.progress) for each in (untaught, evidence))
    fits, codes = learner.verb_fits(untaught, corpus.progress)
    candidates = {
        "counts": (counted, 0 * fits, codes),
        "skip-gram": (predict_contexts(counted, clauses), 0 * fits, codes),
        "plausibility": (counted, fits, codes),
        "teacher": (taught, 0 * fits, codes),
        "teacher and plausibility": (taught, *learner.verb_fits(evidence, corpus.progress)),
    }
    models = {name: AffineModel(learner.assemble(evidence, *parts, 0)) for name, parts in candidates.items()}
    print_table(list(models), tuning_rows(models, options.senses))


if __name__ == "__main__":
    main()
