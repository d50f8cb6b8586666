"""How a draw looks depends on the pile, and what kind of pile it is shows from the draws so far."""

import math
from functools import lru_cache

from engine.play.following.deeds import Sign

#: Draws that are counted for that. A pile may be moved.
RECENT_DRAWS = 16

#: The columns below. None stands for a draw of which no reach was seen.
_SIGNS = (None, *Sign)
# fmt: off
#               unseen untouched elsewhere touched beyond glimpsed shifted changed smaller
_SPREAD_OUT =  (0.03,  0.01,     0.01,     0.02,   0.02,  0.01,    0.06,   0.10,   0.74)
_HEAPED =      (0.04,  0.01,     0.05,     0.15,   0.03,  0.01,    0.11,   0.30,   0.30)
_JUST_BEYOND = (0.27,  0.03,     0.07,     0.01,   0.40,  0.18,    0.01,   0.02,   0.01)
_IN_A_BAG =    (0.84,  0.01,     0.05,     0.01,   0.03,  0.03,    0.01,   0.01,   0.01)
_NO_DRAW =     (0.0,   0.66,     0.13,     0.05,   0.02,  0.07,    0.04,   0.02,   0.01)
# fmt: on
#: Each kind of pile, and how common it is.
_PILES = {_SPREAD_OUT: 0.35, _HEAPED: 0.35, _JUST_BEYOND: 0.15, _IN_A_BAG: 0.15}

Draws = tuple[Sign | None, ...]


def when_idle(sign: Sign) -> float:
    """The chance that a reach which is no draw looks like this."""
    return _NO_DRAW[_SIGNS.index(sign)]


def when_drawn(draws: Draws, sign: Sign | None) -> float:
    """The chance that the next draw looks like this."""
    return sum(pile[_SIGNS.index(sign)] * belief for pile, belief in _beliefs(draws).items())


def out_of_view(draws: Draws) -> float:
    """The chance that the camera cannot see the pile."""
    beliefs = _beliefs(draws)
    return beliefs[_JUST_BEYOND] + beliefs[_IN_A_BAG]


@lru_cache(maxsize=256)
def _beliefs(draws: Draws) -> dict[tuple[float, ...], float]:
    columns = [_SIGNS.index(sign) for sign in draws]
    odds = {pile: prior * math.prod(pile[c] for c in columns) for pile, prior in _PILES.items()}
    total = sum(odds.values())
    return {pile: odd / total for pile, odd in odds.items()}
