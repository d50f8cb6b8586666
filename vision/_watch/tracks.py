"""A track for each face-up tile: when it came and went, and what it is, surer with every look."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from engine import Tile
from vision._layout import Doubt, SeenSet, SeenTile
from vision._read.group import group
from vision._shapes import Array, corners, frames_of, places, sizes
from vision._watch.bare import Look
from vision._watch.grid import Grid, moved_frames
from vision._watch.reaches import Touch
from vision._watch.steady import Steadied

#: What a look counts for: a sure one, an unsure one, and the runner-up of that.
SURE, UNSURE, RUNNER_UP = 1.0, 0.3, 0.1
#: The share of all that which a tile needs to be sure, besides one sure look.
AGREED = 0.65
#: Tile sides within which a reading is of a known tile, and within which two tiles cannot both lie.
SAME_PLACE, OVERLAPPING = 0.35, 0.7
#: The share of a tile that must be clear to be seen, and have changed for it to be another.
CLEAR, CHANGED = 0.9, 0.3
#: Tile widths and heights around a tile in which a change may have pushed its row.
IN_LINE = (16, 0.3, 1)
#: Looks in a row that miss a tile, after which it is not there although its place looks the same.
MISSES = 3
#: Seconds within which a tile that is laid may be one that was picked up.
CARRIED = 20.0


@dataclass(eq=False)
class Name:
    """What a tile has been read as, wherever it lay."""

    votes: dict[Tile, float] = field(default_factory=lambda: defaultdict(float))
    surely: set[Tile] = field(default_factory=set)
    #: A person's word, which no reading changes.
    told: Tile | None = None

    def vote(self, seen: SeenTile) -> None:
        self.votes[seen.tile] += SURE if seen.sure else UNSURE
        self.surely.update([seen.tile] * seen.sure)
        for runner_up in () if seen.sure else seen.alternatives[:2]:
            self.votes[runner_up] += RUNNER_UP

    def doubt(self) -> None:
        """Another reader may know better, so what was read counts for little."""
        self.votes.update({tile: votes / 100 for tile, votes in self.votes.items()})
        self.surely.clear()

    @property
    def ranked(self) -> list[Tile]:
        read = sorted(self.votes, key=lambda tile: -self.votes[tile])
        return [self.told, *read] if self.told else read

    @property
    def sure(self) -> bool:
        best, *rest = self.ranked
        rival = self.votes[rest[0]] if rest else 0
        agreed = best in self.surely and self.votes[best] >= AGREED * (self.votes[best] + rival)
        return self.told is not None or agreed

    def may_be(self, seen: SeenTile) -> bool:
        known = self.ranked[:1] if self.sure else self.ranked[:3]
        runner_up = not seen.sure and known[0] in seen.alternatives[:2] and not known[0].is_joker
        return seen.tile in (*known, *self.surely) or runner_up


@dataclass(eq=False)
class Track:
    frame: Array
    name: Name
    came: Touch
    went: Touch | None = None
    #: Why its set may go on unseen, and whether the picture's edge runs through it.
    doubt: Doubt | None = None
    cut: bool = False
    #: Readings of it, and those since the last that have missed it.
    looks: int = 0
    misses: int = 0
    #: The looks at which it lay flat, less those at which it seemed to stand on a rack.
    flat: int = 0
    #: A person has said that it is no tile.
    denied: bool = False
    _seen: tuple[object, SeenTile] | None = None

    def lies_at(self, seconds: float) -> bool:
        return self.came.seconds <= seconds and not (self.went and self.went.seconds <= seconds)

    @property
    def seen(self) -> SeenTile:
        name = self.name
        state = (sum(name.votes.values()), name.told, self.frame.tobytes(), self.cut)
        if self._seen is None or self._seen[0] != state:
            (tile, *others), outline = name.ranked, tuple(map(tuple, corners(self.frame).tolist()))
            alternatives = tuple(other for other in others if other != tile)[:3]
            self._seen = (state, SeenTile(tile, name.sure, outline, alternatives, self.cut))
        return self._seen[1]


@dataclass(frozen=True, eq=False)
class Found:
    """A tile as one reading has it, with the doubt on its set if the reading could tell."""

    seen: SeenTile
    frame: Array
    doubt: Doubt | None
    whole_set: bool
    #: Which set of the reading it is in, and whether it is all of that.
    row: int
    alone: bool


@dataclass(eq=False)
class _ToldSet:
    """A set as a person says it lies. A tile that was overlooked has no track."""

    members: list[Track | SeenTile]
    until: float = math.inf


class Tracks:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.all: list[Track] = []
        self._told: list[_ToldSet] = []
        self._groups: dict[tuple[Track, ...], list[tuple[list[Track], bool]]] = {}

    @property
    def lying(self) -> list[Track]:
        return [track for track in self.all if track.went is None]

    def see(self, found: Sequence[Found], look: Look, touch: Callable[[Array], Touch]) -> None:
        """Take a reading of the clear cells. `touch` says who last changed some cells."""
        grid, old = self._grid, self.lying
        before, now = stacked(old), stacked(found)
        apart = np.abs(places(before, now)).max(axis=2, initial=0)
        pairs = {
            old[nearest]: found[index]
            for index, nearest in enumerate(apart.argmin(axis=0) if old else ())
            if apart[nearest, index] < SAME_PLACE
        }
        shares = grid.shares(look.changed, np.concatenate([before, now]))
        changed = set(compress([*old, *found], shares > CHANGED))
        pushed = self._pushed(pairs, look.changed)
        for track, one in list(pairs.items()):
            if one.row in pushed and one.seen.tile != track.name.ranked[0]:
                changed.update((track, one))
                del pairs[track]
            elif changed.isdisjoint((track, one)) or track.name.may_be(one.seen):
                self._read(track, one, moved=one in changed)
            else:
                changed.update((track, one))
                del pairs[track]
        new = [one for one in found if one not in pairs.values()]
        for track, clear in zip(old, grid.shares(look.clear | ~grid.inside, before), strict=True):
            over = [one for one in new if one in changed and _overlap([track], one)]
            if track not in pairs and (clear >= CLEAR or over or (track.cut and clear > 0.5)):
                place = pushed.get(over[0].row) if over else None
                self._missed(track, track in changed or bool(over), touch, place)
        for one in new:
            plain = one in changed or one.seen.sure or self._adjoins(one.frame)
            if plain and not _overlap(self.lying, one):
                self._came(one, touch(pushed.get(one.row, grid.under(one.frame))))
        self._end_told_sets(look.changed, touch)

    def _pushed(self, pairs: dict[Track, Found], changed: Array) -> dict[int, Array]:
        """The rows that were pushed along, each with the changed cells in line with it.

        Each tile of such a row lies where one much like it did, so only its ends look changed.
        """
        pushed = {}
        for track, one in pairs.items():
            if one.seen.sure and track.name.sure and not track.name.may_be(one.seen):
                in_line = self._grid.under(one.frame * IN_LINE) & changed
                pushed.update({one.row: in_line} if in_line.sum() > 2 else {})
        return pushed

    def drop(self, tracks: Sequence[Track]) -> None:
        """They never lay on the table."""
        self.all = [track for track in self.all if track not in tracks]

    def forget(self, before: float) -> None:
        self.drop([track for track in self.all if track.went and track.went.seconds < before])
        self._told = [told for told in self._told if told.until >= before]

    def move(self, view: Steadied) -> None:
        for track in self.all:
            track.frame = moved_frames(track.frame, view.shift)

    def correct(self, sets: Sequence[SeenSet]) -> None:
        """Take a person's word for what lies there now."""
        lying, self._told = self.lying, []
        shown = set(lying)
        for row in sets:
            self._told.append(told := _ToldSet([]))
            for seen in row.tiles:
                track = _nearest(lying, seen)
                if track is None:
                    told.members.append(seen)
                    continue
                if seen.sure and (seen.tile, True) != (track.seen.tile, track.name.sure):
                    track.name.told = seen.tile
                track.denied, track.doubt = False, row.doubt
                told.members.append(track)
                shown.discard(track)
        for track in shown:
            track.denied = True

    def sets(self, seconds: float = math.inf) -> list[tuple[SeenSet, list[Track]]]:
        """The sets as they lay at that time, each with its tracks."""
        lying = [track for track in self.all if track.lies_at(seconds) and not track.denied]
        sets = []
        for told in self._told:
            tracks = [one for one in told.members if isinstance(one, Track)]
            holds = seconds < told.until or told.until == math.inf
            if holds and all(track in lying for track in tracks):
                tiles = (one.seen if isinstance(one, Track) else one for one in told.members)
                sets.append((SeenSet(tuple(tiles), tracks[0].doubt if tracks else None), tracks))
                lying = [track for track in lying if track not in tracks]
        for row, unclear in self._grouped(tuple(lying)):
            doubt = row[0].doubt or row[-1].doubt or (Doubt.GAP if unclear else None)
            sets.append((SeenSet(tuple(track.seen for track in row), doubt), row))
        return sets

    def _grouped(self, tracks: tuple[Track, ...]) -> list[tuple[list[Track], bool]]:
        if tracks not in self._groups:
            if len(self._groups) > 64:
                self._groups.clear()
            frames, rows = stacked(tracks), []
            for chain in group(frames) if tracks else ():
                along = frames[chain.members[-1], :, 2] - frames[chain.members[0], :, 2]
                facing = np.sign(frames[chain.members, :, 0] @ along).sum()
                members = chain.members[:: -1 if facing < 0 else 1]
                rows.append(([tracks[index] for index in members], chain.unclear))
            self._groups[tracks] = rows
        return self._groups[tracks]

    def _read(self, track: Track, one: Found, moved: bool) -> None:
        track.name.vote(one.seen)
        track.looks, track.misses = track.looks + 1, 0
        if moved or (one.seen.sure and track.looks < 4):
            track.frame, track.cut = one.frame, one.seen.cut
            self._groups = {key: rows for key, rows in self._groups.items() if track not in key}
        if one.whole_set and (moved or track.looks == 1 or one.doubt is None):
            track.doubt = one.doubt

    def _missed(
        self, track: Track, changed: bool, touch: Callable[[Array], Touch], place: Array | None
    ) -> None:
        track.misses += 1
        if changed or (track.misses >= MISSES and not track.name.told and track.name.sure):
            went = touch(self._grid.under(track.frame) if place is None else place)
            track.went = went if went.seconds > track.came.seconds else Touch(track.came.seconds)
        elif track.misses > track.looks and not track.name.sure:
            self.drop([track])

    def _came(self, one: Found, touch: Touch) -> None:
        """A tile that was picked up a moment ago is likelier than its like from a rack."""
        lying = {track.name for track in self.lying}
        lifted = [
            track.name
            for track in self.all
            if track.went and abs(touch.seconds - track.went.seconds) < CARRIED
            if track.name not in lying and track.name.may_be(one.seen)
        ]
        name = max(lifted, key=lambda name: name.votes.get(one.seen.tile, 0), default=Name())
        self.all.append(track := Track(one.frame, name, touch))
        self._read(track, one, moved=True)

    def _adjoins(self, frame: Array) -> bool:
        across, down = np.abs(places(stacked(self.lying), frame[None]))[:, 0].T
        return bool(((across < 1.5) & (down < 0.5)).any())

    def _end_told_sets(self, changed: Array, touch: Callable[[Array], Touch]) -> None:
        """A person's word on which tiles lie together holds until something beside them moves."""
        for told in (one for one in self._told if one.until == math.inf):
            frames = stacked([one for one in told.members if isinstance(one, Track)])
            beside = self._grid.under(frames * (2.6, 0.6, 1)) if len(frames) else changed
            if (beside & changed).sum() > 3:
                told.until = touch(beside & changed).seconds


def stacked(tiles: Sequence[Track | Found]) -> Array:
    return np.reshape([tile.frame for tile in tiles], (-1, 2, 3))


def _overlap(tracks: Sequence[Track], one: Found) -> bool:
    apart = np.abs(places(stacked(tracks), one.frame[None])).max(axis=2)
    return bool((apart < OVERLAPPING).any())


def _nearest(tracks: Sequence[Track], seen: SeenTile) -> Track | None:
    if not (tracks and seen.outline):
        return None
    frames, centre = stacked(tracks), frames_of(np.array(seen.outline))[:, 2]
    apart = np.linalg.norm(frames[:, :, 2] - centre, axis=1) / sizes(frames)
    return tracks[apart.argmin()] if apart.min() < SAME_PLACE else None
