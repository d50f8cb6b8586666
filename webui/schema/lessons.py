"""Lessons, their tasks and the marks for answers."""

from functools import partial
from typing import Annotated

from engine import Place, Reason, Tile
from engine.teaching.fixes import Change
from engine.teaching.lessons import Lesson, Miss
from engine.teaching.rounds import MOST_TASKS
from webui.schema.model import Model, Parsed
from webui.schema.parsing import counted
from webui.schema.tables import GivenSet, Options, TableText, TileText
from webui.schema.verdicts import Judgement


class LessonRequest(Options):
    lesson: Lesson
    child: int | None = None
    seed: int | None = None


class TaskName(Model):
    """All that it takes to make a task again."""

    lesson: Lesson
    #: One of the lesson's kinds.
    kind: str
    seed: int
    mistake: Reason | None


class AnswerRequest(Options):
    """Sent together with the task's name, whose kind says which of the last three counts."""

    child: int | None = None
    first_try: bool = True
    yes: bool | None = None
    tile: TileText | None = None
    table: TableText | None = None


class RestingTiles(Options):
    """Real tiles as they have come to rest. Sent together with a task's name or a puzzle's."""

    child: int | None = None
    first_try: bool = True
    sets: tuple[GivenSet, ...]


class StarsRequest(Model):
    lesson: Lesson
    child: int | None = None
    slips: Annotated[int, Parsed(int, partial(counted, "slips", MOST_TASKS))]


class MoveStep(Model):
    tile: Tile
    #: None for the rack.
    from_: Place | None
    to: Place | None


class WorkedExample(Model):
    message: str
    table: str
    rack: str
    steps: tuple[MoveStep, ...]


class AskedTask(Model):
    key: TaskName
    message: str
    table: str
    rack: str
    hole: int | None = None
    change: Change | None = None
    steps: tuple[MoveStep, ...] | None = None


class LessonPlan(Model):
    title: str
    example: WorkedExample
    tasks: tuple[AskedTask, ...]


class Marked(Model):
    right: bool
    miss: Miss | None
    message: str
    verdict: Judgement
    #: Why the child's progress could not be saved.
    not_stored: str | None = None


class Glance(Model):
    #: None while the tiles are neither an answer nor a try at one.
    mark: Marked | None
    #: The sets that could be an answer and cannot be seen well.
    unclear: tuple[int, ...]


class StarsEarned(Model):
    stars: int


class ExampleTurn(Model):
    seat: int
    message: str
    #: When the turn begins.
    table: str
    racks: tuple[int, ...]
    #: None are a draw.
    steps: tuple[MoveStep, ...]


class ExampleGame(Model):
    pictures: tuple[str, ...]
    beginning: str
    turns: tuple[ExampleTurn, ...]
    ending: str
