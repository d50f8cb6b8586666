"""Where each player sits, learned from the arms that point back at them."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

from engine.play.following.deeds import Arm, Colour

#: Diagonals of the view behind an arm's root at which its shoulder is expected, give or take.
BEHIND, BEHIND_GIVE = 0.25, 0.2
#: Diagonals by which a shoulder is off its seat, and by which a seat creeps from reach to reach.
LEAN, CREEP = 0.045, 0.015
#: Radians by which an elbow turns the forearm.
BEND = 0.08
#: The share of arms that point anywhere: a parent's, or a badly seen one.
STRAY = 0.006
#: Arms' worth of belief that a player's next has a new colour, and the odds for one in the same.
NEW_COLOUR, SAME_COLOUR = 0.7, 8.0
#: An arm whose direction is less certain than this, in radians, shows no more than a wrist.
SLEEVE = 0.25
#: As logarithms, by how much one sleeve varies in brightness and in tint; and how many are kept.
LIGHTER, TINTED, COLOURS = 0.25, 0.12, 8
#: The likelihood of any direction, for an arm of which nothing is known.
ANYWHERE = 1 / math.tau
#: How likely a newcomer is to sit so close to a known player that their arms look alike.
SHOULDER_TO_SHOULDER = 0.15
#: Odds that turns go clockwise, the other way, or criss-cross.
CLOCKWISE, ANTICLOCKWISE, CRISS_CROSS = 1.4, 0.6, 0.05


@dataclass(frozen=True, slots=True)
class Seat:
    """A place, and the covariance of what is known of it: a Kalman filter in two dimensions."""

    place: complex
    xx: float
    xy: float
    yy: float
    #: Of this player's latest arms.
    colours: tuple[Colour, ...] = ()

    @classmethod
    def behind(cls, arm: Arm) -> "Seat":
        way = _way(arm)
        place = arm.root + BEHIND * way
        along, across = BEHIND_GIVE**2, _noise(arm, abs(place - arm.hand))
        x, y = way.real, way.imag
        xx, yy = along * x * x + across * y * y, along * y * y + across * x * x
        return cls(place, xx, (along - across) * x * y, yy, _sleeve(arm))

    def likelihood(self, arm: Arm) -> float:
        """Of the arm's direction, per radian, if it is this player's."""
        off, variance = self._misfit(arm)
        student: float = 0.375 / math.sqrt(variance) * (1 + off**2 / variance / 4) ** -2.5
        return (1 - STRAY) * student * self.wears(arm) + STRAY * ANYWHERE

    def wears(self, arm: Arm) -> float:
        """How much likelier the arm's colour is for this player than for anybody."""
        alike = [_alike(colour, known) for colour in _sleeve(arm) for known in self.colours]
        return (NEW_COLOUR + SAME_COLOUR * sum(alike)) / (len(alike) + NEW_COLOUR)

    def resembles(self, arm: Arm) -> float:
        """From 0 to 1."""
        off, variance = self._misfit(arm)
        return math.exp(-(off**2) / variance / 2)

    def learning(self, arm: Arm) -> "Seat":
        off, variance = self._misfit(arm)
        distance, normal = abs(self.place - arm.hand), _way(arm) * 1j
        gain = self._times(normal)
        # An arm that fits badly teaches little.
        total = _dot(gain, normal) + _noise(arm, distance) * (1 + off**2 / variance / 4) ** 2
        place = self.place - gain * _dot(self.place - arm.hand, normal) / total
        x, y = gain.real, gain.imag
        xx, yy = self.xx - x * x / total + CREEP**2, self.yy - y * y / total + CREEP**2
        colours = self.colours + _sleeve(arm)
        return Seat(place, xx, self.xy - x * y / total, yy, colours[-COLOURS:])

    def _misfit(self, arm: Arm) -> tuple[float, float]:
        """The angle by which the arm misses this seat, and the variance to expect of that."""
        sight = self.place - arm.hand
        distance = max(abs(sight), 0.05)
        normal = sight / distance * 1j
        variance = _dot(self._times(normal), normal) + _noise(arm, distance)
        return cmath.phase(sight / _way(arm)), variance / distance**2

    def _times(self, v: complex) -> complex:
        return complex(self.xx * v.real + self.xy * v.imag, self.xy * v.real + self.yy * v.imag)


Seats = tuple[Seat | None, ...]


def likelihood(seats: Seats, player: int, arms: Sequence[Arm]) -> float:
    """That this player's arm looks like one of these."""
    if not arms:
        return 1
    seat = seats[player]
    if seat:
        return sum(map(seat.likelihood, arms)) / len(arms)
    taken = max((other.resembles(arm) for other in seats if other for arm in arms), default=0)
    # Two may wear the same, so a colour that is known says little against a newcomer.
    wears = max((other.wears(arm) for other in seats if other for arm in arms), default=1)
    room = max(1 - taken * min(wears, 1), SHOULDER_TO_SHOULDER) * max(1, (1 + wears) / 2)
    return ANYWHERE * room * _order(learning(seats, player, arms))


def anybodys(seats: Seats, arms: Sequence[Arm]) -> float:
    """The likelihood of an arm that may as well be any player's."""
    return sum(likelihood(seats, player, arms) for player in range(len(seats))) / len(seats)


def learning(seats: Seats, player: int, arms: Sequence[Arm]) -> Seats:
    if len(arms) != 1:
        return seats
    seat = seats[player]
    learned = seat.learning(arms[0]) if seat else Seat.behind(arms[0])
    return (*seats[:player], learned, *seats[player + 1 :])


def _order(seats: Seats) -> float:
    bearings = [cmath.phase(seat.place) for seat in seats if seat]
    if len(bearings) < 3:
        return 1
    laps = sum(later < one for one, later in zip(bearings, bearings[1:] + bearings, strict=False))
    return CLOCKWISE if laps == 1 else ANTICLOCKWISE if laps == len(bearings) - 1 else CRISS_CROSS


def _sleeve(arm: Arm) -> tuple[Colour, ...]:
    return (arm.colour,) if arm.colour and arm.spread <= SLEEVE else ()


def _alike(one: Colour, other: Colour) -> float:
    steps = [a - b for a, b in zip(one, other, strict=True)]
    lighter, tinted = sum(steps) / 3, max(steps) - min(steps)
    return math.exp(-((lighter / LIGHTER) ** 2 + (tinted / TINTED) ** 2) / 2)


def _way(arm: Arm) -> complex:
    return cmath.rect(1, cmath.phase(arm.root - arm.hand))


def _noise(arm: Arm, distance: float) -> float:
    """The variance of how far beside its seat an arm points."""
    return (arm.spread**2 + BEND**2) * distance**2 + LEAN**2


def _dot(one: complex, other: complex) -> float:
    return (one * other.conjugate()).real
