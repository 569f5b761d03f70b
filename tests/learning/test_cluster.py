import itertools
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from pregroup import grammar
from pregroup.cli import embed
from pregroup.errors import SetupError
from pregroup.io import cluster
from pregroup.io.cluster import Cluster
from pregroup.learning import learn


def test_local_processes_keep_order_stream_and_report_failure():
    def late_first(number):
        time.sleep(0.05 if number == 0 else 0)
        return number, os.getpid()

    numbers = itertools.count()
    with Cluster(jobs=2) as workers:
        results = list(itertools.islice(workers.map(late_first, numbers), 10))
        assert [number for number, _ in results] == list(range(10))
        assert os.getpid() not in {process for _, process in results}
        assert next(numbers) < 16
        waiting = workers.map(abs, numbers := itertools.count())
        next(waiting)
        time.sleep(0.2)
        assert next(numbers) < 8
        with pytest.raises(ValueError, match="'x'"):
            list(workers.map(int, "1x"))
        with pytest.raises(SetupError, match="a worker died"):
            list(workers.map(os._exit, [1, 1]))


@pytest.mark.parametrize(("jobs", "items"), [(1, [1, 2, 3]), (4, [1]), (4, [])])
def test_no_process_is_started_for_one_job_or_one_item(jobs, items):
    with Cluster(jobs) as workers:
        assert list(workers.map(lambda _: os.getpid(), items)) == [os.getpid()] * len(items)


@pytest.fixture(scope="module")
def dask():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=50,
    ) as local:
        yield local


def test_embed_over_several_files_on_dask_gives_the_local_rows(dask, cli, treebank, tmp_path, monkeypatch):
    monkeypatch.setattr(embed, "TASK_SENTENCES", 100)
    monkeypatch.chdir(tmp_path)
    Path("bad.conllu").write_text("1\tDogs\n")
    Path("mine.toml").write_bytes(
        next(Path(grammar.__file__).parent.rglob("prepositional.toml")).read_bytes()
    )
    files = ["--file", treebank, "--file", "bad.conllu", "--file", treebank]
    command = ["embed", *files, "--lexicon", "lexicon", "--grammar", "mine.toml"]
    # The second lexicon takes the folder of the first, which the workers have loaded.
    for dimension in 3, 5:
        learn(treebank, "lexicon", language="none", dimension=dimension, jobs=1, cache="cache")
        tasks = dask.scheduler.n_tasks
        remote = cli(*command, "--out", "remote.npy", "--scheduler", dask.scheduler_address)
        assert dask.scheduler.n_tasks == tasks + 7
        assert remote == cli(*command, "--out", "local.npy", "--jobs", 1)
        assert "bad.conllu, line 1" in remote.err and "1 of 601" in remote.err
        assert np.load("remote.npy").shape == (601, dimension)
        np.testing.assert_allclose(np.load("remote.npy"), np.load("local.npy"))


def test_a_dask_cluster_that_loses_a_worker_gives_the_local_lexicon(dask, treebank, tmp_path, assert_same):
    victims, tasks = [dask.workers[0].pid], dask.scheduler.n_tasks

    def kill_midway(stage, done, total):
        if (stage, done) == ("counting shards", 2):
            assert done < total
            os.kill(victims.pop(), signal.SIGKILL)

    options = {"scheduler": dask.scheduler_address, "progress": kill_midway}
    remote = learn(treebank, language="none", cache=tmp_path / "remote", **options)
    assert not victims
    assert dask.scheduler.n_tasks > tasks + 20
    assert_same(remote, learn(treebank, language="none", jobs=1, cache=tmp_path / "local"))


def test_slots_matrices_are_the_same_on_dask(dask, treebank, tmp_path, assert_same):
    options, tasks = {"model": "lexical-function", "cache": tmp_path}, dask.scheduler.n_tasks
    local = learn(treebank, jobs=1, **options)
    remote = learn(treebank, scheduler=dask.scheduler_address, **options)
    assert dask.scheduler.n_tasks > tasks
    assert_same(remote, local)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with (
            pytest.raises(SetupError, match=f"no Dask scheduler answers at {address}"),
            Cluster(scheduler=address),
        ):
            pass


def test_workers_end_with_a_killed_parent_whose_id_they_keep(tmp_path):
    """As on Windows. The workers share the parent's output, which therefore ends only when they all have."""
    (tmp_path / "sitecustomize.py").write_text("import os\nos.getppid = lambda first=os.getppid(): first")
    script = """
import os, time
from pregroup.io.cluster import Cluster
with Cluster(2) as workers:
    list(workers.map(lambda _: os.write(1, b"busy\\n") and time.sleep(40) or os._exit(0), range(2)))
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) as parent:
        assert parent.stdout.read(10) == b"busy\n" * 2
        parent.kill()
        assert parent.communicate(timeout=20)[0] == b""
