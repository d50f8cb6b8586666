"""Bends the reading network's answers towards a learned box, without training the network."""

import numpy as np

from vision import _nets as nets
from vision._box import LearnedBox
from vision._classify import FEATURES, INK_SCORES, Classifier, softmax, unit_length
from vision._crops import KEPT_FRAME, straighten
from vision._shapes import Array, turned

#: Width, height and centre of the frame around a stored tile, a little off as the finder's are.
_VIEWS = KEPT_FRAME @ np.array([np.eye(3), [[0.93, 0.04, 0.03], [-0.04, 1.06, -0.03], [0, 0, 1]]])
#: Score gained for each unit of cosine likeness to the box's own example of a class.
LIKENESS_WEIGHT = 12.0
#: Likeness above which a candidate is taken for one of the box's tiles rather than something else.
FAMILIAR = 0.75
#: Steps, rate and weight decay of the descent that mends what the network still gets wrong.
STEPS, RATE, DECAY = 60, 2.0, 0.01


class Adapter:
    """Adds to the network's scores; `Classifier.classify` takes it as `adapt`."""

    def __init__(self, classifier: Classifier, box: LearnedBox) -> None:
        examples = box.examples + box.corrections
        views = np.concatenate([turned(_VIEWS, -quarters) for quarters in range(4)])
        turns = np.repeat(np.arange(4), len(_VIEWS))
        crops = [straighten(example.pixels(), views) for example in examples]
        scores = classifier.scores(np.concatenate(crops))
        self._classes = np.concatenate([4 * example.tile.number + turns for example in examples])
        self._features = unit_length(scores[:, FEATURES])
        self._highest = box.highest
        self._mend = np.zeros((self._features.shape[1], INK_SCORES.stop))
        scores = self(scores)
        self._mend[:, : nets.CLASSES] = _mend(
            self._features, scores[:, : nets.CLASSES], self._classes
        )
        inks = [-1 if e.tile.ink is None else nets.INKS.index(e.tile.ink) for e in examples]
        ink = np.repeat(inks, len(views))
        inked = ink >= 0
        self._mend[:, INK_SCORES] = _mend(
            self._features[inked], scores[inked, INK_SCORES], ink[inked]
        )

    def __call__(self, scores: Array) -> Array:
        features = unit_length(scores[:, FEATURES])
        likeness = features @ self._features.T
        # A class with no example, such as a lost joker, is left as the network sees it.
        bonus = np.zeros((len(scores), nets.CLASSES))
        for kind in np.unique(self._classes):
            bonus[:, kind] = LIKENESS_WEIGHT * (
                likeness[:, self._classes == kind].max(1) - FAMILIAR
            )
        bonus[:, 4 * (self._highest + 1) : nets.FACE_DOWN] = -LIKENESS_WEIGHT * FAMILIAR
        result = scores.copy()
        result[:, : nets.CLASSES] += bonus
        result[:, : INK_SCORES.stop] += features @ self._mend
        # A tile in deep shadow resembles no example, and is no less a tile for that.
        lost = np.maximum(_tile_odds(scores) - _tile_odds(result), 0)
        result[:, : nets.FACE_DOWN] += lost[:, None]
        return result


def _tile_odds(scores: Array) -> Array:
    """The log odds that each row is a face-up tile's."""
    tiles, others = scores[:, : nets.FACE_DOWN], scores[:, nets.FACE_DOWN : nets.CLASSES]
    return np.asarray(np.logaddexp.reduce(tiles, axis=1) - np.logaddexp.reduce(others, axis=1))


def _mend(features: Array, scores: Array, right: Array) -> Array:
    """A linear map from features to extra scores that makes the examples come out right."""
    wanted = np.eye(scores.shape[1])[right]
    weights = np.zeros((features.shape[1], scores.shape[1]))
    speed = np.zeros_like(weights)
    for _ in range(STEPS):
        slope = features.T @ (softmax(scores + features @ weights) - wanted) + DECAY * weights
        speed = 0.8 * speed + slope
        weights -= RATE * speed * 8 / len(features)
    return weights
