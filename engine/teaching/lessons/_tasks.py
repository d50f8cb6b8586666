"""The lessons and what a task consists of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from engine._rules.rules import Rules
from engine._rules.tiles import Place, Table, Tile, Tiles
from engine._rules.verdicts import Reason
from engine.teaching.fixes import Change


class Lesson(StrEnum):
    """In the order of the rule sheet."""

    GROUPS = "groups"
    RUNS = "runs"
    JOKER = "joker"
    OPENING = "opening"
    ADD = "add"
    RECOMBINE = "recombine"
    SPLIT = "split"
    FREE_JOKER = "free_joker"


class TaskKind(StrEnum):
    MAKE = "make"
    """Make a group, a run or a set with a joker, from `rack` or any tiles; or open with `rack`.
    The answer is the table."""
    IS_SET = "is_set"
    """Is `table[0]` a set? In the opening lesson: may a player open with it? Answer a `bool`."""
    MISSING = "missing"
    """Which tile belongs at `hole`? In the joker lesson: which can take its place? Answer a
    `Tile`, or the table with it laid in. `rack` holds right and wrong choices."""
    MEND = "mend"
    """Make `table[0]` valid, keeping at least two of its tiles. The answer is the table."""
    PLAY = "play"
    """Play every tile of `rack` onto `table`. The answer is the table."""


_ABOUT_SETS = (TaskKind.MAKE, TaskKind.IS_SET, TaskKind.MISSING, TaskKind.MEND)
KINDS: dict[Lesson, tuple[TaskKind, ...]] = {
    Lesson.GROUPS: _ABOUT_SETS,
    Lesson.RUNS: _ABOUT_SETS,
    Lesson.JOKER: _ABOUT_SETS,
    Lesson.OPENING: (TaskKind.MAKE, TaskKind.IS_SET),
    Lesson.ADD: (TaskKind.PLAY, TaskKind.MISSING),
    Lesson.RECOMBINE: (TaskKind.PLAY,),
    Lesson.SPLIT: (TaskKind.PLAY,),
    Lesson.FREE_JOKER: (TaskKind.PLAY,),
}
"""The kinds of task that each lesson sets."""

MISTAKES: dict[Lesson, tuple[Reason, ...]] = {
    Lesson.GROUPS: (Reason.TOO_SHORT, Reason.REPEATED_COLOUR, Reason.NO_PATTERN),
    Lesson.RUNS: (
        Reason.TOO_SHORT,
        Reason.GAP,
        Reason.MIXED_COLOURS,
        Reason.REPEATED_NUMBER,
        Reason.WRAPS_AROUND,
    ),
    Lesson.JOKER: (Reason.TOO_SHORT, Reason.GAP, Reason.TOO_LONG, Reason.TOO_MANY_JOKERS),
    Lesson.OPENING: (Reason.TOO_SHORT, Reason.GAP, Reason.NOT_OPENED),
    Lesson.RECOMBINE: (Reason.TILE_TAKEN,),
    Lesson.FREE_JOKER: (Reason.JOKER_TAKEN,),
}

Answer: TypeAlias = bool | Tile | Table


@dataclass(frozen=True, slots=True, kw_only=True)
class Task:
    """Something to do with tiles that the box holds all at once."""

    lesson: Lesson
    kind: TaskKind
    rules: Rules
    table: Table
    rack: Tiles = ()
    hole: Place | None = None
    """For `MISSING`: where the tile would be put in, or where the joker lies."""
    change: Change | None = None
    """For `MEND`: what to do with one tile."""
    solution: Answer
    """One right answer. There may be others."""


def lesson_for(mistake: Reason) -> Lesson | None:
    """The first lesson that practises this mistake; `None` if it is no matter of learning."""
    return next((lesson for lesson, reasons in MISTAKES.items() if mistake in reasons), None)
