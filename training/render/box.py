"""A box of tiles of a random make: material, shape, typeface, inks and joker."""

from functools import cache

import cv2
import numpy as np

from engine import Ink, Tile
from training.render.digits import crossed, redrawn
from training.render.fonts import lettering, random_font
from training.render.jokers import random_joker
from training.render.paint import (
    Array,
    Rng,
    Span,
    blur,
    colour,
    edge_distance,
    flat,
    over,
    pick,
    shifted,
    stamp,
    tinted,
    trimmed,
)
from training.render.surfaces import pale_wood, wood

KIDS_INKS = (Ink.RED, Ink.BLUE, Ink.GREEN, Ink.YELLOW)
CLASSIC_INKS = (Ink.RED, Ink.BLUE, Ink.BLACK, Ink.YELLOW)

#: Hue, saturation and value of the shades that each ink comes in.
SHADES: dict[Ink, list[tuple[Span, Span, Span]]] = {
    Ink.RED: [((348, 366), (0.7, 1), (0.5, 0.95))] * 3 + [((328, 352), (0.5, 0.9), (0.75, 1))],
    Ink.BLUE: [
        ((203, 232), (0.65, 1), (0.4, 0.9)),
        ((192, 212), (0.55, 1), (0.6, 0.95)),
        ((203, 225), (0.7, 1), (0.5, 0.85)),
        ((184, 200), (0.7, 1), (0.45, 0.8)),
    ],
    Ink.GREEN: [*[((110, 158), (0.55, 1), (0.3, 0.72))] * 2, ((80, 115), (0.6, 1), (0.5, 0.8))],
    Ink.YELLOW: [
        ((40, 56), (0.75, 1), (0.78, 1)),
        ((24, 42), (0.7, 1), (0.78, 1)),
        ((15, 28), (0.75, 1), (0.65, 1)),
    ],
    Ink.BLACK: [((0, 360), (0, 0.25), (0.03, 0.22))],
}
#: CIELAB distance from the face below which no maker would print a number.
LEAST_CONTRAST = 30


def ink_for(rng: Rng, ink: Ink, face: Array) -> Array:
    """A shade of `ink` that can be read on `face`."""
    shades = np.array([colour(rng, *pick(rng, SHADES[ink])) for _ in range(12)])
    lab = cv2.cvtColor(np.vstack([face, shades])[None].astype(np.float32), cv2.COLOR_BGR2Lab)[0]
    contrast = np.minimum(np.linalg.norm(lab[1:] - lab[0], axis=1), LEAST_CONTRAST)
    return np.asarray(shades[contrast.argmax()])


class Box:
    """Draws the tiles of one make, `width` pixels wide. Lengths are in tile widths."""

    def __init__(self, rng: Rng, width: int, *, wooden: bool, held_out: bool) -> None:
        kids = held_out or rng.random() < (0.8 if wooden else 0.3)
        self.inks = KIDS_INKS if kids else CLASSIC_INKS
        self.highest = 10 if held_out or (kids and rng.random() < 0.3) else 13
        self.aspect = 1.0 if rng.random() < 0.15 else rng.uniform(1.1, 1.55)
        self.thickness = rng.uniform(0.12, 0.35) if wooden else rng.uniform(0.08, 0.28)
        self.width, self.height = width, round(width * self.aspect)
        plastic = pick(rng, [(0, 0.08), (0.08, 0.25), (0.08, 0.25), (0.2, 0.5)])
        self.face = pale_wood(rng) if wooden else colour(rng, (36, 58), plastic, (0.8, 1))
        self.paints = {ink: ink_for(rng, ink, self.face) for ink in self.inks}
        sheet = (width * 5, self.height * 3)
        grain = rng.spawn(1)[0]  # its own, so that a seed gives one make at any width
        self._sheet = (
            wood(grain, *sheet, self.face, held_out) if wooden else flat(*sheet, self.face)
        )
        self._unevenness = 0.05 if wooden else 0.012
        self.side = self.face * rng.uniform(0.55, 0.95)
        if wooden and rng.random() < 0.15:  # the burnt edge of laser-cut plywood
            self.side = colour(rng, (18, 32), (0.5, 0.8), (0.15, 0.5))
        self._choose_digits(rng, held_out)
        self._joker = random_joker(rng, held_out)
        self._joker_size = rng.uniform(0.55, 0.85)
        self._shape(rng, wooden, held_out)
        self._number = cache(self._draw_number)

    def side_of(self, tile: Tile | None) -> Array:
        return self.side

    def cross_sevens(self, rng: Rng) -> None:
        """Call it before any tile is drawn."""
        self._digits[7] = crossed(rng, self._digits[7])

    def _choose_digits(self, rng: Rng, held_out: bool) -> None:
        font = random_font(rng, held_out)
        self._digits = [lettering(font, str(digit)) for digit in range(10)]
        if not held_out:
            self._digits = redrawn(rng, self._digits)
        high = rng.random() < (0.7 if self.aspect > 1.15 else 0.2)
        tallest = min(0.7, 0.52 * self.aspect) if high else 0.74 * self.aspect
        self._tall = rng.uniform(0.34, tallest) if high else rng.uniform(0.45, tallest)
        self._middle = rng.uniform(0.1, 0.26) + self._tall / 2 if high else self.aspect / 2
        self._middle = min(self._middle, self.aspect * (0.42 if high else 0.5))
        self._stretch, self._widest = rng.uniform(0.8, 1.2), rng.uniform(0.66, 0.93)
        self._shrinks = rng.uniform(0, 0.6)
        self._spacing = int(rng.integers(1, 9))
        self._weight = int(pick(rng, [1, 1, 2, 3, 4]))
        self._slant = pick(rng, [0, 0, 0, 0, 0, rng.uniform(0, 0.2)])
        marks = ["", "", "", "line", "dot"] if high else ["line", "line", "dot", "dot below"]
        # An unmarked 6 in the middle of its tile cannot be read, and the reader must learn that.
        self._six_mark = pick(rng, marks if held_out else [*marks, ""])
        self._outlined = rng.random() < 0.1
        self._engraved = rng.uniform(0.1, 0.5) if rng.random() < 0.5 else 0.0
        self._opacity = rng.uniform(0.86, 1)
        self._pip = np.zeros((self.height, self.width), np.float32)
        room = self.aspect - self._middle - self._tall / 2
        if room > 0.38 and rng.random() < 0.45:
            size = min(rng.uniform(0.1, 0.36), room * 0.55)
            self._place(self._pip, _pip(rng), 0.5, self.aspect - room * 0.48, size, size)

    def _shape(self, rng: Rng, wooden: bool, held_out: bool) -> None:
        width, height = self.width, self.height
        inside = edge_distance(width, height, rng.uniform(0.02, 0.17) * width)
        self.alpha = np.clip(inside + 0.5, 0, 1)
        bevel = rng.uniform(0.015, 0.1) * width
        self._relief = np.clip(inside / bevel, 0, 1) * bevel * rng.uniform(0.1, 0.7)
        self._rim = 1 - np.exp(-np.maximum(inside, 0) / (0.02 * width)) * rng.uniform(0, 0.35)
        x, y = np.meshgrid(np.arange(width) / width - 0.5, np.arange(height) / width)
        room = self.aspect - self._middle - self._tall / 2
        if rng.random() < (0.15 if wooden else 0.6):
            below = room > 0.45 and rng.random() < 0.5
            middle = self.aspect - room / 2 if below else self._middle
            radius = room * rng.uniform(0.25, 0.42) if below else rng.uniform(0.38, 0.47)
            dent = np.clip(1 - (x**2 + (y - middle) ** 2) / radius**2, 0, 1) ** rng.uniform(0.3, 1)
            self._relief = self._relief - dent * width * rng.uniform(0.02, 0.09)
        self._logo = np.zeros((height, width), np.float32)
        word = lettering(random_font(rng, held_out), pick(rng, ["Rummy", "Original", "GAMES"]))
        self._back = self._logo.copy()
        if rng.random() < 0.3:
            self._place(self._back, word * rng.uniform(0.1, 0.6), 0.5, self.aspect / 2, 0.7, 0.18)
        if room > 0.35 and not self._pip.any() and rng.random() < 0.4:
            self._place(
                self._logo, word * rng.uniform(0.08, 0.5), 0.5, self.aspect - 0.2, 0.7, 0.14
            )
        self._light = rng.normal(0, 0.5, 2)

    def _place(self, canvas: Array, mark: Array, *box: float) -> None:
        stamp(canvas, mark, *(length * self.width for length in box))

    def _numeral(self, number: int) -> Array:
        digits = [self._digits[int(digit)] for digit in str(number)]
        tall = max(digit.shape[0] for digit in digits)
        mark = np.hstack([np.pad(d, ((tall - len(d), 0), (0, self._spacing))) for d in digits])
        mark = np.pad(mark, ((4, 4), (16, 16)))
        lean = np.array([[1, -self._slant, self._slant * tall / 2], [0, 1, 0]], np.float32)
        mark = cv2.warpAffine(mark, lean, mark.shape[::-1])
        return trimmed(cv2.dilate(mark, np.ones((self._weight,) * 2, np.uint8)))

    def _draw_number(self, number: int) -> Array:
        mark = self._numeral(number)
        natural = self._tall * self._stretch * mark.shape[1] / mark.shape[0]
        wide = min(natural, self._widest)
        high = self._tall * (wide / natural) ** self._shrinks
        canvas = self._pip.copy()
        self._place(canvas, mark, 0.5, self._middle, wide, high)
        foot = self._middle + high / 2
        if number in (6, 9) and self._six_mark == "line":
            self._place(canvas, np.ones((4, 4), np.float32), 0.5, foot + 0.07, wide * 0.9, 0.055)
        elif number in (6, 9) and self._six_mark:
            x, y = (
                (0.5, foot + 0.08) if "below" in self._six_mark else (0.57 + wide / 2, foot - 0.04)
            )
            self._place(canvas, _DISC, min(x, 0.91), y, 0.105, 0.105)
        return canvas

    def _print_joker(self, rng: Rng, picture: Array) -> Array:
        design = self._joker
        high, wide = np.array(design.mask.shape) / max(design.mask.shape) * self._joker_size
        box = (0.5, max(self._middle, high / 2 + 0.08), wide, high)
        mask = np.zeros_like(self._pip)
        self._place(mask, design.mask, *box)
        if design.colours is None:
            return over(picture, self.paints[pick(rng, self.inks)], mask * self._opacity)
        colours = np.zeros_like(picture)
        self._place(colours, design.colours, *box)
        return over(picture, colours, mask)

    def draw(self, rng: Rng, tile: Tile | None, angle: float) -> Array:
        """The top of one tile that lies at `angle`; with no tile, a back."""
        picture = self._bare(rng, tile)
        cos, sin = np.cos(angle), np.sin(angle)
        light = np.array([[cos, sin], [-sin, cos]]) @ self._light
        shade = self._rim * (1 - (self._back if tile is None else self._logo))
        if tile is not None:
            down, right = np.gradient(self._relief)
            shade = shade * (1 + 0.4 * np.clip(right * light[0] + down * light[1], -1, 0.4))
        if tile is not None and tile.ink is None:
            picture = self._print_joker(rng, picture)
        elif tile is not None and tile.ink is not None:
            picture, mask = self._print_number(rng, picture, tile.number, tile.ink)
            wall = np.clip(mask - shifted(mask, *(light * 0.03 * self.width)), 0, 1)
            shade = shade * (1 - self._engraved * wall)
        return np.asarray(picture * tinted(shade.astype(np.float32), np.ones(3)))

    def _bare(self, rng: Rng, tile: Tile | None) -> Array:
        x, y = rng.integers(4 * self.width), rng.integers(2 * self.height)
        picture = self._sheet[y : y + self.height, x : x + self.width]
        return np.asarray(picture * np.float32(1 + rng.normal(0, self._unevenness)))

    def _paint(self, rng: Rng, ink: Ink) -> Array:
        return self.paints[ink]

    def _print_number(self, rng: Rng, picture: Array, number: int, ink: Ink) -> tuple[Array, Array]:
        """The picture with its number, and where that lies."""
        mask = shifted(self._number(number), *rng.normal(0, 0.008 * self.width, 2))
        if self._outlined:
            rim = np.clip(blur(mask, 0.014 * self.width) * 5, 0, 1)
            picture = over(picture, self.face * 0.2, rim)
        return over(picture, self._paint(rng, ink), mask * self._opacity), mask


_DISC = cv2.circle(np.zeros((33, 33), np.float32), (16, 16), 16, (1.0,), -1)


def _pip(rng: Rng) -> Array:
    """A dot, ring, heart, diamond, triangle or star to print below the number."""
    angle = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    sin, cos = np.sin(angle), np.cos(angle)
    kind = pick(rng, ["dot", "dot", "ring", "heart", "corners", "star"])
    if kind == "heart":
        points = np.array(
            [sin**3, -(13 * cos - 5 * np.cos(2 * angle) - 2 * np.cos(3 * angle)) / 16]
        )
    elif kind == "corners":
        points = np.array([sin, -cos])[:, :: pick(rng, [15, 20])]
    elif kind == "star":
        points = np.array([sin, -cos])[:, ::6] * np.tile([1, 0.45], 5)
    else:
        points = np.array([sin, cos])
    canvas = np.zeros((64, 64), np.float32)
    corners = [(32 + 24 * points.T).astype(np.int32)]
    cv2.drawContours(canvas, corners, 0, (1.0,), 6 if kind == "ring" else cv2.FILLED)
    return trimmed(canvas)
