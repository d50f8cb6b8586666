"""A tile that one hand added to a set and the next took on, before the table could be read."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from vision._layout import Layout, SeenTile
from vision._shapes import Array
from vision._watch.hands import PLENTY, Hands
from vision._watch.reaches import Reach
from vision._watch.tiles import centre, is_a_set, shifted, tiles_of

#: Tile sizes from a place within which something was seen to lie there.
THERE = 0.6
#: The odds that a hand laid it: if something was seen to lie at the set's end, if that place never
#: showed bare, and if it did.
SHOWED, HIDDEN, BARE = 20.0, 0.5, 0.01
#: Tile sizes from a place, and how many of those that a reach hid lie within them if it was hidden.
AT, ENOUGH = 0.4, 3
#: What is left of them for a joker, which fits anywhere by chance.
JOKER_FITS = 0.12


def lent(
    hands: Hands, number: int, before: Layout, later: Sequence[SeenTile], tile: float
) -> Iterator[tuple[Layout, float]]:
    """Tables with their odds, if this reach also laid one of the tiles that came `later`.

    Such a tile may show for a while, like a faint reach that never moves, at the end of a set.
    """
    reach = hands.reaches[number]
    lying = [one for one in hands.reaches if one.faint and one.start > reach.start]
    for (index, row), end in product(enumerate(before.sets), (0, -1)):
        if len(placed := tiles_of([row])) < 2:
            continue
        step = centre(placed[end]) - centre(placed[-2 if end else 1])
        place = centre(placed[end]) + step
        there, at_the_end = (hands.visits(one)[number] for one in (place, place - step))
        if there < PLENTY / 3:
            continue
        hidden = sum(math.dist(place, one) < AT * tile for one in reach.hid) >= ENOUGH
        odds = (HIDDEN if hidden else BARE) * min(float(there / at_the_end), 1)
        odds = SHOWED if _lay_at(lying, place, tile) else odds
        beside = shifted(placed[end], np.array([[1, 0, step[0]], [0, 1, step[1]]]))
        for one in later:
            added = replace(beside, tile=one.tile, sure=False, alternatives=())
            tiles = (*row.tiles, added) if end else (added, *row.tiles)
            if is_a_set(tiles):
                sets = (*before.sets[:index], replace(row, tiles=tiles), *before.sets[index + 1 :])
                yield replace(before, sets=sets), odds * (JOKER_FITS if one.tile.is_joker else 1)


def _lay_at(things: Sequence[Reach], place: Array, tile: float) -> bool:
    middles = (np.add(one.hand, one.root) / 2 for one in things)
    return any(math.dist(middle, place) < THERE * tile for middle in middles)
