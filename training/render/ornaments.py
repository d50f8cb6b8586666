"""What toy makers print beside or behind a number: shapes, pictures, counting marks and words."""

from collections.abc import Sequence

import cv2
import numpy as np

from training.render.faces import DISC
from training.render.fonts import lettering, picture_font, random_font
from training.render.jokers import ANIMALS, Design, emoji, random_icon
from training.render.paint import Array, Rng, edge_distance, pick, stamp, trimmed

#: Fruit, food, plants, toys and vehicles.
THINGS = [*range(0x1F330, 0x1F371), *range(0x1F680, 0x1F6A5), 0x26BD, 0x2B50, 0x1F388, 0x1F381]
WORDS = [
    "one two three four five six seven eight nine ten eleven twelve thirteen",
    "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece",
    "een twee drie vier vijf zes zeven acht negen tien elf twaalf dertien",
]
#: Letters and signs that no digit can be taken for.
LETTERS = "ACDEFHKMNPRTUVWXYadefhkmnrtuvwxy&%#@+="
#: Greek, Cyrillic, arrows and mathematics, as Symbola has them.
SIGNS = [*map(ord, "ΓΔΛΞΠΣΦΨΩαζηλμξπψωЖДИЛФЦШЩЮЯ"), *range(0x21A4, 0x21F0), *range(0x2290, 0x22D0)]

#: For each number, the pips in three columns: so many, or one at the top, middle or foot.
_PIP_COLUMNS = "0m0 t0f tmf 202 2m2 303 3m3 323 333 424 434 444 454"
_PIP_ROWS: dict[str, Sequence[float]] = {"t": [0], "m": [0.5], "f": [1]}

_SIDE = 96
_ANGLES = np.linspace(0, 2 * np.pi, 120, endpoint=False)


def shape(rng: Rng) -> Array:
    """A filled shape that a number can stand on."""
    kind = pick(
        rng, [*["disc"] * 5, *["plate"] * 4, "corners", "corners", "star", "bloom", "heart"]
    )
    if kind in ("disc", "plate"):
        radius = _SIDE * (0.5 if kind == "disc" else rng.uniform(0.01, 0.3))
        return np.clip(edge_distance(_SIDE, _SIDE, radius) + 0.5, 0, 1)
    angles, radii = _ANGLES, np.ones_like(_ANGLES)
    if kind == "corners":
        corners = pick(rng, [4, 5, 6, 6, 8])
        angles, radii = angles[:: len(angles) // corners], radii[:corners]
    elif kind == "star":
        points = pick(rng, [5, 5, 6, 10, 12])
        angles = angles[:: len(angles) // (2 * points)]
        radii = np.tile([1, rng.uniform(0.58, 0.8)], points)
    elif kind == "bloom":
        radii = 0.8 + 0.2 * np.abs(np.cos(angles * rng.integers(5, 13) / 2))
    x, y = radii * np.sin(angles), -radii * np.cos(angles)
    if kind == "heart":
        x, y = x**3, (13 * y + 5 * np.cos(2 * angles) + 2 * np.cos(3 * angles)) / 17
    outline = (_SIDE / 2 * (1 + 0.95 * np.column_stack([x, y]))).astype(np.int32)
    return trimmed(cv2.fillPoly(np.zeros((_SIDE, _SIDE), np.float32), [outline], (1.0,)))


def rim(mask: Array, share: float) -> Array:
    """The outer part of a shape, so many of its widths thick."""
    inside = cv2.distanceTransform(np.pad(mask > 0.5, 1).astype(np.uint8), cv2.DIST_L2, 3)
    return np.asarray(mask * np.clip(share * mask.shape[1] + 1 - inside[1:-1, 1:-1], 0, 1))


def silhouette(rng: Rng) -> Array:
    if rng.random() < 0.5:
        return random_icon(rng)
    code = pick(rng, ANIMALS + THINGS)
    return pick(rng, [emoji(code).mask, lettering(picture_font("fonts-symbola", False), chr(code))])


def picture(rng: Rng, coloured: bool) -> Design:
    return emoji(pick(rng, pick(rng, [ANIMALS, THINGS]))) if coloured else Design(silhouette(rng))


def counted(mark: Design, count: int, in_a_row: int, room: int) -> Design:
    """So many of a mark in centred rows, on a sheet that has `room` for more."""
    cell, rows = 20, -(-room // in_a_row)
    mask = np.zeros((rows * cell, in_a_row * cell), np.float32)
    colours = None if mark.colours is None else np.zeros((*mask.shape, 3), np.float32)
    high, wide = np.array(mark.mask.shape) / max(mark.mask.shape) * cell * 0.76
    top = (rows - -(-count // in_a_row)) / 2
    for index in range(count):
        line, place = divmod(index, in_a_row)
        left = (in_a_row - min(in_a_row, count - line * in_a_row)) / 2
        box = ((left + place + 0.5) * cell, (top + line + 0.5) * cell, wide, high)
        stamp(mask, mark.mask, *box)
        if colours is not None and mark.colours is not None:
            stamp(colours, mark.colours, *box)
    return Design(mask, colours)


def strange_marks(rng: Rng, count: int) -> list[Array]:
    """Marks that all differ and are neither numbers nor pictures."""
    kind = rng.random()
    if kind > 0.8:
        return _pips(rng, count)
    if kind > 0.6:
        return _scattered(rng, count)
    if kind < 0.2:
        font = random_font(rng, False)
        letters = rng.choice(list(pick(rng, [LETTERS[:17], LETTERS[17:]])), count, replace=False)
        return [lettering(font, letter) for letter in letters]
    if kind < 0.35:
        font, brush = picture_font("fonts-symbola", False), np.ones((3, 3), np.uint8)
        signs = rng.choice(SIGNS, count, replace=False)
        return [cv2.dilate(np.pad(lettering(font, chr(sign)), 1), brush) for sign in signs]
    # Marks that share most of their strokes teach the reader to compare closely.
    thick, shared = int(rng.integers(4, 11)), int(rng.integers(0, 4))
    strokes = [_stroke(rng, thick) for _ in range(shared + 7)]
    choices = rng.choice([n for n in range(128) if n.bit_count() in (2, 3, 4)], count, False)
    own = [[strokes[shared + bit] for bit in range(7) if choice >> bit & 1] for choice in choices]
    return [np.max(strokes[:shared] + each, axis=0) for each in own]


def _scattered(rng: Rng, count: int) -> list[Array]:
    """Each mark is some of the same small shapes, which lie anywhere."""
    size, places = rng.uniform(11, 20), list[Array]()
    for place in rng.uniform(size / 2, np.array([64, 80]) - size / 2, (200, 2)):
        if all(np.linalg.norm(place - other) > size for other in places):
            places.append(place)
    places, small, marks = places[:11], shape(rng), []
    for choice in 1 + rng.choice(2 ** len(places) - 1, count, replace=False):
        marks.append(np.zeros((80, 64), np.float32))
        for x, y in (place for bit, place in enumerate(places) if choice >> bit & 1):
            stamp(marks[-1], small, x, y, size, size)
    return marks


def _pips(rng: Rng, count: int) -> list[Array]:
    """As on dice and playing cards."""
    size, small = rng.uniform(11, 18), pick(rng, [DISC, DISC, DISC, shape(rng)])
    marks = [np.zeros((80, 64), np.float32) for _ in range(count)]
    for mark, columns in zip(marks, _PIP_COLUMNS.split(), strict=False):
        for x, pips in zip(np.linspace(size / 2, 64 - size / 2, 3), columns, strict=True):
            rows = _PIP_ROWS.get(pips) or np.linspace(0, 1, int(pips)).tolist()
            for down in rows:
                stamp(mark, small, x, size / 2 + down * (80 - size), size * 0.9, size * 0.9)
    return marks


def _stroke(rng: Rng, thick: int) -> Array:
    canvas = np.zeros((64, 64), np.float32)
    start, end = (8 + 16 * rng.integers(4, size=(2, 2))).tolist()
    kind = rng.random()
    if kind < 0.55:
        return cv2.line(canvas, start, end, (1.0,), thick)
    if kind < 0.8:
        return cv2.ellipse(canvas, start, (14, 14), rng.uniform(0, 360), 0, 200, (1.0,), thick)
    return cv2.rectangle(canvas, (start[0] - 6, start[1] - 6, 13, 13), (1.0,), cv2.FILLED)
