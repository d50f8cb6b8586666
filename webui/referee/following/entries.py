"""Turns what a watcher observed into the entries of a game's log."""

from collections.abc import Iterable, Iterator

import vision
from engine import Place
from engine.play.account import Arm, Entry, Gap, PileChanged, Sign, TableChanged
from vision import Layout, Observation, PileMoved, Reach, TilesMoved, Unseen

#: Tiles' worth of change from which the pile has been mixed, and not drawn from.
MIXED = 4.0


def entries_of(observations: Iterable[Observation]) -> Iterator[Entry]:
    for one in observations:
        match one:
            case TilesMoved(seconds, layout, arms, reread):
                yield table_entry(seconds, layout, tuple(map(arm_of, arms)), reread)
            case PileMoved(seconds, arms):
                yield PileChanged(seconds, _sign(one), tuple(map(arm_of, arms)), one.backs)
            case Reach(seconds, _, arm, idle=True):
                yield PileChanged(seconds, Sign.OUT_OF_VIEW, (arm_of(arm),))
            case Unseen(seconds, lasted, turned):
                yield Gap(seconds, lasted, turned)


def table_entry(
    seconds: float, layout: Layout, arms: tuple[Arm, ...] = (), reread: bool = False
) -> TableChanged:
    rows = list(enumerate(layout.sets))
    table = tuple(tuple(seen.tile for seen in row.tiles) for row in layout.sets)
    faint = (Place(n, at) for n, row in rows for at, seen in enumerate(row.tiles) if not seen.sure)
    unclear = (n for n, row in rows if row.doubt)
    rivals = (
        (Place(n, at), rival)
        for n, row in rows
        for at, seen in enumerate(row.tiles)
        for rival in seen.alternatives
    )
    return TableChanged(seconds, table, arms, tuple(faint), tuple(unclear), tuple(rivals), reread)


def arm_of(arm: vision.Arm) -> Arm:
    return Arm(arm.root, arm.colour, arm.fetched, arm.chance)


def _sign(pile: PileMoved) -> Sign:
    if not pile.changed:
        return Sign.TOUCHED if pile.arms else Sign.SEEN
    if pile.changed >= MIXED:
        return Sign.MIXED
    return Sign.TAKEN if pile.went > pile.came else Sign.CHANGED
