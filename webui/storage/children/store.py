"""The children: adding, changing and removing one, and noting what they learn."""

import unicodedata
from collections.abc import Iterable
from http import HTTPStatus
from pathlib import Path
from sqlite3 import Connection

from engine import Reason
from engine.teaching.lessons import Lesson
from engine.teaching.needs import UNTRIED, need_after
from engine.teaching.rounds import MOST_STARS
from webui.storage.children.matches import Matches
from webui.storage.children.profiles import (
    NOTE_MISTAKE,
    REVIEWS,
    Child,
    load_child,
    names_of,
    refuse_without_hints,
    today,
)
from webui.storage.children.results import Results
from webui.storage.children.tables import MIGRATIONS
from webui.storage.database import Database
from webui.words.i18n import _
from webui.words.problems import Problem

#: More than a school class, and few enough to find one's own picture.
MOST_CHILDREN = 60


class Children:
    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self._database = Database(folder / "children.sqlite3", MIGRATIONS, read_only=read_only)
        self.matches, self.results = Matches(self._database), Results(self._database)

    def all(self) -> list[Child]:
        with self._database.transaction() as sql:
            return [load_child(sql, child) for child in names_of(sql)]

    def load(self, child: int) -> Child:
        with self._database.transaction() as sql:
            return load_child(sql, child)

    def called(self, name: str) -> Child | None:
        """For linking a player who was given by name. From then on, the id counts."""
        with self._database.transaction() as sql:
            child = _called(sql, name)
            return None if child is None else load_child(sql, child)

    def add(self, name: str, picture: str) -> Child:
        with self._database.transaction(write=True) as sql:
            if len(names_of(sql)) >= MOST_CHILDREN:
                message = _("There is room for {n} children. Remove one first.", n=MOST_CHILDREN)
                raise Problem("too_many_children", message, HTTPStatus.CONFLICT)
            _refuse_taken(sql, name)
            insert = "INSERT INTO children (name, picture) VALUES (?, ?)"
            return load_child(sql, sql.execute(insert, (name, picture)).lastrowid or 0)

    def change(self, child: Child) -> Child:
        """Stores what an adult may set."""
        with self._database.transaction(write=True) as sql:
            _refuse_taken(sql, child.name, but=child.id)
            values = (child.name, child.hint_limit, child.little, child.small_hand)
            sql.execute(
                "UPDATE children SET name = ?, hint_limit = ?, little = ?, small_hand = ?"
                " WHERE id = ?",
                (*values, child.id),
            )
            return load_child(sql, child.id)

    def remove(self, child: int) -> None:
        self._write(child, "DELETE FROM children WHERE id = ?")

    def award(self, child: int, lesson: Lesson, stars: int) -> Child:
        """Stars are never lost: the best go counts."""
        with self._database.transaction(write=True) as sql:
            row = {"child": load_child(sql, child).id, "lesson": lesson, "stars": stars}
            sql.execute(
                "INSERT INTO stars (child, lesson, stars) VALUES (:child, :lesson, :stars)"
                " ON CONFLICT (child, lesson) DO UPDATE SET stars = max(stars, excluded.stars)",
                row,
            )
            if stars == MOST_STARS:
                sql.execute(
                    "UPDATE stars SET perfect_days = perfect_days + 1, last_perfect_day = :day"
                    " WHERE child = :child AND lesson = :lesson AND last_perfect_day != :day",
                    row | {"day": today()},
                )
            return load_child(sql, child)

    def set_puzzle_steps(self, child: int, steps: int) -> None:
        with self._database.transaction(write=True) as sql:
            update = "UPDATE children SET puzzle_steps = ? WHERE id = ?"
            sql.execute(update, (steps, load_child(sql, child).id))

    def note_mistake(self, child: int, reason: Reason) -> None:
        self._write(child, NOTE_MISTAKE, reason, 1, REVIEWS, False)

    def note_review(self, child: int, reason: Reason) -> None:
        update = "UPDATE mistakes SET due = max(0, due - 1) WHERE child = ? AND reason = ?"
        self._write(child, update, reason)

    def note_chance(self, child: int, skills: Iterable[Lesson], *, missed: bool) -> None:
        with self._database.transaction(write=True) as sql:
            needs = load_child(sql, child).noted_needs
            rows = [
                (child, one, need_after(needs.get(one, UNTRIED), missed=missed)) for one in skills
            ]
            sql.executemany("REPLACE INTO needs VALUES (?, ?, ?)", rows)

    def spend_hint(self, child: int, turn: str = "") -> Child:
        """With no limit to keep, a hint that cannot be counted is given all the same."""
        try:
            return self._count_hint(child, turn)
        except Problem as problem:
            if problem.code == "not_stored" and (found := self.load(child)).hint_limit is None:
                return found
            raise

    def _count_hint(self, child: int, turn: str) -> Child:
        with self._database.transaction(write=True) as sql:
            found = load_child(sql, child)
            if found.has_paid_for(turn):
                return found
            refuse_without_hints(found)
            update = (
                "UPDATE children SET hints_day = ?, hints_used = ?, hinted_turn = ? WHERE id = ?"
            )
            sql.execute(update, (today(), found.hints_today + 1, turn, child))
            return load_child(sql, child)

    def _write(self, child: int, statement: str, *values: object) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute(statement, (load_child(sql, child).id, *values))


def _called(sql: Connection, name: str) -> int | None:
    def plain(text: str) -> str:
        return unicodedata.normalize("NFKC", text).casefold().strip()

    return next((child for child, own in names_of(sql).items() if plain(own) == plain(name)), None)


def _refuse_taken(sql: Connection, name: str, but: int | None = None) -> None:
    if _called(sql, name) not in (None, but):
        message = _("There is already a child called {name}.", name=name)
        raise Problem("name_taken", message, HTTPStatus.CONFLICT)
