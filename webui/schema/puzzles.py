"""Puzzles: go out in one move."""

from functools import partial
from typing import Annotated

from engine.teaching.puzzles import LEVELS
from webui.schema.lessons import MoveStep
from webui.schema.model import Model, Parsed
from webui.schema.parsing import among
from webui.schema.tables import Options, TableText

Level = Annotated[int, Parsed(int, partial(among, "level", LEVELS))]


class PuzzleRequest(Options):
    level: Level
    seed: int | None = None
    #: With no `seed`, the puzzle practises what this child has missed.
    child: int | None = None


class PuzzleName(Options):
    """All that it takes to make a puzzle again."""

    level: Level
    seed: int


class PuzzleAnswer(PuzzleName):
    table: TableText


class AskedPuzzle(Model):
    table: str
    rack: str
    solution: str
    level: int
    seed: int
    message: str
    steps: tuple[MoveStep, ...]


class PuzzleOutcome(Options):
    child: int
    #: Which puzzle it was.
    level: Level | None = None
    seed: int | None = None
    #: A try was wrong.
    slipped: bool = False
    #: The child asked to see the solution.
    shown: bool = False


class NextPuzzle(Model):
    level: int
    #: If that level has just opened.
    message: str = ""
