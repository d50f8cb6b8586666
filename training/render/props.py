"""Things on a table that are not tiles, above all those with numbers on them."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from training.render.fonts import lettering, random_font
from training.render.paint import (
    Array,
    Rng,
    blur,
    colour,
    edge_distance,
    flat,
    noise,
    over,
    pick,
    stamp,
)
from training.render.surfaces import oilcloth

PIXELS = 40  # to a tile width
PIPS = {1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
KEYS = ["1234567890", "QWERTYUIOP", "ASDFGHJKL+", "ZXCVBNM#?%"]
NUMBER_PAD = ["789/", "456x", "123-", "0C=+"]


@dataclass(frozen=True)
class Prop:
    picture: Array
    alpha: Array
    thickness: float = 0.02
    #: Centre, width and height in the picture of each part that could pass for a tile.
    decoys: list[tuple[float, float, float, float]] = field(default_factory=list)


def _rounded(width: int, height: int, radius: float) -> Array:
    return np.clip(edge_distance(width, height, radius) + 0.5, 0, 1)


def _write(canvas: Array, font: str, text: str, x: float, y: float, height: float) -> None:
    mark = lettering(font, text)
    scale = height / len(lettering(font, "8"))
    stamp(canvas, mark, x, y, mark.shape[1] * scale, mark.shape[0] * scale)


def _white(rng: Rng) -> Array:
    return colour(rng, saturation=(0, 0.08), value=(0.8, 1))


def keyboard(rng: Rng, held_out: bool) -> Prop:
    rows = pick(rng, [KEYS, KEYS, NUMBER_PAD])
    pitch, font = int(rng.uniform(0.6, 1.2) * PIXELS), random_font(rng, held_out)
    width, height = pitch * (len(rows[0]) + 1), int(pitch * 4.6)
    keys, legends = np.zeros((2, height, width), np.float32)
    size, stagger = pitch * rng.uniform(0.78, 0.93), 0.15 * (rows is KEYS)
    tall, (right, down) = rng.uniform(0.2, 0.42), pick(rng, [(0, 0), (0, 0.12), (-0.17, -0.15)])
    key, decoys = _rounded(32, 32, rng.uniform(2, 8)), []
    for r, row in enumerate(rows):
        for c, letter in enumerate(row):
            x, y = (c + 0.8 + r * stagger) * pitch, (r + 0.8) * pitch
            stamp(keys, key, x, y, size, size)
            _write(legends, font, letter, x + right * size, y + down * size, tall * size)
            decoys.append((x, y, size, size))
    pale, dark = _white(rng), colour(rng, saturation=(0, 0.1), value=(0.05, 0.3))
    cap, ink = (pale, dark) if rng.random() < 0.6 else (dark, pale)
    body = flat(width, height, colour(rng, saturation=(0, 0.1), value=(0.05, 0.8)))
    return Prop(over(over(body, cap, keys), ink, legends), _rounded(width, height, 6), 0.2, decoys)


def paper(rng: Rng, held_out: bool) -> Prop:
    """A score sheet, a calendar or a page of print."""
    width, height = (int(v) for v in rng.uniform(3, 7, 2) * PIXELS)
    picture, font = flat(width, height, _white(rng)), random_font(rng, held_out)
    tall = rng.uniform(0.2, 0.7) * PIXELS
    across, down = tall * rng.uniform(1.8, 3), tall * rng.uniform(1.5, 2.8)
    layers, decoys = np.zeros((3, height, width), np.float32), []
    ruled, words = rng.random() < 0.35, rng.random() < 0.3
    for y in np.arange(down * 0.7, height - down / 2, down):
        for x in np.arange(across * 0.7, width - across / 2, across):
            text = (
                pick(rng, ["to", "an", "Go", "be", "S", "of"]) if words else str(rng.integers(32))
            )
            _write(layers[rng.integers(3)], font, text, float(x), float(y), tall)
            decoys.append((float(x), float(y), tall * 1.9, tall * 2.4))
            if ruled:
                layers[0, int(y + down / 2)] = layers[0, :, int(x + across / 2)] = 0.6
    coloured = rng.random() < 0.5
    for layer in layers:
        ink = colour(rng, saturation=(0.7, 1), value=(0.3, 0.9) if coloured else (0, 0.15))
        picture = over(picture, ink, layer)
    return Prop(picture, _rounded(width, height, 1), decoys=decoys)


def die(rng: Rng, held_out: bool) -> Prop:
    size = int(rng.uniform(0.55, 1.1) * PIXELS)
    pips = np.zeros((size * 4, size * 4), np.float32)
    for place in PIPS[int(rng.integers(1, 7))]:
        centre = (size * (1 + place % 3), size * (1 + place // 3))
        cv2.circle(pips, centre, int(size * 0.38), (1.0,), -1)
    body, ink = _white(rng), colour(rng, value=(0, 0.5))
    if rng.random() < 0.3:
        body, ink = colour(rng, saturation=(0.6, 1), value=(0.4, 1)), body
    pips = np.asarray(cv2.resize(pips, (size, size), interpolation=cv2.INTER_AREA), np.float32)
    decoy = (size / 2, size / 2, size, size)
    picture = over(flat(size, size, body), ink, pips)
    return Prop(picture, _rounded(size, size, size * 0.18), size / PIXELS, [decoy])


def lid(rng: Rng, held_out: bool) -> Prop:
    """The lid of a game's box."""
    width, height = (int(v) for v in rng.uniform(2.5, 7, 2) * PIXELS)
    picture, font, decoys = oilcloth(rng)[:height, :width].copy(), random_font(rng, held_out), []
    if rng.random() < 0.6:
        ground = colour(rng, value=pick(rng, [(0, 0.25), (0, 1)]))
        picture = over(picture, ground, np.clip(0.9 + 0.4 * noise(rng, width, height, 5, 5), 0, 1))
    titles = ["RUMMY", "Kids", "2-4", "6+", "Original", "Numbers", "games", "106", "Spiel"]
    for text, y in ((pick(rng, titles), 0.3), (pick(rng, [*titles, *"123456789"]), 0.72)):
        mask, tall = np.zeros((height, width), np.float32), width / rng.uniform(4.5, 9)
        _write(mask, font, text, width / 2, height * y, tall)
        if rng.random() < 0.5:
            picture = over(picture, _white(rng), np.clip(blur(mask, tall / 10) * 5, 0, 1))
        picture = over(picture, colour(rng, saturation=(0.5, 1), value=(0.3, 1)), mask)
        for x in rng.choice(np.flatnonzero(mask.any(axis=0)), 3):
            decoys.append((float(x), height * y, tall * rng.uniform(0.8, 1.6), tall * 1.7))
    return Prop(picture, _rounded(width, height, 2), 0.5, decoys)


def trinket(rng: Rng, held_out: bool) -> Prop:
    """A cup, coin, pencil, rubber or phone."""
    width = int(rng.uniform(0.7, 3) * PIXELS)
    height = pick(rng, [width, width, width // 2, 10])
    radius = min(width, height) * pick(rng, [0.5, 0.5, 0.1])
    inside = edge_distance(width, height, radius)
    middle = np.clip(inside - height * rng.uniform(0.05, 0.3), 0, 1)
    picture = over(flat(width, height, pick(rng, [_white(rng), colour(rng)])), colour(rng), middle)
    decoy = (width / 2, height / 2, width, max(height, width // 2))
    return Prop(picture, np.clip(inside + 0.5, 0, 1), rng.uniform(0.05, 0.5), [decoy])


MAKERS = [keyboard, keyboard, paper, paper, die, die, lid, lid, trinket, trinket]
