"""Reads a photo and judges what it shows. Every command and route that takes one comes here."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

from engine import Table
from vision import Layout, Photo, Reader, find_racks
from webui.referee.settings.options import box_of, rules_of
from webui.referee.tables.pictures import area_in, blurred
from webui.referee.tables.racks import without_racks
from webui.referee.tables.readings import photo_reading
from webui.schema.readings import HiddenRack, PhotoReading, Secrecy
from webui.schema.tables import Corners, Options


class ReadPhoto(NamedTuple):
    #: With any rack blurred.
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
    racks: Secrecy = "none",
    table: Table | None = None,
) -> ReadPhoto:
    """Bad options are refused before the photo is decoded, which counts toward the time taken.

    `table` is what lay there in a game. With no game, a photo of racks alone was meant as one.
    """
    rules, box, started = rules_of(options), box_of(options), perf_counter()
    photo = decode()
    layout = reader.read(photo, inks=rules.inks, box=box, area=area_in(photo, area), ocr=ocr)
    hidden: tuple[HiddenRack, ...] = ()
    if racks != "none":
        size, standing = (photo.width, photo.height), find_racks(photo, layout)
        rest, found = without_racks(layout, size, standing, table or (), unclear=racks == "likely")
        if rest.sets or table is not None:
            layout, hidden = rest, found
    reading = replace(photo_reading(photo, layout, rules, name, started), racks=hidden)
    return ReadPhoto(blurred(photo, hidden), layout, reading)
