"""A tile in a picture is a parallelogram: the unit square under an affine map.

A *frame* is that map as a 2x3 matrix whose columns are the tile's full width (towards its right),
its full height (towards its foot) and its centre, in pixels. Functions take stacks of frames.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

#: Clockwise from the top left.
UNIT_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
#: Makes the coded stretch of a usual tile about zero. In the finder's pixels.
_USUAL_SIZE = 28.0


def corners(frames: Array) -> Array:
    return np.asarray(UNIT_SQUARE @ frames[..., :2].swapaxes(-1, -2) + frames[..., None, :, 2])


def frames_of(quads: Array) -> Array:
    """The frames that fit four corners best."""
    return np.concatenate([quads.swapaxes(-1, -2) @ UNIT_SQUARE, quads.mean(-2)[..., None]], -1)


def sizes(frames: Array) -> Array:
    """The side of a square of the same area."""
    return np.asarray(np.sqrt(np.abs(np.linalg.det(frames[..., :2]))))


def places(frames: Array, others: Array | None = None) -> Array:
    """At [i, j], where the centre of tile j, or of `others[j]`, lies in the sides of tile i."""
    offsets = (frames if others is None else others)[None, :, :, 2] - frames[:, None, :, 2]
    return np.asarray(offsets @ np.linalg.inv(frames[:, :, :2]).swapaxes(1, 2))


def scaled(frames: Array, across: float, down: float) -> Array:
    """The frames in a resized picture, whose pixel centres lie at whole numbers too."""
    factors = np.array([across, down])
    result = frames * factors[:, None]
    result[..., 2] += (factors - 1) / 2
    return np.asarray(result)


def moved(frames: Array, step: Array) -> Array:
    """By one step for all, or one for each."""
    return np.asarray(frames + np.multiply.outer(step, (0, 0, 1)))


def _rotations(angles: Array) -> Array:
    cos, sin = np.cos(angles), np.sin(angles)
    return np.stack([np.stack([cos, -sin], -1), np.stack([sin, cos], -1)], -2)


_QUARTER_TURNS = _rotations(np.arange(4) * np.pi / 2).round()


def turned(frames: Array, quarters: Array | int) -> Array:
    """The same parallelograms, with the top so many corners further clockwise."""
    axes = frames[..., :2] @ _QUARTER_TURNS[np.asarray(quarters) % 4]
    return np.concatenate([axes, frames[..., 2:]], -1)


def encode(frames: Array) -> Array:
    """Nine numbers for each frame's shape, in a form that a network can regress.

    The map is split into a stretch and a turn. The stretch and four times the angle are the same
    whichever side is the top, so the outline is sharp even where the top cannot be told. Twice and
    once the angle then choose among the four sides.
    """
    u, stretch, vt = np.linalg.svd(frames[:, :, :2])
    log = u @ (np.log(stretch / _USUAL_SIZE)[:, :, None] * u.swapaxes(1, 2))
    turn = u @ vt
    angle = np.arctan2(turn[:, 1, 0], turn[:, 0, 0])
    waves = [wave(times * angle) for times in (4, 2, 1) for wave in (np.cos, np.sin)]
    return np.stack([log[:, 0, 0], log[:, 0, 1], log[:, 1, 1], *waves], -1)


def decode(codes: Array, centres: Array) -> Array:
    """The inverse of `encode`."""
    values, vectors = np.linalg.eigh(codes[:, [0, 1, 1, 2]].reshape(-1, 2, 2))
    stretch = vectors @ (np.exp(values)[:, :, None] * vectors.swapaxes(1, 2)) * _USUAL_SIZE
    four, two, one = (codes[:, i, None] + 1j * codes[:, i + 1, None] for i in (3, 5, 7))
    options = np.angle(four) / 4 + np.arange(4) * np.pi / 2
    fit = (2 * two * np.exp(-2j * options) + one * np.exp(-1j * options)).real
    angles = options[np.arange(len(codes)), fit.argmax(1)]
    return np.concatenate([stretch @ _rotations(angles), centres[:, :, None]], -1)


def distinct(frames: Array, within: float) -> Array:
    """Which frames are kept, if each drops the later ones that are centred `within` its sides."""
    same = np.abs(places(frames)).max(axis=2, initial=0) < within
    keep = np.ones(len(frames), bool)
    for index in np.flatnonzero(np.triu(same, 1).any(axis=1)):
        if keep[index]:
            keep[index + 1 :] &= ~same[index, index + 1 :]
    return keep
