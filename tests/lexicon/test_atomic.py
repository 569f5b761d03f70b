import os
import subprocess
import sys

import pytest

from lexicon.atomic import replacing_file


def write(path):
    with replacing_file(path) as draft:
        draft.write_text("whole")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no lock on a folder")
def test_the_next_write_clears_what_a_kill_left(tmp_path):
    script = f"""
import os, lexicon.atomic
with lexicon.atomic.replacing_file({str(tmp_path / "a.txt")!r}) as draft:
    draft.write_text("half")
    os.kill(os.getpid(), 9)
"""
    subprocess.run([sys.executable, "-c", script])
    assert len(list(tmp_path.glob("*.partial.txt"))) == 1
    (tmp_path / ".0123abcd.partial.npy").touch()
    (tmp_path / "notes.partial.txt").touch()
    write(tmp_path / "b.txt")
    assert sorted(os.listdir(tmp_path)) == ["b.txt", "notes.partial.txt"]


def test_a_draft_in_use_is_kept(tmp_path):
    with replacing_file(tmp_path / "slow.txt") as draft:
        draft.write_text("slow")
        write(tmp_path / "quick.txt")
    assert (tmp_path / "slow.txt").read_text() == "slow"


def test_another_machines_draft_is_kept_until_it_is_old(tmp_path):
    (theirs := tmp_path / ".0123abcd-00000000.partial.txt").touch()
    write(tmp_path / "a.txt")
    assert theirs.exists()
    os.utime(theirs, (0, 0))
    write(tmp_path / "a.txt")
    assert not theirs.exists()
