"""Which tiles lie together. Pure geometry, measured along each tile's own axes."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, median

import numpy as np

from vision._shapes import Array, places, sizes, turned

# Gaps are in tile widths.
#: Tiles this close are together whatever their neighbours do.
TOUCHING = 0.28
#: From here a gap parts two sets, if their own tiles lie that much closer than this.
APART, CLOSER_BY = 0.42, 0.3
#: A loosely laid row is one set while its gaps differ by no more than this, up to LOOSEST.
EVEN, LOOSEST = 0.2, 0.62
#: Beyond this, tiles have nothing to do with each other.
FAR = 0.85
#: The widest hole in a line of tiles that is laid out to be learned.
HOLES = 3.5
#: A single tile this near to the end of a row may have been meant for it.
STRAY = 0.6
#: Tile heights by which neighbours may be staggered.
STAGGER = 0.5
#: Widths that one tile may drift up or down per width of its neighbour: about 35 degrees.
SKEW = 0.7
#: Neighbours that differ in size by more than this factor are not on one table.
SIZE_RATIO = 1.5
#: Tiles within so many of their own sides are neighbours. Those laid in one row drift apart by less
#: than this for each width: about 20 degrees.
NEAR, PARALLEL = 1 + FAR, 0.36
#: Tiles are a jumble if this share of them lie askew to two neighbours or more.
JUMBLED = 0.4


@dataclass
class Chain:
    """Indices of tiles in the order in which they lie."""

    members: list[int]
    unclear: bool = False


def group(frames: Array) -> list[Chain]:
    rows = _rows(frames)
    # Tiles that have no neighbour beside them may have been laid as a column.
    lone = np.array([row.members[0] for row in rows if len(row.members) == 1], int)
    columns = _rows(turned(frames[lone], 1))
    columns = [Chain(lone[column.members].tolist(), column.unclear) for column in columns]
    was_unclear = {row.members[0] for row in rows if row.unclear}
    for column in columns:
        column.unclear |= not was_unclear.isdisjoint(column.members)
    rows = [row for row in rows if len(row.members) > 1] + columns
    _doubt_strays(frames, rows)
    _spare_loose_tiles(frames, rows)
    return rows


def next_to(frames: Array) -> Array:
    """At [i, j], whether tile j lies in the next place of tile i's row."""
    across, down = np.abs(places(frames)).transpose(2, 0, 1)
    return np.asarray((np.abs(across - 1) < APART) & (down < STAGGER) & _aligned(frames))


def lines(frames: Array) -> list[list[int]]:
    """Tiles that lie in one line, however loosely and even with holes in it."""
    return _chains(frames, HOLES)[0]


def _rows(frames: Array) -> list[Chain]:
    chains, gaps = _chains(frames, FAR)
    return [row for chain in chains for row in _split(chain, _evened(frames, chain, gaps))]


def _evened(frames: Array, chain: list[int], gaps: Array) -> list[float]:
    """A chain's gaps, in the usual width of the tiles nearby: one outline may be a little off."""
    widths = np.linalg.norm(frames[chain, :, 0], axis=1).tolist()
    evened = []
    for at, pair in enumerate(pairwise(chain)):
        step = (float(gaps[pair]) + 1) * fmean(widths[at : at + 2])
        evened.append(step / median(widths[max(at - 2, 0) : at + 4]) - 1)
    return evened


def _aligned(frames: Array, skew: float = SKEW) -> Array:
    """At [i, j], whether the width of tile j runs along that of tile i."""
    along, across = np.abs(np.linalg.inv(frames[:, :, :2]) @ frames[:, :, 0].T).swapaxes(0, 1)
    return np.asarray(across < skew * along)


def _chains(frames: Array, widest_gap: float) -> tuple[list[list[int]], Array]:
    """Link each side of a tile to at most one neighbour, the best-fitting pairs first.

    Gives the chains, and the gap between any two tiles.
    """
    where = places(frames)
    across, stagger = (np.abs(where) + np.abs(where).swapaxes(0, 1)).transpose(2, 0, 1) / 2
    gaps = across - 1
    size = sizes(frames)
    fit = _aligned(frames) & (gaps < widest_gap) & (gaps > -0.45) & (stagger < STAGGER)
    fit &= size[:, None] < SIZE_RATIO * size
    pairs = np.argwhere(np.triu(fit & fit.T, 1))
    cost = np.abs(gaps[tuple(pairs.T)]) + 1.5 * stagger[tuple(pairs.T)]
    chain_of = [[index] for index in range(len(frames))]
    used: set[tuple[int, bool]] = set()
    for a, b in pairs[np.argsort(cost, kind="stable")].tolist():
        sides = {(a, bool(where[a, b, 0] > 0)), (b, bool(where[b, a, 0] > 0))}
        first, second = chain_of[a], chain_of[b]
        if used.isdisjoint(sides) and first is not second:
            used |= sides
            joined = first[:: 1 if first[-1] == a else -1] + second[:: 1 if second[0] == b else -1]
            for index in joined:
                chain_of[index] = joined
    return [chain for index, chain in enumerate(chain_of) if chain[0] == index], gaps


def _split(chain: list[int], gaps: list[float]) -> list[Chain]:
    usual = max(sorted(gaps)[(len(gaps) - 1) // 2], 0) if gaps else 0
    rows = [Chain(chain[:1])]
    for tile, gap in zip(chain[1:], gaps, strict=True):
        together = gap <= TOUCHING or gap <= min(usual + EVEN, LOOSEST)
        apart = gap >= max(APART, usual + CLOSER_BY)
        unclear = not (together or apart)
        rows[-1].unclear |= unclear
        if together or (unclear and gap < usual + CLOSER_BY):
            rows[-1].members.append(tile)
        else:
            rows.append(Chain([tile], unclear))
    return rows


def _doubt_strays(frames: Array, rows: list[Chain]) -> None:
    """A single tile just off the end of a row, askew or not, may belong to it."""
    lone = [row for row in rows if len(row.members) == 1]
    where = np.abs(places(frames))[:, [row.members[0] for row in lone]]
    beside = (where[..., 0] > 0.6) & (where[..., 0] < 1 + STRAY) & (where[..., 1] < 0.8)
    for row in rows:
        if len(row.members) > 1:
            for index in np.flatnonzero(beside[row.members[0]] | beside[row.members[-1]]):
                row.unclear = lone[index].unclear = True


def _spare_loose_tiles(frames: Array, rows: list[Chain]) -> None:
    """No gap is worth asking about in a jumble, or between two tiles that have no third."""
    near = np.linalg.norm(places(frames), axis=2) < NEAR
    jumbled = (near & ~_aligned(frames, PARALLEL)).sum(axis=1) >= 2
    unclear = np.zeros(len(frames), bool)
    for row in rows:
        unclear[row.members] = row.unclear
    for row in (row for row in rows if row.unclear):
        around = near[near[row.members].any(axis=0) & unclear].any(axis=0) & unclear
        row.unclear = bool(around.sum() > 2 and jumbled[around].mean() < JUMBLED)
