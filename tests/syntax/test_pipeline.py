import errno
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

from pregroup import parsing
from pregroup.errors import SetupError
from pregroup.syntax import pipeline


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, with no pipeline installed or loaded."""
    monkeypatch.setenv("PREGROUP_CACHE", str(tmp_path))
    monkeypatch.setattr(pipeline, "_is_installed", lambda: False)
    monkeypatch.setattr(pipeline, "_load", pipeline._load.__wrapped__)
    return tmp_path


def unpack(draft):
    folder = draft / "package" / "en_core_web_sm" / "en_core_web_sm-3.8.0"
    folder.mkdir(parents=True)
    spacy.blank("en").to_disk(folder)


def test_it_is_fetched_once_with_a_notice_however_many_ask(cache, monkeypatch, caplog):
    drafts = []

    def download(draft):
        drafts.append(draft)
        time.sleep(0.1)
        unpack(draft)

    monkeypatch.setattr(pipeline, "_download", download)
    with ThreadPoolExecutor(3) as threads:
        loaded = list(threads.map(pipeline.load_pipeline, [None] * 3))
    assert [language.lang for language in loaded] == ["en"] * 3
    assert len(drafts) == len(caplog.records) == 1
    assert "fetching" in caplog.text


@pytest.mark.parametrize("error", [RuntimeError("no network"), OSError(errno.ENOSPC, "No space left")])
def test_a_failed_fetch_says_what_to_install_and_leaves_nothing(cache, monkeypatch, error):
    def download(draft):
        unpack(draft)
        raise error

    monkeypatch.setattr(pipeline, "_download", download)
    with pytest.raises(SetupError, match="python -m spacy download en_core_web_sm"):
        list(parsing.parse_all(["Alice sleeps"]))
    assert not [path for path in cache.iterdir() if path.is_dir()]


def test_what_a_killed_fetch_left_is_cleared(cache, monkeypatch):
    unpack(cache / ".en_core_web_sm-3.8.partial")
    monkeypatch.setattr(pipeline, "_download", unpack)
    assert pipeline.load_pipeline().lang == "en"
    assert [path.name for path in cache.iterdir() if path.is_dir()] == ["en_core_web_sm-3.8"]


def test_a_damaged_copy_is_named(cache):
    (cache / "en_core_web_sm-3.8").mkdir()
    with pytest.raises(SetupError, match=r"delete .*en_core_web_sm-3\.8"):
        pipeline.load_pipeline()


def test_a_named_pipeline_is_used_and_never_fetched(cache, monkeypatch):
    monkeypatch.setattr(pipeline, "_download", pytest.fail)
    spacy.blank("xx").to_disk(cache / "other")
    assert pipeline.load_pipeline(cache / "other").lang == "xx"
    with pytest.raises(SetupError, match="no dependency parser"):
        parsing.tree("Zoé dort", pipeline=cache / "other")
    with pytest.raises(SetupError, match="no_such_pipeline"):
        pipeline.load_pipeline("no_such_pipeline")


def test_what_is_no_pipeline_is_refused():
    with pytest.raises(SetupError, match="not int"):
        parsing.tree("Alice sleeps", pipeline=3)


def test_the_default_has_a_parser_and_no_entity_recogniser():
    names = pipeline.load_pipeline().component_names
    assert "parser" in names
    assert "ner" not in names
