"""Follows arms from peek to peek, and tells of each reach once it is over."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from vision._layout import Outline
from vision._shapes import Array
from vision._watch.foreground import SETTLES, Foreground, Peek
from vision._watch.limbs import BODY, SMALLEST, Limb, blobs, measure, points_of
from vision._watch.people import People
from vision._watch.reaches import FRESH, MOST_STOPS, Pose, Reach, reaches_of

#: Peek pixels by which a hand that holds still may wander.
WANDER = 5
#: Peek pixels into the picture that a reach must come, and the middle of its hand.
DEEP, CLEAR = 13, 10
#: Seconds of holding still after which an arm merely lies there, and after which it is furniture.
PARKED, FURNITURE = 4.0, 20.0
#: Peek pixels of a limb that change when it moves at all, and when it comes over the table.
STIRS, SWIFT = 12, 100
#: Peek pixels along the edge that an arm slides at most from one frame to the next.
SLIDES = 25
#: Peek pixels that a hand and its wrist cover at the least.
HAND = 170
#: Peek pixels across: nobody's hand is wider.
WIDEST = 52
#: The share of the picture that changes when the light, the lens or the camera is interfered with.
UPSET = 0.45


@dataclass(eq=False)
class _Arm:
    limb: Limb
    #: When the hand last moved, and to where.
    moved: float
    place: Array | None = None
    #: It has touched the picture's edge.
    attached: bool = False
    #: It has been seen to move, so it is no thing that was left lying.
    alive: bool = False
    #: Much of it has moved at once, as no head or shoulder does.
    swift: bool = False
    #: The reach under way.
    poses: list[Pose] = field(default_factory=list)


class Arms:
    """Watches the peeks of one camera."""

    def __init__(self, peek: Peek, area: Outline | None) -> None:
        self._foreground, self._scale = Foreground(peek, area), peek.scale
        self._arms: list[_Arm] = []
        self._over: list[Reach] = []
        self._people = People(self._foreground)

    @property
    def calm(self) -> bool:
        """Whether nothing at all differs from the frame before, but for people."""
        return not (self._foreground.moving > self._people.mask).any()

    @property
    def stirring(self) -> bool:
        """Whether the picture differs from the frame before, away from where people sit."""
        ground = self._foreground
        thick = cv2.erode(ground.moving, np.ones((4, 4), np.uint8))  # a shake leaves thin lines
        return bool((ground.depth[thick > self._people.mask] > BODY).any())

    @property
    def people(self) -> tuple[Outline, ...]:
        """Where somebody sits, in the frames' pixels."""
        outlines = ((one / self._scale).round().tolist() for one in self._people.outlines)
        return tuple(tuple((x, y) for x, y in outline) for outline in outlines)

    @property
    def at_work(self) -> bool:
        """Whether a hand is over the table, and has not merely come to lie there."""
        return any(
            a.alive and a.poses and a.poses[-1].reaches and a.limb.is_arm for a in self._arms
        )

    @property
    def lying(self) -> bool:
        """Whether an arm lies on the table."""
        return any(arm.alive and arm.limb.depth > BODY for arm in self._arms)

    def take(self) -> list[Reach]:
        """The reaches that have ended since the last call."""
        over, self._over = self._over, []
        return over

    def see(self, peek: Peek, seconds: float) -> None:
        ground = self._foreground
        ground.see(peek, seconds)
        changed = cv2.countNonZero(ground.changed)
        visible = SMALLEST <= changed <= UPSET * cv2.countNonZero(ground.inside)
        limbs = self._follow(ground.solid(), seconds) if visible else {}
        before = self._arms
        self._arms = [arm for arm, limb in limbs.items() if self._goes_on(arm, limb, seconds)]
        for arm in before:
            if arm not in self._arms:
                self._end(arm)
        masks = [arm.limb.mask for arm in self._arms]
        ground.learn(seconds, np.max(masks, axis=0) if masks else None)
        self._people.see(seconds, arms=any(arm.swift for arm in self._arms))

    def _follow(self, solid: Array, seconds: float) -> dict[_Arm, Limb]:
        depth, found = self._people.depth, dict[_Arm, Limb]()
        parts = blobs(solid & (depth > 0), depth)
        heirs = {arm: _heir(arm.limb, parts) for arm in self._arms}
        for number, blob in enumerate(parts):
            owners = _distinct([arm for arm in heirs if heirs[arm] == number])
            for index, part in enumerate(_parted(blob, owners) if len(owners) > 1 else [blob]):
                if cv2.countNonZero(part) < SMALLEST:
                    continue
                limb = measure(part, depth, owners[index].limb.entry if owners else None)
                if limb.width <= WIDEST:
                    found[owners[index] if owners else _Arm(limb, seconds)] = limb
        return found

    def _goes_on(self, arm: _Arm, limb: Limb, seconds: float) -> bool:
        ground = self._foreground
        area, moving = int(limb.mask.sum()), int((limb.mask & ground.moving).sum())
        stirs = moving >= STIRS
        shrunk = any(pose.area > 3 * area for pose in arm.poses)
        let_go = shrunk or (arm.attached and not limb.attached)
        if (let_go and not stirs) or ground.has_gone(limb.mask):
            return False  # what shows now was left behind
        arm.swift |= moving >= SWIFT and limb.is_arm
        arm.limb, arm.attached = limb, arm.attached or limb.attached
        if arm.place is None:
            arm.place, arm.alive = limb.hand, stirs and limb.attached
        elif stirs and np.linalg.norm(limb.hand - arm.place) > WANDER:
            arm.moved, arm.place, arm.alive = seconds, limb.hand, True
        still = seconds - arm.moved
        # Somebody who sits at the edge is in view between one reach and the next.
        withdrawn = not limb.is_arm and any(pose.length > 3 * limb.width for pose in arm.poses)
        if still >= PARKED or withdrawn or len(arm.poses) > 20 * MOST_STOPS:
            self._end(arm)
        else:
            plain = area >= HAND and limb.depth >= DEEP * (2 if limb.cut else 1)
            plain = plain and limb.length > limb.width * (1 if limb.cut else 0.3)
            x, y = limb.hand.round().astype(int)
            clear = not limb.cut and bool(ground.depth[y, x] >= CLEAR)
            shape = limb.hand, limb.root, limb.length, limb.width, limb.cut, limb.through
            colour = ground.colour_at(limb.sleeve)
            arm.poses.append(Pose(seconds, *shape, colour, plain, clear, moving / area, area))
        return still < (
            FURNITURE if arm.alive and limb.is_arm else PARKED if arm.alive else SETTLES
        )

    def _end(self, arm: _Arm) -> None:
        poses, arm.poses = sorted(arm.poses, key=lambda pose: pose.seconds), []
        if arm.alive and len(poses) >= 2:
            self._over += reaches_of(poses, self._scale)


def _heir(limb: Limb, parts: list[Array]) -> int | None:
    """Which blob is this limb a moment later, or has swallowed it."""
    grown = cv2.dilate(limb.mask, np.ones((7, 7), np.uint8))
    shared = [cv2.countNonZero(grown & part) for part in parts]
    x, y = limb.entry.round().astype(int)
    # A hand that draws back leaves tiles where it was, so its root counts for more.
    around = np.s_[max(y - SLIDES, 0) : y + SLIDES, max(x - SLIDES, 0) : x + SLIDES]
    rooted = [
        count * (4 if part[y, x] else int(part[around].any()))
        for count, part in zip(shared, parts, strict=True)
    ]
    return int(np.argmax(rooted)) if any(rooted) else None


def _distinct(arms: list[_Arm]) -> list[_Arm]:
    """Of those that have run into one blob, the arms that came in at different places."""
    kept: list[_Arm] = []
    for arm in sorted(arms, key=lambda arm: -arm.limb.length):
        plain = any(pose.reaches and pose.fresh > FRESH for pose in arm.poses)
        twin = next((one for one in kept if not (plain and _apart(one.limb, arm.limb))), None)
        if twin:  # it was seen in pieces
            twin.poses += arm.poses
            twin.alive, arm.poses = twin.alive or arm.alive, []
        else:
            kept.append(arm)
    return kept


def _apart(one: Limb, other: Limb) -> bool:
    far = np.linalg.norm(one.entry - other.entry) > one.width + other.width
    return bool(far and one.attached and other.attached)


def _parted(blob: Array, arms: list[_Arm]) -> list[Array]:
    """Arms that touch or cross: each keeps what lies nearest to where it was."""
    points = points_of(blob)
    nearest = np.argmin([arm.limb.distances(points) for arm in arms], axis=0)
    labels = np.full(blob.shape, -1)
    labels[blob > 0] = nearest
    return [(labels == index).astype(np.uint8) for index in range(len(arms))]
