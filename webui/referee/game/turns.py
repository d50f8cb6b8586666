"""A turn as a program sends it: judged at once for the player to move, with nothing asked."""

from dataclasses import replace
from http import HTTPStatus

from engine.play.hearing import Claim
from webui.referee.game import history, seeing
from webui.referee.game.evidence import side_at, turn_verdict
from webui.referee.game.outcomes import told
from webui.referee.game.views import game_answer
from webui.schema.games import TurnAnswer, TurnRequest
from webui.storage.games.records import Record
from webui.storage.games.store import Store
from webui.words.games import game_errors_worded
from webui.words.i18n import _
from webui.words.problems import Problem


def take_turn(
    store: Store, record: Record, asked: TurnRequest, upload: seeing.Upload
) -> TurnAnswer:
    """Judge a turn, and store it if it is valid."""
    game = record.game
    if asked.draw and not asked.given:
        seen, strays = seeing.typed(game.table), record.strays
    else:
        seen, strays = seeing.tidied(record, seeing.given(asked), asked.ignore)
    with game_errors_worded(game.rules):
        verdict, event = (game.draw if asked.draw else game.play)(seen.table, unsure=seen.unsure)
        if asked.seat is not None and (skipped := game.skipped(asked.seat)):
            message = _("Did {name} draw?", name=record.name(skipped[0]))
            raise Problem("not_your_turn", message, HTTPStatus.CONFLICT)

    judged = turn_verdict(game.table, seen, verdict, game.rules, pile=bool(game.pile))
    answer = TurnAnswer.of(judged, ignored=strays)
    if asked.dry_run or event is None:
        before = side_at(record, len(record.entries), store.lost_pictures(record))
        return replace(answer, before=before)
    seen, shots = seeing.pictured(seen, asked, upload, record.area)
    record = told(record, Claim.MINE, seen, strays, by_order=asked.seat is None)
    record = store.save(record, *shots)
    if asked.draw:
        answer = replace(answer, message=history.line(record, len(record.entries)).message)
    return replace(answer, game=game_answer(record))
