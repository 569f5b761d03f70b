"""Which code a batch runs on, and the cache of machine code."""

import os
import subprocess
import sys

import numpy as np
import pytest

from contraction import Batch, Network, compiled
from contraction.planning import loops
from contraction.planning.schedule import Scheduler

SCRIPT = """
import sys, numpy as np
from contraction import Batch, Network
nouns = np.arange(3.0 * {count}).reshape(-1, 3)
twice = 2 * np.eye(3)
batch = Batch([Network((twice, noun), ((0, 1), (1,)), (0,)) for noun in nouns])
assert (batch.evaluate() == 2 * nouns).all()
libraries = [name for name in ("llvmlite", "numba") if name in sys.modules]
print(*libraries, *[str(dtype) for dtype, _ in batch._natives])
"""


def loaded(count, **environment):
    command = [sys.executable, "-c", SCRIPT.format(count=count)]
    return subprocess.check_output(command, env=os.environ | environment, text=True).split()


def test_a_short_job_loads_no_compiler():
    assert loaded(200) == []


def test_with_the_jit_disabled_a_batch_runs_on_numpy():
    assert loaded(2_000, NUMBA_DISABLE_JIT="1") == []


@pytest.mark.skipif(not compiled.is_enabled(), reason="the JIT is disabled")
def test_once_its_code_is_cached_the_kernel_needs_no_numba():
    assert "float64" in loaded(2_000)
    assert loaded(2_000) == ["llvmlite", "float64"]


@pytest.mark.skipif(not compiled.is_enabled(), reason="the JIT is disabled")
def test_damaged_code_is_compiled_again_and_a_full_disk_only_gets_a_notice(tmp_path, monkeypatch, caplog):
    def needed():
        function, _code = compiled._loaded.__wrapped__(f"{loops.__name__}:find_needed", 6)
        arrays = [np.array(each, np.int64) for each in ([~1], [0, 1, 2], [0, ~0], [0, 0], [0, 0])]
        return function(1, *[array.ctypes.data for array in arrays])

    def full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(compiled, "_folder", lambda: tmp_path)
    assert needed() == 2
    (path,) = tmp_path.iterdir()
    whole = path.read_bytes()
    path.write_bytes(whole[:-40])
    assert needed() == 2 and compiled._read(path)
    path.unlink()
    monkeypatch.setattr(os, "replace", full)
    assert needed() == 2 and "No space left" in caplog.text and not list(tmp_path.iterdir())


@pytest.mark.parametrize("natively", [False, compiled.is_enabled()])
def test_a_schedule_reads_a_large_weight_in_one_run_unless_it_feeds_itself(natively, monkeypatch):
    monkeypatch.setattr(compiled, "_is_on", natively)
    verb, adjective, nouns = np.ones((40, 40)), np.ones(40), np.ones((6, 40))

    def applied(*words):
        return Network(words, (*[(at, at + 1) for at in range(len(words) - 1)], (len(words) - 1,)), (0,))

    small = Network((adjective,), ((0,),), (0, 0))
    networks = [applied(verb, *[small] * depth, noun) for depth, noun in enumerate(nouns)]
    for more, runs in (([], 1), ([applied(verb, verb, np.ones(40))], 2)):
        tape = Batch(networks + more).tape
        schedule = Scheduler(tape, large=1_000).schedule(np.arange(len(tape.results)))
        done, reading = set(), 0
        for _, calls in schedule.each_run(tape):
            inputs = tape.inputs_of(calls)
            assert set(~inputs[inputs < 0]) <= done
            done |= set(calls)
            reading += any(tape.weights[weight] is verb for weight in inputs[inputs >= 0])
        assert len(done) == len(tape.plan_of) and reading == runs
