"""The bare table: each part as it last looked when it was uncovered, sharp and still.

The whole picture is never at rest, so nothing here waits for that.
"""

import math
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from vision._nets.compare import STRIDE, compare
from vision._nets.find import resized
from vision._nets.hands import find_hands
from vision._shapes import Array
from vision._watch.grid import FINE, Box, Grid, box_around, grown, parts, scaled_box
from vision._watch.people import People
from vision._watch.reaches import AT_WORK
from vision._watch.steady import Steadied, coarsened, enlarged, is_sharp

#: Seconds for which a cell must be left alone, and cells by which a cover may be larger than seen.
STILL_FOR, MARGIN = 0.15, 1
#: Cells around a moving arm in which its shadow and its blur lie.
SHADOW = 3
#: Seconds after which a cover has come to rest.
RESTS_AFTER = 3.0
#: Seconds after the last arm at work from which the table's light is its own.
CALM = 0.5
#: Seconds between close looks at what may have changed, and between those at everything.
LOOK_EVERY, ALL_EVERY = 0.29, 4.0
#: Seconds that a change waits for its surroundings to clear, and a look for the focus to return.
WAIT_FOR_CLEAR, WAIT_FOR_FOCUS = 1.0, 3.0
#: Cells around what is looked at closely, from which the network tells a change of light.
CONTEXT = 6
#: Pixels across the widest tile that the network knows. Wider ones are shown to it smaller.
WIDEST_TILE = 30
#: Grey levels within which a cell is as it was, even if pale wood there looks like skin.
GRAIN = 4
#: Levels of any colour from which a cell looks quite different.
UNLIKE = 40
#: Chances from which a close look counts a cell as covered, as changed, and so if it was handled.
COVERED, CHANGED, CHANGED_BY_HAND = 0.6, 0.4, 0.2


@dataclass(frozen=True)
class Look:
    """What a close look found."""

    #: The cells that could be seen, and those of them in which a tile has changed.
    clear: Array
    changed: Array
    #: Those in which a hand has paused since they were last seen.
    handled: Array
    #: Those that look quite different, whatever the reason.
    unlike: Array | None = None


class BareTable:
    def __init__(self, grid: Grid, first: Steadied) -> None:
        self._grid = grid
        # Whoever is in the first frame has no earlier one to show up against.
        people = grid.mask(_arm(grid, hand) for hand in find_hands(first.fine))
        self.fine = _filled_in(first.fine, people)
        self.coarse = coarsened(self.fine)
        #: When each cell was last seen bare, last stirred or was covered, and became covered.
        self.seen, self.disturbed = grid.blank(-math.inf), grid.blank(first.seconds)
        self.stirred, self.covered = grid.blank(first.seconds), grid.blank(math.inf)
        #: Since when each cell has needed a close look.
        self.due = np.where(grid.inside, first.seconds, math.inf)
        self._handled, self._worked = grid.blank(False), -math.inf
        self._looked = self._looked_at_all = self._sharp = first.seconds

    @property
    def known(self) -> Array:
        return np.asarray(self.seen > -math.inf)

    def see(self, view: Steadied, people: People, handled: Array, seats: Array) -> None:
        """A hand pauses in the cells `handled`, and may change too little to show from afar.

        What else changes at the `seats` can wait for the next look at everything.
        """
        now = view.seconds
        self.stirred[view.stirring] = now
        self.disturbed[grown(people.cover | view.stirring, MARGIN)] = now
        for limb in (one for one in people.limbs if one.stirs):
            self.disturbed[grown(limb.cells, SHADOW)] = now
        if any(
            one.length > 2 * AT_WORK and now - self.stirred[one.cells].max() < CALM
            for one in people.limbs
        ):
            self._worked = now
        self.covered = np.where(people.cover, np.minimum(self.covered, now), math.inf)
        touched = (people.changed & ~seats) | handled
        self._handled |= grown(handled, MARGIN)
        self.due[touched] = np.minimum(self.due[touched], now)

    def suspect(self, view: Steadied, cells: Array) -> None:
        """A hand may have been in these cells unseen."""
        self._handled |= cells
        self.due[cells] = np.minimum(self.due[cells], view.seconds)

    def resting(self, view: Steadied) -> Array:
        """The cells that something has covered for long, where nothing stirs."""
        now = view.seconds
        stirs = grown(view.stirring | (now - self.stirred < RESTS_AFTER / 3), 2)
        return np.asarray((now - self.covered > RESTS_AFTER) & ~stirs)

    def clear(self, seconds: float) -> Array:
        return np.asarray((seconds - self.disturbed >= STILL_FOR) & self._grid.inside)

    def look(
        self, view: Steadied, clear: Array, wanted: Array, tile: float, hurry: bool
    ) -> Look | None:
        """Look closely at what is due or `wanted`, if anything is. It is due until it is kept.

        Tiles are `tile` cells wide.
        """
        now, due = view.seconds, self.due < math.inf
        stale = self.stirred.max() > self._looked_at_all and now - self._looked_at_all > ALL_EVERY
        stale &= now - self._worked > CALM
        if now - self._looked < LOOK_EVERY and not (hurry or wanted.any()):
            return None
        ready = [part for part in parts(due) if self._is_ready(part, clear, now)]
        due = np.any([wanted, *ready], axis=0) & clear
        if not (due.any() or stale):
            return None
        box = box_around(clear if stale else due, CONTEXT)
        within = self._grid.within(box) & clear
        if not within.any():
            return None
        self._looked, pixels = now, scaled_box(box, FINE, FINE)
        fine, bare = view.fine[pixels], self.fine[pixels]
        same = within & ~due if (within & ~due).sum() > 30 else within
        if not is_sharp(view.crisp[pixels], bare, same[box]):
            self._sharp = min(self._sharp, now)
            if now - self._sharp < WAIT_FOR_FOCUS and not hurry:
                return None
        self._sharp = math.inf
        if within.sum() == clear.sum():
            self._looked_at_all = now
        cell = STRIDE * min(max(int(WIDEST_TILE / tile / STRIDE), 1), FINE // STRIDE)
        height, width = (side * cell for side in within[box].shape)
        seen = compare(resized(fine, width, height), resized(bare, width, height))
        changed, covered = (self._in_cells(one, box) for one in (seen.change, seen.cover))
        apart = cv2.absdiff(fine, bare)
        grey = self._in_cells(cv2.cvtColor(apart, cv2.COLOR_BGR2GRAY), box)
        within &= ~grown((covered > COVERED) & (grey > GRAIN), MARGIN) | ~self.known
        changed = changed > np.where(self._handled, CHANGED_BY_HAND, CHANGED)
        unlike = within & (self._in_cells(reduce(cv2.max, cv2.split(apart)), box) > UNLIKE)
        return Look(within, within & (changed | ~self.known), self._handled & within, unlike)

    def put_off(self, view: Steadied, look: Look, cells: Array) -> Look:
        """The look without some cells, which are due together from now on."""
        cells = cells & self._grid.inside
        self.due[cells] = view.seconds
        return Look(look.clear & ~cells, look.changed & ~cells, look.handled & ~cells)

    def keep(self, view: Steadied, look: Look) -> None:
        """What has changed is the bare table from now on. So is its light, unless it is shaded."""
        shaded = grown(self.covered < math.inf, SHADOW) | (view.seconds - self._worked < CALM)
        cells = look.clear & (grown(look.changed, 2) | ~shaded)
        if cells.any():
            box = box_around(cells, 1)
            pixels, inner = scaled_box(box, FINE, FINE), cells[box].astype(np.float32)
            soft = cv2.resize(inner, None, fx=FINE, fy=FINE)  # so that no seam passes for a change
            self.fine[pixels] = cv2.blendLinear(
                view.fine[pixels], self.fine[pixels], soft, 1 - soft
            )
            self.coarse = coarsened(self.fine)
        self.seen[look.clear], self.due[look.clear] = view.seconds, math.inf
        self._handled &= ~look.clear

    def move(self, view: Steadied) -> None:
        """The camera was bumped. What has come into view is taken from the frame."""
        grid, shift, now = self._grid, view.shift, view.seconds
        self.seen = grid.shifted(self.seen, shift, -math.inf)
        self.due = grid.shifted(self.due, shift, now)
        self.disturbed[:] = now
        kept = enlarged(grid.shifted(grid.blank(True), shift), FINE)
        self.fine = cv2.copyTo(grid.shifted(self.fine, shift), kept, view.fine.copy())
        self.coarse = coarsened(self.fine)

    def _is_ready(self, part: Array, clear: Array, now: float) -> bool:
        free = part & clear
        if not free.any():
            return False
        waited = now - max(self.due[free].max(), self.disturbed[free].min()) > WAIT_FOR_CLEAR
        return bool(free.sum() >= 0.8 * part.sum() or waited)

    def _in_cells(self, chances: Array, box: Box) -> Array:
        cells = self._grid.blank(0.0)
        cells[box] = cv2.resize(chances, cells[box].shape[::-1], interpolation=cv2.INTER_AREA)
        return cells


def _arm(grid: Grid, joints: Array) -> Array:
    """The outline of a hand and its forearm, from joints in the fine picture's pixels."""
    wrist, back = joints[0], joints[0] - joints[9]
    points = np.vstack([joints, wrist + 3 * back])
    around = (
        points[:, None] + 0.35 * np.linalg.norm(back) * np.array([[1, 1, -1, -1], [1, -1, 1, -1]]).T
    )
    hull = cv2.convexHull(around.reshape(-1, 2).astype(np.float32))[:, 0]
    return np.asarray(hull * grid.cell / FINE)


def _filled_in(fine: Array, cells: Array) -> Array:
    if not cells.any() or cells.all():
        return fine.copy()
    small = cv2.resize(fine, cells.shape[::-1], interpolation=cv2.INTER_AREA)
    smooth = cv2.inpaint(small, cells.astype(np.uint8), 3, cv2.INPAINT_TELEA)
    return cv2.copyTo(cv2.resize(smooth, fine.shape[1::-1]), enlarged(cells, FINE), fine.copy())
