import itertools

import spacy

from pregroup.syntax import shortcut
from pregroup.syntax.conllu import read_conllu
from pregroup.syntax.pipeline import load_pipeline
from pregroup.textfiles import tidy


def assert_same_as_spacy(texts):
    pipeline = load_pipeline()
    assert shortcut.fits(pipeline)
    expected = [doc.to_json() for doc in pipeline.pipe(texts)]
    for _ in ("unseen", "remembered"):
        docs = shortcut.pipe(pipeline, [pipeline.make_doc(text) for text in texts])
        assert [doc.to_json() for doc in docs] == expected


def test_rules_for_one_word_and_for_two():
    assert_same_as_spacy(
        ["I saw her ducks.", "Her ducks saw me. It is hers.", "Let's go, y'all", "It's Bob's",
         "I ain't gonna", "We gotta go", "There is a cat", "Here is a cat", "C'mon"]
    )  # fmt: skip


def test_on_the_treebank(data):
    trees = read_conllu(data / "treebanks" / "en_ewt-ud-train.conllu.gz")
    assert_same_as_spacy([tidy(tree.text) for tree in itertools.islice(trees, 0, 1500, 10)])


def test_other_pipelines_do_not_take_it():
    assert not shortcut.fits(spacy.blank("en"))
