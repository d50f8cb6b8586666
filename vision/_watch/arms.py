"""Knows whether hands are over the table, and keeps the peeks that show them until it rests."""

import math

import cv2
import numpy as np

from vision._layout import Outline
from vision._shapes import Array
from vision._watch.foreground import FAINTEST, Field, Peek, has_gone, solid
from vision._watch.hindsight import Moment, reaches_in
from vision._watch.limbs import HAND, SMALLEST, Limb, limbs_in
from vision._watch.people import People, less_sway
from vision._watch.reaches import TOUCH, Reach

#: Peek pixels from the edge within which heads and shoulders sway.
BODY = 18
#: Peek pixels from the edge at which an arm may end: a dark sleeve is lost against a dark floor.
GAP = 10
#: Peek pixels that an arm comes into the picture at the least.
DEEP = 10
#: Seconds of holding still after which an arm merely lies there; and a hand among the heads.
PARKED, HOLDS = 4.0, 1.0
#: The share of a hand that stays in its place while it hovers.
STAYS = 0.5
#: Seconds that an arm takes to come.
COMING = 0.8
#: Peek pixels of a limb that change when it moves at all, and as no head or shoulder does.
STIRS, SWIFT = 12, 50
#: What is this many times smaller than an arm that was just there is what the arm left behind,
#: unless it touches the picture's edge.
SHRUNK = 3
#: The share of the picture that changes when the light, the lens or the camera is interfered with.
UPSET = 0.45
#: Peeks that are kept while the table does not rest, and reaches.
MOST_MOMENTS, MOST_REACHES = 120, 60


class Arms:
    """Watches the peeks of one camera. Tell it whenever the table is at rest."""

    def __init__(self, peek: Peek, area: Outline | None) -> None:
        self._field = Field(peek, area)
        self._people = People(self._field, peek.planes)
        #: The planes of the table when it last rested, and of the latest peek.
        self._table = self._now = peek.planes
        #: The camera's first three peeks, of which the first table is the median.
        self._first: list[Array] = []
        self._moving: Array = self._field.inside * 0
        self._last_moved = np.full(self._moving.shape, -math.inf)
        self._moments: list[Moment] = []
        self._reaches: list[Reach] = []
        self._limbs: list[Limb] = []
        #: When an arm last moved, and its area then.
        self._moved, self._area = -math.inf, 0
        #: Whether it touched the picture's edge then, so that nothing which does not is that arm.
        self._attached = False
        #: The arms as they last moved.
        self._hands: list[Limb] = []
        #: Whether a hand is over the table, and has not merely come to lie there.
        self.at_work = False
        #: Whether an arm is over the table at all.
        self._lying = False

    @property
    def calm(self) -> bool:
        """Whether nothing at all differs from the frame before, but for people."""
        return not (self._moving > self._people.mask).any()

    @property
    def stirring(self) -> bool:
        """Whether the picture differs from the frame before, away from where people sit."""
        thick = cv2.erode(self._moving, np.ones((4, 4), np.uint8))  # a shake leaves thin lines
        return bool((self._field.depth[thick > self._people.mask] > BODY).any())

    @property
    def have_left(self) -> bool:
        """Whether arms have been over the table since it last rested, and none is now."""
        return self._moved > -math.inf and not self._lying

    @property
    def people(self) -> tuple[Outline, ...]:
        """Where somebody sits, in the frames' pixels."""
        outlines = ((one / self._field.scale).round().tolist() for one in self._people.outlines)
        return tuple(tuple((x, y) for x, y in outline) for outline in outlines)

    def see(self, peek: Peek, seconds: float) -> None:
        field, before, now = self._field, self._now, peek.planes
        if len(self._first) < 3:  # a camera's very first picture is often unlike the rest
            self._first.append(now)
            self._table = np.median(self._first, axis=0) if len(self._first) == 3 else self._table
        table = field.relit(self._table, now)
        changed = field.differs(table, now, FAINTEST)
        self._now, self._moving = now, field.differs(field.relit(before, now), now)
        opaque = changed * 0
        if SMALLEST <= cv2.countNonZero(changed) <= UPSET * cv2.countNonZero(field.inside):
            opaque = solid(table, now, changed) & (self._people.depth > 0)
            opaque = less_sway(opaque, table, now, field)
        self._limbs = limbs_in(opaque, changed)
        self._last_moved[cv2.dilate(self._moving, np.ones((5, 5), np.uint8)) > 0] = seconds
        self._heed(table, seconds)
        if self._limbs or (self._moments and self._moments[-1].solid.any()):
            self._keep(Moment(seconds, now.astype(np.uint8), changed, opaque))
        self._people.see(now, changed, seconds)

    def rested(self) -> list[Reach]:
        """Take the latest peek for the table. Gives the reaches since the last that was."""
        self._look_back(self._now)
        reaches, self._reaches, self._first = self._reaches, [], [self._now] * 3
        self._moved, self._area, self.at_work, self._lying = -math.inf, 0, False, False
        return reaches

    def drift(self) -> bool:
        """The table seems to rest still. Gives whether a hand came and went at its very edge."""
        known = len(self._reaches)
        times = [moment.seconds for moment in self._moments] if self._limbs else []
        if not times or times[-1] - times[0] > PARKED:
            self._look_back(self._now)
        return len(self._reaches) > known

    def _heed(self, table: Array, seconds: float) -> None:
        """Tell arms from what they have left behind, and from what was there before they came."""
        depth, moved, arms, attached, hands = self._field.depth, 0, [], True, []
        for limb in self._limbs:
            deepest = depth[limb.solid > 0].max()
            if deepest >= DEEP and self._people.depth[limb.halo > 0].min() <= GAP:
                touches = bool(depth[limb.solid > 0].min() <= TOUCH)
                arms.append((limb, deepest > BODY, touches))
                if np.sum(limb.solid & self._moving) >= (STIRS if deepest > BODY else SWIFT):
                    moved, attached = max(moved, self._fresh(limb, seconds)), attached and touches
                    hands.append(limb)
        if moved:
            self._moved, self._area = seconds, max(moved, self._area * self.at_work)
            self._attached, self._hands = attached, hands
        still = seconds - self._moved
        self._lying = bool(moved) or any(
            (deep or still < HOLDS or self._hovers(limb))
            and (fresh := self._fresh(limb, self._moved))
            and (touches or (not self._attached and SHRUNK * fresh > self._area))
            and not has_gone(table, self._now, limb.solid)
            for limb, deep, touches in arms
        )
        self.at_work = self._lying and still < PARKED

    def _hovers(self, limb: Limb) -> bool:
        """Whether it is a hand that came swiftly and has stayed, where nobody sits."""
        if 3 * np.sum(limb.solid & self._people.mask) > limb.area:
            return False
        shared = ((np.sum(limb.solid & hand.solid), hand.area) for hand in self._hands)
        return any(both > STAYS * max(area, limb.area) for both, area in shared)

    def _fresh(self, limb: Limb, seconds: float) -> int:
        """The area of a limb that came in the moments before this one, if that is a hand's."""
        area = int(np.sum(self._last_moved[limb.solid > 0] > seconds - COMING))
        return area if area >= HAND else 0

    def _keep(self, moment: Moment) -> None:
        if len(self._moments) >= MOST_MOMENTS:
            usual = np.median([one.planes for one in self._moments[::8]], axis=0)
            self._look_back(usual.astype(np.float32))
        self._moments.append(moment)

    def _look_back(self, table: Array) -> None:
        moments, self._moments = self._moments, []
        found = reaches_in(moments, self._table, table, self._field, self._people.depth)
        self._reaches, self._table = [*self._reaches, *found][-MOST_REACHES:], table
