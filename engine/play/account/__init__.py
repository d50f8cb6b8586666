"""What happened in a game, worked out from a log of what was seen and said.

    log = [PileChanged(4.0, Sign.TAKEN, (Arm(root=-0.4 + 0j),))]
    account(game, log).turns  # the starter drew

No single entry is trusted. Whole guesses at the game are weighed against the whole log, each with
its own seats, so what comes later can still change whose a turn was.
"""

from engine.play.account.log import (
    Answer,
    Arm,
    Counted,
    Ended,
    Entry,
    Gap,
    PileChanged,
    Said,
    Seated,
    Sign,
    TableChanged,
    Told,
)
from engine.play.account.seats import seats_of
from engine.play.account.telling import Account, Accountant, account
from engine.play.account.turns import Foul, Phase, Quarrel, Turn

__all__ = [
    "Account",
    "Accountant",
    "Answer",
    "Arm",
    "Counted",
    "Ended",
    "Entry",
    "Foul",
    "Gap",
    "Phase",
    "PileChanged",
    "Quarrel",
    "Said",
    "Seated",
    "Sign",
    "TableChanged",
    "Told",
    "Turn",
    "account",
    "seats_of",
]
