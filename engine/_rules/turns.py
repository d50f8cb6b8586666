"""The verdict on a turn: the table before it against the table after it."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from engine._rules.flow import Flow, trace
from engine._rules.patterns import numbered, points, smallest_sets_in
from engine._rules.rules import KIDS, Rules
from engine._rules.sets import points_as_read, read_highest
from engine._rules.tables import judge_changed_table
from engine._rules.tiles import Place, Table, Tile, as_table
from engine._rules.verdicts import Reason, Ruling, Status, Verdict


def judge_turn(
    before: Iterable[Iterable[Tile]],
    after: Iterable[Iterable[Tile]],
    rules: Rules = KIDS,
    *,
    opened: bool = True,
    rack_size: int | None = None,
    unsure: Collection[int] = (),
) -> Verdict:
    """Judge a turn in which a player laid tiles.

    `opened` says whether they had opened in an earlier turn, and `rack_size`, if known, how many
    tiles they held. `unsure` holds indices of sets in `after`, as for `judge_table`. While a set
    is unsure, nobody knows what was played or taken: the turn is invalid only if the rest of the
    table is.
    """
    table = as_table(after)
    verdict = judge_changed_table(table, rules, unsure, accepted=())
    return judge_play(as_table(before), table, verdict, rules, opened, rack_size)


def judge_play(
    before: Table, after: Table, table: Verdict, rules: Rules, opened: bool, rack_size: int | None
) -> Verdict:
    """Carry the verdict on the table `after` on to the turn that led to it."""
    if any(verdict.status is Status.UNSURE for verdict in table.sets):
        return table
    flow = trace(before, after)
    verdict = with_changes(table, flow)
    if verdict.status is Status.INVALID:
        return verdict
    if not flow.played:
        return refuse(verdict, Reason.NOTHING_PLAYED)
    if rack_size is not None and len(flow.played) > rack_size:
        return refuse(verdict, Reason.MORE_THAN_RACK, flow.played)
    if flow.adds_freed_joker():
        verdict = replace(verdict, rests_on=(*verdict.rests_on, Ruling.FREED_JOKER_ADDED))
    return verdict if opened else _judge_opening(verdict, flow, rules)


def with_changes(table: Verdict, flow: Flow) -> Verdict:
    """Note what was played and taken. Taking outranks a broken set: putting back may mend both."""
    taken = tuple(flow.before[place.set][place.tile] for place in flow.taken)
    verdict = replace(table, played=flow.played, taken=taken, taken_from=flow.taken)
    if not taken or table.reason in (Reason.NOT_IN_BOX, Reason.TOO_MANY_COPIES):
        return verdict
    return refuse(verdict, Reason.TILE_TAKEN if numbered(taken) else Reason.JOKER_TAKEN)


def refuse(
    verdict: Verdict, reason: Reason, at: Iterable[Place] = (), rests_on: Iterable[Ruling] = ()
) -> Verdict:
    return replace(
        verdict, status=Status.INVALID, reason=reason, at=tuple(at), rests_on=tuple(rests_on)
    )


def _judge_opening(verdict: Verdict, flow: Flow, rules: Rules) -> Verdict:
    played = tuple(flow.after[place.set][place.tile] for place in flow.played)
    if not smallest_sets_in(played, rules):
        return refuse(verdict, Reason.NOT_OPENED, flow.played)

    if len(flow.untouched) < sum(map(bool, flow.before)):
        if not rules.opens_apart:
            return replace(verdict, rests_on=(*verdict.rests_on, Ruling.TABLE_IN_OPENING))
        disturbed = {new.set for new, old in flow.origin.items() if old.set not in flow.untouched}
        at = [place for place in flow.played if place.set in disturbed]
        at = at or [place for place in flow.origin if place.set in disturbed]
        return refuse(
            verdict, Reason.NOT_OPENED, at, [] if rules.opening_points else [Ruling.OPEN_FIRST]
        )

    if not rules.opening_points:
        return verdict
    laid, sets = {place.set for place in flow.played}, verdict.sets
    total = sum(points(flow.after[index], rules) for index in laid)
    if sum(points_as_read(sets[index]) for index in laid) < rules.opening_points:
        sets = tuple(read_highest(one, rules) if at in laid else one for at, one in enumerate(sets))
    verdict = replace(verdict, sets=sets, points=total)
    if total < rules.opening_points:
        return refuse(verdict, Reason.NOT_OPENED, flow.played)
    return verdict
