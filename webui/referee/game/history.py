"""A game's history, and any line of it as a dispute."""

from collections.abc import Collection
from dataclasses import replace

from engine import Reason, Status
from engine.play.events import Drew, Passed, Played, kind_of
from engine.play.hearing import verdict_on
from engine.play.story import tell
from webui.referee.game.evidence import allowing_rules, move_story, side_at, side_of, turn_verdict
from webui.schema.games import Dispute, GameHistory, HistoryLine, RefusedLine
from webui.schema.hearings import RefusedMove
from webui.storage.games.records import Record, Refusal
from webui.words import games as words
from webui.words.sentences import ruling_note


def history(record: Record) -> GameHistory:
    lines = tuple(line(record, number) for number in range(1, len(record.entries) + 1))
    refused = tuple(
        RefusedLine(
            number=number,
            after=one.after,
            seat=one.seat,
            reason=one.reason,
            message=_whose(record, one),
        )
        for number, one in enumerate(record.refusals, 1)
        if one.is_fault
    )
    return GameHistory(revision=record.revision, history=lines, refused=refused)


def line(record: Record, number: int) -> HistoryLine:
    """Lines count from 1."""
    entry, (before, after) = record.entries[number - 1], record.states[number - 1 : number + 1]
    story = tell(before.table, after.table) if before.table != after.table else tell((), ())
    names = [player.name for player in record.setup.players]
    return HistoryLine.of(
        move_story(story, legal=isinstance(entry.event, Played)),
        number=number,
        kind=kind_of(entry.event),
        seat=getattr(entry.event, "seat", None),
        message=words.event_sentence(entry.event, before, names),
        sure=not (entry.candidates or entry.assumed),
    )


def dispute(record: Record, number: int, lost: Collection[int]) -> Dispute:
    entry, rules = record.entries[number - 1], record.game.rules
    before, after = record.states[number - 1 : number + 1]
    said: tuple[str, ...] = ()
    if entry.overruled:
        said = (words.broken_rule(entry.overruled, rules, pile=bool(before.pile)),)
    elif isinstance(entry.event, Played):
        said = allowing_rules(tell(before.table, after.table))
    elif isinstance(entry.event, Drew | Passed):
        said = (words.broken_rule(Reason.NOTHING_PLAYED, rules, pile=bool(before.pile)),)
    return Dispute.of(
        line(record, number),
        status=Status.INVALID if entry.overruled else Status.VALID,
        reason=entry.overruled,
        rules=said,
        notes=tuple(map(ruling_note, entry.rests_on)),
        before=side_at(record, number - 1, lost),
        after=side_at(record, number, lost),
    )


def refused_move(record: Record, number: int, lost: Collection[int] = ()) -> RefusedMove:
    """Refused moves count from 1, apart from the other lines."""
    refusal = record.refusals[number - 1]
    game, table = record.states[refusal.after], refusal.seen.table
    verdict = verdict_on(game, refusal.move)
    judged = turn_verdict(game.table, refusal.seen, verdict, game.rules, pile=bool(game.pile))
    if refusal.shared or refusal.seat is None:
        steps = (
            step if step.to else replace(step, message=words.back_to_its_rack(step.tile))
            for step in judged.put_back or ()
        )
        judged = replace(judged, put_back=tuple(steps))
    at_fault = (one.message for one in judged.sets if one.reason and one.reason is judged.reason)
    return RefusedMove(
        number=number,
        seat=refusal.seat,
        message=_whose(record, refusal) if refusal.is_fault else "",
        why=next(at_fault, judged.message),
        verdict=judged,
        before=side_at(record, refusal.after, lost),
        after=side_of(record, refusal.seen, lost),
        strays=tuple(table[at.set][0] for at in verdict.played if len(table[at.set]) == 1),
    )


def _whose(record: Record, refusal: Refusal) -> str:
    return words.refusal_sentence(None if refusal.seat is None else record.name(refusal.seat))
