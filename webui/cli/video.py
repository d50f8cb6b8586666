"""Frames from a video file or from one of this computer's cameras."""

import math
import os
import re
import sys
from collections.abc import Callable, Iterator
from itertools import count, takewhile
from pathlib import Path
from threading import Condition, Thread
from time import monotonic, perf_counter
from typing import Any, NamedTuple

import cv2

from vision import Layout, Photo, Sight, Watcher
from webui.cli.files import check_opens
from webui.words.i18n import _
from webui.words.problems import Problem

#: Seconds between the frames that are looked at: a hand cannot come and go in less.
STEP = 0.095
#: The same while the table is at rest: a hand takes longer than that to come in.
RESTING_STEP = 0.19
#: Seconds after which a picture that is held comes again, and then after twice as many each time.
AGAIN = 0.2
#: Seconds by which a whole file may be shorter than it says: its sound may go on for longer.
MISSING = 1.0
#: Frames a second, for a file that does not say.
USUAL_FPS = 25.0
#: What a camera is asked for. Its own default is often too coarse for a whole table.
CAMERA_SIZE = (1920, 1080)

Frames = Iterator[tuple[float, Photo]]
#: Gives the seconds from the latest frame after which another is wanted.
Step = Callable[[], float]


class Watched(NamedTuple):
    seconds: float
    photo: Photo
    sight: Sight
    #: What `perf_counter` said when work on the frame began.
    started: float


def watched(source: str, read: Callable[[Photo], Layout], watcher: Watcher) -> Iterator[Watched]:
    """What a watcher makes of each frame. The last counts as a table at rest, if it shows one.

    After the last, raises `cut_short`, or `ended_early` if something hid the table at the end.
    """
    cv2.setNumThreads(1)  # on pictures this small, more threads mostly wait for each other
    last, trouble = None, None

    def look(seconds: float, photo: Photo, hurry: bool = False) -> Watched:
        started = perf_counter()
        return Watched(seconds, photo, watcher.see(photo, seconds, read, hurry=hurry), started)

    def step() -> float:
        return RESTING_STEP if last and last.sight.layout is not None else STEP

    try:
        for frame in frames(source, step):
            yield (last := look(*frame))
    except Problem as problem:
        trouble = problem
    if last:
        yield (last := look(last.seconds, last.photo, hurry=True))
    if trouble:
        raise trouble
    if last and last.sight.layout is None:
        raise Problem("ended_early", _("The video ended before the table could be seen again."))


def frames(source: str, step: Step = lambda: STEP) -> Frames:
    """Frames and their seconds from the start."""
    # Both libraries would print their own complaints beside ours.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    logger: Any = getattr(cv2.utils, "logging", cv2)  # OpenCV 4.10 keeps it at the top
    logger.setLogLevel(0)
    number = camera_number(source)
    return _file_frames(source, step) if number is None else _camera_frames(number, step)


def camera_number(source: str) -> int | None:
    """A number or `/dev/videoN` names a camera, unless a file is called so."""
    camera = re.fullmatch(r"(?:/dev/video)?([0-9]{1,3})", source)
    return int(camera[1]) if camera and not Path(source).is_file() else None


def _file_frames(name: str, step: Step) -> Frames:
    """A picture that a video holds for long comes again and again, as it would from a camera."""
    last: tuple[float, Photo] | None = None
    for seconds, photo in _decoded(name, step):
        if last:
            moments = (last[0] + AGAIN * 2**times for times in count())
            yield from ((at, last[1]) for at in takewhile((seconds - STEP).__ge__, moments))
        yield (last := (seconds, photo))
    if last is None:
        raise Problem("not_a_video", _("{name} is not a video that I can play.", name=name))


def _decoded(name: str, step: Step) -> Frames:
    check_opens(name)  # also so that no name is taken for an address
    # Converting a frame costs as much as decoding it, so most are skipped. Only the next frame
    # tells whether one was held on the screen: a second decoder then goes back for it.
    ahead, behind = _Decoder(name), _Decoder(name)
    shown = -math.inf
    try:
        while True:
            before, more = ahead.seconds, ahead.advance()
            held = before > shown and (ahead.seconds - before > AGAIN if more else behind.count)
            if held and (photo := behind.at(ahead.count - more)):
                yield (shown := before), photo
            if not more:
                break
            if ahead.seconds - shown >= step() and (photo := ahead.at(ahead.count)):
                yield (shown := ahead.seconds), photo
        if ahead.is_cut_short:
            message = _(
                "{name} is cut short: it breaks off after {seconds} s.",
                name=name,
                seconds=f"{ahead.seconds:.1f}",
            )
            raise Problem("cut_short", message)
    finally:
        ahead.close()
        behind.close()


class _Decoder:
    """Steps through a video file."""

    def __init__(self, name: str) -> None:
        one_thread = [cv2.CAP_PROP_N_THREADS, 1]  # several cost a quarter more CPU time
        self._capture = cv2.VideoCapture(str(Path(name).absolute()), cv2.CAP_FFMPEG, one_thread)
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self._period = 1 / (fps if 0 < fps < 1000 else USUAL_FPS)
        self._promised = self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        #: Frames so far, and the time of the latest.
        self.count, self.seconds = 0, -self._period
        # FFmpeg would draw a text file as a film of a terminal.
        if self._capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi"):
            self.close()

    @property
    def is_cut_short(self) -> bool:
        """Some containers give a length and no count of frames, so both must fall short."""
        missing = self._promised - max(self.count, self.seconds / self._period + 1)
        return self.count > 0 and missing > 1 and missing * self._period > MISSING

    def advance(self) -> bool:
        if not self._capture.grab():
            return False
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        self.seconds = stamp if stamp > self.seconds else self.seconds + self._period
        self.count += 1
        return True

    def at(self, count: int) -> Photo | None:
        """The frame with this number, which is not behind the latest."""
        while self.count < count and self.advance():
            pass
        whole, pixels = self._capture.retrieve()
        return Photo.from_pixels(pixels) if whole else None

    def close(self) -> None:
        self._capture.release()


def _camera_frames(number: int, step: Step) -> Frames:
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
    yield from newest_frames(capture, step)
    raise Problem("camera_lost", _("The camera has stopped. Is it still plugged in?"))


def newest_frames(capture: cv2.VideoCapture, step: Step = lambda: STEP) -> Frames:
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
            yield frame
            due = frame[0] + step()
    finally:
        with changed:
            running = False
        thread.join(1)
