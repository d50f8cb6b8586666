"""The coarse grid of cells on which all stages keep their masks."""

import math
from collections.abc import Iterable
from itertools import product

import cv2
import numpy as np

from vision._layout import Outline
from vision._nets.compare import STRIDE
from vision._shapes import Array, corners

#: Cells in a frame of any size. A tile on a whole table is then about three cells wide.
CELLS = 6000
#: Pixels along a cell: in the picture in which people are found, and that in which tiles change.
COARSE, FINE = STRIDE, 3 * STRIDE

#: Evenly over a tile, in its own sides.
_SPOTS = np.array([(x, y, 1) for x, y in product(np.linspace(-0.5, 0.5, 5), repeat=2)])

Box = tuple[slice, slice]


class Grid:
    """Places are in the frame's pixels, unless they are called cells."""

    def __init__(self, width: int, height: int, area: Outline | None) -> None:
        side = math.sqrt(width * height / CELLS)
        self.size = (width, height)
        self.shape = tuple(min(max(round(n / side), 8), 200) for n in (height, width))
        #: Pixels across and down one cell.
        self.cell = np.array([width / self.shape[1], height / self.shape[0]])
        self.area = area
        self.inside = self.mask([area]) if area else np.ones(self.shape, bool)
        #: Cells from the rim of the picture, or of the play area.
        padded = np.pad(self.inside, 1).astype(np.uint8)
        self.depth = cv2.distanceTransform(padded, cv2.DIST_L2, 3)[1:-1, 1:-1]
        left, top, across, down = cv2.boundingRect(self.inside.astype(np.uint8))
        self._middle = complex(left + across / 2, top + down / 2)
        #: In cells.
        self.diagonal = max(math.hypot(across, down), 1)

    def blank(self, value: float | bool) -> Array:
        return np.full(self.shape, value)

    def union(self, masks: Iterable[Array]) -> Array:
        return np.asarray(np.any([self.blank(False), *masks], axis=0))

    def within(self, box: Box) -> Array:
        cells = self.blank(False)
        cells[box] = True
        return cells

    def mask(self, outlines: Iterable[Outline | Array]) -> Array:
        mask = np.zeros(self.shape, np.uint8)
        for outline in outlines:
            points = (np.asarray(outline) / self.cell - 0.5) * 16
            cv2.fillPoly(mask, [points.round().astype(np.int32)], (1,), shift=4)
        return mask > 0

    def under(self, frames: Array, grown: float = 1.0) -> Array:
        """The cells under some tiles, each taken so many times as large."""
        return self.mask(corners(frames.reshape(-1, 2, 3) * (grown, grown, 1)))

    def shares(self, mask: Array, frames: Array, grown: float = 0.8) -> Array:
        """For each tile, the share of it that lies in the mask. Beyond the grid nothing does."""
        spots = _SPOTS * (grown, grown, 1)
        x, y = np.floor(np.einsum("nij,kj->nki", frames, spots) / self.cell).astype(int).T
        within = (x >= 0) & (y >= 0) & (x < self.shape[1]) & (y < self.shape[0])
        return np.asarray((mask[y * within, x * within] * within).mean(axis=0))

    def place(self, column: float, row: float) -> complex:
        """A cell as x + yj, in diagonals from the middle of the view."""
        return (complex(column + 0.5, row + 0.5) - self._middle) / self.diagonal

    def pixel(self, place: complex) -> Array:
        cell = place * self.diagonal + self._middle
        return np.asarray(self.cell * (cell.real, cell.imag))

    def near(self, place: complex, diagonals: float) -> Array:
        centre = (self.pixel(place) / self.cell).astype(int).tolist()
        disc = cv2.circle(
            np.zeros(self.shape, np.uint8), centre, round(diagonals * self.diagonal), (1,), -1
        )
        return np.asarray(disc > 0)

    def shifted(self, picture: Array, shift: Array, fill: float = 0) -> Array:
        """A picture of the whole frame at any size, moved as `shift` moves the frame's pixels."""
        scale = np.array(picture.shape[1::-1]) / self.size
        matrix = shift * scale[:, None] / (*scale, 1)
        if picture.ndim == 3:
            size, border = picture.shape[1::-1], cv2.BORDER_REPLICATE
            matrix[:, 2] += (matrix[:, :2].sum(axis=1) - 1) / 2
            return cv2.warpAffine(picture, matrix, size, borderMode=border)
        moved = cv2.warpAffine(
            picture.astype(float), matrix, self.shape[::-1], None, cv2.INTER_NEAREST, 0, (fill,)
        )
        return moved.astype(picture.dtype)


def grown(mask: Array, cells: float) -> Array:
    side = 2 * round(cells) + 1
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
    return cv2.dilate(mask.astype(np.uint8), disc) > 0


def parts(mask: Array, least: int = 1) -> list[Array]:
    """The connected parts of a mask that have at least so many cells."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    return [labels == n for n in range(1, count) if stats[n, cv2.CC_STAT_AREA] >= least]


def box_around(mask: Array, margin: int) -> Box:
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return (
        slice(max(top - margin, 0), min(top + height + margin, mask.shape[0])),
        slice(max(left - margin, 0), min(left + width + margin, mask.shape[1])),
    )


def scaled_box(box: Box, down: float, across: float) -> Box:
    rows, columns = box
    return (
        slice(round(rows.start * down), round(rows.stop * down)),
        slice(round(columns.start * across), round(columns.stop * across)),
    )


def moved_frames(frames: Array, shift: Array) -> Array:
    """Tiles' frames, moved as `shift` moves pixels."""
    return np.asarray(shift[:, :2] @ frames + shift * (0, 0, 1))
