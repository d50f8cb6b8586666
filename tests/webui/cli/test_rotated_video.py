"""A phone stores its video as the sensor lay, with a note on how to turn it."""

import struct

import cv2
import numpy as np

from webui.cli.video import frames

UPRIGHT = struct.pack(">9i", 1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30)
CLOCKWISE = struct.pack(">9i", 0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)


def test_a_video_is_turned_as_its_file_says(tmp_path):
    path, picture = tmp_path / "phone.mp4", np.zeros((64, 128, 3), np.uint8)
    picture[:, :32] = 255
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 10, (128, 64))
    for _ in range(5):
        writer.write(picture)
    writer.release()
    before, track, after = path.read_bytes().partition(b"tkhd")
    path.write_bytes(before + track + after.replace(UPRIGHT, CLOCKWISE, 1))

    _, photo = next(frames(str(path)))
    assert (photo.width, photo.height) == (64, 128)
    assert photo.pixels[:24].min() > 200
