"""Weighs each candidate by the networks' word and by how it fits the other tiles.

`python -m training.plausible` fits the weight of each sign.
"""

import json
from functools import cache
from importlib.resources import files

import numpy as np

from vision._nets.classify import Guesses, chance_of
from vision._nets.find import Found
from vision._read.group import next_to
from vision._shapes import Array, distinct, sizes

#: A candidate that both networks take for a face at these log odds shows what tiles look like
#: here, and it takes so many of those to tell.
MODEL_TILE, FEWEST_MODELS = 6.0, 3
#: By how much (as a logarithm) a tile's size, and hue, may differ from theirs at no cost.
SIZE_SLACK, HUE_SLACK = 0.15, 0.1
#: Tile sizes within which two candidates are one tile.
SAME_PLACE = 0.5


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads((files("vision") / "weights" / "plausible.json").read_bytes()))


def _log_odds(chance: Array) -> Array:
    chance = np.clip(chance, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(chance / (1 - chance)))


def signs(found: Found, guesses: Guesses) -> dict[str, Array]:
    """What speaks for or against each candidate being a face-up tile."""
    reader, centre = _log_odds(guesses.is_tile), _log_odds(found.scores)
    face_up = np.clip(-_log_odds(found.backs), -6, 6)
    odds = reader + 2 * centre + np.minimum(face_up, 0)
    models, beside = odds > MODEL_TILE, next_to(guesses.frames)
    in_a_game = models.sum() >= FEWEST_MODELS
    off_size = np.abs(_larger(guesses.frames, models)) if in_a_game else 0 * odds
    hues = np.diff(np.log(guesses.faces), axis=1)
    off_hue = (
        np.linalg.norm(hues[:, None] - hues[models], axis=2).min(axis=1, initial=9) * in_a_game
    )
    neighbour = np.where(beside, chance_of(odds), 0).max(axis=1)
    return {
        "always": np.ones_like(odds),
        "reader": reader,
        "centre": centre,
        "face up": face_up,
        "beside a tile": neighbour,
        "no number, alone": (1 - guesses.best_number) * (1 - neighbour),
        "off size": np.clip(off_size / SIZE_SLACK - 1, 0, 3),
        "off hue": np.clip(off_hue / HUE_SLACK - 1, 0, 3),
        "no game": np.full_like(odds, not in_a_game),
    }


def tile_chance(found: Found, guesses: Guesses) -> Array:
    """The chance that each candidate is a face-up tile."""
    odds = np.sum([_weights()[name] * sign for name, sign in signs(found, guesses).items()], axis=0)
    chances, order = chance_of(odds), np.argsort(-odds, kind="stable")
    chances[order] *= distinct(guesses.frames[order], SAME_PLACE)
    return chances


def _larger(frames: Array, models: Array) -> Array:
    """The logarithm of each frame's size over that of a tile in its place."""
    size, centres = np.log(sizes(frames)), frames[:, :, 2]
    at = (centres - centres[models].mean(axis=0)) / np.exp(np.median(size[models]))
    # Perspective makes size a slope across the picture; it is held flat where tiles are few.
    known, usual = at[models], size[models].mean()
    slope = np.linalg.solve(known.T @ known + 4 * np.eye(2), known.T @ (size[models] - usual))
    return np.asarray(size - usual - at @ slope)
