"""Frames from a video file or from one of this computer's cameras."""

import math
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from threading import Condition, Thread
from time import monotonic
from typing import Any

import cv2

from vision import Photo
from webui.cli.files import file_problem
from webui.words.i18n import _
from webui.words.problems import Problem

#: Seconds between the frames that are looked at: a hand cannot come and go in less.
STEP = 0.095
#: Frames a second, for a file that does not say.
USUAL_FPS = 25.0
#: What a camera is asked for. Its own default is often too coarse for a whole table.
CAMERA_SIZE = (1920, 1080)

Frames = Iterator[tuple[float, Photo]]


def frames(source: str) -> Frames:
    """Frames and their seconds from the start. A number or `/dev/videoN` names a camera."""
    # Both libraries would print their own complaints beside ours.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    logger: Any = getattr(cv2.utils, "logging", cv2)  # OpenCV 4.10 keeps it at the top
    logger.setLogLevel(0)
    camera = re.fullmatch(r"(?:/dev/video)?([0-9]{1,3})", source)
    if camera and not Path(source).is_file():
        return _camera_frames(int(camera[1]))
    return _file_frames(source)


def _file_frames(name: str) -> Frames:
    try:
        # Opened here for the cause of a failure, and so that no name is taken for an address.
        Path(name).open("rb").close()
    except OSError as error:
        raise file_problem(error, name) from error
    capture = cv2.VideoCapture(str(Path(name).absolute()), cv2.CAP_FFMPEG)
    try:
        fps = capture.get(cv2.CAP_PROP_FPS)
        period = 1 / (fps if 0 < fps < 1000 else USUAL_FPS)
        seconds, shown = -period, -math.inf
        # FFmpeg would draw a text file as a film of a terminal.
        is_text = capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi")
        while not is_text and capture.grab():
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = stamp if stamp > seconds else seconds + period
            if seconds - shown >= STEP:
                whole, pixels = capture.retrieve()
                if whole:
                    shown = seconds
                    yield seconds, Photo.from_pixels(pixels)
    finally:
        capture.release()
    if shown < 0:
        raise Problem("not_a_video", _("{name} is not a video that I can play.", name=name))


def _camera_frames(number: int) -> Frames:
    # Windows' default, Media Foundation, can take over ten seconds to open a camera.
    capture = cv2.VideoCapture(number, cv2.CAP_DSHOW if sys.platform == "win32" else cv2.CAP_ANY)
    if not capture.isOpened():
        message = _("Camera {n} is missing, or another program is using it.", n=number)
        raise Problem("no_camera", message)
    compressed = cv2.VideoWriter.fourcc(*"MJPG")  # USB is too slow for raw
    capture.set(cv2.CAP_PROP_FOURCC, compressed)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, CAMERA_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, CAMERA_SIZE[1])
    capture.set(cv2.CAP_PROP_FOURCC, compressed)  # DirectShow forgets it with each new size
    yield from newest_frames(capture)
    raise Problem("camera_lost", _("The camera has stopped. Is it still plugged in?"))


def newest_frames(capture: cv2.VideoCapture) -> Frames:
    """A camera queues the frames that nobody fetches, so a thread fetches all and keeps one."""
    newest: list[tuple[float, Photo]] = []
    running, changed, started = True, Condition(), monotonic()

    def fetch() -> None:
        nonlocal running
        while running:
            whole, pixels = capture.read()
            with changed:
                if whole:
                    newest[:] = [(monotonic() - started, Photo.from_pixels(pixels))]
                running &= whole
                changed.notify()
        capture.release()

    thread = Thread(target=fetch, daemon=True)
    thread.start()
    due = 0.0

    def ready() -> bool:
        return not running or any(seconds >= due for seconds, _photo in newest)

    try:
        while True:
            with changed:
                changed.wait_for(ready)
                if not newest:
                    return
                frame = newest.pop()
            due = frame[0] + STEP
            yield frame
    finally:
        with changed:
            running = False
        thread.join(1)
