"""The smallest change that mends an invalid set."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import pairwise

from engine._rules.faults import find_fault, find_splits
from engine._rules.patterns import arranged, is_set, numbered, whole_sets
from engine._rules.rules import SMALLEST_SET, Rules
from engine._rules.tiles import JOKER, Table, Tile, Tiles, in_rack_order
from engine._rules.verdicts import Kind, Reason

_KIND_MEANT = {
    Reason.REPEATED_COLOUR: Kind.GROUP,
    Reason.REPEATED_NUMBER: Kind.RUN,
    Reason.MIXED_COLOURS: Kind.RUN,
    Reason.GAP: Kind.RUN,
    Reason.WRAPS_AROUND: Kind.RUN,
}


class Change(StrEnum):
    SPLIT = "split"
    ADD = "add"
    REMOVE = "remove"
    SWAP = "swap"
    """Some tiles go and others come."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Fix:
    """Places count from 0 in the invalid set."""

    change: Change
    keep: tuple[int, ...]
    """The tiles that are right as they are."""
    remove: tuple[int, ...] = ()
    add: Tiles = ()
    choices: Tiles = ()
    """Where one tile is added: every numbered tile that would do, that one included."""
    result: Table
    """The mended set, in order; after a split, the sets."""


def smallest_fix(tiles: Tiles, rules: Rules) -> Fix | None:
    """The fix that handles fewest tiles, adding rather than removing; `None` for a valid set.

    It looks at this set alone: a tile to add may lie elsewhere on the table.
    """
    if not tiles or is_set(tiles, rules):
        return None
    places = range(len(tiles))
    if splits := find_splits(tiles, rules):
        parts = tuple(tiles[start:end] for start, end in pairwise((0, *splits, len(tiles))))
        return Fix(change=Change.SPLIT, keep=tuple(places), result=parts)

    def effort(way: tuple[Tiles, Tiles]) -> tuple[int, ...]:
        made, add = way
        removed = len(tiles) + len(add) - len(made)
        return max(removed, len(add)), removed + len(add), removed, made.count(JOKER)

    kind = _kind_meant(tiles, rules)
    made, add = min(
        (_towards(whole, tiles, rules) for whole in _nearest_sets(tiles, rules, kind)), key=effort
    )
    wanted = [tile for tile in made if tile not in add]
    keep = []
    for place, tile in enumerate(tiles):
        if tile in wanted:
            wanted.remove(tile)
            keep.append(place)
    remove = tuple(place for place in places if place not in keep)
    known = {tiles[place] for place in keep} - {JOKER}
    fitting = {
        tile
        for members in _sets_of(kind, len(made), rules).values()
        if len(add) == 1 and members >= known
        for tile in members - known
    }
    return Fix(
        change=Change.SWAP if add and remove else Change.ADD if add else Change.REMOVE,
        keep=tuple(keep),
        remove=remove,
        add=add,
        choices=in_rack_order(fitting),
        result=(_in_place(tiles, remove, add, made, rules),),
    )


def _kind_meant(tiles: Tiles, rules: Rules) -> Kind | None:
    """What the verdict takes the tiles for: the fix must make that, or it would contradict it."""
    reason, _at = find_fault(tiles, rules)
    if reason is Reason.TOO_LONG:
        return Kind.GROUP if len({tile.number for tile in numbered(tiles)}) <= 1 else Kind.RUN
    return _KIND_MEANT.get(reason)


@cache
def _sets_of(kind: Kind | None, length: int, rules: Rules) -> dict[Tiles, frozenset[Tile]]:
    return {
        whole: members
        for whole, members in whole_sets(length, rules).items()
        if kind in (None, Kind.RUN if whole[0].ink is whole[1].ink else Kind.GROUP)
    }


def _nearest_sets(tiles: Tiles, rules: Rules, kind: Kind | None) -> Iterator[Tiles]:
    """Of each length, the sets that hold most of these tiles. Jokers fit any of them."""
    held = set(tiles)
    for length in range(SMALLEST_SET, rules.highest + 1):
        shared = [
            (whole, len(members & held)) for whole, members in _sets_of(kind, length, rules).items()
        ]
        most = max((count for _, count in shared), default=0)
        yield from (whole for whole, count in shared if count == most)


def _towards(whole: Tiles, tiles: Tiles, rules: Rules) -> tuple[Tiles, Tiles]:
    """`whole` made of these tiles as far as they go, and the tiles that it still lacks."""
    held = set(tiles)
    holes = [tile for tile in whole if tile not in held]
    jokers = min(tiles.count(JOKER), 1 if rules.one_joker else len(holes))
    return tuple(JOKER if t in holes[:jokers] else t for t in whole), tuple(holes[jokers:])


def _in_place(
    tiles: Tiles, remove: tuple[int, ...], add: Tiles, made: Tiles, rules: Rules
) -> Tiles:
    """The mended set with its kept tiles where they lay, if that is in order."""
    coming = list(add)
    row = []
    for place, tile in enumerate(tiles):
        if place not in remove:
            row.append(tile)
        elif coming:
            row.append(coming.pop(0))
    mended = (*row, *coming)
    return mended if arranged(mended, rules) == mended else made
