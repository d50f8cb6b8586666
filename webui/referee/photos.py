"""Reads a photo and judges what it shows. Every command and route that takes one comes here."""

from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from vision import Layout, Photo, Reader
from webui.referee.options import box_of, rules_of
from webui.referee.pictures import area_in
from webui.referee.readings import photo_reading
from webui.schema.readings import PhotoReading
from webui.schema.tables import Corners, Options


class ReadPhoto(NamedTuple):
    photo: Photo
    layout: Layout
    reading: PhotoReading


def read_photo(
    reader: Reader,
    decode: Callable[[], Photo],
    name: str,
    options: Options,
    *,
    area: Corners | None = None,
    ocr: bool = False,
) -> ReadPhoto:
    """Bad options are refused before the photo is decoded, which counts toward the time taken."""
    rules, box, started = rules_of(options), box_of(options), perf_counter()
    photo = decode()
    layout = reader.read(photo, inks=rules.inks, box=box, area=area_in(photo, area), ocr=ocr)
    return ReadPhoto(photo, layout, photo_reading(photo, layout, rules, name, started))
