"""What is known of the table holds for as long as its tiles lie where they lay."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

import cv2
import numpy as np

from vision._layout import Layout, SeenSet, SeenTile
from vision._shapes import Array, corners, frames_of, sizes
from vision._watch.colours import TABLE, TILE, Colours
from vision._watch.differences import SPECKS, STILL, Glance, compare, fit_shift, moved
from vision._watch.tiles import (
    is_a_set,
    misread,
    names,
    partners,
    quads,
    shifted,
    shifted_layout,
    tiles_of,
    unlikeness,
)

#: What two pictures of one face differ by at most, as a share of its print's contrast.
ALIKE = 0.3
#: The same for two pictures that differ by noise alone.
VERY_SAME = 0.1
#: The share of the picture's regions that differ when the camera looks from somewhere else.
ELSEWHERE = 0.6
#: The share of a tile's place that a neighbour's coming changes at most.
RIM_ONLY = 0.35
#: The share of a tile that cannot lie on others.
ON_ANOTHER = 0.35
#: Of a place that is the table and no tile: the least share with its colours, the most with theirs.
TABLE_SHARE, TILE_SHARE = 0.5, 0.15
#: Corrections that are kept: more than a box has tiles.
MOST_OVERRULED = 200


@dataclass(frozen=True)
class Memory:
    """The table when it was last at rest, in the pixels of `glance`."""

    glance: Glance
    layout: Layout
    #: Readings of single tiles that a person has changed or removed.
    overruled: tuple[SeenTile, ...] = ()
    #: The reader is another than made the layout, and may know better.
    outdated: bool = False

    def doubts(self, reading: Layout) -> bool:
        """Whether a new set is unclear, or a tile seems to have turned into another."""
        unclear = Layout(tuple(row for row in reading.sets if not row.sure))
        now, known = tiles_of(reading.sets), tiles_of(self.layout.sets)
        # In a row that was pushed along, each tile lies in another's place, but none is lost.
        lost = Counter(one.tile for one in known) - Counter(one.tile for one in now)
        swapped = any(
            new.sure and old.sure and new.tile != old.tile and old.tile in lost
            for new, old in partners(now, known).items()
        )
        return swapped or bool(names(unclear) - names(self.layout))

    def corrected(self, sets: Sequence[SeenSet]) -> "Memory":
        read = tiles_of(self.layout.sets)
        kept = partners(read, tiles_of(sets))
        wrong = [tile for tile in read if tile not in kept or kept[tile].tile != tile.tile]
        layout = replace(self.layout, sets=tuple(sets))
        return replace(self, layout=layout, overruled=(*self.overruled, *wrong)[-MOST_OVERRULED:])


class Comparison:
    """A new reading beside the remembered table. All outlines are in the new frame's pixels."""

    def __init__(self, memory: Memory, glance: Glance, reading: Layout) -> None:
        self.memory, self.glance, self.reading = memory, glance, reading
        self.new = tiles_of(reading.sets)
        guesses = [STILL, *_bump(tiles_of(memory.layout.sets), self.new)]
        self.difference = min(
            (compare(memory.glance, glance, guess) for guess in guesses), key=lambda d: d.misfit
        )
        self.before = shifted_layout(memory.layout, self.difference.shift)
        self.old = tiles_of(self.before.sets)
        self._read_as, self._was = partners(self.old, self.new), partners(self.new, self.old)
        self._overruled = [shifted(tile, self.difference.shift) for tile in memory.overruled]
        #: Remembered tiles that still lie there, whatever the new reading makes of them.
        self.stayed: set[SeenTile] = set()
        self.keep([tile for tile in self._unchanged(self.old) if not self._replaced(tile)])

    def keep(self, tiles: Sequence[SeenTile]) -> None:
        """Take it that these remembered tiles have stayed too."""
        self.stayed.update(tiles)
        #: Remembered tiles in whose place no tile shows.
        self.vanished = [t for t in self.old if t not in self.stayed and t not in self._read_as]
        unknown = [tile for tile in self.new if self._was.get(tile) not in self.stayed]
        overlooked = self._unchanged([tile for tile in unknown if tile not in self._was])
        #: Tiles that lay there before too, although they were not read.
        self.overlooked = [tile for tile in overlooked if not self._disturbed(tile)]
        self.arrived = [tile for tile in unknown if tile not in overlooked]
        # What was in the picture all along and no tile then must be plainly a whole one now.
        self._ignored = {tile for tile in overlooked if tile.cut or not tile.sure}
        self._ignored.update(partners(overlooked, self._overruled))
        doubted = [tile for tile in unknown if tile in overlooked or not tile.sure]
        self._ignored.update(filter(self._is_table, doubted))
        self._ignored.update(filter(self._is_on_another, doubted))
        self._ignored.update(filter(self._is_ghost, self.arrived))

    @property
    def obscured(self) -> list[SeenTile]:
        """Remembered tiles whose place has changed, and shows no sure tile."""
        known = self.stayed | {old for old, new in self._read_as.items() if new.sure}
        return [tile for tile in self.old if tile not in known]

    @cached_property
    def elsewhere(self) -> bool:
        """Whether most regions of the picture differ. A head changes one side, and no more."""
        differs, inside = (
            cv2.resize(mask.astype(np.float32), (8, 6), interpolation=cv2.INTER_AREA) > 0.04
            for mask in (self.difference.changed | self.difference.unseen, self.glance.inside)
        )
        return bool(differs.sum() > ELSEWHERE * max(1, inside.sum()))

    def _unchanged(self, tiles: Sequence[SeenTile]) -> list[SeenTile]:
        here = quads(tiles)
        same = self._alike(here, here)
        return [
            tile
            for tile, unchanged in zip(tiles, same, strict=True)
            # What was never plainly a tile may have too little print to be known again by.
            if unchanged or not (tile.sure or self._disturbed(tile))
        ]

    def _is_on_another(self, tile: SeenTile) -> bool:
        """Half of a 10 may be read as a 1, beside the whole."""
        whole = [*self.stayed, *(one for one in self.new if one.sure and not tile.sure)]
        place, taken = self.glance.mask([tile.outline]), self.glance.mask(quads(whole))
        return bool(np.sum(place & taken) > ON_ANOTHER * np.sum(place))

    def _is_table(self, tile: SeenTile) -> bool:
        """A speckled table passes for a tile here and there, but lacks the others' colours."""
        whose = self._colours.whose(self.glance.logs[self.glance.mask([tile.outline]) > 0])
        return bool(np.mean(whose == TABLE) > TABLE_SHARE and np.mean(whose == TILE) < TILE_SHARE)

    @cached_property
    def _colours(self) -> Colours:
        glance, rows = self.glance, (row for row in self.reading.sets if row.tiles[1:])
        plain = glance.mask(quads([tile for tile in tiles_of(rows) if tile.sure]))
        taken = glance.mask([*quads(self.new), *self.reading.backs]) | (1 - glance.inside)
        side = float(np.median(sizes(frames_of(quads(self.new))))) * glance.scale
        return Colours(glance.logs, plain, taken, side)

    def _is_ghost(self, tile: SeenTile) -> bool:
        """A patch of a patterned cloth passes for a joker where a tile has been moved away."""
        old = self._was.get(tile)
        if tile.sure or not (tile.tile.is_joker and old and old.sure):
            return False
        moved_to = (one for one in self.arrived if one.sure and one.tile == old.tile)
        return any(one not in self._was for one in moved_to) and self._recognised(tile) is tile

    def _disturbed(self, tile: SeenTile) -> bool:
        place = self.glance.mask([tile.outline]) & self.glance.inside
        # A back passes for a joker once a set has been pushed against it, which changes its rim.
        least = RIM_ONLY * np.sum(place) * tile.tile.is_joker
        return bool(np.sum(place & self.difference.changed) > least or not place.any())

    def _alike(self, lay: Array, lies: Array, limit: float = ALIKE) -> Array:
        there = moved(lay, np.linalg.inv(self.difference.shift))
        return unlikeness(self.memory.glance.photo, there, self.glance.photo, lies) < limit

    def _replaced(self, old: SeenTile) -> bool:
        """An 8 laid in the very place of a 9 looks much the same, but is plainly read as an 8."""
        new = self._read_as.get(old)
        if new is None or not (old.sure and new.sure) or new.tile == old.tile:
            return False
        here = quads([old])
        noise = self._alike(here, here, VERY_SAME)[0] and not self._disturbed(old)
        if noise and not self.memory.outdated:
            return False
        return not partners([new], [tile for tile in self._overruled if tile.tile == new.tile])

    def remembered(self) -> Memory:
        """The new table, in which what was not touched is what it was."""
        joined = {
            self._was.get(tile)
            for row in self.reading.sets
            if any(self._is_addition(tile) for tile in row.tiles) or self._was_in_pieces(row)
            for tile in row.tiles
        }
        untouched = [
            row
            for row in self.before.sets
            if all(tile in self.stayed and tile not in joined for tile in tiles_of([row]))
            and not self._may_have_lost(row)
        ]
        taken = set(tiles_of(untouched))
        sets = [self._reread(row) for row in untouched]
        for row in self.reading.sets:
            rest = [t for t in row.tiles if self._was.get(t) not in taken]
            if rest := [t for t in rest if t not in self._ignored]:
                first, last = (self._unread_beside(rest[way], way) for way in (0, -1))
                tiles = (*first, *map(self._recognised, rest), *last)
                sets.append(replace(row, tiles=tuple(t for t in tiles if t not in taken)))
                taken.update(first, last)
        layout = replace(self.reading, sets=tuple(sorted(sets, key=self._place_in_reading)))
        lying = partners(self._overruled, self.new)
        unchanged = self._unchanged(self._overruled)
        overruled = [
            tile
            for tile in self._overruled
            if tile in unchanged or (tile in lying and self._recognised(lying[tile]) != lying[tile])
        ]
        return Memory(self.glance, layout, tuple(overruled))

    def is_news(self, layout: Layout) -> bool:
        """Whether other tiles lie there. A second opinion on the same picture is news if sure."""
        touched = self.arrived or len(self.stayed) < len(self.old)
        sure = all(row.sure for row in layout.sets)
        return names(layout) != names(self.before) and bool(touched or sure)

    def _was_in_pieces(self, row: SeenSet) -> bool:
        """Whether a set that is plainly one was read as several, each too short to be a set."""
        olds = {self._was.get(tile) for tile in row.tiles}
        pieces = [len(old.tiles) for old in self.before.sets if not olds.isdisjoint(old.tiles)]
        return row.sure and len(pieces) > 1 and max(pieces) < 3

    def _may_have_lost(self, row: SeenSet) -> bool:
        """A tile that a person added has no known place, so any change beside its set may be it."""
        placed = quads(tiles_of([row]))
        if len(placed) in (0, len(row.tiles)):
            return not len(placed) and self.difference.amount > SPECKS
        beside = self.glance.mask(corners(frames_of(placed) * (2.6, 1, 1)))
        return int(np.count_nonzero(beside & self.difference.changed)) > SPECKS

    def _unread_beside(self, end: SeenTile, which: int) -> list[SeenTile]:
        """The tiles that have stayed beyond a set's first (0) or last (-1), but do not show."""
        old, way = self._was.get(end), 1 if which else -1
        for row in self.before.sets:
            if old is not None and old in row.tiles:
                beyond = row.tiles[row.tiles.index(old) :: way][1:]
                return list(takewhile(self._is_hidden, beyond))[::way]
        return []

    def _is_hidden(self, old: SeenTile) -> bool:
        return old.sure and old in self.stayed and old not in self._read_as

    def _is_addition(self, tile: SeenTile) -> bool:
        return self._was.get(tile) not in self.stayed and tile not in self._ignored

    def _reread(self, row: SeenSet) -> SeenSet:
        """An untouched set, less the doubts that the new reading does not share."""
        now = tuple(self._read_as.get(tile) for tile in row.tiles)
        settled = any(new.doubt is None and new.tiles == now for new in self.reading.sets)
        tiles = tuple(
            new if new and new.sure and not old.sure else old
            for old, new in zip(row.tiles, now, strict=True)
        )
        spoilt = tiles != row.tiles and not is_a_set(tiles)
        if spoilt and (is_a_set(row.tiles) or misread(row.tiles)):
            return row  # two readings of one faint tile differ, which is no ground to accuse
        return SeenSet(tiles, None if settled else row.doubt)

    def _recognised(self, tile: SeenTile) -> SeenTile:
        """A tile of a changed set keeps its name if it was at most nudged."""
        old = self._was.get(tile)
        if old is None or not old.sure or self._replaced(old):
            return tile
        if old in self.stayed or self._alike(quads([old]), quads([tile]))[0]:
            return replace(old, outline=tile.outline)
        return tile

    def _place_in_reading(self, row: SeenSet) -> int:
        found = partners(self.new, tiles_of([row]))
        return next((i for i, tile in enumerate(self.new) if tile in found), len(self.new))


def _bump(old: Sequence[SeenTile], new: Sequence[SeenTile]) -> list[Array]:
    """How the picture has moved, going by the tiles that are read once in both."""
    counts = Counter(tile.tile for tile in old), Counter(tile.tile for tile in new)
    once = {tile.tile: tile for tile in new if all(count[tile.tile] == 1 for count in counts)}
    before = [tile for tile in old if tile.tile in once]
    if not before:
        return []
    there, here = quads(before), quads([once[tile.tile] for tile in before])
    size = float(np.median(sizes(frames_of(here))))
    if np.median(np.linalg.norm(here - there, axis=2)) < 0.3 * size:
        return []
    shift = fit_shift(there.reshape(-1, 2), here.reshape(-1, 2), 0.25 * size)
    return [] if shift is None else [shift]
