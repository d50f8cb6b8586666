"""How a toy maker lays out a tile's face: a ground, the number, its company and some trim."""

import numpy as np

from training.render import ornaments
from training.render.backs import pattern
from training.render.company import random_company
from training.render.faces import Face, Layer, Paint, Part, Sheet, own_ink, pick_paint
from training.render.paint import Array, Rng, colour, noise, pick, shifted

_BLOCK = np.ones((4, 4), np.float32)


def random_face(rng: Rng, width: int, height: int, body: Array) -> Face:
    """A design for tiles whose bare colour is `body`."""
    sheet = Sheet(width, height)
    white = colour(rng, (30, 60), (0, 0.14), (0.9, 1))
    dark = colour(rng, (10, 40), (0, 0.45), (0.03, 0.22))
    place, company = _arrangement(rng, sheet.aspect)
    kind = pick(rng, ["bare"] * 11 + ["shape"] * 4 + ["dipped", "panel", "band"] + ["label"] * 3)
    if rng.random() < 0.28:
        return _busy_face(rng, sheet, white, dark)
    ground, place, on_ink = _ground(rng, sheet, kind, place, white)
    plain = white if body.mean() < 0.4 and kind == "bare" else dark
    digit: Paint = own_ink
    if on_ink:
        digit = pick_paint(rng, [*[white] * 6, dark, dark, body, lambda ink: ink * 0.35])
    elif rng.random() < 0.3:
        digit = plain
    carried = on_ink or digit is own_ink or kind in ("dipped", "panel")
    filled = kind in ("dipped", "panel")
    own = (
        pick_paint(rng, [white, white, dark])
        if filled
        else pick_paint(rng, [own_ink, own_ink, own_ink, plain])
    )
    beside = random_company(rng, sheet, company, own)
    edge, reach = _edge(rng, digit, white, dark, on_ink), rng.uniform(0.012, 0.045)
    shadow = rng.normal(0, 0.035 * width, 2) if rng.random() < 0.2 else None
    if digit is own_ink and rng.random() < 0.12:  # a pale or hollow digit in a coloured outline
        digit, edge, reach, shadow = (
            pick_paint(rng, [white, white, body]),
            own_ink,
            reach + 0.02,
            None,
        )
    if not carried and not (beside.inked and own is own_ink and rng.random() < 0.7):
        ground.append((own_ink, _trim(rng, sheet, place, bold=True)))
    elif rng.random() < 0.4:
        # A coloured digit says what the ink is, so only then may the trim be of any other colour.
        other = [colour(rng), colour(rng, (15, 45), (0.4, 0.8), (0.2, 0.6))] * (digit is own_ink)
        paint = pick_paint(rng, [own_ink, own_ink, own_ink, white, dark, *other])
        ground.append((paint, _trim(rng, sheet, place, bold=False)))
    if digit is own_ink and rng.random() < 0.08:
        ground.insert(len(ground) * (kind == "label"), _confetti(rng, sheet))
    squeeze, solid = rng.uniform(1, 1.5), _solidity(rng, sheet)

    def numbered(number: int, mark: Array) -> list[Layer]:
        mask = sheet.fitted(mark, place, squeeze)
        layers = beside.layers(number, mark)
        if edge is not None:
            behind = sheet.grown(mask, reach) if shadow is None else shifted(mask, *shadow)
            layers.append((edge, behind))
        return [*layers, (digit, mask * solid)]

    uninked: list[Layer] = [(paint, mask) for paint, mask in ground if not callable(paint)]
    jokers = pick(rng, [ground[:0], uninked, ground])
    return Face(ground, jokers, numbered, dipped=kind == "dipped")


def filled_face(rng: Rng, width: int, height: int) -> Face:
    """One mark, as large as the face."""
    sheet, margin = Sheet(width, height), rng.uniform(0.08, 0.25)
    place = (0.5, sheet.aspect / 2, 1 - margin, sheet.aspect - margin)
    return Face([], [], lambda _number, mark: [(own_ink, sheet.filled(mark, place))])


def _busy_face(rng: Rng, sheet: Sheet, white: Array, dark: Array) -> Face:
    """The number stands on a pattern, blotches, waves, a fading colour or a large picture."""
    width, height, middle = sheet.width, sheet.height, sheet.aspect / 2
    place = (0.5, middle, rng.uniform(0.55, 0.82), rng.uniform(0.42, 0.72) * sheet.aspect)
    kind = pick(rng, ["pattern", "pattern", "blotches", "fade", "picture", *["waves"] * 6])
    if kind == "pattern":
        mask = pattern(rng, width, height)
    elif kind == "waves":
        mask = _waves(rng, sheet)
    elif kind == "picture":
        mask = sheet.fitted(ornaments.silhouette(rng), (0.5, middle, 0.95, sheet.aspect - 0.08))
    else:
        bumps, sharpness = (2, 0.5) if kind == "fade" else (rng.uniform(4, 12), rng.uniform(1, 6))
        mask = np.clip(0.5 + sharpness * noise(rng, width, height, bumps, bumps), 0.05, 1)
    digit = pick_paint(rng, [dark, dark, dark, white, own_ink, own_ink])
    paint = pick_paint(rng, [white, colour(rng)]) if digit is own_ink else own_ink
    ground = [(paint, mask * np.float32(rng.uniform(0.25, 0.5) if digit is own_ink else 1))]
    edge = dark if digit is white else pick(rng, [None, None, white])

    def numbered(_number: int, mark: Array) -> list[Layer]:
        figure = sheet.fitted(mark, place, 1.3)
        return [*([] if edge is None else [(edge, sheet.grown(figure, 0.035))]), (digit, figure)]

    return Face(ground, pick(rng, [ground[:0], ground]), numbered)


def _waves(rng: Rng, sheet: Sheet) -> Array:
    """Stripes, rings, rays, checks or marbling."""
    x, y = np.meshgrid(*(np.arange(n) / sheet.width for n in (sheet.width, sheet.height)))
    at = (x + 1j * y - complex(*rng.uniform(0, 1, 2))) * np.exp(1j * rng.uniform(0, 7))
    pitch = rng.uniform(14, 36)
    options = [
        *[np.sin(pitch * at.real) + rng.uniform(-0.5, 0.5)] * 4,
        np.sin(pitch * np.abs(at)),
        np.sin(rng.integers(6, 16) * np.angle(at)),
        np.sin(pitch * at.real / 2) * np.sin(pitch * at.imag / 2),
        np.sin(pitch / 4 * noise(rng, sheet.width, sheet.height, 3, 3)),
    ]
    return np.asarray(np.clip(0.5 + 3 * pick(rng, options), 0, 1), np.float32)


def _solidity(rng: Rng, sheet: Sheet) -> Array:
    """Where a digit's paint holds: mostly everywhere, but not with a crayon or a stencil."""
    solid, kind = np.ones((sheet.height, sheet.width), np.float32), rng.random()
    if kind < 0.05:
        return np.clip(0.85 + 0.5 * noise(rng, *solid.shape[::-1], *rng.uniform(12, 40, 2)), 0, 1)
    if kind < 0.09:
        return solid - sheet.filled(_BLOCK, (0.5, sheet.aspect / 2, 0.05, sheet.aspect))
    return solid


def _arrangement(rng: Rng, aspect: float) -> tuple[Part, Part | None]:
    """Where the number goes, and where its company does if it has any."""
    kind = pick(rng, ["alone"] * 8 + ["above"] * 7 + ["below", "below", "corner", "indexed"])
    if kind in ("alone", "indexed"):
        high = rng.uniform(0.36, min(0.8 * aspect, 0.9) if kind == "alone" else 0.55)
        up = pick(rng, [0, 0, rng.uniform(0, 0.7)]) * (aspect - high - 0.2) / 2
        size = rng.uniform(0.17, 0.26)
        index = (0.08 + size / 2, 0.07 + size / 2, size, size) if kind == "indexed" else None
        return (0.5, aspect / 2 - up * (index is None), rng.uniform(0.62, 0.86), high), index
    if kind == "corner":
        high, size = rng.uniform(0.3, 0.44), rng.uniform(0.45, 0.62)
        x = pick(rng, [0.29, 0.29, 0.71])
        company = (0.5 + (0.5 - x) * 0.4, aspect - 0.08 - size / 2, size, size)
        return (x, 0.08 + high / 2, 0.44, high), company
    margin, share = rng.uniform(0.05, 0.14), rng.uniform(0.42, 0.66)
    room = aspect - 2 * margin
    high, rest = room * share * rng.uniform(0.68, 0.95), room * (1 - share) * rng.uniform(0.7, 0.97)
    y, other = margin + room * share / 2, aspect - margin - room * (1 - share) / 2
    if kind == "below":
        y, other = aspect - y, aspect - other
    return (0.5, y, rng.uniform(0.55, 0.82), high), (0.5, other, rng.uniform(0.65, 0.86), rest)


def _ground(
    rng: Rng, sheet: Sheet, kind: str, place: Part, white: Array
) -> tuple[list[Layer], Part, bool]:
    """The layers, the place that is left for the number, and whether that lies on the ink."""
    x, y, wide, high = place
    aspect, inset = sheet.aspect, rng.uniform(0.04, 0.12)
    panel = sheet.border(inset, 9, rng.uniform(0.05, 0.3))
    size = min(2 * min(x, y, aspect - y, 1 - x) - 0.04, max(high * rng.uniform(1.3, 1.9), 0.6))
    tall = pick(rng, [size, size, size, min(size * aspect, 2 * min(y, aspect - y) - 0.06)])
    outline = ornaments.shape(rng)
    badge, fill = sheet.filled(outline, (x, y, size, tall)), outline.mean() * rng.uniform(0.65, 0.9)
    inner = (x, y, size * min(fill * 1.12, 0.82), max(tall * min(fill, 0.75), 0.26))
    within = (x, y, min(wide, 0.92 - 2 * inset), min(high, aspect - 2 * inset - 0.12))
    if kind == "shape":
        return [(own_ink, badge)], inner, True
    if kind == "band":
        top, foot = pick(rng, [0, y - high * 0.68]), y + high * 0.68
        return (
            [(own_ink, sheet.filled(_BLOCK, (0.5, (top + foot) / 2, 1, foot - top)))],
            place,
            True,
        )
    if kind == "label":
        tint = rng.uniform(0.15, 0.4)
        paint = pick_paint(rng, [white, white, lambda ink: white + tint * (ink - white)])
        return (
            ([(paint, panel)], within, False)
            if rng.random() < 0.6
            else ([(paint, badge)], inner, False)
        )
    if kind == "bare":
        return [], place, False
    layers: list[Layer] = [(own_ink, np.ones_like(panel) if kind == "dipped" else panel)]
    if rng.random() < 0.3:
        return [*layers, (white, badge)], inner, False
    return layers, within, True


def _edge(rng: Rng, digit: Paint, white: Array, dark: Array, on_ink: bool) -> Paint | None:
    if rng.random() > 0.25:
        return None
    if digit is own_ink:
        return pick_paint(rng, [dark, dark, dark, white, lambda ink: ink * 0.45])
    return (white if digit is dark else dark) if on_ink else pick_paint(rng, [white, own_ink])


def _trim(rng: Rng, sheet: Sheet, place: Part, bold: bool) -> Array:
    """A border, bars, corners, spots or a ring. `bold` where only this shows the ink."""
    aspect, thick = sheet.aspect, rng.uniform(0.05, 0.15) if bold else rng.uniform(0.015, 0.1)
    kind = pick(rng, ["border"] * 5 + ["bar", "bar", "bars", "side", "corner", "spots", "ring"])
    x, y, _, high = place
    if kind == "ring" and max(high, 0.6) * 1.3 < 2 * min(x, y, aspect - y):
        size = min(0.95, max(high, 0.6) * 1.45, 2 * min(y, aspect - y))
        return sheet.filled(ornaments.rim(ornaments.shape(rng), thick * 0.7), (x, y, size, size))
    if kind in ("border", "ring"):
        inset = pick(rng, [0, rng.uniform(0.02, 0.07)])
        return sheet.border(inset, thick * (0.7 if inset else 1), rng.uniform(0.03, 0.25))
    if kind == "side":
        return sheet.filled(_BLOCK, (pick(rng, [0, 1]), aspect / 2, 2.6 * thick, aspect))
    top, foot = y - high / 2, aspect - y - high / 2
    if kind == "corner":
        size = 0.22 + 2 * thick
        corner = sheet.filled(
            np.tri(24, dtype=np.float32), (size / 2, aspect - size / 2, size, size)
        )
        return np.maximum(corner, corner[::-1, ::-1] * rng.integers(2))[:, :: pick(rng, [1, -1])]
    if kind == "spots":
        size, mark = 0.1 + thick, ornaments.shape(rng)
        spots = sheet.filled(mark, (0.05 + size / 2, aspect - 0.05 - size / 2, size, size))
        spots = np.maximum(spots, spots[::-1, ::-1])
        return np.maximum(spots, spots[::-1] * rng.integers(2))
    depth, inset = max(min(thick * 2.2, max(top, foot) - 0.05), 0.07), pick(rng, [0, 0, 0.06])
    bar = sheet.filled(_BLOCK, (0.5, aspect - inset - depth / 2, 1 - 3 * inset, depth))
    if kind == "bars":
        return np.maximum(bar, bar[::-1])
    return bar[::-1].copy() if top > foot + rng.normal(-0.02, 0.05) else bar


def _confetti(rng: Rng, sheet: Sheet) -> Layer:
    mark, size = ornaments.shape(rng), rng.uniform(0.06, 0.18)
    places = rng.uniform(0, (1, sheet.aspect), (rng.integers(5, 16), 2))
    mask = np.max([sheet.filled(mark, (x, y, size, size)) for x, y in places], axis=0)
    return pick_paint(rng, [own_ink, colour(rng)]), mask * np.float32(rng.uniform(0.2, 0.55))
