"""A verdict on a turn, with the evidence for it."""

from dataclasses import field

from engine import Place, Tile, Tiles
from engine.play.story import Tactic
from vision import Doubt
from webui.schema.model import Model
from webui.schema.readings import Preview
from webui.schema.tables import Corners, GivenTable, Options, TableText
from webui.schema.verdicts import JudgedSet, JudgedTile, Judgement


class CompareRequest(GivenTable, Options):
    before: TableText
    opened: bool = True


class ShownTile(JudgedTile):
    outline: Corners | None = None
    sure: bool = True
    alternatives: Tiles | None = None


class ShownSet(Model):
    tiles: tuple[ShownTile, ...]
    doubt: Doubt | None = None


class Side(Model):
    """A table, with its picture if there is one."""

    sets: tuple[ShownSet, ...]
    preview: Preview | None


class MovedTile(Model):
    from_: Place
    to: Place


class UsedTactic(Model):
    name: Tactic
    message: str


class MoveStory(Model):
    from_rack: Tiles
    played: tuple[Place, ...]
    taken_from: tuple[Place, ...]
    moved: tuple[MovedTile, ...]
    tactics: tuple[UsedTactic, ...]


class Suspicion(Model):
    """What a misreading could explain: see `engine.play.suspects.Suspect`."""

    before: tuple[int, ...]
    after: tuple[int, ...]
    tile: Place | None
    instead: Place | None


class PutBackStep(Model):
    """None stands for the rack."""

    tile: Tile
    from_: Place | None
    to: Place | None
    set: Tiles
    message: str


class TurnSet(JudgedSet):
    tiles: tuple[ShownTile, ...]
    doubt: Doubt | None = None


class TurnVerdict(Judgement):
    """While a set is unsure, nobody knows what was played, and the story is left out."""

    sets: tuple[TurnSet, ...]
    played: tuple[Place, ...] = field()
    taken_from: tuple[Place, ...] = field()
    from_rack: Tiles | None = None
    moved: tuple[MovedTile, ...] | None = None
    tactics: tuple[UsedTactic, ...] | None = None
    rules: tuple[str, ...] | None = None
    suspects: tuple[Suspicion, ...] | None = None
    put_back: tuple[PutBackStep, ...] | None = None
