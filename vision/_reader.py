"""The pipeline: find, straighten and read, group, and say how sure."""

from collections.abc import Collection

import numpy as np

from engine import Ink
from vision._advice import advise
from vision._classify import Classifier, Guesses
from vision._ends import HAND, end_doubt, is_cut, open_ends
from vision._find import Finder, Found
from vision._group import Row, group
from vision._layout import Advice, Doubt, Layout, Outline, SeenSet, SeenTile
from vision._naming import likeliest, tile_chances, with_neighbours
from vision._photo import Photo
from vision._shapes import Array, corners, sizes, turned
from vision._view import View

#: A tile at least this likely is not asked about.
SURE = 0.9
#: Chances that a candidate is a face-up tile: shown as one; near enough to cast doubt on a set.
SHOWN, GHOST = 0.5, 0.1
#: A cut tile less likely than this is not named: too little of its number shows.
CUT_SHOWN = 0.8
#: The centre score at which the finder speaks neither for nor against a tile.
NEUTRAL_SCORE = 0.45
#: The share of the picture that a hand must cover to count.
HAND_SHARE = 0.004


class Reader:
    """Reads tiles in photos. It holds the networks: keep it, and use it on one thread at a time."""

    def __init__(self) -> None:
        self._finder, self._classifier = Finder(), Classifier()

    def read(
        self, photo: Photo, *, inks: Collection[Ink] = tuple(Ink), area: Outline | None = None
    ) -> Layout:
        """The sets in `photo`.

        `inks` are those that the box has; a tile in another ink is never sure. With `area`, a
        polygon in the photo's pixels, nothing outside it is looked at.
        """
        view = View(photo, area)
        found = self._finder.find(view.pixels)
        covered = bool((found.hands > HAND).mean() > HAND_SHARE)
        if not len(found.frames):
            return Layout((), advise(view.pixels, found.frames), covered)
        guesses = self._classifier.classify(view.pixels, found.frames)
        table = _Table(view, found, guesses, inks)
        return Layout(table.sets(), table.advice, covered)


def _is_tile(found: Found, guesses: Guesses) -> Array:
    """The chance that each candidate is a face-up tile, by both networks' word."""

    def odds(chance: Array | float) -> Array:
        chance = np.clip(chance, 1e-4, 1 - 1e-4)
        return np.asarray(chance / (1 - chance))

    both = odds(guesses.is_tile) * (odds(found.scores) / odds(NEUTRAL_SCORE)) ** 2.5
    return np.asarray(both / (1 + both))


class _Table:
    """The candidates of one photo on their way to sets."""

    def __init__(self, view: View, found: Found, guesses: Guesses, inks: Collection[Ink]) -> None:
        self._view, self._found, self._inks = view, found, inks
        is_tile = _is_tile(found, guesses)
        cut = np.array([is_cut(view, frame) for frame in guesses.frames])
        legible = tile_chances(guesses.symbols, guesses.inks, inks).max(axis=1) > CUT_SHOWN
        shown = (is_tile > SHOWN) & (legible | ~cut)
        self._ghosts = guesses.frames[~shown & (is_tile > GHOST), :, 2]
        self._guesses, self._is_tile, self._cut = guesses.only(shown), is_tile[shown], cut[shown]
        self.advice = advise(view.pixels, self._guesses.frames)

    def sets(self) -> tuple[SeenSet, ...]:
        frames = self._guesses.frames
        if not len(frames):
            return ()
        line = 1.5 * float(np.median(sizes(frames)))
        top = frames[:, 1, 2].min()

        def reading_order(row: Row) -> tuple[float, float]:
            x, y = frames[row.members, :, 2].mean(axis=0)
            return round((y - top) / line), x

        return tuple(self._set(row) for row in sorted(group(frames), key=reading_order))

    def _set(self, row: Row) -> SeenSet:
        guesses = self._guesses.only(np.array(row.members))
        symbols, right = with_neighbours(guesses.frames, guesses.symbols)
        chances = tile_chances(symbols, guesses.inks, self._inks)
        upright = turned(guesses.frames, symbols.reshape(len(symbols), -1).argmax(axis=1) % 4)
        outlines = corners(self._view.in_photo(upright)).tolist()
        tiles = [self._tile(*each) for each in zip(row.members, chances, outlines, strict=True)]
        if (guesses.frames[-1, :, 2] - guesses.frames[0, :, 2]) @ right < 0:
            tiles.reverse()
        return SeenSet(tuple(tiles), self._doubt(row))

    def _tile(self, index: int, chances: Array, outline: list[list[float]]) -> SeenTile:
        tile, alternatives = likeliest(chances, self._inks)
        ink_known = tile.ink in self._inks and Advice.NO_COLOUR not in self.advice
        sure = chances.max() * self._is_tile[index] >= SURE and (tile.is_joker or ink_known)
        points = tuple((x, y) for x, y in outline)
        return SeenTile(tile, bool(sure), points, alternatives, bool(self._cut[index]))

    def _doubt(self, row: Row) -> Doubt | None:
        if self._cut[row.members].any():
            return Doubt.EDGE
        frames, faces = self._guesses.frames, self._guesses.faces
        for end, step in open_ends(frames, row.members):
            doubt = end_doubt(self._view, self._found, self._ghosts, frames[end], step, faces[end])
            if doubt:
                return doubt
        return Doubt.GAP if row.unclear else None
