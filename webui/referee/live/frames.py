"""What a live camera's frame may be, and what other screens get of it."""

from collections.abc import Iterable
from typing import IO

import cv2
import numpy as np

from vision import Photo, SeenSet
from webui.referee.tables.readings import open_photo
from webui.schema.tables import bad_corners
from webui.words.i18n import _
from webui.words.problems import Problem

#: Pixels along a frame's longer side: those of a 4K camera.
LONGEST_FRAME = 4096
#: What other screens get of a frame: enough to see the game by, and quick over Wi-Fi.
MIRROR_SIDE, MIRROR_QUALITY = 1280, 75


def open_frame(file: IO[bytes], name: str) -> Photo:
    # Frames are decoded without waiting their turn, and only a JPEG is sure to be cheap.
    is_jpeg = file.read(2) == b"\xff\xd8"
    file.seek(0)
    photo = open_photo(file, name) if is_jpeg else None
    if photo is None or max(photo.width, photo.height) > LONGEST_FRAME:
        message = _("A frame must be a JPEG of at most {limit} pixels a side.", limit=LONGEST_FRAME)
        raise Problem("bad_frame", message)
    return photo


def mirror_jpeg(frame: Photo) -> bytes:
    pixels = frame.pixels
    if (scale := MIRROR_SIDE / max(pixels.shape)) < 1:
        size = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
        pixels = cv2.resize(pixels, size).astype("uint8", copy=False)
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, MIRROR_QUALITY])[1].tobytes()


def refuse_odd_outlines(sets: Iterable[SeenSet]) -> None:
    for outline in filter(None, (one.outline for row in sets for one in row.tiles)):
        corners = np.array(outline, np.float32)
        if len(corners) != 4 or not 1 <= cv2.contourArea(corners) <= LONGEST_FRAME**2:
            raise bad_corners()
