"""The pipeline: find, straighten and read, group, and say how sure."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from engine import Ink, Tile
from vision._box.adapt import Adapter
from vision._box.learn import LearnError, Learning, learn
from vision._box.match import Matcher
from vision._box.stored import MOST_CORRECTIONS, Example, LearnedBox
from vision._layout import Advice, Doubt, Layout, Outline, SeenSet, SeenTile
from vision._nets.classify import Classifier, Guesses, close_look, quick_look
from vision._nets.crops import KEPT_CROP, KEPT_TILE, straighten
from vision._nets.find import Finder, Found
from vision._nets.nets import Net
from vision._photo.loading import Photo
from vision._read.advice import advise
from vision._read.ends import HAND, are_cut, end_doubt, open_ends
from vision._read.group import Row, group, sideways
from vision._read.naming import inks_compared, likeliest, tile_chances, with_neighbours
from vision._read.ocr import with_second_opinion
from vision._read.overlooked import overlooked
from vision._read.plausible import tile_chance
from vision._read.view import View
from vision._shapes import Array, corners, sizes, turned

#: A tile at least this likely is not asked about.
SURE = 0.9
#: Chances that a candidate is a face-up tile: shown as one; near enough to cast doubt on a set.
SHOWN, GHOST = 0.5, 0.1
#: A cut tile less likely than this is not named: too little of its number shows.
CUT_SHOWN = 0.8
#: Learned boxes that a reader stays ready for.
BOXES_KEPT = 8
#: The share of the picture that a hand must cover to count.
HAND_SHARE = 0.004


class Reader:
    """Reads tiles in photos. It holds the networks: keep it, and use it on one thread at a time."""

    def __init__(self) -> None:
        self._finder, self._quick, close = Finder(Net("finder")), Net("reader"), Net("close")
        closely = partial(close_look, close)
        self._classifier = Classifier(partial(quick_look, self._quick), closely)
        self._thorough = Classifier(closely, closely)
        self._adapter = lru_cache(BOXES_KEPT)(partial(Adapter, close))
        self._matcher = lru_cache(BOXES_KEPT)(Matcher)

    def read(
        self,
        photo: Photo,
        *,
        inks: Collection[Ink] | None = None,
        area: Outline | None = None,
        box: LearnedBox | None = None,
        ocr: bool = False,
    ) -> Layout:
        """The sets in `photo`.

        `inks` are those to expect, by default the learned box's or else all; a tile in another ink
        is never sure. With `area`, a polygon in the photo's pixels, nothing outside it is read.
        With `ocr`, Tesseract is asked about unsure numbers if it is installed; too slow for video.
        """
        view = View(photo, area)
        found = self._finder.find(view.pixels)
        covered = bool((found.hands > HAND).mean() > HAND_SHARE)
        if not len(found.frames):
            return Layout((), advise(view.pixels, found.frames), covered)
        look = self._adapter(box) if box else None
        classifier = Classifier(look, look) if look else self._classifier
        found, guesses = _classified(classifier, view.pixels, found)
        if box:
            guesses = self._matcher(box).compare(view.pixels, guesses, found.scores)
        table = _Table(view, found, guesses, inks or (box.inks if box else tuple(Ink)), ocr)
        return Layout(table.sets(), table.advice, covered)

    def learn(self, photo: Photo) -> Learning:
        """Learn a box from its tiles laid out: a row for each ink, and the jokers below.

        Each row runs from 1 to 10 or 13. Raises LearnError unless there are four rows, or eight.
        """
        found = self._finder.find(photo.pixels)
        if not len(found.frames):
            raise LearnError(0)
        found, guesses = _classified(self._thorough, photo.pixels, found)
        is_tile = tile_chance(found.scores, guesses)
        tiles = replace(guesses, is_tile=is_tile).only(is_tile > GHOST)
        return learn(self._quick, photo.pixels, tiles)

    def correct(self, box: LearnedBox, photo: Photo, outline: Outline, tile: Tile) -> LearnedBox:
        """The box, having also learned that the tile at a reading's `outline` is `tile`."""
        frames = View(photo, None).from_photo(outline)
        if tile.number > box.highest or not (tile.is_joker or tile.ink in box.inks):
            raise ValueError(f"This box has no {tile}.")
        guesses = self._thorough.classify(photo.pixels, frames)
        upright = turned(guesses.frames, guesses.symbols[:, tile.number].argmax(axis=1))
        example = Example.of(tile, straighten(photo.pixels, upright, KEPT_CROP, KEPT_TILE)[0])
        return replace(box, corrections=(*box.corrections, example)[-MOST_CORRECTIONS:])


def _classified(classifier: Classifier, pixels: Array, found: Found) -> tuple[Found, Guesses]:
    """The candidates and what they show, with more of them where the finder may have erred."""
    guesses = classifier.classify(pixels, found.frames)
    frames, scores = overlooked(found, guesses)
    if len(frames):
        guesses += classifier.classify(pixels, frames)
    return replace(found, frames=guesses.frames, scores=np.append(found.scores, scores)), guesses


def _with_jokers_in_line(tiles: Guesses) -> Guesses:
    """A round joker on a square tile has no top, so it takes the way of the row that it lies in."""
    turn = sideways(tiles.frames) & (tiles.symbols[:, 0].sum(axis=1) > 0.5)
    symbols = np.where(
        turn[:, None, None], tiles.symbols.mean(axis=2, keepdims=True), tiles.symbols
    )
    return replace(tiles, frames=turned(tiles.frames, turn.astype(int)), symbols=symbols)


class _Table:
    """The candidates of one photo on their way to sets."""

    def __init__(
        self, view: View, found: Found, guesses: Guesses, inks: Collection[Ink], ocr: bool
    ) -> None:
        self._view, self._found, self._inks = view, found, inks
        is_tile = tile_chance(found.scores, guesses)
        cut = are_cut(view, guesses.frames)
        legible = tile_chances(guesses.symbols, guesses.inks, inks).max(axis=1) > CUT_SHOWN
        shown = (is_tile > SHOWN) & (legible | ~cut)
        self._ghosts = guesses.frames[~shown & (is_tile > GHOST), :, 2]
        tiles, self._is_tile, self._cut = guesses.only(shown), is_tile[shown], cut[shown]
        tiles = _with_jokers_in_line(tiles)
        symbols = with_second_opinion(view.pixels, tiles) if ocr else tiles.symbols
        self._guesses = replace(tiles, symbols=symbols, inks=inks_compared(tiles, inks))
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
