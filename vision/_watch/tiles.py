"""Follows single tiles from frame to frame, and combines readings of one table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from engine import Rules, Status, judge_set
from vision._layout import Doubt, Layout, Outline, SeenSet, SeenTile
from vision._nets.crops import face_colours, straighten
from vision._photo.loading import Photo
from vision._shapes import Array, frames_of, scaled, sizes
from vision._watch.differences import STILL, moved

#: Tile sizes within which two centres are one place.
SAME_PLACE = 0.45
#: Sizes of the largest tile in a row within which two of its centres are on one tile.
HALVES = 0.52
#: Pixels along a side, under which a blurred frame may close the gap in a digit.
TINY = 26
#: Pixels of a straightened tile: around the print that is compared, and by which it may be off.
RIM, PLAY = 7, 3
#: The contrast of the faintest print, as a share of its face's brightness.
FAINTEST = 0.3


def tiles_of(sets: Iterable[SeenSet]) -> list[SeenTile]:
    """The tiles that have a place in the picture: one added by a correction has none."""
    return [tile for row in sets for tile in row.tiles if tile.outline]


def quads(tiles: Sequence[SeenTile]) -> Array:
    return np.array([tile.outline for tile in tiles], float).reshape(-1, 4, 2)


def centre(tile: SeenTile) -> Array:
    return np.asarray(np.mean(tile.outline, axis=0))


def shifted(tile: SeenTile, shift: Array) -> SeenTile:
    return replace(tile, outline=_moved(tile.outline, shift))


def _moved(outline: Outline, shift: Array) -> Outline:
    return tuple((x, y) for x, y in moved(np.array(outline).reshape(-1, 2), shift).tolist())


def shifted_layout(layout: Layout, shift: Array) -> Layout:
    if (shift == STILL).all():
        return layout
    sets = [
        replace(row, tiles=tuple(shifted(tile, shift) for tile in row.tiles)) for row in layout.sets
    ]
    return replace(layout, sets=tuple(sets), backs=tuple(_moved(b, shift) for b in layout.backs))


def partners(tiles: Sequence[SeenTile], others: Sequence[SeenTile]) -> dict[SeenTile, SeenTile]:
    """For each of `tiles`, the one of `others` that lies in its place, if any does."""
    if not tiles or not others:
        return {}
    own = quads(tiles)
    apart = np.linalg.norm(own.mean(axis=1)[:, None] - quads(others).mean(axis=1), axis=2)
    near = apart.min(axis=1) < SAME_PLACE * sizes(frames_of(own))
    return {tiles[i]: others[apart[i].argmin()] for i in np.flatnonzero(near).tolist()}


def names(layout: Layout) -> Counter[tuple[str, ...]]:
    """Which tiles lie together, wherever they lie and from whichever end they are read."""
    rows = (tuple(str(tile.tile) for tile in row.tiles) for row in layout.sets)
    return Counter(min(row, row[::-1]) for row in rows)


def unlikeness(before: Photo, there: Array, now: Photo, here: Array) -> Array:
    """How much each outline's face in one photo differs from its outline's in the other."""
    result = []
    for earlier, later in zip(_prints(before, there), _prints(now, here), strict=True):
        face, around = earlier[RIM:-RIM, RIM:-RIM], later[RIM - PLAY :, RIM - PLAY :]
        around = around[: len(face) + 2 * PLAY, : len(face) + 2 * PLAY]
        x, y = cv2.minMaxLoc(cv2.matchTemplate(around, face, cv2.TM_SQDIFF))[2]
        # Two numbers may differ by one stroke, so the worst spot counts, and not the sum.
        apart = cv2.blur(around[y : y + len(face), x : x + len(face)] - face, (3, 3))
        result.append(np.abs(apart).max() / max(np.abs(face).max(), FAINTEST))
    return np.array(result)


def _prints(photo: Photo, outlines: Array) -> list[Array]:
    """What is printed on each face, against the face's own colour, which cancels the lamp."""
    if not len(outlines):
        return []
    height, width = photo.pixels.shape[:2]
    frames = scaled(frames_of(outlines), width / photo.width, height / photo.height)
    crops = straighten(photo.pixels, frames)
    prints = (crops + np.float32(6)) / face_colours(crops)[:, None, None] - 1
    return [cv2.GaussianBlur(one, (0, 0), 1.2) for one in prints]


def combine(readings: Sequence[Layout]) -> Layout:
    """One table from readings of frames that show the same, all in the same pixels."""

    def support(reading: Layout) -> tuple[int, int]:
        places = tiles_of(reading.sets)
        others = [tiles_of(other.sets) for other in readings]
        unshared = sum(len(places) + len(o) - 2 * len(partners(places, o)) for o in others)
        return -unshared, sum((names(reading) & names(other)).total() for other in readings)

    best = max(readings, key=support)
    votes = [partners(tiles_of(best.sets), tiles_of(other.sets)) for other in readings]

    def voted(row: SeenSet) -> SeenSet:
        seconded = sum(
            tuple(vote.get(tile) for tile in row.tiles) in (other.tiles, other.tiles[::-1])
            for vote, reading in zip(votes, readings, strict=True)
            for other in reading.sets
        )
        tiles = (_elected([vote[tile] for vote in votes if tile in vote]) for tile in row.tiles)
        disputed = 2 * seconded <= len(readings)
        doubt = row.doubt or (Doubt.HIDDEN if disputed else None)
        return SeenSet(_doubted(_made_whole(list(tiles))), doubt)

    covered = 2 * sum(reading.covered for reading in readings) > len(readings)
    return replace(best, sets=tuple(map(voted, best.sets)), covered=covered)


def _made_whole(tiles: list[SeenTile]) -> tuple[SeenTile, ...]:
    """The halves of a wide 10 may be read as a tile each. They lie too close to be two."""
    if len(tiles) < 2 or not all(tile.outline for tile in tiles):
        return tuple(tiles)
    size, whole = sizes(frames_of(quads(tiles))).max(), tiles[:1]
    for tile in tiles[1:]:
        if np.linalg.norm(centre(tile) - centre(whole[-1])) < HALVES * size:
            likelier = max(whole.pop(), tile, key=lambda one: one.tile.number)
            whole.append(replace(likelier, sure=False))
        else:
            whole.append(tile)
    return tuple(whole)


def _doubted(tiles: tuple[SeenTile, ...]) -> tuple[SeenTile, ...]:
    suspects = [] if is_a_set(tiles) else misread(tiles)
    return tuple(replace(tile, sure=False) if tile in suspects else tile for tile in tiles)


def misread(tiles: Sequence[SeenTile]) -> list[SeenTile]:
    """The tiny tiles whose runner-up would make these a set: a tiny 6 can be a plain 8."""

    def mends(tile: SeenTile) -> bool:
        if not (tile.outline and tile.alternatives) or tile.alternatives[0].is_joker:
            return False
        narrowest = np.linalg.norm(np.diff(tile.outline, axis=0), axis=1).min()
        other = replace(tile, tile=tile.alternatives[0])
        return narrowest < TINY and is_a_set([other if one is tile else one for one in tiles])

    return [*filter(mends, tiles)]


def _elected(votes: Sequence[SeenTile]) -> SeenTile:
    tally = Counter(vote.tile for vote in [*votes, *(vote for vote in votes if vote.sure)])
    winner = max(votes, key=lambda vote: (tally[vote.tile], vote.sure))
    rivals = [vote.tile for vote in votes if vote.tile != winner.tile]
    sure = not rivals and 2 * sum(vote.sure for vote in votes) >= len(votes)
    alternatives = tuple(dict.fromkeys([*rivals, *winner.alternatives]))
    return replace(winner, sure=sure, alternatives=alternatives)


def is_a_set(tiles: Sequence[SeenTile]) -> bool:
    boxes = (Rules(), Rules.preset("classic"))
    return any(judge_set((t.tile for t in tiles), box).status is Status.VALID for box in boxes)
