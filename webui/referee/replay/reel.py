"""The last while of a live table as small pictures, in memory only, with what happened in them."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import count
from secrets import randbits
from threading import Lock

import cv2

from vision import Activity, Photo, PileMoved, Sight, TilesMoved
from webui.schema.tables import Point

#: Pixels along a kept frame, and its quality: a tile's number can still be read.
SIDE, QUALITY = 800, 60
#: Seconds between kept frames at the least: while anything moves, and while nothing does.
MOVING, STILL = 0.09, 1.0
#: Bytes that a frame takes beside its JPEG.
OVERHEAD = 600

Happening = TilesMoved | PileMoved


@dataclass(frozen=True, slots=True)
class Shot:
    """Places are in the pixels of the frame as it came, whose `size` this is."""

    id: int
    seconds: float
    jpeg: bytes
    size: tuple[int, int]
    hands: tuple[Point, ...]
    #: The middle of the pile, and how far its backs lie from that.
    pile: tuple[Point, float] | None


class Reel:
    def __init__(self) -> None:
        self._lock = Lock()
        self._shots: deque[Shot] = deque()
        self._happened: list[Happening] = []
        # A browser may still hold a picture of the same address from before a restart.
        self._ids = count(randbits(40))
        self.bytes = 0

    @property
    def oldest(self) -> float:
        with self._lock:
            return self._shots[0].seconds if self._shots else math.inf

    def wants(self, sight: Sight, seconds: float) -> bool:
        """Whether a frame is worth keeping."""
        with self._lock:
            since = seconds - self._shots[-1].seconds if self._shots else math.inf
        moves = sight.activity is Activity.MOVING or sight.hands or sight.changed
        return since >= (MOVING if moves else STILL)

    def keep(
        self, photo: Photo, sight: Sight, seconds: float, pile: tuple[Point, float] | None
    ) -> None:
        """`photo` must already show no more than the play zone."""
        jpeg = cv2.imencode(".jpg", photo.pixels, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
        size = photo.width, photo.height
        with self._lock:
            self._shots.append(Shot(next(self._ids), seconds, jpeg, size, sight.hands, pile))
            self.bytes += len(jpeg) + OVERHEAD

    def note(self, sight: Sight) -> None:
        if sight.since < math.inf:
            news = [one for one in sight.observations if isinstance(one, Happening)]
            with self._lock:
                self._happened = [one for one in self._happened if one.seconds < sight.since] + news

    def drop_oldest(self) -> None:
        """The last table before the oldest frame stays, to tell what the next one changed."""
        with self._lock:
            gone = self._shots.popleft()
            self.bytes -= len(gone.jpeg) + OVERHEAD
            old = [one for one in self._happened if one.seconds <= gone.seconds]
            tables: list[Happening] = [one for one in old if isinstance(one, TilesMoved)]
            self._happened[: len(old)] = tables[-1:]

    def contents(self) -> tuple[list[Shot], list[Happening]]:
        with self._lock:
            return list(self._shots), list(self._happened)

    def jpeg(self, shot: int) -> bytes | None:
        with self._lock:
            at = shot - self._shots[0].id if self._shots else -1
            return self._shots[at].jpeg if 0 <= at < len(self._shots) else None
