"""Small painting tools. Pictures are BGR floats from 0 to 1."""

import colorsys
from collections.abc import Sequence
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rng = np.random.Generator
Span = tuple[float, float]
T = TypeVar("T")


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def colour(
    rng: Rng, hue: Span = (0, 360), saturation: Span = (0, 1), value: Span = (0, 1)
) -> Array:
    """A random colour; the hue is in degrees."""
    rgb = colorsys.hsv_to_rgb(
        rng.uniform(*hue) % 360 / 360, rng.uniform(*saturation), rng.uniform(*value)
    )
    return np.array(rgb[::-1], np.float32)


def noise(rng: Rng, width: int, height: int, across: float, down: float) -> Array:
    """Smooth noise of about unit strength with so many bumps across and down."""
    coarse = rng.standard_normal((max(2, int(down)), max(2, int(across))), dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def tinted(shade: Array, paint: Array) -> Array:
    """A one-channel picture multiplied by a colour."""
    return cv2.merge([shade * np.float32(channel) for channel in paint])


def flat(width: int, height: int, paint: Array) -> Array:
    return tinted(np.ones((height, width), np.float32), paint)


def over(picture: Array, paint: Array, alpha: Array) -> Array:
    """`paint`, a colour or a picture, laid over `picture` where `alpha` says."""
    if paint.ndim == 1:
        paint = flat(picture.shape[1], picture.shape[0], paint)
    alpha = alpha.astype(np.float32, copy=False)
    return cv2.blendLinear(picture, paint.astype(np.float32, copy=False), 1 - alpha, alpha)


def blur(picture: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(picture, (0, 0), max(sigma, 0.1))


def shifted(picture: Array, right: float, down: float) -> Array:
    move = np.array([[1, 0, right], [0, 1, down]], np.float32)
    return cv2.warpAffine(picture, move, (picture.shape[1], picture.shape[0]))


def edge_distance(width: int, height: int, radius: float) -> Array:
    """How many pixels each pixel lies inside a rounded rectangle that fills the picture."""
    x = np.abs(np.arange(width, dtype=np.float32) - (width - 1) / 2) - (width / 2 - radius)
    y = np.abs(np.arange(height, dtype=np.float32) - (height - 1) / 2)[:, None]
    y = y - (height / 2 - radius)
    outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0)
    return np.asarray(radius - outside, np.float32)


def stamp(canvas: Array, mark: Array, x: float, y: float, width: float, height: float) -> None:
    """Add `mark` to `canvas`, scaled to a size and centred on a point."""
    w, h = max(1, round(width)), max(1, round(height))
    left, top = round(x - w / 2), round(y - h / 2)
    target = canvas[max(top, 0) : max(top + h, 0), max(left, 0) : max(left + w, 0)]
    scaled = cv2.resize(mark, (w, h), interpolation=cv2.INTER_AREA)[max(-top, 0) :, max(-left, 0) :]
    np.maximum(target, scaled[: target.shape[0], : target.shape[1]], out=target)


def trimmed(mark: Array) -> Array:
    x, y, w, h = cv2.boundingRect((mark > 0.1).astype(np.uint8))
    return mark[y : y + h, x : x + w] if w else mark


def to_bytes(picture: Array) -> Array:
    return cv2.addWeighted(picture, 255, picture, 0, 0, dtype=cv2.CV_8U)


def to_floats(picture: Array) -> Array:
    return np.multiply(picture, np.float32(1 / 255), dtype=np.float32)


def rotation(angle: float) -> Array:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
