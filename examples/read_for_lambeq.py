"""lambeq's own ansatz, model and trainer, on our parses. Only the reader's line differs from lambeq's way."""

import itertools
import random

import torch
from lambeq import AtomicType, Dataset, PytorchModel, PytorchTrainer, SpiderAnsatz
from lambeq.backend.tensor import Dim

from pregroup.interop.reader import PregroupReader

reader = PregroupReader(goal="s")  # in the place of BobcatParser()

topics = [
    (["cooks", "bakes"], ["bread", "dinner", "soup"]),
    (["writes", "tests"], ["software", "code", "programs"]),
]
examples = [
    (f"The {who} {verb} {thing}.", [1.0 - topic, float(topic)])
    for topic, (verbs, things) in enumerate(topics)
    for who, verb, thing in itertools.product(["man", "woman", "student"], verbs, things)
]
random.Random(0).shuffle(examples)
sentences, labels = map(list, zip(*examples, strict=True))

ansatz = SpiderAnsatz({AtomicType.NOUN: Dim(2), AtomicType.SENTENCE: Dim(2)})
networks = [ansatz(diagram) for diagram in reader.sentences2diagrams(sentences)]
model = PytorchModel.from_diagrams(networks)
trainer = PytorchTrainer(
    model, torch.nn.BCEWithLogitsLoss(), epochs=12, learning_rate=0.1, verbose="suppress", seed=0
)
trainer.fit(Dataset(networks[:26], labels[:26], batch_size=9))

accuracy = (model(networks[26:]).argmax(1) == torch.tensor(labels[26:]).argmax(1)).float().mean().item()
print(f"{accuracy:.0%} of {len(networks[26:])} sentences held out")
