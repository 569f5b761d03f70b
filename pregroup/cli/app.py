"""The `pregroup` command: its subcommands, and how a run ends."""

import importlib
import logging
import os
import signal
import sys
from typing import Annotated

import typer

from contraction.cache import cache_folder
from pregroup.cli.destinations import guarded
from pregroup.errors import USER_ERRORS
from pregroup.io.textfiles import printable
from pregroup.syntax.parser.foreign import one_notice

COMMANDS = (
    "explain",
    "parse",
    "reduce",
    "compile",
    "embed",
    "similarity",
    "inspect",
    "nearest",
    "rank",
    "draw",
    "coverage",
    "learn",
    "evaluate",
    "train",
    "predict",
    "train-parser",
    "logic",
    "entails",
    "text",
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("pregroup", version("pregroup"))
        raise typer.Exit


def _pregroup(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Compile sentences to tensor contractions, by way of pregroup grammar.

    Example: pregroup explain "Alice quickly gave Bob a red book."
    """


def build_app(arguments: list[str]) -> typer.Typer:
    """The application. To start quickly it loads only the command that `arguments` name, if they do."""
    app = typer.Typer(
        add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    app.callback()(_pregroup)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module = name.replace("-", "_")
        command = getattr(importlib.import_module(f"pregroup.cli.{module}"), module)
        app.command(name)(guarded(command))
    return app


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _say(record.getMessage())


def _say(message: str) -> None:
    print("pregroup:", printable(message), file=sys.stderr)


@one_notice()
def run(arguments: list[str]) -> int:
    """Run a command and give its exit status. A user's mistake is one line on standard error."""
    notices = _Notices()
    loggers = [logging.getLogger(package) for package in ("pregroup", "lexicon", "contraction")]
    for logger in loggers:
        logger.addHandler(notices)
    try:
        status = build_app(arguments)(arguments or ["--help"], prog_name="pregroup", standalone_mode=False)
        sys.stdout.flush()
        return status or 0
    except typer.TyperException as error:
        _say(" ".join(error.format_message().split()))
        return error.exit_code
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        _say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        _say("out of memory")
    except (*USER_ERRORS, UnicodeEncodeError) as error:
        _say(str(error))
    finally:
        for logger in loggers:
            logger.removeHandler(notices)
    return 1


def main() -> None:
    # These would make folders of their own elsewhere. Only a command's process is ours to configure.
    for variable, name in ("MPLCONFIGDIR", "matplotlib"), ("TORCHINDUCTOR_CACHE_DIR", "torch"):
        os.environ.setdefault(variable, str(cache_folder() / name))
    # Exiting, unlike dying of the signal, removes a half-written output's draft.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # Results are UTF-8 under any locale, as they are with --out: diagrams and terms need it.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    sys.exit(run(sys.argv[1:]))
