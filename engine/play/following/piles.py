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
_SPREAD_OUT =  (0.01,  0.01,     0.01,     0.05,   0.01,  0.01,    0.06,   0.17,   0.67)
_HEAPED =      (0.01,  0.01,     0.03,     0.15,   0.01,  0.01,    0.08,   0.35,   0.35)
_BEYOND =      (0.02,  0.01,     0.04,     0.01,   0.75,  0.14,    0.01,   0.01,   0.01)
_UNSEEN =      (0.88,  0.005,    0.02,     0.005,  0.02,  0.06,    0.003,  0.004,  0.003)
_NO_DRAW =     (0.0,   0.60,     0.08,     0.05,   0.04,  0.14,    0.04,   0.025,  0.025)
# fmt: on
#: Each kind of pile: how its draws look, how common it is, and the chance that a player sits where
#: theirs cannot be seen. The last is in a bag.
_PILES = ((_SPREAD_OUT, 0.35, 0.01), (_HEAPED, 0.3, 0.01), (_BEYOND, 0.2, 0.35), (_UNSEEN, 0.15, 1))

#: Whose each was, and what was seen of it.
Draws = tuple[tuple[int, Sign | None], ...]


def when_idle(sign: Sign) -> float:
    """The chance that a reach which is no draw looks like this."""
    return _NO_DRAW[_SIGNS.index(sign)]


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
