"""A versioned SQLite file in the data folder: its migrations, its transactions and its failures."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from threading import Lock

from webui.words.i18n import _
from webui.words.problems import Problem

_UNWRITABLE = ("SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")

#: What takes a file one version further: statements, or a function for what SQL cannot say.
Migration = Sequence[str] | Callable[[sqlite3.Connection], None]


@contextmanager
def decoding() -> Iterator[None]:
    """Within a transaction: a stored value that means nothing makes its file a damaged one."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise sqlite3.DataError(error) from error


class Database:
    """Connects anew for each transaction, so a disk that comes back is noticed at once.

    It keeps SQLite's rollback journal: with a write-ahead log, a read-only or full disk could
    stop it from being read.
    """

    def __init__(
        self, path: Path, migrations: Sequence[Migration], *, read_only: bool = False
    ) -> None:
        """A file's version is how many `migrations` it has had. A released one never changes."""
        self._path, self._migrations, self._read_only = path, migrations, read_only
        # SQLite's own way to wait for another thread is to sleep and try again.
        self._lock = Lock()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk when it ends. Raises a `Problem` if that cannot be."""
        try:
            with self._lock, closing(self._up_to_date(write)) as connection, connection:
                if write:
                    connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
        except (OSError, sqlite3.DatabaseError) as error:
            raise self._problem(error) from error

    def check(self) -> None:
        """Raise the problem of a file that is damaged anywhere. Its version does not matter."""
        try:
            with closing(self._connect(write=False)) as connection:
                sound = connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
        except (OSError, sqlite3.DatabaseError) as error:
            raise self._problem(error) from error
        if not sound:
            raise self._damaged()

    def _up_to_date(self, write: bool) -> sqlite3.Connection:
        with ExitStack() as stack:
            connection = stack.enter_context(closing(self._connect(write)))
            try:
                self._migrate(connection)
            except sqlite3.OperationalError as error:
                if write or not error.sqlite_errorname.startswith(_UNWRITABLE):
                    raise
                # An older file on a full or read-only disk can still be read, through a copy.
                copy = sqlite3.connect(":memory:", isolation_level=None)
                connection.backup(copy)
                self._migrate(copy)
                return copy
            stack.pop_all()
            return connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        """All steps or none. Foreign keys are still off, so that a step may rebuild a table."""
        if self._version(connection) == len(self._migrations):
            return
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Asked again, because another program may have been first.
            for step in self._migrations[self._version(connection) :]:
                if callable(step):
                    step(connection)
                else:
                    for statement in step:
                        connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(self._migrations)}")

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self._migrations):
            message = _("{file} was saved by a newer referee. Please update it.", file=self._path)
            raise Problem("newer_storage", message, HTTPStatus.CONFLICT)
        return version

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
            # EXTRA also syncs the journal's removal, which is the moment of the commit.
            # On macOS, only a full sync gets past the drive's own cache.
            for pragma in ("secure_delete = ON", "synchronous = EXTRA", "fullfsync = ON"):
                connection.execute(f"PRAGMA {pragma}")
            if self._read_only:
                connection.execute("PRAGMA query_only = ON")
        except sqlite3.DatabaseError:
            connection.close()
            raise
        return connection

    def _damaged(self) -> Problem:
        message = _("{file} is damaged. Move it away to start afresh.", file=self._path)
        return Problem("damaged_storage", message, HTTPStatus.INSUFFICIENT_STORAGE)

    def _problem(self, error: Exception) -> Problem:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            message = _("Another program is using {file}. Try again in a moment.", file=self._path)
            return Problem("busy", message, HTTPStatus.SERVICE_UNAVAILABLE)
        # With no name, it is not SQLite's own error: a value that it gave could not be decoded.
        undecoded = not name and isinstance(error, sqlite3.DataError | sqlite3.OperationalError)
        if undecoded or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return self._damaged()
        message = _(
            "I could not save that, so nothing has changed. Is the disk full or read-only? "
            "I save things in {folder}.",
            folder=self._path.parent,
        )
        return Problem("not_stored", message, HTTPStatus.INSUFFICIENT_STORAGE)
