"""Cuts photos to the play area, so that a rack in view is never read, shown or stored."""

from io import BytesIO

import cv2
import numpy as np

from vision import Photo
from webui.referee.readings import preview_image
from webui.schema.fields import Fields
from webui.storage.games.records import Area, Point
from webui.words.i18n import _
from webui.words.problems import Problem

#: Of a picture. A smaller area is a slip of the finger: it holds no set.
SMALLEST_AREA = 0.01
MOST_CORNERS = 16
#: Enough to tell the tiles apart in a dispute.
STORED_QUALITY = 75
_BLANK = (104, 100, 28)  # the page's felt, as blue, green and red


def points_from(value: object, most: float) -> tuple[Point, ...] | None:
    """Corners given as `[[x, y], ...]`, none farther than `most` from zero; else None."""
    if not isinstance(value, list) or not 3 <= len(value) <= MOST_CORNERS:
        return None
    for point in value:
        if not isinstance(point, list) or len(point) != 2:
            return None
        if not all(type(part) in (int, float) and abs(part) <= most for part in point):
            return None
    return tuple((x, y) for x, y in value)


def area_from(fields: Fields) -> Area | None:
    if fields.get("area") is None:
        return None
    area = points_from(fields["area"], 1)
    if area is None or np.min(area) < 0:
        message = _("A play area is a list of corners, each an x and a y from 0 to 1.")
        raise Problem("bad_area", message)
    if cv2.contourArea(np.array(area, np.float32)) < SMALLEST_AREA:
        raise Problem("bad_area", _("This play area is too small. Move its corners apart."))
    return area


def area_in(photo: Photo, area: Area | None) -> Area | None:
    """The area in the photo's pixels, as a reader takes it."""
    return area and tuple((x * photo.width, y * photo.height) for x, y in area)


def masked(photo: Photo, area: Area | None) -> Photo:
    """The photo with all but the play area painted out. Outlines still fit it."""
    if area is None:
        return photo
    height, width = photo.pixels.shape[:2]
    border = (np.array(area) * (width, height)).round().astype(np.int32)
    inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [border], (1,))
    pixels = np.full_like(photo.pixels, _BLANK)
    cv2.copyTo(photo.pixels, inside, pixels)
    return Photo(pixels, photo.width, photo.height)


def stored_jpeg(photo: Photo, area: Area | None) -> bytes:
    """Masked, downscaled and without metadata."""
    jpeg = BytesIO()
    preview_image(masked(photo, area)).save(jpeg, "JPEG", quality=STORED_QUALITY)
    return jpeg.getvalue()
