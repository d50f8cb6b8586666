"""What happened to the face-down tiles, told from what changed where no face-up tile lies."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import cv2
import numpy as np

from vision._layout import Layout, Outline
from vision._shapes import Array
from vision._watch.colours import TABLE, TILE, Colours
from vision._watch.cover import SHADE_TINT
from vision._watch.differences import DARK, EDGE_SLACK, NOISE, moved
from vision._watch.hands import GRASP
from vision._watch.memory import Comparison
from vision._watch.reaches import Reach
from vision._watch.tiles import centre, quads, tiles_of

#: Tile areas: the faintest trace of a tile taken off a stack, and the most that one hand disturbs.
TRACE, HEAP = 0.08, 9.0
#: Tile areas from which a change is a whole tile's, and up to which it may be one tile's.
WHOLE, ONE_TILE = 0.3, 1.9
#: As logarithms: by how much one wooden back differs from another, and what its edge adds to that.
GRAIN, EDGE = 0.04, 0.06
#: Tile areas of table that a back covers if it was pushed, and that as a share of what it bares.
COVERS, OF_BARED = 0.04, 0.4
#: How many times more edges show where a thing has come than did on the bare table.
CAME = 3.0
#: Tile sizes within which a hand is right over a tile, and a back of the pile has another.
OVER, HEAPED = 1.0, 1.9
#: Tile sizes within which the pile goes on from a known tile of it, or a child reaches unseen.
NEARBY = 3.0
#: Seconds that it takes at the least to fetch a tile.
QUICKEST = 0.45
#: Places that are remembered where a back was read, or the pile was seen to change.
PLACES = 120
#: So many of them show that it lies in view; and so many backs, that the reader can see it now.
IN_VIEW, READ = 6, 2


class Pile(StrEnum):
    """What a reach did to the pile."""

    UNTOUCHED = "untouched"  # the hand was at the face-up tiles
    ELSEWHERE = "elsewhere"  # it was at no tile that is known
    TOUCHED = "touched"  # the hand was there, and nothing looks different
    BEYOND = "beyond"  # the hand left the picture, where the pile may be
    GLIMPSED = "glimpsed"  # something passed along the edge, which may have been such a hand
    PUSHED = "pushed"  # a back lies where the table was bare, which taking one does not explain
    SHIFTED = "shifted"  # as much has got lighter as darker
    CHANGED = "changed"  # a little, as when a stack loses its top
    SMALLER = "smaller"


@dataclass(frozen=True)
class Trace:
    """A patch of the picture that has changed. Amounts are in tile areas."""

    #: Its pixels, in tile sizes from the picture's corner.
    points: Array
    area: float
    #: For each channel, how much of it got lighter, less how much got darker.
    net: Array
    #: Something lies where the table was bare, such as a tile that could not be read.
    came: bool
    #: Of the table: how much a back has covered, and how much one has left bare.
    covered: float = 0
    bared: float = 0

    @property
    def place(self) -> Array:
        return np.asarray(self.points.mean(axis=0))


class Site:
    """Where the pile lies. `tile` is a tile's size, and all places are in the frames' pixels."""

    def __init__(self) -> None:
        self._places: deque[Array] = deque(maxlen=PLACES)
        #: Where backs were read while no face was in view.
        self._hunches: list[Array] = []

    def see(self, seen: Comparison, after: Layout, tile: float) -> None:
        """A patterned cloth passes for a back here and there, and all over with no face in view."""
        layout = after if after.sets and not seen.before.sets else seen.before
        self._places = deque((moved(one, seen.difference.shift) for one in self._places), PLACES)
        # A reading with no face in it may have no backs either.
        backs = [np.mean(back, axis=0) for back in layout.backs or after.backs]
        if not layout.sets:
            self._hunches = backs or self._hunches
            return
        self._hunches = []
        for back in backs:
            if sum(math.dist(back, other) < HEAPED * tile for other in backs) > 1:
                self._places.append(back)

    def learn(self, trace: Trace, tile: float) -> None:
        self._places.append(trace.place * tile)

    def distance(self, place: Array) -> float:
        """The nearest few places do not count: a sleeve may be read as a back, once."""
        apart = sorted(math.dist(place, known) for known in (*self._places, *self._hunches))
        return apart[len(apart) // 40] if apart else math.inf

    def sign(
        self, reach: Reach, found: list[Trace], after: Layout, tile: float
    ) -> tuple[Pile | None, Trace | None]:
        """What a reach did to the pile, with its trace there. None if it was probably no reach."""
        place = np.array(max(reach.stops, key=lambda stop: stop[2])[:2])
        faces = min((math.dist(place, centre(t)) / tile for t in tiles_of(after.sets)), default=99)
        at_the_pile = self.distance(place) / tile < min(NEARBY, faces)
        if not at_the_pile and (reach.faint or reach.beyond or faces < OVER):
            found = [one for one in found if self.distance(one.place * tile) < GRASP * tile]
        if not at_the_pile and len(after.backs) >= READ:
            found = [one for one in found if not self._is_shade(one, tile)]
        if at_the_pile and _pushed(found):
            return Pile.PUSHED, max(found, key=lambda trace: trace.area)
        if found and not all(trace.came for trace in found):
            return sign_of(found), max(found, key=lambda trace: trace.area)
        if reach.faint:
            # With the pile in view, what passes along another edge is no draw.
            beyond = reach.beyond and len(self._places) < IN_VIEW
            glimpsed = (beyond or at_the_pile) and reach.end - reach.start >= QUICKEST
            return Pile.GLIMPSED if glimpsed else None, None
        if at_the_pile or reach.beyond:
            return Pile.TOUCHED if at_the_pile else Pile.BEYOND, None
        return Pile.UNTOUCHED if faces < NEARBY or found else Pile.ELSEWHERE, None

    def _is_shade(self, trace: Trace, tile: float) -> bool:
        """Where the pile is far away and no back has come or gone, a shadow has moved."""
        far = self.distance(trace.place * tile) >= NEARBY * tile
        return far and not trace.came and trace.bared <= COVERS


def traces(seen: Comparison, tile: float, people: Sequence[Outline]) -> list[Trace]:
    """`tile` is a tile's size in the photo's pixels."""
    glance, difference = seen.glance, seen.difference
    side, square = max(tile * glance.scale, 2), np.ones((3, 3), np.uint8)
    brush = np.ones((2 * round(0.3 * side) + 1,) * 2, np.uint8)
    faces = cv2.dilate(glance.mask(quads([*seen.old, *seen.new])), brush)
    changed: Array = difference.changed | _faintly_changed(seen)
    changed[faces > 0] = 0
    steps = cv2.morphologyEx(difference.ratios, cv2.MORPH_GRADIENT, square)
    pictures = glance.logs - difference.ratios, glance.logs
    edges = [cv2.morphologyEx(one, cv2.MORPH_GRADIENT, square) for one in pictures]
    backs, taken = glance.mask([*seen.before.backs]), faces | (1 - glance.inside)
    colours = cache(lambda: Colours(pictures[0], backs, taken, side))

    def trace(ys: Array, xs: Array) -> Trace:
        points, area = np.column_stack([xs, ys]) / side, len(xs) / side**2
        ratios = difference.ratios[ys, xs]
        net = area * ratios.sum(axis=0) / (np.abs(ratios).sum(axis=0).max() + 1e-6)
        was, now = (float(one[ys, xs].mean()) for one in edges)
        before, after = (colours().whose(one[ys, xs]) for one in pictures)
        covered = area * np.mean((before == TABLE) & (after == TILE))
        bared = area * np.mean((before == TILE) & (after == TABLE))
        return Trace(points, area, net, now > CAME * was, covered, bared)

    found, seated, shaded = [], glance.mask(list(people)), np.zeros_like(changed)
    for ys, xs in _patches(changed, TRACE * side**2):
        # Whoever sits at the table changes the picture along its edge.
        at_the_edge = np.count_nonzero(glance.depth[ys, xs] * min(glance.size) <= 1) > 1.6 * side
        if at_the_edge or seated[ys, xs].mean() >= 0.3 or len(xs) > HEAP * side**2:
            shaded[ys, xs] = 1
        elif steps[ys, xs].max() > EDGE:
            found.append(trace(ys, xs))
    # Their shadow may reach the pile, but it has no tint, and leaves no table where a back was.
    shaded &= cv2.dilate(backs, brush) & (1 - seated)
    if shaded.any():
        shaded[np.ptp(difference.ratios, axis=2) < SHADE_TINT] = 0
        under = (trace(*one) for one in _patches(shaded, TRACE * side**2))
        found += [one for one in under if one.bared > COVERS and one.area <= HEAP]
    return found


def _patches(mask: Array, least: float) -> Iterator[tuple[Array, Array]]:
    """The rows and columns of each part of a mask that has so many pixels."""
    count, labels = cv2.connectedComponents(cv2.dilate(mask, np.ones((3, 3), np.uint8)))
    rows, columns = np.nonzero(mask)
    labels = labels[rows, columns]
    for label in np.flatnonzero(np.bincount(labels, minlength=count) >= least):
        yield rows[labels == label], columns[labels == label]


def sign_of(found: Sequence[Trace]) -> Pile:
    """What the traces of one hand come to. A tile that was only pushed leaves two that cancel."""
    largest = max(trace.area for trace in found)
    found = [trace for trace in found if trace.area > largest / 4]
    area = sum(trace.area for trace in found)
    points = np.vstack([trace.points for trace in found]).astype(np.float32)
    net = float(np.abs(np.sum([trace.net for trace in found], axis=0)).max())
    if area < WHOLE:
        return Pile.CHANGED
    if math.prod(cv2.minAreaRect(points)[1]) <= ONE_TILE:
        return Pile.SMALLER if net > area / 4 else Pile.CHANGED
    return Pile.SMALLER if area / 2 < net < ONE_TILE else Pile.SHIFTED


def _pushed(found: Sequence[Trace]) -> bool:
    covered, bared = sum(one.covered for one in found), sum(one.bared for one in found)
    return covered > max(COVERS, OF_BARED * bared)


def _faintly_changed(seen: Comparison) -> Array:
    """One back in the place of another differs too little to keep a table from resting."""
    glance, ratios = seen.glance, seen.difference.ratios
    grey = cv2.transform(ratios, np.full((1, 3), 1 / 3, np.float32))
    local = np.abs(grey - cv2.blur(grey, (41, 41)))  # less the soft shadows
    logs = np.log(cv2.cvtColor(glance.small, cv2.COLOR_BGR2GRAY) + np.float32(DARK))
    contrast = cv2.morphologyEx(logs, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    least = max(GRAIN, NOISE * float(np.median(local[::8, ::8])))
    inside = glance.inside & (1 - seen.difference.unseen)
    changed: Array = inside & (local - EDGE_SLACK * contrast > least)
    return cv2.medianBlur(changed, 3)
