"""The part of a photo that is read: all of it, or a play area with the rest painted out."""

import cv2
import numpy as np

from vision._layout import Outline
from vision._photo.loading import Photo
from vision._shapes import Array, frames_of, scaled

_BLANK = 128


class View:
    def __init__(self, photo: Photo, area: Outline | None) -> None:
        height, width = photo.pixels.shape[:2]
        self._scale = (photo.width / width, photo.height / height)
        self.pixels: Array = photo.pixels
        self._origin = np.zeros(2)
        self._border = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
        if area is not None:
            self._cut(np.array(area, float))

    def _cut(self, area: Array) -> None:
        if area.ndim != 2 or area.shape[1] != 2 or len(area) < 3 or not np.isfinite(area).all():
            raise ValueError("A play area needs at least three corners, each an x and a y.")
        last = np.array(self.pixels.shape[1::-1]) - 1
        border = np.clip(area / self._scale, 0, last).round().astype(np.int32)
        x, y, width, height = cv2.boundingRect(border)
        border -= (x, y)
        inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [border], (1,))
        blank = np.full((height, width, 3), _BLANK, np.uint8)
        self.pixels = cv2.copyTo(self.pixels[y : y + height, x : x + width], inside, blank)
        self._origin, self._border = np.array([x, y]), border.astype(np.float32)

    def depth(self, point: Array) -> float:
        """How many pixels a point lies inside the view; negative outside."""
        return cv2.pointPolygonTest(self._border, (float(point[0]), float(point[1])), True)

    def in_photo(self, frames: Array) -> Array:
        """The frames in pixels of the whole upright photo."""
        return scaled(frames + np.outer(self._origin, (0, 0, 1)), *self._scale)

    def from_photo(self, outline: Outline) -> Array:
        """A stack of one frame, for a tile's outline in the photo's pixels."""
        quad = np.array(outline, float)
        if quad.shape != (4, 2) or not np.isfinite(quad).all():
            raise ValueError("An outline is four corners, each an x and a y.")
        frames = scaled(frames_of(quad[None]), *(1 / np.array(self._scale)))
        frames[:, :, 2] -= self._origin
        if np.linalg.det(frames[0, :, :2]) < 1 or self.depth(frames[0, :, 2]) < 0:
            raise ValueError("An outline runs clockwise around a tile in the photo.")
        return frames
