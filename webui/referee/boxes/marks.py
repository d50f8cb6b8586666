"""Reads what someone has said about a photo: which tile lies where."""

from dataclasses import dataclass
from typing import TypeGuard

from engine import Tile
from vision import Photo
from webui.schema.fields import Fields, optional, tile_from
from webui.words.i18n import _
from webui.words.problems import Problem

Outline = tuple[tuple[float, float], ...]


@dataclass(frozen=True, slots=True)
class Mark:
    tile: Tile
    #: None for a tile that was added by hand.
    outline: Outline | None


def mark_from(fields: Fields, photo: Photo) -> Mark:
    """`{"tile", "outline"?}`, as a reading of `photo` gives them."""
    corners = optional(fields, "outline", list)
    if corners is None:
        return Mark(tile_from(fields), None)
    # A tile at the edge has corners outside the photo, but never far outside.
    reach = 2 * max(photo.width, photo.height)
    outline = tuple((corner[0], corner[1]) for corner in corners if _is_point(corner, reach))
    if not len(outline) == len(corners) == 4:
        raise bad_outline()
    return Mark(tile_from(fields), outline)


def bad_outline() -> Problem:
    message = _("An outline is four corners [x, y], clockwise around a tile in the photo.")
    return Problem("bad_field", message)


def _is_point(value: object, reach: float) -> TypeGuard[list[float]]:
    return (
        isinstance(value, list)
        and len(value) == 2
        and all(type(number) in (int, float) and abs(number) <= reach for number in value)
    )
