"""Asks a network where tiles stand on a rack, whichever way they face and whatever they show."""

from functools import cache

import cv2
import numpy as np

from vision._nets import nets
from vision._nets.classify import chance_of
from vision._nets.compare import STRIDE
from vision._nets.find import resized
from vision._shapes import Array

#: Pixels across a tile in the network's picture, and the most pixels in that.
TILE, MOST_PIXELS = 14.0, 300_000


@cache
def _net() -> nets.Net:
    return nets.Net("racks", threads=1)


def standing(pixels: Array, tile: float) -> Array:
    """A small map of the chance that a tile stands there. Tiles are about `tile` pixels wide."""
    scale = min(TILE / tile, (MOST_PIXELS / pixels[..., 0].size) ** 0.5)
    width, height = (max(1, round(side * scale / STRIDE)) for side in pixels.shape[1::-1])
    small = resized(pixels, width * STRIDE, height * STRIDE)
    chances = chance_of(_net()(nets.finder_input(small)[None])[0, 0, :height, :width])
    return np.asarray(cv2.blur(chances, (3, 3)))
