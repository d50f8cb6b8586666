"""Cuts the frames of one turn from a reel, and rings the tiles that moved in them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, median
from typing import Literal

from vision import Layout, PileMoved, TilesMoved
from webui.referee.replay.reel import Happening, Reel, Shot
from webui.schema.rewind import Clip, ClipFrame, Ring
from webui.schema.tables import Point

#: Seconds that are shown before and after each thing that moved.
BEFORE, AFTER = 1.8, 1.2
#: Seconds that are shown of a turn in which nothing was seen to move.
UNSEEN = 6.0
#: Frames of the longest clip. Beyond that, every so many are left out.
MOST_FRAMES = 120
#: Tile widths: that a tile must go to have moved, and within which a hand is at it.
MOVED, AT_HAND = 0.6, 4.0
#: Tile widths that a hand goes in a second at the most.
HAND_SPEED = 40.0
#: A ring's radius in tile widths.
RING = 0.85
#: Tiles across a picture in which none has been seen.
USUAL_TILES = 32

Part = Literal["tiles", "pile"]


@dataclass(frozen=True, slots=True)
class _Move:
    """A tile came to a place, or went from it, or from the pile there."""

    seconds: float
    place: Point
    kind: Literal["came", "went", "pile"]
    #: A hand was there, and nothing looks different. Yet a stack may have lost its top.
    is_a_touch: bool = False


def cut(
    reel: Reel, start: float, end: float, part: Part | None, url: Callable[[int], str]
) -> Clip | None:
    """What moved after `start` and until `end`. None if its first frames have been dropped."""
    shots, happened = reel.contents()
    tile = _tile_width(happened, shots)
    moves = [one for one in _moves(happened, shots, tile) if start < one.seconds <= end]
    moves = [one for one in moves if part is None or (one.kind == "pile") == (part == "pile")]
    moves = [one for one in moves if not one.is_a_touch] or moves[-1:]
    moves = moves[-1:] if part == "pile" else moves
    spans = [(one.seconds - BEFORE, one.seconds + AFTER) for one in moves]
    spans = spans or [(max(start, end - UNSEEN), end)]
    shown = [shot for shot in shots if any(a <= shot.seconds <= b for a, b in spans)]
    if len(shown) < 2 or (moves and shots[0].seconds > min(one.seconds for one in moves)):
        return None
    shown = [shot for shot in shown if shot.size == shown[-1].size]
    shown = shown[:: -math.ceil(len(shown) / MOST_FRAMES)][::-1]
    paths = [_path(move, moves, shown, tile) for move in moves]

    def frame(shot: Shot) -> ClipFrame:
        places = dict.fromkeys(path[shot.id] for path in paths if shot.id in path)
        rings = tuple(_ring(place, RING * tile) for place in places)
        return ClipFrame(url=url(shot.id), seconds=shot.seconds - shown[0].seconds, rings=rings)

    pile = shown[0].pile if any(move.kind == "pile" for move in moves) else None
    return Clip(
        width=shown[-1].size[0],
        height=shown[-1].size[1],
        frames=tuple(map(frame, shown)),
        pile=pile and _ring(pile[0], pile[1] + tile),
    )


def _ring(place: Point, radius: float) -> Ring:
    return Ring(x=round(place[0]), y=round(place[1]), radius=round(radius))


def pile_of(layout: Layout | None) -> tuple[Point, float] | None:
    if not (layout and layout.backs):
        return None
    middle = _middle(places := [_middle(back) for back in layout.backs])
    return middle, max(math.dist(middle, place) for place in places)


def _middle(points: Sequence[Point]) -> Point:
    return fmean(x for x, _y in points), fmean(y for _x, y in points)


def _tiles(layout: Layout) -> list[tuple[object, Point]]:
    return [(s.tile, _middle(s.outline)) for row in layout.sets for s in row.tiles if s.outline]


def _tile_width(happened: Sequence[Happening], shots: Sequence[Shot]) -> float:
    last = next((one for one in reversed(happened) if isinstance(one, TilesMoved)), None)
    outlines = [s.outline for row in last.layout.sets for s in row.tiles] if last else []
    widths = [math.dist(one[0], one[1]) for one in outlines if one]
    return median(widths or [max(shots[-1].size if shots else [1]) / USUAL_TILES])


def _moves(happened: Sequence[Happening], shots: Sequence[Shot], tile: float) -> Iterator[_Move]:
    tables = [one for one in happened if isinstance(one, TilesMoved)]
    for before, now in pairwise(tables):
        old, new = _tiles(before.layout), _tiles(now.layout)
        sides: dict[Literal["came", "went"], tuple[list[tuple[object, Point]], ...]]
        sides = {"came": (new, old), "went": (old, new)}
        for kind, (these, others) in sides.items() if not now.reread else ():
            for name, place in these:
                if not any(name == n and math.dist(place, p) < MOVED * tile for n, p in others):
                    yield _Move(now.seconds, place, kind)
    for one in happened:
        if isinstance(one, PileMoved) and one.arms and shots:
            shot = min(shots, key=lambda shot: abs(shot.seconds - one.seconds))
            if shot.pile:
                middle, radius = shot.pile
                hand = _nearest(shot.hands, middle, radius + tile)
                yield _Move(one.seconds, one.place or hand or middle, "pile", not one.changed)


def _nearest(hands: Sequence[Point], place: Point, within: float) -> Point | None:
    near = (hand for hand in hands if math.dist(hand, place) < within)
    return min(near, key=lambda hand: math.dist(hand, place), default=None)


def _path(
    move: _Move, moves: Sequence[_Move], shots: Sequence[Shot], tile: float
) -> dict[int, Point]:
    """Where the tile is in each shot: lying on one side of the move, in a hand on the other."""
    earlier = [shot for shot in reversed(shots) if 0 < move.seconds - shot.seconds <= BEFORE]
    later = [shot for shot in shots if shot.seconds >= move.seconds]
    if move.kind == "came":
        leaves = [
            one.seconds
            for one in moves
            if one.kind == "went" and one.seconds > move.seconds
            if math.dist(one.place, move.place) < MOVED * tile
        ]
        lying = [shot for shot in later if shot.seconds < min(leaves, default=math.inf)]
        carried = earlier
    else:
        lying, carried = earlier, [shot for shot in later if shot.seconds <= move.seconds + AFTER]
    path, place, seconds = {shot.id: move.place for shot in lying}, move.place, move.seconds
    for shot in carried:
        within = tile * (AT_HAND + HAND_SPEED * min(abs(shot.seconds - seconds), 0.2))
        if hand := _nearest(shot.hands, place, within):
            path[shot.id], place, seconds = hand, hand, shot.seconds
    return path
