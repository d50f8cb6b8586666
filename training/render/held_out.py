"""Kinds of design that are never trained on, to measure what happens on a wholly new box."""

import cv2
import numpy as np

from training.render.faces import DISC, Face, Layer, Sheet, own_ink
from training.render.paint import Array, Rng, colour

HELD_OUT = ("pips", "beads", "stripes")

#: Where each count has its pips, on a grid that is three wide and read line by line.
_PIPS = "4 08 048 0268 02468 023568 0234568 01235678 012345678 0235689b47"


def held_out_face(rng: Rng, kind: str, width: int, height: int) -> Face:
    """Pips as on a die and no digit; digits made of beads; or dark digits on coloured stripes."""
    sheet = Sheet(width, height)
    place = (0.5, sheet.aspect / 2, 0.78, min(0.72 * sheet.aspect, rng.uniform(0.65, 0.85)))
    x, y = np.meshgrid(np.arange(width) / width, np.arange(height) / width)
    step, dark = rng.uniform(0.24, 0.34), colour(rng, saturation=(0, 0.2), value=(0.03, 0.15))

    def pips(number: int, _mark: Array) -> list[Layer]:
        spots = [divmod(int(spot, 16), 3) for spot in _PIPS.split()[number - 1]]
        down = (sheet.aspect - 0.42) / (3 if number == 10 else 2)
        parts = [(0.23 + 0.27 * side, 0.21 + down * line, 0.19, 0.19) for line, side in spots]
        return [(own_ink, np.max([sheet.filled(DISC, part) for part in parts], axis=0))]

    def beads(_number: int, mark: Array) -> list[Layer]:
        cells = (round(9 * min(mark.shape[1] / mark.shape[0], 1.1)), 9)
        lit = cv2.resize(mark, cells, interpolation=cv2.INTER_AREA) > 0.36
        return [(own_ink, sheet.fitted(np.kron(lit, DISC), place))]

    if kind == "stripes":
        stripes = np.clip(0.5 + 3 * np.sin((x + y) * 2 * np.pi / step), 0, 1).astype(np.float32)
        return Face(
            [(own_ink, stripes)], [], lambda _, mark: [(dark, sheet.fitted(mark, place, 1.3))]
        )
    return Face([], [], {"pips": pips, "beads": beads}[kind])
