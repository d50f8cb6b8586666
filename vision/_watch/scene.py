"""Takes each frame of one view through the stages: steady, people, bare table, map and tiles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision._layout import Layout, Outline, Point, SeenSet
from vision._photo.loading import Photo
from vision._shapes import Array, sizes
from vision._watch.bare import BareTable, Look
from vision._watch.grid import Box, Grid, box_around, grown, parts
from vision._watch.map import Map
from vision._watch.people import AT_THE_RIM, find_people
from vision._watch.reaches import AT_WORK, Reaches, Touch
from vision._watch.reading import Read, Reading, read_part
from vision._watch.steady import Steady, is_elsewhere
from vision._watch.tracks import CLEAR, Found, Tracks, stacked

#: Tile sizes around a change that are read with it.
READ_AROUND = 1.5
#: Seconds after each of its first readings at which what is unsure is read again.
AGAIN_AFTER = (0.15, 0.8, 3.0)
#: Seconds between readings of the whole table, while anything stirs.
WHOLE_EVERY = 15.0
#: The share of the picture that must be clear: for the first reading, and for later whole ones.
HALF_CLEAR, CALM = 0.5, 0.85
#: Seconds for which a cover must hold still to be checked: away from the rim, and at it.
LOOSE_COVER, ANY_COVER = 0.3, 5.0
#: The share of the picture that differs from which the camera may be looking elsewhere.
HUGE = 0.3
#: The chance of a hand from which a cover at the rim is a person.
HAS_HAND = 0.8
#: The share of a tile's area below which a change is a speck.
SPECK = 0.15
#: Tile sizes from which a hand can have pushed a tile that it never covered.
PUSHED_FROM = 5
#: Tiles' areas of a rack's place that change when it is moved.
RACK_LEFT = 3
#: Seconds after a bump in which a heap, seen from a new angle, has not changed.
AFTER_A_BUMP = 1.0
#: Seconds of a hand on a place from which it may have changed that unnoticed.
HANDLED = 0.05


@dataclass(frozen=True)
class PileChange:
    touch: Touch
    went: int
    came: int
    backs: int
    #: In tiles' areas.
    changed: float
    #: The middle of what changed.
    place: Point | None = None


class Scene:
    def __init__(self, photo: Photo, seconds: float, area: Outline | None, racks: bool) -> None:
        self.grid = grid = Grid(photo.width, photo.height, area)
        self._steady = Steady(grid)
        self.view = self._steady.see(photo, seconds, None, grid.blank(False))
        self.bare = BareTable(grid, self.view)
        nowhere = grid.blank(False)
        self.people = find_people(grid, self.view, self.bare.coarse, nowhere, nowhere)
        self.reaches, self.map, self.tracks = Reaches(grid), Map(grid, racks), Tracks(grid)
        self.pile: list[PileChange] = []
        self.opened = seconds
        #: The latest reading of the whole picture, and a count of all readings and corrections.
        self.whole: Layout | None = None
        self.readings = 0
        #: The cells under any tile; and those among them, with the middle of the picture.
        self.tile_cells = self.play_zone = self._faces = grid.blank(False)
        #: The camera looks somewhere else, so this scene is over; or it shows nothing at all.
        self.left = self.is_blind = False
        self._whole_at = self._bumped = -math.inf
        #: Between which times each cell last changed, and when a cover on it was last checked.
        self._changed_after, self._changed_by = grid.blank(-math.inf), grid.blank(seconds)
        self._checked = grid.blank(-math.inf)
        self._read = grid.blank(math.inf)
        #: Cells to read again although they look the same, and when.
        self._again: list[tuple[float, Array]] = []
        self._compared = self.bare.coarse
        self.find_racks()

    def _note_tiles(self) -> None:
        """Work out what follows from where the tiles lie."""
        grid = self.grid
        self.readings += 1
        self._faces = grid.under(stacked(self.tracks.lying))
        self.tile_cells = self._faces | grid.under(self.map.backs)
        cells = self.tile_cells | (grid.depth >= 0.5 * grid.depth.max())
        hull = cv2.convexHull(cv2.findNonZero(cells.astype(np.uint8)))
        self.play_zone = grid.mask([(hull[:, 0] + 0.5) * grid.cell])

    @property
    def wants_reading(self) -> bool:
        """Whether a tile that was unsure at its first look is about to get its second."""
        now = self.view.seconds
        return any(abs(at - now) <= AGAIN_AFTER[0] for at, _ in self._again)

    @property
    def has_work(self) -> bool:
        """Whether later frames would tell more, even if nothing moves in them."""
        bare, now, cover = self.bare, self.view.seconds, self.people.cover
        unchecked = cover & (self._checked < bare.stirred) & (now - bare.stirred < ANY_COVER + 1)
        due = (bare.due <= now) & (now - bare.due < AGAIN_AFTER[-1]) & ~cover
        again = any(at + AGAIN_AFTER[1] > now for at, _ in self._again)
        return bool(unchecked.any() or due.any() or again or self.reaches.under_way)

    def see(self, photo: Photo, seconds: float, read: Read, hurry: bool) -> None:
        """Calls `read` at most once."""
        grid, bare = self.grid, self.bare
        self.view = view = self._steady.see(photo, seconds, bare.coarse, self.people.cover)
        self.is_blind = view.dark
        if view.bumped:
            self._bumped = seconds
            for stage in bare, self.map, self.tracks:
                stage.move(view)
            self._note_tiles()
        if view.dark or view.bumped:
            return
        stirs = view.stirring.sum() > 1 or any(limb.stirs for limb in self.people.limbs)
        if stirs or self._compared is not bare.coarse:
            self.people = find_people(grid, view, bare.coarse, bare.resting(view), self._faces)
            self._compared = bare.coarse
        unlike = (self.people.cover | self.people.changed)[
            grid.inside
        ].sum() > HUGE * grid.inside.sum()
        self.is_blind = bool(unlike and is_elsewhere(view.coarse, bare.coarse))
        self.reaches.see(view, self.people)
        bare.see(view, self.people, self.reaches.paused & ~self.map.rack_cells, self.map.seats)
        if seconds - self._sought > LOOSE_COVER and self._has_a_rack_moved():
            self.find_racks()
        if self.is_blind:
            self._check_view(read, hurry)
        elif hurry or not any(self._check_cover(cells, read) for cells in parts(self.people.cover)):
            self._look(read, hurry)

    def find_racks(self) -> None:
        whole, self._sought = box_around(self.grid.inside, 0), self.view.seconds
        self._see_racks(whole, self.grid.blank(False), stacked([]))

    def _has_a_rack_moved(self) -> bool:
        left = self.people.changed & self.map.rack_cells
        if left.sum() < RACK_LEFT * self.map.tile_cells**2:
            return False
        return bool(self.bare.stirred[left].max() > self._sought - LOOSE_COVER)

    def read_anew(self) -> None:
        self.whole = None
        for track in self.tracks.lying:
            track.name.doubt()

    def correct(self, sets: Sequence[SeenSet]) -> None:
        self.tracks.correct(sets)
        self._note_tiles()

    def forget(self, before: float) -> None:
        self.tracks.forget(before)
        self.pile = self.pile[:1] + [one for one in self.pile[1:] if one.touch.seconds >= before]

    def _look(self, read: Read, hurry: bool) -> None:
        grid, bare, view, now = self.grid, self.bare, self.view, self.view.seconds
        clear = grid.inside & ~self.people.cover if hurry else bare.clear(now)
        overdue = now - self._whole_at > WHOLE_EVERY and bare.stirred.max() > self._whole_at
        enough = HALF_CLEAR if self.whole is None else CALM if overdue else 1
        whole = hurry or clear.sum() > enough * grid.inside.sum()
        again = [cells for at, cells in self._again if at <= now and clear[cells].all()]
        wanted = grid.inside if whole else grid.union(again)
        if (look := bare.look(view, clear, wanted, self.map.tile_cells, hurry)) is None:
            return
        if not self.map.measured:  # the first tiles may be too large for a close look
            look = replace(look, changed=look.changed | (self.people.changed & look.clear))
        changes = parts(look.changed, round(SPECK * self.map.tile_cells**2))
        # Racks are no more than a guess until a tile's size is known.
        aside = (self.map.rack_cells | (self.map.seats & ~look.handled)) & self.map.measured
        on_the_table = [part for part in changes if (part & ~aside).sum() > 0.3 * part.sum()]
        if look.unlike is not None and now - self.opened < WHOLE_EVERY:
            # An arm that was in the first frames is in the bare table, and to the network its
            # going is no change, even if that uncovers tiles.
            uncovered = parts(look.unlike & ~aside, round(SPECK * self.map.tile_cells**2))
            wanted = grid.union([wanted, *uncovered])
        if (wanted := np.any([wanted, *on_the_table], axis=0)).any():
            box = self._around(wanted)
            reading = read_part(grid, view, box, look.clear, read)
            if whole:
                self.whole, self._whole_at = reading.layout, now
                self.map.measure(reading.plain_tiles)
            self._take(reading, box, look, on_the_table)
            look = bare.put_off(view, look, self._half_seen(reading, look))
        elif changes:
            self._see_racks(self._around(look.changed), look.clear, stacked([]))
        bare.keep(view, look)

    def _half_seen(self, reading: Reading, look: Look) -> Array:
        """The cells of tiles that have changed, and could not be read as a part is covered."""
        grid, lying = self.grid, stacked(self.tracks.lying)
        frames = np.concatenate([lying[grid.shares(look.clear, lying) < CLEAR], reading.hidden])
        changed = grid.shares(look.changed & self.bare.known & ~self.map.rack_cells, frames)
        return grid.under(frames[changed > SPECK])

    def _take(self, reading: Reading, box: Box, look: Look, changes: list[Array]) -> None:
        grid, tracks, now = self.grid, self.tracks, self.view.seconds
        seen, changed = grid.within(box) & look.clear, look.changed & self.bare.known
        self._changed_after[changed], self._changed_by[changed] = self.bare.seen[changed], now
        if not self.map.measured:
            self.map.measure(reading.plain_tiles)
        self._see_racks(box, look.clear, stacked(reading.faces))
        before = tracks.lying
        faces = [one for one in reading.faces if self._is_on_the_table(one)]
        tracks.see(faces, replace(look, clear=seen), self._touch)
        among_faces, pile = grid.under(stacked([*before, *tracks.lying]), 1.1), self.map.pile
        moved = self.map.see_backs(self.view, reading.backs, seen & ~among_faces, look.changed)
        pile, backs = (pile | self.map.pile) & ~among_faces, len(self.map.backs)
        self.pile = self.pile or [PileChange(Touch(self.opened), 0, 0, backs, 0)]
        for part in (part & changed for part in changes):
            if (part & pile).sum() > 0.5 * part.sum() and now - self._bumped > AFTER_A_BUMP:
                went, came = (int((grid.shares(part, one) > 0.3).sum()) for one in moved)
                area = round(float(part.sum()) / self.map.tile_cells**2, 2)
                x, y = ((np.argwhere(part).mean(axis=0)[::-1] + 0.5) * grid.cell).tolist()
                self.pile.append(PileChange(self._touch(part), went, came, backs, area, (x, y)))
        self._note_tiles()
        self.map.see_no_tile(changed, self.tile_cells | grid.under(stacked(before)))
        self._read[seen] = now
        self._again = [
            (at, cells)
            for at, cells in self._again
            if now - at < WHOLE_EVERY and not seen[cells].any()
        ]
        for row, members in tracks.sets():
            looks = min((one.looks + one.misses for one in members), default=math.inf)
            cells, missed = (
                grid.under(stacked(members)),
                max((one.misses for one in members), default=0),
            )
            if seen[cells].any() and (missed == 1 or (not row.sure and looks <= len(AGAIN_AFTER))):
                self._again.append((now + AGAIN_AFTER[1 if missed else int(looks) - 1], cells))

    def _around(self, cells: Array) -> Box:
        """With the whole of every set that these cells touch, as it may have been pushed."""
        if not self.map.measured:  # a tile may be of any size
            return box_around(self.grid.inside, 0)
        near, tile = grown(cells, self.map.tile_cells), self.map.tile_cells
        rows = (self.grid.under(stacked(members)) for _, members in self.tracks.sets())
        touched = [row for row in rows if (row & near).any()]
        return box_around(np.any([near, *touched], axis=0), round(READ_AROUND * tile))

    def _see_racks(self, box: Box, clear: Array, faces: Array) -> None:
        """A tile that was taken to lie on the table needs many looks to be on a rack after all."""
        grid, lying, tile = self.grid, self.tracks.lying, self.map.tile_cells
        at_work = [
            reach.cells
            for reach in self.reaches.under_way
            if reach.poses[-1].length > 2 * AT_WORK
            if reach.has_hand or self.view.seconds - reach.stirred < LOOSE_COVER
        ]
        arms = grown(grid.union(at_work), tile)
        box = box_around(grid.within(box), round(2 * tile))
        self.map.see_racks(self.view, box, clear, arms, stacked(lying), faces)
        seen = grid.shares(grid.within(box) & clear & ~arms, stacked(lying)) == 1
        votes = np.where(self.map.stand_plainly(stacked(lying)), -1, 1) * seen
        for track, vote in zip(lying, votes.tolist(), strict=True):
            track.flat += vote
        if racked := [track for track in lying if track.flat < -1]:
            self.tracks.drop(racked)
            self._note_tiles()

    def _is_on_the_table(self, found: Found) -> bool:
        """An unsure tile of an odd size, or alone among backs, is far more often something else."""
        frame = found.frame[None]
        size = float(sizes(frame)[0]) / self.map.tile
        among_backs = found.alone and self.grid.shares(self.map.pile, frame)[0] > 0.8
        odd = not found.seen.sure and (among_backs or not 0.6 < size < 1.6)
        return not (odd or self.map.stands(found.frame, found.seen.sure))

    def _touch(self, cells: Array) -> Touch:
        """Who last changed a place. What was there when it was first seen is nobody's doing."""
        now = self.view.seconds
        if not cells.any():
            return Touch(now)
        until = float(np.quantile(self._changed_by[cells], 0.7, method="higher"))
        since = float(self._changed_after[cells & (self._changed_by >= until)].min())
        if until < now:  # the change went unnoticed, or the tile unread
            unnoticed = self.reaches.at(cells, float(np.median(self._read[cells])), now)
            if unnoticed.by and unnoticed.by[0][1] > HANDLED:
                return unnoticed
        if since == -math.inf:
            earlier = self.reaches.at(cells, since, now)
            return earlier if earlier.by and earlier.by[0][1] > HANDLED else Touch(self.opened)
        touch, pushing = self.reaches.at(cells, since, until), PUSHED_FROM * self.map.tile_cells
        return touch if touch.by else self.reaches.at(grown(cells, pushing), since, until)

    def _check_view(self, read: Read, hurry: bool) -> None:
        """Nothing is as it was. If no tile shows either, something is over the lens."""
        grid = self.grid
        if self._is_unchecked(grid.inside, 0 if hurry else LOOSE_COVER):
            layout = read_part(
                grid, self.view, box_around(grid.inside, 0), grid.inside, read
            ).layout
            self._checked[:] = self.view.seconds
            has_tiles = len(layout.backs) > 3 or any(row.sure for row in layout.sets)
            self.left = has_tiles or not self.tile_cells.any()

    def _check_cover(self, cover: Array, read: Read) -> bool:
        """A cover that holds still may be tiles, or a cup. Gives whether it took a reading."""
        grid, bare, view = self.grid, self.bare, self.view
        attached = grid.depth[cover].min() <= AT_THE_RIM
        if attached and self.people.hands[cover].max() > HAS_HAND:
            return False
        if not self._is_unchecked(cover, ANY_COVER if attached else LOOSE_COVER):
            return False
        cells = grown(cover, 2) & grid.inside
        box, clear = self._around(cells), cells | bare.clear(view.seconds)
        reading = read_part(grid, view, box, clear, read)
        self._checked[cells] = view.seconds
        faces = stacked([one for one in reading.faces if one.seen.sure])
        shows = grid.under(np.concatenate([faces, reading.backs]), 1.5)
        is_tiles = (shows & cover).sum() > 0.4 * cover.sum()
        if is_tiles:
            self._take(reading, box, Look(clear, cells, cells), [cells])
        if is_tiles or not (self.tile_cells & cover).any():
            self._changed_after[cells], self._changed_by[cells] = bare.seen[cells], view.seconds
            bare.keep(view, Look(cells, cells, cells))
        return True

    def _is_unchecked(self, cells: Array, after: float) -> bool:
        stirred = self.bare.stirred[cells]
        last = np.partition(stirred, rank := len(stirred) * 49 // 50)[rank]
        return bool(
            self.view.seconds - last >= after and (self._checked[cells] < last).mean() > 0.5
        )
