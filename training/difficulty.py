"""How often each crop is shown: the more, the worse it was last read. Most are soon too easy."""

from pathlib import Path

import numpy as np

from training.render.paint import Array
from vision._nets import nets
from vision._nets.classify import network_scores, softmax
from vision._nets.crops import KEPT_FRAME, straighten

#: Losses below and above which a crop's chance stays the same. Some crops cannot be read.
EASY, HOPELESS = 0.06, 0.5
#: For each class, the first class that shows the same thing, whichever way up.
SYMBOL_OF = np.array([k - k % 4 * (k < nets.FACE_DOWN) for k in range(nets.CLASSES)])
_CHUNK = 1200


class Difficulty:
    """Starts from how the reader in `before` does, as a run shows each crop only a few times."""

    def __init__(
        self, crops: list[Array], labels: list[tuple[int, int]], before: Path | None
    ) -> None:
        losses = _losses(crops, np.array(labels), before) if before else np.ones(len(crops))
        # A crop that is only just read as it is will be misread once it is worn.
        self.weights = np.clip(4 * losses, EASY, HOPELESS)

    def note(self, drawn: Array, losses: Array) -> None:
        recent = np.clip(losses, EASY, HOPELESS)
        self.weights[drawn] = np.maximum(recent, 0.6 * self.weights[drawn])


def _losses(crops: list[Array], labels: Array, folder: Path) -> Array:
    net, losses = nets.Net("reader", folder), []
    for start in range(0, len(crops), _CHUNK):
        chunk = [straighten(crop, KEPT_FRAME[None])[0] for crop in crops[start : start + _CHUNK]]
        scores, rows = network_scores(net, np.stack(chunk)), np.arange(len(chunk))
        kinds, inks = labels[start : start + _CHUNK].T
        kind = softmax(scores[:, : nets.CLASSES]).sum(axis=1, where=kinds[:, None] == SYMBOL_OF)
        ink = softmax(scores[:, nets.INK_SCORES])[rows, inks.clip(0)]
        losses.append(-np.log(kind * np.where(inks < 0, 1, ink)))
    return np.concatenate(losses)
