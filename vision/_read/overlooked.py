"""Further frames to read, where the tiles that are clear suggest one that the finder got wrong."""

import numpy as np

from vision._nets.classify import Guesses
from vision._nets.find import FAINT, Found
from vision._read.plausible import FEWEST_MODELS, MODEL_TILE, larger, own_odds
from vision._shapes import Array, places

#: Shares of a tile's area between which a candidate may be part of one.
NARROW = (0.35, 0.78)
#: Tile widths from one centre in a row to the next.
STEP = 1.05
#: The centre score from which such a place is tried: even a hidden tile leaves a trace.
TRACE = 0.05
#: Narrow candidates and places that are tried, which bounds the time.
MOST_NARROW, MOST_PLACES = 6, 40


def overlooked(found: Found, guesses: Guesses) -> tuple[Array, Array]:
    """The frames, and the finder's score to give each."""
    scores = found.scores
    odds, models = own_odds(scores, guesses)
    if models.sum() < FEWEST_MODELS:
        return guesses.frames[:0], scores[:0]
    areas = np.exp(2 * larger(found.frames, models))
    narrow = np.flatnonzero((odds > 0) & (areas > NARROW[0]) & (areas < NARROW[1]))[:MOST_NARROW]
    frames = _widened(found.frames[narrow], areas[narrow])
    beside = _free_places(found, guesses.frames[odds > MODEL_TILE])
    scores = np.append(np.tile(scores[narrow], 2), np.full(len(beside), FAINT))
    return np.concatenate([frames, beside]), scores


def _moved(frames: Array, widths: Array | float) -> Array:
    """Each frame so many of its widths to the left, and then each as far to the right."""
    step = (frames[:, :, 0] * np.reshape(widths, (-1, 1)))[:, :, None] * (0, 0, 1)
    return np.concatenate([frames - step, frames + step])


def _widened(frames: Array, areas: Array) -> Array:
    """Where wide 10s touch with no seam, the finder may take each digit for a tile."""
    whole = frames.copy()
    whole[:, :, 0] /= areas[:, None]
    return _moved(whole, (1 - areas) / 2)


def _free_places(found: Found, tiles: Array) -> Array:
    """Where a row would go on: glare or a loud cloth may hide a tile from the finder."""
    beside = _moved(tiles, STEP)
    beside = beside[found.centres[found.cells(beside[:, :, 2])] > TRACE]
    to_tiles = places(np.concatenate([beside, tiles]))[: len(beside), len(beside) :]
    return np.asarray(beside[np.abs(to_tiles).max(axis=2).min(axis=1) > 0.5][:MOST_PLACES])
