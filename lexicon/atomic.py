"""Writing a file so that a kill or a full disk leaves the previous one whole."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing_file(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a path to write to, with the same suffix; it becomes `path` if the block ends well."""
    target = Path(path)
    if target.exists() and not target.is_file():
        # A pipe or a device is written to, never replaced; a folder fails when it is opened.
        yield target
        return
    target = target.resolve()
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex[:8]}.partial{target.suffix}")
    try:
        yield draft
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
