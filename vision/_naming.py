"""From chances to named tiles. Only looks count here, never what would make a set valid."""

from collections.abc import Collection

import numpy as np

from engine import JOKER, Ink, Tile
from vision import _nets as nets
from vision._classify import Guesses, normalised, unit_length
from vision._shapes import Array

#: The chance that a tile lies upside down in its row.
FLIPPED = 0.03
#: The weight of an ink that the box should not have. It is named only if nothing else fits.
FOREIGN_INK = 0.002
#: Radians by which the colour of one ink varies within a photo.
INK_SPREAD = 0.11
#: How well a tile fits an ink that no other tile shows, and at worst one that others do (glare).
UNSEEN_INK, UNLIKE_INK = 0.2, 0.015
ALTERNATIVES = 3

#: Every tile, in the order of `tile_chances`.
TILES = (JOKER, *(Tile(ink, n) for n in range(1, nets.SYMBOLS) for ink in nets.INKS))


def with_neighbours(frames: Array, symbols: Array) -> tuple[Array, Array]:
    """A row's symbol chances, given that its tiles mostly face one way, and that way's right.

    This tells a 6 from a 9 where the tile itself does not.
    """
    along = frames[:, :, 0] @ frames[0, :, 0] > 0
    agrees = np.array([1 - FLIPPED, FLIPPED, FLIPPED, FLIPPED])
    forward = np.where(along[:, None], agrees, np.roll(agrees, 2))
    priors = np.stack([forward, np.roll(forward, 2, axis=1)], axis=1)  # tile, row's way, turn
    votes = np.log((priors * symbols.sum(axis=1)[:, None]).sum(axis=2))
    total = votes.sum(axis=0)
    by_others = normalised(np.exp(total - total.max() - votes))
    prior = (by_others[:, :, None] * priors).sum(axis=1)
    return normalised(symbols * prior[:, None]), frames[0, :, 0] * (
        1 if total[0] >= total[1] else -1
    )


def inks_compared(guesses: Guesses) -> Array:
    """Ink chances, given that one ink has one colour in one photo.

    One make's orange is nearly another's red; side by side with its own red it is plain.
    """
    hues = unit_length(guesses.ink_colours)
    alike = np.exp((hues @ hues.T - 1) / INK_SPREAD**2)
    np.fill_diagonal(alike, 0)
    inks, numbered = guesses.inks, guesses.symbols[:, 1:].sum(axis=(1, 2))[:, None]
    for _ in range(6):
        votes = inks * numbered
        fit = (alike @ votes + 0.5 * UNSEEN_INK) / (votes.sum(axis=0) - votes + 0.5)
        inks = normalised(guesses.inks * (fit + UNLIKE_INK))
    return inks


def tile_chances(symbols: Array, inks: Array, in_box: Collection[Ink]) -> Array:
    """For each candidate, the chance of each of `TILES`."""
    inks = normalised(inks * [1 if ink in in_box else FOREIGN_INK for ink in nets.INKS])
    symbols = symbols.sum(axis=2)
    numbered = symbols[:, 1:, None] * inks[:, None]
    return np.column_stack([symbols[:, 0], numbered.reshape(len(symbols), -1)])


def likeliest(chances: Array, in_box: Collection[Ink]) -> tuple[Tile, tuple[Tile, ...]]:
    """The likeliest tile, and the box's tiles that come next."""
    best, *rest = (TILES[index] for index in np.argsort(-chances)[: 4 * ALTERNATIVES])
    return best, tuple(tile for tile in rest if tile.is_joker or tile.ink in in_box)[:ALTERNATIVES]
