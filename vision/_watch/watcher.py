"""Watches frames of a table, and says what lies there and what has happened."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import cv2
import numpy as np

from vision._layout import Advice, Layout, Outline, Point, SeenSet, SeenTile
from vision._photo.loading import Photo
from vision._shapes import Array, corners
from vision._watch.bare import MARGIN
from vision._watch.drawing import drawn
from vision._watch.grid import grown
from vision._watch.map import Rack
from vision._watch.observations import Observation, Unseen
from vision._watch.observer import Observer, layout_at, said
from vision._watch.reaches import AT_WORK
from vision._watch.reading import Read
from vision._watch.scene import Scene
from vision._watch.steady import STILL
from vision._watch.tracks import stacked

#: Seconds without a picture after which something may have been missed.
AWAY = 3.0
#: Seconds that a verdict waits: after anything stirred at the tiles, for a change to be read, and
#: for a hand to leave the tiles that it has laid.
REST, WAIT_FOR_READING, WAIT_FOR_HAND = 0.25, 1.5, 3.0
#: Diagonals from the rim within which a change is somebody's fidgeting until it is read.
RIM = 0.06


class Activity(StrEnum):
    """What is going on at the table."""

    MOVING = "moving"
    COVERED = "covered"  # something holds still over the table
    STEADY = "steady"


@dataclass(frozen=True, slots=True)
class Sight:
    """What a watcher makes of the frames so far. Outlines are in the pixels of the latest."""

    activity: Activity
    #: While the table is steady: what lies there. No rack is in it.
    layout: Layout | None = None
    #: With this frame the table is steady, with other tiles than the time before.
    changed: bool = False
    #: What would make the picture easier to read. Darkness, too, covers a table.
    advice: tuple[Advice, ...] = ()
    racks: tuple[Rack, ...] = ()
    #: What has happened from the time `since` on. It replaces all that was told of that time.
    observations: tuple[Observation, ...] = ()
    since: float = math.inf
    #: It is known where the racks stand in this frame.
    mapped: bool = False
    #: The fingertips of the arms that are at work.
    hands: tuple[Point, ...] = ()


class Watcher:
    """Follows one camera. It reads few frames, and keeps one. Use it on one thread at a time.

    With `area`, a polygon in the frames' pixels, nothing outside it is heeded.
    """

    def __init__(self, area: Outline | None = None) -> None:
        self._area, self._hides_racks = area, True
        self._observer: Observer | None = None
        #: When the latest frame came, the table was last in view, and it was last steady.
        self._seconds = self._sighted = self._steady = -math.inf
        self._away = False
        self._reported: object = None
        #: The latest layout, after what it was made from and before the names of its tiles.
        self._laid: tuple[object, Layout, object] = (None, Layout(()), None)

    @property
    def racks(self) -> tuple[Rack, ...]:
        if self._observer is None:
            return ()
        scene = self._observer.scene
        if scene.view.shift is STILL:
            return scene.map.racks
        return tuple(
            replace(one, outline=_moved(one.outline, scene.view.shift)) for one in scene.map.racks
        )

    @property
    def wants_frames(self) -> bool:
        """Whether it should be given frames although nothing moves in them."""
        return self._observer is None or self._observer.scene.has_work

    def see(self, frame: Photo, seconds: float, read: Read, *, hurry: bool = False) -> Sight:
        """Take the next frame, from so many `seconds` after any fixed moment.

        Frames may be left out. `read`, such as `Reader().read`, is called at most once, with a
        part of the frame; if it raises, the frame is merely lost. In a `hurry`, this frame counts
        as the table at rest unless something hides known tiles.
        """
        observer = self._observer_for(frame, seconds)
        scene, self._seconds = observer.scene, seconds
        scene.see(frame, seconds, read, hurry)
        if not scene.is_blind:
            # A camera may leave out the frames in which nothing moves.
            unseen = seconds - self._sighted
            if self._away or (unseen > AWAY and (scene.view.stirring & scene.play_zone).any()):
                observer.missed(Unseen(seconds, unseen))
            self._sighted, self._away = seconds, False
        return self._sight(observer, self._activity(scene, hurry))

    def start_again(self, area: Outline | None, *, racks: bool = True) -> None:
        """The next frame has another camera or area. Without `racks`, no tile is kept secret."""
        self._area, self._hides_racks, self._reported = area, racks, None
        if self._observer:
            self._observer.scene.left = True

    def look_again(self) -> None:
        """Read the table anew although nothing has moved, as with another box. Corrections stay."""
        if self._observer:
            self._observer.scene.read_anew()

    def was_still(self, seconds: float) -> None:
        """Until then the camera left its frames out only because nothing moved."""
        if self._observer and not (self._observer.scene.is_blind or self._away):
            self._sighted = max(self._sighted, seconds)

    def was_away(self) -> None:
        """The camera has been off since the last frame, so that reaches may have been missed."""
        self._away = True

    def correct(self, sets: Sequence[SeenSet]) -> Sight | None:
        """Take a person's word for the latest steady table, for as long as its tiles lie there.

        Tiles keep the outlines that they were given. One that was overlooked has `()`.
        Gives the table as it is now, or None if there has been no such table.
        """
        if self._observer is None or self._reported is None:
            return None
        scene = self._observer.scene
        scene.correct(_moved_sets(sets, cv2.invertAffineTransform(scene.view.shift)))
        return replace(self._sight(self._observer, Activity.STEADY), changed=False)

    def tell_rack(self, rack: int, is_rack: bool) -> None:
        """Take a person's word for one of the `racks`."""
        if self._observer:
            self._observer.scene.map.tell(rack, is_rack)
            self._observer.scene.whole = None

    def drawn(self) -> Array:
        """A picture of what each stage made of the latest frame, with the racks painted out."""
        assert self._observer is not None
        return drawn(self._observer.scene)

    def _observer_for(self, frame: Photo, seconds: float) -> Observer:
        """Start afresh if the camera looks from elsewhere, or is another."""
        old = self._observer
        resized = old and old.scene.grid.size != (frame.width, frame.height)
        if old and not (old.scene.left or resized or seconds < self._seconds):
            return old
        self._observer = Observer(Scene(frame, seconds, self._area, self._hides_racks))
        if old:
            self._observer.missed(Unseen(seconds, max(seconds - self._sighted, 0), turned=True))
        self._sighted, self._away = seconds, False
        return self._observer

    def _sight(self, observer: Observer, activity: Activity) -> Sight:
        scene, (since, observations) = observer.scene, observer.news()
        advice = scene.whole.advice if scene.whole else ()
        advice = (Advice.MORE_LIGHT,) if scene.view.dark else advice
        poses = (reach.poses[-1] for reach in scene.reaches.under_way)
        tips = [scene.grid.pixel(pose.tip) for pose in poses if pose.seconds == scene.view.seconds]
        mapped = scene.map.measured or scene.whole is not None
        sight = Sight(
            activity,
            advice=advice,
            racks=self.racks,
            observations=observations,
            since=since,
            mapped=mapped and not (scene.is_blind or scene.view.bumped),
            hands=_moved(np.array(tips), scene.view.shift),
        )
        if activity is not Activity.STEADY or scene.whole is None:
            return sight
        if self._laid[0] != (state := (scene, scene.readings, scene.view.shift.tobytes())):
            sets, shift = layout_at(scene).sets, scene.view.shift
            backs = tuple(_moved(quad, shift) for quad in corners(scene.map.backs))
            layout = Layout(_moved_sets(sets, shift), advice, False, backs, scene.whole.mirrored)
            if said(layout) != said(self._laid[1]):
                scene.find_racks()  # this frame may be kept, and a rack may have moved in it
            self._laid = (state, layout, sorted(sorted(str(t.tile) for t in r.tiles) for r in sets))
        _, layout, names = self._laid
        changed, self._reported, self._steady = names != self._reported, names, self._seconds
        return replace(sight, layout=layout, changed=changed, racks=self.racks)

    def _activity(self, scene: Scene, hurry: bool) -> Activity:
        if scene.is_blind:
            return Activity.COVERED
        if scene.whole is None or (not hurry and _stirs(scene)):
            return Activity.MOVING
        grid, since, cover = scene.grid, scene.bare.covered, scene.people.cover
        if not cover.any():
            return Activity.STEADY
        # A hand that rested on some tiles before others were laid holds up nothing.
        new = [one for one in scene.tracks.all if (one.went or one.came).seconds > self._steady]
        settled = min(((one.went or one.came).seconds for one in new), default=self._steady)
        hides = cover & grid.under(stacked(scene.tracks.lying), 0.7) & (since > settled)
        beside = cover & grid.under(stacked(new) * (2.5, 1.2, 1))
        lingers = beside & (self._seconds - since < WAIT_FOR_HAND * (not hurry))
        return Activity.COVERED if hides.any() or lingers.any() else Activity.STEADY


def _stirs(scene: Scene) -> bool:
    """Whether an arm is at work among the tiles, or a change is about to be read."""
    grid, bare, now = scene.grid, scene.bare, scene.view.seconds
    if scene.view.bumped or scene.wants_reading:
        return True
    for reach in scene.reaches.under_way:
        moves = reach.poses[-1].length > 2 * AT_WORK and now - reach.stirred < REST
        if moves and (reach.cells & scene.play_zone).any():
            return True
    tiles = scene.tile_cells
    on_the_table = tiles | ((grid.depth > RIM * grid.diagonal) & ~scene.map.seats)
    unread = (bare.due <= now) & (now - bare.due < WAIT_FOR_READING)
    unread &= ~grown(scene.people.cover, MARGIN)
    return bool((unread & on_the_table).sum() > 2 or (tiles & (now - bare.stirred < REST)).any())


def _moved(outline: Outline | Array, shift: Array) -> Outline:
    points = np.reshape(outline, (-1, 2)) @ shift[:, :2].T + shift[:, 2]
    return tuple((x, y) for x, y in points.tolist())


def _moved_sets(sets: Sequence[SeenSet], shift: Array) -> tuple[SeenSet, ...]:
    def moved(seen: SeenTile) -> SeenTile:
        return replace(seen, outline=_moved(seen.outline, shift))

    return tuple(replace(row, tiles=tuple(map(moved, row.tiles))) for row in sets)
