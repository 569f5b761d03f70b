import errno
import json
import mmap
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from lexicon import Lexicon, LexiconError, arrayfile, store

SAMPLE = Path(__file__).parent.parent / "formats" / "lexicon-1"


def lexicon_of(value):
    return Lexicon({"x": np.full(3, value)}, {"words": ["café", "\x1b"]}, {"value": value})


def value_in(folder):
    lexicon = Lexicon.load(folder)
    assert lexicon.arrays["x"].tolist() == [lexicon.settings["value"]] * 3
    return lexicon.settings["value"]


@pytest.fixture
def saved(tmp_path):
    lexicon_of(1).save(tmp_path / "lexicon")
    return tmp_path / "lexicon"


def test_a_lexicon_that_is_replaced_while_it_loads_gives_the_new_one(saved, monkeypatch):
    def replaced_first(path, digest):
        monkeypatch.undo()
        lexicon_of(2).save(saved)
        return store.map_arrays(path, digest)

    monkeypatch.setattr(store, "map_arrays", replaced_first)
    assert value_in(saved) == 2


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i4", "i8", "f2", "f4", "f8", "c8"])
def test_arrays_come_back_mapped_and_read_only(tmp_path, dtype):
    matrix = np.arange(6).reshape(2, 3).astype(dtype)
    arrays = {"plain": matrix, "transposed": matrix.T, "empty": matrix[:0], "scalar": matrix[1, 1]}
    Lexicon(arrays, {"words": ["é"]}, {"nested": {"a": [1, None]}}).save(tmp_path)
    loaded = Lexicon.load(tmp_path)
    assert (loaded.tables, loaded.settings) == ({"words": ["é"]}, {"nested": {"a": [1, None]}})
    for name, array in arrays.items():
        np.testing.assert_array_equal(loaded.arrays[name], array, strict=True)
    owner = loaded.arrays["plain"]
    assert not owner.flags.writeable
    while isinstance(owner, np.ndarray):
        owner = owner.base
    assert isinstance(owner, mmap.mmap)


def test_the_stored_sample_opens():
    lexicon = Lexicon.load(SAMPLE)
    assert lexicon.settings["composition"] == "copy-subject"
    assert lexicon.dimension == 3
    np.testing.assert_array_equal(lexicon.vector("Cats"), lexicon.vector("cat"))
    (subjects, objects), weights = lexicon.relation("chased", ("subject", "object"))
    np.testing.assert_array_equal(subjects, [lexicon.vector("cat"), lexicon.vector("dog")])
    np.testing.assert_array_equal(objects, [lexicon.vector("mouse"), lexicon.vector("cat")])
    assert weights.tolist() == [2, 3]
    assert lexicon.regression("chase", ("object",))[0].outputs.shape == (2, 3)


def test_saving_again_keeps_other_files_and_open_readers(saved):
    (saved / "card.md").write_text("mine")
    reader = Lexicon.load(saved)
    lexicon_of(2).save(saved)
    assert value_in(saved) == 2
    assert reader.arrays["x"].tolist() == [1, 1, 1]
    assert (saved / "card.md").read_text() == "mine"
    assert len(list(saved.glob("*.safetensors"))) == 1


@pytest.mark.parametrize("name", ["thesis.tex", "lexicon.json", "model.safetensors"])
def test_a_foreign_folder_or_file_is_never_replaced(tmp_path, name):
    (tmp_path / name).write_text('{"mine": 1}')
    for place in tmp_path, tmp_path / name:
        with pytest.raises(LexiconError, match="lexicon"):
            lexicon_of(1).save(place)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(name, '{"mine": 1}')]


@pytest.mark.parametrize("failing", [0, 1])
def test_a_full_disk_leaves_the_old_lexicon(saved, monkeypatch, failing):
    calls = iter(range(2))

    def fsync(_):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        lexicon_of(2).save(saved)
    assert value_in(saved) == 1
    assert not list(saved.glob("*partial*"))


@pytest.mark.parametrize(("renames", "expected"), [(0, 1), (1, 1), (2, 2)])
def test_a_kill_at_any_step_leaves_one_whole_lexicon(saved, renames, expected):
    script = f"""
import os, numpy, lexicon
replace, done = os.replace, []
def dying(*paths):
    if {renames}:
        done.append(replace(*paths))
    if len(done) == {renames}:
        os.kill(os.getpid(), 9)
os.replace = dying
lexicon.Lexicon({{"x": numpy.full(3, 2)}}, {{}}, {{"value": 2}}).save({str(saved)!r})
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert value_in(saved) == expected
    lexicon_of(3).save(saved)
    assert len(list(saved.glob("*.safetensors"))) == len(list(saved.glob("*.json"))) == 1


def test_every_truncation_is_refused_by_name(saved):
    for file in [saved / store.MANIFEST, *saved.glob("*.safetensors")]:
        whole = file.read_bytes()
        for length in range(len(whole) - 1):
            file.write_bytes(whole[:length])
            with pytest.raises(LexiconError, match=f"{saved} is truncated.*{file.name}"):
                Lexicon.load(saved)
        file.write_bytes(whole)


def test_a_missing_part_is_named(saved):
    next(saved.glob("*.safetensors")).unlink()
    with pytest.raises(LexiconError, match=r"arrays-.* is missing"):
        Lexicon.load(saved)
    shutil.rmtree(saved)
    with pytest.raises(LexiconError, match="no such folder"):
        Lexicon.load(saved)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer format version 2"),
        ({"version": "1"}, "no version"),
        ({"arrays": "../other.safetensors"}, "damaged"),
        ({"tables": {"words": [1]}}, "damaged"),
        ({"settings": []}, "damaged"),
    ],
)
def test_a_manifest_that_cannot_be_used_is_refused(saved, change, message):
    manifest = saved / store.MANIFEST
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(LexiconError, match=message):
        Lexicon.load(saved)


def test_a_newer_lexicon_is_not_overwritten(saved, monkeypatch):
    monkeypatch.setattr(store, "VERSION", 0)
    with pytest.raises(LexiconError, match="newer"):
        lexicon_of(2).save(saved)


def damage(file, place):
    content = bytearray(file.read_bytes())
    content[place] ^= 1
    file.write_bytes(content)


@pytest.mark.parametrize("sample", ["lexicon-1", "trained-1", "checkpoint-1"])
def test_one_wrong_bit_is_refused(tmp_path, sample):
    folder = shutil.copytree(SAMPLE.with_name(sample), tmp_path / sample)
    Lexicon.load(folder)
    damage(next(folder.glob("*.safetensors")), -1)
    with pytest.raises(LexiconError, match=r"damaged: arrays-.*not those that were saved"):
        Lexicon.load(folder)


def test_a_large_file_is_read_whole_once_and_again_when_it_changes(tmp_path, monkeypatch):
    Lexicon({"x": np.ones(2**20)}, {}, {}).save(folder := tmp_path / "large")
    whole, digest_of = [], arrayfile.digest_of
    monkeypatch.setattr(arrayfile, "digest_of", lambda arrays: whole.append(1) or digest_of(arrays))
    monkeypatch.setattr(arrayfile, "SETTLED_SECONDS", 0)
    monkeypatch.setenv("PREGROUP_CACHE", str(tmp_path / "cache"))
    for _ in range(3):
        Lexicon.load(folder)
    assert len(whole) == 1
    damage(next(folder.glob("*.safetensors")), 12_345)
    with pytest.raises(LexiconError, match="damaged"):
        Lexicon.load(folder)


def test_saving_mends_a_damaged_lexicon(saved):
    damage(next(saved.glob("*.safetensors")), -1)
    lexicon_of(1).save(saved)
    assert value_in(saved) == 1


def test_a_mapped_file_that_windows_would_hold_is_left_for_the_next_save(saved, monkeypatch):
    (held,) = saved.glob("*.safetensors")

    def refusing(action):
        def act(*paths, **options):
            if held in paths:
                raise PermissionError(errno.EACCES, "The file is being used by another process")
            return action(*paths, **options)

        return act

    with monkeypatch.context() as windows:
        windows.setattr(Path, "unlink", refusing(Path.unlink))
        windows.setattr(Path, "replace", refusing(Path.replace))
        for value in (1, 2):
            lexicon_of(value).save(saved)
            assert value_in(saved) == value
    assert held.exists()
    lexicon_of(3).save(saved)
    assert not held.exists()
