"""Asks the reading networks what each candidate shows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vision._nets import nets
from vision._nets.crops import face_colours, ink_colours, network_input, straighten
from vision._shapes import Array, turned

#: A first answer needs no second look if a symbol, or no tile at all, is at least this likely.
SETTLED, DISMISSED = 0.93, 0.9
#: Crops in one call: more are slower each, as they no longer fit the processor's cache.
BATCH = 12

#: For each crop: the scores of the classes and the inks, and how its frame has slipped.
Look = Callable[[Array], tuple[Array, Array]]
#: A frame that has slipped by more than this, in tile sizes, is looked at again.
SLIPPED = 0.1
#: What the first look, one from the likeliest top and one from the opposite side each count for.
#: Together they count for more than one, as looks that agree are surer than any alone.
LOOK_SHARES = (0.15, 0.55, 0.45)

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
    faces: Array
    ink_colours: Array

    def only(self, which: Array) -> "Guesses":
        return Guesses(*(column[which] for column in vars(self).values()))

    def __add__(self, other: "Guesses") -> "Guesses":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Guesses(*(np.concatenate(pair) for pair in pairs))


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


def network_scores(net: nets.Net, crops: Array) -> Array:
    """The network's rows, with its leaning towards upright tiles taken out."""
    batches = np.array_split(crops, -(-len(crops) // BATCH))
    scores = np.vstack([net(network_input(batch)) for batch in batches])
    scores[:, : nets.FACE_DOWN] -= np.tile(_LOG_SHARES, nets.SYMBOLS)
    return scores.astype(float)


def quick_look(net: nets.Net, crops: Array) -> tuple[Array, Array]:
    """A `Look` by the quick reader, which takes every frame for true."""
    return network_scores(net, crops)[:, : nets.INK_SCORES.stop], np.zeros((len(crops), 2, 3))


def close_look(net: nets.Net, crops: Array) -> tuple[Array, Array]:
    rows = network_scores(net, crops)
    return rows[:, : nets.INK_SCORES.stop], slips_in(rows)


def slips_in(rows: Array) -> Array:
    """From the close reader's rows. Only a tile has a true frame."""
    slips = rows[:, nets.SLIP].reshape(-1, 2, 3) * nets.SLIP_UNIT
    return np.asarray(slips * _tile_chances(rows)[:, None, None])


def _tile_chances(scores: Array) -> Array:
    return np.asarray(softmax(scores[:, : nets.CLASSES])[:, : nets.FACE_DOWN].sum(axis=1))


def _set_right(frames: Array, slips: Array) -> Array:
    return np.asarray(frames + frames[:, :, :2] @ slips)


def _upright(frames: Array, scores: Array) -> tuple[Array, Array]:
    quarters = _likeliest_turn(scores)
    return turned(frames, quarters), _after_turning(scores, quarters)


@dataclass(frozen=True)
class Classifier:
    """Takes a `first` look at every candidate, and two more where that leaves a doubt."""

    first: Look
    again: Look

    def classify(self, pixels: Array, frames: Array) -> Guesses:
        """There must be at least one frame."""
        crops = straighten(pixels, frames)
        scores, slips = self.first(crops)
        symbol = _by_turn(softmax(scores[:, : nets.CLASSES]))[:, :, [0, 2]].sum(axis=2).max(axis=1)
        again = (symbol < SETTLED) & (_tile_chances(scores) > 1 - DISMISSED)
        again |= np.abs(slips).max(axis=(1, 2)) > SLIPPED
        frames, scores = _upright(_set_right(frames, slips), scores)
        if again.any():
            frames[again], scores[again], crops[again] = self._look_again(
                pixels, frames[again], scores[again]
            )
        symbols = _by_turn(softmax(scores[:, : nets.FACE_DOWN]))
        inks, colours = softmax(scores[:, nets.INK_SCORES]), ink_colours(crops)
        return Guesses(frames, symbols, _tile_chances(scores), inks, face_colours(crops), colours)

    def _look_again(self, pixels: Array, frames: Array, first: Array) -> tuple[Array, Array, Array]:
        """Each look is through the frame as the one before has set it right."""
        upright, slips = self.again(straighten(pixels, frames))
        frames = turned(_set_right(frames, slips), 2)
        crops = straighten(pixels, frames)
        opposite, slips = self.again(crops)
        looks = first, upright, _after_turning(opposite, np.full(len(frames), 2))
        scores = np.tensordot(LOOK_SHARES, looks, axes=1)
        return *_upright(turned(_set_right(frames, slips / 2), 2), scores), crops
