"""From a photo's file to a reading as the interface gives it."""

from base64 import b64encode
from http import HTTPStatus
from io import BytesIO
from time import perf_counter
from typing import IO

from PIL import Image

from engine import Rules, Table, judge_table
from vision import (
    MAX_PHOTO_BYTES,
    Advice,
    Doubt,
    Layout,
    Photo,
    PhotoError,
    PhotoErrorCode,
    PhotoProblem,
    SeenSet,
    SeenTile,
    load_photo,
)
from webui.referee.tables.verdicts import judgement
from webui.schema.readings import PhotoReading, Preview, Reading, ReadSet, ReadTile
from webui.schema.tables import GivenSet, GivenTable
from webui.storage.games.records import SeenTable
from webui.words.i18n import _
from webui.words.problems import Problem

#: Pixels along a preview's longer side: sharp on a laptop, and enough to cut single tiles from.
PREVIEW_SIDE = 1600
PREVIEW_QUALITY = 85


def open_photo(file: IO[bytes], name: str) -> Photo:
    """Decode a file, or raise a problem that calls it by `name`."""
    try:
        return load_photo(file.read(MAX_PHOTO_BYTES + 1))
    except PhotoError as error:
        raise photo_problem(error, name) from error


def photo_problem(error: PhotoError, name: str) -> Problem:
    limit = error.limit
    message = {
        PhotoProblem.EMPTY: _("{name} is empty.", name=name),
        PhotoProblem.PDF: _("{name} is a PDF, not a photo.", name=name),
        PhotoProblem.VIDEO: _("{name} is a video, not a photo.", name=name),
        PhotoProblem.ARCHIVE: _("{name} is a ZIP archive or a document, not a photo.", name=name),
        PhotoProblem.TEXT: _("{name} is text, not a photo.", name=name),
        PhotoProblem.UNSUPPORTED: _(
            "{name} is a kind of picture that I cannot read. Save it as JPEG.", name=name
        ),
        PhotoProblem.TRUNCATED: _("{name} is cut short. Copy or send it again.", name=name),
        PhotoProblem.CORRUPT: _("{name} is damaged. Take the photo again.", name=name),
        PhotoProblem.TOO_MANY_BYTES: _("{name} is larger than {limit} MB.", name=name, limit=limit),
        PhotoProblem.TOO_MANY_PIXELS: _(
            "{name} has more than {limit} megapixels.", name=name, limit=limit
        ),
        PhotoProblem.LARGE_PROGRESSIVE: _(
            "{name} is a progressive JPEG of more than {limit} megapixels. Save it smaller.",
            name=name,
            limit=limit,
        ),
        PhotoProblem.NO_MEMORY: _(
            "{name} needs more memory than is free. Close other programs, or save it smaller.",
            name=name,
        ),
    }.get(error.problem, _("{name} is not a photo.", name=name))
    if error.code is PhotoErrorCode.TOO_LARGE:
        return Problem(error.code, message, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    return Problem(error.code, message)


def layout_of(given: GivenTable) -> Layout:
    """A table that a request gives, as the reader would have."""
    if given.sets is None:
        return typed_layout(given.laid)
    return Layout(tuple(map(_seen_set, given.sets)))


def typed_layout(table: Table) -> Layout:
    """Every tile is sure, and has no outline."""
    rows = (tuple(SeenTile(tile, True, ()) for tile in tiles) for tiles in table)
    return Layout(tuple(map(SeenSet, rows)))


def _seen_set(row: GivenSet) -> SeenSet:
    tiles = (
        SeenTile(one.tile, one.sure, one.outline or (), one.alternatives or ()) for one in row.tiles
    )
    doubt = next((doubt for doubt in Doubt if doubt == row.doubt), Doubt.HIDDEN)
    return SeenSet(tuple(tiles), doubt if row.doubt else None)


def reading_of(layout: Layout, rules: Rules) -> Reading:
    """The verdict on a layout, with where each tile lies and how sure it is."""
    seen = SeenTable(layout)
    judged = judgement(judge_table(seen.table, rules, unsure=seen.unsure), rules)
    sets = tuple(
        ReadSet.of(one, tiles=tuple(map(_read_tile, row.tiles)), doubt=row.doubt)
        for one, row in zip(judged.sets, layout.sets, strict=True)
    )
    return Reading.of(judged, sets=sets, advice=layout.advice, advice_messages=advice_on(layout))


def photo_reading(
    photo: Photo, layout: Layout, rules: Rules, name: str, started: float
) -> PhotoReading:
    """The reading of a file that was opened when `perf_counter` said `started`."""
    reading = reading_of(layout, rules)
    ms = round((perf_counter() - started) * 1000)
    return PhotoReading.of(reading, photo=name, ms=ms, width=photo.width, height=photo.height)


def preview_image(photo: Photo) -> Image.Image:
    """The upright photo, small and without its metadata."""
    image = Image.fromarray(photo.pixels[:, :, ::-1])
    image.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    return image


def preview_of(photo: Photo) -> Preview:
    """A picture that fits the outlines. Most browsers cannot show the HEIC file itself."""
    jpeg = BytesIO()
    preview_image(photo).save(jpeg, "JPEG", quality=PREVIEW_QUALITY)
    url = f"data:image/jpeg;base64,{b64encode(jpeg.getvalue()).decode()}"
    return Preview(url=url, width=photo.width, height=photo.height)


def _read_tile(seen: SeenTile) -> ReadTile:
    return ReadTile(
        tile=seen.tile,
        sure=seen.sure,
        outline=tuple((round(x), round(y)) for x, y in seen.outline) or None,
        alternatives=None if seen.sure else seen.alternatives,
    )


def advice_on(layout: Layout) -> tuple[str, ...]:
    sentences = {
        Advice.CLOSER: _("Hold the camera closer."),
        Advice.HIGHER: _("Hold the camera higher, above the tiles."),
        Advice.GLARE: _("A lamp is dazzling me. Move the lamp or the camera a little."),
        Advice.NEW_BOX: _("These tiles are new to me. Choose “Learn my tiles”."),
        Advice.MORE_LIGHT: _("More light would help."),
        Advice.NO_COLOUR: _("This photo is black and white, so I cannot see the colours."),
    }
    advice = [sentences[one] for one in layout.advice]
    if layout.covered:
        advice.append(_("A hand may be hiding some tiles."))
    if not layout.sets and not advice:
        advice.append(_("Lay the tiles face up, and take the photo from above in good light."))
    return tuple(advice)
