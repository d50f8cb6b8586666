"""The tables of the SQLite file that holds all games."""

import json
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

from webui.storage.database import Migration

_FIRST_TABLES = (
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
)

_SECOND_TABLES = (
    "ALTER TABLE games ADD COLUMN hearing TEXT",
    """CREATE TABLE refusals (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID""",
    "ALTER TABLE pictures RENAME TO old_pictures",
    """CREATE TABLE pictures (
        age INTEGER PRIMARY KEY,
        id INTEGER NOT NULL UNIQUE,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        bytes INTEGER NOT NULL,
        jpeg BLOB NOT NULL
    )""",
    "INSERT INTO pictures SELECT id, id, game, bytes, jpeg FROM old_pictures",
    "DROP TABLE old_pictures",
    # Adding up the sizes, and listing a game's, then touches no picture.
    "CREATE INDEX picture_sizes ON pictures (game, id, bytes)",
)


_THIRD_TABLES = (
    """CREATE TABLE log (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        entry TEXT NOT NULL,
        written REAL NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID""",
)

_FOURTH_TABLES = (
    """CREATE TABLE maps (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        map TEXT NOT NULL
    ) WITHOUT ROWID""",
)


def _name_pictures_in_entries(sql: Connection) -> None:
    """Version 1 numbered a picture after its entry, and kept its outlines beside it."""
    query = "SELECT id, game, number, width, height, outlines FROM pictures"
    for row in sql.execute(query).fetchall():
        # A damaged game stays as it is, and must not keep the others from opening.
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            _name_picture(sql, *row)
    for statement in _SECOND_TABLES:
        sql.execute(statement)


def _name_picture(
    sql: Connection, picture: int, game: str, number: int, width: int, height: int, outlines: str
) -> None:
    setup = json.loads(
        sql.execute("SELECT CAST(setup AS BLOB) FROM games WHERE id = ?", (game,)).fetchone()[0]
    )
    query = "SELECT CAST(entry AS BLOB) FROM events WHERE game = ? AND number <= ? ORDER BY number"
    entries = [json.loads(text) for (text,) in sql.execute(query, (game, number))]
    tables = [setup.get("under_way", {}), *(entry["event"] for entry in entries)]
    table = next((one["table"] for one in reversed(tables) if "table" in one), "")
    rows = [row.split() for row in table.split("|") if row.strip()]
    sets = [
        {"tiles": [{"tile": tile, "outline": at} for tile, at in zip(row, spots, strict=False)]}
        for row, spots in zip(rows, json.loads(outlines), strict=False)
    ]
    seen = {"seen": {"sets": sets, "picture": [picture, width, height]}}
    if entries:
        update = "UPDATE events SET entry = ? WHERE game = ? AND number = ?"
        sql.execute(update, (json.dumps(entries[-1] | seen), game, number))
    else:
        sql.execute("UPDATE games SET setup = ? WHERE id = ?", (json.dumps(setup | seen), game))


def _link_players(child_called: Callable[[str], int | None], sql: Connection) -> None:
    """Version 1 took a player to be the child of the same name."""
    for game, text in sql.execute("SELECT id, setup FROM games").fetchall():
        # A damaged game is reported when it is loaded, and must not keep the others from opening.
        with suppress(ValueError, LookupError, TypeError):
            setup = json.loads(text)
            for player in setup["players"]:
                player["child"] = child_called(player["name"])
            sql.execute("UPDATE games SET setup = ? WHERE id = ?", (json.dumps(setup), game))


def migrations(child_called: Callable[[str], int | None]) -> tuple[Migration, ...]:
    def second(sql: Connection) -> None:
        _name_pictures_in_entries(sql)
        _link_players(child_called, sql)

    return _FIRST_TABLES, second, _THIRD_TABLES, _FOURTH_TABLES


VERSION = len(migrations(lambda _name: None))
