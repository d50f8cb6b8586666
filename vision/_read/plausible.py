"""Weighs each candidate by the networks' word and by how well it fits the other tiles."""

import numpy as np

from vision._nets.classify import Guesses
from vision._shapes import Array, distinct, places, sizes

#: The centre score at which the finder speaks neither for nor against a tile, and its weight.
NEUTRAL_SCORE, FINDER_WEIGHT = 0.45, 2.5
#: Log odds from which a legible candidate shows what tiles look like here, and how many it takes.
MODEL_TILE, FEWEST_MODELS = 5.0, 3
#: Log odds lost in a picture with fewer such tiles than that, as it may show anything.
NO_GAME = 3.0
#: By how much (as a logarithm) size, and a face's hue, may differ from theirs at no cost.
SIZE_SLACK, HUE_SLACK = 0.17, 0.2
#: The most that being unlike them costs, in log odds: a clear tile on a near rack survives it.
UNLIKE = 5.0
#: Log odds gained by lying right beside a tile; lost by being alone, and then by showing no number.
BESIDE, ALONE, NO_NUMBER = 2.0, 2.0, 3.0
#: Between rivals for one place, the log odds that a number is worth, and a SIZE_SLACK costs.
RIVALRY = 2.0


def _log_odds(chance: Array | float) -> Array:
    chance = np.clip(chance, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(chance / (1 - chance)))


def own_odds(scores: Array, guesses: Guesses) -> tuple[Array, Array]:
    """The log odds by the networks alone, and which candidates show what a tile looks like here."""
    by_finder = FINDER_WEIGHT * (_log_odds(scores) - _log_odds(NEUTRAL_SCORE))
    odds = _log_odds(guesses.is_tile) + by_finder
    # Jokers come in any design, so any pattern passes for one: only a number speaks for itself.
    return odds, (odds > MODEL_TILE) & (guesses.symbols[:, 1:].sum(axis=2).max(axis=1) > 0.9)


def tile_chance(scores: Array, guesses: Guesses) -> Array:
    """The chance that each candidate is a face-up tile."""
    odds, models = own_odds(scores, guesses)
    symbols = guesses.symbols.sum(axis=2)
    legibility, number = symbols.max(axis=1), symbols[:, 1:].max(axis=1)
    off_size = np.zeros_like(odds)
    if models.sum() >= FEWEST_MODELS:
        off_size = np.abs(larger(guesses.frames, models)) / SIZE_SLACK
        odds = odds - _unlikeness(off_size, guesses.faces, models)
    else:
        odds = odds - NO_GAME
    across, down = np.abs(places(guesses.frames)).transpose(2, 0, 1)
    beside = ((np.abs(across - 1.05) < 0.25) & (down < 0.35))[models].any(axis=0)
    odds = odds + np.where(beside, BESIDE * legibility, -ALONE - NO_NUMBER * (1 - number))
    # Half of a 10 is a clear 1, or passes for a joker: of two in one place, the better fit stays.
    claim = np.minimum(odds, MODEL_TILE) + RIVALRY * (number - off_size) * (odds > 0)
    chances, order = 1 / (1 + np.exp(-odds)), np.argsort(-claim, kind="stable")
    chances[order] *= distinct(guesses.frames[order], 0.5)
    return np.asarray(chances)


def larger(frames: Array, models: Array) -> Array:
    """The logarithm of each frame's size over that of a tile in its place."""
    size, centres = np.log(sizes(frames)), frames[:, :, 2]
    at = (centres - centres[models].mean(axis=0)) / np.exp(np.median(size[models]))
    # Perspective makes size a slope across the picture; it is held flat where tiles are few.
    known, usual = at[models], size[models].mean()
    slope = np.linalg.solve(known.T @ known + 4 * np.eye(2), known.T @ (size[models] - usual))
    return np.asarray(size - usual - at @ slope)


def _unlikeness(off_size: Array, faces: Array, models: Array) -> Array:
    hues = np.diff(np.log(faces), axis=1)
    off_hue = np.linalg.norm(hues[:, None] - hues[models], axis=2).min(axis=1) / HUE_SLACK
    cost = 4 * np.maximum(off_size - 1, 0) + 2 * np.maximum(off_hue - 1, 0)
    return np.asarray(np.minimum(cost, UNLIKE))
