"""Wrote this folder, under release 0.1 (commit 622fc1a). Run under any other, it would pin nothing.

PYTHONPATH=RELEASE python tests/formats/release-0.1/make.py
"""

import runpy
import tempfile
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

import pregroup
from lexicon import Lexicon
from pregroup.learning import learn
from pregroup.semantics import COMPOSITIONS, affine
from pregroup.syntax.conllu import to_conllu
from pregroup.training import train

HERE, RELEASE = Path(__file__).parent, Path(pregroup.__file__).parent.parent
MORE_TREES = """
men=man/NOUN/2/nsubj see/VERB/0/root bones=bone/NOUN/2/obj near/ADP/5/case cats=cat/NOUN/2/obl
men=man/NOUN/2/nsubj want/VERB/0/root to/PART/4/mark see/VERB/2/xcomp dogs=dog/NOUN/4/obj
dogs=dog/NOUN/3/nsubj are=be/AUX/3/cop big/ADJ/0/root
dogs=dog/NOUN/6/nsubj ,/PUNCT/3/punct cats=cat/NOUN/1/conj and/CCONJ/5/cc \
men=man/NOUN/1/conj sleep/VERB/0/root
"""


def small_affine(words):
    random, sizes = np.random.default_rng(0), {"dimension": 6, "rank": 3, "code": 2}
    sizes |= {"words": len(words), "verbs": 3}
    arrays = {
        name: random.normal(0, 0.5, [sizes.get(axis, axis) for axis in axes]).astype(np.float32)
        for name, axes in affine._SHAPES.items()
    }
    arrays["verbs/rows"] = np.array(sorted(map(words.index, ("chase", "see", "sleep"))), np.int32)
    arrays["negation/signs"] = np.sign(arrays["negation/signs"])
    return Lexicon(arrays, {"words": words}, {"composition": "affine"})


def main():
    samples = runpy.run_path(RELEASE / "tests" / "semantics" / "conftest.py")
    trees = [samples["build_tree"](line) for line in (samples["TREES"].strip() + MORE_TREES).splitlines()]
    diagrams = [pregroup.parse(tree) for tree in trees]
    (HERE / "diagrams.jsonl").write_text("".join(f"{each.to_json()}\n" for each in diagrams))
    diagrams = [pregroup.Diagram.from_json(each.to_json()) for each in diagrams]
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus.conllu")
        corpus.write_text("".join(to_conllu(tree) for tree in trees * 3 if "wombats" not in tree.text))
        counted = learn(corpus, HERE / "counted", jobs=1, cache=scratch, model="regression", dimension=4)
    small_affine(list(counted.words)).save(HERE / "affine")

    models = {name: pregroup.Model.load(HERE / "counted", name) for name in COMPOSITIONS if name != "affine"}
    models |= {"affine": pregroup.Model.load(HERE / "affine"), "starter": pregroup.Model.load()}
    models["random"] = pregroup.Model.random(n=3, s=3, seed=1)
    labelled = [(each, "cat" if "cat" in each.text else "other") for each in diagrams[::2]]
    pairs = [(a, b, len(a.words) % 4) for a, b in zip(diagrams[:20:2], diagrams[2::2], strict=False)]
    starts = {
        "dense": {"n": 3, "s": 2},
        "low-rank": {"n": 3, "rank": 2},
        "affine": {"lexicon": str(HERE / "affine")},
        **{
            name: {"lexicon": str(HERE / "counted"), "composition": name}
            for name in ("copy-subject", "regression", "frobenius-sum", "add")
        },
    }
    numbers = {}
    for name, start in starts.items():
        examples, inputs = (pairs, pairs) if name == "regression" else (labelled, diagrams)
        state = (
            HERE / f"checkpoint-{name}" if name in ("dense", "low-rank", "affine", "copy-subject") else None
        )
        dev = examples[:5] if name == "affine" else None
        train(examples, dev, epochs=3, batch_size=8, checkpoint=state, **start).save(HERE / f"trained-{name}")
        model = models[f"trained-{name}"] = pregroup.Model.load(HERE / f"trained-{name}")
        numbers[f"predictions/{name}"] = np.array(
            (model.probabilities if model.labels else model.predict)(inputs)
        )
        if state:
            longer = train(examples, dev, epochs=5, batch_size=8, **start)
            numbers[f"resumed/{name}"] = longer.probabilities(diagrams)
    for name, model in models.items():
        numbers[f"vectors/{name}"] = pregroup.embed(diagrams, model)
        numbers[f"cosines/{name}"] = np.array(
            [pregroup.similarity(diagrams[2], b, model) for b in diagrams[:8]]
        )
    save_file(numbers, HERE / "numbers.safetensors")


if __name__ == "__main__":
    main()
