"""What the backs of a box's tiles carry, and the flaws of single tiles."""

import cv2
import numpy as np

from training.render.fonts import lettering, random_font
from training.render.ornaments import rim, shape, silhouette
from training.render.paint import Array, Rng, colour, noise, over, pick, rotation, stamp

BRANDS = ["TOYS", "Rummy", "KIDS", "wood", "Play", "eco", "GAMES", "CE", "Junior", "Made in EU"]


def back_print(rng: Rng, width: int, height: int, face: Array) -> list[tuple[Array, Array]]:
    """The layers of one box's backs, each a paint and where it lies."""
    burnt = colour(rng, (15, 35), (0.4, 0.85), (0.15, 0.55))
    paint = pick(rng, [burnt, burnt, burnt, face * 0.6, colour(rng, saturation=(0.4, 1))])
    mask, layers = np.zeros((height, width), np.float32), []
    if rng.random() < 0.1:
        layers.append((colour(rng), np.ones_like(mask)))
        paint = pick(rng, [colour(rng), colour(rng, saturation=(0, 0.1), value=(0.85, 1))])

    def put(mark: Array, size: float, down: float = 0.5) -> None:
        high, wide = np.array(mark.shape) / max(mark.shape) * size * width
        stamp(mask, mark, width / 2, height * down, wide, high)

    word, size = lettering(random_font(rng, False), pick(rng, BRANDS)), rng.uniform(0.5, 0.85)
    kind = pick(rng, ["bare", "bare", "bare", "word", "seal", "seal", "emblem", "pattern"])
    if kind == "word":
        put(word, size, pick(rng, [0.5, 0.5, 0.8]))
    elif kind == "seal":
        put(rim(shape(rng), rng.uniform(0.02, 0.08)), size)
        put(word, size * rng.uniform(0.55, 0.8))
    elif kind == "emblem":
        # In a bright paint and with no word, it could not be told from a joker.
        worded = rng.random() < 0.5
        paint = paint if worded or layers else burnt
        put(silhouette(rng), size * 0.6, 0.4 if worded else 0.5)
        if worded:
            put(word, size, 0.75)
    elif kind == "pattern":
        mask = pattern(rng, width, height)
    return [*layers, (paint, mask * np.float32(rng.uniform(0.4, 1)))]


def pattern(rng: Rng, width: int, height: int) -> Array:
    """A lattice, or one small shape over and over."""
    step = max(4, int(width * rng.uniform(0.12, 0.36)))
    cell = np.zeros((step, step), np.float32)
    if rng.random() < 0.4:
        cell[::step] = cell[:, ::step] = cell[1] = cell[:, 1] = 1
    else:
        stamp(cell, pick(rng, [shape, silhouette])(rng), step / 2, step / 2, step * 0.7, step * 0.7)
    turn = np.column_stack([rotation(pick(rng, [0, np.pi / 4])), (0, 0)])
    mask = cv2.warpAffine(cell, turn, (width, height), borderMode=cv2.BORDER_WRAP)
    edge = pick(rng, [0, width // 10])
    return np.pad(mask[edge : height - edge, edge : width - edge], edge)


def flawed(rng: Rng, picture: Array) -> Array:
    """With a knot or a stain."""
    height, width = picture.shape[:2]
    x, y = np.meshgrid(np.arange(width) / width, np.arange(height) / width)
    across, down = rng.uniform(0.15, 0.85, 2) * (1, height / width)
    away = np.hypot(x - across, (y - down) * rng.uniform(0.5, 1.1))
    if rng.random() < 0.6:
        away /= rng.uniform(0.05, 0.2)
        mask = np.exp(-(away**2)) + 0.3 * np.exp(-away / 1.5) * np.cos(away * rng.uniform(3, 9))
        paint = colour(rng, (15, 32), (0.5, 0.85), (0.12, 0.45))
    else:
        away = away / rng.uniform(0.12, 0.35) + 0.25 * noise(rng, width, height, 5, 5)
        mask = np.clip((1 - away) * rng.uniform(1, 8), 0, 1) * rng.uniform(0.15, 0.6)
        paint = colour(rng, pick(rng, [(15, 40), (15, 40), (0, 360)]), (0.2, 0.8), (0.1, 0.6))
    return over(picture, paint, np.clip(mask, 0, 1))
