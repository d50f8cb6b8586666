"""Before the first turn: mixing and dealing, and turning up a tile each to see who starts."""

import math
from collections.abc import Iterator
from dataclasses import replace

from engine._rules.tiles import tiles_on
from engine.play.account.log import PileChanged, Seen, Sign, TableChanged
from engine.play.account.turns import Guess, Phase
from engine.play.account.weighing import IDLE, Setting

#: The odds that a new game is first seen while it is dealt, and while a starter is found.
UNDEALT = {Phase.DEALING: 0.05, Phase.STARTING: 0.05}
#: Backs by which the count may be too high, and the odds that the deal is over with more in view.
MISCOUNT, TOO_MANY_BACKS = 3, 0.003
#: How the pile changes during a deal.
DEALT = {Sign.TAKEN: 0.4, Sign.CHANGED: 0.3, Sign.MIXED: 0.3}
#: Seconds between takes before play, as all help themselves at once; and the odds of a longer wait.
DEALING_PACE, SLOW_DEAL = 3.0, 0.15
#: That the deal ends: once half of its takes have been seen, and before that.
DEAL_ENDS, ENDS_EARLY = 0.25, 0.01
#: That a tile is turned up or over, that several lie together, and that one is left face up.
TURNED, IN_A_ROW, LEFT_UP = 0.4, 0.005, 0.01
#: For each time that the pile changes more, or less, than one take and one return for each player.
OFF_COUNT = 0.1
#: Seconds that a family takes before the first turn is seen, at the least.
READY_AFTER = 5.0


def before_play(guess: Guess, entry: Seen, setting: Setting) -> Iterator[Guess]:
    """The guess with the entry as a part of its phase."""
    odds, dealing = setting.anybody, guess.phase is Phase.DEALING
    if isinstance(entry, TableChanged):
        grows = len(tiles_on(entry.table)) > len(tiles_on(guess.lying.table))
        in_a_row = grows and max(map(len, entry.table)) > 1 and entry.seconds > guess.acted
        odds *= IN_A_ROW if in_a_row else TURNED * (0.1 if dealing and grows else 1)
        yield replace(guess, lying=entry, shown=True).times(odds)
    elif entry.sign not in DEALT:
        yield guess.times(odds * IDLE[entry.sign])
    elif dealing:
        taken = guess.taken + (1 if entry.sign is not Sign.MIXED else len(guess.seats))
        yield replace(guess, taken=taken).times(odds * _pace(setting) * DEALT[entry.sign])
    else:
        extra = guess.taken >= 2 * len(guess.seats)
        odds *= IDLE[entry.sign] if entry.sign is Sign.MIXED else TURNED * OFF_COUNT**extra
        odds *= _pace(setting) if guess.taken or guess.shown else 1  # a phase may begin late
        # A tile that is taken after all have gone back is yet to be turned up.
        shown = guess.shown and not (extra and entry.sign is Sign.TAKEN and not guess.lying.table)
        taken = guess.taken + bool(guess.taken or entry.sign is not Sign.MIXED)  # or a last stir
        yield replace(guess, taken=taken, shown=shown).times(odds)


def _pace(setting: Setting) -> float:
    return 3 * math.exp(-setting.waited / DEALING_PACE) + SLOW_DEAL


def later_phases(guess: Guess, entry: Seen, setting: Setting) -> Iterator[Guess]:
    """The guess as it is, and with each phase that may have begun before this entry."""
    yield guess
    game, players = guess.game, len(guess.seats)
    odds = LEFT_UP ** bool(guess.lying.table) * dealt_odds(guess, setting.backs)
    if guess.phase is Phase.DEALING:
        odds *= DEAL_ENDS if 2 * guess.taken >= sum(game.racks) else ENDS_EARLY
        yield replace(guess, phase=Phase.STARTING, taken=0, shown=False).times(odds)
    elif guess.phase is Phase.STARTING:
        odds *= OFF_COUNT ** max(2 * players - guess.taken, 0) * (1 if guess.shown else LEFT_UP)
    else:
        return
    odds *= min(1, setting.waited / READY_AFTER) ** 3
    acted = entry.seconds - setting.waited
    yield replace(guess, phase=Phase.PLAYING, taken=0, shown=False, acted=acted).times(odds)


def dealt_odds(guess: Guess, backs: int) -> float:
    return TOO_MANY_BACKS if backs > guess.game.pile + MISCOUNT else 1


def at_first_sight(guess: Guess, pile: PileChanged) -> Guess:
    return (
        guess if guess.phase is Phase.DEALING else guess.times(dealt_odds(guess, pile.backs or 0))
    )
