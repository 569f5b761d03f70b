"""`embed` on several processes gives what it gives on one."""

import subprocess
import sys

import loky
import numpy as np
import pytest

import pregroup
from pregroup import PregroupError, Tree
from pregroup.compiler import workers
from pregroup.io.cluster import Cluster
from pregroup.semantics.random import RandomModel

TEXTS = ["Cats like milk.", "?!", "Dogs chase zqxjks.", "Ann sings and dances.", "Bob sleeps."]


@pytest.fixture(autouse=True)
def tasks(monkeypatch):
    """Those that were sent to another process."""
    sent, submit = [], Cluster._submit
    monkeypatch.setattr(workers, "SIZES", {str: (4, 2), Tree: (4, 2)})
    monkeypatch.setattr(Cluster, "_submit", lambda *given: sent.append(given[2]) or submit(*given))
    return sent


def test_a_stream_of_trees_and_then_other_things_gives_the_same_rows_and_notices(tasks, caplog):
    diagrams = [pregroup.parse(text) for text in TEXTS]
    given = [*(diagram.tree for diagram in diagrams), diagrams[0], TEXTS[3]]
    alone, notices = pregroup.embed(given, jobs=1), [*caplog.messages]
    caplog.clear()
    assert np.allclose(pregroup.embed(iter(given), jobs=2), alone, atol=1e-4)
    assert len(tasks) == 3 and caplog.messages == notices and "'?!'" in notices[-1]


def test_a_model_of_ones_own_stays_in_its_process_and_an_error_keeps_its_number(tasks):
    class Own(RandomModel):
        def __reduce_ex__(self, protocol):
            raise AssertionError

    model = Own({"n": 3, "s": 3}, 0)
    assert np.allclose(pregroup.embed(TEXTS, model, jobs=2), pregroup.embed(TEXTS, model, jobs=1), atol=1e-4)
    assert len(tasks) == 3
    with pytest.raises(PregroupError, match="sentence 6: the sentence is empty"):
        pregroup.embed([*TEXTS, " "], model, jobs=2)


def test_a_small_input_starts_no_process(tasks):
    assert len(pregroup.embed(iter([*TEXTS[:3], pregroup.parse(TEXTS[0]), TEXTS[0]]), jobs=2)) == 5
    assert len(pregroup.embed(iter([]), jobs=2)) == 0 and not tasks
    with pytest.raises(PregroupError, match="jobs must be"):
        pregroup.embed(TEXTS, jobs=0)


def test_foreign_text_gets_one_notice_wherever_it_is_parsed(tasks, caplog):
    foreign = "Le chat de ma voisine est dans la maison et il ne veut pas sortir."
    pregroup.embed([*[foreign] * 4, pregroup.parse(TEXTS[0]), foreign], pregroup.Model.random(3, 3), jobs=2)
    assert tasks and sum("not to be English" in message for message in caplog.messages) == 1


def test_by_default_no_more_processes_start_than_a_quota_of_cores_allows(tasks, monkeypatch):
    monkeypatch.setattr(workers, "_default_jobs", lambda: 64)
    monkeypatch.setattr(loky, "cpu_count", lambda: 1)
    assert np.allclose(pregroup.embed(TEXTS), pregroup.embed(TEXTS, jobs=1), atol=1e-4) and not tasks


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import pregroup\n"
        "print('started')\n"
        "tree = pregroup.Tree((pregroup.Token(1, 'Rain', 'rain', 'NOUN', 0, 'root'),), 'Rain')\n"
        "print(len(pregroup.embed([tree] * 40_000, jobs=2)))\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True).split() == ["started", "40000"]
