import shutil
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import pregroup
from lexicon import Lexicon
from pregroup import parsing
from pregroup.errors import PregroupError
from pregroup.learning import corpus, learn, shards
from pregroup.semantics import COMPOSITIONS


@pytest.fixture
def local(tmp_path):
    return {"jobs": 1, "cache": tmp_path / "cache"}


@pytest.fixture
def text(trees, tmp_path, monkeypatch):
    """The treebank as raw text, with a stand-in parser that knows its trees and lists what it is asked."""
    known, parsed = {tree.text: tree for tree in trees}, []

    def parse(sentences, **_):
        parsed.extend(sentences)
        return map(known.get, sentences)

    monkeypatch.setattr(parsing, "trees", parse)
    monkeypatch.setattr(corpus.Corpus, "parser", "stand-in")
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 3000)
    path = tmp_path / "text.txt"
    path.write_text("".join(f"{tree.text}\n" for tree in trees))
    return path, parsed


def test_a_verb_is_the_sum_of_its_arguments_products(treebank, clauses, local):
    lexicon = learn(treebank, weighting="count", reduction="none", window=1, **local)
    beside_old = Counter(subject for adjective, subject, _, _ in clauses if adjective == "old")
    beside_old["the"] = beside_old.total()
    assert lexicon.vector("old").tolist() == [beside_old[word] for word in lexicon.words]
    expected = sum(
        np.outer(lexicon.vector(s), lexicon.vector(o)) for _, s, verb, o in clauses if verb == "see"
    )
    (subjects, objects), weights = lexicon.relation("saw", ("subject", "object"))
    np.testing.assert_allclose(np.einsum("k,ki,kj->ij", weights, subjects, objects), expected, rtol=1e-6)


def test_a_fitted_matrix_maps_a_noun_to_the_contexts_of_its_phrase(treebank, clauses, local):
    lexicon = learn(treebank, weighting="count", reduction="none", window=1, ridge=1e-7, **local)
    beside = Counter(
        verb for adjective, subject, verb, _ in clauses if (adjective, subject) == ("old", "dog")
    )
    beside["the"] = beside.total()
    ((outputs, inputs),) = lexicon.regression("old", ("head",))
    expected = [beside[word] for word in lexicon.words]
    np.testing.assert_allclose(outputs.T @ (inputs @ lexicon.vector("dog")), expected, atol=0.01)


def test_text_and_its_treebank_give_one_lexicon_however_they_are_cut(text, treebank, local, assert_same):
    assert_same(learn(text[0], **local), learn(treebank, **local))


def test_only_wanted_sentences_are_parsed_and_none_twice(text, trees, local, caplog):
    path, parsed = text
    lexicon = learn(path, words=["Helped", "unicorn"], cap=10, **local)
    helping = [tree.text for tree in trees if "helped" in tree.text]
    assert len(parsed) == lexicon.relation("help", ("subject", "object")).weights.sum() == 10
    assert set(parsed) <= set(helping)
    assert parsed[-1] == helping[-1]
    assert "lacks 1 of the wanted words: unicorn" in caplog.text
    learn(path, **local)
    assert len(parsed) == len(trees)
    again = learn(path, words=["help"], cap=10, **local)
    assert (len(parsed), again.settings["parsed_sentences"]) == (len(trees), 10)
    assert again.relation("see", ("subject",)) is None


def test_long_sentences_are_counted_but_not_parsed(text, local, caplog):
    lexicon = learn(text[0], longest=5, **local)
    assert not text[1]
    assert lexicon.vector("dog").any()
    assert "no word was seen with arguments" in caplog.text


def test_an_interrupted_parse_resumes_where_it_stopped(
    text, trees, local, tmp_path, monkeypatch, assert_same
):
    path, parsed = text
    monkeypatch.setattr(corpus, "PARSE_SENTENCES", 25)

    def interrupt(stage, done, total):
        if stage == "parsing sentences" and done > 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        learn(path, progress=interrupt, **local)
    resumed = learn(path, **local)
    assert len(parsed) == len(trees)
    assert_same(resumed, learn(path, jobs=1, cache=tmp_path / "other"))


def test_a_killed_run_keeps_the_old_lexicon_and_resumes(treebank, local, tmp_path, assert_same):
    out = tmp_path / "lexicon"
    Lexicon.from_vectors({"old": [1]}).save(out)
    script = f"""
import os
from pregroup.learning import learn, shards
shards.SHARD_CHARACTERS = {shards.SHARD_CHARACTERS}
def die(stage, done, total):
    if (stage, done) == ("counting shards", 3):
        os.kill(os.getpid(), 9)
learn({str(treebank)!r}, {str(out)!r}, language="none", jobs=1, cache={str(local["cache"])!r}, progress=die)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert Lexicon.load(out).words == ["old"]
    left = {}
    learn(
        treebank, out, language="none", progress=lambda stage, _, total: left.update({stage: total}), **local
    )
    assert left["counting shards"] == left["reading shards"] - 3
    assert_same(Lexicon.load(out), learn(treebank, language="none", jobs=1, cache=tmp_path / "other"))


def test_a_damaged_cache_is_made_again(text, local, assert_same):
    first = learn(text[0], **local)
    for file in local["cache"].rglob("*.safetensors"):
        file.write_bytes(file.read_bytes()[:-9])
    assert_same(first, learn(text[0], **local))


def test_two_runs_share_a_cache_at_once(treebank, local, assert_same):
    others = []

    def overtake(stage, done, total):
        if (stage, done) == ("counting shards", 1):
            others.append(learn(treebank, **local))

    assert_same(learn(treebank, progress=overtake, **local), others[0])


def test_the_command_writes_a_lexicon_for_every_counting_model(cli, trees, tmp_path, tree_of):
    (tmp_path / "corpus.txt").write_text(" ".join(tree.text.replace(" .", ".") for tree in trees[:100]))
    out = tmp_path / "lexicon"
    status, printed, progress = cli(
        "learn", tmp_path / "corpus.txt", "--out", out, "--cache", tmp_path / "cache"
    )
    assert (status, printed) == (0, "")
    assert "parsing sentences: 100 of 100" in progress
    assert Lexicon.load(out).settings["composition"] == "copy-subject"
    unknown = tree_of("gnus//NOUN/2/nsubj gore//VERB/0/root big//ADJ/4/amod dog//NOUN/2/obj")
    for name in COMPOSITIONS.keys() - {"affine", "roles", "roles-wide", "topics", "lexical-function"}:
        vectors = pregroup.embed([trees[0], unknown], pregroup.Model.load(out, name))
        assert np.isfinite(vectors).all(), name
        assert vectors.any(axis=1).all(), name


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (b"", [], "too small"),
        (b"one two three", [], "none occurs 2 times"),
        (b"hello\nhello\n", [], "too small"),
        (b"caf\xe9", [], "--encoding"),
        (b"a b a b", ["--weighting", "idf"], "--weighting must be one of"),
        (b"a b a b", ["--window", "0"], "--window must be"),
        (b"a b a b", ["--window", "1000000"], "--window may be"),
        (b"a b a b", ["--language", "fr"], "pipeline is for en"),
        (b"a b a b", ["--ridge", "nan"], "--ridge must be"),
        (b"a b a b", ["--model", "lstm"], "no model named"),
        (b"a b a b", ["--model", "trained"], "no model named"),
        (b"", ["--out", "corpus.txt/sub"], "corpus.txt is a file"),
        (b"a b a b", ["--language", "xx"], "no lemma table"),
        (b"a b a b", ["--jobs", "0"], "--jobs must be"),
        (b"a b a b", ["missing.txt"], "missing.txt: No such file"),
        (b"a b a b", ["--vectors", "missing.vec"], "missing.vec: No such file"),
        (b"a b a b", ["--out", "."], "holds other files"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(cli, tmp_path, monkeypatch, content, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.txt").write_bytes(content)
    status, _, error = cli("learn", "corpus.txt", "--out", "lexicon", "--cache", "cache", *arguments)
    assert status == 1
    assert message in error.splitlines()[-1]
    assert not list(tmp_path.rglob("lexicon*"))


@pytest.mark.parametrize("sample", ["trained-1", "checkpoint-1"])
def test_the_work_of_training_is_not_replaced(sample, treebank, tmp_path, local):
    folder = shutil.copytree(Path(__file__).parent.parent / "formats" / sample, tmp_path / "kept")
    with pytest.raises(PregroupError, match="the work of pregroup train"):
        learn(treebank, folder, **local)


def test_a_treebank_is_known_by_its_content(treebank, tmp_path, local, assert_same):
    renamed = shutil.copy(treebank, tmp_path / "corpus.txt")
    assert_same(learn(renamed, **local), learn(treebank, **local))


def test_in_the_default_space_no_coordinate_swamps_a_product(treebank, local):
    vectors = learn(treebank, **local).vectors
    strongest = np.linalg.svd(vectors)[2][0]
    assert abs(strongest.sum()) / np.sqrt(len(strongest)) > 0.95


def test_a_malformed_treebank_is_refused_by_line(tmp_path, local):
    (tmp_path / "bad.conllu").write_text("# text = Cats\n1\tCats\n")
    with pytest.raises(PregroupError, match=r"bad\.conllu, line 2"):
        learn(tmp_path / "bad.conllu", **local)
