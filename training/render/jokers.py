"""Joker designs: drawn faces, suns and stars, and pictures from symbol fonts."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.render.fonts import lettering, picture_font, random_font
from training.render.paint import Array, Rng, pick, to_floats, trimmed

FACES = [*range(0x1F600, 0x1F641), 0x263A, 0x1F31A, 0x1F31D, 0x1F31E, 0x1F921, 0x1F0CF, 0x1F451]
ANIMALS = list(range(0x1F400, 0x1F43D))
ORNAMENTS = [0x2600, 0x2605, 0x2606, 0x2618, 0x2665, 0x272A, 0x2730, 0x273F, 0x2740, 0x1F31F]
SOLID_ICONS = (0xF0E0, 0xF2E0)
# Four faces, an owl, a cat, a duck, a panda, a cow, a ghost, a crown and a star in a disc.
HELD_OUT_ICONS = [
    *(0xF1F2, 0xF1F5, 0xF1F4, 0xF643, 0xF3D2, 0xF11B),
    *(0xF1E5, 0xF3DA, 0xF19A, 0xF2A0, 0xF1A5, 0xF4CF),
]


@dataclass(frozen=True)
class Design:
    mask: Array
    #: None where the joker is printed in one of the box's inks.
    colours: Array | None = None


def random_joker(rng: Rng, held_out: bool) -> Design:
    if held_out:
        font = picture_font("fonts-materialdesignicons-webfont", held_out)
        return Design(lettering(font, chr(pick(rng, HELD_OUT_ICONS))))
    if rng.random() < 0.25:
        return Design(random_icon(rng))
    kind = rng.random()
    if kind < 0.27:
        return Design(_face(rng))
    if kind < 0.37:
        return Design(_star(rng))
    if kind < 0.57:
        drawn = emoji(pick(rng, FACES + ANIMALS))
        assert drawn.colours is not None
        in_one_ink = drawn.mask * np.clip((drawn.colours.max(axis=2) - 0.45) * 8, 0, 1)
        return drawn if rng.random() < 0.5 or in_one_ink.mean() < 0.2 else Design(in_one_ink)
    if kind < 0.60:
        return Design(lettering(random_font(rng, held_out), "JOKER"))
    code = pick(rng, pick(rng, [FACES[:-3], ANIMALS, ANIMALS, ORNAMENTS]))
    mask = np.pad(lettering(picture_font("fonts-symbola", held_out), chr(code)), 3)
    if rng.random() < 0.3:
        mask = _solid(mask)
    else:
        mask = cv2.dilate(mask, np.ones((int(rng.integers(1, 4)),) * 2, np.uint8))
    return Design(trimmed(mask))


def random_icon(rng: Rng) -> Array:
    # The font leaves every sixteenth place empty.
    code = pick(rng, [code for code in range(*SOLID_ICONS) if code % 16 != 15])
    return lettering(picture_font("fonts-font-awesome", False), chr(code))


def _solid(lines: Array) -> Array:
    """A line drawing as a filled shape, its inner lines left open."""
    contours, _ = cv2.findContours(
        (lines > 0.3).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    shape = cv2.drawContours(np.zeros_like(lines), contours, -1, (1.0,), cv2.FILLED)
    return np.asarray(shape - lines * cv2.erode(shape, np.ones((7, 7), np.uint8)))


@cache
def emoji(code: int) -> Design:
    # The font is made of bitmaps and opens at this one size only.
    font = ImageFont.truetype(picture_font("fonts-noto-color-emoji", False), 109)
    canvas = Image.new("RGBA", (136, 128))
    ImageDraw.Draw(canvas).text((0, 0), chr(code), font=font, embedded_color=True)
    pixels = to_floats(np.asarray(canvas))
    return Design(pixels[..., 3].copy(), pixels[..., 2::-1].copy())


def _star(rng: Rng) -> Array:
    points = int(pick(rng, [5, 5, 5, 6, 8, 12]))
    angles = np.arange(2 * points) * np.pi / points - np.pi / 2
    radii = np.tile([58, rng.uniform(22, 38)], points)
    corners = (64 + radii * np.array([np.cos(angles), np.sin(angles)])).T.astype(np.int32)
    canvas = np.zeros((128, 128), np.uint8)
    cv2.polylines(canvas, [corners], True, (255,), int(rng.integers(4, 10)))
    if rng.random() < 0.7:
        cv2.fillPoly(canvas, [corners], (255,))
    return trimmed(to_floats(canvas))


def _face(rng: Rng) -> Array:
    canvas = np.zeros((160, 160), np.uint8)
    line = int(rng.integers(3, 9))

    def arc(x: float, y: float, w: float, h: float, start: int, end: int, fill: bool) -> None:
        centre, axes = (int(80 + x), int(80 + y)), (int(w), int(h))
        cv2.ellipse(canvas, centre, axes, 0, start, end, (255,), -1 if fill else line)

    if rng.random() < 0.85:
        arc(0, 0, 54, 54, 0, 360, False)
    apart, eye, filled = rng.uniform(16, 25), rng.uniform(5, 12), rng.random() < 0.6
    brows, cheeks = rng.random(2) < 0.5
    for side in (-apart, apart):
        arc(side, -14, eye, eye * 0.8, 0, 360, filled)
        if brows:
            arc(side, -22, 15, 11, 200, 340, False)
        if cheeks:
            arc(side * 1.4, 14, 8, 8, 180, 360, False)
    if rng.random() < 0.6:
        arc(0, 4, rng.uniform(4, 11), rng.uniform(4, 12), 0, 200, rng.random() < 0.4)
    arc(0, 16, rng.uniform(16, 34), rng.uniform(10, 24), 10, 170, rng.random() < 0.35)
    if rng.random() < 0.35:
        # All round they are a sun's rays; on top only, a jester's cap.
        rays = np.linspace(0, 2 * np.pi, 13) if rng.random() < 0.5 else np.linspace(4, 5.4, 3)
        for ray in rays:
            spike = [(54, ray - 0.22), (78, ray), (54, ray + 0.22)]
            corners = [(80 + r * np.cos(a), 80 + r * np.sin(a)) for r, a in spike]
            cv2.fillPoly(canvas, [np.array(corners, np.int32)], (255,))
    if rng.random() < 0.2:
        disc = np.zeros_like(canvas)
        cv2.circle(disc, (80, 80), 62, (255,), -1)
        canvas = disc & ~canvas
    return trimmed(to_floats(canvas))
