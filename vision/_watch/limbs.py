"""What one peek shows of arms."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision._shapes import Array

#: Peek pixels: the area of the least that is heeded, and of a hand with its wrist.
SMALLEST, HAND = 40, 150

_LINK = np.ones((5, 5), np.uint8)


@dataclass(frozen=True, eq=False)
class Limb:
    """Masks of a peek. A limb may be seen in pieces, if part of it has the table's colour."""

    solid: Array
    #: With its shadow, and all else that is only a little unlike the table.
    halo: Array

    @cached_property
    def points(self) -> Array:
        """As x + yj."""
        x, y = np.asarray(cv2.findNonZero(self.solid)).reshape(-1, 2).T
        return np.asarray(x + 1j * y)

    @property
    def area(self) -> int:
        return len(self.points)

    def root(self, depth: Array) -> complex:
        """Where it meets the picture's edge or a person, or comes nearest to that."""
        own = depth[self.solid > 0]
        return complex(self.points[own <= own.min() + 1].mean())


def limbs_in(solid: Array, changed: Array) -> list[Limb]:
    """Solid things that one change joins are one limb."""
    if cv2.countNonZero(solid) < SMALLEST:
        return []
    _count, labels = cv2.connectedComponents(cv2.dilate(cv2.max(solid, changed), _LINK))
    large = np.flatnonzero(np.bincount(labels[solid > 0]) >= SMALLEST)
    halos = ((labels == label).astype(np.uint8) for label in large)
    return [Limb(solid & halo, halo) for halo in halos]
