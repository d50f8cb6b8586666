"""Asks a network which tiles are only printed, on the lid of the box.

By itself a printed tile looks like any other. What gives it away is the lettered card around it.
"""

from functools import cache

import numpy as np

from vision._nets import nets
from vision._nets.compare import STRIDE
from vision._nets.find import resized
from vision._shapes import Array, sizes

#: A tile's size in the network's picture, in pixels, and the most pixels in that.
TILE, MOST_PIXELS = 9.0, 100_000


@cache
def _net() -> nets.Net:
    return nets.Net("lids", threads=1)


def printed_odds(pixels: Array, frames: Array) -> Array:
    """For each of at least one tile, the log odds that it is on a lid."""
    scale = min(TILE / np.median(sizes(frames)), (MOST_PIXELS / pixels[..., 0].size) ** 0.5)
    width, height = (max(1, round(side * scale / STRIDE)) for side in pixels.shape[1::-1])
    odds = _net()(nets.finder_input(resized(pixels, width * STRIDE, height * STRIDE))[None])[0, 0]
    cells = frames[:, :, 2] / pixels.shape[1::-1] * (width, height)
    columns, rows = np.clip(cells, 0, (width - 1, height - 1)).astype(int).T
    return np.asarray(odds[rows, columns])
