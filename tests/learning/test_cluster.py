import itertools
import os
import signal
import socket
import time

import pytest

from pregroup import cluster
from pregroup.cluster import Cluster
from pregroup.errors import SetupError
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
        with pytest.raises(ValueError, match="'x'"):
            list(workers.map(int, "1x"))
        with pytest.raises(SetupError, match="a worker died"):
            list(workers.map(os._exit, [1, 1]))


@pytest.mark.parametrize(("jobs", "items"), [(1, [1, 2, 3]), (4, [1]), (4, [])])
def test_no_process_is_started_for_one_job_or_one_item(jobs, items):
    with Cluster(jobs) as workers:
        assert list(workers.map(lambda _: os.getpid(), items)) == [os.getpid()] * len(items)


def test_a_dask_cluster_that_loses_a_worker_gives_the_local_lexicon(treebank, tmp_path, assert_same):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=50,
    ) as dask:
        victims = [dask.workers[0].pid]

        def kill_midway(stage, done, total):
            if (stage, done) == ("counting shards", 2):
                assert done < total
                os.kill(victims.pop(), signal.SIGKILL)

        options = {"scheduler": dask.scheduler_address, "progress": kill_midway}
        remote = learn(treebank, language="none", cache=tmp_path / "remote", **options)
        assert not victims
        assert dask.scheduler.n_tasks > 20
    assert_same(remote, learn(treebank, language="none", jobs=1, cache=tmp_path / "local"))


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
