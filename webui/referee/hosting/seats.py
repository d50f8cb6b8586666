"""Where each player sits around the picture."""

from collections.abc import Mapping
from dataclasses import replace
from statistics import median

from engine.play.account import Account, Arm
from webui.storage.games.records import Record
from webui.words.games import game_errors_worded


def places(account: Account, called: Mapping[int, Arm]) -> tuple[tuple[float, float] | None, ...]:
    """In diagonals from the picture's middle: by a player's turns, or the tile they turned up."""

    def place(seat: int, arms: tuple[Arm, ...]) -> tuple[float, float] | None:
        roots = [arm.root for arm in arms or ([called[seat]] if seat in called else [])]
        if not roots:
            return None
        return round(median(r.real for r in roots), 2), round(median(r.imag for r in roots), 2)

    return tuple(place(seat, arms) for seat, arms in enumerate(account.seats))


def swapped(record: Record, seat: int, other: int) -> Record:
    """Each of two children sits where the other was thought to, and has taken those turns."""
    with game_errors_worded(record.game.rules):
        for one in (seat, other):
            record.game.skipped(one)  # refuses a seat that nobody has
    players = list(record.setup.players)
    players[seat], players[other] = players[other], players[seat]
    return replace(record, setup=replace(record.setup, players=tuple(players)))
