"""Adds what a person says of one tile to a learned box, so that one wrong word does no harm."""

from dataclasses import replace

import numpy as np

from engine import Tile
from vision._box.stored import MOST_CORRECTIONS, Example, LearnedBox
from vision._nets import nets
from vision._nets.classify import Guesses, Look, same_odds
from vision._nets.crops import KEPT_FRAME, ink_colours, straighten
from vision._read.naming import TILES, tile_chances
from vision._shapes import turned

#: A correction contradicts a set-up photo that makes another tile this likely.
CONTRADICTED = 0.95
#: Log odds of the same drawing and shade from which two pictures show the same tile.
SAME_TILE = 4.0
#: The strength of ink below which a picture shows no mark, and so refutes nothing.
BLANK = 0.1

_BOTH_WAYS = np.array([KEPT_FRAME, turned(KEPT_FRAME, 2)])


def contradicted(box: LearnedBox, by_set_up: Guesses, tile: Tile) -> Tile | None:
    """What the one candidate in `by_set_up` plainly is, if that is not `tile`."""
    (chances,) = tile_chances(by_set_up.symbols, by_set_up.inks, box.inks)
    (legible,) = by_set_up.is_tile * (1 - by_set_up.unknown)
    seen = TILES[chances.argmax()]
    return seen if chances.max() * legible > CONTRADICTED and seen != tile else None


def with_correction(look: Look, box: LearnedBox, newer: Example) -> LearnedBox:
    """The newer word on a tile takes the place of older ones that call it something else."""
    kept = [old for old in box.corrections if (old.tile, old.jpeg) != (newer.tile, newer.jpeg)]
    view = straighten(newer.pixels(), _BOTH_WAYS)
    if kept and newer.contradicts is None and np.linalg.norm(ink_colours(view)[0]) > BLANK:
        rows = look(np.concatenate([view, *(straighten(o.pixels(), _BOTH_WAYS[:1]) for o in kept)]))
        drawn, shaded = (same_odds(rows[2:, c], rows[:2, c]) for c in (nets.DRAWING, nets.SHADE))
        pairs = zip(kept, np.minimum(drawn, shaded).max(axis=1) > SAME_TILE, strict=True)
        kept = [old for old, same in pairs if old.tile == newer.tile or not same]
    return replace(box, corrections=(*kept, newer)[-MOST_CORRECTIONS:])
