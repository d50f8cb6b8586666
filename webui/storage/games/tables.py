"""The tables of the SQLite file that holds all games."""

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

#: Each new one needs a sample of the version before it in the tests.
MIGRATIONS: tuple[Migration, ...] = (_FIRST_TABLES,)
VERSION = len(MIGRATIONS)
