"""How a draw looks depends on the pile, and on where its player sits. Both show from the draws."""

import math
from functools import lru_cache

from engine.play.following.deeds import Sign

#: Draws that are counted for that. A pile may be moved.
RECENT_DRAWS = 20

#: The columns below. None stands for a draw of which no reach was seen.
_SIGNS = (None, *Sign)
# fmt: off
#               unseen untouched elsewhere touched beyond glimpsed shifted changed smaller
_SPREAD_OUT =  (0.01,  0.003,    0.005,    0.057,  0.005, 0.005,   0.11,   0.12,   0.685)
_HEAPED =      (0.01,  0.003,    0.012,    0.135,  0.005, 0.005,   0.08,   0.30,   0.45)
_BEYOND =      (0.015, 0.002,    0.016,    0.005,  0.865, 0.082,   0.005,  0.005,  0.005)
_UNSEEN =      (0.92,  0.002,    0.01,     0.002,  0.02,  0.04,    0.002,  0.002,  0.002)
# And how a reach looks that is no draw, with the pile in view and out of it.
_IDLE_NEAR =   (0.0,   0.715,    0.06,     0.04,   0.01,  0.09,    0.04,   0.02,   0.025)
_IDLE_BEYOND = (0.0,   0.68,     0.06,     0.01,   0.12,  0.10,    0.01,   0.01,   0.01)
# fmt: on
#: Each kind of pile: how its draws look, how common it is, and the chance that a player sits where
#: theirs cannot be seen. The last is in a bag.
_PILES = ((_SPREAD_OUT, 0.35, 0.01), (_HEAPED, 0.3, 0.01), (_BEYOND, 0.2, 0.35), (_UNSEEN, 0.15, 1))

#: Whose each was, and what was seen of it.
Draws = tuple[tuple[int, Sign | None], ...]


def when_idle(draws: Draws, sign: Sign) -> float:
    """The chance that a reach which is no draw looks like this."""
    column, beyond = _SIGNS.index(sign), out_of_view(draws)
    return (1 - beyond) * _IDLE_NEAR[column] + beyond * _IDLE_BEYOND[column]


def when_drawn(draws: Draws, seat: int, sign: Sign | None) -> float:
    """The chance that this player's next draw looks like this."""
    return sum(_odds((*draws, (seat, sign)))) / sum(_odds(draws))


def out_of_view(draws: Draws) -> float:
    """The chance that the camera cannot see the pile."""
    odds = _odds(draws)
    return sum(odds[2:]) / sum(odds)


@lru_cache(maxsize=1024)
def _odds(draws: Draws) -> tuple[float, ...]:
    """For each kind of pile, the chance of it and of these draws."""
    players: dict[int, list[int]] = {}
    for seat, sign in draws:
        players.setdefault(seat, []).append(_SIGNS.index(sign))

    def chance(looks: tuple[float, ...], hidden: float, columns: list[int]) -> float:
        seen, unseen = (math.prod(row[c] for c in columns) for row in (looks, _UNSEEN))
        return (1 - hidden) * seen + hidden * unseen

    return tuple(
        common * math.prod(chance(looks, hidden, own) for own in players.values())
        for looks, common, hidden in _PILES
    )
