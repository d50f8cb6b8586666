"""Writes files that only their owner can read, and that are never found half written."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path

from webui.words.i18n import _
from webui.words.problems import Problem


def write_private(path: Path, data: bytes) -> None:
    """Replace a file in a subfolder of the data folder. On a failure, the old one stays."""
    with storage_errors_worded(path.parent):
        for folder in (path.parent.parent, path.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent, suffix=".part")  # made with mode 600
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(handle)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


@contextmanager
def storage_errors_worded(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("{name} cannot be written: {cause}.", name=folder, cause=error.strerror)
        raise Problem("not_stored", message, HTTPStatus.INSUFFICIENT_STORAGE) from error
