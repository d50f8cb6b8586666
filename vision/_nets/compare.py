"""Asks a network how a frame differs from the bare table, light, shadows and focus aside."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from vision._nets import nets
from vision._nets.classify import chance_of
from vision._shapes import Array

#: The network answers once for every so many pixels.
STRIDE = 2
#: As logarithms, a change of light is the same step on a dark table and a pale one.
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 10)
#: Lightness and two hues. A shadow changes the first, so the fainter hues are made louder.
_OPPOSED = np.array([[1, 1, 1], [0, -7, 7], [-6, 3, 3]], np.float32)


class Difference(NamedTuple):
    """Chances, at each `STRIDE`th pixel."""

    #: A person, or a thing that is no tile, is in the frame here.
    cover: Array
    #: That is a hand.
    hand: Array
    #: A tile has come, gone or moved.
    change: Array


def usual(picture: Array, step: int) -> list[float]:
    """The middling value of each channel, going by every so many pixels."""
    samples = np.sort(picture[::step, ::step].reshape(-1, 3), axis=0)
    return list(samples[len(samples) // 2].tolist())


def planes_of(frame: Array, bare: Array) -> Array:
    """What the network takes: the frame, and its difference from the bare table."""
    now, before = (cv2.transform(cv2.LUT(one, _LOGARITHMS), _OPPOSED) for one in (frame, bare))
    height, width = frame.shape[:2]
    step = max(6, round((height * width) ** 0.5 / 24))
    planes = np.zeros((6, height + -height % nets.MULTIPLE, width + -width % nets.MULTIPLE), "f")
    views = iter(planes[:, :height, :width])
    for picture, weight in (now - before, 1.0), (now, 0.5):
        for plane, level in zip(cv2.split(picture), usual(picture, step), strict=True):
            cv2.addWeighted(plane, weight, plane, 0, -weight * level, next(views))
    return planes


@cache
def _net() -> nets.Net:
    return nets.Net("compare", threads=1)


def compare(frame: Array, bare: Array) -> Difference:
    """Both are of one size, with even sides, and lined up to about a pixel."""
    out = _net()(planes_of(frame, bare)[None])[0]
    return Difference(*chance_of(out[:, : len(frame) // STRIDE, : frame.shape[1] // STRIDE]))
