"""Where a hearing stands: what is still to be asked, or else how it ends."""

from itertools import takewhile

from engine.play.events import Drew, Passed, Played, TableAccepted
from engine.play.game import Game
from engine.play.hearing import Outcome, Question, Unseen, hear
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
        unseen=_unseen(record, hearing),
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


def _unseen(record: Record, hearing: Hearing) -> Unseen | None:
    """None if all that is new on the table was laid since the last turn in the history."""
    game = game_before(record, hearing)
    draws = len(list(takewhile(lambda entry: entry.blind, reversed(record.entries))))
    if draws:
        since, amended = record.states[-draws - 1], amendment(record, hearing)
        return Unseen(since.apply(amended.event) if amended else since, draws)
    turns = Played | Drew | Passed | TableAccepted
    last = next((one for one in reversed(record.entries) if isinstance(one.event, turns)), None)
    refusal, lying = record.refusal, unmended(record)
    mixed = (refusal and refusal.shared) or (lying and lying.seat != game.to_play)
    return Unseen(game) if mixed or (last and last.blind) else None
