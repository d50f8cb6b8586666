"""Whether an answer does what its task asks. The task's own solution plays no part."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from engine._rules.errors import InputError
from engine._rules.patterns import groups_for, is_set, numbered, runs_for
from engine._rules.tables import judge_table
from engine._rules.tiles import JOKER, Table, Tile, Tiles, tiles_on
from engine._rules.turns import judge_turn
from engine._rules.verdicts import Status, Verdict
from engine.teaching.lessons._tasks import Answer, Lesson, Task, TaskKind

_KEPT_IN_MENDING = 2  # with fewer of the old tiles, it is another set and not a mended one


class Miss(StrEnum):
    """Why an answer is not right."""

    BREAKS_A_RULE = "breaks_a_rule"
    """See `Mark.verdict`."""
    WRONG_GUESS = "wrong_guess"
    """Yes for no, no for yes, or a tile that the joker is not."""
    NOTHING_LAID = "nothing_laid"
    OTHER_KIND = "other_kind"
    """A good set, but not the group, run or set with a joker that was asked for."""
    OTHER_TILES = "other_tiles"
    """Valid, but not with the tiles of the task."""
    TILES_LEFT = "tiles_left"
    """Legal so far, but not every tile has been played."""


@dataclass(frozen=True, slots=True)
class Mark:
    verdict: Verdict
    """On the table that the answer makes; for a yes, a no or a joker's tile, on the task's own."""
    miss: Miss | None = None

    @property
    def right(self) -> bool:
        return self.miss is None


def check(task: Task, answer: Answer) -> Mark:
    """Mark an answer. Raises `InputError` (`wrong_answer_type`) for a form that the task lacks."""
    if task.kind is TaskKind.IS_SET and isinstance(answer, bool):
        verdict = judge_turn((), task.table, task.rules, opened=task.lesson is not Lesson.OPENING)
        is_right = answer == (verdict.status is Status.VALID)
        return Mark(verdict, None if is_right else Miss.WRONG_GUESS)
    if task.kind is TaskKind.MISSING and isinstance(answer, Tile):
        return _check_tile(task, answer)
    if task.kind is not TaskKind.IS_SET and isinstance(answer, tuple):
        return _check_table(task, answer)
    message = f"That is not the kind of answer that a task of the kind {task.kind} takes."
    raise InputError("wrong_answer_type", task.kind, message)


def _check_tile(task: Task, tile: Tile) -> Mark:
    (lying,) = task.table
    if task.lesson is Lesson.JOKER:
        verdict = judge_table(task.table, task.rules)
        return Mark(verdict, None if _stands_in(tile, task) else Miss.WRONG_GUESS)
    hole = task.hole.tile if task.hole else len(lying)
    return _check_table(task, ((*lying[:hole], tile, *lying[hole:]),))


def _check_table(task: Task, table: Table) -> Mark:
    is_turn = task.kind is TaskKind.PLAY or task.lesson is Lesson.OPENING
    if is_turn:
        verdict = judge_turn(task.table, table, task.rules, opened=task.kind is TaskKind.PLAY)
    else:
        verdict = judge_table(table, task.rules)
    if verdict.status is not Status.VALID:
        is_empty = verdict.status is Status.EMPTY
        return Mark(verdict, Miss.NOTHING_LAID if is_empty else Miss.BREAKS_A_RULE)

    laid, given = Counter(tiles_on(table)), Counter(tiles_on(task.table))
    if is_turn:
        if laid - given - Counter(task.rack):
            return Mark(verdict, Miss.OTHER_TILES)
        is_done = task.kind is TaskKind.MAKE or laid - given == Counter(task.rack)
        return Mark(verdict, None if is_done else Miss.TILES_LEFT)
    if task.kind is TaskKind.MAKE:
        is_asked = any(_is_of_the_lesson(tiles, task) for tiles in table)
        return Mark(verdict, None if is_asked else Miss.OTHER_KIND)
    if task.kind is TaskKind.MEND:
        is_mended = any((Counter(tiles) & given).total() >= _KEPT_IN_MENDING for tiles in table)
        return Mark(verdict, None if is_mended else Miss.OTHER_TILES)
    return Mark(verdict, _miss_in_filling(task, table, laid, given))


def _miss_in_filling(
    task: Task, table: Table, laid: Counter[Tile], given: Counter[Tile]
) -> Miss | None:
    if laid == given:
        return Miss.NOTHING_LAID
    if task.lesson is not Lesson.JOKER:
        return None if any(Counter(tiles) > given for tiles in table) else Miss.OTHER_TILES
    if not given - Counter([JOKER]) <= laid:
        return Miss.OTHER_TILES
    return None if any(_stands_in(tile, task) for tile in laid - given) else Miss.WRONG_GUESS


def _stands_in(tile: Tile, task: Task) -> bool:
    """Whether the set would still be one with this tile for its joker, at either end."""
    return not tile.is_joker and is_set((*numbered(task.table[0]), tile), task.rules)


def _is_of_the_lesson(tiles: Tiles, task: Task) -> bool:
    if task.lesson is Lesson.JOKER:
        return JOKER in tiles
    return any((groups_for if task.lesson is Lesson.GROUPS else runs_for)(tiles, task.rules))
