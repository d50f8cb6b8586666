"""The format of a saved game, and how one of any version is read."""

import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any
from zipfile import BadZipFile, ZipFile

from pydantic import ConfigDict, Field, TypeAdapter

import vision
from engine import parse_table
from engine.play.events import UnderWay
from vision import MAX_PHOTO_BYTES, Layout, Photo, PhotoError, Reach, Unseen, Watcher, load_photo
from webui.referee.following.entries import entries_of
from webui.referee.following.game import FollowedGame
from webui.referee.live.frames import LONGEST_FRAME
from webui.schema.parsing import parse
from webui.storage.games.formats import StoredEntry
from webui.storage.games.log import Line, Number, Point, entry_of
from webui.storage.games.records import Record
from webui.words.i18n import _
from webui.words.problems import Problem

VERSION = 2

_Side = Annotated[int, Field(gt=0, le=LONGEST_FRAME)]


@dataclass(frozen=True, slots=True)
class _Reach1:
    """In version 1, places are in the frame's pixels."""

    start: Number
    end: Number
    root: Point
    beyond: bool = False
    faint: bool = False


@dataclass(frozen=True, slots=True)
class _Rest1:
    seconds: Number
    width: _Side
    height: _Side
    reaches: tuple[_Reach1, ...]


@dataclass(frozen=True)
class Manifest:
    """How the game stood at its start, and what was seen and said from there on."""

    __pydantic_config__ = ConfigDict(allow_inf_nan=False)

    rules: str
    house: tuple[str, ...]
    inks: str
    first: int
    table: str
    racks: Annotated[tuple[int, ...], Field(min_length=2, max_length=4)]
    opened: tuple[bool, ...]
    #: The history until people last tapped or corrected anything, as games store their events.
    earlier: tuple[dict[str, Any], ...] = ()
    log: tuple[Line, ...] = ()
    #: Seat and kind of each line of the history, with taps and answers: for a person to compare.
    history: tuple[tuple[int | None, str], ...] = ()
    version: int = VERSION

    @property
    def under_way(self) -> UnderWay:
        return UnderWay(table=parse_table(self.table), racks=self.racks, opened=self.opened)


@dataclass(frozen=True)
class _Versioned:
    version: int


@dataclass(frozen=True)
class _Version1:
    """It has no log, but the reaches before each picture."""

    rests: tuple[_Rest1, ...] = ()


class SavedGame:
    def __init__(self, path: Path) -> None:
        self._path = path
        text = self._member("game.json").removeprefix(BOM_UTF8)
        try:
            version = TypeAdapter(_Versioned).validate_json(text).version
            if version > VERSION:
                message = _("{name} was saved by a newer Rummy Referee.", name=path.name)
                raise Problem("newer_version", message)
            self.manifest = TypeAdapter(Manifest).validate_json(text)
            self._rests = TypeAdapter(_Version1).validate_json(text).rests if version < 2 else ()
            parse_table(self.manifest.table)
        except ValueError as error:
            raise self._damaged("game.json") from error

    def replayed(self, record: Record, read: Callable[[Photo], Layout]) -> FollowedGame:
        """`record` is the game at its start."""
        rules, players = record.game.rules, len(record.game.racks)
        try:
            for one in self.manifest.earlier:
                record = record.with_entry(parse(StoredEntry, one).opened())
            log = [entry_of(line, rules, players) for line in self.manifest.log]
        except (Problem, ValueError, LookupError, TypeError) as error:
            raise self._damaged("game.json") from error
        game, observed = FollowedGame(record), list(self._observed(read))
        game.log = log or [*game.log, *entries_of(observed)]
        game.reaches = [one for one in observed if isinstance(one, Reach)]
        return game

    def _observed(self, read: Callable[[Photo], Layout]) -> Iterator[vision.Observation]:
        """Version 1: what differs in each picture was done by the reaches before it."""
        watcher = Watcher()
        for number, rest in enumerate(self._rests, 1):
            try:
                photo = load_photo(self._member(f"{number}.jpg"))
            except PhotoError as error:
                raise self._damaged(f"{number}.jpg") from error
            sight = watcher.see(photo, rest.seconds, read, hurry=True)
            corner = complex(rest.width, rest.height)
            plain = [one for one in rest.reaches if not one.faint]
            arms = tuple(
                vision.Arm((complex(*one.root) - corner / 2) / abs(corner)) for one in plain
            )
            for one, arm in zip(plain, arms, strict=True):
                yield Reach(one.end, one.start, arm, idle=one.beyond)
            for new in (one for one in sight.observations if one.seconds == rest.seconds):
                if not isinstance(new, Unseen | Reach):
                    yield replace(new, arms=arms * (number > 1))
                elif isinstance(new, Unseen) and (new.turned or not arms):
                    yield new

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
