"""The verdict on one set."""

from collections.abc import Iterable
from dataclasses import replace

from engine._rules.faults import find_fault, find_splits
from engine._rules.patterns import (
    groups_for,
    has_pattern,
    is_set,
    order_for,
    points,
    right_order,
    runs_as_laid,
    runs_for,
)
from engine._rules.rules import KIDS, HouseRule, Rules
from engine._rules.tiles import JOKER, Tile, Tiles, in_rack_order
from engine._rules.verdicts import Kind, Reason, Ruling, SetVerdict, Status

_RULING_BEHIND = {
    Reason.WRAPS_AROUND: (Ruling.NO_WRAP,),
    Reason.TOO_MANY_JOKERS: (Ruling.ONE_JOKER,),
}


def judge_set(tiles: Iterable[Tile], rules: Rules = KIDS) -> SetVerdict:
    """Judge tiles that lie together. Valid or not depends on the tiles, never on their order."""
    tiles = tuple(tiles)
    if not tiles:
        return SetVerdict(tiles=tiles, status=Status.EMPTY)
    if is_set(tiles, rules):
        return _valid(tiles, rules)
    reason, at = find_fault(tiles, rules)
    return SetVerdict(
        tiles=tiles,
        status=Status.INVALID,
        reason=reason,
        at=at,
        split_at=find_splits(tiles, rules),
        rests_on=_RULING_BEHIND.get(reason, ()),
    )


def _valid(tiles: Tiles, rules: Rules) -> SetVerdict:
    groups = list(groups_for(tiles, rules))
    runs = list(runs_as_laid(tiles, rules))
    in_order = bool(groups or runs)
    # Where a joker's place says nothing, it is any tile that the set lacks.
    whole_sets = groups if in_order else list(runs_for(tiles, rules))
    lacking = {tile for whole in whole_sets for tile in whole if tile not in tiles}
    jokers = tuple(
        in_rack_order(lacking | {run[place] for run in runs})
        for place, tile in enumerate(tiles)
        if tile.is_joker
    )
    order = () if in_order else right_order(tiles, rules)
    if in_order:
        # A run that can be read both ways is read counting up.
        whole = min(runs, key=lambda run: run[0].number > run[1].number) if runs else groups[0]
    else:
        whole = next(run for run in whole_sets if order_for(tiles, run) == order)
    unwrapped = replace(rules, house=rules.house - {HouseRule.WRAP})
    rulings = {
        Ruling.WRAP: rules.wraps and not has_pattern(tiles, unwrapped),
        Ruling.TWO_JOKERS: tiles.count(JOKER) > 1,
        Ruling.ANY_ORDER: not in_order,
    }
    return SetVerdict(
        tiles=tiles,
        status=Status.VALID,
        kind=Kind.GROUP if groups and not runs else Kind.RUN,
        jokers=jokers,
        stands_for=_jokers_in(tiles, whole),
        order=order,
        rests_on=tuple(ruling for ruling, applies in rulings.items() if applies),
    )


def points_as_read(verdict: SetVerdict) -> int:
    return sum(tile.number for tile in (*verdict.tiles, *verdict.stands_for))


def read_highest(verdict: SetVerdict, rules: Rules) -> SetVerdict:
    """A valid set with its jokers counting as high as they can, wherever they lie."""
    tiles, most = verdict.tiles, points(verdict.tiles, rules)
    if points_as_read(verdict) == most:
        return verdict
    runs = [run for run in runs_for(tiles, rules) if sum(tile.number for tile in run) == most]
    stands_for = _jokers_in(tiles, runs[0] if runs else next(groups_for(tiles, rules)))
    return replace(
        verdict,
        kind=Kind.RUN if runs else Kind.GROUP,
        jokers=tuple((tile,) for tile in stands_for),
        stands_for=stands_for,
        order=order_for(tiles, runs[0]) if runs else (),
    )


def _jokers_in(tiles: Tiles, whole: Tiles) -> Tiles:
    """The first tiles of a whole set that `tiles` lack, one for each joker."""
    return tuple(tile for tile in whole if tile not in tiles)[: tiles.count(JOKER)]
