"""A misread photo with its right labels, as a ZIP that training reads. Nothing is sent or kept."""

import json
from io import BytesIO
from zipfile import ZipFile

from engine import MAX_TILES, format_table
from vision import Photo
from webui.referee.boxes.corrections import outline_in
from webui.referee.tables.readings import preview_image
from webui.schema.boxes import TableLabel, TileLabel
from webui.words.i18n import _
from webui.words.problems import Problem

FORMAT = 1
PHOTO_NAME = "photo.jpg"
#: The picture has been compressed before, and must not lose the detail that was misread.
JPEG_QUALITY = 95


def report_zip(photo: Photo, table: TableLabel) -> bytes:
    """The outlines are in `photo`'s pixels."""
    sets = [row.tiles for row in table.sets if row.tiles]
    if (count := sum(map(len, sets))) > MAX_TILES:
        message = _(
            "A table holds at most {limit} tiles; this one has {word}.", limit=MAX_TILES, word=count
        )
        raise Problem("too_many_tiles", message)
    # Made anew from the pixels, so that no place, date or camera goes along.
    image, jpeg = preview_image(photo), BytesIO()
    image.save(jpeg, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    label = {
        "format": FORMAT,
        "upright": True,
        "tiles": [_entry(one, photo, image.width / photo.width) for row in sets for one in row],
        "sets": [format_table([[one.tile for one in row]]) for row in sets],
    }
    archive = BytesIO()
    with ZipFile(archive, "w") as files:
        files.writestr(PHOTO_NAME, jpeg.getvalue())
        files.writestr("labels.json", json.dumps({PHOTO_NAME: label}))
    return archive.getvalue()


def _entry(label: TileLabel, photo: Photo, scale: float) -> dict[str, object]:
    entry: dict[str, object] = {"tile": str(label.tile)}
    if outline := outline_in(photo, label):
        entry["outline"] = [[round(x * scale, 1), round(y * scale, 1)] for x, y in outline]
    return entry
