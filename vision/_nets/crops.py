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
PLANES = 6
#: Damps changes of brightness alone, which are mostly grain and shadow.
_LESS_GREY = np.eye(3, dtype=np.float32) - 0.2
#: Of the 210 pixels sampled on a face, so many are ink even on the thinnest 1.
_INK_PIXELS = 8
#: Pixels around the rim of a face, which even the fattest digit leaves mostly bare.
_MARGIN = np.zeros((CROP, CROP), bool)
_MARGIN[6:-6:2, 6:-6:2] = True
_MARGIN[10:-10, 10:-10] = False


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
    return _usual_colours(crops[:, 7:-7:3, 7:-7:3].reshape(len(crops), -1, 3))


def _usual_colours(samples: Array) -> Array:
    # The median. Sorting whole words is several times quicker than `np.median` on bytes.
    ranked = np.sort(samples.swapaxes(1, 2).astype(np.int32, order="C"))
    middle = ranked.shape[2] // 2
    return np.asarray((ranked[..., middle] + ranked[..., -1 - middle]) / 2 + _DARK, np.float32)


def _against_faces(crops: Array, faces: Array) -> Array:
    """Colour planes in which the face is zero and black is about -2, whatever the lamp."""
    colours = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    return np.asarray(np.minimum((colours + _DARK) * (2 / faces[:, :, None, None]) - 2, 2))


def _ink_colours(colours: Array) -> Array:
    inner = _LESS_GREY @ colours[:, :, 9:-9:2, 10:-10:2].reshape(len(colours), 3, -1)
    strongest = np.argpartition((inner**2).sum(axis=1), -_INK_PIXELS)[:, None, -_INK_PIXELS:]
    return np.asarray(np.take_along_axis(inner, strongest, axis=2).mean(axis=2))


def ink_colours(crops: Array) -> Array:
    """How each tile's ink differs from its face. Blur shortens this vector but hardly turns it."""
    return _ink_colours(_against_faces(crops, _usual_colours(crops[:, _MARGIN])))


def _along_ink(colours: Array) -> Array:
    ink = _ink_colours(colours)
    weights = ink @ _LESS_GREY / ((ink**2).sum(axis=1, keepdims=True) + 0.01)
    along = weights[:, None] @ colours.reshape(len(colours), 3, -1)
    return np.asarray(2.5 * np.clip(along, -0.3, 1.3).reshape(-1, CROP, CROP), np.float32)


def ink_planes(crops: Array) -> Array:
    """The last plane of `network_input` alone: how much of the tile's own ink each pixel shows."""
    return _along_ink(_against_faces(crops, face_colours(crops)))


def network_input(crops: Array) -> Array:
    """Planes: each crop against its own face, which cancels the lamp; that face's hue; its ink.

    The last says how far each pixel has gone from the face's colour to the ink's. Faint yellow
    then looks like black, so the digits need to be learned only once.
    """
    faces = face_colours(crops)
    planes = np.empty((len(crops), PLANES, CROP, CROP), np.float32)
    planes[:, :3] = colours = _against_faces(crops, faces)
    planes[:, 3:5] = np.clip(np.log(faces[:, ::2] / faces[:, 1:2]), -1.5, 1.5)[:, :, None, None]
    planes[:, 5] = _along_ink(colours)
    return planes
