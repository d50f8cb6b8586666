"""Straightens tiles into the small squares that the reading networks take."""

import cv2
import numpy as np

from vision._shapes import Array, sizes

#: Pixels along a crop's side, and along the tile in its middle. The rest shows the tile's edges.
CROP, TILE = 48, 40
#: The same for a crop that is kept to be cut again, a little differently each time.
KEPT_CROP, KEPT_TILE = 72, 48
#: The frame of the tile in a stored crop.
KEPT_FRAME = np.column_stack([np.eye(2) * KEPT_TILE, np.full(2, (KEPT_CROP - 1) / 2)])
#: Grey levels added to a face's colour, so that noise in a black crop is not blown up.
_DARK = 6.0
#: Damps changes of brightness alone, which are mostly grain and shadow.
_LESS_GREY = np.eye(3, dtype=np.float32) - 0.2
#: Of the 210 pixels sampled on a face, so many are ink even on the thinnest 1.
_INK_PIXELS = 8
#: Pixels around the rim of a face, which even the fattest digit leaves mostly bare.
_MARGIN = np.zeros((CROP, CROP), bool)
_MARGIN[6:-6:2, 6:-6:2] = True
_MARGIN[10:-10, 10:-10] = False
#: Points on a face, in rows that are askew so that no stroke passes between them.
_GLIMPSE = np.array([[0.7 * (i * 0.618 % 1 - 0.5), 0.7 * (i / 143 - 0.5), 1] for i in range(144)]).T
#: So many of them are ink even on the thinnest 1.
_INK_POINTS = 4


def straighten(pixels: Array, frames: Array, crop: int = CROP, tile: int = TILE) -> Array:
    """One square crop for each frame, each tile stretched to fill the same part of it."""
    crops = np.empty((len(frames), crop, crop, 3), np.uint8)
    # Warping skips pixels, so a large tile is warped to a multiple of the size and averaged down.
    multiples = np.clip(np.round(sizes(frames) / tile - 0.1), 1, 4).astype(int)
    sides, matrices = crop * multiples, frames.astype(float)
    matrices[:, :, :2] /= tile * multiples[:, None, None]
    matrices[:, :, 2] -= matrices[:, :, :2].sum(axis=2) * (sides[:, None] - 1) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for index, (matrix, side) in enumerate(zip(matrices, sides.tolist(), strict=True)):
        warped = cv2.warpAffine(
            pixels, matrix, (side, side), flags=flags, borderValue=(128, 128, 128)
        )
        crops[index] = cv2.resize(warped, (crop, crop), interpolation=cv2.INTER_AREA)
    return crops


def glimpses(pixels: Array, frames: Array) -> tuple[Array, Array]:
    """The usual colour in each frame and how much it varies, from a few pixels and no crop."""
    if not len(frames):
        return np.empty((0, 3)), np.empty(0)
    x, y = (frames @ _GLIMPSE).astype(np.float32).swapaxes(0, 1)
    samples = cv2.remap(pixels, x, y, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    ranked = _ranked(samples) + _DARK
    low, colours, high = (
        ranked[..., at] for at in (_INK_POINTS, len(_GLIMPSE.T) // 2, -_INK_POINTS)
    )
    return colours, ((high - low) / colours).max(axis=1)


def face_colours(crops: Array) -> Array:
    """The usual colour of each tile's face."""
    return _usual_colours(crops[:, 7:-7:3, 7:-7:3].reshape(len(crops), -1, 3))


def _ranked(samples: Array) -> Array:
    # Sorting whole words is several times quicker than `np.median` on bytes.
    return np.sort(samples.swapaxes(1, 2).astype(np.int32, order="C"))


def _usual_colours(samples: Array) -> Array:
    ranked = _ranked(samples)
    return np.asarray(ranked[..., ranked.shape[2] // 2] + _DARK, np.float32)


def ink_colours(crops: Array) -> Array:
    """How each tile's strongest mark differs from its rim. Blur hardly turns this vector."""
    planes = crops.transpose(0, 3, 1, 2)[..., 9:-9:2, 10:-10:2]
    marks = planes.reshape(len(crops), 3, -1) + np.float32(_DARK)
    marks = _LESS_GREY @ np.minimum(2 * marks / _usual_colours(crops[:, _MARGIN])[..., None] - 2, 2)
    strongest = np.argpartition((marks**2).sum(axis=1), -_INK_PIXELS)[:, None, -_INK_PIXELS:]
    return np.asarray(np.take_along_axis(marks, strongest, axis=2).mean(axis=2))
