import itertools

import spacy

from pregroup import parsing
from pregroup.io.textfiles import tidy
from pregroup.syntax.conllu import read_conllu
from pregroup.syntax.pipeline import load_pipeline, parse_texts
from pregroup.syntax.spacy import shortcut


def assert_same_as_spacy(texts):
    pipeline = load_pipeline()
    assert shortcut.fits(pipeline)
    stock = spacy.load(pipeline.path, exclude=["ner", "senter"])
    expected = [doc.to_json() for doc in stock.pipe(texts)]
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


def test_the_rules_depend_on_no_more_than_is_remembered():
    for rule in load_pipeline().get_pipe("attribute_ruler").patterns:
        for first, *rest in rule["patterns"]:
            if rest:
                starts = [*shortcut._PAIR_WORDS, {"REGEX": "^y'?$"}]
                assert first.get("LOWER") in starts or first.get("DEP") == shortcut._PAIR_LABEL
            elif not first.get("IS_SPACE"):
                assert set(first) <= {"TAG", "LOWER", "ORTH", "DEP", "IS_SPACE"}
                assert set(rule["attrs"]) <= {"POS", "MORPH", "LEMMA"}


def test_a_users_own_pipeline_is_run_as_it_stands_at_each_call():
    own = spacy.load(load_pipeline().path, exclude=["ner", "senter"])
    assert shortcut.fits(own)
    assert parsing.tree("Alice sleeps", pipeline=own).root.lemma == "sleep"
    own.get_pipe("lemmatizer").lemmatize = lambda token: [token.text.upper()]
    assert parsing.tree("Alice sleeps", pipeline=own).root.lemma == "SLEEPS"


def test_a_folder_with_another_kind_of_lemmatiser_keeps_it(tmp_path):
    own = spacy.load(load_pipeline().path, exclude=["ner", "senter"])
    lookups = spacy.lookups.Lookups()
    lookups.add_table("lemma_lookup", {"cats": "feline"})
    own.replace_pipe("lemmatizer", "lemmatizer", config={"mode": "lookup"}).initialize(lookups=lookups)
    own.to_disk(tmp_path)
    (doc,) = parse_texts(["The cats sleep."], tmp_path)
    assert doc[1].lemma_ == "feline"
