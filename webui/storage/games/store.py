"""Games on disk. A change is made to the revision that was loaded, or not at all."""

import json
import math
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from itertools import accumulate
from pathlib import Path
from sqlite3 import Connection
from threading import Lock
from typing import Any, TypeVar

from engine.play.game import Game, start
from engine.play.prefix import common_prefix
from webui.schema.model import Model
from webui.storage.children import Children
from webui.storage.database import Database
from webui.storage.games.formats import (
    StoredEntry,
    StoredHearing,
    StoredRefusal,
    StoredSetup,
    from_text,
    text_of,
)
from webui.storage.games.log import LogChange, StoredLog, read_log, write_log
from webui.storage.games.records import Record, Setup, Snapshot, new_record
from webui.storage.games.tables import migrations
from webui.words.i18n import _, listed
from webui.words.problems import Problem, stale, unknown_game

#: For the pictures of all games together. The oldest make room; their turns stay.
PICTURE_CAP_BYTES = 200 << 20
#: Games whose states stay in memory, so that a turn replays nothing: more than a school's tables.
GAMES_KEPT = 64

_T = TypeVar("_T")


class DamagedGame(Problem):
    """A game that cannot be read. It stays in the file, for someone who can mend it."""

    def __init__(self, game_id: str, stored_setup: bytes) -> None:
        try:
            names = listed(player["name"] for player in json.loads(stored_setup)["players"])
        except (ValueError, LookupError, TypeError):
            names = game_id
        message = _(
            "The game of {names} is damaged and cannot be opened. I have kept it.", names=names
        )
        super().__init__("damaged_game", message, HTTPStatus.INSUFFICIENT_STORAGE)
        self.game_id = game_id


class Store:
    def __init__(
        self, folder: Path, picture_cap: int = PICTURE_CAP_BYTES, *, read_only: bool = False
    ) -> None:
        steps = migrations(partial(_child_called, Children(folder, read_only=read_only)))
        self._database = Database(folder / "games.sqlite3", steps, read_only=read_only)
        self._picture_cap = picture_cap
        self._kept: dict[str, Record] = {}
        self._keeping = Lock()

    def migrate(self) -> None:
        """Now, rather than when a game is first asked for."""
        with self._database.transaction():
            pass

    def create(self, record: Record, *snapshots: Snapshot) -> Record:
        """Store a `new_record`."""
        with self._database.transaction(write=True) as sql:
            _insert(sql, record)
            self._add_pictures(sql, record, snapshots)
        return record

    def save(self, record: Record, *snapshots: Snapshot, log: LogChange | None = None) -> Record:
        """Store all that differs from the record as it was loaded, in one transaction.

        `snapshots` hold its new pictures. Those that it no longer shows are deleted.
        """
        with self._database.transaction(write=True) as sql:
            old = self._load(sql, record.id)
            if old.revision != record.revision:
                raise stale()
            record = replace(record, revision=record.revision + 1, sequel=old.sequel)
            setup = text_of(StoredSetup.holding(record.setup))
            hearing = text_of(StoredHearing.holding(record.hearing)) if record.hearing else None
            values = (record.revision, setup, json.dumps(record.area), record.confirmed, hearing)
            sql.execute(
                "UPDATE games SET revision = ?, setup = ?, area = ?, confirmed = ?, hearing = ?, "
                "changed = ? WHERE id = ?",
                (*values, _next_time(sql), record.id),
            )
            _rewrite(sql, "events", record.id, old.entries, record.entries, StoredEntry.holding)
            _rewrite(
                sql, "refusals", record.id, old.refusals, record.refusals, StoredRefusal.holding
            )
            unused = [(picture,) for picture in old.pictures_not_in(record)]
            sql.executemany("DELETE FROM pictures WHERE id = ?", unused)
            self._add_pictures(sql, record, snapshots)
            if log:
                write_log(sql, record.id, log)
        return self._keep(record)

    def save_log(self, game_id: str, log: LogChange) -> None:
        """The game itself stays at its revision."""
        with self._database.transaction(write=True) as sql:
            self._load(sql, game_id)
            write_log(sql, game_id, log)

    def log(self, record: Record) -> StoredLog:
        """What a camera has seen of the game, and what people said meanwhile."""
        with self._database.transaction() as sql:
            return read_log(sql, record)

    def sequel(self, record: Record, setup: Setup) -> str:
        """The id of a fresh deal after this game. Screens that ask together get the same one."""
        with self._database.transaction(write=True) as sql:
            untouched = sql.execute(
                "SELECT next.id FROM games AS this JOIN games AS next ON next.id = this.sequel "
                "WHERE this.id = ? AND next.changed >= this.changed "
                "AND NOT EXISTS (SELECT 1 FROM events WHERE game = next.id)",
                (record.id,),
            ).fetchone()
            if untouched:
                return str(untouched[0])
            sequel = new_record(setup, self._load(sql, record.id).area)
            _insert(sql, sequel)
            query = "UPDATE games SET sequel = ?, revision = revision + 1 WHERE id = ?"
            sql.execute(query, (sequel.id, record.id))
        return sequel.id

    def load(self, game_id: str) -> Record:
        """The game as it is now, or the problem `unknown_game`."""
        with self._database.transaction() as sql:
            return self._load(sql, game_id)

    def latest(self, count: int = -1) -> tuple[list[tuple[Record, float]], list[DamagedGame]]:
        """Games with the time of their last change, newest first, and those that cannot be read."""
        whole, damaged = [], []
        with self._database.transaction() as sql:
            query = "SELECT id, changed FROM games ORDER BY changed DESC LIMIT ?"
            for game_id, changed in sql.execute(query, (count,)).fetchall():
                try:
                    whole.append((self._load(sql, game_id), min(changed, time.time())))
                except DamagedGame as problem:
                    damaged.append(problem)
        return whole, damaged

    def rename(self, child: int, name: str) -> list[str]:
        """Gives the ids of the games that it changed. They keep their places in the list."""
        changed = []
        with self._database.transaction(write=True) as sql:
            for game_id, text in sql.execute(
                "SELECT id, CAST(setup AS BLOB) FROM games"
            ).fetchall():
                with suppress(ValueError, LookupError, TypeError, AttributeError):  # a damaged one
                    setup = json.loads(text)
                    for player in setup["players"]:
                        if player.get("child") == child and player["name"] != name:
                            player["name"] = name
                            update = (
                                "UPDATE games SET setup = ?, revision = revision + 1 WHERE id = ?"
                            )
                            sql.execute(update, (json.dumps(setup), game_id))
                            changed.append(game_id)
        return changed

    def delete(self, game_id: str) -> None:
        with self._database.transaction(write=True) as sql:
            if not sql.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
                raise unknown_game()

    def lost_pictures(self, record: Record) -> Collection[int]:
        """The ids of those that have made room for newer ones."""
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT id FROM pictures WHERE game = ?", (record.id,))
            return record.pictures - {picture for (picture,) in rows}

    def jpeg(self, game_id: str, picture_id: int) -> bytes | None:
        with self._database.transaction() as sql:
            query = "SELECT jpeg FROM pictures WHERE game = ? AND id = ?"
            row = sql.execute(query, (game_id, picture_id)).fetchone()
        return bytes(row[0]) if row else None

    def _load(self, sql: Connection, game_id: str) -> Record:
        # As bytes, because damage may leave some that are no text.
        query = (
            "SELECT CAST(setup AS BLOB), CAST(area AS BLOB), revision, confirmed, sequel, "
            "CAST(hearing AS BLOB) FROM games WHERE id = ?"
        )
        row = sql.execute(query, (game_id,)).fetchone()
        if row is None:
            raise unknown_game()
        stored_setup, _area, revision, _confirmed, sequel, _hearing = row
        kept = self._kept.get(game_id)
        if kept and (kept.revision, kept.sequel) == (revision, sequel):
            return kept
        try:
            return self._keep(_record(sql, game_id, row))
        except (Problem, ValueError, LookupError, TypeError, AttributeError) as error:
            raise DamagedGame(game_id, stored_setup) from error

    def _keep(self, record: Record) -> Record:
        with self._keeping:
            self._kept.pop(record.id, None)
            self._kept[record.id] = record
            if len(self._kept) > GAMES_KEPT:
                del self._kept[next(iter(self._kept))]
        return record

    def _add_pictures(self, sql: Connection, record: Record, snapshots: Iterable[Snapshot]) -> None:
        for new in (one for one in snapshots if one.picture.id in record.pictures):
            row = (new.picture.id, record.id, len(new.jpeg), new.jpeg)
            sql.execute("INSERT INTO pictures VALUES (NULL, ?, ?, ?, ?)", row)
            total = "SELECT total(bytes) FROM pictures"
            while sql.execute(total).fetchone()[0] > self._picture_cap:
                sql.execute("DELETE FROM pictures WHERE age = (SELECT min(age) FROM pictures)")


def _record(sql: Connection, game_id: str, row: tuple[Any, ...]) -> Record:
    stored_setup, area, revision, confirmed, sequel, hearing = row
    setup = from_text(StoredSetup, stored_setup).opened()
    entries = [from_text(StoredEntry, text).opened() for text in _lines(sql, "events", game_id)]
    refusals = [from_text(StoredRefusal, text) for text in _lines(sql, "refusals", game_id)]
    events = (entry.event for entry in entries)
    return Record(
        id=game_id,
        setup=setup,
        area=tuple((x, y) for x, y in json.loads(area) or ()) or None,
        revision=revision,
        confirmed=bool(confirmed),
        sequel=sequel,
        entries=tuple(entries),
        states=tuple(accumulate(events, Game.apply, initial=start(setup.settings))),
        refusals=tuple(refusal.opened() for refusal in refusals),
        hearing=from_text(StoredHearing, hearing).opened() if hearing else None,
    )


def _next_time(sql: Connection) -> float:
    """Now, or just after the newest change if the clock has been set back since."""
    newest: float = sql.execute("SELECT coalesce(max(changed), 0) FROM games").fetchone()[0]
    return max(time.time(), math.nextafter(newest, math.inf))


def _child_called(children: Children, name: str) -> int | None:
    try:
        child = children.called(name)
    except Problem:  # The games open even if the children's file does not.
        return None
    return child.id if child else None


def _insert(sql: Connection, record: Record) -> None:
    setup = text_of(StoredSetup.holding(record.setup))
    row = (record.id, setup, json.dumps(record.area), _next_time(sql))
    sql.execute("INSERT INTO games VALUES (?, ?, ?, 0, 0, ?, NULL, NULL)", row)


def _lines(sql: Connection, table: str, game_id: str) -> list[bytes]:
    query = f"SELECT number, CAST(entry AS BLOB) FROM {table} WHERE game = ? ORDER BY number"
    lines = dict(sql.execute(query, (game_id,)))
    return [lines[number] for number in range(1, len(lines) + 1)]  # a lost one is a LookupError


def _rewrite(
    sql: Connection,
    table: str,
    game_id: str,
    old: Sequence[_T],
    new: Sequence[_T],
    stored: Callable[[_T], Model],
) -> None:
    """Replace a game's numbered lines from the first one that differs."""
    same = common_prefix(old, new)
    sql.execute(f"DELETE FROM {table} WHERE game = ? AND number > ?", (game_id, same))
    rows = [(game_id, n, text_of(stored(line))) for n, line in enumerate(new[same:], same + 1)]
    sql.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)
