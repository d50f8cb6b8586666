"""Verdicts as the interface gives them. Loads nothing of `vision`, so typed tables start fast."""

from collections.abc import Sequence
from typing import Any

from engine import Rules, SetVerdict, Verdict, judge_table, judge_turn
from webui.referee.mending import fixes_json
from webui.referee.options import rules_from
from webui.schema.fields import Fields, optional, table_from
from webui.words.sentences import ruling_note, set_sentence, table_sentence

Json = dict[str, Any]


def check(fields: Fields, unsure: Sequence[int] = (), *, fixes: bool = True) -> Json:
    """The verdict on `table`; with `before`, or before opening, on the turn that led to it."""
    rules = rules_from(fields)
    table = table_from(fields)
    opened = optional(fields, "opened", bool) is not False
    before = None if fields.get("before") is None else table_from(fields, "before")
    if before is None and opened:
        verdict = judge_table(table, rules, unsure=unsure)
    else:
        verdict = judge_turn(before or (), table, rules, opened=opened, unsure=unsure)
    return verdict_json(verdict, rules, fixes=fixes)


def verdict_json(verdict: Verdict, rules: Rules, *, fixes: bool = True) -> Json:
    answer: Json = {
        "status": verdict.status,
        "reason": verdict.reason,
        "message": table_sentence(verdict, rules),
        "at": verdict.at,
        "sets": [_set_json(one, rules) for one in verdict.sets],
    }
    if fixes:
        for row, fix in zip(answer["sets"], fixes_json(verdict, rules), strict=True):
            row |= _present(fix=fix)
    return answer | _present(
        played=verdict.played,
        taken=[str(tile) for tile in verdict.taken],
        taken_from=verdict.taken_from,
        rests_on=verdict.rests_on,
        notes=[ruling_note(ruling) for ruling in verdict.rests_on],
    )


def _set_json(verdict: SetVerdict, rules: Rules) -> Json:
    answer: Json = {
        "tiles": [{"tile": str(tile)} for tile in verdict.tiles],
        "status": verdict.status,
        "reason": verdict.reason,
        "at": verdict.at,
        "jokers": [[str(tile) for tile in meanings] for meanings in verdict.jokers],
        "message": set_sentence(verdict, rules),
    }
    return answer | _present(
        kind=verdict.kind,
        order=[str(verdict.tiles[place]) for place in verdict.order],
        split_at=verdict.split_at,
        rests_on=verdict.rests_on,
        notes=[ruling_note(ruling) for ruling in verdict.rests_on],
    )


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}
