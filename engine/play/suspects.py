"""Differences between two tables that a misreading could explain."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from engine._rules.flow import Flow, trace
from engine._rules.tiles import Place, Table
from engine._rules.verdicts import Status, Verdict


@dataclass(frozen=True, slots=True)
class Suspect:
    """The sets `before` now seem to be the sets `after`, which may be none.

    With a `tile`, only that tile is in question: it seems gone, or to have become the one at
    `instead`. Without, the question is whether these sets still lie as they did.
    """

    before: tuple[int, ...]
    after: tuple[int, ...]
    tile: Place | None = None
    instead: Place | None = None


def suspects(before: Table, after: Table, blamed: Collection[int]) -> tuple[Suspect, ...]:
    """What to ask before blaming anyone. `blamed` holds the sets of `after` at fault."""
    flow = trace(before, after)
    return tuple(
        suspect for old, new in _tangles(flow) for suspect in _about(flow, old, new, blamed)
    )


def suspects_in(before: Table, after: Table, verdict: Verdict) -> tuple[Suspect, ...]:
    """The same for a verdict on that turn; none if it finds no fault."""
    if verdict.reason is None:
        return ()
    blamed = {index for index, one in enumerate(verdict.sets) if one.status is Status.INVALID}
    return suspects(before, after, blamed | {place.set for place in verdict.at})


def origins(before: Table, after: Table) -> dict[Place, Place]:
    """For each tile that stayed on the table: its place afterwards, and its place before."""
    return trace(before, after).origin


def _tangles(flow: Flow) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Sets before and after, gathered wherever a tile went from one to another."""
    tangles: list[tuple[set[int], set[int]]] = [({old}, set()) for old in range(len(flow.before))]
    for now, then in flow.origin.items():
        joined = [(old, new) for old, new in tangles if then.set in old or now.set in new]
        olds, news = zip(*joined, strict=True)
        tangles = [tangle for tangle in tangles if tangle not in joined]
        tangles.append((set().union(*olds), {now.set}.union(*news)))
    return sorted((tuple(sorted(old)), tuple(sorted(new))) for old, new in tangles)


def _about(
    flow: Flow, old: tuple[int, ...], new: tuple[int, ...], blamed: Collection[int]
) -> Iterator[Suspect]:
    taken = [place for place in flow.taken if place.set in old]
    played = [place for place in flow.played if place.set in new]
    if not played:
        if taken or (old[0] not in flow.untouched and any(index in blamed for index in new)):
            yield Suspect(old, new or _in_another_ink(flow, old[0]))
        return
    for place in taken:
        home = flow.heir.get(place.set, new[0])
        near = [now for now in played if now.set == home]
        instead = min(near, key=lambda now: abs(now.tile - place.tile), default=None)
        if instead is not None:
            played.remove(instead)
        yield Suspect((place.set,), (home,), place, instead)


def _in_another_ink(flow: Flow, old: int) -> tuple[int, ...]:
    """A new set with the numbers of one that vanished: a lamp can recolour a whole run."""
    numbers = sorted(tile.number for tile in flow.before[old])
    return tuple(
        index
        for index, tiles in enumerate(flow.after)
        if not flow.sources(index) and sorted(tile.number for tile in tiles) == numbers
    )[:1]
