"""Why tiles are no set, and which of them are to blame."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from engine._rules.patterns import (
    has_pattern,
    is_set,
    lies_in_order,
    numbered,
    runs_as_laid,
    runs_for,
    stretches,
)
from engine._rules.rules import SMALLEST_SET, HouseRule, Rules
from engine._rules.tiles import JOKER, Tile, Tiles
from engine._rules.verdicts import Reason

Fault = tuple[Reason, tuple[int, ...]]


def find_fault(tiles: Tiles, rules: Rules) -> Fault:
    """The reason that the smallest change would cure, for tiles that are no set."""
    known = numbered(tiles)
    if foreign := [tile for tile in known if not rules.copies_of(tile)]:
        return Reason.NOT_IN_BOX, _places(tiles, foreign)
    if len(tiles) < SMALLEST_SET:
        return Reason.TOO_SHORT, _places(tiles, tiles)
    if has_pattern(tiles, rules):
        return Reason.TOO_MANY_JOKERS, _places(tiles, [JOKER])

    one_number = len({tile.number for tile in known}) <= 1
    if not one_number and len({tile.ink for tile in known}) > 1:
        return _mixed_fault(tiles, rules)
    if twice := [tile for tile, count in Counter(known).items() if count > 1]:
        reason = Reason.REPEATED_COLOUR if one_number else Reason.REPEATED_NUMBER
        return reason, _places(tiles, twice)
    if one_number or len(tiles) > rules.highest:
        return Reason.TOO_LONG, _places(tiles, [JOKER])
    return _run_fault(tiles, rules)


def find_splits(tiles: Tiles, rules: Rules) -> tuple[int, ...]:
    """Where to part tiles so that every part is a set; nothing if that cannot be done."""
    # For each length of the front: its parts that lie out of order, its parts, and their starts.
    best: dict[int, tuple[int, int, tuple[int, ...]]] = {0: (0, 0, ())}
    for start in range(len(tiles)):
        if start not in best:
            continue
        jumbled, parts, starts = best[start]
        for end in range(start + SMALLEST_SET, min(start + rules.highest, len(tiles)) + 1):
            if is_set(part := tiles[start:end], rules):
                way = (jumbled + (not lies_in_order(part, rules)), parts + 1, (*starts, start))
                best[end] = min(way, best.get(end, way))
    return best[len(tiles)][2][1:] if len(tiles) in best else ()


def _run_fault(tiles: Tiles, rules: Rules) -> Fault:
    """Different numbers in one ink: there is a gap, unless the child counted on past the top."""
    climb = sorted(numbered(tiles), key=lambda tile: tile.number)
    neighbours = [*pairwise(climb), *([(climb[-1], climb[0])] if rules.wraps else [])]
    holes = sorted(
        (((high.number - low.number - 1) % rules.highest, (low, high)) for low, high in neighbours),
        key=lambda hole: hole[0],
    )
    if rules.wraps:
        holes.pop()  # The widest hole in a ring is where the run ends.
    jokers = tiles.count(JOKER)

    ring = replace(rules, house=rules.house | {HouseRule.WRAP})
    gap_explains_it = sum(size for size, _ in holes) - jokers == 1 or find_splits(tiles, rules)
    if any(runs_as_laid(tiles, ring)) or (any(runs_for(tiles, ring)) and not gap_explains_it):
        return Reason.WRAPS_AROUND, _places(tiles, [climb[0], climb[-1]])

    beside: list[Tile] = []
    for size, sides in holes:
        jokers -= size
        if jokers < 0:
            beside += sides
    return Reason.GAP, _places(tiles, beside)


def _mixed_fault(tiles: Tiles, rules: Rules) -> Fault:
    """Several inks and several numbers: blame what strays from the nearest set."""
    known = set(numbered(tiles))
    in_one_ink = tuple(
        tile if tile.is_joker else Tile(rules.inks[0], tile.number) for tile in tiles
    )
    if any(runs_for(in_one_ink, rules)):
        (ink, most), (_, next_most) = Counter(tile.ink for tile in known).most_common(2)
        strays = [tile for tile in known if tile.ink != ink or most == next_most]
        return Reason.MIXED_COLOURS, _places(tiles, strays)

    runs = (
        {tile for tile in known if tile.ink == ink and tile.number in stretch}
        for ink in rules.inks
        for stretch in stretches(min(len(tiles), rules.highest), rules)
    )
    groups = ({tile for tile in known if tile.number == n} for n in range(1, rules.highest + 1))
    run, group = max(runs, key=len), max(groups, key=len)
    core = max(run, group, key=len)
    if len(core) == 1:
        return Reason.NO_PATTERN, _places(tiles, known)
    if core is run and len(run) + tiles.count(JOKER) >= SMALLEST_SET:
        ink = next(iter(run)).ink
        return Reason.MIXED_COLOURS, _places(tiles, [tile for tile in known if tile.ink != ink])
    return Reason.NO_PATTERN, _places(tiles, known - core)


def _places(tiles: Tiles, blamed: Iterable[Tile]) -> tuple[int, ...]:
    wanted = set(blamed)
    return tuple(place for place, tile in enumerate(tiles) if tile in wanted)
