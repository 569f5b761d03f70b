"""What every command checks about the files that it is to write, before it does any work."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import typer

from lexicon.atomic import replacing_file
from pregroup.errors import PregroupError

# The commands' parameters, by what they name.
_READ: tuple[str, ...] = ("inputs", "files", "file", "dev", "test", "training", "ungrammatical")
_READ += ("grammar", "grammars", "world", "scales", "axiom_file")
_WRITTEN = ("out", "html", "plot")
_JSON = ("json", "as_json")

_OUT_IS_A_FOLDER = ("learn", "train", "train_parser")
_STANDARD_OUTPUT = (Path("-"), Path("/dev/stdout"))
# Other programs take these suffixes at their word, and would run plain text as markup or formulas.
_WRITERS = {
    ".npy": ("embed", "text"),
    **dict.fromkeys((".csv", ".tsv"), ("embed", "similarity", "nearest", "rank", "evaluate", "predict")),
    **dict.fromkeys((".svg", ".png", ".pdf"), ("draw", "text")),
    **dict.fromkeys((".html", ".htm", ".npz", ".xlsx", ".gz", ".xz", ".bz2", ".zst", ".zip"), ()),
}


class EverythingFailed(typer.Exit):
    """Ends a run that has no result, and so leaves any earlier output as it was."""

    def __init__(self) -> None:
        super().__init__(1)


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    """The command, with its destinations checked, `--out -` as standard output, and JSON for a .json."""

    @wraps(command)
    def checked(**arguments: Any) -> None:
        written = [name for name in _WRITTEN if arguments.get(name)]
        if command.__name__ in _OUT_IS_A_FOLDER:
            written.remove("out")
        elif arguments.get("out") in _STANDARD_OUTPUT:
            written.remove("out")
            arguments["out"] = None
        elif out := arguments.get("out"):
            _check_suffix(out, command.__name__)
            if out.suffix.lower() in (".json", ".jsonl"):
                arguments |= {name: True for name in _JSON if name in arguments}
        _check_places({name: arguments[name] for name in written}, [arguments.get(name) for name in _READ])
        with _kept_unless_something_succeeds(arguments, written):
            command(**arguments)

    return checked


@contextmanager
def _kept_unless_something_succeeds(arguments: dict[str, Any], written: list[str]) -> Iterator[None]:
    """Point the command at drafts of the files that exist. They stand if it ends well, or fails in part."""
    partly_failed = None
    with ExitStack() as drafts:
        for name in written:
            if arguments[name].is_file():
                arguments[name] = drafts.enter_context(replacing_file(arguments[name], if_written=True))
        try:
            yield
        except EverythingFailed:
            raise
        except typer.Exit as ending:
            partly_failed = ending
    if partly_failed:
        raise partly_failed


def _check_suffix(out: Path, command: str) -> None:
    suffix = out.suffix.lower()
    if command != "draw" and command not in _WRITERS.get(suffix, (command,)):
        hint = "; pregroup explain --html writes a page" if suffix in (".html", ".htm") else ""
        raise PregroupError(f"{command} does not write {suffix}: end --out with .txt or .jsonl{hint}")


def _check_places(written: dict[str, Path], read: list[Any]) -> None:
    inputs = [Path(one) for each in read if each for one in (each if isinstance(each, list) else [each])]
    for option, path in written.items():
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
        if path.is_file() and any(os.path.isfile(other) and other.samefile(path) for other in inputs):
            raise PregroupError(f"--{option} {path} would replace the input: choose another name")
    if len(set(map(os.path.realpath, written.values()))) < len(written):
        raise PregroupError(f"--{' and --'.join(written)} name the same file")
