"""Games on disk. A change is made to the revision that was loaded, or not at all."""

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from http import HTTPStatus
from itertools import accumulate
from pathlib import Path
from sqlite3 import Connection
from threading import Lock

from engine.play.game import Game, start
from webui.storage.database import Database
from webui.storage.games import encoding
from webui.storage.games.records import Area, Entry, Record, Setup, Snapshot, StoredPicture
from webui.storage.games.tables import MIGRATIONS
from webui.words.i18n import _
from webui.words.problems import Problem

#: For the pictures of all games together. The oldest make room; their turns stay.
PICTURE_CAP_BYTES = 200 << 20
#: Games whose states stay in memory, so that a turn replays nothing: more than a school's tables.
GAMES_KEPT = 64


def stale() -> Problem:
    message = _("The game has moved on in the meantime. Look again.")
    return Problem("stale_revision", message, HTTPStatus.CONFLICT)


class Store:
    def __init__(self, folder: Path, picture_cap: int = PICTURE_CAP_BYTES) -> None:
        self._database = Database(folder / "games.sqlite3", MIGRATIONS)
        self._picture_cap = picture_cap
        self._kept: dict[str, Record] = {}
        self._keeping = Lock()

    def create(self, setup: Setup, area: Area | None, picture: Snapshot | None) -> Record:
        with self._database.transaction(write=True) as sql:
            record = _insert(sql, setup, area)
            self._add_picture(sql, record, picture)
        return record

    def sequel(self, record: Record, setup: Setup) -> str:
        """The id of the game after this one, which starts now unless it already has."""
        with self._database.transaction(write=True) as sql:
            if known := self._load(sql, record.id).sequel:
                return known
            sequel = _insert(sql, setup, record.area).id
            query = "UPDATE games SET sequel = ?, revision = revision + 1 WHERE id = ?"
            sql.execute(query, (sequel, record.id))
        return sequel

    def load(self, game_id: str) -> Record:
        """The game as it is now, or the problem `unknown_game`."""
        with self._database.transaction() as sql:
            return self._load(sql, game_id)

    def latest(self, count: int) -> list[tuple[Record, float]]:
        """Games with the time of their last change, newest first."""
        with self._database.transaction() as sql:
            query = "SELECT id, changed FROM games ORDER BY changed DESC LIMIT ?"
            rows = sql.execute(query, (count,)).fetchall()
            return [(self._load(sql, game_id), changed) for game_id, changed in rows]

    def append(self, record: Record, entry: Entry, picture: Snapshot | None = None) -> Record:
        changed = _revised(record.with_entry(entry))
        with self._changing(changed) as sql:
            row = (record.id, len(changed.entries), encoding.encode_entry(entry))
            sql.execute("INSERT INTO events VALUES (?, ?, ?)", row)
            self._add_picture(sql, changed, picture)
        return changed

    def undo(self, record: Record, keep: int) -> Record:
        """Forget all but the first `keep` entries, and their pictures."""
        changed = _revised(record.cut_to(keep))
        with self._changing(changed) as sql:
            sql.execute("DELETE FROM events WHERE game = ? AND number > ?", (record.id, keep))
            sql.execute("DELETE FROM pictures WHERE game = ? AND number > ?", (record.id, keep))
        return changed

    def save(self, record: Record) -> Record:
        """Store a loaded game's new `area` or `confirmed`."""
        changed = _revised(record)
        with self._changing(changed):
            return changed

    def delete(self, game_id: str) -> None:
        with self._database.transaction(write=True) as sql:
            if not sql.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
                raise _unknown_game()

    def picture_at(self, record: Record, count: int) -> StoredPicture | None:
        """The newest picture that shows the table as it lay after `count` entries."""
        with self._database.transaction() as sql:
            row = sql.execute(
                "SELECT number, pictures.id, width, height, outlines "
                "FROM pictures JOIN games ON games.id = game "
                "WHERE game = ? AND revision = ? AND number <= ? ORDER BY number DESC LIMIT 1",
                (record.id, record.revision, count),
            ).fetchone()
        if row is None:
            return None
        number, picture_id, width, height, outlines = row
        if record.states[number].table != record.states[count].table:
            return None
        return StoredPicture(picture_id, (width, height), encoding.decode_outlines(outlines))

    def jpeg(self, game_id: str, picture_id: int) -> bytes | None:
        with self._database.transaction() as sql:
            query = "SELECT jpeg FROM pictures WHERE game = ? AND id = ?"
            row = sql.execute(query, (game_id, picture_id)).fetchone()
        return bytes(row[0]) if row else None

    @contextmanager
    def _changing(self, record: Record) -> Iterator[Connection]:
        with self._database.transaction(write=True) as sql:
            values = (json.dumps(record.area), record.confirmed, time.time())
            updated = sql.execute(
                "UPDATE games SET revision = revision + 1, area = ?, confirmed = ?, changed = ? "
                "WHERE id = ? AND revision = ?",
                (*values, record.id, record.revision - 1),
            )
            if not updated.rowcount:
                raise stale()
            yield sql
        self._keep(record)

    def _load(self, sql: Connection, game_id: str) -> Record:
        query = "SELECT setup, area, revision, confirmed, sequel FROM games WHERE id = ?"
        row = sql.execute(query, (game_id,)).fetchone()
        if row is None:
            raise _unknown_game()
        stored_setup, area, revision, confirmed, sequel = row
        kept = self._kept.get(game_id)
        if kept and (kept.revision, kept.sequel) == (revision, sequel):
            return kept
        rows = sql.execute("SELECT entry FROM events WHERE game = ? ORDER BY number", (game_id,))
        entries = tuple(encoding.decode_entry(entry) for (entry,) in rows)
        setup = encoding.decode_setup(stored_setup)
        events = (entry.event for entry in entries)
        record = Record(
            id=game_id,
            setup=setup,
            area=encoding.decode_area(area),
            revision=revision,
            confirmed=bool(confirmed),
            sequel=sequel,
            entries=entries,
            states=tuple(accumulate(events, Game.apply, initial=start(setup.settings))),
        )
        return self._keep(record)

    def _keep(self, record: Record) -> Record:
        with self._keeping:
            self._kept.pop(record.id, None)
            self._kept[record.id] = record
            if len(self._kept) > GAMES_KEPT:
                del self._kept[next(iter(self._kept))]
        return record

    def _add_picture(self, sql: Connection, record: Record, picture: Snapshot | None) -> None:
        if picture is None:
            return
        place = (record.id, len(record.entries))
        sql.execute(
            "INSERT INTO pictures VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            (*place, len(picture.jpeg), *picture.size, json.dumps(picture.outlines), picture.jpeg),
        )
        while sql.execute("SELECT total(bytes) FROM pictures").fetchone()[0] > self._picture_cap:
            sql.execute("DELETE FROM pictures WHERE id = (SELECT min(id) FROM pictures)")


def _insert(sql: Connection, setup: Setup, area: Area | None) -> Record:
    game_id, states = secrets.token_hex(6), (start(setup.settings),)
    row = (game_id, encoding.encode_setup(setup), json.dumps(area), time.time())
    sql.execute("INSERT INTO games VALUES (?, ?, ?, 0, 0, ?, NULL)", row)
    return Record(
        id=game_id, setup=setup, area=area, revision=0, confirmed=False, entries=(), states=states
    )


def _revised(record: Record) -> Record:
    return replace(record, revision=record.revision + 1)


def _unknown_game() -> Problem:
    message = _("There is no such game. It may have been deleted.")
    return Problem("unknown_game", message, HTTPStatus.NOT_FOUND)
