"""Tasks, answers and marks as the routes take and give them."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar

from engine import Reason, Rules, Status, Table, Tile, format_table, format_tiles, parse_table
from engine.play.story import Step, play_out
from engine.teaching.lessons import KINDS, Answer, Lesson, Mark, Task, TaskKind, check, example
from engine.teaching.rounds import TaskKey
from webui.referee.mending import fix_json
from webui.referee.verdicts import Json, verdict_json
from webui.schema.fields import Fields, required, table_from, tile_from
from webui.words import lessons as words
from webui.words.i18n import _
from webui.words.problems import Problem

Name = TypeVar("Name", bound=StrEnum)


def one_of(fields: Fields, name: str, choices: Iterable[Name]) -> Name:
    word, known = required(fields, name, str), {choice.value: choice for choice in choices}
    if word not in known:
        raise not_one_of(name, known)
    return known[word]


def not_one_of(name: str, choices: Iterable[str]) -> Problem:
    message = _("“{name}” must be one of: {names}.", name=name, names=", ".join(choices))
    return Problem("bad_field", message)


def key_from(fields: Fields) -> TaskKey:
    lesson = one_of(fields, "lesson", Lesson)
    mistake = None if fields.get("mistake") is None else one_of(fields, "mistake", Reason)
    kind = one_of(fields, "kind", KINDS[lesson])
    return TaskKey(lesson, kind, required(fields, "seed", int), mistake)


def answer_from(fields: Fields, task: Task) -> Answer:
    if task.kind is TaskKind.IS_SET:
        return required(fields, "yes", bool)
    if task.kind is TaskKind.MISSING and fields.get("tile") is not None:
        return tile_from(fields)
    return table_from(fields)


def steps_json(steps: Iterable[Step]) -> list[Json]:
    return [{"tile": str(step.tile), "from": step.source, "to": step.target} for step in steps]


def example_json(lesson: Lesson, rules: Rules, seed: int = 0) -> Json:
    task, shown = example(lesson, rules, seed)
    return {
        "message": words.teaching(lesson, rules),
        "table": format_table(task.table),
        "rack": format_tiles(task.rack),
        "steps": steps_json(shown.steps),
    }


def task_json(key: TaskKey, rules: Rules) -> Json:
    task = key.task(rules)
    answer: Json = {
        "key": {"lesson": key.lesson, "kind": key.kind, "seed": key.seed, "mistake": key.mistake},
        "message": words.question(task),
        "table": format_table(task.table),
        "rack": format_tiles(task.rack),
    }
    if task.hole:
        answer["hole"] = task.hole.tile
    if isinstance(task.solution, tuple):
        answer["steps"] = steps_json(play_out(task.table, task.solution))
    return answer


def mark_json(task: Task, mark: Mark) -> Json:
    verdict = verdict_json(mark.verdict, task.rules, fixes=False)
    laid = _counted(tuple(one.tiles for one in mark.verdict.sets))
    at_hand = _counted((*task.table, task.rack)) - laid
    for row, one in zip(verdict["sets"], mark.verdict.sets, strict=True):
        fix = fix_json(one.tiles, task.rules, at_hand) if one.status is Status.INVALID else None
        if fix and _can_be_done(fix, task, at_hand):
            row["fix"] = fix
    return {
        "right": mark.right,
        "miss": mark.miss,
        "message": words.feedback(task, mark),
        "verdict": verdict,
    }


def _counted(table: Table) -> Counter[Tile]:
    return Counter(tile for tiles in table for tile in tiles)


def _can_be_done(fix: Json, task: Task, at_hand: Counter[Tile]) -> bool:
    """A fix must need no tile that is not there, and must not lead away from what was asked."""
    if task.kind is TaskKind.IS_SET:
        return True
    if not set(fix["add"]) <= set(map(str, at_hand)):
        return False
    if task.kind is TaskKind.PLAY or task.lesson is Lesson.OPENING:
        return not fix["remove"]
    return check(task, parse_table(" ".join(fix["tiles"]))).right
