"""Writing a file so that a kill or a full disk leaves the previous one whole."""

import os
import platform
import re
import shutil
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

DRAFT = re.compile(r"\.[0-9a-f]{8}(?:-(?P<machine>[0-9a-f]{8}))?\.partial(\.[^.]*)?")

_MACHINE = f"{zlib.crc32(os.fsencode(platform.node())):08x}"
# Where no lock tells whether a draft's writer lives, it is taken for dead after this long a silence.
_ABANDONED_SECONDS = 24 * 3600


@contextmanager
def replacing_file(path: str | os.PathLike[str], if_written: bool = False) -> Iterator[Path]:
    """Yield a path to write to, with the same suffix; it becomes `path` if the block ends well.

    With `if_written`, the block may leave it unwritten.
    """
    target = Path(path)
    if target.exists() and not target.is_file():
        # A pipe or a device is written to, never replaced; a folder fails when it is opened.
        yield target
        return
    target = target.resolve()
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex[:8]}-{_MACHINE}.partial{Path(path).suffix}")
    with _writing_in(target.parent):
        try:
            yield draft
            if if_written and not draft.exists():
                return
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            with suppress(OSError):  # there may be no earlier file, or no permissions on this file system
                shutil.copymode(target, draft)
            draft.replace(target)
        except OSError as error:
            if error.filename in (draft, str(draft)):
                error.filename = os.fspath(path)
            raise
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    """Clear the drafts that kills have left, and keep other writers from clearing ours.

    Writers share a lock on the folder, which a kill releases. Whoever can have it alone knows that no
    draft from this machine is in use.
    """
    with ExitStack() as stack:
        try:
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
        except (ImportError, OSError):  # Windows, or a folder that cannot be listed
            _clear_drafts(folder, alone=False)
        else:
            stack.callback(os.close, handle)

            def locked(kind: int) -> bool:
                with suppress(OSError):
                    fcntl.flock(handle, kind | fcntl.LOCK_NB)
                    return True
                return False

            _clear_drafts(folder, alone=locked(fcntl.LOCK_EX))
            # The wait is bounded, since the lock may be another program's, as under `flock . pregroup`.
            for _ in range(50):
                if locked(fcntl.LOCK_SH):
                    break
                time.sleep(0.005)
        yield


def _clear_drafts(folder: Path, alone: bool) -> None:
    with suppress(OSError):
        for draft in filter(None, map(DRAFT.fullmatch, os.listdir(folder))):
            file, is_local = folder / draft[0], draft["machine"] in (None, _MACHINE)
            with suppress(OSError):
                if (alone and is_local) or time.time() - file.stat().st_mtime > _ABANDONED_SECONDS:
                    file.unlink()
