"""Cuts photos to the play area and blurs the racks in them, before they are shown or stored."""

import secrets
from collections.abc import Sequence
from io import BytesIO

import cv2
import numpy as np

from vision import Photo
from webui.referee.tables.readings import preview_image
from webui.schema.readings import HiddenRack
from webui.storage.games.records import Area, Picture, Snapshot

#: Enough to tell the tiles apart in a dispute.
STORED_QUALITY = 75
BLUR_CELLS = 2
_BLANK = (104, 100, 28)  # the page's felt, as blue, green and red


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


def blurred(photo: Photo, racks: Sequence[HiddenRack]) -> Photo:
    """Each rack is averaged down to a few cells, so that neither numbers nor inks survive."""
    if not racks:
        return photo
    pixels = photo.pixels.copy()
    scale = pixels.shape[1] / photo.width
    for rack in racks:
        border = (np.array(rack.outline) * scale).round().astype(np.int32)
        left, top = border.min(axis=0).clip(0)
        right, bottom = border.max(axis=0).clip(0) + 1
        if (part := pixels[top:bottom, left:right]).size:
            inside = cv2.fillPoly(np.zeros(part.shape[:2], np.uint8), [border - (left, top)], (1,))
            cells = cv2.resize(part, (BLUR_CELLS, BLUR_CELLS), interpolation=cv2.INTER_AREA)
            np.copyto(part, cv2.resize(cells, part.shape[1::-1]), where=inside[:, :, None] > 0)
    return Photo(pixels, photo.width, photo.height)


def snapshot(photo: Photo, area: Area | None, size: tuple[int, int] | None = None) -> Snapshot:
    """Masked, downscaled and without metadata. Outlines are measured in `size`, or the photo's."""
    jpeg = BytesIO()
    preview_image(masked(photo, area)).save(jpeg, "JPEG", quality=STORED_QUALITY)
    # A script holds no larger whole number.
    picture = Picture(secrets.randbits(53), *(size or (photo.width, photo.height)))
    return Snapshot(picture, jpeg.getvalue())
