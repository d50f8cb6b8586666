"""What a game at the table adds to its players' profiles."""

from contextlib import suppress
from http import HTTPStatus

from engine import Reason
from webui.referee.teaching.keepsakes import Seated, hand_out, results_of
from webui.schema.keepsakes import Keepsakes
from webui.storage.children import Children
from webui.storage.children.results import TableGame
from webui.storage.games.records import Record
from webui.storage.games.store import Store
from webui.words.i18n import _
from webui.words.problems import Problem


def keepsakes_of(record: Record, games: Store, children: Children) -> Keepsakes:
    if not record.game.winners or record.objection:
        raise Problem("game_not_over", _("This game is not over yet."), HTTPStatus.CONFLICT)
    keep_profiles_up(games, children)
    events = [entry.event for entry in record.entries]
    return hand_out(children, record.id, _seated(record), events, record.states)


def keep_profiles_up(games: Store, children: Children) -> None:
    """Note each game that has changed since it was last noted. Call it before profiles are read.

    The two files cannot be written as one, so the games are the truth, and a note that cannot be
    written now is made the next time.
    """
    with suppress(Problem):
        noted = children.results.noted()
        if noted is not None and (changed := _changed(games, noted)):
            children.results.note(map(_summed_up, reversed(changed)))


def _changed(games: Store, noted: dict[str, int]) -> list[Record]:
    """Newest first. All are noted together, so those before one that is up to date are too."""
    count = 2
    while True:
        latest, damaged = games.latest(count)
        changed = [one for one, _at in latest if noted.get(one.id) != one.revision]
        if len(changed) < len(latest) or len(latest) + len(damaged) < count:
            return changed
        count *= 4


def _summed_up(record: Record) -> TableGame:
    players, events = _seated(record), [entry.event for entry in record.entries]
    return TableGame(
        id=record.id,
        revision=record.revision,
        results=[] if record.objection else results_of(players, events, record.states),
        mistakes={one.child: one.mistakes for one in players if one.child is not None},
    )


def _seated(record: Record) -> list[Seated]:
    return [
        Seated(name=one.name, picture=one.picture, child=one.child, mistakes=_made(record, seat))
        for seat, one in enumerate(record.setup.players)
    ]


def _made(record: Record, seat: int) -> list[Reason]:
    """Trying the same wrong thing again in one turn is one mistake."""
    own = dict.fromkeys((one.after, one.reason) for one in record.refusals if one.seat == seat)
    return [reason for _after, reason in own]
