"""Looks again for tiles that the finder missed or outlined badly, in the shape of the clear ones.

On a bold print or a far, blurred row the finder takes half a tile, or two, for one. Through the
right outline the reader has no trouble.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from vision._nets.classify import Guesses
from vision._nets.crops import glimpses
from vision._nets.find import FAINT, Found
from vision._read.plausible import tile_chance
from vision._shapes import Array, distinct, places

#: The chance from which a tile is clear, and the finder's score for a face that is worth the work.
CLEAR_TILE, WORTH_A_TRY = 0.9, 0.35
#: The most candidates tried in one round, which bounds the work, and rounds: a row grows in each.
MOST_TRIED, ROUNDS = 8, 4
#: So many of the nearest clear tiles lend a candidate their shape.
LENDERS = 2
#: Where an outline is tried, in its own sides from the candidate's centre.
SHIFTS = 0.3 * np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]])
#: Tile sides within which a candidate is a clear tile again, lies on one, and overlaps one.
SAME_TILE, ON_A_TILE, OVERLAPPING = 0.4, 0.65, 0.75
#: Tile widths from a tile at which one that it half hides is sought, and the least that it may be.
PEEPING, BEHIND = 0.7, 0.5
#: The cosine of a tile's corner from which it is seen so much from the side as to hide another.
SLANTED = 0.3
#: Where the finder saw nothing, a place is tried if its colour is this near to its neighbour's (as
#: a logarithm), and it has this share of the neighbour's contrast.
LIKE_A_FACE, MARKED = 0.45, 0.55

#: Gives those of some rough frames that show a tile, set right, the clearest first.
Settle = Callable[[Array], Array]


def refitted(
    pixels: Array,
    found: Found,
    guesses: Guesses,
    settle: Settle,
    classify: Callable[[Array], Guesses],
) -> tuple[Found, Guesses]:
    """The candidates, with any further tiles in the place of the doubtful ones that they cover."""
    fresh = np.ones(len(found.frames), bool)
    for _ in range(ROUNDS):
        clear = np.minimum(tile_chance(found, guesses), guesses.is_tile) > CLEAR_TILE
        tiles, backs = guesses.frames[clear], guesses.frames[guesses.is_back > CLEAR_TILE]
        face_up = found.scores * (1 - found.backs) * (1 - guesses.is_back)
        face_up *= ~_within(guesses.frames, tiles, SAME_TILE)
        doubtful = np.argsort(-face_up)[: min(MOST_TRIED, (face_up > WORTH_A_TRY).sum())]
        beside = _beside(pixels, tiles[fresh[clear]], tiles, guesses.frames[~clear])
        around = _around(guesses.frames[doubtful], tiles, fresh[clear])
        tried = np.concatenate([beside[~_within(beside, backs, ON_A_TILE)], around])
        frames = settle(tried[~_within(tried, tiles, ON_A_TILE)])
        frames = frames[~_within(frames, tiles, OVERLAPPING)]
        if not len(frames):
            break
        new = classify(frames[distinct(frames, OVERLAPPING)])
        # Where the finder saw nothing, a speckled cloth can pass for a face, but not for a number.
        seen = _centred(guesses.frames[doubtful], new.frames, ON_A_TILE).any(axis=1)
        new = new.only(new.is_tile * np.maximum(seen, new.best_number) > CLEAR_TILE)
        covered = _centred(guesses.frames, new.frames, ON_A_TILE) & ~clear
        kept = np.asarray(~covered.any(axis=0))
        guesses = guesses.only(kept).joined(new)
        scores = np.append(found.scores[kept], np.maximum(covered * face_up, FAINT).max(axis=1))
        chances = np.append(found.backs[kept], np.full(len(new.frames), 0.1))
        found = replace(found, frames=guesses.frames, scores=scores, backs=chances)
        fresh = np.arange(len(scores)) >= kept.sum()
    return found, guesses


def half_hidden(pixels: Array, found: Found, guesses: Guesses, settle: Settle) -> Array:
    """Faces that peep out from behind a clear tile, as the last of a steeply slanted row may."""
    axes = guesses.frames[:, :, :2] / np.linalg.norm(guesses.frames[:, :, :2], axis=1)[:, None]
    slanted = np.abs(axes.prod(axis=2).sum(axis=1)) > SLANTED
    if not slanted.any():
        return guesses.frames[:0]
    chances = tile_chance(found, guesses)
    tiles = guesses.frames[slanted & (np.minimum(chances, guesses.is_tile) > CLEAR_TILE)]
    taken = guesses.frames[(chances > 0.5) | (guesses.is_back > 0.5)]
    frames = settle(_beside(pixels, tiles, taken, taken[:0], PEEPING))
    return np.asarray(frames[~_within(frames, taken, BEHIND)])


def _centred(frames: Array, tiles: Array, sides: float) -> Array:
    """At [i, j], whether frame j is centred within so many sides of tile i."""
    return np.asarray(np.abs(places(tiles, frames)).max(axis=2) < sides)


def _within(frames: Array, tiles: Array, sides: float) -> Array:
    return np.asarray(_centred(frames, tiles, sides).any(axis=0))


def _beside(pixels: Array, fresh: Array, tiles: Array, others: Array, step: float = 1) -> Array:
    """The free places to the left and right of the `fresh` tiles, where something may lie."""
    beside = np.concatenate(
        [fresh @ [[1, 0, side], [0, 1, 0], [0, 0, 1]] for side in (-step, step)]
    )
    free = ~_within(beside, tiles, ON_A_TILE)
    beside, own = beside[free], np.concatenate([fresh, fresh])[free]
    (colours, marks), (faces, prints) = glimpses(pixels, beside), glimpses(pixels, own)
    alike = (np.abs(np.log(colours / faces)).max(axis=1) < LIKE_A_FACE) & (marks > MARKED * prints)
    return np.asarray(beside[alike | _within(beside, others, ON_A_TILE)])


def _around(doubtful: Array, tiles: Array, lending: Array) -> Array:
    """The shapes of the nearest tiles, on and around each doubtful candidate."""
    outlines = []
    for centre in doubtful[:, :, 2]:
        nearest = np.argsort(np.linalg.norm(tiles[:, :, 2] - centre, axis=1))[:LENDERS]
        for axes in tiles[nearest[lending[nearest]], :, :2]:
            outlines += [np.column_stack([axes, centre + axes @ shift]) for shift in SHIFTS]
    return np.reshape(outlines, (-1, 2, 3))
