"""Lines a frame up with the bare table, and tells where it stirs and whether it is sharp."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision._nets.compare import usual
from vision._nets.find import resized
from vision._photo.loading import Photo
from vision._shapes import Array
from vision._watch.grid import COARSE, FINE, Grid, grown

STILL = np.eye(2, 3)
#: Corners that are followed, and the fewest and the share of them that must move as one.
CORNERS, FEWEST, AGREEING = 60, 8, 0.4
#: The share of the misfit that a new shift may leave. Without it, noise makes the picture drift.
BETTER = 0.9
#: Cells by which a frame may be off and be left as it is; and from which the camera was bumped.
SLACK, BUMP = 0.1, 1.0
#: The share of the cells that stir away from people when the camera shakes; and the seconds after
#: which it is checked for a slow sag.
SHAKEN, CHECK = 0.01, 1.0
#: As a logarithm, the change between two frames from which a cell stirs.
STIRS = 0.13
#: The share of the bare table's fine detail below which a frame is out of focus.
SHARP = 0.72
#: The correlation from which a part of a frame shows what the bare table does.
ALIKE = 0.6
#: Nothing can be seen unless this share of a frame is brighter than this grey level.
LIT, BLACK = 0.05, 25

_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 16)


@dataclass(frozen=True)
class Steadied:
    """A frame, and small copies of it that are lined up with the bare table."""

    grid: Grid
    photo: Photo
    seconds: float
    coarse: Array
    #: From the bare table's pixels to the frame's.
    shift: Array
    #: The cells that differ from the frame before, light aside.
    stirring: Array
    #: The camera has moved so far that everything remembered should be moved along.
    bumped: bool
    dark: bool

    @cached_property
    def crisp(self) -> Array:
        """The fine picture before it is lined up, which blurs it a little."""
        return _small(self.grid, self.photo, FINE)

    @cached_property
    def fine(self) -> Array:
        return self.crisp if self.bumped else _moved_back(self.grid, self.crisp, self.shift)


class Steady:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._shift, self._checked = grid, STILL, -math.inf
        self._last: Array | None = None
        self._bare: tuple[Array, Array, Array | None] | None = None

    def see(self, photo: Photo, seconds: float, bare: Array | None, cover: Array) -> Steadied:
        """`bare` is the coarse bare table, and `cover` what hid it in the frame before."""
        grid, shift, bumped = self._grid, self._shift, False
        small = _small(grid, photo, COARSE)
        coarse, cells, stirring = self._against_the_last(small)
        shaken = stirring.any() and (stirring & ~grown(cover, 2)).mean() > SHAKEN
        if bare is not None and (shaken or (stirring.any() and seconds - self._checked > CHECK)):
            self._checked, found = seconds, self._lined_up(small, bare, cover)
            if self._travel(found - shift + STILL) > SLACK:
                shift = found if self._travel(found) > SLACK else STILL
                bumped = self._travel(shift) > BUMP
                self._shift, self._checked = STILL if bumped else shift, -math.inf  # it may go on
                coarse, cells, stirring = self._against_the_last(small)
        self._last = cells
        black = cv2.inRange(cells, (0,) * 3, (float(_LOGARITHMS[BLACK]),) * 3)
        dark = bool(np.sum((black == 0) & grid.inside) < LIT * grid.inside.sum())
        return Steadied(grid, photo, seconds, coarse, shift, stirring, bumped, dark)

    def _against_the_last(self, small: Array) -> tuple[Array, Array, Array]:
        """The coarse picture lined up, the logarithms of its cells, and those that stir."""
        coarse = _moved_back(self._grid, small, self._shift)
        cells = cv2.resize(coarse, self._grid.shape[::-1], interpolation=cv2.INTER_AREA)
        cells = cv2.LUT(cells, _LOGARITHMS)
        step = cells - (cells if self._last is None else self._last)
        step = np.abs(step - np.array(usual(step, 4), np.float32))
        if self._shift is not STILL:  # every edge quivers, however well the frame is lined up
            edges = cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
            step = cv2.scaleAdd(edges, -SLACK, step)
        return coarse, cells, (cv2.inRange(step, (-9,) * 3, (STIRS,) * 3) == 0) & self._grid.inside

    def _lined_up(self, coarse: Array, bare: Array, cover: Array) -> Array:
        """The shift on which most corners agree. If they do not, it stays as it was."""
        if self._bare is None or self._bare[0] is not bare:
            detail, inner = _detail(bare), enlarged(self._grid.depth > 2, COARSE)
            self._bare = (
                bare,
                detail,
                cv2.goodFeaturesToTrack(detail, CORNERS, 0.02, 8, None, inner),
            )
        _, detail, found = self._bare
        if found is None:
            return self._shift
        columns, rows = (found.reshape(-1, 2) // COARSE).astype(int).T
        before = found.reshape(-1, 2)[~cover[rows, columns]]
        if len(before) < FEWEST:
            return self._shift
        now = _detail(coarse)
        after, *_ = cv2.calcOpticalFlowPyrLK(
            detail, now, before, before.copy(), winSize=(11, 11), maxLevel=2
        )
        pixel = self._grid.cell / COARSE
        shift, agree = cv2.estimateAffine2D(
            (before + 0.5) * pixel, (after + 0.5) * pixel, ransacReprojThreshold=0.7 * pixel[0]
        )
        if shift is None or agree.sum() < max(FEWEST, AGREEING * len(before)):
            return self._shift
        seen = enlarged(~cover & (self._grid.depth > 2), COARSE)
        new, old = (
            cv2.norm(self._grid.shifted(detail[..., None], one), now, cv2.NORM_L1, seen)
            for one in (shift, self._shift)
        )
        return np.asarray(shift) if new < BETTER * old else self._shift

    def _travel(self, shift: Array) -> float:
        """How far the corners of the frame move at most, in cells."""
        width, height = self._grid.size
        ends = np.array([(x, y, 1) for x in (0, width) for y in (0, height)])
        return float(np.abs(ends @ (shift - STILL).T / self._grid.cell).max())


def is_sharp(fine: Array, bare: Array, clear: Array) -> bool:
    """Whether the `clear` cells show about as much fine detail as they did."""
    mask = enlarged(clear, FINE)

    def detail(picture: Array) -> float:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        edges = cv2.norm(cv2.Laplacian(grey, cv2.CV_16S), cv2.NORM_L2, mask)
        return edges / (cv2.mean(grey, mask)[0] + 1)

    return detail(fine) >= SHARP * detail(bare)


def is_elsewhere(coarse: Array, bare: Array) -> bool:
    """Whether no part of a frame has the pattern that the bare table has there."""
    now, before = (_detail(one) - np.float32(128) for one in (coarse, bare))
    both, first, second = (
        cv2.resize(product, (5, 4), interpolation=cv2.INTER_AREA)
        for product in (now * before, now * now, before * before)
    )
    return bool((both < ALIKE * np.sqrt((first + 4) * (second + 4))).all())


def _small(grid: Grid, photo: Photo, cell: int) -> Array:
    """With so many pixels along a cell, and no edge where the play area ends."""
    small = resized(photo.pixels, grid.shape[1] * cell, grid.shape[0] * cell)
    if grid.area and (inner := ~grown(~grid.inside, 1)).any():
        table = usual(small[::cell, ::cell][inner][None], 1)
        return cv2.copyTo(small, enlarged(inner, cell), np.full_like(small, table))
    return small


def _moved_back(grid: Grid, picture: Array, shift: Array) -> Array:
    return picture if shift is STILL else grid.shifted(picture, cv2.invertAffineTransform(shift))


def coarsened(fine: Array) -> Array:
    return resized(fine, fine.shape[1] // FINE * COARSE, len(fine) // FINE * COARSE)


def enlarged(cells: Array, times: int) -> Array:
    """A mask of cells as one of pixels."""
    mask = cells.astype(np.uint8)
    return cv2.resize(mask, None, fx=times, fy=times, interpolation=cv2.INTER_NEAREST)


def _detail(coarse: Array) -> Array:
    """What is left of a picture without its light."""
    grey = cv2.LUT(cv2.cvtColor(coarse, cv2.COLOR_BGR2GRAY), _LOGARITHMS)
    return cv2.addWeighted(grey, 250, cv2.blur(grey, (15, 15)), -250, 128, dtype=cv2.CV_8U)
