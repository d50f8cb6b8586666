"""What is known of one child."""

from dataclasses import dataclass
from datetime import date
from http import HTTPStatus
from sqlite3 import Connection
from typing import Any

from engine import Reason
from engine.teaching.lessons import Lesson, lesson_for
from engine.teaching.needs import Needs, needs_of
from webui.storage.database import decoding
from webui.words.i18n import _
from webui.words.problems import Problem

#: What is right on one day only may be forgotten by the next.
DAYS_TO_MASTER = 2
#: A mistake comes round until it has been got right at the first try this often.
REVIEWS = 2

NOTE_MISTAKE = (
    "INSERT INTO mistakes VALUES (?, ?, ?, ?, ?) ON CONFLICT (child, reason) DO UPDATE"
    " SET made = made + excluded.made, due = excluded.due, in_game = in_game OR excluded.in_game"
)


@dataclass(frozen=True, slots=True)
class Mistake:
    reason: Reason
    made: int
    due: int
    """How often it has yet to be got right."""
    in_game: bool
    """It was made in a game, so it does not wait until its lesson has been reached."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Child:
    id: int
    name: str
    picture: str
    stars: dict[Lesson, int]
    perfect_days: dict[Lesson, int]
    """On how many days each lesson earned all its stars."""
    stickers: tuple[Lesson, ...]
    puzzle_steps: int
    mistakes: tuple[Mistake, ...]
    """The most frequent first."""
    hint_limit: int | None
    hints_today: int
    hinted_turn: str
    """The turn for which the last hint was counted."""
    little: bool
    small_hand: bool
    """It holds only for a little one."""
    noted_needs: Needs

    @property
    def takes_small_hand(self) -> bool:
        return self.little and self.small_hand

    @property
    def needs(self) -> Needs:
        return needs_of(self.noted_needs, self.due)

    def has_paid_for(self, turn: str) -> bool:
        return bool(turn) and turn == self.hinted_turn

    @property
    def hints_left(self) -> int | None:
        return None if self.hint_limit is None else max(0, self.hint_limit - self.hints_today)

    @property
    def due(self) -> list[Reason]:
        """Those from a game first."""
        ordered = sorted(self.mistakes, key=lambda mistake: not mistake.in_game)
        return [mistake.reason for mistake in ordered if mistake.due]

    @property
    def begun(self) -> set[Lesson]:
        """The lessons that were done, or whose rules came up in a game."""
        met = (lesson_for(mistake.reason) for mistake in self.mistakes if mistake.in_game)
        return {*self.stars, *filter(None, met)}

    def has_mastered(self, lesson: Lesson) -> bool:
        is_steady = self.perfect_days.get(lesson, 0) >= DAYS_TO_MASTER
        return is_steady and lesson not in map(lesson_for, self.due)


def refuse_without_hints(child: Child) -> None:
    if child.hints_left == 0:
        message = _("No more hints today. You can do it yourself!")
        raise Problem("no_hints_left", message, HTTPStatus.TOO_MANY_REQUESTS)


def today() -> str:
    return date.today().isoformat()


def names_of(sql: Connection) -> dict[int, str]:
    return dict(sql.execute("SELECT id, name FROM children ORDER BY id"))


@decoding()
def load_child(sql: Connection, child: int) -> Child:
    # Looked up here first, because SQLite cannot take a number beyond 64 bits.
    if child not in names_of(sql):
        raise Problem("unknown_child", _("I do not know this child."), HTTPStatus.NOT_FOUND)

    def rows(columns: str, table: str) -> list[Any]:
        return sql.execute(f"SELECT {columns} FROM {table} WHERE child = ?", (child,)).fetchall()

    name, picture, limit, day, used, turn, steps, little, small_hand = sql.execute(
        "SELECT name, picture, hint_limit, hints_day, hints_used, hinted_turn, puzzle_steps,"
        " little, small_hand FROM children WHERE id = ?",
        (child,),
    ).fetchone()
    stars, stickers = rows("lesson, stars, perfect_days", "stars"), rows("lesson", "stickers")
    mistakes = [
        Mistake(Reason(reason), made, due, bool(in_game))
        for reason, made, due, in_game in rows("reason, made, due, in_game", "mistakes")
    ]
    return Child(
        id=child,
        name=name,
        picture=picture,
        stars={Lesson(lesson): count for lesson, count, _days in stars},
        perfect_days={Lesson(lesson): days for lesson, _count, days in stars},
        stickers=tuple(lesson for lesson in Lesson if (lesson,) in stickers),
        puzzle_steps=steps,
        mistakes=tuple(sorted(mistakes, key=lambda mistake: (-mistake.made, mistake.reason))),
        hint_limit=limit,
        hints_today=used if day == today() else 0,
        hinted_turn=turn,
        little=bool(little),
        small_hand=bool(small_hand),
        noted_needs={Lesson(skill): float(need) for skill, need in rows("lesson, need", "needs")},
    )
