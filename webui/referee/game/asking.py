"""Where a hearing stands: what is still to be asked, or else how it ends."""

from engine.play.events import Drew, Passed, Played, TableAccepted
from engine.play.game import Game
from engine.play.hearing import Outcome, Question, hear
from webui.referee.game.misreadings import Misreading, misreading
from webui.storage.games.records import Entry, Hearing, Record, Refusal, Standing


def next_step(record: Record, hearing: Hearing) -> Misreading | Question | Outcome:
    game, refusal = game_before(record, hearing), unmended(record)
    return misreading(game, hearing) or hear(
        game,
        hearing.claim,
        hearing.seen.table if hearing.seen else None,
        hearing.answers,
        seat=hearing.seat,
        watched=_watched(record),
        unmended=refusal.move if refusal else None,
    )


def amendment(record: Record, hearing: Hearing) -> Entry | None:
    """The entry that puts right a misreading of the table before this turn."""
    if hearing.amended is None:
        return None
    return Entry(record.game.accept(hearing.amended, ends_turn=False), strays=record.strays)


def game_before(record: Record, hearing: Hearing) -> Game:
    entry = amendment(record, hearing)
    return record.game.apply(entry.event) if entry else record.game


def unmended(record: Record) -> Refusal | None:
    """The refused move that may still lie on the table."""
    refusal = record.refusal
    return (
        refusal
        if refusal and refusal.is_fault and refusal.standing is not Standing.PUT_BACK
        else None
    )


def _watched(record: Record) -> bool:
    """Whether the table was seen when the last turn ended."""
    for entry in reversed(record.entries):
        if isinstance(entry.event, Played | TableAccepted):
            return True
        if isinstance(entry.event, Drew | Passed):
            return entry.looked or entry.seen is not None
    return True
