"""The box, house rules and learned tiles that all of a family's screens play with."""

import json
from enum import IntEnum
from pathlib import Path

from engine import Rules
from webui.schema.tables import Options
from webui.storage.database import Database, Migration, decoding

#: Each new one needs a sample of the version before it in the tests.
MIGRATIONS: tuple[Migration, ...] = (
    (
        """CREATE TABLE household (
            only INTEGER PRIMARY KEY CHECK (only = 1),
            origin INTEGER NOT NULL,
            rules TEXT NOT NULL,
            inks TEXT NOT NULL,
            tiles TEXT NOT NULL,
            house TEXT NOT NULL
        )""",
    ),
)


class Origin(IntEnum):
    """Where the settings came from. What a browser kept never replaces any of equal standing."""

    NOWHERE = 0
    KEPT_BY_A_PHONE = 1
    KEPT_BY_THE_COMPUTER = 2
    CHOSEN = 3


class HouseholdStore:
    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self._database = Database(folder / "household.sqlite3", MIGRATIONS, read_only=read_only)

    def load(self) -> tuple[Options, Origin]:
        with self._database.transaction() as sql, decoding():
            row = sql.execute("SELECT origin, rules, inks, tiles, house FROM household").fetchone()
            if row is None:
                return Options(), Origin.NOWHERE
            origin, name, inks, tiles, house = row
            rules = Rules.preset(name, house=json.loads(house), inks=inks)
            return Options.naming(rules, tiles), Origin(origin)

    def save(self, options: Options, origin: Origin) -> None:
        with self._database.transaction(write=True) as sql:
            (standing,) = sql.execute("SELECT ifnull(max(origin), 0) FROM household").fetchone()
            if origin is Origin.CHOSEN or origin > standing:
                sql.execute(
                    "REPLACE INTO household VALUES (1, ?, ?, ?, ?, ?)",
                    (origin, options.rules, options.inks, options.tiles, json.dumps(options.house)),
                )
