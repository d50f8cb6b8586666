"""Tells tiles from the table by their colours, as one picture shows both."""

from dataclasses import replace

import cv2
import numpy as np

from vision._layout import Layout, Outline
from vision._shapes import Array
from vision._watch.differences import Glance

#: As logarithms, by how much one colour varies in brightness and in tint.
LIGHTER, TINTED = 0.14, 0.025
#: Pixels that stand for the tiles, for the table, and for a place.
SAMPLES = 300
#: The share of those that a colour must be like to be known; and by how much one side must win.
KNOWN, PLAINLY = 0.001, 0.3
#: Tile sizes from a tile within which its sides, its shadow or another tile may be.
AROUND = 0.6
#: How many times `LIGHTER` or `TINTED` a back differs from the table at the least.
CLOTH = 1.5
TILE, TABLE = 1, -1

_AXES = np.array([[1 / 3] * 3, [1, -1, 0], [0, 1, -1]]) / [[LIGHTER], [TINTED], [TINTED]]


class Colours:
    """`logs` is a picture in logarithms, and `side` a tile's size in it.

    The masks show some `tiles`, and what is `taken` by anything but the table.
    """

    def __init__(self, logs: Array, tiles: Array, taken: Array, side: float) -> None:
        around = cv2.dilate(cv2.max(tiles, taken), np.ones((2 * round(AROUND * side) + 1,) * 2))
        self._tiles = _sample(logs[cv2.erode(tiles, np.ones((3, 3))) > 0])
        self._table = _sample(logs[around == 0])

    def whose(self, colours: Array) -> Array:
        """For an even sample of these: `TILE`, `TABLE`, or 0 for either's and for neither's."""
        own = _sample(colours)
        if not (len(self._tiles) and len(self._table)):
            return np.zeros(len(own))
        tile, table = (
            np.exp(-np.square(own[:, None] - known).sum(axis=2) / 2).mean(axis=1)
            for known in (self._tiles, self._table)
        )
        plain = abs(tile - table) > PLAINLY * (tile + table + KNOWN)
        return np.asarray(np.where(tile > table, TILE, TABLE) * plain)


def less_cloth(reading: Layout, glance: Glance) -> Layout:
    """Without the backs that have the table's very colour: a cloth's pattern passes for them."""
    inside = glance.logs[::4, ::4][glance.inside[::4, ::4] > 0]
    if not (reading.backs and len(inside)):
        return reading
    table = np.median(inside, axis=0)

    def stands_out(back: Outline) -> bool:
        colour = cv2.mean(glance.logs, glance.mask([back]))[:3]
        return bool((abs(_AXES @ (colour - table)) > CLOTH).any())

    return replace(reading, backs=tuple(filter(stands_out, reading.backs)))


def _sample(colours: Array) -> Array:
    """In units of how much a colour varies."""
    return np.asarray(colours[:: len(colours) // SAMPLES + 1] @ _AXES.T, np.float32)
