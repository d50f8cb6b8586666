"""What a replay says: whose move it was, the ruling, and the table before and after."""

from collections.abc import Collection

from engine import Status
from engine.play.account import Quarrel
from webui.referee.game import history
from webui.referee.game.evidence import side_at
from webui.schema.rewind import Moment, Replay
from webui.schema.turns import MoveStory, TurnVerdict
from webui.storage.games.records import Record
from webui.words.i18n import _
from webui.words.quarrels import quarrel_rule, quarrel_sentence


def of_line(record: Record, number: int, lost: Collection[int]) -> Replay:
    line = history.dispute(record, number, lost)
    story = {name: getattr(line, name) for name in MoveStory.__annotations__}
    is_unseen = record.entries[number - 1].inferred or not line.sure
    return Replay(
        kind=line.kind,
        number=number,
        seat=line.seat,
        status=Status.UNSURE if is_unseen else line.status,
        message=" ".join([line.message, *[_("I could not see that well.")] * is_unseen]),
        rules=line.rules,
        notes=line.notes,
        before=line.before,
        after=line.after,
        story=MoveStory(**story),
    )


def of_refusal(record: Record, number: int, lost: Collection[int]) -> Replay:
    move = history.refused_move(record, number, lost)
    return Replay(
        kind="refused",
        number=number,
        seat=move.seat,
        status=move.verdict.status,
        message=f"{move.message} {move.why}".strip(),
        rules=move.verdict.rules or (),
        before=move.before,
        after=move.after,
        story=_story(move.verdict),
        verdict=move.verdict,
    )


def of_change(moment: Moment, seat: int | None) -> Replay:
    """`seat` is whose hands were seen. Nobody is named for merely being the one to play."""
    verdict = moment.verdict
    sets = verdict.sets if verdict else ()
    why = (one.message for one in sets if verdict and one.reason and one.reason is verdict.reason)
    return Replay(
        kind="change",
        number=moment.number,
        seat=seat,
        status=verdict.status if verdict else Status.EMPTY,
        message=next(why, moment.message),
        rules=(verdict and verdict.rules) or (),
        before=moment.before,
        after=moment.after,
        story=_story(verdict) if verdict else None,
        verdict=verdict,
        changes=moment.numbers,
    )


def of_quarrel(record: Record, number: int, quarrel: Quarrel, lost: Collection[int]) -> Replay:
    return Replay(
        kind="quarrel",
        number=number,
        seat=quarrel.seat,
        status=Status.UNSURE if quarrel.seat is None else Status.INVALID,
        message=quarrel_sentence(quarrel, record.name)
        if quarrel.seat is not None
        else _("I could not see that well."),
        rules=(quarrel_rule(quarrel.foul),),
        before=None,
        after=side_at(record, len(record.entries), lost),
        story=None,
    )


def _story(verdict: TurnVerdict) -> MoveStory:
    return MoveStory(**{name: getattr(verdict, name) or () for name in MoveStory.__annotations__})
