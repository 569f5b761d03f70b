"""Accuracy on the MC and RP sets of Lorenz et al. (2021), and an epoch's time against lambeq's trainer.

    python benchmarks/training.py [FOLDER]        # by default $PREGROUP_DATA

Accuracies are from raw text with `train`'s defaults. In the race both sides get the same parses,
dimensions, batches and last layer, on one thread. lambeq is timed on its training steps alone, without
the checkpoint that its `fit` writes after each epoch.
"""

import logging
import os
import sys
import tempfile
import time
from pathlib import Path

import lambeq
import numpy as np
import torch
from lambeq.backend.grammar import Ty
from lambeq.backend.tensor import Dim

import pregroup
from pregroup.interop import to_lambeq
from pregroup.io.tables import read_examples
from pregroup.training import train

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
        n=dimension,
        epochs=EPOCHS + 1,
        batch_size=BATCH,
        on_epoch=lambda _: ends.append(time.process_time()),
    )
    return float(np.median(np.diff(ends)))


def lambeq_epoch(examples: list, dimension: int) -> float:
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


def main(folder: Path) -> None:
    torch.set_num_threads(1)
    logging.getLogger("pregroup").setLevel(logging.ERROR)
    sets = {
        name: parsed(folder / "classification" / f"{name}_data.txt")
        for name in ("mc_train", "mc_dev", "mc_test", "rp_train", "rp_test")
    }
    print("| Set | Start | Cross-validation | Test, mean of five seeds | Range |\n|---|---|---|---|---|")
    for name in ("mc", "rp"):
        for start, options in STARTS.items():
            figures = accuracies(
                sets[f"{name}_train"], sets.get(f"{name}_dev"), sets[f"{name}_test"], options
            )
            print(f"| {name.upper()} | {start} | {figures} |", flush=True)

    # Whole sentences of many shapes. Their labels mean nothing: only the time is read.
    pairs = read_examples(folder / "judgements" / "SICK_train_trial.txt")[::25]
    sick = [(pregroup.parse(pair.a), number % 2) for number, pair in enumerate(pairs)]
    races = [("MC", sets["mc_train"], size) for size in (2, 8, 32, 64)]
    races += [("RP", sets["rp_train"], size) for size in (2, 8)] + [("SICK", sick, 2)]
    print("\n| Sentences | Dimension | pregroup | lambeq | Ratio |\n|---|---|---|---|---|")
    for name, examples, size in races:
        ours, theirs = our_epoch(examples, size), lambeq_epoch(examples, size)
        times = f"{1e3 * ours:,.1f} ms | {1e3 * theirs:,.0f} ms | {theirs / ours:.1f}×"
        print(f"| {name}, {len(examples)} | {size} | {times} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else os.environ["PREGROUP_DATA"]))
