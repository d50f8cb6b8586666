"""What the networks take and give, and how they are run. Training uses the same terms."""

from importlib.resources import files
from importlib.resources.abc import Traversable

import cv2
import numpy as np

from engine import Ink
from vision._shapes import Array

#: The finder answers once for every so many pixels, and takes sides that are multiples of 16.
STRIDE, MULTIPLE = 4, 16
#: Its channels: a tile's centre is here, a hand is here, the way to that centre, the tile's shape.
CENTRE, HAND, OFFSET, SHAPE = 0, 1, slice(2, 4), slice(4, 13)
FINDER_CHANNELS = 13
#: Pixels in one unit of OFFSET.
OFFSET_UNIT = 8.0

#: The reader's classes: four quarter turns of each symbol (0 is the joker), then two more.
SYMBOLS = 14
FACE_DOWN, NOT_A_TILE = 4 * SYMBOLS, 4 * SYMBOLS + 1
CLASSES = NOT_A_TILE + 1
#: How often training shows a tile turned by 0 to 3 quarters: the finder mostly gets the top right.
TURN_SHARES = (0.54, 0.08, 0.30, 0.08)
INKS = tuple(Ink)
#: The columns of a reader's rows, after its classes.
INK_SCORES = slice(CLASSES, CLASSES + len(INKS))
FEATURES = slice(INK_SCORES.stop, None)
#: The close reader's features tell how a symbol is drawn, and in what shade.
DRAWING = slice(INK_SCORES.stop, INK_SCORES.stop + 96)
SHADE = slice(DRAWING.stop, DRAWING.stop + 16)
#: It ends with how the tile's true frame differs from the crop's, in SLIP_UNITs of the latter.
SLIP, SLIP_UNIT = slice(SHADE.stop, SHADE.stop + 6), 0.05
#: It is trained with these: the score that a class or ink gains for each unit of cosine likeness to
#: a box's own example, and the likeness at which a symbol gains nothing on what is not a tile.
DRAWING_WEIGHT, SHADE_WEIGHT, FAMILIAR = 16.0, 12.0, 0.6


def finder_input(pixels: Array) -> Array:
    """A picture as planes around zero, evened out for exposure and padded to a size that fits."""
    height, width = pixels.shape[:2]
    bright = max(float(np.percentile(pixels[::8, ::8], 98)), 40.0)
    planes = np.zeros((3, height + -height % MULTIPLE, width + -width % MULTIPLE), np.float32)
    view = planes[:, :height, :width]
    np.multiply(pixels.transpose(2, 0, 1), np.float32(3.5 / bright), out=view)
    view -= 2
    return planes


class Net:
    """A network from `folder`, by default the shipped one. Not thread-safe."""

    def __init__(self, name: str, folder: Traversable | None = None) -> None:
        weights = ((folder or files("vision") / "weights") / f"{name}.onnx").read_bytes()
        # From memory, because OpenCV cannot open every path that Windows allows.
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))

    def __call__(self, batch: Array) -> Array:
        self._net.setInput(batch)
        return np.array(self._net.forward())
