"""A run leaves nothing in the user's home, or among temporary files, but our own cache."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

COMMANDS = """
import sys
from pregroup.cli import app, embed

embed.TASK_SENTENCES = 1
for command in sys.argv[1:]:
    sys.argv[1:] = command.split("|")
    try:
        app.main()
    except SystemExit as exit:
        assert exit.code == 0, command
"""
TELEMETRY = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY")
FOLDERS = ("HOME", "TMPDIR", *(f"XDG_{kind}_HOME" for kind in ("CACHE", "CONFIG", "DATA", "STATE")))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems name their folders otherwise")
def test_commands_and_their_workers_write_only_in_our_cache(tmp_path):
    unset = (*TELEMETRY, "PREGROUP_CACHE", "NUMBA_CACHE_DIR", "MPLCONFIGDIR", "CI")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    for name in (*FOLDERS, "work"):
        (tmp_path / name).mkdir()
    environment |= {name: str(tmp_path / name) for name in FOLDERS}
    (tmp_path / "work" / "a.csv").write_text("sentence,label\nCats purr.,a\nKöpek adamı ısırdı.,b\n", "utf-8")
    (tmp_path / "work" / "a.txt").write_text("Cats chase mice. Dogs chase cats.\n" * 5)
    commands = [
        "embed|--file|a.csv|--jobs|2",
        "draw|Cats purr.|--out|a.png",
        "compile|Cats purr.|--latex",
        "learn|a.txt|--dimension|2|--out|lexicon",
        *(["entails|Cats purr.|Cats purr."] if find_spec("z3") else []),
        *(["train|a.csv|--epochs|1|--out|model|--plot|a.png"] if find_spec("torch") else []),
    ]
    run = subprocess.run(
        [sys.executable, "-c", COMMANDS, *commands],
        env=environment,
        cwd=tmp_path / "work",
        capture_output=True,
    )
    assert run.returncode == 0, run.stderr.decode()
    written = {path.relative_to(tmp_path) for name in FOLDERS for path in (tmp_path / name).iterdir()}
    assert written == {Path("XDG_CACHE_HOME", "pregroup")}
    assert set(os.listdir(tmp_path / "work")) <= {"a.csv", "a.txt", "a.png", "lexicon", "model"}
