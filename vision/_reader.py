"""The pipeline: find, straighten and read, group, and say how sure."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache, partial

import cv2
import numpy as np

from engine import Ink, Tile
from vision._box.adapt import Adapter
from vision._box.correct import contradicted, with_correction
from vision._box.learn import LearnError, Learning, count_up, learn
from vision._box.prints import Prints
from vision._box.stored import Example, LearnedBox
from vision._layout import Doubt, Layout, Outline
from vision._nets import nets
from vision._nets.classify import Classifier, Guesses
from vision._nets.crops import KEPT_CROP, KEPT_TILE, straighten
from vision._nets.find import CLEAR, Finder, Found
from vision._photo.loading import Photo
from vision._read.advice import advise
from vision._read.ends import HAND
from vision._read.plausible import SAME_PLACE, tile_chance
from vision._read.refit import half_hidden, refitted
from vision._read.table import GHOST, MOST_JOKERS, SURE, Candidates
from vision._read.view import View
from vision._shapes import Array, distinct, turned

#: Learned boxes that a reader stays ready for.
BOXES_KEPT = 8
#: The share of the picture that a hand must cover to count.
HAND_SHARE = 0.004
#: The chance of a symbol from which the network can tell which way up it would lie.
SOME_SIGN = 1e-4
#: Unclear tiles after a glance that get a second try. With more, the whole photo is read anew.
FEW_UNCLEAR = 3
#: Pixels from which a glance is at half the size. The least tile that it takes still fills a crop.
HALVED_FROM = 2_800_000


class Reader:
    """Reads tiles in photos. It holds the networks: keep it, and use it on one thread at a time."""

    def __init__(self, threads: int = nets.THREADS) -> None:
        self._finder = Finder(nets.Net("finder", threads=threads))
        self._general = Classifier.load(threads=threads)
        self._classifier = lru_cache(BOXES_KEPT)(partial(_adapted, self._general))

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
        view, classifier = View(photo, area), self._classifier(box)
        inks = inks or (box.inks if box else tuple(Ink))
        if layout := self._at_a_glance(classifier, _for_a_glance(photo, area, view), inks):
            return layout
        found = self._finder.find(view.pixels)
        if not len(found.frames):
            return Layout((), advise(view.pixels, found.frames), _is_covered(found))
        found, guesses, mirrored = _looked_at(classifier, view.pixels, found)
        return _layout(classifier, view, found, guesses, mirrored, inks, ocr)

    def _at_a_glance(
        self, classifier: Classifier, view: View, inks: Collection[Ink]
    ) -> Layout | None:
        """The reading of a plain table, in half the time. None if that leaves a doubt."""
        found = self._finder.glance(view.pixels)
        if found is None or not len(found.frames):
            return None
        found, guesses, mirrored = _looked_at(replace(classifier, hasty=True), view.pixels, found)
        unclear = (guesses.is_tile > GHOST) & (guesses.legible < SURE)
        if unclear.sum() > FEW_UNCLEAR:
            return None
        guesses = classifier.reconsidered(view.pixels, guesses, unclear, mirrored)
        layout = _layout(classifier, view, found, guesses, mirrored, inks, ocr=False)
        return layout if _leaves_no_doubt(layout, inks) else None

    def learn(self, photo: Photo) -> Learning:
        """Learn a box from its tiles laid out: a row for each ink, and the jokers below.

        Each row runs from 1 to 10 or 13. Face-down tiles that lie about are learned as its backs.
        Raises LearnError unless there are four rows, or eight.
        """
        pixels, found = photo.pixels, self._finder.find(photo.pixels)
        if not len(found.frames):
            raise LearnError(0)
        found, guesses, mirrored = _looked_at(self._general, pixels, found)
        if mirrored:
            # Marks that are no digits may lean towards a mirror, and read no better in one.
            pixels = np.ascontiguousarray(pixels[:, :: -1 if count_up(guesses) else 1])
            found, guesses, _ = _looked_at(self._general, pixels, self._finder.find(pixels), False)
        is_tile = tile_chance(found, guesses)
        tiles = replace(guesses, is_tile=is_tile).only((is_tile > GHOST) | (found.scores > CLEAR))
        return learn(self._general.close, pixels, tiles.only(distinct(tiles.frames, SAME_PLACE)))

    def correct(
        self, box: LearnedBox, photo: Photo, outline: Outline, tile: Tile, *, confirmed: bool = True
    ) -> LearnedBox:
        """The box, having also learned that the tile at a reading's `outline` is `tile`.

        Unless it is `confirmed`, a correction that the set-up photo plainly contradicts is kept
        last in `corrections` with what it `contradicts`, and no reading heeds it.
        """
        frames = View(photo, None).from_photo(outline)
        if tile.number > box.highest or not (tile.is_joker or tile.ink in box.inks):
            raise ValueError(f"This box has no {tile}.")
        by_set_up = self._classifier(box.without_corrections())
        # One tile alone cannot tell whether the camera is mirrored.
        everything = np.concatenate([frames, self._finder.find(photo.pixels).frames])
        guesses, mirrored = by_set_up.classify(photo.pixels, everything)
        guesses = guesses.only(np.arange(1))
        turns = guesses.symbols[0, tile.number]
        upright = turned(guesses.frames, int(turns.argmax()) * (turns.sum() > SOME_SIGN))
        crop = straighten(photo.pixels, upright, KEPT_CROP, KEPT_TILE)[0]
        example = Example.of(tile, crop[:, ::-1] if mirrored else crop)
        if not confirmed:
            example = replace(example, contradicts=contradicted(box, guesses, tile))
        return with_correction(self._general.close, box, example)


def _for_a_glance(photo: Photo, area: Outline | None, view: View) -> View:
    if view.pixels[..., 0].size < HALVED_FROM:
        return view
    half = [max(1, side // 2) for side in photo.pixels.shape[1::-1]]
    pixels: Array = cv2.resize(photo.pixels, half)
    return View(replace(photo, pixels=pixels), area)


def _layout(
    classifier: Classifier,
    view: View,
    found: Found,
    guesses: Guesses,
    mirrored: bool,
    inks: Collection[Ink],
    ocr: bool,
) -> Layout:
    settle = partial(classifier.settle, view.pixels, mirrored=mirrored)
    hidden = half_hidden(view.pixels, found, guesses, settle)
    candidates = Candidates(view, found, guesses, hidden, inks, ocr and not mirrored)
    return candidates.layout(_is_covered(found), mirrored)


def _is_covered(found: Found) -> bool:
    return bool((found.hands > HAND).mean() > HAND_SHARE)


def _leaves_no_doubt(layout: Layout, inks: Collection[Ink]) -> bool:
    """Aside from what no further look lifts: the picture's edge, or the tiles of another box."""
    tiles = [seen for row in layout.sets for seen in row.tiles]
    too_many = sum(seen.tile.is_joker for seen in tiles) > MOST_JOKERS
    asked = (seen.tile for seen in tiles if not (seen.sure or seen.cut))
    misread = any(not too_many if tile.is_joker else tile.ink in inks for tile in asked)
    whole = all(row.doubt in (None, Doubt.EDGE) for row in layout.sets)
    return bool(tiles) and whole and not misread


def _looked_at(
    classifier: Classifier, pixels: Array, found: Found, mirrored: bool | None = None
) -> tuple[Found, Guesses, bool]:
    guesses, mirrored = classifier.classify(pixels, found.frames, mirrored)
    found, guesses = refitted(
        pixels,
        found,
        guesses,
        lambda frames: classifier.settle(pixels, frames, mirrored),
        lambda frames: classifier.classify(pixels, frames, mirrored)[0],
    )
    return found, guesses, mirrored


def _adapted(general: Classifier, box: LearnedBox | None) -> Classifier:
    if box is None:
        return general
    quick, close = Adapter(general.quick, box, mirrors=True), Adapter(general.close, box)
    return Classifier(quick, close, Prints(box))
