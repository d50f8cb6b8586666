"""What the networks take and give, and how they are run. Training uses the same terms."""

import os
from importlib.resources import files
from importlib.resources.abc import Traversable

import numpy as np

from engine import Ink
from vision._nets.runtimes import on_onnx_runtime, on_opencv, onnx_runtime_fault
from vision._shapes import Array

#: The finder answers once for every so many pixels, and takes sides that are multiples of 16.
STRIDE, MULTIPLE = 4, 16
#: Its channels: a face-up tile's centre is here, a hand is here, the way to the nearest centre,
#: that tile's shape, a back's centre is here.
CENTRE, HAND, OFFSET, SHAPE, BACK = 0, 1, slice(2, 4), slice(4, 13), 13
FINDER_CHANNELS = 14
#: Pixels in one unit of OFFSET.
OFFSET_UNIT = 8.0
#: The share of a picture that may be brighter than what the finder takes for white, and the
#: darkest grey level that it will take for that.
HIGHLIGHTS, DARKEST_WHITE = 0.02, 40.0

#: A reader's classes: four quarter turns of each symbol (0 is the joker); a face that shows
#: something else, or nothing that can be read; a back; and no tile.
SYMBOLS = 14
UNKNOWN, FACE_DOWN, NOT_A_TILE = range(4 * SYMBOLS, 4 * SYMBOLS + 3)
CLASSES = NOT_A_TILE + 1
#: How often training shows a tile turned by 0 to 3 quarters: the finder mostly gets the top right.
TURN_SHARES = (0.54, 0.08, 0.30, 0.08)
INKS = tuple(Ink)
#: The columns of a reader's rows, after its classes.
INK_SCORES = slice(CLASSES, CLASSES + len(INKS))
#: How the tile's true frame differs from the crop's, in SLIP_UNITs of the latter.
SLIP, SLIP_UNIT = slice(INK_SCORES.stop, INK_SCORES.stop + 6), 0.05
#: The log odds that a number is seen in a mirror, as this share of them is in training.
MIRRORED, MIRRORED_SHARE = SLIP.stop, 0.06
#: Features of unit length, for comparing tiles of one box: what is drawn, and in what shade.
DRAWING = slice(MIRRORED + 1, MIRRORED + 97)
SHADE = slice(DRAWING.stop, DRAWING.stop + 16)
#: They are trained so that the log odds of being the same are this weight, times the amount by
#: which their cosine likeness is above FAMILIAR.
LIKENESS_WEIGHT, FAMILIAR = 20.0, 0.55

#: The networks are too small to keep more threads busy.
THREADS = min(os.cpu_count() or 1, 4)


def finder_input(pixels: Array) -> Array:
    """A picture as planes around zero, evened out for exposure and padded to a size that fits."""
    height, width = pixels.shape[:2]
    white = max(float(np.quantile(pixels[::8, ::8], 1 - HIGHLIGHTS)), DARKEST_WHITE)
    planes = np.zeros((3, height + -height % MULTIPLE, width + -width % MULTIPLE), np.float32)
    view = planes[:, :height, :width]
    np.multiply(pixels.transpose(2, 0, 1), np.float32(3.5 / white), out=view)
    view -= 2
    return planes


class Net:
    """A network from `folder`, by default the shipped one. Threads may share it."""

    def __init__(
        self, name: str, folder: Traversable | None = None, threads: int = THREADS
    ) -> None:
        weights = ((folder or files("vision") / "weights") / f"{name}.onnx").read_bytes()
        self._run = (
            on_opencv(weights) if onnx_runtime_fault() else on_onnx_runtime(weights, threads)
        )

    def __call__(self, batch: Array) -> Array:
        return self._run(batch)
