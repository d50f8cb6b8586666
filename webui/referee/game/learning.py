"""What a game at the table adds to its players' profiles."""

from http import HTTPStatus

from engine import Reason
from webui.referee.keepsakes import Seated, hand_out
from webui.schema.keepsakes import Keepsakes
from webui.storage.children import Children
from webui.storage.games.records import Record
from webui.storage.games.store import Store
from webui.words.i18n import _
from webui.words.problems import Problem

#: Games that are looked through when a lesson starts: an evening's, at a classroom's tables.
_RECENT_GAMES = 20


def keepsakes_of(record: Record, children: Children) -> Keepsakes:
    if not record.game.winners:
        raise Problem("game_not_over", _("This game is not over yet."), HTTPStatus.CONFLICT)
    players = [
        Seated(name=one.name, picture=one.picture, child=one.child, mistakes=_made(record, seat))
        for seat, one in enumerate(record.setup.players)
    ]
    for one in players:
        if one.child is not None:
            children.note_game_mistakes(one.child, record.id, one.mistakes)
    events = [entry.event for entry in record.entries]
    return hand_out(children, record.id, players, events, record.states)


def gather_mistakes(child: int, games: Store, children: Children) -> None:
    """From games that are not over, too. It waits until now because a refusal may be withdrawn."""
    recent, _damaged = games.latest(_RECENT_GAMES)
    for record, _changed in recent:
        for seat, player in enumerate(record.setup.players):
            if player.child == child:
                children.note_game_mistakes(child, record.id, _made(record, seat))


def _made(record: Record, seat: int) -> list[Reason]:
    """Trying the same wrong thing again in one turn is one mistake."""
    own = dict.fromkeys((one.after, one.reason) for one in record.refusals if one.seat == seat)
    return [reason for _after, reason in own]
