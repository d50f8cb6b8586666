"""Puzzles without end. The server keeps none: a level and a seed make the same one again."""

from engine import format_table, format_tiles
from engine.play.story import play_out
from engine.teaching.lessons import Task, check
from engine.teaching.needs import practised_by, seed_for
from engine.teaching.puzzles import climb, level_at, make_puzzle
from webui.referee.settings.options import rules_of
from webui.referee.teaching import tasks
from webui.schema.lessons import Glance, Marked, RestingTiles
from webui.schema.puzzles import (
    AskedPuzzle,
    NextPuzzle,
    PuzzleAnswer,
    PuzzleName,
    PuzzleOutcome,
    PuzzleRequest,
)
from webui.server.web import Routes, children, json_body
from webui.words.i18n import _
from webui.words.lessons import puzzle_question

blueprint = Routes("puzzles", __name__)


@blueprint.post("/api/puzzles")
def give() -> AskedPuzzle:
    asked = json_body(PuzzleRequest)
    seed = tasks.seed_or_random(asked.seed)
    if asked.seed is None and asked.child is not None:
        seed = seed_for(children().load(asked.child).needs, asked.level, rules_of(asked), seed)
    puzzle = make_puzzle(asked.level, rules_of(asked), seed)
    return AskedPuzzle(
        table=format_table(puzzle.table),
        rack=format_tiles(puzzle.rack),
        solution=format_table(puzzle.solution),
        level=asked.level,
        seed=seed,
        message=puzzle_question(asked.level),
        steps=tasks.move_steps(play_out(puzzle.table, puzzle.solution)),
    )


@blueprint.post("/api/puzzles/answers")
def mark_answer() -> Marked:
    answer = json_body(PuzzleAnswer)
    task = _task(answer)
    return tasks.marked(task, check(task, answer.table))


@blueprint.post("/api/puzzles/looks")
def mark_resting_tiles() -> Glance:
    task = _task(json_body(PuzzleName))
    mark, unclear = tasks.at_rest(task, json_body(RestingTiles).sets)
    return Glance(mark=tasks.marked(task, mark) if mark else None, unclear=unclear)


@blueprint.post("/api/puzzles/outcomes")
def note_outcome() -> NextPuzzle:
    outcome = json_body(PuzzleOutcome)
    child = children().load(outcome.child)
    steps = climb(child.puzzle_steps, slipped=outcome.slipped, shown=outcome.shown)
    children().set_puzzle_steps(child.id, steps)
    if outcome.level and outcome.seed is not None:
        rules = rules_of(outcome)
        skills = practised_by(make_puzzle(outcome.level, rules, outcome.seed), rules)
        children().note_chance(child.id, skills, missed=outcome.slipped or outcome.shown)
    level = level_at(steps)
    is_new = level > level_at(child.puzzle_steps)
    return NextPuzzle(
        level=level, message=_("Hooray! You have reached level {n}!", n=level) if is_new else ""
    )


def _task(name: PuzzleName) -> Task:
    rules = rules_of(name)
    return make_puzzle(name.level, rules, name.seed).as_task(rules)
