"""From chances to named tiles. Only looks count here, never what would make a set valid."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from engine import JOKER, Ink, Tile
from vision._nets import nets
from vision._nets.classify import FLIPPED, Guesses, normalised, same_odds, softmax
from vision._shapes import Array

#: The weight of an ink that the box should not have. It is named only if nothing else fits.
FOREIGN_INK = 0.002
#: Radians of hue, and times their own spread, from which two shades are two inks.
SHADES_APART, SHADES_CLEAR = 0.13, 4.0
#: Inks that makers' shades run together: the hue between them, and the most log odds that being on
#: one side of another shade is worth.
NEAR_INKS = {(Ink.RED, Ink.YELLOW): (0.4, 8.0), (Ink.GREEN, Ink.BLUE): (3.2, 4.0)}
#: Radians from that hue beyond which a colour is no evidence: a fat digit was taken for the face.
HUE_REACH = 2.1
#: What counts for an ink beside the network's word: a tile's mean likeness to the others of it, by
#: shade and by colour, and their being few, as a box has as many of each.
SHADE_WEIGHT, COLOUR_WEIGHT, EVEN_INKS = 0.25, 1.0, 0.9
#: The most log odds that two shades give, and how often the inks are worked out anew.
MOST_ALIKE, ROUNDS = 6.0, 3
#: Radians between two colours that noise alone makes, and below which they speak for one ink.
COLOUR_NOISE, SAME_COLOUR = 0.04, 0.115
#: The share of a tile's ink that is its own word alone: the others cannot make a doubt sure.
OWN_SHARE = 0.2
ALTERNATIVES = 3

#: Every tile, in the order of `tile_chances`.
TILES = (JOKER, *(Tile(ink, n) for n in range(1, nets.SYMBOLS) for ink in nets.INKS))


def with_neighbours(frames: Array, symbols: Array) -> tuple[Array, Array]:
    """A row's symbol chances, given that its tiles mostly face one way, and that way's right.

    This tells a 6 from a 9 where the tile itself does not.
    """
    along = frames[:, :, 0] @ frames[0, :, 0] > 0
    ways = np.where([[1, 0, 0, 0], [0, 0, 1, 0]], 1 - FLIPPED, FLIPPED)
    priors = np.where(along[:, None, None], ways, ways[::-1])  # tile, row's way, turn
    votes = np.log((priors * symbols.sum(axis=1)[:, None]).sum(axis=2))
    total = votes.sum(axis=0)
    by_others = normalised(np.exp(total - total.max() - votes))
    prior = (by_others[:, :, None] * priors).sum(axis=1)[:, None].repeat(nets.SYMBOLS, axis=1)
    prior[:, 0, ::2] = prior[:, 0, ::2].max(axis=1, keepdims=True)  # a joker may have no top
    return normalised(symbols * prior), frames[0, :, 0] * (1 if total[0] >= total[1] else -1)


def inks_compared(guesses: Guesses, in_box: Collection[Ink]) -> Array:
    """Ink chances, given that one ink has one shade in one photo."""
    own = np.log(np.maximum(guesses.inks, 1e-4)) + np.log(_expected(in_box))
    others = (guesses.symbols[:, 0].sum(axis=1) < 0.5) & ~np.eye(len(own), dtype=bool)
    votes, inks = _alike(guesses) * others, softmax(own)
    for _ in range(ROUNDS):
        counts = others @ inks
        inks = softmax(own + votes @ inks / (counts + 0.2) - EVEN_INKS * np.log1p(counts))
    inks = (1 - OWN_SHARE) * inks + OWN_SHARE * normalised(guesses.inks * _expected(in_box))
    guesses = replace(guesses, inks=normalised(inks / _expected(in_box)))
    for pair in NEAR_INKS:
        if all(ink in in_box for ink in pair):
            guesses = replace(guesses, inks=_two_shades(guesses, pair))
    return guesses.inks


def _alike(guesses: Guesses) -> Array:
    """At [i, j], the log odds of one ink: by the network's shades, and by the colours' angle."""
    shades = np.clip(same_odds(guesses.shades, guesses.shades), -MOST_ALIKE, MOST_ALIKE)
    colours = guesses.ink_colours / (np.linalg.norm(guesses.ink_colours, axis=1)[:, None] + 1e-6)
    # Either way along one line, as a fat digit is taken for the face and the face for the ink.
    angles = np.arccos(np.minimum(np.abs(np.einsum("ik,jk", colours, colours)), 1)) + COLOUR_NOISE
    return np.asarray(SHADE_WEIGHT * shades - COLOUR_WEIGHT * np.log(angles / SAME_COLOUR))


def _two_shades(guesses: Guesses, near: tuple[Ink, Ink]) -> Array:
    """Ink chances, given that two distinct shades among these two inks are one of each.

    One make's orange is nearly another's red; side by side with its own red it is plain.
    """
    inks, pair = guesses.inks.copy(), [nets.INKS.index(ink) for ink in near]
    between, most = NEAR_INKS[near]
    blue, green, red = guesses.ink_colours.T
    hues = np.angle((2 * red - green - blue + 1j * 3**0.5 * (green - blue)) * np.exp(-1j * between))
    numbered = guesses.symbols[:, 0].sum(axis=1) < 0.5
    either = np.flatnonzero(numbered & (inks[:, pair].sum(axis=1) > 0.8) & (abs(hues) < HUE_REACH))
    if len(either) < 4:
        return inks
    hues = hues[either]
    ordered = np.sort(hues)
    # The split that leaves the least variance, with two tiles or more on either side.
    below = np.arange(2, len(either) - 1)
    between_shades = np.cumsum(ordered - ordered.mean())[below - 1] ** 2 / (below * below[::-1])
    low, high = np.split(ordered, [below[between_shades.argmax()]])
    apart = high.mean() - low.mean()
    spread = np.sqrt((len(low) * low.var() + len(high) * high.var()) / (len(either) - 2))
    if apart > max(SHADES_APART, SHADES_CLEAR * spread):
        side = np.clip(2 * (hues - low.mean()) / apart - 1, -1, 1)
        weight = most * min(len(low), len(high), 4) / 4
        shares = inks[either[:, None], pair]
        shifted = shares * np.exp(np.outer(side, [-weight / 2, weight / 2]))
        inks[either[:, None], pair] = normalised(shifted) * shares.sum(axis=1, keepdims=True)
    return inks


def _expected(in_box: Collection[Ink]) -> Array:
    return np.array([1 if ink in in_box else FOREIGN_INK for ink in nets.INKS])


def tile_chances(symbols: Array, inks: Array, in_box: Collection[Ink]) -> Array:
    """For each candidate, the chance of each of `TILES`."""
    inks = normalised(inks * _expected(in_box))
    symbols = symbols.sum(axis=2)
    numbered = symbols[:, 1:, None] * inks[:, None]
    return np.column_stack([symbols[:, 0], numbered.reshape(-1, len(TILES) - 1)])


def likeliest(chances: Array, in_box: Collection[Ink]) -> tuple[Tile, tuple[Tile, ...]]:
    """The likeliest tile, and the box's tiles that come next."""
    best, *rest = (TILES[index] for index in np.argsort(-chances)[: 4 * ALTERNATIVES].tolist())
    return best, tuple(tile for tile in rest if tile.is_joker or tile.ink in in_box)[:ALTERNATIVES]
