"""What is wrong with a picture as a whole."""

import numpy as np

from vision._layout import Advice
from vision._shapes import Array

#: Pixels across a tile, below which digits begin to blur into each other.
SMALLEST_TILE = 24
#: Grey level that a picture must reach not to be too dark, and the share of it that must.
DARK, BRIGHTEST = 60, 0.05
#: Grey levels by which channels differ in a picture with no colour; JPEG leaves a little.
GREY = 3
#: A tile's shorter axis against its longer one, below which the camera lies too flat.
FLAT = 0.42


def advise(pixels: Array, frames: Array) -> tuple[Advice, ...]:
    step = max(1, min(pixels.shape[:2]) // 120)
    blue, green, red = pixels[::step, ::step].transpose(2, 0, 1).astype(np.int16, order="C")
    axes = np.median(np.linalg.svd(frames[:, :, :2])[1], axis=0) if len(frames) else None
    faults = {
        Advice.NO_COLOUR: axes is not None
        and max(np.abs(blue - green).max(), np.abs(red - green).max()) <= GREY,
        Advice.MORE_LIGHT: max((green >= DARK).mean(), (red >= DARK).mean()) < BRIGHTEST,
        Advice.CLOSER: axes is not None and axes[1] < SMALLEST_TILE,
        Advice.HIGHER: axes is not None and axes[1] < FLAT * axes[0],
    }
    return tuple(advice for advice, applies in faults.items() if applies)
