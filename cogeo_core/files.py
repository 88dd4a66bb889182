"""Writing a file so that it is either whole or as it was."""

from __future__ import annotations

import os
import shutil
import uuid
from pathlib import Path

FilePath = str | os.PathLike[str]
UNFINISHED = ".cogeo-*.part"


def write_atomically(path: FilePath, data: bytes) -> None:
    """Put `data` at `path`. A failure or a kill leaves any earlier file there untouched."""
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(data)  # A pipe or a device must be written to, not replaced.
        return
    target = Path(path).resolve()
    draft = target.with_name(UNFINISHED.replace("*", uuid.uuid4().hex))
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        draft.unlink(missing_ok=True)
