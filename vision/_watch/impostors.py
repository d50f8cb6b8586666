"""What passes for a reach and is none: a head that sways, or tiles that lay there for a moment."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision._layout import Outline
from vision._photo.loading import Photo
from vision._watch.differences import Glance
from vision._watch.hands import GRASP
from vision._watch.pile import NEARBY, QUICKEST, Pile
from vision._watch.reaches import Reach

#: Tile sizes a second that a hand makes at the least, on its way in or out.
DARTS = 6.0
#: The share of the picture that it crosses at the least.
TRAVELS = 0.05


def is_no_arm(
    reach: Reach, sign: Pile, people: Sequence[Outline], photo: Photo, tile: float
) -> bool:
    """Whether what did nothing plain stayed at the edge, or never darted as a hand does."""
    if sign not in (Pile.GLIMPSED, Pile.ELSEWHERE):
        return False
    x, y = reach.hand
    if sign is Pile.ELSEWHERE and min(x, y, photo.width - x, photo.height - y) < GRASP * tile:
        return True
    outlines = (np.array(one, np.float32) for one in people)
    if any(cv2.pointPolygonTest(outline, reach.hand, False) > 0 for outline in outlines):
        return True
    return not _darts(reach, tile)


def lay_there(reach: Reach, people: Sequence[Outline], glance: Glance, tile: float) -> bool:
    """Tiles that are laid and taken back before the table rests look like a hand with no arm."""
    if reach.end - reach.start < QUICKEST or _darts(reach, tile):
        return False
    free = cv2.distanceTransform(glance.inside & (1 - glance.mask(list(people))), cv2.DIST_L2, 3)
    ends = (np.array([reach.hand, reach.root]) * glance.scale).astype(int)
    xs, ys = ends.clip(0, np.subtract(glance.size, 1)).T
    return bool(free[ys, xs].min() > GRASP * tile * glance.scale)


def handled(thing: Reach, reach: Reach, tile: float) -> bool:
    """Whether this reach laid such a thing, or took it back."""
    meanwhile = reach.start - QUICKEST < thing.end and thing.start < reach.end + QUICKEST
    return meanwhile and math.dist(reach.hand, np.add(thing.hand, thing.root) / 2) < NEARBY * tile


def travels(reach: Reach, photo: Photo) -> bool:
    """Whether it was seen to come or to go."""
    places = np.array(reach.stops)[:, :2]
    return bool(np.ptp(places, axis=0).max() > TRAVELS * max(photo.width, photo.height))


def _darts(reach: Reach, tile: float) -> bool:
    jumps = np.linalg.norm(np.diff(np.array(reach.stops)[:, :2], axis=0), axis=1)
    return bool(jumps.max(initial=0) * len(jumps) >= DARTS * tile * (reach.end - reach.start))
