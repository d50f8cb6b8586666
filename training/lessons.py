"""Batches for the close reader: tiles in play, beside the set-up examples of their own box."""

from pathlib import Path

import numpy as np

from training.batches import KIND, SLIP, ReaderBatches, recut, relit, worn
from training.difficulty import Difficulty
from training.render.paint import Array, Rng, pick
from training.shards import Make, load_makes
from vision._nets import nets
from vision._nets.crops import network_input

#: Further target columns: the batch's box that a crop is compared with, or -1, and
#: whether it is one of that box's examples.
BOX, IS_EXAMPLE = SLIP.stop, SLIP.stop + 1
#: In a batch: crops of any box, boxes, and for each box its symbols and its tiles in play.
STRANGERS, BOXES, SYMBOLS, PLAYED = 48, 3, 9, 15
SIX, NINE = 4 * 6, 4 * 9


def _symbols(make: Make) -> list[int]:
    return sorted({kind for kind, _ in make.set_up.labels if kind < nets.FACE_DOWN})


class LessonBatches:
    def __init__(self, shards: list[Path], before: Path | None) -> None:
        self._strangers = ReaderBatches(shards, before, STRANGERS, real_share=0.22)
        self._makes = [
            make
            for make in load_makes(shards)
            if len(_symbols(make)) == SYMBOLS and len(make.played.crops) > 2 * PLAYED
        ]
        self._starts = np.cumsum([0, *(len(make.played.crops) for make in self._makes)])
        crops = [crop for make in self._makes for crop in make.played.crops]
        labels = [label for make in self._makes for label in make.played.labels]
        self._difficulty = Difficulty(crops, labels, before)
        self._drawn, self._rows = np.empty(0, int), np.empty(0, int)

    def draw(self, rng: Rng) -> tuple[Array, Array]:
        planes, labels = self._strangers.draw(rng)
        # What is no tile of one box is no tile of another.
        boxes = np.where(labels[:, KIND] < nets.FACE_DOWN, -1, rng.integers(BOXES, size=STRANGERS))
        targets = np.column_stack([labels, boxes, np.zeros_like(boxes)]).tolist()
        hardness = np.add.reduceat(self._difficulty.weights, self._starts[:-1])
        crops, drawn = [], []
        for box, index in enumerate(rng.choice(len(hardness), BOXES, p=hardness / hardness.sum())):
            start, end = self._starts[index : index + 2]
            weights = self._difficulty.weights[start:end]
            played = rng.choice(end - start, PLAYED, replace=False, p=weights / weights.sum())
            drawn.append(start + played)
            for crop, label, is_example in _lesson(rng, self._makes[index], played):
                crops.append(crop)
                targets.append([*label, box, is_example])
        target = np.array(targets)
        self._drawn = np.concatenate(drawn)
        self._rows = STRANGERS + np.flatnonzero(target[STRANGERS:, IS_EXAMPLE] == 0)
        return np.concatenate([planes, network_input(np.stack(crops))]), target

    def note(self, losses: Array) -> None:
        self._strangers.note(losses[:STRANGERS])
        self._difficulty.note(self._drawn, losses[self._rows] / 2)


def _lesson(rng: Rng, make: Make, played: Array) -> list[tuple[Array, list[float], bool]]:
    """An example of each symbol, of a few also upside down, and then the tiles in play."""
    turn, symbols = int(rng.choice(4, p=nets.TURN_SHARES)), _symbols(make)
    flipped = [SIX, NINE, pick(rng, [kind for kind in symbols if kind not in (SIX, NINE)])]
    cameras = rng.integers(2**31, size=2)
    if rng.random() < 0.75:  # a family mostly learns its tiles with the camera that it plays with
        cameras[1] = cameras[0]
    lesson = []
    for kind, way in [(k, turn) for k in symbols] + [(k, (turn + 2) % 4) for k in flipped]:
        index = pick(rng, [i for i, label in enumerate(make.set_up.labels) if label[0] == kind])
        crop, slip = recut(rng, make.set_up.crops[index], way, 0.5)
        crop = relit(np.random.default_rng(cameras[0]), crop)
        lesson.append((crop, [kind + way, make.set_up.labels[index][1], *slip], True))
    for index in played:
        crop, slip = worn(rng, make.played.crops[index], turn)
        crop = relit(np.random.default_rng(cameras[1]), crop)
        kind, ink = make.played.labels[index]
        lesson.append((crop, [kind + turn * (kind < nets.FACE_DOWN), ink, *slip], False))
    return lesson
