"""One live table: the device that films it, its watcher, and what the screens are told."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from http import HTTPStatus
from secrets import token_hex
from threading import Condition, Lock
from time import monotonic
from typing import Protocol

from vision import Activity, Layout, Photo, SeenSet, Sight, TilesMoved, Unseen, Watcher
from webui.referee.hosting.coach import Pace
from webui.referee.hosting.deal import Deal
from webui.referee.replay.clips import pile_of
from webui.referee.replay.reel import SIDE, Reel
from webui.referee.replay.times import Times
from webui.referee.tables.pictures import area_in, snapshot
from webui.referee.tables.priority import Priority
from webui.referee.tables.racks import hidden_rack
from webui.referee.tables.zone import only_zone, zone_of
from webui.schema.readings import HiddenRack
from webui.storage.games.records import Area, Snapshot
from webui.words.i18n import _
from webui.words.problems import Problem

#: Seconds of silence after which a camera has gone. It calls in a few times a second.
CAMERA_GONE = 6.0
#: Seconds that a pause outlasts the last word of the screen that holds it.
PAUSE_LEASE = 2.5
#: Seconds that Done waits for the table to rest, and then for any frame at all.
WAIT_FOR_REST, WAIT_FOR_ANY = 3.0, 9.0
#: Tile widths that a tile may stray before screens are told of a new table.
STRAYED = 0.3
#: Seconds by which a frame may be late. Beyond that, the camera's clock has jumped.
LATEST = 2.0
#: Resting tables that are remembered.
RESTS_KEPT = 50


@dataclass(frozen=True)
class Seen:
    """The latest frame, and what was made of it."""

    #: As it came. It is neither kept nor sent on.
    frame: Photo
    sight: Sight
    received: float
    #: Somebody could wait no longer for the table to rest.
    hurried: bool
    #: Differs when the steady table does. It is never used twice, not even after a restart.
    table: str = ""
    #: What is painted out of the photo, and left out of the sight.
    racks: tuple[HiddenRack, ...] = ()
    #: The part that may be shown; None for all of it.
    zone: Area | None = None

    @cached_property
    def photo(self) -> Photo:
        return self.frame if self.zone is None else only_zone(self.frame, self.zone, self.racks)


@dataclass(frozen=True, slots=True)
class Rest:
    """The table as it once lay. Numbers count up from 1, and `seconds` is by `monotonic`."""

    number: int
    seconds: float
    layout: Layout
    snapshot: Snapshot


class Follows(Protocol):
    def see(self, seen: Seen, rest: Rest | None) -> None: ...


class LiveTable:
    def __init__(self) -> None:
        self.used = monotonic()
        #: Is told of all that is observed, and each time that the table rests or is corrected.
        self.follower: Follows | None = None
        self.deal: Deal | None = None
        #: It shows a hand of tiles, face up: nothing of it is kept, or told to another screen.
        self.private = False
        #: Its camera is a paired phone's.
        self.by_phone = False
        self.pace, self.reel, self.times = Pace(), Reel(), Times()
        #: The table as it was last seen.
        self.layout: Layout | None = None
        self._rests: deque[Rest] = deque(maxlen=RESTS_KEPT)
        self._told: Follows | None = None
        self._camera: str | None = None
        self._lag = self._heard = self._paused_until = self._resumed_until = -math.inf
        self._seen: Seen | None = None
        #: Since the latest frame, no camera has filmed for a while.
        self._away = False
        self._table: tuple[str, Layout] = ("", Layout(()))
        #: How many wait for Done, and how many of them have waited long enough.
        self._looking = self._hurried = 0
        self._changed = Condition()
        #: Held while the watcher works, which is never while `_changed` is held.
        self._working = Lock()
        self._watcher, self._watching = Watcher(), object()
        #: Somebody has said what a row is, and the table has not been steady since.
        self._answered = False
        #: The watcher has not yet made all that it can of the latest picture.
        self._unfinished = False
        #: Those that the latest frame came with.
        self.settings: object = None

    @property
    def camera(self) -> str | None:
        """The device that films this table."""
        return self._camera if monotonic() - self._heard < CAMERA_GONE else None

    @property
    def paused(self) -> bool:
        return monotonic() < self._paused_until

    @property
    def resumed(self) -> bool:
        return monotonic() < self._resumed_until

    @property
    def seen(self) -> Seen | None:
        return self._seen if self.camera and not self.paused else None

    @property
    def rests(self) -> tuple[Rest, ...]:
        """The latest tables that differ in their tiles, oldest first."""
        with self._changed:
            return tuple(self._rests)

    @property
    def wants_frames(self) -> bool:
        """Whether the camera should send a frame although nothing has changed."""
        seen = self.seen
        waiting = self._looking > 0 or self._answered or self.follower is not self._told
        at_rest = seen and seen.sight.activity is Activity.STEADY and not self._unfinished
        return waiting or not at_rest

    def films(self, device: str, *, claim: bool = False) -> bool:
        """Note that a device has its camera on. Unless it claims the table, another goes first."""
        with self._changed:
            if claim or self.camera in (None, device):
                if self.camera != device:
                    self._seen, self._away, self.pace = None, True, Pace()
                self._camera, self._heard = device, monotonic()
            return self._camera == device

    def stops(self, device: str) -> None:
        with self._changed:
            if self._camera == device:
                self._camera = self._seen = None

    def pause(self) -> None:
        with self._changed:
            if self.resumed:
                self._resumed_until = monotonic() + PAUSE_LEASE
            else:
                self._paused_until, self._seen = monotonic() + PAUSE_LEASE, None
                self._away = True

    def resume(self) -> None:
        """End a pause, although the screen that began it may go on asking for it."""
        with self._changed:
            if self.paused:
                self._paused_until, self._resumed_until = -math.inf, monotonic() + PAUSE_LEASE

    def see(
        self,
        frame: Callable[[], Photo],
        read: Callable[[Photo, Priority], Layout],
        area: Area | None,
        settings: object,
        seconds: float | None = None,
    ) -> None:
        """Take a frame, or drop it if the last is not done with. Other `settings` read anew."""
        if self.paused or not self._working.acquire(blocking=False):
            return
        try:
            received, hurry, photo = monotonic(), self._hurried > 0, frame()
            received = received if seconds is None else self._taken(received, seconds)
            if settings != self.settings:
                self.settings = settings
                self._watcher.look_again()
            if self._away:
                self._away = False
                self._watcher.was_away()
            self._watcher.was_still(received)
            # A new follower needs to be told of the table from the start.
            watching, follower = (self._camera, area, photo.width, photo.height), self.follower
            if follower and follower is not self._told:
                self._watcher, self._watching = Watcher(), object()
            if watching != self._watching:
                self._watcher.start_again(area_in(photo, area), racks=not self.private)
                self._watching, self.layout = watching, None
            self._told = follower
            priority = Priority.TURN if self._looking else Priority.FRAME
            try:
                sight = self._watcher.see(photo, received, lambda p: read(p, priority), hurry=hurry)
            except Problem as problem:
                if problem.code != "busy":
                    raise
                mapped = bool(self._seen and self._seen.sight.mapped)
                sight = Sight(Activity.MOVING, racks=self._watcher.racks, mapped=mapped)
                hurry = False
            racks = tuple(map(hidden_rack, sight.racks))
            self._note_layout(sight)
            zone = zone_of(self.layout if sight.mapped else None, photo.width, photo.height)
            seen = Seen(photo, sight, received, hurry, "", racks, None if self.private else zone)
            self._answered &= sight.layout is None
            self.pace.note(received, moving=sight.activity is Activity.MOVING)
            self._unfinished = self._watcher.wants_frames
            try:
                if not self.private:
                    self._keep(seen, zone)
                    self._tell(seen)
            finally:
                self._show(seen)
        finally:
            self._working.release()

    def look(self, *, anyway: bool = False) -> Seen:
        """The steady table in a frame yet to come. `anyway` forgets which tiles lay there."""
        if anyway:
            with self._working:
                self._watching = object()
        asked = monotonic()

        def answer() -> Seen | None:
            seen = self.seen
            conclusive = seen and seen.received >= asked and (seen.hurried or seen.sight.layout)
            return seen if conclusive else None

        with self._changed:
            self._looking += 1
            patience = 0 if anyway else WAIT_FOR_REST
            seen = self._changed.wait_for(answer, patience) if self.camera else None
            if self.camera and not seen:
                self._hurried += 1
                seen = self._changed.wait_for(answer, WAIT_FOR_ANY)
                self._hurried -= 1
            self._looking -= 1
        if seen is None:
            message = _("No camera is looking at the table.")
            raise Problem("no_camera", message, HTTPStatus.CONFLICT)
        if seen.sight.layout is None:
            message = _("Something is hiding some tiles. Hands away, please!")
            raise Problem("covered", message, HTTPStatus.CONFLICT)
        return seen

    def correct(self, table: str, sets: Sequence[SeenSet]) -> None:
        with self._working:
            seen = self._seen
            told = self._watcher.correct(sets) if seen and table == seen.table else None
            if seen is None or told is None:
                message = _("The tiles have moved since then. Look again.")
                raise Problem("stale", message, HTTPStatus.CONFLICT)
            if seen.sight.layout is None:
                self._table = (self._table[0], replace(self._table[1], sets=tuple(sets)))
                told = replace(told, activity=seen.sight.activity, layout=None)
            self._show(seen := replace(seen, sight=told))
            if self._rests:
                self._tell(seen, corrected=True)

    def tell_rack(self, rack: int, is_rack: bool) -> None:
        """Takes effect with the next frame."""
        with self._working:
            self._watcher.tell_rack(rack, is_rack)
            self._answered = True

    def _taken(self, received: float, seconds: float) -> float:
        """A camera's time on our clock, going by the frame that was quickest to arrive."""
        lag = received - seconds
        self._lag = lag if not 0 <= lag - self._lag < LATEST else self._lag
        return max(seconds + self._lag, self._seen.received if self._seen else -math.inf)

    def _note_layout(self, sight: Sight) -> None:
        """A tile joins it as soon as it is read, although hands are still at work."""
        for one in sight.observations:
            if isinstance(one, Unseen) and one.turned:
                self.layout = None
            elif isinstance(one, TilesMoved) and self.layout:
                self.layout = replace(self.layout, sets=one.layout.sets)
        self.layout = sight.layout or self.layout

    def _keep(self, seen: Seen, zone: Area) -> None:
        self.reel.note(seen.sight)
        if self.reel.wants(seen.sight, seen.received):
            small = only_zone(seen.frame, zone, seen.racks, SIDE)
            self.reel.keep(small, seen.sight, seen.received, pile_of(self.layout))

    def _tell(self, seen: Seen, *, corrected: bool = False) -> None:
        """A table with the same tiles, or a corrected one, takes the place of the latest."""
        follower, sight, rest = self._told, seen.sight, None
        last = self._rests[-1] if self._rests else None
        if sight.layout and (
            sight.changed or not last or _said(last.layout) != _said(sight.layout)
        ):
            shot = snapshot(seen.photo, None)  # the frame was cut to the play area when it came
            with self._changed:
                rest = Rest(last.number + 1 if last else 1, seen.received, sight.layout, shot)
                if last and (
                    corrected or not sight.changed or _said(last.layout) == _said(sight.layout)
                ):
                    rest = replace(self._rests.pop(), layout=sight.layout, snapshot=shot)
                self._rests.append(rest)
        if follower and follower is self.follower and (rest or sight.since < math.inf):
            follower.see(seen, rest)

    def _show(self, seen: Seen) -> None:
        layout = seen.sight.layout
        with self._changed:
            if layout and not (self._table[0] and _same(self._table[1], layout)):
                self._table = (token_hex(4), layout)
            if not self.paused:
                self._seen = replace(seen, table=self._table[0])
            self._changed.notify_all()


def _said(layout: Layout) -> object:
    return [(row.doubt, [(t.tile, t.sure) for t in row.tiles]) for row in layout.sets]


def _same(one: Layout, other: Layout) -> bool:
    tiles = ([tile.outline for row in layout.sets for tile in row.tiles] for layout in (one, other))
    return _said(one) == _said(other) and all(
        math.dist(a[0], b[0]) < STRAYED * math.dist(a[0], a[1])
        for a, b in zip(*tiles, strict=True)
        if a and b
    )
