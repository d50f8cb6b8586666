"""What just happened: each table that a camera saw at rest, against the last good one before it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from http import HTTPStatus
from time import monotonic

from engine import Reason, Rules, Status, Table, Verdict, judge_table, judge_turn
from webui.referee.game.evidence import shown_sets, turn_verdict
from webui.referee.game.seeing import recognising
from webui.referee.live.live_table import Rest
from webui.schema.readings import Preview
from webui.schema.rewind import Moment
from webui.schema.turns import Side, TurnVerdict
from webui.storage.games.records import Record, SeenTable
from webui.words.i18n import _
from webui.words.problems import Problem
from webui.words.sentences import tile_names


@dataclass(frozen=True, slots=True)
class _Change:
    rest: Rest
    seen: SeenTable
    #: The last good table before this one, and the verdict on the turn from there.
    since: "_Change | None"
    verdict: Verdict | None

    @property
    def is_clearing(self) -> bool:
        """Whoever takes most of the table is tidying up, not cheating."""
        if self.since is None or self.verdict is None:
            return False
        return 2 * len(self.verdict.taken) > sum(map(len, self.since.seen.table))


def moment(
    rests: Sequence[Rest],
    rules: Rules,
    number: int | None,
    picture_url: Callable[[int], str],
    game: Record | None = None,
) -> Moment:
    """The change with this `number`, or the latest. A `game` knows better what was allowed."""
    changes = _changes(rests, rules, game)
    told = {one.rest.number: one for one in changes[1:] or changes}
    if number is not None and number not in told:
        raise Problem("forgotten", _("That is too long ago for me."), HTTPStatus.NOT_FOUND)
    change = told[number] if number is not None else changes[-1] if changes else None

    def side(one: _Change | None) -> Side | None:
        if one is None:
            return None
        picture = one.rest.snapshot.picture
        preview = Preview(url=picture_url(picture.id), width=picture.width, height=picture.height)
        return Side(sets=shown_sets(one.seen), preview=preview)

    verdict = _in_words(change, rules) if change else None
    return Moment(
        numbers=tuple(told),
        number=change.rest.number if change else None,
        seconds_ago=round(monotonic() - change.rest.seconds) if change else 0,
        message=verdict.message if verdict else _("I have seen nothing change yet."),
        before=side(change.since if change else None),
        verdict=verdict,
        after=side(change),
        gone=_gone(change, rules) if change else "",
    )


def _changes(rests: Sequence[Rest], rules: Rules, game: Record | None) -> list[_Change]:
    """Oldest first, without the tables that differ from the one before only in where sets lie."""
    accepted = {_key(state.table) for state in game.states} if game else set()
    refusals = game.refusals if game else ()
    unopened = {_key(one.seen.table) for one in refusals if one.reason is Reason.NOT_OPENED}
    changes: list[_Change] = []
    good, is_sound = None, False
    for rest in rests:
        seen = recognising(SeenTable(rest.layout), good.seen.table if good else ())
        key, last = _key(seen.table), changes[-1] if changes else None
        if last and key == _key(last.seen.table) and not (seen.unsure or last.seen.unsure):
            continue
        opened = key in accepted or key not in unopened
        verdict = good and judge_turn(
            good.seen.table, seen.table, rules, opened=opened, unsure=seen.unsure
        )
        changes.append(change := _Change(rest, seen, good, verdict))
        sound = _is_sound(seen, rules) or (key in accepted and not seen.unsure)
        allowed = key in accepted or change.is_clearing or _is_harmless(verdict)
        # Until the camera has seen a table that is right, the one before is the best there is.
        if not is_sound or (sound and allowed):
            good, is_sound = change, sound
    return changes


def _key(table: Table) -> tuple[tuple[str, ...], ...]:
    return tuple(sorted(tuple(sorted(map(str, tiles))) for tiles in table))


def _is_sound(seen: SeenTable, rules: Rules) -> bool:
    status = judge_table(seen.table, rules, unsure=seen.unsure).status
    return status in (Status.VALID, Status.EMPTY)


def _is_harmless(verdict: Verdict | None) -> bool:
    return not verdict or verdict.status is Status.VALID or verdict.reason is Reason.NOTHING_PLAYED


def _in_words(change: _Change, rules: Rules) -> TurnVerdict | None:
    if change.since is None or change.verdict is None:
        return None
    before, verdict = change.since.seen.table, change.verdict
    if verdict.reason is not Reason.NOTHING_PLAYED:
        return turn_verdict(before, change.seen, verdict, rules)
    # Nobody has said that this was a whole turn.
    fine = turn_verdict(before, change.seen, judge_table(change.seen.table, rules), rules)
    return replace(fine, message=_("No tile has come or gone."), rules=())


def _gone(change: _Change, rules: Rules) -> str:
    taken = change.verdict.taken if change.verdict else ()
    if not taken or change.is_clearing or not _is_sound(change.seen, rules):
        return ""
    return _("The sets are right, but I cannot find {tiles}.", tiles=tile_names(taken))
