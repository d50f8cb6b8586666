"""Kinds of design that are never trained on, to measure what happens on a wholly new box."""

import cv2
import numpy as np

from training.render.faces import DISC, Face, Layer, Sheet, own_ink
from training.render.fonts import lettering, random_font
from training.render.paint import Array, Rng, colour

HELD_OUT = ("roman", "beads", "halves", "segments", "words")

_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]
_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
#: The lit segments of each digit, and each segment's ends on a grid two across and three down.
_LIT = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]
_ENDS = dict(zip("abcdefg", ["0010", "1011", "1112", "0212", "0102", "0001", "0111"], strict=True))


def held_out_face(rng: Rng, kind: str, width: int, height: int) -> Face:
    """Roman numerals; digits of beads, or of a clock's segments; digits that change colour on a
    half-inked face; or the number as a word."""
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

    def segments(number: int, _mark: Array) -> list[Layer]:
        mark = np.hstack([_segmented(int(digit)) for digit in str(number)])
        return [(own_ink, sheet.fitted(mark, (0.5, 0.45, 0.74, 0.62), 1.3))]

    def words(number: int, _mark: Array) -> list[Layer]:
        word = lettering(font, _WORDS[number - 1])
        return [(own_ink, sheet.fitted(word, (0.5, 0.38, 0.86, 0.36), 1.5))]

    return Face(
        [], [], {make.__name__: make for make in (roman, beads, halves, segments, words)}[kind]
    )


def _segmented(digit: int) -> Array:
    canvas = np.zeros((96, 60), np.float32)
    for name in _LIT[digit]:
        start, end = 8 + 40 * np.array(list(map(int, _ENDS[name]))).reshape(2, 2)
        inset = (end - start) // 5
        cv2.line(canvas, (start + inset).tolist(), (end - inset).tolist(), (1.0,), 10)
    return canvas[:, 36:] if digit == 1 else canvas
