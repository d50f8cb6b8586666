"""The shape of an arm in one peek: where its hand is, and which way it points back."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision._shapes import Array

#: Peek pixels: the area of the smallest hand, and the width of the rings that measure an arm.
SMALLEST, RING = 40, 4
#: Peek pixels from the edge at which an arm may end: a dark sleeve is lost against a dark floor.
GAP = 13
#: Peek pixels: what reaches no deeper into the picture is somebody who sits there.
SHALLOW = 7
#: Peek pixels from the edge within which heads and shoulders sway.
BODY = 18
#: What is this many times as wide as the arm so far is the body, or another arm.
SWELLS = 1.9


@dataclass(frozen=True, eq=False)
class Limb:
    """In peek pixels."""

    mask: Array
    hand: Array
    #: The point of its middle line that is farthest from the hand.
    root: Array
    #: Where it comes into the picture.
    entry: Array
    width: float
    #: It touches the picture's edge, and not merely nearly.
    attached: bool
    #: The edge runs through the hand, or through its very end: the hand is beyond it.
    cut: bool
    through: bool
    #: How far it sticks out from the edge or from a body, and how far it comes into the picture.
    length: float
    depth: float

    @property
    def is_arm(self) -> bool:
        """And not a head or a shoulder at the picture's edge."""
        return self.depth > BODY or self.length > 1.2 * self.width

    @property
    def sleeve(self) -> Array:
        """Places on its middle line, far from the hand."""
        return np.asarray(self.root + np.linspace(0, 0.25, 5)[:, None] * (self.hand - self.root))

    def distances(self, points: Array) -> Array:
        """From its middle line."""
        along = self.hand - self.entry
        share = np.clip((points - self.entry) @ along / max(along @ along, 1), -0.5, 1.2)
        return np.asarray(np.linalg.norm(points - self.entry - share[:, None] * along, axis=1))


def blobs(solid: Array, depth: Array) -> list[Array]:
    """The parts of a mask that come in from the edge, the largest first."""
    _count, labels, stats, _centres = cv2.connectedComponentsWithStats(solid)
    areas = stats[1:, cv2.CC_STAT_AREA]
    masks = (labels == index + 1 for index in np.argsort(-areas) if areas[index] >= SMALLEST)
    return [m.astype(np.uint8) for m in masks if depth[m].min() <= GAP and depth[m].max() > SHALLOW]


def contacts(mask: Array, depth: Array) -> list[Array]:
    """The points of each place where a blob meets the edge, or comes nearest to it."""
    rim = mask & (depth <= depth[mask > 0].min() + 1)
    count, labels = cv2.connectedComponents(cv2.dilate(rim, np.ones((7, 7), np.uint8)))
    return [points_of(rim & (labels == label)) for label in range(1, count)]


def points_of(mask: Array) -> Array:
    return np.asarray(cv2.findNonZero(mask), float).reshape(-1, 2)


def measure(mask: Array, depth: Array, entered: Array | None = None) -> Limb:
    """`entered` is where this arm came into the picture a moment ago."""
    points, places = points_of(mask), contacts(mask, depth)
    contact = max(places, key=len)
    if entered is not None:
        contact = min(places, key=lambda one: np.linalg.norm(one - entered, axis=1).min())
    away = np.linalg.norm(points[:, None] - contact[:: len(contact) // 6 + 1], axis=2).min(axis=1)
    tip = points[away >= away.max() - 2].mean(axis=0)
    rings = (np.linalg.norm(points - tip, axis=1) / RING).astype(int)
    widths = np.bincount(rings) / RING
    depths = depth[mask > 0]

    # The hand is as long as it is wide. From the wrist on, the arm keeps its width.
    wrist = next((i for i in range(2, len(widths)) if i * RING >= widths[: i + 1].max()), 2)
    wrist = max(wrist, rings.min() + 1)
    hand, width = points[rings < wrist].mean(axis=0), float(widths[: wrist + 1].max())
    at_the_edge = rings[depths <= depths.min() + 1]
    swollen = np.flatnonzero(widths[wrist:] > SWELLS * width) + wrist
    free = min([*at_the_edge[at_the_edge >= wrist], *swollen, len(widths)]) - 1
    entry = contact.mean(axis=0)
    root, length = entry, max(float(away.max()) - width / 2, 1)
    # What lies along the edge does not point at the middle of where it touches that.
    length *= min(1, 1.5 * width / (1 + np.linalg.norm(np.ptp(contact, axis=0))))
    if free * RING > 2.2 * width and (last := rings == free).any():
        root = points[last].mean(axis=0)
        length = float(np.linalg.norm(hand - root))
    attached = bool(depths.min() <= 1)
    cut = attached and bool(at_the_edge.min() < wrist - 1)
    through = cut and bool(at_the_edge.min() <= rings.min() + 1)
    return Limb(mask, hand, root, entry, width, attached, cut, through, length, float(depths.max()))
