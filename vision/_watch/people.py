"""Where people sit in the picture: at its edge, where outlines keep shifting a little."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision._shapes import Array
from vision._watch.foreground import Field

#: Seconds between the two peeks that are compared: a slow sway shows only over so long.
SWAY = 0.35
#: What is left of a change's weight after one more comparison, and the weight that means a person.
FADES, FIDGETS = 0.97, 2.2
#: Peek pixels from the edge that a person's outline may come.
FARTHEST = 34
#: The share of the picture that people fill at most.
LARGEST = 0.35

#: Peek pixels that a person sways, and the share of a change that is left when that is taken out.
LEANS, SWAYED = 9, 0.3

_SHIFTS = np.mgrid[-LEANS : LEANS + 1, -LEANS : LEANS + 1].reshape(2, -1, 1)
_BODY, _FENCE, _AROUND = (np.ones((side, side), np.uint8) for side in (7, 9, 13))


def less_sway(solid: Array, table: Array, now: Array, field: Field) -> Array:
    """Without the slivers at the edge that are only a shifted piece of the earlier picture."""
    if not cv2.countNonZero(solid):
        return solid
    count, labels = cv2.connectedComponents(solid)
    rows, columns = np.nonzero(solid)
    labels, kept = labels[rows, columns], solid.copy()
    for label in range(1, count):
        ys, xs = rows[labels == label], columns[labels == label]
        if field.depth[ys, xs].max() > FARTHEST:
            continue
        y, x = (one[:: len(one) // 24 + 1] for one in (ys, xs))
        at = np.ravel_multi_index((y + _SHIFTS[0], x + _SHIFTS[1]), solid.shape, mode="clip")
        misfits = np.abs(table.reshape(3, -1)[:, at] - now[:, None, y, x]).sum(axis=(0, 2))
        # Outside the play area, an arm that is on its way shows in the earlier picture too.
        inside = field.inside.flat[at].all(axis=1)
        if misfits[inside].min(initial=math.inf) < SWAYED * misfits[len(misfits) // 2]:
            kept[ys, xs] = 0
    return kept


class People:
    def __init__(self, field: Field, planes: Array) -> None:
        self._field = field
        self._earlier: tuple[float, Array] = (-math.inf, planes)
        self._unrest = np.zeros(field.depth.shape, np.float32)
        #: What came swiftly, and is still there.
        self._swift = np.zeros_like(field.inside)
        #: Their outlines in peek pixels, and ones within those.
        self.outlines: list[Array] = []
        self.mask: Array = np.zeros_like(field.inside)
        #: Peek pixels from them or from the picture's edge, which is where an arm begins.
        self.depth: Array = field.depth

    def see(self, planes: Array, changed: Array, seconds: float) -> None:
        """`changed` is where the planes differ from the table's when it last rested."""
        field, (then, earlier) = self._field, self._earlier
        self._swift &= changed
        if seconds - then < SWAY:
            return
        self._earlier = (seconds, planes)
        differs = field.differs(field.relit(earlier, planes), planes)
        # A sway leaves slivers. Anything thicker is an arm or a shadow, and spoils the comparison.
        if (thick := cv2.erode(differs, _BODY)).any():
            _count, labels = cv2.connectedComponents(cv2.dilate(differs, _FENCE))
            self._swift |= differs & np.isin(labels, labels[thick > 0])
            return
        # An arm that hovers looks like a sway, so nothing is learned around it.
        free = 1 - cv2.dilate(self._swift, _AROUND)
        differs[field.depth > FARTHEST] = 0
        differs = cv2.dilate(differs, np.ones((5, 5), np.uint8))
        self._unrest = np.where(free, FADES * self._unrest + differs, self._unrest)
        self._outline()

    def _outline(self) -> None:
        depth, restless = self._field.depth, (self._unrest > FIDGETS).astype(np.uint8)
        if not (restless.any() or self.outlines):
            return
        # Only a person's outline changes. What that cuts off from the table is the person.
        fenced = cv2.morphologyEx(restless | (depth <= 1), cv2.MORPH_CLOSE, _FENCE)
        fenced = cv2.dilate(fenced, np.ones((3, 3), np.uint8))
        _count, labels = cv2.connectedComponents(1 - fenced, connectivity=4)
        table = labels == labels.flat[depth.argmax()]
        solid = cv2.morphologyEx(
            (~table).astype(np.uint8) & self._field.inside, cv2.MORPH_OPEN, _BODY, borderValue=(0,)
        )
        contours: Sequence[Array] = cv2.findContours(
            solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )[0]
        self.outlines = [
            one[:, 0]
            for one in contours
            if depth[one[:, 0, 1], one[:, 0, 0]].min() <= 2
            and cv2.contourArea(one) < LARGEST * depth.size
        ]
        self.mask = np.zeros_like(self.mask)
        for outline in self.outlines:
            cv2.fillPoly(self.mask, [outline], (1,))
        bodies = cv2.erode(self.mask, _BODY)
        self.depth = np.minimum(depth, cv2.distanceTransform(1 - bodies, cv2.DIST_L2, 3))
