"""The play zone: the only part of a picture that is ever shown or kept sharp."""

import math
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision import Layout, Photo
from webui.schema.readings import HiddenRack
from webui.schema.tables import Corners

#: Tile widths around the sets and the pile that are shown with them.
AROUND = 2.0
#: The share of the picture on each side that is shown only where tiles lie. Racks stand there.
RIM = 0.24
#: Cells along a picture outside the zone: enough for a sleeve's colour, and too few for a tile.
BLUR_CELLS = 20
_WOOD = (157, 213, 243)  # the page's, as blue, green and red


def zone_of(layout: Layout | None, width: int, height: int) -> Corners:
    """In the picture's pixels. Until it is known where the tiles lie, there is none."""
    if layout is None:
        return ()
    faces = (seen.outline for row in layout.sets for seen in row.tiles)
    outlines = [outline for outline in (*faces, *layout.backs) if outline]
    reach = AROUND * median([math.dist(one[0], one[1]) for one in outlines] or [0])
    around = [(reach * math.cos(turn), reach * math.sin(turn)) for turn in np.arange(8) * np.pi / 4]
    points = np.reshape(outlines, (-1, 1, 2)) + around
    middle = [(x * width, y * height) for x in (RIM, 1 - RIM) for y in (RIM, 1 - RIM)]
    every = np.concatenate([points.reshape(-1, 2), middle]).clip(0, (width, height))
    return tuple((x, y) for x, y in cv2.convexHull(every.astype(np.int32))[:, 0].tolist())


def only_zone(
    photo: Photo, zone: Corners, racks: Sequence[HiddenRack] = (), side: float = math.inf
) -> Photo:
    """Blurred outside the zone, with the racks painted out, and at most `side` pixels long."""
    pixels = photo.pixels
    shape = np.array(pixels.shape[1::-1])
    size = np.maximum(shape * min(side / shape.max(), 1), 1).round().astype(int)
    sharp = cv2.resize(pixels, size.tolist()) if size[0] < shape[0] else pixels
    cells = np.maximum(size * BLUR_CELLS // size.max(), 1).tolist()
    coarse = cv2.resize(sharp, cells, interpolation=cv2.INTER_AREA)
    shown = cv2.resize(coarse, size.tolist(), interpolation=cv2.INTER_CUBIC)

    def polygon(outline: Corners) -> list[np.ndarray]:
        return [(np.array(outline) * size[0] / photo.width).round().astype(np.int32)]

    if zone:
        inside = cv2.fillPoly(np.zeros(shown.shape[:2], np.uint8), polygon(zone), (1,))
        cv2.copyTo(sharp, inside, shown)
    for rack in racks:
        cv2.fillPoly(shown, polygon(rack.outline), _WOOD)
    return Photo(shown.astype(np.uint8, copy=False), photo.width, photo.height)
