"""Who sits where. A seat is known by the arms that have come from it.

Likelihoods are against an arm that may come from anywhere on the rim, in any colour.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from engine.play.account.log import Arm

Seat: TypeAlias = tuple[Arm, ...]

#: Arms that a seat is known by. Older ones are forgotten, as children shift about.
REMEMBERED = 12
#: The length of a view's rim, in its diagonals.
RIM = 2.7
#: How far apart two arms of one player come in: the same arm, and the other one. With shares.
SPREADS = ((0.05, 0.55), (0.16, 0.45))
#: How far apart the colours of one player's arms are, and the odds at no distance and far beyond.
COLOUR_SPREAD, SAME_COLOUR, OTHER_COLOUR = 0.3, 2.5, 0.35
#: The share of arms that say nothing of who acted: misjudged, or a neighbour's in the way.
MISJUDGED = 0.025
#: How many arms' worth of doubt there is about a seat.
UNKNOWN = 0.15
#: With no turns to go by, the likelihood below which an arm is that of somebody new.
NEWCOMER = 0.2


@lru_cache(maxsize=4096)
def alike(one: Arm, other: Arm) -> float:
    """The likelihood of an arm, given one other of the same player."""
    apart = abs(one.root - other.root)
    place = sum(
        share * RIM / (spread * math.sqrt(math.tau)) * math.exp(-((apart / spread) ** 2) / 2)
        for spread, share in SPREADS
    )
    if one.colour is None or other.colour is None:
        return place
    near = math.exp(-((math.dist(one.colour, other.colour) / COLOUR_SPREAD) ** 2) / 2)
    return place * (OTHER_COLOUR + (SAME_COLOUR - OTHER_COLOUR) * near)


@lru_cache(maxsize=4096)
def likelihood(seat: Seat, arms: tuple[Arm, ...], one_place: bool = True) -> float:
    """Of an entry's arms, if they come from this seat; or, without `one_place`, from these."""
    if not arms:
        return 1.0
    known = list(zip(seat, _typical(seat) if one_place else [1.0] * len(seat), strict=True))
    like = sum(arm.chance * share * alike(arm, one) for arm in arms for one, share in known)
    return (UNKNOWN + like / sum(arm.chance for arm in arms)) / (UNKNOWN + len(seat))


@lru_cache(maxsize=1024)
def _typical(seat: Seat) -> list[float]:
    """What each arm counts for. A player sits in one place, so an odd arm out counts for little."""
    reach = 2 * SPREADS[-1][0]
    company = [sum(abs(one.root - other.root) < reach for other in seat) ** 3 for one in seat]
    return [share * len(seat) / sum(company) for share in company]


def likelihoods(seats: Sequence[Seat], arms: tuple[Arm, ...], anybody: float) -> list[float]:
    """For each player. One who has not acted yet does not sit where another does."""
    known = [likelihood(seat, arms) if seat else 0 for seat in seats]
    newcomer = (1 + anybody) / 2 / (1 + sum(known)) if arms else 1
    return [(1 - MISJUDGED) * (like or newcomer) + MISJUDGED * anybody for like in known]


def learned(seat: Seat, arms: tuple[Arm, ...], most: int = REMEMBERED) -> Seat:
    arm = max(arms, key=lambda one: one.chance)._replace(chance=1.0) if arms else None
    return seat if arm is None or arm in seat else (*seat, arm)[-most:]


def seats_of(arms: Sequence[Arm], known: Sequence[Seat], first: int) -> list[int]:
    """Whom each arm points back at, whatever it did.

    Seats that are not `known` are filled in turn order from `first`, as arms come from new places.
    """
    seats, whose = list(known), []
    order = [(first + step) % len(seats) for step in range(len(seats))]
    for arm in arms:
        odds = [likelihood(seat, (arm,), one_place=False) if seat else NEWCOMER for seat in seats]
        whose.append(player := max(order, key=odds.__getitem__))
        seats[player] = learned(seats[player], (arm,))
    return whose
