"""Watches frames of a table, and says what lies there each time that it comes to rest."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

import cv2
import numpy as np

from vision._layout import Advice, Layout, Outline, SeenSet
from vision._photo.loading import Photo
from vision._shapes import Array
from vision._watch.arms import Arms
from vision._watch.changes import Change, Changes
from vision._watch.colours import less_cloth
from vision._watch.cover import HIDDEN, RIM, first_patience, leant_over, patience
from vision._watch.differences import SPECKS, STILL, Difference, Glance, compare, travel
from vision._watch.foreground import Peek
from vision._watch.impostors import travels
from vision._watch.memory import Comparison, Memory
from vision._watch.reaches import Reach
from vision._watch.tiles import combine, names, quads, shifted_layout, tiles_of

#: Seconds without movement after which the first frame is read, and the table is at rest.
READ_AFTER, REST = 0.19, 0.38
#: Frames that are read at most: two that agree are enough, and a third settles a dispute.
READINGS = 3
#: The share of the picture by which a camera may shake. More is a bump.
SHAKE = 0.03
#: Seconds between readings while only the rim of the picture changes.
RIM_EVERY = 2.0
#: As `READ_AFTER` and `REST`, when the hands were seen to leave.
HANDS_LEFT = (0.09, 0.19)
#: Seconds between frames up to which no hand can come and go unseen.
UNBROKEN = 0.45
#: Seconds without a frame after which a picture that has changed means that the camera was away.
AWAY = 3.0
#: Seconds between close looks at a table that seems unchanged, if frames come this fluently.
LOOK_EVERY, FLUENT = 1.0, 0.15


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
    #: If the table has come to rest with this frame: the reaches since it last did.
    reaches: tuple[Reach, ...] = ()
    #: And what each of them did, with anything that changed by no hand that was seen.
    changes: tuple[Change, ...] = ()
    #: And where people sit in the picture.
    people: tuple[Outline, ...] = ()


@dataclass(frozen=True)
class _Outcome:
    """What the readings of a rest come to."""

    memory: Memory
    news: bool
    #: Seconds to wait before believing it.
    wait: float
    seen: Comparison | None = None


@dataclass
class _Rest:
    """A run of frames that show the same. Outlines are in the pixels of its first."""

    first: Glance
    since: float
    readings: list[Layout] = field(default_factory=list)
    outcome: _Outcome | None = None
    accepted: bool = False
    #: Since when the rim of the picture has differed from the first frame's.
    fidgets: float = math.inf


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
        self._size: tuple[int, int] | None = None
        self._arms: Arms | None = None
        #: The first frame, until a table is known; and whether one has been reported.
        self._opening: Photo | None = None
        self._reported = False
        #: When that frame came.
        self._opened = math.inf
        #: Since the last rest, the camera has been away or could not see.
        self._blind = False
        self._changes = Changes()
        #: The usual seconds between frames while a hand moves.
        self._pace = 0.0
        #: When the latest frame came, when something last stirred, and when it last looked closely.
        self._seconds = self._stirred = self._looked = -math.inf

    @property
    def hands_at_work(self) -> bool:
        """Whether an arm that was seen to come is over the table."""
        return self._arms is not None and self._arms.at_work

    def see(
        self, frame: Photo, seconds: float, read: Callable[[Photo], Layout], *, hurry: bool = False
    ) -> Sight:
        """Take the next frame, from so many `seconds` after any fixed moment.

        Frames may be left out. `read`, such as `Reader().read`, is called at most once; if it
        raises, the frame is merely lost. In a `hurry`, this frame counts as the table at rest
        unless something hides known tiles.
        """
        gap = seconds - self._seconds
        unbroken = 0 <= gap <= UNBROKEN
        arms = self._peek(frame, seconds)
        self._blind |= gap > AWAY and arms.stirring and not arms.at_work
        if not hurry and (arms.at_work or (unbroken and arms.stirring)):
            self._rest = None
            if arms.at_work and self._memory is None and self._opening:
                # Play has begun before the table could rest: the first frame must do for that.
                glance = Glance(self._opening, self._area)
                self._memory = Memory(glance, less_cloth(read(self._opening), glance))
                self._opening = None
            return Sight(Activity.MOVING if seconds - self._stirred < REST else Activity.COVERED)
        rest = self._rest
        # A camera that is fluent while hands move may leave out every other frame at rest.
        fluent = gap <= (2 * FLUENT if 0 < self._pace <= FLUENT else FLUENT)
        looked_lately = fluent and arms.calm and 0 <= seconds - self._looked < LOOK_EVERY
        if rest and rest.accepted and arms.drift():
            rest = self._rest = None
        if rest and rest.accepted and looked_lately and not hurry:
            return self._steady()

        glance, self._looked = Glance(frame, self._area), seconds
        rest, shift = self._continue(glance, seconds, hurry)
        self._rest = rest
        still = seconds - rest.since
        # With few frames, the first that shows no hand may be the only one.
        snatch = self._pace > UNBROKEN and arms.have_left
        hands_left = (unbroken or snatch) and arms.have_left
        if rest.outcome is None:
            read_after, rests = HANDS_LEFT if hands_left else (READ_AFTER, REST)
            still = max(still, rests) if snatch else still
            if (hurry or still >= read_after) and self._wants_reading(rest, hands_left):
                rest.readings.append(shifted_layout(read(frame), np.linalg.inv(shift)))
            if not hurry and (still < rests or self._wants_reading(rest, hands_left)):
                return Sight(Activity.MOVING)
            rest.outcome = self._weigh(rest.first, combine(rest.readings), hands_left, arms.people)
        if rest.accepted:
            self._shift = shift
            return self._steady()
        wait = rest.outcome.wait
        if wait == HIDDEN or (wait and still < wait and not hurry):
            # A hand that hovers hides a few tiles, and no other hand.
            self._blind |= wait == HIDDEN and (still > AWAY or not rest.outcome.memory.layout.sets)
            return Sight(Activity.COVERED, advice=rest.outcome.memory.layout.advice)
        rest.accepted, self._shift = True, shift
        return self._accept(rest.outcome, seconds, tuple(arms.rested()), arms.people)

    def replay(
        self, frame: Photo, seconds: float, read: Callable[[Photo], Layout], then: Sight
    ) -> Sight:
        """Take a frame that another watcher took for a rest, and what it saw `then`."""
        self._fit(frame)
        self._rest, self._shift = None, STILL
        self._blind = not then.reaches
        outcome = self._weigh(Glance(frame, self._area), read(frame), True, then.people)
        return self._accept(outcome, seconds, then.reaches, then.people)

    def look_again(self) -> None:
        """Read the table anew although nothing has moved, as with another box. Corrections stay."""
        self._rest, self._memory = None, self._memory and replace(self._memory, outdated=True)

    def was_away(self) -> None:
        """The camera has been off since the last frame, so that reaches may have been missed."""
        self._blind, self._rest = True, None

    def correct(self, sets: Sequence[SeenSet]) -> bool:
        """Take a person's word for the latest steady table, for as long as its tiles lie there.

        Tiles keep the outlines that they were given. One that was overlooked has `()`.
        Gives False if there has been no such table.
        """
        if self._memory is None:
            return False
        told = shifted_layout(Layout(tuple(sets)), np.linalg.inv(self._shift))
        self._memory = self._memory.corrected(told.sets)
        if self._rest and not self._rest.accepted:
            self._rest.outcome = None
        return True

    def _fit(self, frame: Photo) -> None:
        """Start afresh if the camera has been turned on its side, or is another."""
        if self._size != (frame.width, frame.height):
            self._size, self._changes = (frame.width, frame.height), Changes()
            self._rest = self._memory = self._arms = None
            self._opening, self._reported = frame, False

    def _peek(self, frame: Photo, seconds: float) -> Arms:
        self._fit(frame)
        peek = Peek(frame)
        if self._arms is None or seconds < self._seconds:
            self._arms, self._stirred = Arms(peek, self._area), seconds
            self._opened = seconds
        gap = seconds - self._seconds
        if self._arms.at_work and self._arms.stirring:  # so no camera has held this frame back
            self._pace += (min(gap, AWAY) - self._pace) * (0.3 if self._pace else 1)
        worked = self._arms.at_work and gap <= UNBROKEN
        self._arms.see(peek, seconds)
        self._seconds = seconds
        if self._arms.stirring or (worked and not self._arms.at_work):
            self._stirred = seconds
        return self._arms

    def _steady(self) -> Sight:
        assert self._memory is not None
        layout = shifted_layout(self._memory.layout, self._shift)
        return Sight(Activity.STEADY, layout, advice=layout.advice)

    def _accept(
        self,
        outcome: _Outcome,
        seconds: float,
        reaches: tuple[Reach, ...],
        people: tuple[Outline, ...],
    ) -> Sight:
        self._memory, layout = outcome.memory, outcome.memory.layout
        blind, self._blind = self._blind, False
        if blind:  # while a camera finds its picture again, tiles can pass for hands
            reaches = tuple(one for one in reaches if travels(one, outcome.memory.glance.photo))
        first, self._reported, self._opening = not self._reported, True, None
        opening = outcome.seen.before if outcome.seen else layout
        began = min([seconds, self._opened, *(reach.start for reach in reaches)])
        changes = [Change(began, layout=opening, turned=True)] if first else []
        if seen := outcome.seen:
            patchy = blind or self._pace > UNBROKEN
            found = self._changes.between(seen, layout, reaches, people, seconds, patchy)
            if blind and not found:
                found = [Change(seconds, layout=layout)]
            changes += [replace(change, patchy=patchy) for change in found]
        sight = replace(self._steady(), changed=outcome.news or first, people=people)
        return replace(sight, reaches=reaches, changes=tuple(changes))

    def _continue(self, glance: Glance, seconds: float, hurry: bool) -> tuple[_Rest, Array]:
        """The rest that this frame belongs to, and the way from its first frame to this one."""
        rest = self._rest
        if rest is None:
            return _Rest(glance, self._stirred), STILL
        if seconds < rest.since:
            return _Rest(glance, seconds), STILL
        difference = compare(rest.first, glance)
        if travel(difference.shift, glance.photo) > SHAKE:
            return _Rest(glance, seconds), STILL
        if difference.amount <= SPECKS:
            rest.fidgets = math.inf
            return rest, difference.shift
        if hurry or not self._at_the_rim(rest, difference, glance):
            return _Rest(glance, seconds), STILL
        # Someone who fidgets beside the table must not keep it from resting.
        if rest.outcome is None:
            readings = [shifted_layout(reading, difference.shift) for reading in rest.readings]
            return _Rest(glance, rest.since, readings), STILL
        # What has only just come there is most often a hand on its way in.
        rest.fidgets = min(rest.fidgets, seconds)
        if rest.accepted and seconds - rest.since > RIM_EVERY and seconds - rest.fidgets > REST:
            return _Rest(glance, seconds - REST), STILL
        return rest, difference.shift

    def _at_the_rim(self, rest: _Rest, difference: Difference, glance: Glance) -> bool:
        layouts = rest.readings + ([self._memory.layout] if self._memory else [])
        tiles = glance.mask(quads([tile for one in layouts for tile in tiles_of(one.sets)]))
        assert self._arms is not None
        calm = glance.mask(list(self._arms.people)) == 0
        heeded = (glance.depth > RIM) & calm | (cv2.dilate(tiles, np.ones((9, 9), np.uint8)) > 0)
        return int(np.count_nonzero(difference.changed & heeded)) <= SPECKS

    def _wants_reading(self, rest: _Rest, hands_left: bool) -> bool:
        read = [names(reading) for reading in rest.readings]
        known = [names(self._memory.layout)] if self._memory else []
        if hands_left and read and self._memory and not self._memory.doubts(rest.readings[0]):
            return False
        return not read or (len(read) < READINGS and read[-1] not in known + read[:-1])

    def _weigh(
        self, glance: Glance, reading: Layout, hands_left: bool, people: Sequence[Outline]
    ) -> _Outcome:
        reading = less_cloth(reading, glance)
        if self._memory is None:
            return _Outcome(Memory(glance, reading), True, first_patience(reading))
        seen = Comparison(self._memory, glance, reading)
        if people and (hidden := leant_over(seen, people)):
            seen.keep(hidden)
        memory = seen.remembered()
        wait = patience(seen, people, hands_left=hands_left)
        return _Outcome(memory, seen.is_news(memory.layout), wait, seen)
