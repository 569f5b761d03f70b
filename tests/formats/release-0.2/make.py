"""Wrote this folder, under release 0.2 (commit 5ba4608). Run under any other, it would pin nothing.

ORT_DISABLE_TELEMETRY=1 PYTHONPATH=RELEASE python tests/formats/release-0.2/make.py
"""

import json
import runpy
import shutil
import tempfile
from pathlib import Path

import numpy as np
import transformers
from safetensors.numpy import save_file

import pregroup
from lexicon import Lexicon
from pregroup import parsing, texts
from pregroup.learning.parser.recipe import Course, Recipe
from pregroup.semantics import ANSATZE, affine, ansatz
from pregroup.semantics.roles import model as roles
from pregroup.semantics.roles.spelling import slip_table
from pregroup.syntax.conllu import to_conllu
from pregroup.training import train

HERE, RELEASE = Path(__file__).parent, Path(pregroup.__file__).parent.parent
SENTENCES = """
The big dog chased a cat to the house.
The cat was given a bone by the man.
Men who see cats sleep and dream.
The bone that the dog gave the cat fell from the house.
A well-known man did not want to chase dogs.
The dgo quickly chased the doghouse.
Zorblat said that cats never sleep, and the man saw a big bone.
Dogs, cats and men fly from the house and chase bones.
Sleeping in the house helps.
"""
WORDS = "dog cat man bone house big quickly well known from to sleep chase see give send say fly"
GATES = ["head", "subject", "object", "indirect", "clause", "other", "relative clause", "VERB subject"]
GATES += ["lone subject", "'from' object", "'to' object", "oblique", "VERB word", "ADJ modifier"]


def small(name, shapes, words):
    """A lexicon of random numbers, in which every array has an effect."""
    random = np.random.default_rng(1)
    verbs = sorted(map(words.index, ("chase", "see", "sleep", "give")))
    sizes = {"dimension": 6, "rank": 3, "code": 2, "senses": 2, "slips": 1}
    sizes |= {"words": len(words), "verbs": len(verbs), "gates": len(GATES)}
    arrays = {
        part: random.normal(0, 0.5, [sizes.get(axis, axis) for axis in axes]).astype(np.float32)
        for part, axes in shapes.items()
    }
    arrays["verbs/rows"] = np.array(verbs, np.int32)
    arrays["negation/signs"] = np.sign(arrays["negation/signs"])
    tables = {"words": words}
    if name == "roles":
        arrays["verbs/senses"] = random.integers(len(verbs), size=(len(verbs), 2)).astype(np.int32)
        arrays["slips"] = slip_table(words)
        tables |= {"forms": [], "gates": GATES}
    Lexicon(arrays, tables, {"composition": name}).save(HERE / name)


def word_tensors(diagrams):
    small("roles", roles._SHAPES, WORDS.split())
    small("affine", affine._SHAPES, WORDS.split())
    models = {name: pregroup.Model.load(HERE / name) for name in ("roles", "affine")}
    models |= {name: pregroup.Model.load(HERE / "roles", name) for name in ("topics", "add")}
    models |= {f"ansatz-{name}": ansatz(name, 3, seed=2) for name in ANSATZE if name != "network"}
    labelled = [(each, "cat" if "cat" in each.text else "other") for each in diagrams[::2]]
    pairs = list(zip(diagrams[:-2:2], diagrams[2::2], strict=True))
    scored = [(a, b, len(a.words) % 4) for a, b in pairs]
    classed = [(a, b, "ab"[len(a.words) % 2]) for a, b in pairs]
    runs = {
        "roles": (labelled, {"lexicon": HERE / "roles", "lexical": False}),
        "topics": (scored, {"lexicon": HERE / "roles", "composition": "topics"}),
        "affine": (labelled, {"lexicon": HERE / "affine", "lexical": False}),
        "lexical": (labelled, {"lexicon": HERE / "affine", "lexical": True}),
        "lexical-pairs": (classed, {"lexicon": HERE / "roles", "lexical": True}),
        "pairs": (classed, {"n": 3}),
        "random": (labelled, {"model": pregroup.Model.random(n=3, s=3, seed=1)}),
        "network": (labelled, {"model": "network", "n": 3, "lexicon": HERE / "affine"}),
        **{name: (labelled, {"model": name, "n": 3}) for name in ("additive", "spider", "matrix-product")},
    }
    numbers = {}
    for name, (examples, start) in runs.items():
        inputs = diagrams if examples is labelled else pairs
        state = HERE / f"checkpoint-{name}" if name in ("roles", "lexical", "additive") else None
        train(examples, epochs=3, batch_size=8, checkpoint=state, **start).save(HERE / f"trained-{name}")
        model = models[f"trained-{name}"] = pregroup.Model.load(HERE / f"trained-{name}")
        numbers[f"predictions/{name}"] = np.array(
            (model.probabilities if model.labels else model.predict)(inputs)
        )
        if state:
            numbers[f"resumed/{name}"] = train(examples, epochs=5, batch_size=8, **start).probabilities(
                inputs
            )
    for name, model in models.items():
        numbers[f"vectors/{name}"] = pregroup.embed(diagrams, model)
        numbers[f"cosines/{name}"] = np.array(
            [pregroup.similarity(diagrams[2], b, model) for b in diagrams[:8]]
        )
    save_file(numbers, HERE / "numbers.safetensors")


def parser():
    """A toy language's parser, and its trees of some lines with their confidences."""
    toy = runpy.run_path(RELEASE / "tests" / "parser" / "test_training.py")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##n", "##as", "de", "la", "domo"]
        pieces += toy["NOUNS"] + toy["VERBS"]
        vocabulary = {piece: number for number, piece in enumerate(pieces)}
        transformers.BertTokenizer(vocabulary, strip_accents=False).save_pretrained(scratch)
        sizes = {"hidden_size": 8, "intermediate_size": 8, "max_position_embeddings": 200}
        config = transformers.BertConfig(
            vocab_size=len(pieces), num_hidden_layers=1, num_attention_heads=2, **sizes
        )
        transformers.BertModel(config).save_pretrained(scratch)
        (scratch / "toy.conllu").write_text("".join(map(to_conllu, toy["TREES"][20:])), "utf-8")
        Course(Recipe((str(scratch / "toy.conllu"),), "xx", name, 60), scratch / "work").run(HERE / "parser")
    found = {tree.text: parsing.tree(tree.text, pipeline=HERE / "parser") for tree in toy["TREES"][:8]}
    return {text: [[token[1:7] for token in tree.tokens], tree.confidence] for text, tree in found.items()}


def questions():
    """A model that has not finished learning, so that its answers show more than the stories' logic."""
    stories = runpy.run_path(RELEASE / "tests" / "texts" / "test_questions.py")["stories"]
    texts.train(stories(60, 2, seed=0), registers=3, steps=25).save(HERE / "questions")
    asked = [example[:2] for example in stories(24, 3, seed=5)]
    return [
        [*pair, answer]
        for pair, answer in zip(asked, texts.load(HERE / "questions").predict(asked), strict=True)
    ]


def main():
    for old in filter(Path.is_dir, HERE.iterdir()):
        shutil.rmtree(old)
    earlier = (HERE.parent / "release-0.1" / "diagrams.jsonl").read_text().splitlines()
    later = [pregroup.parse(sentence).to_json() for sentence in SENTENCES.strip().splitlines()]
    (HERE / "diagrams.jsonl").write_text("".join(f"{line}\n" for line in later))
    word_tensors([pregroup.Diagram.from_json(line) for line in earlier + later])
    answers = {"parser": parser(), "questions": questions()}
    (HERE / "answers.json").write_text(json.dumps(answers, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
