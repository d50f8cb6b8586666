"""A printed face as layers of paint, and the masks that they are made of."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from training.render.jokers import Design
from training.render.paint import Array, Rng, edge_distance, pick, stamp

#: A paint is a colour, a picture, or worked out from the colour of the tile's ink.
Paint = Array | Callable[[Array], Array]
Layer = tuple[Paint, Array]
#: The centre, width and height of a part of the face, in tile widths.
Part = tuple[float, float, float, float]

DISC = np.clip(edge_distance(32, 32, 16) + 0.5, 0, 1)


def own_ink(ink: Array) -> Array:
    return ink


def pick_paint(rng: Rng, options: list[Paint]) -> Paint:
    return pick(rng, options)


@dataclass(frozen=True)
class Face:
    """The layers of a box's faces, from the bottom up."""

    #: What every tile has, and what a joker has too.
    ground: list[Layer]
    jokers_ground: list[Layer]
    #: The layers for a number, given its mark.
    numbered: Callable[[int, Array], list[Layer]]
    #: The whole tile is painted in its ink.
    dipped: bool = False


class Sheet:
    """Makes masks of the size of one face."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height, self.aspect = width, height, height / width

    def filled(self, mark: Array, part: Part) -> Array:
        canvas = np.zeros((self.height, self.width, *mark.shape[2:]), np.float32)
        stamp(canvas, mark, *(length * self.width for length in part))
        return canvas

    def fitted(self, mark: Array, part: Part, squeeze: float = 1.0) -> Array:
        """As large as fits the part; it may be made narrower by `squeeze`."""
        x, y, wide, high = part
        high = min(high, wide * squeeze * mark.shape[0] / mark.shape[1])
        return self.filled(mark, (x, y, min(wide, high * mark.shape[1] / mark.shape[0]), high))

    def layer(self, design: Design, part: Part, paint: Paint) -> Layer:
        own = paint if design.colours is None else self.fitted(design.colours, part)
        return own, self.fitted(design.mask, part)

    def border(self, inset: float, thick: float, radius: float) -> Array:
        inside = edge_distance(self.width, self.height, radius * self.width) - inset * self.width
        return np.asarray(np.clip(inside + 1, 0, 1) * np.clip(thick * self.width - inside, 0, 1))

    def grown(self, mask: Array, by: float) -> Array:
        away = cv2.distanceTransform((mask < 0.5).astype(np.uint8), cv2.DIST_L2, 3)
        return np.asarray(np.maximum(mask, np.clip(by * self.width + 1 - away, 0, 1)))
