"""Follows each arm from its coming to its going, and tells which ones were at a place."""

import math
from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vision._nets.hands import find_hands
from vision._shapes import Array
from vision._watch.grid import FINE, Grid, box_around, grown, scaled_box
from vision._watch.people import Colour, Limb, People
from vision._watch.steady import Steadied

#: Seconds after which a reach is over: if its arm is not seen, and if it holds still.
LOST_FOR, STILL_FOR = 0.35, 2.5
#: Seconds for which it is remembered where hands were, and the most that one frame counts for.
REMEMBERED, LONGEST_FRAME = 40.0, 0.5
#: Diagonals: that an arm's root may move between frames, and that an arm at work is long at least.
ROOT_MOVES, AT_WORK = 0.35, 0.1
#: An arm has withdrawn at this share of its greatest length, and comes anew when so many diagonals
#: longer again.
WITHDRAWN, ANEW = 0.55, 0.06
#: Diagonals beyond the picture's rim at which whoever an arm points back at is taken to sit.
BEYOND = 0.12
#: Diagonals a second below which a hand pauses.
PAUSES = 0.25
#: What a place counts for under a sleeve, against one under a hand; and under an arm on the move.
SLEEVE, PASSING = 0.03, 0.3
#: How much of a hand a cell must hold to be under one.
HAND = 0.25
#: Poses after which an arm that never withdraws is a new reach.
MOST_POSES = 300
#: Times that a hand is sought on an arm, and the seconds between them.
HAND_TRIES, HAND_EVERY = 4, 0.19


@dataclass(frozen=True, slots=True)
class Arm:
    """Places are x + yj, in diagonals of the view from its middle."""

    #: Where it points back at, a little beyond the rim.
    root: complex
    #: Of its sleeve: lightness and two hues, as logarithms against the table's.
    colour: Colour | None = None
    #: Where else on the rim its hand paused, as at another's rack.
    fetched: complex | None = None
    #: That it made the change which names it.
    chance: float = 1.0


class Pose(NamedTuple):
    seconds: float
    root: complex
    tip: complex
    length: float
    colour: Colour
    attached: bool

    def pauses(self, last: "Pose") -> bool:
        return abs(self.tip - last.tip) < PAUSES * (self.seconds - last.seconds)


@dataclass(eq=False)
class Reaching:
    """One reach, perhaps still under way."""

    poses: list[Pose]
    cells: Array
    stirred: float
    #: It was over the table at first sight, and did not grow out of what rested there.
    sprang: bool
    over: bool = False
    #: The greatest of its poses', and the least since that.
    length: float = 0.0
    least: float = 0.0
    #: When the landmark model was asked for its hand, and whether it found that.
    asked: list[float] = field(default_factory=list)
    has_hand: bool = False
    _arm: tuple[int, Arm] | None = None

    @property
    def times(self) -> tuple[float, float]:
        """From when until when it was well over the table."""
        out = [pose.seconds for pose in self.poses if pose.length >= self.length / 4]
        return out[0], max(min(out[-1], self.stirred), out[0])

    @property
    def has_come(self) -> bool:
        """Whether its hand is well away from where it began, and so does not merely fidget."""
        first, now = self.poses[0], self.poses[-1]
        return now.length > AT_WORK and (abs(now.tip - first.tip) > AT_WORK / 2 or self.sprang)

    @property
    def stops(self) -> list[Pose]:
        """The poses in which its hand paused, well away from its root."""
        least = max(AT_WORK, WITHDRAWN * self.length)
        return [
            now for last, now in pairwise(self.poses) if now.length > least and now.pauses(last)
        ]

    @property
    def arm(self) -> Arm:
        if self._arm is None or self._arm[0] != len(self.poses):
            self._arm = (
                len(self.poses),
                _usual([p for p in self.poses if p.attached] or self.poses),
            )
        return self._arm[1]

    def add(self, pose: Pose) -> None:
        self.poses.append(pose)
        self.least = pose.length if pose.length >= self.length else min(self.least, pose.length)
        self.length = max(self.length, pose.length)

    def comes_anew(self, limb: Limb) -> bool:
        drew_back = self.length > AT_WORK and self.least < WITHDRAWN * self.length
        return (drew_back and limb.length > self.least + ANEW) or len(self.poses) > MOST_POSES


@dataclass(frozen=True)
class Touch:
    """When a place was handled, and for how many seconds by each reach."""

    seconds: float
    by: tuple[tuple[Reaching, float], ...] = ()


@dataclass(frozen=True)
class _Sighting:
    seconds: float
    #: The seconds that it counts for.
    lasted: float
    reach: Reaching
    #: Its cells, as flat indices, and how much of a hand is in each.
    cells: Array
    hands: Array


class Reaches:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._seconds = grid, -math.inf
        self._cover = grid.blank(False)
        self._sightings: deque[_Sighting] = deque()
        #: The latest, oldest first.
        self.all: list[Reaching] = []
        #: How many have ended, and the cells in which a hand pauses in the latest frame.
        self.ended, self.paused = 0, grid.blank(False)

    @property
    def under_way(self) -> list[Reaching]:
        return [one for one in self.all if not one.over]

    def see(self, view: Steadied, people: People) -> None:
        now, free = view.seconds, self.under_way
        lasted, self._seconds = min(now - self._seconds, LONGEST_FRAME), now
        self.paused, before = self._grid.blank(False), list(free)
        for limb in sorted(people.limbs, key=lambda limb: -limb.cells.sum()):
            pose, reach = (
                Pose(now, limb.root, limb.tip, limb.length, limb.colour, limb.attached),
                None,
            )
            near = grown(limb.cells, 2)
            same = [one for one in free if abs(one.poses[-1].root - limb.root) < ROOT_MOVES]
            if overlaps := [(n, one) for one in same if (n := (one.cells & near).sum())]:
                free.remove(reach := max(overlaps, key=lambda pair: pair[0])[1])
                reach.over = reach.comes_anew(limb) or now - reach.stirred > STILL_FOR
            if reach is None or reach.over:
                if not limb.stirs:
                    continue
                sprang = bool((limb.cells & self._cover).sum() < limb.cells.sum() / 3)
                self.all.append(reach := Reaching([], limb.cells, now, sprang))
            reach.add(pose)
            reach.cells, reach.stirred = limb.cells, now if limb.stirs else reach.stirred
            cells = np.flatnonzero(limb.cells).astype(np.uint16)
            hands = self._hands(limb, people).flat[cells].astype(np.float16)
            last = reach.poses[-2:][0]
            counts = lasted * (1 if pose.pauses(last) or last is pose else PASSING)
            self._sightings.append(_Sighting(now, counts, reach, cells, hands))
            if reach.has_come and pose.pauses(last):
                self.paused.flat[cells[hands > HAND]] = True
            if reach.has_come and (pose.pauses(last) or pose.length < last.length):
                self._seek_hand(view, reach, limb)
        for reach in free:
            reach.over = now - reach.poses[-1].seconds > LOST_FOR
        self._cover = people.cover
        self.ended += sum(one.over for one in before)
        while self._sightings and now - self._sightings[0].seconds > REMEMBERED:
            self._sightings.popleft()
        self.all = [one for one in self.all if now - one.stirred < 2 * REMEMBERED]

    def at(self, place: Array, since: float, until: float) -> Touch:
        """Who handled some cells between two times. With nobody seen, it was at `until`."""
        weights, last = Counter[Reaching](), dict[Reaching, tuple[float, float]]()
        for one in self._sightings:
            if since < one.seconds <= until and (there := place.flat[one.cells]).any():
                share = float((one.hands[there] + SLEEVE).sum(dtype=float) / place.sum())
                weights[one.reach] += share * one.lasted  # type: ignore[assignment]
                most, _ = last.get(one.reach, (0, 0))
                if share > most / 2:
                    last[one.reach] = (max(share, most), one.seconds)
        by = tuple(weights.most_common())
        return Touch(last[by[0][0]][1], by) if by else Touch(until)

    def _hands(self, limb: Limb, people: People) -> Array:
        """Where the network sees no hand on an arm, that is at its tip."""
        return np.asarray((people.hands + self._grid.near(limb.tip, 0.06)) / 2)

    def _seek_hand(self, view: Steadied, reach: Reaching, limb: Limb) -> None:
        grid, asked = self._grid, reach.asked
        waits = asked and view.seconds - asked[-1] < HAND_EVERY
        if not (reach.has_hand or waits or len(asked) >= HAND_TRIES):
            # Its tip may be something that it holds.
            cells = limb.cells & grid.near(limb.tip, 1 if len(asked) % 2 else 0.2)
            box = scaled_box(box_around(cells, round(0.05 * grid.diagonal)), FINE, FINE)
            reach.has_hand = bool(find_hands(view.fine[box], 128 * 128))
            asked.append(view.seconds)


def _usual(poses: list[Pose]) -> Arm:
    """The middling one of some poses, in which a short one counts for little."""
    weights = np.array([min(pose.length, 2 * AT_WORK) ** 2 + 1e-6 for pose in poses])
    back = np.array([(pose.root - pose.tip) / (abs(pose.root - pose.tip) + 0.05) for pose in poses])
    roots = np.array([pose.root for pose in poses]) + BEYOND * back
    values = np.column_stack([roots.real, roots.imag, [pose.colour for pose in poses]])
    x, y, *colour = (
        np.quantile(values, 0.5, 0, weights=weights, method="inverted_cdf").round(2).tolist()
    )
    return Arm(complex(x, y), tuple(colour))
