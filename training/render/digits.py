"""Makes new typefaces out of old ones: makers of tiles often draw their own digits."""

import cv2
import numpy as np

from training.render.paint import Array, Rng, noise, pick, trimmed

#: The share of boxes whose 7 has a crossbar. No typeface has one, yet many schools teach it.
CROSSED = 0.35


def redrawn(rng: Rng, digits: list[Array]) -> list[Array]:
    """The ten digits, perhaps with another 1 or a crossed 7, perhaps heavier, perhaps bent."""
    digits = list(digits)
    height = len(digits[0])
    stroke = float(digits[0][height // 2].sum() / 2)
    if rng.random() < 0.35:
        digits[1] = _one(rng, height, stroke)
    if rng.random() < CROSSED:
        digits[7] = crossed(rng.spawn(1)[0], digits[7])
    if rng.random() < 0.2:  # poster digits: heavy stems, and bars as they were or heavy too
        brush = np.ones((int(rng.integers(1, 5)), int(rng.integers(3, 8))), np.uint8)
        if stroke + brush.shape[1] < 0.3 * height:
            digits = [trimmed(cv2.dilate(np.pad(digit, 4), brush)) for digit in digits]
    return [_bent(rng, digit) for digit in digits] if rng.random() < 0.5 else digits


def crossed(rng: Rng, seven: Array) -> Array:
    """With a bar through its stem, as Spanish and Dutch schools write it."""
    height, width = seven.shape
    y = int(height * rng.uniform(0.45, 0.6))
    stroke = float(seven[y].sum())
    x = float(seven[y] @ np.arange(width)) / max(stroke, 1) + width * rng.normal(1, 0.03)
    reach = max(width * rng.uniform(0.28, 0.55), 0.5 * stroke + 0.12 * width)
    rise, thick = reach * pick(rng, [0, 0, rng.uniform(0, 0.2)]), stroke * rng.uniform(0.25, 0.45)
    left, right = np.array([x - reach, y + rise]), np.array([x + reach, y - rise])
    half = np.array([0, min(thick, 0.09 * height)])
    corners = np.array([left - half, right - half, right + half, left + half])
    canvas = np.pad(seven, ((0, 0), (width, width)))
    return trimmed(cv2.fillConvexPoly(canvas, corners.round().astype(np.int32), (1.0,)))


def _one(rng: Rng, height: int, stroke: float) -> Array:
    """A stem, with a flag that is level, slanting or missing."""
    canvas = np.zeros((height, 2 * height), np.float32)
    canvas[:, height : height + round(stroke) + 1] = 1
    flag, thick = height * pick(rng, [0, *rng.uniform(0.1, 0.3, 5)]), stroke * rng.uniform(0.5, 1)
    drop = flag * pick(rng, [0, 0, rng.uniform(0.2, 1.1)])
    corners = [(0, 0), (-flag, drop), (-flag, drop + thick), (0, thick)]
    cv2.fillConvexPoly(canvas, (np.array(corners) + np.array([height, 0])).astype(np.int32), (1.0,))
    return trimmed(canvas)


def _bent(rng: Rng, digit: Array) -> Array:
    padded = np.pad(digit, 8)
    height, width = padded.shape
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    for ramp in (x, y):
        ramp += 1.3 * noise(rng, width, height, 3, 4)
    return trimmed(cv2.remap(padded, x, y, cv2.INTER_LINEAR))
