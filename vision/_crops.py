"""Straightens tiles into the small squares that the reading network takes."""

import cv2
import numpy as np

from vision._shapes import Array, sizes

#: Pixels along a crop's side, and along the tile in its middle. The rest shows the tile's edges.
CROP, TILE = 48, 40
#: The same for a crop that is kept to be cut again, a little differently each time.
KEPT_CROP, KEPT_TILE = 72, 48
#: Grey levels added to a face's colour, so that noise in a black crop is not blown up.
_DARK = 6.0


def straighten(pixels: Array, frames: Array, crop: int = CROP, tile: int = TILE) -> Array:
    """One square crop for each frame, each tile stretched to fill the same part of it."""
    crops = np.empty((len(frames), crop, crop, 3), np.uint8)
    # Warping skips pixels, so a large tile is warped to a multiple of the size and averaged down.
    multiples = np.clip(np.round(sizes(frames) / tile - 0.1), 1, 4).astype(int)
    for index, (frame, multiple) in enumerate(zip(frames, multiples, strict=True)):
        side = crop * multiple
        axes = frame[:, :2] / (tile * multiple)
        matrix = np.column_stack([axes, frame[:, 2] - axes.sum(axis=1) * (side - 1) / 2])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        warped = cv2.warpAffine(
            pixels, matrix, (side, side), flags=flags, borderValue=(128, 128, 128)
        )
        crops[index] = cv2.resize(warped, (crop, crop), interpolation=cv2.INTER_AREA)
    return crops


def face_colours(crops: Array) -> Array:
    """The colour of each tile's bare face: ink covers less than half of it."""
    inner = crops[:, 7:-7:3, 7:-7:3].reshape(len(crops), -1, 3)
    return np.asarray(np.median(inner, axis=1) + _DARK, np.float32)


def network_input(crops: Array) -> Array:
    """Each crop against its own face, which cancels the lamp, then that face's hue."""
    faces = face_colours(crops)[:, :, None, None]
    planes = np.empty((len(crops), 5, CROP, CROP), np.float32)
    planes[:, :3] = crops.transpose(0, 3, 1, 2)
    planes[:, :3] = np.minimum((planes[:, :3] + _DARK) * (2 / faces) - 2, 2)
    planes[:, 3:] = np.clip(np.log(faces[:, ::2] / faces[:, 1:2]), -1.5, 1.5)
    return planes
