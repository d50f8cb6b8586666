"""How a draw looks depends on the pile, and on where its player sits. Both show from the draws."""

import math
from functools import lru_cache

from engine.play.following.deeds import Sign

#: Draws that are counted for that. A pile may be moved.
RECENT_DRAWS = 20

#: The columns below. None stands for a draw of which no reach was seen.
_SIGNS = (None, *Sign)
# fmt: off
#               unseen untouched elsewhere touched beyond glimpsed pushed shifted changed smaller
_SPREAD_OUT =  (0.008, 0.002,    0.003,    0.08,   0.002, 0.007,   0.015, 0.16,   0.105,  0.618)
_HEAPED =      (0.006, 0.002,    0.005,    0.10,   0.002, 0.005,   0.025, 0.065,  0.24,   0.55)
_RUMMAGED_IN = (0.008, 0.002,    0.005,    0.06,   0.002, 0.005,   0.4,   0.2,    0.1,    0.218)
# With the pile out of view, by where a player sits: their arm crosses the view, grazes it, shows
# only at times, ends at its very edge, or never shows.
_BEYOND =      (0.012, 0.012,    0.012,    0.025,  0.894, 0.035,   0.001, 0.003,  0.003,  0.003)
_GRAZING =     (0.15,  0.01,     0.03,     0.03,   0.15,  0.623,   0.001, 0.002,  0.002,  0.002)
_AT_TIMES =    (0.4,   0.01,     0.04,     0.02,   0.443, 0.08,    0.001, 0.002,  0.002,  0.002)
_AT_THE_EDGE = (0.05,  0.15,     0.1,      0.4,    0.25,  0.043,   0.001, 0.002,  0.002,  0.002)
_UNSEEN =      (0.969, 0.002,    0.005,    0.002,  0.006, 0.012,   0.001, 0.001,  0.001,  0.001)
# And how a reach looks that is no draw, with the pile in view and out of it.
_IDLE_NEAR =   (0.0,   0.76,     0.04,     0.03,   0.005, 0.05,    0.07,  0.017,  0.011,  0.017)
_IDLE_BEYOND = (0.0,   0.777,    0.04,     0.02,   0.08,  0.065,   0.003, 0.005,  0.005,  0.005)
_OUT_OF_VIEW = (
    (0.46, _BEYOND), (0.06, _GRAZING), (0.1, _AT_TIMES), (0.05, _AT_THE_EDGE), (0.33, _UNSEEN),
)
# fmt: on
#: Each kind of pile: how common it is, and the ways in which one player's draws may look, each
#: with its chance. The last two are out of view: beside it, and in a bag.
_PILES = (
    (0.32, ((0.99, _SPREAD_OUT), (0.01, _GRAZING))),
    (0.27, ((0.99, _HEAPED), (0.01, _GRAZING))),
    (0.06, ((0.5, _RUMMAGED_IN), (0.49, _SPREAD_OUT), (0.01, _GRAZING))),
    (0.25, _OUT_OF_VIEW),
    (0.1, ((1, _UNSEEN),)),
)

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
    return sum(odds[-2:]) / sum(odds)


@lru_cache(maxsize=1024)
def _odds(draws: Draws) -> tuple[float, ...]:
    """For each kind of pile, the chance of it and of these draws."""
    players: dict[int, list[int]] = {}
    for seat, sign in draws:
        players.setdefault(seat, []).append(_SIGNS.index(sign))

    def chance(ways: tuple[tuple[float, tuple[float, ...]], ...], columns: list[int]) -> float:
        return sum(share * math.prod(looks[c] for c in columns) for share, looks in ways)

    return tuple(
        common * math.prod(chance(ways, own) for own in players.values()) for common, ways in _PILES
    )
