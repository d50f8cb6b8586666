"""Adds a corrected tile to a learned box, and takes corrections back."""

from dataclasses import replace
from hashlib import sha256

from engine import Tile
from vision import LearnedBox, Photo, Reader
from webui.schema.boxes import CorrectionAdded, TileLabel, bad_outline
from webui.schema.tables import Corners
from webui.storage.boxes import shelf
from webui.words.i18n import _
from webui.words.problems import Problem
from webui.words.sentences import tile_name


def add_correction(
    reader: Reader, name: str, photo: Photo, label: TileLabel, confirmed: bool
) -> CorrectionAdded:
    """Keep the picture of that one tile, and give the id by which it can be taken back."""

    def corrected(box: LearnedBox) -> LearnedBox:
        tile = label.tile
        if tile.number > box.highest or not (tile.is_joker or tile.ink in box.inks):
            raise Problem("not_in_box", _("Not in our box: {tiles}.", tiles=tile_name(tile)))
        try:
            return reader.correct(
                box, photo, outline_in(photo, label) or (), tile, confirmed=confirmed
            )
        except ValueError as error:
            raise bad_outline() from error

    added = shelf.get().change(name, corrected).corrections[-1]
    message = _("I learned that this is {tile}.", tile=tile_name(added.tile))
    if added.contradicts:
        message = _(
            "In the photo of your box, this is {seen}. Is it really {tile}?",
            seen=tile_name(added.contradicts),
            tile=tile_name(added.tile),
        )
    return CorrectionAdded(
        id=_id(added.tile, added.jpeg), message=message, contradicts=added.contradicts
    )


def outline_in(photo: Photo, label: TileLabel) -> Corners | None:
    # A tile at the edge has corners outside the photo, but never far outside.
    reach = 2 * max(photo.width, photo.height)
    if any(abs(part) > reach for corner in label.outline or () for part in corner):
        raise bad_outline()
    return label.outline


def forget_corrections(name: str, only: str | None = None) -> None:
    """Forget all of them, or `only` the one with this id."""

    def without(box: LearnedBox) -> LearnedBox:
        if only is None:
            return box.without_corrections()
        kept = tuple(one for one in box.corrections if _id(one.tile, one.jpeg) != only)
        return replace(box, corrections=kept)

    shelf.get().change(name, without)


def _id(tile: Tile, jpeg: bytes) -> str:
    return sha256(str(tile).encode() + jpeg).hexdigest()[:16]
