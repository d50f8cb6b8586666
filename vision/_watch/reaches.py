"""A reach: an arm's poses from its coming to its going, boiled down to where it points back."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vision._layout import Point
from vision._shapes import Array

#: The share of a hand that is new in a frame as it comes or goes.
FRESH = 0.2
#: Seconds for which a hand may be lost to sight in the middle of a reach.
LOST = 0.13
#: Seconds that are too few for a reach of its own, during another and beside it.
PIECE = 0.6
#: By how much two people's arms plainly differ: in radians, and in logarithms of colour.
OTHER_WAY, OTHER_COLOUR = 0.7, 0.6
#: Places of a hand that are kept for one reach, and the seconds that one frame may stand for.
MOST_STOPS, LONGEST_FRAME = 60, 0.5


@dataclass(frozen=True, slots=True)
class Reach:
    """An arm came over the table and went again. Places are in the frames' pixels."""

    start: float
    end: float
    #: The hand where it came farthest, and a point further back along the arm.
    hand: Point
    root: Point
    #: Radians by which the way from `hand` to `root` may be off: much, if little of the arm showed.
    spread: float
    #: Where the hand was, and for how many seconds.
    stops: tuple[tuple[float, float, float], ...]
    #: Of the arm at `root`: logarithms of blue, green and red.
    colour: tuple[float, float, float] | None = None
    #: The hand went on out of the picture.
    beyond: bool = False
    #: Too little showed to tell it from a shadow or a shoulder, unless it changed something.
    faint: bool = False


class Pose(NamedTuple):
    """What is kept of a limb, in peek pixels."""

    seconds: float
    hand: Array
    root: Array
    length: float
    width: float
    cut: bool
    through: bool
    colour: Array
    #: It is well over the table; so is all of its hand; and how much of it has just moved.
    reaches: bool
    clear: bool
    fresh: float
    area: int


def joined(reaches: Sequence[Reach], size: float) -> list[Reach]:
    """A reach that goes on where another was lost is the same. `size` is the picture's diagonal."""
    whole: list[Reach] = []
    for reach in sorted(reaches, key=lambda one: one.start):
        begun = [one for one in whole if _goes_on_as(one, reach, size)]
        if begun:
            last = min(begun, key=lambda one: one.faint)
            clearer = min(last, reach, key=lambda one: (one.faint, one.start - one.end))
            stops = (*last.stops, *reach.stops)[-2 * MOST_STOPS :]
            end = max(last.end, reach.end)
            whole[whole.index(last)] = replace(clearer, start=last.start, end=end, stops=stops)
        else:
            whole.append(reach)
    return whole


def _goes_on_as(one: Reach, later: Reach, size: float) -> bool:
    piece = later.end <= one.end + LOST and later.end - later.start < PIECE
    stops = one.stops if piece else one.stops[-2:]
    apart = min(math.dist(stop[:2], later.stops[0][:2]) for stop in stops)
    in_time = piece or abs(later.start - one.end) <= LOST
    near = one.start < later.start and in_time and apart < size / 5
    return near and not _two_people(one, later)


def _two_people(one: Reach, other: Reach) -> bool:
    """Whether these are whole reaches from two sides, in two colours."""
    if any(reach.faint or reach.end - reach.start < PIECE for reach in (one, other)):
        return False
    a, b = (complex(*reach.root) - complex(*reach.hand) for reach in (one, other))
    colours = math.dist(one.colour or (0, 0, 0), other.colour or (0, 0, 0))
    return abs(cmath.phase(a * b.conjugate())) > OTHER_WAY and colours > OTHER_COLOUR


def reaches_of(poses: list[Pose], scale: float) -> list[Reach]:
    """An arm that comes in across one that is leaving may have been taken for it."""
    jumps = np.linalg.norm(np.diff([pose.root for pose in poses], axis=0), axis=1)
    for cut in np.argsort(-jumps)[:3] + 1:
        one, other = _reach(poses[:cut], scale), _reach(poses[cut:], scale)
        if _two_people(one, other):
            return [one, other]
    return [_reach(poses, scale)]


def _reach(poses: list[Pose], scale: float) -> Reach:
    times, hands, roots, lengths, widths, cut, through, colours, plain, clear, fresh, _ = map(
        np.array, zip(*poses, strict=True)
    )
    # With the hand out of the picture, either end of an arm may be its shoulder.
    slender = lengths / np.maximum(widths, np.median(widths)) * np.where(cut, 0.3, 1)
    out = lengths / lengths.max()
    best = np.flatnonzero(slender >= 0.8 * slender.max())
    ways = (roots - hands)[best]
    ways /= np.maximum(np.linalg.norm(ways, axis=1, keepdims=True), 1)
    usual = best[np.argmax(ways @ ways.sum(axis=0))]
    # A hand does its work where it is farthest out, and not on its way there.
    spans = np.minimum(np.diff(times, append=times[-1] + 0.1), LONGEST_FRAME) * out**2
    spans *= np.where(through, 0.1, 1)
    step = len(poses) // MOST_STOPS + 1
    stops = np.column_stack([hands / scale, spans * step])[::step]
    (x, y), (back_x, back_y) = (np.array([hands[usual], roots[usual]]) / scale).round().tolist()
    blue, green, red = colours[usual].astype(float).round(2).tolist()
    whole = plain & clear
    crosses = (plain & through & (lengths > 2.5 * widths)).sum() >= 3
    return Reach(
        start=float(times[0]),
        end=float(times[-1]),
        hand=(x, y),
        root=(back_x, back_y),
        spread=round(0.03 + 0.3 / max(float(slender[usual]), 0.3) ** 1.5, 3),
        stops=tuple((x, y, span) for x, y, span in stops.round(3).tolist()),
        colour=(blue, green, red),
        beyond=bool(through[out > 0.75].mean() > 0.45),
        faint=not (crosses or (whole.sum() >= 3 and fresh[whole].max() > FRESH)),
    )
