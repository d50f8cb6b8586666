"""Watches frames of a table, and says what lies there each time that it comes to rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import cv2
import numpy as np

from vision._layout import Advice, Layout, Outline, SeenSet
from vision._photo.loading import Photo
from vision._shapes import Array
from vision._watch.cover import HIDDEN, RIM, first_patience, patience
from vision._watch.differences import SPECKS, STILL, Difference, Glance, compare, travel
from vision._watch.memory import Comparison, Memory
from vision._watch.tiles import combine, names, quads, shifted_layout, tiles_of

#: Seconds without movement after which the first frame is read, and the table is at rest.
READ_AFTER, REST = 0.19, 0.38
#: Frames that are read at most: two that agree are enough, and a third settles a dispute.
READINGS = 3
#: The share of the picture by which a camera may shake. More is a bump.
SHAKE = 0.03
#: Seconds between readings while only the rim of the picture changes.
RIM_EVERY = 2.0


class Activity(StrEnum):
    """What is going on at the table."""

    MOVING = "moving"
    COVERED = "covered"  # something holds still over the table
    STEADY = "steady"


@dataclass(frozen=True, slots=True)
class Sight:
    """What a watcher makes of the frames so far."""

    activity: Activity
    #: While the table is steady: what lies there, in the pixels of the latest frame.
    layout: Layout | None = None
    #: With this frame the table has come to rest, with other tiles than the time before.
    changed: bool = False
    #: What would make the picture easier to read. Darkness, too, covers a table.
    advice: tuple[Advice, ...] = ()


@dataclass
class _Rest:
    """A run of frames that show the same. Outlines are in the pixels of its first."""

    first: Glance
    since: float
    readings: list[Layout] = field(default_factory=list)
    #: What the readings come to, whether that is news, and how long to wait before believing it.
    outcome: tuple[Memory, bool, float] | None = None
    accepted: bool = False


class Watcher:
    """Follows one camera. It reads few frames, and keeps few. Use it on one thread at a time.

    With `area`, a polygon in the frames' pixels, nothing outside it is heeded.
    """

    def __init__(self, area: Outline | None = None) -> None:
        self._area = area
        self._memory: Memory | None = None
        self._rest: _Rest | None = None
        #: From the remembered picture to the latest steady frame.
        self._shift = STILL

    def see(
        self, frame: Photo, seconds: float, read: Callable[[Photo], Layout], *, hurry: bool = False
    ) -> Sight:
        """Take the next frame, from so many `seconds` after any fixed moment.

        Frames may be left out. `read`, such as `Reader().read`, is called at most once; if it
        raises, the frame is merely lost. In a `hurry`, this frame counts as the table at rest
        unless something hides known tiles.
        """
        glance = Glance(frame, self._area)
        if self._rest and _size(self._rest.first.photo) != _size(frame):
            self._rest = self._memory = None
        rest, shift = self._continue(glance, seconds, hurry)
        self._rest = rest
        still = seconds - rest.since
        if rest.outcome is None:
            if (hurry or still >= READ_AFTER) and self._wants_reading(rest):
                rest.readings.append(shifted_layout(read(frame), np.linalg.inv(shift)))
            if not hurry and (still < REST or self._wants_reading(rest)):
                return Sight(Activity.MOVING)
            rest.outcome = self._weigh(rest.first, combine(rest.readings))
        changed = False
        if not rest.accepted:
            memory, changed, wait = rest.outcome
            if wait == HIDDEN or (wait and still < wait and not hurry):
                return Sight(Activity.COVERED, advice=memory.layout.advice)
            self._memory, rest.accepted = memory, True
        assert self._memory is not None
        self._shift = shift
        layout = shifted_layout(self._memory.layout, shift)
        return Sight(Activity.STEADY, layout, changed, layout.advice)

    def correct(self, sets: Sequence[SeenSet]) -> bool:
        """Take a person's word for the latest steady table, for as long as its tiles lie there.

        Tiles keep the outlines that they were given. One that was overlooked has `()`.
        Gives False if there has been no such table.
        """
        if self._memory is None or self._rest is None:
            return False
        told = shifted_layout(Layout(tuple(sets)), np.linalg.inv(self._shift))
        self._memory = self._memory.corrected(told.sets)
        if not self._rest.accepted:
            self._rest.outcome = None
        return True

    def _continue(self, glance: Glance, seconds: float, hurry: bool) -> tuple[_Rest, Array]:
        """The rest that this frame belongs to, and the way from its first frame to this one."""
        rest = self._rest
        if rest is None or seconds < rest.since:
            return _Rest(glance, seconds), STILL
        difference = compare(rest.first, glance)
        if travel(difference.shift, glance.photo) > SHAKE:
            return _Rest(glance, seconds), STILL
        if difference.amount <= SPECKS:
            return rest, difference.shift
        if hurry or not self._at_the_rim(rest, difference, glance):
            return _Rest(glance, seconds), STILL
        # Someone who fidgets beside the table must not keep it from resting.
        if rest.outcome is None:
            readings = [shifted_layout(reading, difference.shift) for reading in rest.readings]
            return _Rest(glance, rest.since, readings), STILL
        if rest.accepted and seconds - rest.since > RIM_EVERY:
            return _Rest(glance, seconds - REST), STILL
        return rest, difference.shift

    def _at_the_rim(self, rest: _Rest, difference: Difference, glance: Glance) -> bool:
        layouts = rest.readings + ([self._memory.layout] if self._memory else [])
        tiles = glance.mask(quads([tile for one in layouts for tile in tiles_of(one.sets)]))
        heeded = (glance.depth > RIM) | (cv2.dilate(tiles, np.ones((9, 9), np.uint8)) > 0)
        return int(np.count_nonzero(difference.changed & heeded)) <= SPECKS

    def _wants_reading(self, rest: _Rest) -> bool:
        read = [names(reading) for reading in rest.readings]
        known = [names(self._memory.layout)] if self._memory else []
        return not read or (len(read) < READINGS and read[-1] not in known + read[:-1])

    def _weigh(self, glance: Glance, reading: Layout) -> tuple[Memory, bool, float]:
        if self._memory is None:
            return Memory(glance, reading), True, first_patience(reading)
        seen = Comparison(self._memory, glance, reading)
        memory = seen.remembered()
        return memory, seen.is_news(memory.layout), patience(seen)


def _size(photo: Photo) -> tuple[int, int]:
    return photo.width, photo.height
