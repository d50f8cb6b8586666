"""What happened between two tables, and how to replay or undo it."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from engine._rules.flow import Flow, trace
from engine._rules.patterns import numbered
from engine._rules.tiles import Place, Table, Tile, Tiles, as_table, places_on


class Tactic(StrEnum):
    """The rule sheet's four tactics, in its order."""

    ADD = "add"
    RECOMBINE = "recombine"
    SPLIT = "split"
    FREE_JOKER = "free_joker"


@dataclass(frozen=True, slots=True)
class Shift:
    """A table tile that lies in another set than it did."""

    tile: Tile
    before: Place
    after: Place


@dataclass(frozen=True, slots=True)
class Deed:
    """A tactic used on the set `before`, whose tiles now lie in the sets `after`."""

    tactic: Tactic
    before: int
    after: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Story:
    """The difference between two tables, whether or not it is a legal turn."""

    from_rack: Tiles
    played: tuple[Place, ...]
    """Where each of `from_rack` lies afterwards."""
    taken: tuple[Place, ...]
    """Where the tiles that left the table lay before."""
    shifts: tuple[Shift, ...]
    new_sets: tuple[int, ...]
    """The sets afterwards that came wholly from the rack, which takes no tactic."""
    deeds: tuple[Deed, ...]
    """Only meaningful for a legal turn."""

    @property
    def tactics(self) -> tuple[Tactic, ...]:
        return tuple(t for t in Tactic if any(deed.tactic is t for deed in self.deeds))


@dataclass(frozen=True, slots=True)
class Step:
    """One tile moves. `source` is a place on the table before this step, `target` on `table`.

    `None` stands for the rack. A set keeps its index through all steps, so `table` has an empty
    set where one was used up or is yet to be started.
    """

    tile: Tile
    source: Place | None
    target: Place | None
    table: Table


def tell(before: Table, after: Table) -> Story:
    """Which tiles came from the rack, which moved, and which tactics that took."""
    flow = trace(before, after)
    new = places_on(after)
    inherited = {place.set for place in flow.origin}
    return Story(
        from_rack=tuple(new[place] for place in flow.played),
        played=flow.played,
        taken=flow.taken,
        shifts=tuple(
            Shift(new[now], then, now)
            for now, then in flow.origin.items()
            if flow.heir.get(then.set) != now.set
        ),
        new_sets=tuple(sorted({place.set for place in flow.played} - inherited)),
        deeds=tuple(deed for index in range(len(before)) for deed in _deeds(flow, index)),
    )


def put_back(before: Table, after: Table) -> tuple[Step, ...]:
    """The steps that turn the table `after` an illegal turn back into the table `before` it."""
    return play_out(after, before)


def play_out(before: Table, after: Table) -> tuple[Step, ...]:
    """The steps from one table to the other, finishing one set before starting the next."""
    flow = trace(before, after)
    slots = {new: old for old, new in flow.heir.items()}
    fresh = [index for index in range(len(after)) if index not in slots]
    slots |= {new: len(before) + extra for extra, new in enumerate(fresh)}
    # Each tile as it lies now, with the place where it will end up.
    goals = {then: now for now, then in flow.origin.items()}
    lying: list[list[tuple[Tile, Place | None]]] = [
        [(tile, goals.get(Place(s, t))) for t, tile in enumerate(tiles)]
        for s, tiles in enumerate(before)
    ] + [[] for _ in fresh]

    def lift(slot: int, tile: Tile, goal: Place | None) -> Place:
        index = lying[slot].index((tile, goal))
        del lying[slot][index]
        return Place(slot, index)

    def lay(tile: Tile, goal: Place) -> Place:
        row = lying[slots[goal.set]]
        index = max(
            (i + 1 for i, (_, end) in enumerate(row) if end and Place(goal.set, 0) <= end < goal),
            default=0,
        )
        row.insert(index, (tile, goal))
        return Place(slots[goal.set], index)

    def table() -> Table:
        return as_table((tile for tile, _ in row) for row in lying)

    steps = []
    for place in flow.taken:
        tile = before[place.set][place.tile]
        steps.append(Step(tile, lift(place.set, tile, None), None, table()))
    # Sets that are already there come first: a joker is replaced before it is used.
    for goal, tile in sorted(places_on(after).items(), key=lambda item: slots[item[0].set]):
        then = flow.origin.get(goal)
        if then is None or then.set != slots[goal.set]:
            source = None if then is None else lift(then.set, tile, goal)
            steps.append(Step(tile, source, lay(tile, goal), table()))
    return tuple(steps)


def _deeds(flow: Flow, index: int) -> list[Deed]:
    went: dict[int, list[Tile]] = defaultdict(list)
    for now, then in flow.origin.items():
        if then.set == index:
            went[now.set].append(flow.after[now.set][now.tile])
    if index in flow.untouched or not went:
        return []
    homes = [new for new, tiles in went.items() if numbered(tuple(tiles))]
    tactics = [Tactic.FREE_JOKER] if len(homes) < len(went) else []
    if _is_run(flow.before[index]) and sum(_is_run(flow.after[new]) for new in homes) > 1:
        tactics.append(Tactic.SPLIT)
    elif len(homes) > 1 or (homes and flow.heir.get(index) != homes[0]):
        tactics.append(Tactic.RECOMBINE)
    elif not tactics and any(place.set in homes for place in flow.played):
        tactics.append(Tactic.ADD)
    return [Deed(tactic, index, tuple(went)) for tactic in tactics]


def _is_run(tiles: Tiles) -> bool:
    return len({tile.ink for tile in numbered(tiles)}) == 1
