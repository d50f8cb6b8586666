"""Learned boxes, corrections and misreading reports."""

from typing import Annotated, Literal

from engine import Tile, Tiles
from webui.schema.model import Model, Parsed
from webui.schema.parsing import parse, parse_fields
from webui.schema.tables import FARTHEST, Corners, TileText, corners_in
from webui.words.i18n import _
from webui.words.problems import Problem


def bad_outline() -> Problem:
    message = _("An outline is four corners [x, y], clockwise around a tile in the photo.")
    return Problem("bad_field", message)


def _four_corners(value: object) -> Corners:
    corners = corners_in(value, FARTHEST)
    if corners is None or len(corners) != 4:
        raise bad_outline()
    return corners


class TileLabel(Model):
    """Which tile lies where in a photo."""

    tile: TileText
    #: None for a tile that was added by hand.
    outline: Annotated[Corners, Parsed(object, _four_corners)] | None = None


class SetLabel(Model):
    tiles: tuple[TileLabel, ...] = ()


class TableLabel(Model):
    sets: tuple[SetLabel, ...] = ()


class BoxRequest(Model):
    name: str


class CorrectionRequest(BoxRequest):
    labels: Annotated[
        TileLabel, Parsed(str, lambda text: parse(TileLabel, parse_fields(text.encode())))
    ]
    #: Learn it even if the set-up photo contradicts it.
    confirmed: Annotated[bool, Parsed(Literal["true", "false"], "true".__eq__)] = False


class ForgetRequest(BoxRequest):
    #: One correction; None for all of them.
    id: str | None = None


class ReportRequest(Model):
    labels: Annotated[
        TableLabel, Parsed(str, lambda text: parse(TableLabel, parse_fields(text.encode())))
    ]


class NamedBox(Model):
    name: str
    inks: str
    highest: int


class Learned(NamedBox):
    learned: int
    missing: Tiles
    misplaced: Tiles
    message: str
    #: The photo lacks tiles that the box of this name has, so that box stays as it was.
    kept: bool = False
    #: The name that an earlier box with other inks or numbers now has.
    set_aside: str | None = None
    #: The file that `rummy learn` was given.
    photo: str | None = None


class StoredBox(NamedBox):
    corrections: int
    #: For each tile, a data URL.
    pictures: dict[str, str]


class DamagedBox(NamedBox):
    error: str
    message: str


class BoxList(Model):
    boxes: tuple[StoredBox | DamagedBox, ...]


class CorrectionAdded(Model):
    id: str
    message: str
    #: What the set-up photo makes of the tile. The correction then waits to be confirmed.
    contradicts: Tile | None = None
