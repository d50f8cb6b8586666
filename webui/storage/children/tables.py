"""The tables of `children.sqlite3`, version by version."""

from webui.storage.database import Migration

_FIRST_TABLES = (
    """CREATE TABLE children (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        picture TEXT NOT NULL,
        hint_limit INTEGER,
        hints_day TEXT NOT NULL DEFAULT '',
        hints_used INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE stars (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        lesson TEXT NOT NULL,
        stars INTEGER NOT NULL,
        PRIMARY KEY (child, lesson)
    )""",
    """CREATE TABLE mistakes (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        reason TEXT NOT NULL,
        made INTEGER NOT NULL,
        due INTEGER NOT NULL,
        PRIMARY KEY (child, reason)
    )""",
)
_GAMES_AND_PUZZLES = (
    "ALTER TABLE children ADD puzzle_steps INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE mistakes ADD in_game INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE stars ADD perfect_days INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE stars ADD last_perfect_day TEXT NOT NULL DEFAULT ''",
    # Version 1 kept no days, and what a child had mastered is not taken away.
    "UPDATE stars SET perfect_days = 2 WHERE stars = 3",
    """CREATE TABLE stickers (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        lesson TEXT NOT NULL,
        game TEXT NOT NULL,
        PRIMARY KEY (child, lesson)
    )""",
    """CREATE TABLE results (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        game TEXT NOT NULL,
        won INTEGER NOT NULL,
        computer INTEGER NOT NULL,
        PRIMARY KEY (child, game)
    )""",
    """CREATE TABLE game_mistakes (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        game TEXT NOT NULL,
        reason TEXT NOT NULL,
        noted INTEGER NOT NULL,
        PRIMARY KEY (child, game, reason)
    )""",
    """CREATE TABLE matches (
        child INTEGER PRIMARY KEY REFERENCES children ON DELETE CASCADE,
        id TEXT NOT NULL UNIQUE,
        state TEXT NOT NULL
    )""",
)
_GAMES_THAT_CHANGE = (
    # A sticker is noted for every game that earns it, so that undoing one game leaves it.
    "ALTER TABLE stickers RENAME TO first_stickers",
    """CREATE TABLE stickers (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        lesson TEXT NOT NULL,
        game TEXT NOT NULL,
        PRIMARY KEY (child, lesson, game)
    )""",
    "INSERT INTO stickers SELECT child, lesson, game FROM first_stickers",
    "DROP TABLE first_stickers",
    # How often the mistake was due before this game's, for when that is withdrawn.
    "ALTER TABLE game_mistakes ADD due_before INTEGER",
    "CREATE TABLE noted_games (game TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID",
)
_HELP_THAT_FADES = (
    "ALTER TABLE children ADD little INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE children ADD small_hand INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE children ADD hinted_turn TEXT NOT NULL DEFAULT ''",
    """CREATE TABLE needs (
        child INTEGER NOT NULL REFERENCES children ON DELETE CASCADE,
        lesson TEXT NOT NULL,
        need REAL NOT NULL,
        PRIMARY KEY (child, lesson)
    )""",
)
#: Each new one needs a sample of the version before it in the tests.
MIGRATIONS: tuple[Migration, ...] = (
    _FIRST_TABLES,
    _GAMES_AND_PUZZLES,
    _GAMES_THAT_CHANGE,
    _HELP_THAT_FADES,
)
