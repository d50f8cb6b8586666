"""Which tile went where between two tables."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from engine._rules.rules import SMALLEST_SET
from engine._rules.tiles import Place, Table, Tile, places_on


@dataclass(frozen=True, slots=True)
class Flow:
    """The account of a change that moves the fewest tiles, as far as a greedy match finds it."""

    before: Table
    after: Table
    origin: dict[Place, Place]
    """For each tile that stayed on the table: its place afterwards, and its place before."""
    played: tuple[Place, ...]
    """Places afterwards of the tiles that are new."""
    taken: tuple[Place, ...]
    """Places before of the tiles that are gone."""
    heir: dict[int, int]
    """For a set before, the set afterwards that carries it on. No two sets share an heir."""
    untouched: frozenset[int]
    """The sets before whose heir holds the very same tiles."""

    def sources(self, after_set: int) -> Counter[int]:
        """How many tiles each set before gave to this set."""
        return Counter(old.set for new, old in self.origin.items() if new.set == after_set)

    def freed_jokers(self) -> list[Place]:
        """Places afterwards of the jokers that left every numbered tile they lay with."""
        company = {
            (old.set, new.set)
            for new, old in self.origin.items()
            if not self.after[new.set][new.tile].is_joker
        }
        return [new for new, old in self.origin.items() if (old.set, new.set) not in company]

    def adds_freed_joker(self) -> bool:
        """Whether a freed joker joined a set that was already there."""
        return any(
            max(self.sources(joker.set).values()) >= SMALLEST_SET for joker in self.freed_jokers()
        )


def trace(before: Table, after: Table) -> Flow:
    """Match the tiles of two tables. Copies look alike, so the likest sets are paired first."""
    left: list[dict[Tile, list[Place]]] = [defaultdict(list) for _ in before]
    for place, tile in places_on(before).items():
        left[place.set][tile].append(place)

    origin: dict[Place, Place] = {}
    heir: dict[int, int] = {}
    heirs: set[int] = set()
    untouched: set[int] = set()
    for differs, _, _, old, new in _likeness(before, after):
        if old not in heir and new not in heirs:
            heir[old] = new
            heirs.add(new)
            if not differs:
                untouched.add(old)
        for index, tile in enumerate(after[new]):
            if left[old].get(tile) and Place(new, index) not in origin:
                origin[Place(new, index)] = left[old][tile].pop(0)

    stayed = set(origin.values())
    return Flow(
        before=before,
        after=after,
        origin=dict(sorted(origin.items())),
        played=tuple(place for place in places_on(after) if place not in origin),
        taken=tuple(place for place in places_on(before) if place not in stayed),
        heir=heir,
        untouched=frozenset(untouched),
    )


def _likeness(before: Table, after: Table) -> list[tuple[bool, int, int, int, int]]:
    """Pairs of sets that share a tile: equal sets first, then by how much they share."""
    new_counts = [Counter(map(str, tiles)) for tiles in after]
    pairs = []
    for old, old_count in enumerate(Counter(map(str, tiles)) for tiles in before):
        for new, new_count in enumerate(new_counts):
            if names := old_count.keys() & new_count.keys():
                shared = sum(min(old_count[name], new_count[name]) for name in names)
                lost = len(before[old]) - shared
                pairs.append((lost > 0 or shared < len(after[new]), -shared, lost, old, new))
    return sorted(pairs)
