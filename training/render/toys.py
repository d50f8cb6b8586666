"""A box as a toy shop sells it: decorated faces, printed backs, knots, sheen and wear."""

from functools import cache

import cv2
import numpy as np

from engine import Ink, Tile
from training.render import ornaments
from training.render.backs import back_print, flawed
from training.render.box import KIDS_INKS, SHADES, Box
from training.render.designs import filled_face, random_face
from training.render.faces import Layer
from training.render.fonts import lettering, random_font
from training.render.held_out import HELD_OUT, held_out_face
from training.render.jokers import ANIMALS, FACES, Design, emoji
from training.render.paint import Array, Rng, colour, edge_distance, noise, over, pick, stamp


class ToyBox(Box):
    """`design` says what stands for a number, and may also be one of `HELD_OUT`.

    A digit on a `plain` or a `toy` face, `marks` that are no digits, or only `pictures`.
    """

    def __init__(self, rng: Rng, width: int, design: str, *, held_out: bool = False) -> None:
        wooden = held_out or rng.random() < (0.5 if design == "plain" else 0.8)
        super().__init__(rng, width, wooden=wooden, held_out=held_out)
        self.design = design
        if wooden and rng.random() < 0.3:
            self.thickness = rng.uniform(0.3, 0.6)
        if wooden and not held_out and rng.random() < 0.35:  # beech, oiled or in warm light
            self._recolour(colour(rng, (26, 42), (0.36, 0.6), (0.66, 0.92)))
        # Generators of their own, so that a seed gives one make at any width.
        for_backs, for_faces = rng.spawn(2)
        self._back_print = back_print(for_backs, width, self.height, self.face)
        self._flaws = pick(rng, [0, 0.1, 0.4]) if wooden else 0.03
        self._sheen = not held_out and rng.random() < 0.3
        self._wear = not held_out and rng.random() < 0.15
        self._lamp = colour(rng, (25, 50), (0, 0.6), (1, 1))
        if Ink.GREEN not in self.inks and rng.random() < 0.3:
            self.paints[Ink.BLUE] = colour(rng, (172, 200), (0.45, 1), (0.28, 0.7))
        if not held_out and rng.random() < 0.25:
            self._joker = self._toy_joker(rng)
        if design != "plain":
            self._decorate(for_faces, held_out)

    def _recolour(self, face: Array) -> None:
        change = face / self.face
        self._sheet, self.side, self.face = self._sheet * change, self.side * change, face

    @staticmethod
    def _toy_joker(rng: Rng) -> Design:
        if rng.random() < 0.12:
            return Design(lettering(random_font(rng, False), "J"))
        favourites = [0x2B50, 0x1F31F, 0x1F31E, 0x1F921, 0x1F0CF, 0x1F451, 0x1F308, 0x1F340]
        return emoji(pick(rng, pick(rng, [favourites, FACES, ANIMALS, range(0x1F980, 0x1F998)])))

    def _decorate(self, rng: Rng, held_out: bool) -> None:
        if not held_out and rng.random() < 0.85:
            self.inks, self.highest = KIDS_INKS, pick(rng, [10, 10, 13])
            self.paints = {ink: colour(rng, *pick(rng, SHADES[ink])) for ink in self.inks}
            if rng.random() < 0.7:  # a child's yellow is seldom orange
                self.paints[Ink.YELLOW] = colour(rng, (34, 54), (0.7, 1), (0.85, 1))
            if rng.random() < 0.06:
                self._recolour(colour(rng, (10, 40), (0, 0.6), (0.06, 0.3)))
        if self.aspect == 1 and not held_out and rng.random() < 0.15:
            self.alpha = np.clip(edge_distance(self.width, self.width, self.width / 2) + 0.5, 0, 1)
        self._logo[:] = 0
        self._relief = np.maximum(self._relief, 0)
        self._middle, self._joker_size = self.aspect / 2, rng.uniform(0.55, 0.9)
        self._six_mark = pick(rng, ["line"] * 5 + ["dot", "dot", self._six_mark])
        self._fat = int(pick(rng, [0, 0, 1, 2, 2, 3, 4]))
        self._marks = ornaments.strange_marks(rng, 13) if self.design == "marks" else []
        if self.design == "pictures":
            self._marks = [emoji(code).mask for code in rng.choice(ANIMALS, 13, replace=False)]
        if self.design in HELD_OUT:
            self._face = held_out_face(rng, self.design, self.width, self.height)
        elif self._marks and rng.random() < 0.5:
            self._face = filled_face(rng, self.width, self.height)
        else:
            self._face = random_face(rng, self.width, self.height, self.face)
        self._layers = cache(lambda number: self._face.numbered(number, self._mark(number)))

    def _mark(self, number: int) -> Array:
        """A number as it is printed, with the line or dot that tells a 6 from a 9."""
        if self._marks:
            return self._marks[number - 1]
        mark = self._numeral(number)
        if self._fat and self._digits[8].mean() < 0.74 - 0.06 * self._fat:
            brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (self._fat * 2 + 1,) * 2)
            mark = cv2.dilate(np.pad(mark, self._fat), brush)
        high, wide = mark.shape
        if number in (6, 9) and self._six_mark == "line":
            mark = np.pad(mark, ((0, high // 5), (0, 0)))
            mark[-high // 10 :] = 1
        elif number in (6, 9) and self._six_mark:
            mark = np.pad(mark, ((0, 0), (0, high // 4)))
            dot = np.clip(edge_distance(16, 16, 8), 0, 1)
            stamp(mark, dot, wide + high / 8, high * 0.9, high / 5, high / 5)
        return mark

    def side_of(self, tile: Tile | None) -> Array:
        if self.design != "plain" and self._face.dipped and self._flaws and tile and tile.ink:
            return np.asarray(self.paints[tile.ink] * 0.8)
        return self.side

    def _bare(self, rng: Rng, tile: Tile | None) -> Array:
        picture = super()._bare(rng, tile)
        if rng.random() < self._flaws * (1 if tile is None else 0.3):
            picture = flawed(rng, picture)
        for paint, mask in self._back_print if tile is None else ():
            picture = over(picture, paint, mask)
        return picture

    def _paint(self, rng: Rng, ink: Ink) -> Array:
        paint = self.paints[ink]
        if self._sheen and rng.random() < 0.4:  # ink mirrors the lamp, and so looks paler
            shine = 0.5 + 0.3 * noise(rng, self.width, self.height, 3, 4)
            shine = np.clip(shine * np.float32(rng.uniform(0.2, 1)), 0, 0.62)[:, :, None]
            return np.asarray(paint + shine * self._lamp * (1 - paint), np.float32)
        return paint

    def _layered(self, picture: Array, layers: list[Layer], ink: Array) -> Array:
        for paint, mask in layers:
            picture = over(picture, paint(ink) if callable(paint) else paint, mask * self._opacity)
        return picture

    def _print_joker(self, rng: Rng, picture: Array) -> Array:
        if self.design != "plain":
            # A joker in one ink would be lost on a ground of the same.
            other = colour(rng, saturation=(0, 0.2), value=(0.85, 1))
            ground = other if self._joker.colours is None else pick(rng, [*self.paints.values()])
            picture = self._layered(picture, self._face.jokers_ground, ground)
        return super()._print_joker(rng, picture)

    def _print_number(self, rng: Rng, picture: Array, number: int, ink: Ink) -> tuple[Array, Array]:
        if self.design == "plain":
            printed, mask = super()._print_number(rng, picture, number, ink)
        else:
            layers = self._face.ground + self._layers(number)
            printed, mask = self._layered(picture, layers, self._paint(rng, ink)), layers[-1][1]
        if self._wear:
            worn = noise(rng, self.width, self.height, *rng.uniform(6, 30, 2)) - 0.4
            printed = over(printed, picture, np.clip(worn * np.float32(rng.random()), 0, 0.8))
        return printed, mask
