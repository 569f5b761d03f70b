"""Which of the two parsers a call uses, and what it says of that."""

import functools
import itertools
import json

import numpy as np
import pytest
import spacy

import pregroup
from pregroup import parsing
from pregroup.io.cluster import Cluster
from pregroup.learning import corpus, learn
from pregroup.syntax import pipeline as pipelines
from pregroup.syntax.parser import advice
from pregroup.syntax.parser.description import SHIPPED

TEXT = "I saw the man with the telescope"


def confidence(**options):
    return parsing.tree(TEXT, **options).confidence


@pytest.fixture
def notices(monkeypatch, caplog):
    """Counts them, where 100 characters are a long job, and no time passes."""
    monkeypatch.setattr(advice, "clock", lambda: 0.0)
    monkeypatch.setattr(advice, "LONG_JOB_CHARACTERS", 100)
    return lambda: caplog.text.count("--pipeline fast")


def test_the_accurate_parser_is_the_default_at_any_size(notices):
    assert confidence() == confidence(pipeline="accurate") != confidence(pipeline="fast")
    assert {tree.confidence for tree in parsing.trees([TEXT] * 20)} == {confidence()}


@pytest.mark.parametrize("call", [parsing.parse, parsing.split, lambda text: pregroup.embed([text])])
def test_a_long_job_names_the_fast_parser_once(notices, call):
    counts = []
    for _ in range(6):
        call(TEXT)
        counts.append(notices())
    assert counts == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("call", [parsing.parse, parsing.split])
def test_a_job_that_is_mostly_other_work_gets_no_notice(notices, monkeypatch, call):
    """A parse takes one tick."""
    ticks = itertools.count()
    monkeypatch.setattr(advice, "clock", ticks.__next__)
    for _ in range(8):
        call(TEXT)
        list(itertools.islice(ticks, 5))
    assert notices() == 0
    for _ in range(4):
        call(TEXT)
    assert notices() == 1


def test_workers_give_one_notice_between_them(notices):
    with Cluster(2) as cluster:
        list(cluster.map(functools.partial(advice.count, start=0.0), [10**6] * 8))
    assert notices() == 1


def test_a_parser_that_was_chosen_is_not_questioned(notices, pipeline):
    list(parsing.trees([TEXT] * 4, pipeline=pipeline))
    assert notices() == 0


def test_a_command_and_a_spacy_pipeline_name_it(cli):
    printed = cli("parse", TEXT, "--pipeline", "fast", "--alternatives", 2, "--json").out
    assert json.loads(printed)["confidence"] == confidence(pipeline="fast")
    nlp = spacy.blank("en")
    nlp.add_pipe("pregroup_parser", config={"folder": "fast"})
    assert parsing.tree(nlp(TEXT)).confidence == pytest.approx(confidence(pipeline="fast"))
    assert pipelines.name_of(nlp) == "fast"


def test_learn_uses_the_fast_parser_and_keeps_each_parsers_trees(tmp_path, monkeypatch):
    (path := tmp_path / "corpus.txt").write_text("Dogs chase cats. Cats chase birds. Birds fear cats.\n" * 9)
    used, parse = [], corpus._parse
    monkeypatch.setattr(corpus, "_parse", lambda name, texts: used.append(name) or parse(name, texts))

    def learned(**options):
        return learn(path, jobs=1, cache=tmp_path / "cache", reduction="none", **options)

    for name, options in ("fast", {}), ("accurate", {"pipeline": "accurate"}), ("fast", {"pipeline": None}):
        settings = learned(**options).settings
        assert settings["options"]["pipeline"] == name
        assert settings["parser"].endswith(pipelines.own_parser(name).description.digest)
    assert used == ["fast", "accurate"]


def test_a_block_of_one_length_gives_each_sentence_its_own_scores():
    network = pipelines.own_parser("fast").network
    draw = np.random.default_rng(0)
    block = draw.choice([*network.spellings.keys[:3000], "Zqxv", "犬", "!!!"], (70, 9)).tolist()
    for words, together in zip(block, network.scores(block), strict=True):
        assert all(map(np.array_equal, together, *network.scores([words])))


def test_the_fast_parser_is_small():
    assert sum(path.stat().st_size for path in SHIPPED["fast"].iterdir()) <= 12_000_000
