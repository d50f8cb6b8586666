"""Lays a learned box's own pictures over a candidate, pixel by pixel and ink by ink.

The network compares them too, but by few numbers. That can miss what tells apart the tiles of one
box: the dot beside a 6, or a red that another maker would call orange.
"""

from collections import defaultdict
from dataclasses import replace

import cv2
import numpy as np

from vision._box.overlay import Views, patterns
from vision._box.stored import LearnedBox
from vision._nets import nets
from vision._nets.classify import Guesses, normalised, unit_length
from vision._nets.crops import CROP, KEPT_FRAME, ink_colours, ink_planes, straighten
from vision._read.plausible import own_odds
from vision._shapes import Array, turned

#: A candidate whose likeliest reading is this likely needs no comparing. Nearly any pattern may
#: pass for a joker, so it takes more.
SETTLED, JOKER_SETTLED = 0.995, 0.9999
#: The least chance of a tile, or of a reading, that is worth comparing.
WORTH_TILE, WORTH_READING = 0.02, 1e-4
#: The same for a tile's log odds with the finder's word: a loud cloth is full of faint candidates.
WORTH_ODDS = -4.0
#: Candidates in a photo and readings of each that are compared, which bounds the time.
MOST_CANDIDATES, MOST_READINGS = 24, 5
#: Log odds for each unit of `_fit`.
SHAPE_WEIGHT = 7.0
#: The fit above which a candidate gains as a tile, that below which it loses, and by how much.
GOOD_FIT, POOR_FIT, MOST_LOST = 1.7, 1.3, 0.6
#: Log odds for each radian between two colours, and the most radians that count.
INK_WEIGHT, INK_REACH = 14.0, 0.25
#: An example is also tried with a blur of so many pixels.
BLUR = 1.3
#: Pixels over which light may change, but a stroke does not reach.
LIGHT_BLUR = 6

#: The ways in which the finder's frame may be off: not at all, in width, in height or in slant.
_SLIPS = np.array(
    [np.eye(3)]
    + [np.diag([scale, 1, 1]) for scale in (0.92, 1.08)]
    + [np.diag([1, scale, 1]) for scale in (0.92, 1.08)]
    + [[[1, slant, 0], [0, 1, 0], [0, 0, 1]] for slant in (-0.08, 0.08)]
)
#: Blurs the rows of a plane that is multiplied by it.
_LIGHT = cv2.GaussianBlur(np.eye(CROP, dtype=np.float32), (0, 1), LIGHT_BLUR)


class Matcher:
    def __init__(self, box: LearnedBox) -> None:
        # A fit is that of two examples, and one correction must be enough.
        examples = box.examples + 2 * box.corrections
        crops = np.concatenate([straighten(e.pixels(), KEPT_FRAME[None]) for e in examples])
        shapes: dict[int, list[list[Array]]] = defaultdict(list)
        for example, plane in zip(examples, _planes(crops), strict=True):
            looks = [plane, cv2.GaussianBlur(plane, (0, 0), BLUR)]
            if example.tile.is_joker:  # it may have been learned upside down
                looks += [cv2.flip(look, -1) for look in looks]
            shapes[example.tile.number].append(looks)
        self._shapes = {number: patterns(np.array(each)) for number, each in shapes.items()}
        colours = unit_length(ink_colours(crops))
        self._colours = {
            nets.INKS.index(ink): colours[[example.tile.ink == ink for example in examples]]
            for ink in box.inks
        }

    def compare(self, pixels: Array, guesses: Guesses, scores: Array) -> Guesses:
        """`scores` are the finder's."""
        symbols, is_tile = guesses.symbols.copy(), guesses.is_tile.copy()
        chances = symbols.sum(axis=2) * is_tile[:, None]
        settled = (chances[:, 1:].max(axis=1) >= SETTLED) | (chances[:, 0] >= JOKER_SETTLED)
        open_ones = ~settled & (is_tile > WORTH_TILE) & (own_odds(scores, guesses)[0] > WORTH_ODDS)
        order = np.argsort(-is_tile)
        for index in order[open_ones[order]][:MOST_CANDIDATES]:
            fits = self._fits(pixels, guesses.frames[index], symbols[index])
            symbols[index] *= np.exp(SHAPE_WEIGHT * fits)
            beyond = fits.max() - np.clip(fits.max(), POOR_FIT, GOOD_FIT)
            gain = np.exp(SHAPE_WEIGHT * max(beyond, -MOST_LOST))
            is_tile[index] *= gain / (1 + (gain - 1) * is_tile[index])
        return replace(
            guesses, symbols=normalised(symbols), is_tile=is_tile, inks=self._inks(guesses)
        )

    def _fits(self, pixels: Array, frame: Array, chances: Array) -> Array:
        """For each symbol and turn, how well the box's examples fit; 0 if it is too unlikely."""
        fits, views = np.zeros_like(chances), {}
        unknown = []
        for place in np.argsort(-chances, axis=None)[:MOST_READINGS]:
            number, turn = divmod(int(place), 4)
            if chances[number, turn] < WORTH_READING:
                break
            if number not in self._shapes:
                unknown.append((number, turn))
                continue
            if turn not in views:
                views[turn] = Views(_planes(straighten(pixels, turned(frame, turn) @ _SLIPS)))
            fits[number, turn] = _fit(views[turn], self._shapes[number])
        # A symbol with no example, such as a lost joker, is as likely as a fair fit would make it.
        for reading in unknown:
            fits[reading] = np.clip(fits.max(), POOR_FIT, GOOD_FIT)
        return fits

    def _inks(self, guesses: Guesses) -> Array:
        colours = unit_length(guesses.ink_colours)
        apart = np.full(guesses.inks.shape, np.pi)
        for index, known in self._colours.items():
            angles = np.arccos(np.clip(colours @ known.T, -1, 1))
            apart[:, index] = np.sort(angles, axis=1)[:, :3].mean(axis=1)
        further = np.minimum(apart - apart.min(axis=1, keepdims=True), INK_REACH)
        return normalised(guesses.inks * np.exp(-INK_WEIGHT * further))


def _planes(crops: Array) -> Array:
    """The ink of each crop, without the slow changes that shadow and glare bring."""
    planes = ink_planes(crops)
    return np.asarray(planes - _LIGHT.T @ planes @ _LIGHT)


def _fit(views: Views, examples: Array) -> float:
    """From the two examples that correlate best: 0 for no likeness, and 2.2 for 90%."""
    best = np.sort(views.fits(examples).max(axis=1))
    return float(-np.log(1.01 - best[-2:].mean()))
