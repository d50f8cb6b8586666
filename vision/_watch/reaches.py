"""A reach: an arm's poses from its coming to its going, boiled down to where it points back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision._layout import Point
from vision._shapes import Array
from vision._watch.foreground import Field
from vision._watch.limbs import HAND, Limb

#: Colours that stand for those of a limb.
PALETTE = 24
#: Peek pixels into the picture that a plain reach comes, and within which a limb meets an edge.
DEEP, TOUCH = 15, 2
#: Seconds for which it is so far in, at the least.
BRIEFEST = 0.28
#: How steady a hand is at some moment and a passing shadow is not, in peeks so many seconds apart.
PAUSES, FLUENT = 0.5, 0.15
#: Places of a hand that are kept for one reach.
MOST_STOPS = 60

Colour = tuple[float, float, float]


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
    #: Of the arm at `root`: logarithms of blue, green and red, less those of the table.
    colour: Colour | None = None
    #: The hand went on out of the picture.
    beyond: bool = False
    #: Too little showed to tell it from a shadow or a shoulder, unless it changed something.
    faint: bool = False
    #: As `colour`, of the hand.
    skin: Colour | None = None
    #: Places that were seen to change before it paused, or only after: another hand did that.
    spared: tuple[Point, ...] = ()
    #: Places near its hand that did not show as they were again, before another hand paused.
    hid: tuple[Point, ...] = ()


@dataclass(frozen=True, eq=False)
class Pose:
    """A limb in one of a row of peeks."""

    number: int
    seconds: float
    #: Seconds until the next peek.
    lasts: float
    limb: Limb
    #: Of each of its points.
    colours: Array
    #: From 0 to 1: how much of it is the same in the peek before, or in the one after.
    steady: float
    #: The light has changed over much of the picture, so that a shadow may look solid.
    dusk: bool

    @cached_property
    def rank(self) -> float:
        """How well it shows an arm at work."""
        return float((self.steady + 0.1) * self.limb.area**0.25)

    @cached_property
    def core(self) -> Array:
        """Which of its points are not at its outline, where colours mix with the table's."""
        core = cv2.erode(self.limb.solid, np.ones((3, 3), np.uint8))[self.limb.solid > 0] > 0
        return np.asarray(core if core.any() else ~core)

    @cached_property
    def palette(self) -> Array:
        colours = self.colours[self.core]
        return np.asarray(colours[np.linspace(0, len(colours) - 1, PALETTE).astype(int)])

    def colour(self, chosen: Array) -> Colour | None:
        if not (chosen & self.core).any():
            return None
        blue, green, red = np.median(self.colours[chosen & self.core], axis=0).tolist()
        return round(blue, 2), round(green, 2), round(red, 2)


def reach_of(poses: Sequence[Pose], field: Field, depth: Array) -> Reach:
    """`depth` is in peek pixels from the picture's edge or from people."""
    poses = sorted(poses, key=lambda pose: pose.seconds)
    key = max(poses, key=lambda pose: (pose.steady + 0.1) ** 2 * pose.limb.area)
    points, there = key.limb.points, key.limb.solid > 0
    width = 2 * float(cv2.distanceTransform(key.limb.solid, cv2.DIST_L2, 3).max())
    width = min(width, 2 * key.limb.area**0.5)

    # The hand is at the end that is away from where the arm meets the edge, and was first seen.
    middle = points.mean()
    onward = middle - (poses[0].limb.points.mean() + poses[-1].limb.points.mean()) / 2
    onward += (middle - key.limb.root(depth)) * (1 if depth[there].min() <= TOUCH else 0.1)
    along = (points * np.conj(onward)).real / max(abs(onward), 1e-6)
    fingers = along >= along.max() - 0.8 * width
    hand = points[fingers].mean()
    backs = np.array([_far_end(pose.limb.points, hand, 0.25) for pose in poses]) - hand
    weights = np.abs(backs) ** 2 * (np.abs(np.angle(-backs * np.conj(onward))) < 1) + 1e-6
    back = backs @ weights / weights.sum()
    root, length = hand + back, max(abs(back), 1)

    tips = np.array([_far_end(pose.limb.points, root + back, 0, width * 0.6) for pose in poses])
    out = np.abs(tips - root - back)
    # A hand does its work where it pauses and is farthest out, and not on its way there.
    spans = (out / max(out.max(), 1)) ** 4 * [p.lasts * (0.2 + 0.8 * p.steady) for p in poses]
    step = len(poses) // MOST_STOPS + 1
    stops = np.column_stack([tips.real / field.scale, tips.imag / field.scale, spans * step])

    beyond = bool(np.mean(field.depth[there][along >= along.max() - 3] <= TOUCH + 1) > 0.4)
    # A hand that went out of the picture shows on its way there.
    handed = poses[0] if beyond else key
    at_the_hand = np.abs(handed.limb.points - (tips[0] if beyond else hand)) < 0.6 * width
    away = np.abs(points - hand)
    return Reach(
        start=poses[0].seconds,
        end=poses[-1].seconds,
        hand=_point(hand / field.scale),
        root=_point(root / field.scale),
        spread=round(0.03 + 0.3 / max(float(length) / width, 0.3) ** 1.5, 3),
        stops=tuple((x, y, span) for x, y, span in stops[::step].round(3).tolist()),
        colour=key.colour(away >= 0.8 * away.max()),
        beyond=beyond,
        faint=_is_faint(poses, field),
        skin=handed.colour(at_the_hand),
    )


def _is_faint(poses: Sequence[Pose], field: Field) -> bool:
    large = [pose for pose in poses if pose.limb.area >= HAND]
    deep = sum(pose.lasts for pose in large if field.depth[pose.limb.solid > 0].max() >= DEEP)
    passes = all(pose.steady < PAUSES and pose.lasts <= FLUENT for pose in large)
    return bool(deep < BRIEFEST or passes or 8 * sum(p.dusk for p in poses) > len(large))


def _far_end(points: Array, start: complex, share: float, pixels: float = 0) -> complex:
    """The middle of the points that are farthest from `start`, give or take so much."""
    away = np.abs(points - start)
    return complex(points[away >= away.max() * (1 - share) - pixels].mean())


def _point(place: complex) -> Point:
    return round(place.real), round(place.imag)
