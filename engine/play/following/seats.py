"""Where each player sits and what their arm looks like, learned from the arms that were theirs."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import mul

from engine.play.following.deeds import Arm, Colour

#: Places where a shoulder may be: all round the view, at so many diagonals from its middle.
BEARINGS, DISTANCES = 40, (0.27, 0.36, 0.46, 0.58, 0.72, 0.9)
_PLACES = [cmath.rect(far, math.tau * n / BEARINGS) for n in range(BEARINGS) for far in DISTANCES]
#: Diagonals by which a shoulder is off its seat, and radians by which an elbow turns the forearm.
LEAN, BEND = 0.05, 0.06
#: The share of arms that point anywhere: a parent's, or a badly seen one.
STRAY = 0.004
#: Diagonals of an arm that may be in view and not be seen, and the chance that more is.
UNNOTICED, CAMOUFLAGED = 0.13, 0.05
#: The chance that a child has moved to another chair since their last reach.
MOVES = 0.002
#: The likelihood of any direction, for an arm of which nothing is known.
ANYWHERE = 1 / math.tau
#: Radians around the view's middle that a child takes up at the table.
ELBOW_ROOM = 0.35
#: Odds that turns go clockwise, the other way, or criss-cross.
CLOCKWISE, ANTICLOCKWISE, CRISS_CROSS = 1.4, 0.6, 0.05
#: Arms of one player whose colours are kept.
COLOURS = 8


@dataclass(frozen=True, slots=True)
class _Shades:
    """How the colour of one part of an arm varies."""

    #: As logarithms, by how much one child's does in brightness and in tint.
    lighter: float
    tinted: float
    #: How many colours could be told apart among all children's.
    kinds: float
    #: The chance that a child has the same as another at the table.
    shared: float
    #: Arms' worth of belief that a child's next has a colour which it has not had.
    novel: float

    def odds(self, colour: Colour | None, own: Sequence[Colour], all_: Sequence[Colour]) -> float:
        """How much likelier this colour is after a player's own, and everybody's, than at all."""
        if colour is None or not all_:
            return 1
        common = 1 - self.shared + self.shared * self._alike(colour, all_) / len(all_)
        return (self.novel * common + self._alike(colour, own)) / (self.novel + len(own))

    def _alike(self, colour: Colour, others: Iterable[Colour]) -> float:
        total = 0.0
        for other in others:
            steps = [a - b for a, b in zip(colour, other, strict=True)]
            lighter, tinted = sum(steps) / 3, max(steps) - min(steps)
            total += (1 + ((lighter / self.lighter) ** 2 + (tinted / self.tinted) ** 2) / 6) ** -4
        return self.kinds * total


SLEEVE = _Shades(lighter=0.15, tinted=0.07, kinds=30, shared=0.2, novel=0.5)
SKIN = _Shades(lighter=0.12, tinted=0.06, kinds=6, shared=0.4, novel=0.7)


@dataclass(frozen=True, eq=False)
class Seat:
    #: For each of the places, the chance that the player sits there.
    chances: tuple[float, ...]
    #: Of this player's latest arms.
    sleeves: tuple[Colour, ...] = ()
    skins: tuple[Colour, ...] = ()

    @cached_property
    def bearing(self) -> float:
        return cmath.phase(sum(map(mul, self.chances, _PLACES)))


Seats = tuple[Seat | None, ...]


def sit_alike(one: Seats, other: Seats) -> bool:
    """Whether the same players are seated, in much the same places."""
    return all(
        abs(math.remainder(a.bearing - b.bearing, math.tau)) < ELBOW_ROOM if a and b else a is b
        for a, b in zip(one, other, strict=True)
    )


def likelihood(seats: Seats, player: int, arms: Sequence[Arm]) -> float:
    """That this player's arm looks like one of these: per radian, times the odds of its colours."""
    return sum(_learned(seats, player, arm)[0] for arm in arms) / len(arms) if arms else 1


def anybodys(seats: Seats, arms: Sequence[Arm]) -> float:
    """The likelihood of an arm that may as well be any player's."""
    return sum(likelihood(seats, player, arms) for player in range(len(seats))) / len(seats)


def learning(seats: Seats, player: int, arms: Sequence[Arm]) -> Seats:
    return _learned(seats, player, arms[0])[1] if len(arms) == 1 else seats


@lru_cache(maxsize=512)  # many guesses have the same seats
def _learned(seats: Seats, player: int, arm: Arm) -> tuple[float, Seats]:
    seat = seats[player] or _newcomer(seats, player)
    fit, learned = _pointed_at(seat, arm)
    known = [one for one in seats if one]
    fit *= SLEEVE.odds(arm.colour, seat.sleeves, [c for one in known for c in one.sleeves])
    fit *= SKIN.odds(arm.skin, seat.skins, [c for one in known for c in one.skins])
    return fit + STRAY * ANYWHERE, (*seats[:player], learned, *seats[player + 1 :])


@lru_cache(maxsize=256)
def _pointed_at(seat: Seat, arm: Arm) -> tuple[float, Seat]:
    joint = list(map(mul, seat.chances, _fits(arm)))
    fit = sum(joint)
    share, elsewhere = (1 - MOVES) / fit, MOVES / len(joint)
    sleeves = (*seat.sleeves, arm.colour)[-COLOURS:] if arm.colour else seat.sleeves
    skins = (*seat.skins, arm.skin)[-COLOURS:] if arm.skin else seat.skins
    return fit, Seat(tuple([share * one + elsewhere for one in joint]), sleeves, skins)


@lru_cache(maxsize=8)
def _fits(arm: Arm) -> list[float]:
    """For each place, the likelihood of the arm's direction if its shoulder is there."""
    fits, back = [], arm.root - arm.hand
    for place in _PLACES:
        sight = place - arm.hand
        variance = min(arm.spread**2 + BEND**2 + (LEAN / max(abs(sight), 0.01)) ** 2, 2)
        off = cmath.phase(sight * back.conjugate())
        student = 0.375 / math.sqrt(variance) * (1 + off**2 / variance / 4) ** -2.5
        fits.append(student * (abs(sight) > 0.8 * abs(back)) + STRAY * ANYWHERE)
    shown = [fit * _would_show(arm, place) for fit, place in zip(fits, _PLACES, strict=True)]
    scale = sum(fits) / sum(shown)
    return [one * scale for one in shown]


def _would_show(arm: Arm, place: complex) -> float:
    """A hand that barely comes into view is not from across it: the arm would have shown."""
    if arm.corner is None:
        return 1
    hand, sight, corner = arm.hand, place - arm.hand, arm.corner
    axes = (hand.real, sight.real, corner.real), (hand.imag, sight.imag, corner.imag)
    inside = min([1, *((math.copysign(edge, way) - at) / way for at, way, edge in axes if way)])
    missing = max(inside * abs(sight) - abs(arm.root - hand), 0)
    return CAMOUFLAGED + (1 - CAMOUFLAGED) / (1 + (missing / UNNOTICED) ** 4)


@lru_cache(maxsize=128)
def _newcomer(seats: Seats, player: int) -> Seat:
    """Somebody who has not been seen sits where there is room, and most likely in turn order."""
    taken = {number: seat.bearing for number, seat in enumerate(seats) if seat}
    odds = []
    for place in _PLACES[:: len(DISTANCES)]:
        bearing = cmath.phase(place)
        apart = (math.remainder(bearing - other, math.tau) / ELBOW_ROOM for other in taken.values())
        room = math.prod(1 - 0.95 * math.exp(-(one**2)) for one in apart)
        order = _order([one for _, one in sorted((taken | {player: bearing}).items())])
        odds += [room * order] * len(DISTANCES)
    # What is left over is held against the order of those who are seated already.
    total = len(odds) * _order([*taken.values()])
    return Seat(tuple(one / total for one in odds))


def _order(bearings: list[float]) -> float:
    if len(bearings) < 3:
        return 1
    laps = sum(later < one for one, later in zip(bearings, bearings[1:] + bearings, strict=False))
    odds = CLOCKWISE if laps == 1 else ANTICLOCKWISE if laps == len(bearings) - 1 else CRISS_CROSS
    return odds * (2.7 if len(bearings) > 3 else 1)  # two orders in six are no criss-cross
