"""What stands beside a number: counting marks, a picture, a word, or the number again."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from training.render import ornaments
from training.render.faces import DISC, Layer, Paint, Part, Sheet
from training.render.fonts import lettering, random_font
from training.render.jokers import Design
from training.render.paint import Array, Rng, pick


@dataclass(frozen=True)
class Company:
    layers: Callable[[int, Array], list[Layer]]
    #: It shows enough of its paint to say what the tile's ink is.
    inked: bool = False


def random_company(rng: Rng, sheet: Sheet, part: Part | None, paint: Paint) -> Company:
    if part is None:
        return Company(lambda _number, _mark: [])
    if part[2] < 0.3:  # a playing card's indices

        def indices(_number: int, mark: Array) -> list[Layer]:
            mask = sheet.fitted(mark, part, 1.3)
            return [(paint, np.maximum(mask, mask[::-1, ::-1]))]

        return Company(indices)
    kind = pick(rng, ["count"] * 6 + ["pictures"] * 8 + ["picture", "shape", "word", "again"])
    coloured = rng.random() < (0.2 if kind == "count" else 0.75)
    if kind == "count":
        dot = Design(pick(rng, [DISC, DISC, ornaments.shape(rng), np.ones((16, 4), np.float32)]))
        one = ornaments.picture(rng, coloured) if coloured or rng.random() < 0.2 else dot
        in_a_row, fixed = pick(rng, [5, 5, 5, 4, 3]), rng.random() < 0.75

        def count(number: int, _mark: Array) -> list[Layer]:
            marks = ornaments.counted(one, number, in_a_row, max(number, 10 * fixed))
            return [sheet.layer(marks, part, paint)]

        return Company(count, inked=not coloured and part[3] > 0.35)
    if kind == "again":
        small = (*part[:3], min(part[3], 0.4))
        return Company(lambda _, mark: [(paint, sheet.fitted(mark[::-1, ::-1], small))])
    if kind == "word":
        font, words = random_font(rng, False), pick(rng, ornaments.WORDS)
        spelt = pick(rng, [words, words.upper()]).split()
        line = (*part[:3], min(part[3], 0.2))
        return Company(lambda n, _: [(paint, sheet.fitted(lettering(font, spelt[n - 1]), line))])
    if kind == "shape":
        designs, coloured = [Design(ornaments.shape(rng))], False
    else:
        designs = [ornaments.picture(rng, coloured) for _ in range(1 + 12 * (kind == "pictures"))]
    return Company(lambda n, _: [sheet.layer(designs[n % len(designs)], part, paint)], not coloured)
