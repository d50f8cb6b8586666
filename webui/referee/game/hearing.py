"""Hears a turn: from a tap, through its questions, to the record that holds the outcome.

Each function gives the record to save, so that every screen sees the same and all of an outcome
is stored at once.
"""

import secrets
from dataclasses import replace
from http import HTTPStatus
from typing import NamedTuple

from engine import Place, Table, Tiles
from engine.play.account import Account
from engine.play.hearing import Answer, Ask, Claim, Outcome, Question
from engine.play.suspects import Suspect
from webui.referee.game import misreadings, seeing
from webui.referee.game.asking import game_before, next_step
from webui.referee.game.corrections import doubt_settled
from webui.referee.game.misreadings import CHECKED, SAME_BOX, WholeTable
from webui.referee.game.outcomes import concluded, is_swept, swept
from webui.referee.game.questions import open_question
from webui.referee.game.setups import with_box
from webui.referee.tables.readings import advice_on, layout_of
from webui.schema.hearings import Appeal, Reply
from webui.schema.parsing import missing, not_one_of
from webui.schema.tables import Options
from webui.schema.verdicts import OtherBox
from webui.storage.games.records import Hearing, Record, SeenTable, Standing
from webui.words.games import game_errors_worded
from webui.words.i18n import _
from webui.words.problems import Problem, stale

#: In `Hearing.settled`: someone has answered a doubt.
_REREAD = "reread"


class Heard(NamedTuple):
    record: Record
    #: The table, if the hearing is over and someone has put its reading right.
    corrected: SeenTable | None = None


def tap(
    record: Record,
    claim: Claim,
    seen: SeenTable | None,
    seat: int | None = None,
    ignore: Tiles = (),
    account: Account | None = None,
) -> Heard:
    """Start a hearing, in the place of any that is open. `account` is that of a camera."""
    if claim is Claim.MINE and seat is None:
        raise missing("seat")
    _check_running(record, seat)
    strays = record.strays
    if seen is None and claim is Claim.DREW and record.setup.laid is not None:
        seen = seeing.typed(record.setup.laid)
    if seen:
        if seen.picture and not seen.table and len(record.game.table) > 1:
            message = " ".join((_("I see no tiles."), *advice_on(seen.layout)))
            raise Problem("no_tiles", message, HTTPStatus.CONFLICT)
        seen, strays = seeing.tidied(record, seen, ignore)
        if is_swept(record, seen) and not claim.allows:
            return Heard(swept(record, seen, strays))
    elif claim is not Claim.DREW:
        raise missing("table")
    return _go_on(record, Hearing(claim=claim, seat=seat, seen=seen, strays=strays), account)


def answer(record: Record, reply: Reply, account: Account | None = None) -> Heard:
    """Take an answer to the open question, from whichever screen."""
    asked, hearing = open_question(record), record.hearing
    if asked is None or asked.id != reply.question:
        raise stale()
    if hearing and reply.choice == "cancel":
        return Heard(replace(record, hearing=None))
    offered = {choice.value: choice for choice in asked.choices}
    if asked.form == "choice" and reply.choice not in offered:
        raise not_one_of("choice", offered)
    seat = offered[reply.choice].seat if reply.choice in offered else None
    if hearing is None:
        return Heard(doubt_settled(record, seat, yes=reply.choice == "yes"))

    step, before, seen = (
        next_step(record, hearing),
        game_before(record, hearing).table,
        hearing.seen,
    )
    if isinstance(step, Question) or seen is None:
        places = tuple(Place(*place) for place in reply.tiles)
        count = int(reply.choice) if asked.about == Ask.HOW_MANY else None
        said = Answer(reply.choice == "yes", seat, places, count)
        return _go_on(record, replace(hearing, answers=(*hearing.answers, said)), account)
    if isinstance(step, OtherBox):
        if reply.choice == "yes":
            record = with_box(record, Options(rules=step.rules, inks=step.inks))
            if seen.unsure:  # a second look, for the right inks, saves a question about each tile
                return Heard(record)
        settled = SAME_BOX
    elif not isinstance(step, Suspect):
        seen = seeing.with_sets(seen, layout_of(reply).sets)
        settled = CHECKED if isinstance(step, WholeTable) else _REREAD
    else:
        settled = misreadings.name_of(step)
        if reply.choice == "yes":
            seen = misreadings.as_before(step, before, seen)
        elif reply.choice == "earlier" and step.tile and step.instead:
            amended = misreadings.as_now(step.tile, step.instead, before, seen)
            hearing = replace(hearing, amended=amended)
    return _go_on(record, replace(hearing, seen=seen, settled=(*hearing.settled, settled)), account)


def appeal(record: Record, asked: Appeal) -> Heard:
    """Deal with the move that was refused. One that proves to be no fault leaves the history."""
    if asked.action == "hide":
        return Heard(_hidden(record))
    if asked.action == "put_back":
        return Heard(record.with_standing(Standing.PUT_BACK).with_laid(None))
    if (refusal := record.refusal) is None:
        raise stale()
    _check_running(record)

    seen, ignore, settled = refusal.seen, refusal.strays, (CHECKED, SAME_BOX)
    claim = Claim.DREW if refusal.drawing else Claim.DONE if refusal.seat is None else Claim.MINE
    if asked.action == "reread":
        seen = seeing.with_sets(seen, layout_of(asked).sets)
    elif asked.action == "ignore":
        if asked.tile is None:
            raise missing("tile")
        seen, ignore = seeing.tidied(record, seen, (*ignore, asked.tile))
    elif refusal.seat != record.game.to_play:
        claim = Claim.ALLOW_TABLE
    else:
        claim = Claim.ALLOW_DRAW if refusal.drawing else Claim.ALLOW_TURN
    seat = refusal.seat if claim is Claim.MINE else None
    hearing = Hearing(claim=claim, seat=seat, seen=seen, strays=ignore, settled=settled)
    return _go_on(record.without_refusal(), hearing)


def lay(record: Record, table: Table) -> Record:
    """With the tiles as they are laid out on a screen. Whoever moves one is mending a refusal."""
    _check_running(record)
    return _hidden(record).with_laid(None if table == record.game.table else table)


def _check_running(record: Record, seat: int | None = None) -> None:
    """Refuses a game that is over, and a seat that is not in it."""
    with game_errors_worded(record.game.rules):
        record.game.give_turn(seat or 0)


def _hidden(record: Record) -> Record:
    shown = record.refusal and record.refusal.standing is Standing.SHOWN
    return record.with_standing(Standing.HIDDEN) if shown else record


def _go_on(record: Record, hearing: Hearing, account: Account | None = None) -> Heard:
    hearing = misreadings.doubting_the_impossible(game_before(record, hearing), hearing)
    step = next_step(record, hearing)
    known = (
        account
        and hearing.seen
        and isinstance(step, Question)
        and account.answer_to(step, hearing.seen.table)
    )
    if known:
        return _go_on(record, replace(hearing, answers=(*hearing.answers, known)), account)
    if not isinstance(step, Outcome):
        return Heard(replace(record, hearing=replace(hearing, id=secrets.token_hex(4))))
    return Heard(concluded(record, hearing, step), hearing.seen if hearing.settled else None)
