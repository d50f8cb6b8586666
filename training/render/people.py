"""People who lean into the picture: arms, hands, shoulders and heads, as rounded limbs."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.render.paint import (
    Array,
    Rng,
    colour,
    log_uniform,
    noise,
    pick,
    rotation,
    shifted,
    tinted,
)

_FINE_BITS = 3

#: Each runs from a pixel to a pixel, and is so thick.
Limbs = list[tuple[Array, Array, float]]


@dataclass(frozen=True)
class Figure:
    """Something that lies over a picture."""

    #: Its colours, already multiplied by `alpha`.
    paint: Array
    alpha: Array
    hands: Array

    def moved(self, right: float, down: float) -> "Figure":
        return Figure(*(shifted(one, right, down) for one in (self.paint, self.alpha, self.hands)))

    def smeared(self, step: Array) -> "Figure":
        """Blurred by moving so many pixels while the shutter is open."""
        reach = int(np.abs(step).max() / 2) + 1
        streak = np.zeros((2 * reach + 1,) * 2, np.float32)
        ends = [(reach + way * step / 2).round().astype(int).tolist() for way in (-1, 1)]
        cv2.line(streak, ends[0], ends[1], (1.0,))
        layers = (self.paint, self.alpha, self.hands)
        return Figure(*(cv2.filter2D(one, -1, streak / streak.sum()) for one in layers))

    def over(self, picture: Array) -> Array:
        return np.asarray(picture * cv2.merge([1 - self.alpha] * 3) + self.paint)


class _Canvas:
    def __init__(self, rng: Rng, width: int, height: int) -> None:
        self._size = (width, height)
        self._lamp, self._relief = rng.normal(0, 0.5, 2), pick(rng, [0, *rng.uniform(0.1, 0.6, 4)])
        self.paint = np.zeros((height, width, 3), np.float32)
        self.alpha, self.hands = np.zeros((2, height, width), np.float32)

    def add(self, limbs: Limbs, cloth: Array, hand: bool = False, creases: float = 0) -> None:
        """One rounded body of limbs. With `creases`, it is that much darker between them."""
        mask = np.zeros(self.alpha.shape, np.uint8)
        cores = np.zeros_like(mask)
        for start, end, thick in limbs:
            a, b = ((one * 2**_FINE_BITS).astype(int).tolist() for one in (start, end))
            # A smoothed line comes out a pixel thicker than it is asked for.
            for layer, width in (mask, thick - 1), (cores, thick / 2 - 1):
                cv2.line(layer, a, b, (255,), max(1, round(width)), cv2.LINE_AA, _FINE_BITS)
        if not mask.any():
            return
        alpha, thick = mask * np.float32(1 / 255), max(limb[2] for limb in limbs)
        dome = cv2.blur(alpha, (int(thick * 0.4) * 2 + 1,) * 2)
        lit = shifted(dome, *(self._lamp * thick * 0.3))
        shade = alpha * (1 + np.float32(self._relief) * (dome + lit - 1.7))
        shade *= 1 - np.float32(creases / 255) * (255 - cores)
        self.paint = self.paint * cv2.merge([1 - alpha] * 3) + cloth * cv2.merge([shade] * 3)
        self.alpha += alpha * (1 - self.alpha)
        self.hands += alpha * (hand - self.hands)

    @property
    def figure(self) -> Figure:
        return Figure(self.paint, self.alpha, self.hands)


def person(rng: Rng, table: Array, palm: float) -> Figure:
    """Somebody who reaches in from an edge, with hands `palm` pixels wide.

    Skin and sleeves often have nearly the table's colour, or that of a shadow on it.
    """
    height, width = table.shape[:2]
    size, canvas = np.array([width, height]), _Canvas(rng, width, height)
    ground = table[rng.integers(height), rng.integers(width)]
    tone = colour(rng, (-5, 32), (0.15, 0.65), (0.25, 0.98))
    if rng.random() < 0.25 and ground[2] > ground[0]:
        tone = _near(rng, ground)
    skin = tinted(1 + 0.04 * noise(rng, width, height, *(2 * size / palm)), tone)
    cloth, rolled = _cloth(rng, size, palm, ground), pick(rng, [0.05, 0.2, 0.5, 1.0, 1.5])
    outward = rotation(pick(rng, [0, 0.5, 1, 1.5]) * np.pi + rng.normal(0, 0.4))[:, 0]
    across = outward[::-1] * (-1, 1)
    spot = rng.uniform(0.05, 0.95, 2) * size
    to_the_rim = float(((np.where(outward > 0, size, 0) - spot) / outward).min())
    if rng.random() < 0.45:  # only a hand, or its fingers, rest at the rim
        spot = spot + outward * (to_the_rim - palm * rng.uniform(-1.1, 1.2))
        to_the_rim = float(((np.where(outward > 0, size, 0) - spot) / outward).min())
    length = palm * rng.uniform(4, 9)
    chest = spot + outward * max(length, to_the_rim - palm * rng.uniform(-3, 2))
    chest = chest + across * rng.normal(0, 0.2) * length
    broad = palm * rng.uniform(1.4, 3)
    body = [(chest - across * broad, chest + across * broad, broad)]
    canvas.add([*body, (chest + outward * broad, chest + outward * 9 * broad, 2.6 * broad)], cloth)
    for side in rng.permutation([-1, 1])[: pick(rng, [1, 1, 2])]:
        shoulder, wrist = chest + side * across * broad, spot
        elbow = (shoulder + wrist) / 2 + side * across * length * abs(rng.normal(0, 0.2))
        thick = palm * rng.uniform(0.6, 0.85)
        ahead = wrist - elbow
        turn = rotation(float(np.arctan2(ahead[1], ahead[0])) + rng.normal(0, 0.3))
        canvas.add([(shoulder, elbow, 1.3 * thick), (elbow, wrist, thick)], skin)
        hand = [(wrist + turn @ a, wrist + turn @ b, size) for a, b, size in _hand(rng, palm)]
        canvas.add(hand[1:], skin, True, rng.uniform(0, 0.6))
        canvas.add(hand[:1], skin, True)
        cuff = elbow + (shoulder - elbow) * (rolled - 1) if rolled > 1 else wrist - ahead * rolled
        bend, baggy = cuff if rolled > 1 else elbow, thick * rng.uniform(1.05, 1.6)
        cuff = cuff + (bend - cuff) * min(1, 0.5 * baggy / (np.linalg.norm(bend - cuff) + 1e-6))
        canvas.add([(shoulder, bend, 1.4 * baggy), (bend, cuff, baggy)], cloth)
        spot = (
            spot
            + rng.normal(0, 2 * palm, 2)
            - side * across * palm
            + outward * rng.uniform(0, length / 2)
        )
    if rng.random() < 0.6:
        hair = 1 + 0.15 * noise(rng, width, height, *rng.permutation([width / 2, 8]))
        top = chest - outward * broad * rng.uniform(0, 1.2)
        head = [(top, top + outward * 0.3 * broad, broad * rng.uniform(1, 1.6))]
        canvas.add(head, tinted(hair, colour(rng, (15, 42), (0.2, 0.7), (0.04, 0.75))))
    return canvas.figure


def thing(rng: Rng, table: Array, palm: float) -> Figure:
    """A cup, a lid or a toy."""
    height, width = table.shape[:2]
    size, canvas = np.array([width, height]), _Canvas(rng, width, height)
    spot, cloth = rng.uniform(0, 1, 2) * size, _cloth(rng, size, palm, colour(rng))
    canvas.add([(spot, spot + rng.normal(0, palm, 2), palm * rng.uniform(0.9, 2.5))], cloth)
    return canvas.figure


def _hand(rng: Rng, palm: float) -> Limbs:
    """From a wrist at the origin, pointing right."""
    limbs = [(np.array([0.3, 0]), np.array([0.6, 0]), rng.uniform(0.75, 1))]
    spread, curl, pointing = rng.uniform(0, 0.3), rng.uniform(0.15, 1.35), rng.random() < 0.2
    for finger in (-1.5, -0.5, 0.5, 1.5):
        root = np.array([0.85, finger * 0.24])
        reach = 1 if pointing and finger < -1 else curl * rng.uniform(0.8, 1.1)
        limbs.append(
            (root, root + rotation(finger * spread)[:, 0] * reach, rng.uniform(0.13, 0.23))
        )
    thumb = np.array([rng.uniform(0.7, 1.1), rng.uniform(0.5, 1)])
    limbs.append((np.array([0.3, 0]), thumb * (1, pick(rng, [-1, 1])), 0.26))
    return [(start * palm, end * palm, thick * palm) for start, end, thick in limbs]


def _near(rng: Rng, paint: Array) -> Array:
    hues = rng.choice([-1, 1]) * rng.uniform(0.05, 0.2) * rng.permutation([-1, 0, 1])
    return np.asarray(np.clip(paint * rng.uniform(0.6, 1.35) * (1 + hues), 0, 1), np.float32)


def _cloth(rng: Rng, size: Array, palm: float, ground: Array) -> Array:
    width, height = size.tolist()
    dark, grey = colour(rng, value=(0.01, 0.12)), colour(rng, saturation=(0, 0.12))
    paint = pick(rng, [colour(rng), colour(rng), colour(rng), dark, grey, _near(rng, ground)])
    folds = rng.uniform(0, 0.14) * noise(rng, width, height, *(size / palm * rng.uniform(1, 4)))
    cloth = tinted(1 + folds, paint)
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    other = pick(rng, [paint * np.float32(rng.uniform(0.4, 0.8)), colour(rng)])
    for _ in range(pick(rng, [0, 0, 0, 1, 1, 2])):
        across, down = rotation(rng.uniform(0, 7))[0] * 6 / (palm * log_uniform(rng, 0.25, 1.5))
        stripes = np.sin(x * float(across) + y * float(down) + 6 * folds)
        cloth += cv2.merge([np.clip(3 * stripes, 0, 1)] * 3) * (other - cloth)
    return cloth
