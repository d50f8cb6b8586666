"""Tells what the stages know as observations. The recent ones are told again as they improve."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import zip_longest

import numpy as np

from vision._layout import Layout, SeenSet
from vision._shapes import Array
from vision._watch.grid import grown
from vision._watch.observations import Observation, PileMoved, Reach, TilesMoved, Unseen
from vision._watch.reaches import AT_WORK, Arm, Reaching, Touch
from vision._watch.scene import Scene
from vision._watch.tracks import stacked

#: Seconds for which an observation may still be told again.
REVISED_FOR = 30.0
#: Seconds within which what one reach does is one change: to the face-up tiles, and to the pile.
AT_ONCE, ONE_VISIT = 0.25, 2.5
#: Seconds after a gap within which what changed in it has been noticed.
NOTICED = 5.0
#: The least share in a change for which an arm is named.
LIKELY = 0.1
#: The least of a tile's area that changes when one is taken.
A_TILE = 0.8
#: Seconds that a hand pauses at the pile to have touched it.
TOUCHES = 0.25
#: Diagonals: from its own root at which a hand is at another's place, and from the rim.
ACROSS, AT_THE_RIM = 0.4, 0.08


class Observer:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        #: What has been told and may be told again, and the table as it lay before all that.
        self._told: list[Observation] = []
        self._settled: object = None
        #: Each with whether it is known to matter.
        self._gaps: list[tuple[Unseen, bool]] = []
        self._state: object = None

    def missed(self, gap: Unseen) -> None:
        """If the pile is in view, and all lies as it did, nothing was missed after all."""
        scene = self.scene
        hidden = not len(scene.map.backs) or (scene.people.cover & scene.tile_cells).any()
        self._gaps.append((gap, gap.turned or bool(hidden)))
        scene.bare.suspect(scene.view, scene.tile_cells)

    def news(self) -> tuple[float, tuple[Observation, ...]]:
        """From when on the observations differ from those told, and how they are now."""
        scene = self.scene
        state = (scene.readings, scene.reaches.ended, len(self._gaps))
        if state == self._state or scene.whole is None:
            return math.inf, ()
        self._state, horizon = state, max(scene.view.seconds - REVISED_FOR, scene.opened)
        for one in self._told:
            if one.seconds < horizon and isinstance(one, TilesMoved):
                self._settled = said(one.layout)
        told = [one for one in self._told if one.seconds >= horizon]
        since = horizon if self._told else scene.opened
        self._told = now = self._all_since(since)
        scene.forget(horizon - REVISED_FOR)
        for old, new in zip_longest(told, now):
            if _gist(old) != _gist(new):
                since = min(one.seconds for one in (old, new) if one)
                return since, tuple(one for one in now if one.seconds >= since)
        return math.inf, ()

    def _all_since(self, since: float) -> list[Observation]:
        self._gaps = [one for one in self._gaps if one[0].seconds >= since]
        # A change that began before then and ended later is told whole, and is no rereading.
        begun = min([since, *(moment[0].seconds for moment in _table_changes(self.scene, since))])
        before = layout_at(self.scene, math.nextafter(begun, -math.inf))
        reread = self._settled is not None and said(before) != self._settled
        first = [TilesMoved(since, before, reread=True)] * reread
        observed = _observed(self.scene, since)
        nobodys = [
            one.seconds
            for one in observed
            if isinstance(one, TilesMoved | PileMoved) and not one.arms
        ]
        gaps = [
            gap
            for gap, matters in self._gaps
            if matters or any(0 <= seconds - gap.seconds < NOTICED for seconds in nobodys)
        ]
        return sorted([*gaps, *first, *observed], key=lambda one: one.seconds)


def _gist(one: Observation | None) -> object:
    return (one.seconds, one.arms, said(one.layout)) if isinstance(one, TilesMoved) else one


def said(layout: Layout) -> object:
    """What a layout says, wherever its tiles lie."""
    return sorted(
        (str(row.doubt), [(str(t.tile), t.sure, bool(t.alternatives)) for t in row.tiles])
        for row in layout.sets
    )


def _table_changes(scene: Scene, since: float) -> list[list[Touch]]:
    """The touches of each change to the face-up tiles that ended at that time or later."""
    tracks = [track for track in scene.tracks.all if not track.denied]
    touches = [one for track in tracks for one in (track.came, track.went) if one]
    touches.append(Touch(scene.opened))  # an empty table is news too
    moments = ([touches[index] for index in moment] for moment in _moments(touches, AT_ONCE))
    return [moment for moment in moments if moment[-1].seconds >= since]


def _observed(scene: Scene, since: float) -> list[Observation]:
    places, touches = _Places(scene), list[Touch]()
    told: list[Observation] = []
    for change in _table_changes(scene, -math.inf):
        touches += change
        if (seconds := change[-1].seconds) >= since:
            told.append(TilesMoved(seconds, layout_at(scene, seconds), places.arms(change)))
    for moment in _moments([one.touch for one in scene.pile], ONE_VISIT):
        changes = [scene.pile[index] for index in moment]
        went, came = sum(one.went for one in changes), sum(one.came for one in changes)
        changed, visit = sum(one.changed for one in changes), [one.touch for one in changes]
        went *= changed > A_TILE  # less was no tile, as when a rack's end passed for a back
        if (went or came or changed > A_TILE or 0 in moment) and visit[
            -1
        ].seconds >= since - 2 * ONE_VISIT:
            touches += visit
            backs = scene.pile[max(moment)].backs
            place = max(changes, key=lambda one: (one.went, one.changed)).place
            arms = places.arms(visit)
            told.append(PileMoved(visit[-1].seconds, arms, went, came, backs, changed, place))
    busy = {one.by[0][0] for one in touches if one.by}
    for reach in scene.reaches.all:
        start, end = reach.times
        if not reach.over or end < since or reach.length < AT_WORK:
            continue
        stops = [] if reach in busy else reach.stops
        at_pile = [pose.seconds for pose in stops if places.has(places.pile, pose.tip)]
        if at_pile and at_pile[-1] - at_pile[0] >= TOUCHES:
            told.append(PileMoved(at_pile[-1], (reach.arm,), 0, 0, len(scene.map.backs), 0))
        if reach.has_hand or (reach in busy and reach.stops):
            idle = bool(stops) and not any(places.has(places.taken, pose.tip) for pose in stops)
            told.append(Reach(end, start, reach.arm, idle))
    return [one for one in told if one.seconds >= since]


def layout_at(scene: Scene, seconds: float = math.inf) -> Layout:
    """The sets from top to bottom. A lone joker that nobody is sure of may be any picture."""
    rows = [
        (row, stacked(tracks)[:, :, 2].mean(axis=0) if tracks else np.full(2, 1e9))
        for row, tracks in scene.tracks.sets(seconds)
        if not _is_stray(row)
    ]
    top, line = min((at[1] for _, at in rows), default=0), 1.5 * scene.map.tile
    rows.sort(key=lambda pair: (round((pair[1][1] - top) / line), pair[1][0]))
    return Layout(tuple(row for row, _ in rows))


def _is_stray(row: SeenSet) -> bool:
    return (
        len(row.tiles) == 1
        and row.tiles[0].tile.is_joker
        and not row.tiles[0].sure
        and not row.doubt
    )


class _Places:
    """What a hand's place means."""

    def __init__(self, scene: Scene) -> None:
        self._grid, tile = scene.grid, scene.map.tile_cells
        faces = self._grid.under(stacked(scene.tracks.all))
        self.pile = grown(scene.map.pile, tile / 2) & ~grown(faces, tile / 2)
        self._tiles = grown(faces | scene.map.pile, tile)
        self.taken = self._tiles | grown(scene.map.rack_cells, tile)
        rim = self._grid.depth < AT_THE_RIM * self._grid.diagonal
        self._seats = (rim | self.taken) & ~self._tiles
        self._arm = cache(lambda reach: replace(reach.arm, fetched=self._fetched(reach)))

    def has(self, cells: Array, place: complex) -> bool:
        column, row = (self._grid.pixel(place) / self._grid.cell).astype(int)
        return bool(cells[row, column])

    def arms(self, touches: Sequence[Touch]) -> tuple[Arm, ...]:
        """The likely arms of some changes that happened at once."""
        shares = Counter[Reaching]()
        for touch in touches:
            shares.update(dict(touch.by))
        total = shares.total()
        return tuple(
            replace(self._arm(reach), chance=round(share / total, 1))
            for reach, share in shares.most_common()
            if share > LIKELY * total
        )

    def _fetched(self, reach: Reaching) -> complex | None:
        root = reach.arm.root
        tips = [pose.tip for pose in reach.stops if abs(pose.tip - root) > ACROSS]
        tips = [tip for tip in tips if self.has(self._seats, tip)]
        return complex(np.round(np.median(tips), 2)) if len(tips) > 1 else None


def _moments(touches: Sequence[Touch], within: float) -> Iterator[list[int]]:
    """The indices of touches that follow each other closely, by one reach or none."""
    moment: list[int] = []
    for index in sorted(range(len(touches)), key=lambda index: touches[index].seconds):
        if moment:
            touch, last = touches[index], touches[moment[-1]]
            same = [reach for reach, _ in touch.by[:1]] == [reach for reach, _ in last.by[:1]]
            if touch.seconds - last.seconds > within * same:
                yield moment
                moment = []
        moment.append(index)
    if moment:
        yield moment
