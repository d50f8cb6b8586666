"""Each child's stars, mistakes and allowance of hints, in one SQLite file."""

import unicodedata
from dataclasses import dataclass
from datetime import date
from http import HTTPStatus
from pathlib import Path
from sqlite3 import Connection

from engine import Reason
from engine.teaching.lessons import Lesson, lesson_for
from engine.teaching.rounds import MOST_STARS
from webui.storage.database import Database, Migration
from webui.words.i18n import _
from webui.words.problems import Problem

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
#: Each new one needs a sample of the version before it in the tests.
MIGRATIONS: tuple[Migration, ...] = (_FIRST_TABLES,)

#: A mistake comes round until it has been got right at the first try this often.
REVIEWS = 2
#: More than a school class, and few enough to find one's own picture.
MOST_CHILDREN = 60


@dataclass(frozen=True, slots=True)
class Mistake:
    reason: Reason
    made: int
    due: int
    """How often it has yet to be got right."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Child:
    id: int
    name: str
    picture: str
    stars: dict[Lesson, int]
    mistakes: tuple[Mistake, ...]
    """The most frequent first."""
    hint_limit: int | None
    hints_today: int

    @property
    def hints_left(self) -> int | None:
        return None if self.hint_limit is None else max(0, self.hint_limit - self.hints_today)

    @property
    def due(self) -> list[Reason]:
        return [mistake.reason for mistake in self.mistakes if mistake.due]

    def has_mastered(self, lesson: Lesson) -> bool:
        return self.stars.get(lesson) == MOST_STARS and lesson not in map(lesson_for, self.due)


class Children:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder / "children.sqlite3", MIGRATIONS)

    def all(self) -> list[Child]:
        with self._database.transaction() as sql:
            return [_load(sql, child) for child in _names(sql)]

    def load(self, child: int) -> Child:
        with self._database.transaction() as sql:
            return _load(sql, child)

    def called(self, name: str) -> Child | None:
        """A player in a game is the child of that name."""
        with self._database.transaction() as sql:
            child = _called(sql, name)
            return None if child is None else _load(sql, child)

    def add(self, name: str, picture: str) -> Child:
        with self._database.transaction(write=True) as sql:
            if len(_names(sql)) >= MOST_CHILDREN:
                message = _("There is room for {n} children. Remove one first.", n=MOST_CHILDREN)
                raise Problem("too_many_children", message, HTTPStatus.CONFLICT)
            _refuse_taken(sql, name)
            insert = "INSERT INTO children (name, picture) VALUES (?, ?)"
            return _load(sql, sql.execute(insert, (name, picture)).lastrowid or 0)

    def change(self, child: int, name: str, hint_limit: int | None) -> Child:
        with self._database.transaction(write=True) as sql:
            _refuse_taken(sql, name, but=child)
            update = "UPDATE children SET name = ?, hint_limit = ? WHERE id = ?"
            sql.execute(update, (name, hint_limit, _load(sql, child).id))
            return _load(sql, child)

    def remove(self, child: int) -> None:
        self._write(child, "DELETE FROM children WHERE id = ?")

    def award(self, child: int, lesson: Lesson, stars: int) -> Child:
        """Stars are never lost: the best go counts."""
        self._write(
            child,
            "INSERT INTO stars VALUES (?, ?, ?)"
            " ON CONFLICT (child, lesson) DO UPDATE SET stars = max(stars, excluded.stars)",
            lesson,
            stars,
        )
        return self.load(child)

    def note_mistake(self, child: int, reason: Reason) -> None:
        self._write(
            child,
            "INSERT INTO mistakes VALUES (?, ?, 1, ?)"
            " ON CONFLICT (child, reason) DO UPDATE SET made = made + 1, due = excluded.due",
            reason,
            REVIEWS,
        )

    def note_review(self, child: int, reason: Reason) -> None:
        update = "UPDATE mistakes SET due = max(0, due - 1) WHERE child = ? AND reason = ?"
        self._write(child, update, reason)

    def spend_hint(self, child: int) -> Child:
        with self._database.transaction(write=True) as sql:
            found = _load(sql, child)
            refuse_without_hints(found)
            update = "UPDATE children SET hints_day = ?, hints_used = ? WHERE id = ?"
            sql.execute(update, (_today(), found.hints_today + 1, child))
            return _load(sql, child)

    def _write(self, child: int, statement: str, *values: object) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute(statement, (_load(sql, child).id, *values))


def refuse_without_hints(child: Child) -> None:
    if child.hints_left == 0:
        message = _("No more hints today. You can do it yourself!")
        raise Problem("no_hints_left", message, HTTPStatus.TOO_MANY_REQUESTS)


def _today() -> str:
    return date.today().isoformat()


def _names(sql: Connection) -> dict[int, str]:
    return dict(sql.execute("SELECT id, name FROM children ORDER BY id"))


def _called(sql: Connection, name: str) -> int | None:
    def plain(text: str) -> str:
        return unicodedata.normalize("NFKC", text).casefold().strip()

    return next((child for child, own in _names(sql).items() if plain(own) == plain(name)), None)


def _refuse_taken(sql: Connection, name: str, but: int | None = None) -> None:
    if _called(sql, name) not in (None, but):
        message = _("There is already a child called {name}.", name=name)
        raise Problem("name_taken", message, HTTPStatus.CONFLICT)


def _load(sql: Connection, child: int) -> Child:
    # Looked up here first, because SQLite cannot take a number beyond 64 bits.
    if child not in _names(sql):
        raise Problem("unknown_child", _("I do not know this child."), HTTPStatus.NOT_FOUND)
    name, picture, limit, day, used = sql.execute(
        "SELECT name, picture, hint_limit, hints_day, hints_used FROM children WHERE id = ?",
        (child,),
    ).fetchone()
    stars = sql.execute("SELECT lesson, stars FROM stars WHERE child = ?", (child,))
    mistakes = sql.execute(
        "SELECT reason, made, due FROM mistakes WHERE child = ? ORDER BY made DESC, reason",
        (child,),
    )
    return Child(
        id=child,
        name=name,
        picture=picture,
        stars={Lesson(lesson): count for lesson, count in stars},
        mistakes=tuple(Mistake(Reason(reason), made, due) for reason, made, due in mistakes),
        hint_limit=limit,
        hints_today=used if day == _today() else 0,
    )
