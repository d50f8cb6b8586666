"""Marks real tiles each time that they come to rest, with nobody saying that they are done."""

from collections import Counter

from engine._rules.rules import SMALLEST_SET
from engine._rules.tiles import Table, Tiles, in_rack_order, tiles_on
from engine.teaching.lessons._checking import Mark, check
from engine.teaching.lessons._tasks import Lesson, Task, TaskKind


def mark_at_rest(task: Task, table: Table) -> Mark | None:
    """`None` while the child may still be finding tiles or moving them: that is no mistake.

    Spare tiles, and sets left over from another task, may lie about.
    """
    if task.kind is TaskKind.PLAY or task.lesson is Lesson.OPENING:
        own = Counter(tiles_on(task.table) + task.rack)
        rows = tuple(row for row in table if len(row) > 1 and not Counter(row) - own)
        answers = [rows]
        if task.kind is TaskKind.MAKE:
            answers = [(*task.table, row) for row in rows if not _is_given(task, row)]
    else:
        answers = [(row,) for row in table]
    marks = [(answer, check(task, answer)) for answer in answers]
    right = (mark for _answer, mark in marks if mark.right)
    tried = (mark for answer, mark in marks if _is_a_try(task, answer))
    return next(right, None) or next(tried, None)


def _is_given(task: Task, row: Tiles) -> bool:
    return in_rack_order(row) in map(in_rack_order, (*task.table, task.rack))


def _is_a_try(task: Task, answer: Table) -> bool:
    """Whether as many tiles lie together as an answer needs, and not as the task set them out."""
    if task.kind is TaskKind.PLAY:
        is_all = len(tiles_on(answer)) == len(tiles_on(task.table) + task.rack)
        is_built = min(map(len, answer), default=0) >= SMALLEST_SET
        return is_all and is_built and not all(_is_given(task, row) for row in answer)
    row = answer[-1]
    if task.kind is TaskKind.MAKE:
        return len(row) >= SMALLEST_SET
    (given,) = task.table
    if isinstance(task.solution, tuple):
        length = len(task.solution[0])
    else:
        length = len(given) + (task.lesson is not Lesson.JOKER)
    kept = (Counter(row) & Counter(given)).total()
    return len(row) == length and kept == length - 1
