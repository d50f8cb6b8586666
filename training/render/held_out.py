"""Kinds of design that are never trained on, to measure what happens on a wholly new box."""

import cv2
import numpy as np

from training.render.faces import DISC, Face, Layer, Sheet, own_ink
from training.render.fonts import lettering, random_font
from training.render.paint import Array, Rng, colour

HELD_OUT = ("roman", "beads", "halves")

_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]


def held_out_face(rng: Rng, kind: str, width: int, height: int) -> Face:
    """Roman numerals; digits made of beads; or digits that change colour on a half-inked face."""
    sheet = Sheet(width, height)
    place = (0.5, sheet.aspect / 2, 0.78, min(0.72 * sheet.aspect, rng.uniform(0.65, 0.85)))
    font, white = random_font(rng, True), colour(rng, saturation=(0, 0.1), value=(0.9, 1))
    x, y = np.meshgrid(np.linspace(0, 1, width), np.linspace(0, 1, height))
    half = np.clip(0.5 + (x + y - 1) * width / 2, 0, 1).astype(np.float32)

    def roman(number: int, _mark: Array) -> list[Layer]:
        # High on the face, or a IV upside down would be much like a VI.
        numeral = lettering(font, _ROMAN[number - 1])
        return [(own_ink, sheet.fitted(numeral, (0.5, 0.38, 0.84, 0.46), 1.8))]

    def beads(_number: int, mark: Array) -> list[Layer]:
        cells = (round(9 * min(mark.shape[1] / mark.shape[0], 1.1)), 9)
        lit = cv2.resize(mark, cells, interpolation=cv2.INTER_AREA) > 0.36
        return [(own_ink, sheet.fitted(np.kron(lit, DISC), place))]

    def halves(_number: int, mark: Array) -> list[Layer]:
        digit = sheet.fitted(mark, place, 1.3)
        return [(own_ink, np.maximum(half, digit)), (white, half * digit)]

    return Face([], [], {"roman": roman, "beads": beads, "halves": halves}[kind])
