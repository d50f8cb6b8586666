"""The format of a saved game, and how one of any version is read."""

import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal
from zipfile import BadZipFile, ZipFile

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

import vision
from engine import InputError, Place, format_table, parse_table, parse_tiles
from engine.play.account import Arm, Entry, Gap, PileChanged, Sign, TableChanged
from engine.play.events import UnderWay
from vision import MAX_PHOTO_BYTES, Layout, Photo, PhotoError, Reach, Unseen, Watcher, load_photo
from webui.referee.following.entries import arm_of, entries_of
from webui.referee.frames import LONGEST_FRAME
from webui.words.i18n import _
from webui.words.problems import Problem

VERSION = 2

_Number = Annotated[float, Field(gt=-1e9, lt=1e9)]
_Point = tuple[_Number, _Number]
_Index = Annotated[int, Field(ge=0)]
_Side = Annotated[int, Field(gt=0, le=LONGEST_FRAME)]


@dataclass(frozen=True, slots=True)
class _Arm:
    root: _Point
    colour: tuple[_Number, _Number, _Number] | None = None
    fetched: _Point | None = None
    chance: Annotated[float, Field(gt=0, le=1)] = 1.0


@dataclass(frozen=True, slots=True)
class _Table:
    seconds: _Number
    table: str
    arms: tuple[_Arm, ...] = ()
    faint: tuple[tuple[_Index, _Index], ...] = ()
    unclear: tuple[_Index, ...] = ()
    rivals: tuple[tuple[tuple[_Index, _Index], str], ...] = ()
    reread: bool = False
    kind: Literal["table"] = "table"


@dataclass(frozen=True, slots=True)
class _Pile:
    seconds: _Number
    sign: Sign
    arms: tuple[_Arm, ...] = ()
    backs: _Index | None = None
    kind: Literal["pile"] = "pile"


@dataclass(frozen=True, slots=True)
class _Gap:
    seconds: _Number
    lasted: Annotated[_Number, Field(ge=0)]
    turned: bool = False
    kind: Literal["gap"] = "gap"


@dataclass(frozen=True, slots=True)
class _Reach:
    start: _Number
    end: _Number
    arm: _Arm


@dataclass(frozen=True, slots=True)
class _Reach1:
    """In version 1, places are in the frame's pixels."""

    start: _Number
    end: _Number
    root: _Point
    beyond: bool = False
    faint: bool = False


@dataclass(frozen=True, slots=True)
class _Rest1:
    seconds: _Number
    width: _Side
    height: _Side
    reaches: tuple[_Reach1, ...]


@dataclass(frozen=True)
class Manifest:
    """How the game stood when it was first followed, and what was seen from there on."""

    __pydantic_config__ = ConfigDict(allow_inf_nan=False)

    rules: str
    house: tuple[str, ...]
    inks: str
    first: int
    table: str
    racks: Annotated[tuple[int, ...], Field(min_length=2, max_length=4)]
    opened: tuple[bool, ...]
    log: tuple[Annotated[_Table | _Pile | _Gap, Field(discriminator="kind")], ...] = ()
    reaches: tuple[_Reach, ...] = ()
    #: When each picture was taken.
    pictures: tuple[float, ...] = ()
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


def saved_entry(entry: Entry, started: float) -> _Table | _Pile | _Gap:
    seconds = round(entry.seconds - started, 2)
    if isinstance(entry, Gap):
        return _Gap(seconds, round(entry.lasted, 2), entry.turned)
    assert isinstance(entry, TableChanged | PileChanged)
    arms = tuple(map(_saved_arm, entry.arms))
    if isinstance(entry, PileChanged):
        return _Pile(seconds, entry.sign, arms, entry.backs)
    table, rivals = format_table(entry.table), tuple((at, str(tile)) for at, tile in entry.rivals)
    return _Table(seconds, table, arms, entry.faint, entry.unclear, rivals, entry.reread)


def saved_reach(reach: Reach, started: float) -> _Reach:
    start, end = (round(one - started, 2) for one in (reach.start, reach.seconds))
    return _Reach(start, end, _saved_arm(arm_of(reach.arm)))


def _saved_arm(arm: Arm) -> _Arm:
    fetched = None if arm.fetched is None else (arm.fetched.real, arm.fetched.imag)
    return _Arm((arm.root.real, arm.root.imag), arm.colour, fetched, arm.chance)


def _entry(saved: _Table | _Pile | _Gap) -> Entry:
    if isinstance(saved, _Gap):
        return Gap(saved.seconds, saved.lasted, saved.turned)
    arms = tuple(arm_of(_arm(one)) for one in saved.arms)
    if isinstance(saved, _Pile):
        return PileChanged(saved.seconds, saved.sign, arms, saved.backs)
    table, faint = parse_table(saved.table), tuple(Place(*at) for at in saved.faint)
    rivals = tuple((Place(*at), tile) for at, text in saved.rivals for tile in parse_tiles(text))
    doubted = {*faint, *(at for at, _tile in rivals), *(Place(n, 0) for n in saved.unclear)}
    if any(at.set >= len(table) or at.tile >= len(table[at.set]) for at in doubted):
        raise ValueError("A doubt is about no tile of its table.")
    return TableChanged(saved.seconds, table, arms, faint, saved.unclear, rivals, saved.reread)


def _arm(saved: _Arm) -> vision.Arm:
    fetched = saved.fetched and complex(*saved.fetched)
    return vision.Arm(complex(*saved.root), saved.colour, fetched, saved.chance)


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
            self._log = list(map(_entry, self.manifest.log))
            parse_table(self.manifest.table)
        except (ValidationError, InputError, ValueError) as error:
            raise self._damaged("game.json") from error

    def seen(self, read: Callable[[Photo], Layout]) -> tuple[list[Entry], list[Reach]]:
        """The log, and the reaches."""
        reaches = [Reach(one.end, one.start, _arm(one.arm)) for one in self.manifest.reaches]
        observed = list(self._observed(read))
        reaches += [one for one in observed if isinstance(one, Reach)]
        return [*self._log, *entries_of(observed)], reaches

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
