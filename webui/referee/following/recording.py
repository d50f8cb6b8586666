"""A followed game as one file to send: its resting pictures, and the reaches between them.

It is a ZIP archive of `game.json` and `1.jpg`, `2.jpg` and so on. It names no child.
"""

import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from tempfile import SpooledTemporaryFile
from threading import Lock
from typing import Annotated
from weakref import finalize
from zipfile import BadZipFile, ZipFile

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from engine import InputError, format_table, parse_table
from engine.play.events import UnderWay, kind_of
from vision import MAX_PHOTO_BYTES, Activity, Photo, PhotoError, Reach, Sight, load_photo
from webui.storage.games.records import Record, Snapshot
from webui.words.i18n import _
from webui.words.problems import Problem

VERSION = 1
#: Bytes of pictures: kept in memory, and at all. A long game has three hundred, of about 100 kB.
IN_MEMORY, MOST_BYTES = 1 << 20, 48 << 20

_Pixel = Annotated[float, Field(gt=-1e5, lt=1e5)]
_Side = Annotated[int, Field(gt=0, lt=1e5)]
_Outline = Annotated[tuple[tuple[_Pixel, _Pixel], ...], Field(min_length=1)]


@dataclass(frozen=True, slots=True)
class _Rest:
    seconds: float
    #: The size of the frame, in whose pixels all places are. The picture may be smaller.
    width: _Side
    height: _Side
    reaches: tuple[Reach, ...]
    people: tuple[_Outline, ...]


@dataclass(frozen=True)
class Manifest:
    """How the game stood at the first picture, and what was seen from there on."""

    __pydantic_config__ = ConfigDict(allow_inf_nan=False)

    rules: str
    house: tuple[str, ...]
    inks: str
    first: int
    table: str
    racks: Annotated[tuple[int, ...], Field(min_length=2, max_length=4)]
    opened: tuple[bool, ...]
    rests: tuple[_Rest, ...] = ()
    #: Seat and kind of each line of the history, with taps and answers: for a person to compare.
    history: tuple[tuple[int | None, str], ...] = ()
    version: int = VERSION

    @property
    def under_way(self) -> UnderWay:
        return UnderWay(table=parse_table(self.table), racks=self.racks, opened=self.opened)


@dataclass(frozen=True)
class _Versioned:
    version: int


class Recording:
    """Gathers a game while it is followed. When it is full, it keeps what it has."""

    def __init__(self, record: Record) -> None:
        game, options = record.game, record.setup.options
        standing = game.to_play, format_table(game.table), game.racks, game.opened
        self._manifest = Manifest(game.rules.name, options.house, options.inks, *standing)
        self._entries, self._started = len(record.entries), 0.0
        #: Each rest, and how long its picture is. The pictures lie end to end in a nameless file.
        self._rests: list[tuple[_Rest, int]] = []
        self._pictures = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self._lock = Lock()
        finalize(self, self._pictures.close)

    def add(self, seconds: float, sight: Sight, snapshot: Snapshot) -> None:
        kept = sum(length for _, length in self._rests)
        if not self._rests:
            self._started = seconds
        elif not sight.changes or kept > MOST_BYTES:
            return

        def since(moment: float) -> float:
            return round(moment - self._started, 2)

        reaches = (
            replace(one, start=since(one.start), end=since(one.end)) for one in sight.reaches
        )
        size = snapshot.picture.width, snapshot.picture.height
        rest = _Rest(since(seconds), *size, tuple(reaches), sight.people)
        with self._lock, suppress(OSError):  # a full disk must not stop the game
            self._pictures.seek(kept)
            self._rests.append((rest, self._pictures.write(snapshot.jpeg)))

    def file(self, record: Record) -> bytes:
        with self._lock:
            self._pictures.seek(0)
            rests = [(rest, self._pictures.read(length)) for rest, length in self._rests]
        events = [one.event for one in record.entries[self._entries :]]
        history = tuple((getattr(event, "seat", None), str(kind_of(event))) for event in events)
        manifest = replace(self._manifest, rests=tuple(rest for rest, _ in rests), history=history)
        with ZipFile(data := BytesIO(), "w") as archive:
            archive.writestr("game.json", TypeAdapter(Manifest).dump_json(manifest))
            for number, (_rest, jpeg) in enumerate(rests, 1):
                archive.writestr(f"{number}.jpg", jpeg)
        return data.getvalue()


class SavedGame:
    """Reads such a file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        text = self._member("game.json").removeprefix(BOM_UTF8)
        try:
            if TypeAdapter(_Versioned).validate_json(text).version > VERSION:
                message = _("{name} was saved by a newer Rummy Referee.", name=path.name)
                raise Problem("newer_version", message)
            self.manifest = TypeAdapter(Manifest).validate_json(text)
            parse_table(self.manifest.table)
        except (ValidationError, InputError) as error:
            raise self._damaged("game.json") from error
        if not all(reach.stops for rest in self.manifest.rests for reach in rest.reaches):
            raise self._damaged("game.json")

    def rests(self) -> Iterator[tuple[float, Photo, Sight]]:
        """For `Watcher.replay`."""
        for number, rest in enumerate(self.manifest.rests, 1):
            try:
                photo = load_photo(self._member(f"{number}.jpg"))
            except PhotoError as error:
                raise self._damaged(f"{number}.jpg") from error
            then = Sight(Activity.STEADY, reaches=rest.reaches, people=rest.people)
            yield rest.seconds, Photo(photo.pixels, rest.width, rest.height), then

    def _member(self, name: str) -> bytes:
        try:
            with ZipFile(self._path) as archive:
                # A browser may unpack the file, and whoever packs it again packs the folder.
                nested = (one for one in archive.namelist() if one.endswith(f"/{name}"))
                with archive.open(next(nested, name)) as member:
                    return member.read(MAX_PHOTO_BYTES + 1)
        except (BadZipFile, KeyError, OSError, EOFError, RuntimeError, zlib.error) as error:
            raise self._damaged(name) from error

    def _damaged(self, part: str) -> Problem:
        message = _(
            "{name} is not a whole saved game: I cannot read its {part}.",
            name=self._path.name,
            part=part,
        )
        return Problem("bad_saved_game", message)
