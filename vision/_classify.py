"""Asks the reading network what each candidate shows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vision import _nets as nets
from vision._crops import face_colours, ink_colours, network_input, straighten
from vision._shapes import Array, turned

#: A first answer needs no second look if a symbol, or no tile at all, is at least this likely.
SETTLED, DISMISSED = 0.97, 0.9
#: Crops in one call: more are slower each, as they no longer fit the processor's cache.
BATCH = 12

#: The columns of the network's rows, after its classes.
INK_SCORES = slice(nets.CLASSES, nets.CLASSES + len(nets.INKS))
FEATURES = slice(INK_SCORES.stop, None)
#: Changes the network's rows to suit one box of tiles.
Adapt = Callable[[Array], Array]

_LOG_SHARES = np.log(np.array(nets.TURN_SHARES) * 4)


@dataclass(frozen=True)
class Guesses:
    """What the network makes of each candidate, one row each."""

    #: Turned so that the likeliest top is up.
    frames: Array
    #: The chance of each symbol at each further quarter turn, given that it is a face-up tile.
    symbols: Array
    #: The chance that it is a face-up tile.
    is_tile: Array
    inks: Array
    features: Array
    faces: Array
    ink_colours: Array

    def only(self, which: Array) -> "Guesses":
        return Guesses(*(column[which] for column in vars(self).values()))


def normalised(weights: Array) -> Array:
    """Each row scaled to add up to one."""
    return np.asarray(weights / weights.sum(axis=tuple(range(1, weights.ndim)), keepdims=True))


def softmax(scores: Array) -> Array:
    return normalised(np.exp(scores - scores.max(axis=1, keepdims=True)))


def unit_length(features: Array) -> Array:
    return np.asarray(features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-9))


def _by_turn(scores: Array) -> Array:
    return scores[:, : nets.FACE_DOWN].reshape(-1, nets.SYMBOLS, 4)


def _after_turning(scores: Array, quarters: Array) -> Array:
    """The same scores, for frames that have been turned by so many quarters."""
    result = scores.copy()
    order = (np.arange(4) + quarters[:, None, None]) % 4
    rolled = np.take_along_axis(_by_turn(scores), order, axis=2)
    result[:, : nets.FACE_DOWN] = rolled.reshape(-1, nets.FACE_DOWN)
    return result


def _likeliest_turn(scores: Array) -> Array:
    return np.asarray(scores[:, : nets.FACE_DOWN].argmax(axis=1) % 4)


class Classifier:
    def __init__(self, net: nets.Net) -> None:
        self._net = net

    def classify(
        self, pixels: Array, frames: Array, adapt: Adapt = np.asarray, *, thorough: bool = False
    ) -> Guesses:
        """There must be at least one frame. Features are an upright crop's only if `thorough`."""
        crops = straighten(pixels, frames)
        scores = adapt(self.scores(crops))
        chances = softmax(scores[:, : nets.CLASSES])
        symbol = _by_turn(chances)[:, :, [0] if thorough else [0, 2]].sum(axis=2).max(axis=1)
        again = (symbol < SETTLED) & (chances[:, nets.FACE_DOWN :].sum(axis=1) < DISMISSED)
        quarters = _likeliest_turn(scores)
        frames, scores = turned(frames, quarters), _after_turning(scores, quarters)
        if again.any():
            frames[again], scores[again] = self._look_again(
                pixels, frames[again], scores[again], adapt
            )
        classes, inks, features = np.split(scores, [INK_SCORES.start, INK_SCORES.stop], 1)
        is_tile = softmax(classes)[:, : nets.FACE_DOWN].sum(axis=1)
        symbols = _by_turn(softmax(classes[:, : nets.FACE_DOWN]))
        colours = face_colours(crops), ink_colours(crops)
        return Guesses(frames, symbols, is_tile, softmax(inks), features, *colours)

    def _look_again(
        self, pixels: Array, frames: Array, first: Array, adapt: Adapt
    ) -> tuple[Array, Array]:
        """Add a look from the likeliest top and one from the opposite side."""
        views = np.concatenate([frames * (0.94, 0.94, 1), turned(frames, 2) * (1.04, 1.04, 1)])
        upright, opposite = np.split(adapt(self.scores(straighten(pixels, views))), 2)
        halves = np.full(len(frames), 2)
        scores = 0.25 * first + 0.45 * upright + 0.3 * _after_turning(opposite, halves)
        quarters = _likeliest_turn(scores)
        # Features are only comparable between upright crops.
        scores[:, FEATURES] = np.where(quarters[:, None] == 2, opposite, upright)[:, FEATURES]
        return turned(frames, quarters), _after_turning(scores, quarters)

    def scores(self, crops: Array) -> Array:
        """The network's rows, with its leaning towards upright tiles taken out."""
        batches = np.array_split(crops, -(-len(crops) // BATCH))
        scores = np.vstack([self._net(network_input(batch)) for batch in batches])
        scores[:, : nets.FACE_DOWN] -= np.tile(_LOG_SHARES, nets.SYMBOLS)
        return scores.astype(float)
