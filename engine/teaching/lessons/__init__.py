"""Tasks that teach the game, and whether an answer is right.

    task = make_task(Lesson.RUNS, TaskKind.MISSING, rules, seed=7)
    check(task, Tile(Ink.RED, 4)).right

The same arguments always give the same task, so a page need only remember those.
"""

from engine.teaching.lessons._checking import Mark, Miss, check
from engine.teaching.lessons._making import example, make_task
from engine.teaching.lessons._resting import mark_at_rest
from engine.teaching.lessons._tasks import KINDS, Answer, Lesson, Task, TaskKind, lesson_for

__all__ = [
    "KINDS",
    "Answer",
    "Lesson",
    "Mark",
    "Miss",
    "Task",
    "TaskKind",
    "check",
    "example",
    "lesson_for",
    "make_task",
    "mark_at_rest",
]
