"""The SQLite file that holds all games: its schema, its transactions and its failures."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from threading import Lock

from webui.i18n import _
from webui.problems import Problem

#: Kept in `PRAGMA user_version`. A new one needs a migration here and a sample in the tests.
VERSION = 1

_SCHEMA = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY,
        setup TEXT NOT NULL,
        area TEXT NOT NULL,
        revision INTEGER NOT NULL,
        confirmed INTEGER NOT NULL,
        changed REAL NOT NULL,
        sequel TEXT REFERENCES games ON DELETE SET NULL
    )""",
    """CREATE TABLE events (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE pictures (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        bytes INTEGER NOT NULL,
        width INTEGER NOT NULL,
        height INTEGER NOT NULL,
        outlines TEXT NOT NULL,
        jpeg BLOB NOT NULL,
        UNIQUE (game, number)
    )""",
    # Adding up the sizes then touches no picture.
    "CREATE INDEX picture_sizes ON pictures (id, bytes)",
    f"PRAGMA user_version = {VERSION}",
)


class Database:
    """Connects anew for each transaction, so a disk that comes back is noticed at once.

    It keeps SQLite's rollback journal: with a write-ahead log, a read-only or full disk could
    stop games from being read.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        # SQLite's own way to wait for another thread is to sleep and try again.
        self._lock = Lock()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk when it ends. Raises a `Problem` if that cannot be."""
        try:
            with self._lock, closing(self._connect(write)) as connection, connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    message = _("These games were saved by a newer referee. Please update it.")
                    raise Problem("newer_storage", message, HTTPStatus.CONFLICT)
                if version == 0:
                    for statement in _SCHEMA:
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
        # Looking for games where there are none must not need a disk.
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
            message = _("Another program is using the saved games. Try again in a moment.")
            return Problem("busy", message, HTTPStatus.SERVICE_UNAVAILABLE)
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            message = _("{file} is damaged. Move it away to start afresh.", file=self._path)
            return Problem("damaged_storage", message, HTTPStatus.INSUFFICIENT_STORAGE)
        message = _(
            "I could not save that, so nothing has changed. Is the disk full or read-only? "
            "The games are in {folder}.",
            folder=self._path.parent,
        )
        return Problem("not_stored", message, HTTPStatus.INSUFFICIENT_STORAGE)
