"""The verdict on a whole table."""

from collections import Counter
from collections.abc import Collection, Iterable

from engine._rules.rules import KIDS, Rules
from engine._rules.sets import judge_set
from engine._rules.tiles import (
    Place,
    Table,
    Tile,
    Tiles,
    as_table,
    in_rack_order,
    places_on,
    tiles_on,
)
from engine._rules.verdicts import Reason, Ruling, SetVerdict, Status, Verdict


def judge_table(
    table: Iterable[Iterable[Tile]], rules: Rules = KIDS, *, unsure: Collection[int] = ()
) -> Verdict:
    """Judge every set, and whether the box holds these tiles.

    `unsure` holds the indices of the sets that could not be seen well. Such a set is never
    invalid, and its tiles are not counted against the box. The table is invalid if anything is,
    else unsure if any set is; with no tiles it is empty.
    """
    return judge_changed_table(as_table(table), rules, unsure, accepted=())


def judge_changed_table(
    table: Table, rules: Rules, unsure: Collection[int], accepted: Table
) -> Verdict:
    """Like `judge_table`, but what was already wrong with `accepted` is nobody's fault."""
    excusable = Counter(map(in_rack_order, accepted))
    sets = tuple(
        SetVerdict(tiles=tiles, status=Status.UNSURE)
        if index in unsure
        else _judge_or_excuse(tiles, rules, excusable)
        for index, tiles in enumerate(table)
    )
    seen = {place: tile for place, tile in places_on(table).items() if place.set not in unsure}
    counts, allowed = Counter(seen.values()), Counter(tiles_on(accepted))
    surplus = {
        place: tile
        for place, tile in seen.items()
        if counts[tile] > max(rules.copies_of(tile), allowed[tile])
    }
    if surplus:
        foreign = tuple(place for place, tile in surplus.items() if not rules.copies_of(tile))
        reason = Reason.NOT_IN_BOX if foreign else Reason.TOO_MANY_COPIES
        at = foreign or tuple(surplus)
        return Verdict(status=Status.INVALID, sets=sets, reason=reason, at=at)

    for index, verdict in enumerate(sets):
        if verdict.status is Status.INVALID:
            return Verdict(
                status=Status.INVALID,
                sets=sets,
                reason=verdict.reason,
                at=tuple(Place(index, place) for place in verdict.at),
                rests_on=verdict.rests_on,
            )
    if any(verdict.status is Status.UNSURE for verdict in sets):
        return Verdict(status=Status.UNSURE, sets=sets)
    rulings = tuple(r for r in Ruling if any(r in verdict.rests_on for verdict in sets))
    return Verdict(status=Status.VALID if seen else Status.EMPTY, sets=sets, rests_on=rulings)


def _judge_or_excuse(tiles: Tiles, rules: Rules, excusable: Counter[Tiles]) -> SetVerdict:
    verdict = judge_set(tiles, rules)
    if verdict.status is Status.INVALID and excusable[key := in_rack_order(tiles)]:
        excusable[key] -= 1
        return SetVerdict(tiles=tiles, status=Status.VALID, excused=True)
    return verdict
