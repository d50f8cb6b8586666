"""Bends a reader's answers towards a learned box, without training the network.

A candidate is held against the box's examples in two ways: by how alike they look, and by whether
the network says the same of both. The second keeps the network's word where it can read the box,
and cancels it where it cannot.
"""

import numpy as np

from vision._box.stored import LearnedBox
from vision._nets import nets
from vision._nets.classify import Look, same_odds, softmax
from vision._nets.crops import KEPT_FRAME, straighten
from vision._shapes import Array, turned

#: The least by which the network's word on a candidate agrees with its word on any example.
LEAST_AGREEMENT = 2e-3
#: How much of a class's agreement is the network's own word for that class.
OWN_WORD = 0.2
#: How likely a face is to be none of the box's, before it is looked at.
FOREIGN = 1e-3
#: The most that unlikeness counts against the best of a box's symbols, in log odds.
MOST_UNLIKE = 3.0
#: A correction counts for as many examples as the set-up photo has of a number.
CORRECTION_WEIGHT = 4
#: The most log odds that the line or dot of a 6 or 9 counts for, as likeness makes too much of it.
MOST_MARKED = 4.6
#: Unlike the network's word, likeness leans to neither side of a mirror, so a little of it tells.
MIRROR_WEIGHT = 2.0

_TWINS = [4 * number + turn for number in (6, 9) for turn in (0, 1, 2, 3)]
_TURNED_TWINS = [4 * number + turn for number in (9, 6) for turn in (2, 3, 0, 1)]
_VIEWS = turned(np.array([KEPT_FRAME] * 4), -np.arange(4))


class Adapter:
    """A `Look` for one box. With `mirrors`, the box also says what is a mirror image."""

    def __init__(self, look: Look, box: LearnedBox, *, mirrors: bool = False) -> None:
        crops = np.concatenate([straighten(pixels, _VIEWS) for pixels in box.pictures()])
        rows = look(crops)
        self._both_ways = (rows, look(crops[:, :, ::-1])) if mirrors else ()
        heeded, counts = box.heeded(), np.ones(len(rows) // 4, int)
        counts[len(box.examples) : len(heeded)] = CORRECTION_WEIGHT
        tiles = [one.tile for one, count in zip(heeded, counts, strict=False) for _ in range(count)]
        rows = rows.reshape(len(counts), 4, -1).repeat(counts, axis=0).reshape(-1, rows.shape[1])
        classes = [4 * tile.number + turn for tile in tiles for turn in range(4)]
        classes += [nets.FACE_DOWN] * (len(rows) - len(classes))
        inks = np.repeat([nets.INKS.index(tile.ink) if tile.ink else -1 for tile in tiles], 4)
        inked = np.flatnonzero(inks >= 0)
        # A joker may have been learned upside down.
        jokers = np.flatnonzero(np.array(classes) < 4)
        classes += [classes[index] ^ 2 for index in jokers]
        self._look, self._highest = look, box.highest
        self._classes = _Kinds(
            np.vstack([rows, rows[jokers]]), classes, slice(nets.CLASSES), nets.DRAWING
        )
        self._inks = _Kinds(rows[inked], inks[inked].tolist(), nets.INK_SCORES, nets.SHADE)

    def __call__(self, crops: Array) -> Array:
        rows = self._look(crops)
        words = softmax(rows[:, : nets.CLASSES])
        # A class with no example, such as a lost joker, is left as the network sees it.
        classes = np.log(words + 1e-9)
        classes[:, 4 * (self._highest + 1) : nets.UNKNOWN] -= MOST_UNLIKE
        classes[:, nets.UNKNOWN] = np.log(FOREIGN * words[:, : nets.FACE_DOWN].sum(axis=1) + 1e-9)
        agreement, likeness = self._classes.compare(rows)
        likeness += np.maximum(-MOST_UNLIKE - likeness.max(axis=1, keepdims=True), 0) / 2
        classes[:, self._classes.labels] = agreement + likeness
        classes[:, _TWINS] = np.logaddexp(
            classes[:, _TWINS], classes[:, _TURNED_TWINS] - MOST_MARKED
        )
        inks = np.log(softmax(rows[:, nets.INK_SCORES]) * LEAST_AGREEMENT + 1e-9)
        agreement, likeness = self._inks.compare(rows)
        inks[:, self._inks.labels] = agreement + likeness - likeness.max(axis=1, keepdims=True)
        rows[:, : nets.INK_SCORES.stop] = np.hstack([classes, inks])
        if self._both_ways:  # or the network may take marks that are no digits for mirrored ones
            plain, mirrored = (
                same_odds(rows[:, nets.DRAWING], way[:, nets.DRAWING]).max(axis=1)
                for way in self._both_ways
            )
            rows[:, nets.MIRRORED] = MIRROR_WEIGHT * (mirrored - plain)
        return rows


class _Kinds:
    """Examples by their labels, which are columns among the `scores` of a row."""

    def __init__(self, rows: Array, labels: list[int], scores: slice, features: slice) -> None:
        self.labels, self._scores, self._features = np.unique(labels), scores, features
        members = np.equal.outer(self.labels, labels)
        self._shares = members / members.sum(axis=1, keepdims=True)
        self._examples, words = rows[:, features], softmax(rows[:, scores])
        own = np.eye(words.shape[1])[self.labels]
        self._words = (1 - OWN_WORD) * self._shares @ words + OWN_WORD * own

    def compare(self, rows: Array) -> tuple[Array, Array]:
        """For each row and label, the log odds from the network's word, and those from likeness."""
        agreement = np.einsum("ik,jk", softmax(rows[:, self._scores]), self._words)
        alike = np.exp(same_odds(rows[:, self._features], self._examples))
        return np.log(agreement + LEAST_AGREEMENT), np.log(np.einsum("ik,jk", alike, self._shares))
