"""Settles a close call between two symbols by laying the box's own prints over the tile.

The networks see a tile as a whole, and can miss the one stroke by which two marks differ.
"""

from functools import cache

import cv2
import numpy as np

from vision._box.stored import LearnedBox
from vision._nets.classify import normalised
from vision._nets.crops import KEPT_FRAME, straighten
from vision._shapes import Array

#: So many symbols are compared at most, and only those of at least this chance.
RIVALS, LEAST_CHANCE = 5, 1e-4
#: The correlation below which a print is not there.
NO_MATCH = 0.5
#: Odds go with this power of what a print leaves unexplained, to which so much noise is added.
POWER, NOISE = -14, 0.1
#: Log odds against a print for its squared bend, and the most: a squeezed VII is most of a VIII.
STIFFNESS, MOST_STIFF = 60.0, 6.0
#: The share of the answer that stays the networks' own: what a print overturns is not sure.
OWN_SHARE = 0.15
#: Pixels of a crop's rim that a print leaves out, and by which it may stick out of a crop.
RIM, OVERHANG = 6, 2
#: The widths at which a print is first tried, and the most by which it may be bent to fit.
WIDTHS, MOST_BENT = (0.86, 1.0, 1.16), 0.3

_STEPS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 1e-3)
_FACE = (slice(RIM + OVERHANG, -RIM - OVERHANG),) * 2
_LESS_GREY = np.eye(3, dtype=np.float32) - 0.15


class Prints:
    """Each symbol's print is the mean of its tiles in the set-up photo, or a correction."""

    def __init__(self, box: LearnedBox) -> None:
        self._box, self._of = box, cache(self._prints)

    def __call__(self, crops: Array, symbols: Array) -> Array:
        """`symbols` as in `Guesses`, for crops with their likeliest top up."""
        result = symbols.copy()
        for index in np.flatnonzero((symbols.sum(axis=2) > LEAST_CHANCE).sum(axis=1) > 1):
            chances = symbols[index]
            weighed = chances * np.exp(self._odds(crops[index], chances))[:, None]
            result[index] = OWN_SHARE * chances + (1 - OWN_SHARE) * normalised(weighed[None])[0]
        return result

    def _odds(self, crop: Array, chances: Array) -> Array:
        """For each symbol, the log odds that its print gives it, against one that is not there."""
        each, odds = chances.sum(axis=1), np.zeros(len(chances))
        rivals = [n for n in np.argsort(-each)[:RIVALS].tolist() if each[n] > LEAST_CHANCE]
        if set(rivals) == {6, 9} or not all(map(self._of, rivals)):
            return odds
        strokes = _strokes(crop)
        for number in rivals:
            turned = np.ascontiguousarray(np.rot90(strokes, chances[number].argmax()))
            odds[number] = max(0, *(_match(one, turned) for one in self._of(number)))
        # A 6 is a 9 upside down, which only its row or its small mark can tell.
        odds[[6, 9]] = odds[[6, 9]].max()
        return odds

    def _prints(self, number: int) -> list[Array]:
        box, prints = self._box, []
        heeded = box.heeded()
        for group in (box.examples, *([one] for one in heeded[len(box.examples) :])):
            pictures = [one.pixels() for one in group if one.tile.number == number]
            if pictures:
                prints.append(_mean([straighten(one, KEPT_FRAME[None])[0] for one in pictures]))
        return prints


def _strokes(crop: Array) -> Array:
    """A crop's fine detail in the colour that shows it best, whatever the ink and the light."""
    light: Array = np.log(crop.astype(np.float32) + 20)
    fine: Array = cv2.GaussianBlur(light, (0, 0), 0.55) - cv2.GaussianBlur(light, (0, 0), 2.5)
    fine = cv2.transform(fine, _LESS_GREY)
    face = fine[RIM:-RIM, RIM:-RIM].reshape(-1, 3)
    spreads, colours = np.linalg.eigh(face.T @ face / len(face))
    best = colours[:, -1] * np.sign(colours[:, -1].sum()) / np.sqrt(spreads[-1] + 1e-9)
    return np.pad(fine @ best.astype(np.float32), OVERHANG)


def _mean(crops: list[Array]) -> Array:
    each = list(map(_strokes, crops))
    mean: Array = np.mean(each, axis=0)[_FACE].copy()
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    for _ in range(2):
        laid = [cv2.warpAffine(x, _laid_on(mean, x), mean.shape, flags=flags) for x in each]
        mean = np.mean(laid, axis=0)
    return mean


def _match(mark: Array, strokes: Array) -> float:
    """A print must explain the whole face, and not just the part that it lies on."""
    way = _laid_on(mark, strokes)
    laid = cv2.warpAffine(mark, way, strokes.shape, flags=cv2.INTER_CUBIC)
    fit = max(cv2.matchTemplate(strokes[_FACE], laid[_FACE], cv2.TM_CCOEFF_NORMED).item(), 0)
    unexplained = (1 - fit**2 + NOISE) / (1 - NO_MATCH**2 + NOISE)
    bend = STIFFNESS * np.sum((way[:, :2] - np.eye(2)) ** 2)
    return float(POWER * np.log(unexplained) + max(MOST_STIFF - bend, 0) * (fit > NO_MATCH))


def _laid_on(mark: Array, strokes: Array) -> Array:
    """The map that lays a print where it fits best."""
    options = []
    for width in WIDTHS:
        wide = cv2.resize(mark, (round(len(mark) * width), len(mark)))
        _, fit, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(strokes, wide, cv2.TM_CCOEFF_NORMED))
        options.append((fit, np.array([[width, 0, x], [0, 1, y]], np.float32)))
    fit, rough = max(options, key=lambda option: option[0])
    try:
        finer, bent = cv2.findTransformECC(
            mark,
            strokes,
            rough.copy(),
            cv2.MOTION_AFFINE,
            _STEPS,
            np.ones_like(strokes, np.uint8),
            1,
        )
    except cv2.error:  # the two are not alike
        return rough
    better = finer > fit and np.abs(bent[:, :2] - np.eye(2)).max() < MOST_BENT
    return bent if better else rough
