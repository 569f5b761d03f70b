"""What training reaches, and an epoch's time against lambeq's trainer.

    python benchmarks/training.py [small] [sick] [genres] [ranking] [speed]     # reads $PREGROUP_DATA

Accuracies are with `train`'s defaults, but for those that a row names. In the race both sides get the same
parses, dimensions, batches and last layer, on one thread. lambeq is timed on its training steps alone,
without the checkpoint that its `fit` writes after each epoch.
"""

import logging
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import torch

import pregroup
from pregroup.interop import to_lambeq
from pregroup.io.headings import WithColumns
from pregroup.parsing import parse_all
from pregroup.training import baselines, train
from pregroup.training.examples import hold_out, parse_examples, read_examples

SEEDS, FOLDS, BATCH, EPOCHS = range(5), 5, 32, 5
STARTS = {"random, dense": {}, "random, rank 8": {"rank": 8}}


def parsed(path: Path) -> list[tuple[pregroup.Diagram, str]]:
    return [(pregroup.parse(example.sentence), example.label) for example in read_examples(path)]


def accuracies(training: list, dev: list | None, test: list, options: dict) -> str:
    folds = np.random.default_rng(0).permutation(len(training)) % FOLDS
    validated = [
        train([training[at] for at in np.flatnonzero(folds != fold)], dev, seed=fold, **options).score(
            [training[at] for at in np.flatnonzero(folds == fold)]
        )
        for fold in range(FOLDS)
    ]
    tested = [train(training, dev, seed=seed, **options).score(test) for seed in SEEDS]
    return f"{np.mean(validated):.1%} | {np.mean(tested):.1%} | {min(tested):.1%} to {max(tested):.1%}"


def our_epoch(examples: list, dimension: int) -> float:
    ends: list[float] = []
    train(
        examples,
        model="dense",
        n=dimension,
        epochs=EPOCHS + 1,
        batch_size=BATCH,
        on_epoch=lambda _: ends.append(time.process_time()),
    )
    return float(np.median(np.diff(ends)))


def lambeq_epoch(examples: list, dimension: int) -> float:
    import lambeq
    from lambeq.backend.grammar import Ty
    from lambeq.backend.tensor import Dim

    atoms = {wire.atom for diagram, _ in examples for wire in diagram.wires}
    ansatz = lambeq.TensorAnsatz({Ty(atom): Dim(dimension) for atom in atoms})
    circuits = [ansatz(to_lambeq(diagram)) for diagram, _ in examples]
    labels, numbers = np.unique([label for _, label in examples], return_inverse=True)

    class Classifier(lambeq.PytorchModel):
        def __init__(self) -> None:
            super().__init__()
            self.layer = torch.nn.Linear(dimension, len(labels))

        def forward(self, diagrams: list) -> torch.Tensor:
            return self.layer(self.get_diagram_output(diagrams))

    model = Classifier.from_diagrams(circuits)
    model.initialise_weights()
    times = []
    with tempfile.TemporaryDirectory() as logs:
        trainer = lambeq.PytorchTrainer(
            model, torch.nn.CrossEntropyLoss(), 1, log_dir=logs, verbose="suppress"
        )
        dataset = lambeq.Dataset(circuits, numbers.tolist(), batch_size=BATCH)
        # The first epoch fills its cache of contraction paths, and is left out as ours is.
        for _ in range(EPOCHS + 1):
            start = time.process_time()
            for diagrams, targets in dataset:
                trainer.training_step((diagrams, torch.as_tensor(targets).long()))
            times.append(time.process_time() - start)
    return float(np.median(times[1:]))


def beside_baselines(task: str, training: list, dev: list, test: list, starts: dict[str, dict]) -> None:
    print(f"| {task}: {len(training):,} to train on, {len(test):,} to test | Accuracy |\n|---|---|")
    for name, score in baselines(training, test, dev).items():
        print(f"| {name} | {score:.1%} |")
    for name, options in starts.items():
        model = train(training, dev, **options)
        curve = " ".join(f"{epoch.dev_score:.3f}" for epoch in model.history)
        print(f"| {name} | {model.score(test):.1%} | dev by epoch: {curve}", flush=True)


def sick(folder: Path) -> None:
    """Every tenth training pair is for stopping, and the trial pairs for testing."""
    path = folder / "judgements" / "SICK_train_trial.txt"
    pairs, parts = (
        read_examples(WithColumns.of(path, f"sentence_A,sentence_B,{answer}"))
        for answer in ("entailment_label", "SemEval_set")
    )
    texts = list(dict.fromkeys(text for pair in pairs for text in pair[:2]))
    diagrams = dict(zip(texts, parse_all(texts), strict=True))
    split: dict[str, list] = {"TRAIN": [], "TRIAL": []}
    for pair, part in zip(pairs, parts, strict=True):
        split[part.answer].append((diagrams[pair.a], diagrams[pair.b], pair.answer))
    training = [pair for number, pair in enumerate(split["TRAIN"]) if number % 10]
    starts = {
        "starter, lexical, patience=1": {"lexicon": "starter", "lexical": True, "patience": 1},
        "starter, epochs=1": {"lexicon": "starter", "epochs": 1},
    }
    beside_baselines("SICK", training, split["TRAIN"][::10], split["TRIAL"], starts)


def genres(folder: Path) -> None:
    """A sample of the training file, of which 300 sentences are for stopping, and the whole dev file."""

    def labelled(part: str, count: int | None) -> list:
        trees = list(pregroup.read_conllu(folder / "treebanks" / f"en_ewt-ud-{part}.conllu.gz"))
        chosen = [trees[at] for at in np.random.default_rng(0).permutation(len(trees))[:count]]
        return [(pregroup.parse(tree), dict(tree.metadata)["sent_id"].split("-")[0]) for tree in chosen]

    sample = labelled("train", 2_300)
    starts = {
        "starter, lexical, patience=1": {"lexicon": "starter", "lexical": True, "patience": 1},
        "starter, patience=1": {"lexicon": "starter", "patience": 1},
        "additive": {"model": "additive"},
    }
    beside_baselines("Genres", sample[300:], sample[:300], labelled("dev", None), starts)


def ranking(folder: Path) -> None:
    """Three epochs from the starter. STS is tested on its dev file, and RELPRON on held-out terms."""

    def listed(examples: list) -> list[tuple]:
        return [(*diagrams, target) for diagrams, target in examples]

    sts, dev, relpron = (
        parse_examples(folder / "judgements" / name, pipeline="fast")
        for name in ("stsb-en-train.csv", "stsb-en-dev.csv", "relpron.dev")
    )
    runs = {"before": {"epochs": 0}, "ranking": {"epochs": 3, "loss": "ranking"}}
    for name, options in (runs | {"squared error": {"epochs": 3}}).items():
        score = train(listed(sts), lexicon="starter", **options).score(listed(dev))
        print(f"STS, {name}: ρ {score:.3f}", flush=True)
    splits = [[*map(listed, hold_out(relpron, 0.3, seed))] for seed in range(3, 6)]
    for name, options in runs.items():
        scores = [train(own, lexicon="starter", **options).score(held) for own, held in splits]
        print(f"RELPRON, {name}: MAP {np.mean(scores):.3f}", flush=True)


def small_sets(folder: Path) -> dict[str, list]:
    return {
        name: parsed(folder / "classification" / f"{name}_data.txt")
        for name in ("mc_train", "mc_dev", "mc_test", "rp_train", "rp_test")
    }


def small(folder: Path) -> None:
    sets = small_sets(folder)
    print("| Set | Start | Cross-validation | Test, mean of five seeds | Range |\n|---|---|---|---|---|")
    for name in ("mc", "rp"):
        for start, options in STARTS.items():
            figures = accuracies(
                sets[f"{name}_train"], sets.get(f"{name}_dev"), sets[f"{name}_test"], options
            )
            print(f"| {name.upper()} | {start} | {figures} |", flush=True)


def speed(folder: Path) -> None:
    sets = small_sets(folder)
    # Whole sentences of many shapes. Their labels mean nothing: only the time is read.
    pairs = read_examples(folder / "judgements" / "SICK_train_trial.txt")[::25]
    long = [(pregroup.parse(pair.a), number % 2) for number, pair in enumerate(pairs)]
    races = [("MC", sets["mc_train"], size) for size in (2, 8, 32, 64)]
    races += [("RP", sets["rp_train"], size) for size in (2, 8)] + [("SICK", long, 2)]
    print("| Sentences | Dimension | pregroup | lambeq | Ratio |\n|---|---|---|---|---|")
    for name, examples, size in races:
        ours, theirs = our_epoch(examples, size), lambeq_epoch(examples, size)
        times = f"{1e3 * ours:,.1f} ms | {1e3 * theirs:,.0f} ms | {theirs / ours:.1f}×"
        print(f"| {name}, {len(examples)} | {size} | {times} |", flush=True)


if __name__ == "__main__":
    torch.set_num_threads(1)
    logging.getLogger("pregroup").setLevel(logging.ERROR)
    parts = {part.__name__: part for part in (small, sick, genres, ranking, speed)}
    for name in sys.argv[1:] or parts:
        parts[name](Path(os.environ["PREGROUP_DATA"]))
        print()
