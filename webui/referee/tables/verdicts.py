"""Verdicts as the interface gives them. Loads nothing of `vision`, so typed tables start fast."""

from collections.abc import Sequence
from dataclasses import replace

from engine import Rules, SetVerdict, Status, Verdict, judge_table, judge_turn
from webui.referee.settings.options import rules_of
from webui.referee.tables.mending import mendings
from webui.referee.tables.other_box import other_box
from webui.schema.verdicts import CheckRequest, JudgedSet, JudgedTile, Judgement, Mending
from webui.words.sentences import ruling_note, set_sentence, table_sentence


def check(asked: CheckRequest, *, mend: bool = True) -> Judgement:
    """The verdict on a table; with `before`, or before opening, on the turn that led to it."""
    rules, table, unsure = rules_of(asked), asked.laid, asked.unsure
    if asked.before is None and asked.opened:
        verdict = judge_table(table, rules, unsure=unsure)
    else:
        verdict = judge_turn(asked.before or (), table, rules, opened=asked.opened, unsure=unsure)
    return judgement(verdict, rules, None if mend else [None] * len(table))


def judgement(
    verdict: Verdict, rules: Rules, fixes: Sequence[Mending | None] | None = None
) -> Judgement:
    """`fixes` holds one for each set, in the place of the smallest that the box allows."""
    fixes = mendings(verdict, rules) if fixes is None else fixes
    sets = tuple(_set(one, rules, fix) for one, fix in zip(verdict.sets, fixes, strict=True))
    message = table_sentence(verdict, rules)
    if verdict.reason and verdict.reason not in {one.reason for one in sets}:
        blamed = {place.set for place in verdict.at}
        sets = tuple(_unticked(one, at in blamed, message) for at, one in enumerate(sets))
    return Judgement(
        status=verdict.status,
        reason=verdict.reason,
        message=message,
        at=verdict.at,
        sets=sets,
        played=verdict.played,
        taken=verdict.taken,
        taken_from=verdict.taken_from,
        rests_on=verdict.rests_on,
        notes=tuple(map(ruling_note, verdict.rests_on)),
        looks_like=other_box(verdict, rules),
    )


def _unticked(judged: JudgedSet, blamed: bool, why: str) -> JudgedSet:
    """A set that is right in itself gets no tick while the whole is refused."""
    if judged.status is not Status.VALID:
        return judged
    return replace(judged, mark="invalid", message=why) if blamed else replace(judged, mark="none")


def _set(verdict: SetVerdict, rules: Rules, fix: Mending | None) -> JudgedSet:
    return JudgedSet(
        tiles=tuple(JudgedTile(tile=tile) for tile in verdict.tiles),
        status=verdict.status,
        reason=verdict.reason,
        at=verdict.at,
        jokers=verdict.jokers,
        message=set_sentence(verdict, rules),
        stands_for=verdict.stands_for,
        kind=verdict.kind,
        order=tuple(verdict.tiles[place] for place in verdict.order),
        split_at=verdict.split_at,
        rests_on=verdict.rests_on,
        notes=tuple(map(ruling_note, verdict.rests_on)),
        fix=fix,
    )
