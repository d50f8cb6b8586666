"""Tasks, answers and marks as the routes take and give them."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence

from engine import Rules, Status, Table, Tile, format_table, format_tiles
from engine.play.story import Step, play_out
from engine.teaching.lessons import (
    KINDS,
    Answer,
    Lesson,
    Mark,
    Task,
    TaskKind,
    check,
    example,
    mark_at_rest,
)
from engine.teaching.rounds import TaskKey
from webui.referee.tables.mending import mending
from webui.referee.tables.verdicts import judgement
from webui.schema.lessons import AnswerRequest, AskedTask, Marked, MoveStep, TaskName, WorkedExample
from webui.schema.parsing import Fields, missing, not_one_of, parse
from webui.schema.tables import GivenSet, GivenTable
from webui.schema.verdicts import Mending
from webui.words import lessons as words

_SEEDS = 1 << 30


def seed_or_random(seed: int | None) -> int:
    return secrets.randbelow(_SEEDS) if seed is None else seed


def key_from(fields: Fields) -> TaskKey:
    name = parse(TaskName, fields)
    if name.kind not in KINDS[name.lesson]:
        raise not_one_of("kind", KINDS[name.lesson])
    return TaskKey(name.lesson, TaskKind(name.kind), name.seed, name.mistake)


def answer_in(given: AnswerRequest, task: Task) -> Answer:
    if task.kind is TaskKind.IS_SET:
        if given.yes is None:
            raise missing("yes")
        return given.yes
    if task.kind is TaskKind.MISSING and given.tile is not None:
        return given.tile
    if given.table is None:
        raise missing("table")
    return given.table


def move_steps(steps: Iterable[Step]) -> tuple[MoveStep, ...]:
    return tuple(MoveStep(tile=step.tile, from_=step.source, to=step.target) for step in steps)


def worked_example(lesson: Lesson, rules: Rules, seed: int = 0) -> WorkedExample:
    task, shown = example(lesson, rules, seed)
    return WorkedExample(
        message=words.teaching(lesson, rules),
        table=format_table(task.table),
        rack=format_tiles(task.rack),
        steps=move_steps(shown.steps),
    )


def asked_task(key: TaskKey, rules: Rules) -> AskedTask:
    task = key.task(rules)
    solution = task.solution
    return AskedTask(
        key=TaskName(lesson=key.lesson, kind=key.kind, seed=key.seed, mistake=key.mistake),
        message=words.question(task),
        table=format_table(task.table),
        rack=format_tiles(task.rack),
        hole=task.hole.tile if task.hole else None,
        change=task.change,
        steps=move_steps(play_out(task.table, solution)) if isinstance(solution, tuple) else None,
    )


def marked(task: Task, mark: Mark, not_stored: str | None = None) -> Marked:
    laid = _counted(tuple(one.tiles for one in mark.verdict.sets))
    at_hand = _counted((*task.table, task.rack)) - laid
    smallest = (
        mending(one.tiles, task.rules, at_hand) if one.status is Status.INVALID else None
        for one in mark.verdict.sets
    )
    fixes = [fix if fix and _can_be_done(fix, task, at_hand) else None for fix in smallest]
    return Marked(
        right=mark.right,
        miss=mark.miss,
        message=words.feedback(task, mark),
        verdict=judgement(mark.verdict, task.rules, fixes),
        not_stored=not_stored,
    )


def at_rest(task: Task, sets: Sequence[GivenSet]) -> tuple[Mark | None, tuple[int, ...]]:
    """The mark, if one is due, and the unclear sets. While one is unclear, nothing is wrong."""
    table = GivenTable(sets=tuple(row for row in sets if row.sure)).laid
    unclear = tuple(i for i, row in enumerate(sets) if not row.sure and len(row.tiles) > 1)
    mark = mark_at_rest(task, table)
    if mark and mark.right:
        return mark, ()
    return None if unclear else mark, unclear


def _counted(table: Table) -> Counter[Tile]:
    return Counter(tile for tiles in table for tile in tiles)


def _can_be_done(fix: Mending, task: Task, at_hand: Counter[Tile]) -> bool:
    """A fix must need no tile that is not there, and must not lead away from what was asked."""
    if task.kind is TaskKind.IS_SET:
        return True
    if not set(fix.add) <= at_hand.keys():
        return False
    if task.kind is TaskKind.PLAY or task.lesson is Lesson.OPENING:
        return not fix.remove
    return check(task, (fix.tiles,)).right
