"""A followed game's log as JSON, in the database and in a saved game."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, TypeAdapter

from engine import Place, Rules, format_table, parse_table, parse_tiles
from engine.play.account import (
    Answer,
    Arm,
    Counted,
    Entry,
    Gap,
    PileChanged,
    Seated,
    Sign,
    TableChanged,
    Told,
)
from engine.play.game import Game
from webui.storage.games.records import Record

Number = Annotated[float, Field(gt=-1e12, lt=1e12)]
Point = tuple[Number, Number]
_Index = Annotated[int, Field(ge=0)]
_Count = Annotated[int, Field(ge=0, lt=1000)]


@dataclass(frozen=True, slots=True)
class _Arm:
    root: Point
    colour: tuple[Number, Number, Number] | None = None
    fetched: Point | None = None
    chance: Annotated[float, Field(gt=0, le=1)] = 1.0


@dataclass(frozen=True, slots=True)
class _Table:
    seconds: Number
    table: str
    arms: tuple[_Arm, ...] = ()
    faint: tuple[tuple[_Index, _Index], ...] = ()
    unclear: tuple[_Index, ...] = ()
    rivals: tuple[tuple[tuple[_Index, _Index], str], ...] = ()
    reread: bool = False
    kind: Literal["table"] = "table"


@dataclass(frozen=True, slots=True)
class _Pile:
    seconds: Number
    sign: Sign
    arms: tuple[_Arm, ...] = ()
    backs: _Index | None = None
    kind: Literal["pile"] = "pile"


@dataclass(frozen=True, slots=True)
class _Gap:
    seconds: Number
    lasted: Annotated[Number, Field(ge=0)]
    turned: bool = False
    kind: Literal["gap"] = "gap"


@dataclass(frozen=True, slots=True)
class _Told:
    seconds: Number
    table: str
    racks: tuple[_Count, ...]
    opened: tuple[bool, ...]
    pile: _Count
    to_play: _Index
    turn: _Index
    passes: _Index
    overdrawn: _Index
    kind: Literal["told"] = "told"


@dataclass(frozen=True, slots=True)
class _Answer:
    seconds: Number
    seat: _Index
    kind: Literal["answer"] = "answer"


@dataclass(frozen=True, slots=True)
class _Counted:
    seconds: Number
    racks: tuple[_Count, ...]
    to_play: _Index | None = None
    kind: Literal["counted"] = "counted"


@dataclass(frozen=True, slots=True)
class _Seated:
    seconds: Number
    arms: tuple[tuple[_Arm, ...], ...]
    kind: Literal["seated"] = "seated"


Line = Annotated[
    _Table | _Pile | _Gap | _Told | _Answer | _Counted | _Seated, Field(discriminator="kind")
]
_LINE = TypeAdapter[Line](Line)


@dataclass(frozen=True, slots=True)
class TableMap:
    """Where the camera saw the tiles on the table, in the pixels of frames of this size."""

    size: tuple[int, int]
    #: A tile's width, and the middle of each.
    tile: int
    places: tuple[tuple[int, int], ...]


_MAP = TypeAdapter(TableMap)


class LogChange(NamedTuple):
    #: So many entries stay, and these follow them.
    kept: int
    entries: Sequence[Entry]
    map: TableMap | None = None


class StoredLog(NamedTuple):
    entries: list[Entry]
    #: Seconds since it was last written.
    age: float
    map: TableMap | None = None


def write_log(sql: Connection, game_id: str, change: LogChange) -> None:
    sql.execute("DELETE FROM log WHERE game = ? AND number >= ?", (game_id, change.kept))
    rows = [
        (game_id, number, _LINE.dump_json(line_of(entry)).decode(), time.time())
        for number, entry in enumerate(change.entries, change.kept)
    ]
    sql.executemany("INSERT INTO log VALUES (?, ?, ?, ?)", rows)
    if change.map:
        sql.execute(
            "REPLACE INTO maps VALUES (?, ?)", (game_id, _MAP.dump_json(change.map).decode())
        )


def read_log(sql: Connection, record: Record) -> StoredLog:
    """A damaged one is empty: the game's turns are stored apart from it, and stand."""
    query = "SELECT CAST(entry AS BLOB), written FROM log WHERE game = ? ORDER BY number"
    rows, game = sql.execute(query, (record.id,)).fetchall(), record.game
    try:
        lines = (_LINE.validate_json(text) for text, _written in rows)
        entries = [entry_of(line, game.rules, len(game.racks)) for line in lines]
        return StoredLog(
            entries, time.time() - rows[-1][1] if rows else 0, _read_map(sql, record.id)
        )
    except (ValueError, TypeError):
        return StoredLog([], 0)


def _read_map(sql: Connection, game_id: str) -> TableMap | None:
    row = sql.execute("SELECT CAST(map AS BLOB) FROM maps WHERE game = ?", (game_id,)).fetchone()
    try:
        return _MAP.validate_json(row[0]) if row else None
    except ValueError:  # the next look at the table gives another
        return None


def line_of(entry: Entry) -> Line:
    match entry:
        case TableChanged(seconds, table, arms, faint, unclear, rivals, reread):
            named = tuple((at, str(tile)) for at, tile in rivals)
            return _Table(seconds, format_table(table), _held(arms), faint, unclear, named, reread)
        case PileChanged(seconds, sign, arms, backs):
            return _Pile(seconds, sign, _held(arms), backs)
        case Gap(seconds, lasted, turned):
            return _Gap(seconds, lasted, turned)
        case Told(seconds, game):
            stands = game.pile, game.to_play, game.turn, game.passes, game.overdrawn
            return _Told(seconds, format_table(game.table), game.racks, game.opened, *stands)
        case Answer(seconds, seat):
            return _Answer(seconds, seat)
        case Seated(seconds, seats):
            return _Seated(seconds, tuple(map(_held, seats)))
    assert isinstance(entry, Counted)
    return _Counted(entry.seconds, entry.racks, entry.to_play)


def entry_of(line: Line, rules: Rules, players: int) -> Entry:
    """Raises a `ValueError` if it is about a tile or a seat that is not there."""
    match line:
        case _Table():
            return _table(line)
        case _Pile(seconds, sign, arms, backs):
            return PileChanged(seconds, sign, _arms(arms), backs)
        case _Gap(seconds, lasted, turned):
            return Gap(seconds, lasted, turned)
        case _Told() if len(line.racks) == len(line.opened) == players > line.to_play:
            names = ("racks", "opened", "pile", "to_play", "turn", "passes", "overdrawn")
            stands = {name: getattr(line, name) for name in names}
            return Told(line.seconds, Game(rules=rules, table=parse_table(line.table), **stands))
        case _Answer(seconds, seat) if seat < players:
            return Answer(seconds, seat)
        case _Counted(seconds, racks, to_play) if len(racks) == players > (to_play or 0):
            return Counted(seconds, racks, to_play)
        case _Seated(seconds, seats) if len(seats) == players:
            return Seated(seconds, tuple(map(_arms, seats)))
    raise ValueError("An entry is about another number of players.")


def _table(line: _Table) -> TableChanged:
    table, faint = parse_table(line.table), tuple(Place(*at) for at in line.faint)
    rivals = tuple((Place(*at), tile) for at, text in line.rivals for tile in parse_tiles(text))
    doubted = {*faint, *(at for at, _tile in rivals), *(Place(n, 0) for n in line.unclear)}
    if any(at.set >= len(table) or at.tile >= len(table[at.set]) for at in doubted):
        raise ValueError("A doubt is about no tile of its table.")
    arms = _arms(line.arms)
    return TableChanged(line.seconds, table, arms, faint, line.unclear, rivals, line.reread)


def _held(arms: Sequence[Arm]) -> tuple[_Arm, ...]:
    def point(place: complex) -> Point:
        return place.real, place.imag

    return tuple(
        _Arm(point(root), colour, None if fetched is None else point(fetched), chance)
        for root, colour, fetched, chance in arms
    )


def _arms(held: Sequence[_Arm]) -> tuple[Arm, ...]:
    return tuple(
        Arm(complex(*one.root), one.colour, one.fetched and complex(*one.fetched), one.chance)
        for one in held
    )
