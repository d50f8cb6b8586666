"""Bends the close reader's answers towards a learned box, without training the network."""

import numpy as np

from vision._box.stored import LearnedBox
from vision._nets import nets
from vision._nets.classify import network_scores, slips_in, softmax, unit_length
from vision._nets.crops import KEPT_FRAME, straighten
from vision._shapes import Array, turned

#: Width, height and centre of the frame around a stored tile, a little off as the finder's are.
_VIEWS = KEPT_FRAME @ np.array([np.eye(3), [[0.93, 0.04, 0.03], [-0.04, 1.06, -0.03], [0, 0, 1]]])
#: The share of a class's or an ink's examples that a candidate is held against: those most like it.
#: One of two jokers may have been learned upside down.
NEAREST = 0.5
#: Likeness to several examples says more than to the one that the network was trained with.
TRUST = 1.3
#: Steps, rate and weight decay of the descent that mends what the network still gets wrong.
STEPS, RATE, DECAY = 60, 2.0, 0.01


class Adapter:
    """A `Look` that adds to the scores of the `close` reader."""

    def __init__(self, close: nets.Net, box: LearnedBox) -> None:
        examples = box.examples + box.corrections
        views = np.concatenate([turned(_VIEWS, -quarters) for quarters in range(4)])
        turns = np.repeat(np.arange(4), len(_VIEWS))
        crops = [straighten(example.pixels(), views) for example in examples]
        rows = network_scores(close, np.concatenate(crops))
        inks = [-1 if e.tile.ink is None else nets.INKS.index(e.tile.ink) for e in examples]
        self._close, self._highest = close, box.highest
        classes = np.concatenate([4 * example.tile.number + turns for example in examples])
        ink_of = np.repeat(inks, len(views))
        inked, (drawings, shades) = ink_of >= 0, _features(rows)
        self._by_class = _Kinds(drawings, classes)
        self._by_ink = _Kinds(shades[inked], ink_of[inked])
        scores = self._compared(rows, drawings, shades)
        self._mend_class = _mend(drawings, scores[:, : nets.CLASSES], classes)
        self._mend_ink = _mend(shades[inked], scores[inked, nets.INK_SCORES], ink_of[inked])

    def __call__(self, crops: Array) -> tuple[Array, Array]:
        rows = network_scores(self._close, crops)
        drawings, shades = _features(rows)
        mended = np.hstack([drawings @ self._mend_class, shades @ self._mend_ink])
        return self._compared(rows, drawings, shades) + mended, slips_in(rows)

    def _compared(self, rows: Array, drawings: Array, shades: Array) -> Array:
        """The scores, raised by likeness to the box's examples as the network was trained for."""
        # A class with no example, such as a lost joker, is left as the network sees it.
        classes = np.full((len(rows), nets.CLASSES), nets.FAMILIAR)
        classes[:, 4 * (self._highest + 1) : nets.FACE_DOWN] = 0
        kinds, likeness = self._by_class.likeness(drawings)
        classes[:, kinds] = likeness
        kinds, likeness = self._by_ink.likeness(shades)
        inks = np.zeros((len(rows), len(nets.INKS)))
        inks[:, kinds] = likeness - likeness.max(axis=1, keepdims=True)
        gains = [nets.DRAWING_WEIGHT * (classes - nets.FAMILIAR), nets.SHADE_WEIGHT * inks]
        return np.asarray(rows[:, : nets.INK_SCORES.stop] + TRUST * np.hstack(gains))


def _features(rows: Array) -> tuple[Array, Array]:
    return unit_length(rows[:, nets.DRAWING]), unit_length(rows[:, nets.SHADE])


class _Kinds:
    """The features of examples, by their labels."""

    def __init__(self, features: Array, labels: Array) -> None:
        self._labels = np.unique(labels)
        self._features = [features[labels == label].T.copy() for label in self._labels]

    def likeness(self, features: Array) -> tuple[Array, Array]:
        """The labels, and each row's mean likeness to the nearest examples of those."""
        # One large product would wake NumPy's threads, which then take a core from the networks.
        ranked = [np.sort(features @ examples) for examples in self._features]
        means = [each[:, -round(NEAREST * each.shape[1]) :].mean(axis=1) for each in ranked]
        return self._labels, np.column_stack(means)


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
