"""A versioned SQLite file in the data folder: its transactions and its failures."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from threading import Lock

from webui.words.i18n import _
from webui.words.problems import Problem


class Database:
    """Connects anew for each transaction, so a disk that comes back is noticed at once.

    It keeps SQLite's rollback journal: with a write-ahead log, a read-only or full disk could
    stop it from being read.
    """

    def __init__(self, path: Path, schema: Sequence[str], version: int) -> None:
        self._path, self._version = path, version
        self._schema = (*schema, f"PRAGMA user_version = {version}")
        # SQLite's own way to wait for another thread is to sleep and try again.
        self._lock = Lock()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk when it ends. Raises a `Problem` if that cannot be."""
        try:
            with self._lock, closing(self._connect(write)) as connection, connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version > self._version:
                    message = _(
                        "{file} was saved by a newer referee. Please update it.", file=self._path
                    )
                    raise Problem("newer_storage", message, HTTPStatus.CONFLICT)
                if version == 0:
                    for statement in self._schema:
                        connection.execute(statement)
                yield connection
        except (OSError, sqlite3.DatabaseError) as error:
            raise self._problem(error) from error

    def _connect(self, write: bool) -> sqlite3.Connection:
        new = not (self._path.exists() and self._path.stat().st_size)
        if new and write:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                self._path.touch(mode=0o600, exist_ok=False)
        # Looking where nothing was ever saved must not need a disk.
        target = ":memory:" if new and not write else self._path
        connection = sqlite3.connect(target, isolation_level=None)
        try:
            if new:
                connection.execute("PRAGMA auto_vacuum = FULL")
            if write:
                # EXTRA also syncs the journal's removal, which is the moment of the commit.
                for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA"):
                    connection.execute(f"PRAGMA {pragma}")
        except sqlite3.DatabaseError:
            connection.close()
            raise
        return connection

    def _problem(self, error: Exception) -> Problem:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            message = _("Another program is using {file}. Try again in a moment.", file=self._path)
            return Problem("busy", message, HTTPStatus.SERVICE_UNAVAILABLE)
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            message = _("{file} is damaged. Move it away to start afresh.", file=self._path)
            return Problem("damaged_storage", message, HTTPStatus.INSUFFICIENT_STORAGE)
        message = _(
            "I could not save that, so nothing has changed. Is the disk full or read-only? "
            "I save things in {folder}.",
            folder=self._path.parent,
        )
        return Problem("not_stored", message, HTTPStatus.INSUFFICIENT_STORAGE)
