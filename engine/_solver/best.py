"""The move that plays the most tiles."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from engine._rules.errors import InputError
from engine._rules.flow import trace
from engine._rules.notation import format_tiles
from engine._rules.patterns import is_set, smallest_sets_in
from engine._rules.rules import KIDS, Rules
from engine._rules.tiles import Table, Tile, Tiles, as_table, in_rack_order, tiles_on
from engine._solver.building import sets_found
from engine._solver.sweep import OutOfEffort, Sweep

# Dead ends per try at keeping a set: a few milliseconds. Giving up costs tidiness, never a tile.
_TIDY_EFFORT = 1500
# Dead ends before a sweep is tried from the other end too: more than nearly any position takes.
_FIRST_EFFORT = 6000


class PositionError(InputError):
    """A table and rack that cannot occur. `tiles`, and `word` as text, name the tiles at fault.

    Codes: `not_in_box`, `too_many_copies`, `invalid_table`.
    """

    tiles: Tiles = ()


@dataclass(frozen=True, slots=True)
class Move:
    """The tiles to play from the rack, and the table afterwards. No tiles means: draw."""

    play: Tiles
    table: Table


def best_move(
    table: Iterable[Iterable[Tile]],
    rack: Iterable[Tile],
    rules: Rules = KIDS,
    *,
    opened: bool = True,
    tidy: bool = False,
) -> Move:
    """A legal turn that plays as many tiles as any can. Raises `PositionError`.

    The move may rebuild sets for no gain. With `tidy` it plays as many tiles, and takes longer
    to leave most sets as they lie: use that for a move that a person will carry out.
    """
    table, rack = as_table(table), tuple(rack)
    check_position(table, rack, rules)
    if opened:
        sets = lay_most([(tiles_on(table), rack)], rules)
    elif rules.opens_apart:
        sets = table + lay_most([((), rack)], rules, points=rules.opening_points)
    else:
        sets = _open_freely(table, rack, rules)
    move = as_move(table, sets)
    if tidy and move.play and (opened or not rules.opens_apart):
        return as_move(table, _tidied(table, sets, rules))
    return move


def check_position(table: Table, rack: Tiles, rules: Rules) -> None:
    counts = Counter(tiles_on(table) + rack)
    if tiles := [tile for tile in counts if not rules.copies_of(tile)]:
        raise _error("not_in_box", tiles, "This box has no {}.")
    if tiles := [tile for tile, count in counts.items() if count > rules.copies_of(tile)]:
        raise _error("too_many_copies", tiles, "The table and rack hold more {} than the box does.")
    for lying in table:
        if lying and not is_set(lying, rules):
            raise _error("invalid_table", lying, "{} on the table is not a valid set.")


def lay_most(tasks: list[tuple[Tiles, Tiles]], rules: Rules, *, points: int = 0) -> Table:
    """The sets of whichever task leaves out fewest tiles; none if no task can be done.

    A task is the tiles that must be laid and those that may be.
    """
    sweeps = [Sweep(must, may, rules, points=points) for must, may in tasks]
    for left_out in range(max((len(may) for _, may in tasks), default=0) + 1):
        for task, sweep in zip(tasks, sweeps, strict=True):
            try:
                works = sweep.succeeds(left_out, _FIRST_EFFORT)
            except OutOfEffort:
                works = not _fails_downwards(task, rules, left_out) and sweep.succeeds(left_out)
            if works:
                return sets_found(sweep)
    return ()


def _fails_downwards(task: tuple[Tiles, Tiles], rules: Rules, left_out: int) -> bool:
    """A high tile that fits nowhere stops a sweep only at its end, but its mirror image at once."""

    def mirrored(tiles: Tiles) -> Tiles:
        return tuple(t if t.is_joker else Tile(t.ink, rules.highest + 1 - t.number) for t in tiles)

    with suppress(OutOfEffort):
        return not Sweep(mirrored(task[0]), mirrored(task[1]), rules).succeeds(
            left_out, _FIRST_EFFORT
        )
    return False


def as_move(table: Table, sets: Table) -> Move:
    """The move that ends in `sets`. Sets keep their turn on the table, and their order if equal."""
    play = without(tiles_on(sets), tiles_on(table))
    if not play:
        return Move((), table)
    flow = trace(table, sets)
    old = [
        table[index] if index in flow.untouched else sets[heir]
        for index, heir in sorted(flow.heir.items())
    ]
    new = [tiles for index, tiles in enumerate(sets) if tiles and index not in flow.heir.values()]
    return Move(play, (*old, *new))


def without(tiles: Tiles, gone: Tiles) -> Tiles:
    return in_rack_order((Counter(tiles) - Counter(gone)).elements())


def _open_freely(table: Table, rack: Tiles, rules: Rules) -> Table:
    """The table may be used, so long as three of the tiles played could make a set alone."""
    openings, lying = smallest_sets_in(rack, rules), tiles_on(table)
    if not openings:
        return table
    sets = lay_most([(lying, rack)], rules)
    if smallest_sets_in(without(tiles_on(sets), lying), rules):
        return sets
    return lay_most([(lying + three, without(rack, three)) for three in openings], rules)


def _tidied(table: Table, sets: Table, rules: Rules) -> Table:
    """The same tiles as `sets`, with each set of `table` kept whole if the rest then works out."""
    kept: list[Tiles] = []
    for lying in filter(None, table):
        same = [i for i, tiles in enumerate(sets) if in_rack_order(tiles) == in_rack_order(lying)]
        if same:
            kept.append(lying)
            sets = sets[: same[0]] + sets[same[0] + 1 :]
            continue
        sweep = Sweep(without(tiles_on(sets), lying), (), rules)
        with suppress(OutOfEffort):
            if sweep.succeeds(left_out=0, effort=_TIDY_EFFORT):
                kept.append(lying)
                sets = sets_found(sweep)
    return (*kept, *sets)


def _error(code: str, tiles: Iterable[Tile], message: str) -> PositionError:
    names = format_tiles(tiles)
    error = PositionError(code, names, message.format(names))
    error.tiles = tuple(tiles)
    return error
