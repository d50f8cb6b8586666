"""From the candidates of one photo to its sets, each with how sure it is."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from engine import Ink
from vision._layout import Advice, Doubt, Layout, Outline, SeenSet, SeenTile
from vision._nets.classify import Guesses
from vision._nets.find import CLEAR, Found
from vision._nets.lids import printed_odds
from vision._read.advice import advise
from vision._read.ends import Surroundings, are_cut, gaps_in, in_glare, open_ends
from vision._read.group import Chain, group
from vision._read.naming import inks_compared, likeliest, tile_chances, with_neighbours
from vision._read.ocr import with_second_opinion
from vision._read.plausible import tile_chance
from vision._read.view import View
from vision._shapes import Array, corners, moved, sizes, turned

#: A tile at least this likely is not asked about.
SURE = 0.9
#: Chances that a candidate is a face-up tile: shown as one; near enough to cast doubt on a set.
SHOWN, GHOST = 0.5, 0.2
#: The product of both networks' chances from which a tile is clear with no other in view.
PLAIN_ALONE = 0.84
#: A tile this likely is clear too, if its number is so plain.
LIKELY, PLAIN_NUMBER = 0.8, 0.98
#: A cut tile less likely than this is not named: too little of its number shows.
CUT_SHOWN = 0.8
#: A row is asked about from these mean log odds of being printed on a lid. It is still shown, since
#: real tiles may lie on a lid or a book.
PRINTED = 1.5
#: No box has more jokers, so where more are seen, some are something else.
MOST_JOKERS = 2
#: A box is new if so many of its tiles in view, and this share of them, show no number.
NEW_TILES, NEW_SHARE = 3, 0.3
#: It is also new if at least so many are this strange on average: the reader then takes half an 8
#: for a sure 3. Real and plain tiles lie near -12, and nine decorated boxes in ten below the limit.
STRANGE_TILES, STRANGE = 6, -7.1


class Candidates:
    """The candidates of one photo on their way to sets."""

    def __init__(
        self,
        view: View,
        found: Found,
        guesses: Guesses,
        hidden: Array,
        inks: Collection[Ink],
        ocr: bool,
    ) -> None:
        """`hidden` are the frames of faces that show too little to be read."""
        self._view, self._inks = view, inks
        is_tile, cut = tile_chance(found, guesses), are_cut(view, guesses.frames)
        legible = tile_chances(guesses.symbols, guesses.inks, inks).max(axis=1)
        named = (legible * (1 - guesses.unknown) > CUT_SHOWN) | ~cut
        # A picture with no clear tile may show anything.
        clear = (is_tile > SURE) | (guesses.is_tile * found.scores > PLAIN_ALONE)
        clear |= (is_tile > LIKELY) & (guesses.is_tile * guesses.best_number > PLAIN_NUMBER)
        shown = named & (is_tile > SHOWN) & clear.any()
        backs = ~shown & (guesses.is_back > SHOWN) & (found.backs > GHOST) & (found.scores > CLEAR)
        self._backs = guesses.frames[backs]
        ghosts = np.concatenate([guesses.frames[~shown & (is_tile > GHOST)], hidden])
        self._around = Surroundings(view, found, ghosts, self._backs)
        tiles, self._cut = guesses.only(shown), cut[shown]
        self._trust = is_tile[shown] * (1 - tiles.unknown)
        symbols = with_second_opinion(view.pixels, tiles) if ocr else tiles.symbols
        self._guesses = replace(tiles, symbols=symbols, inks=inks_compared(tiles, inks))
        lit = ~in_glare(view, tiles.frames)
        new = _is_new(tiles.only(lit), len(lit))
        self._advice = advise(view.pixels, tiles.frames) + (Advice.NEW_BOX,) * new
        # Whatever is not recognised looks most like a joker, which would make any set valid.
        jokers = _like_jokers(tiles) & lit
        self._trust[new | (jokers & (jokers.sum() > MOST_JOKERS))] = 0

    def layout(self, covered: bool, mirrored: bool) -> Layout:
        frames, backs = self._guesses.frames, self._outlines(self._backs)
        if not len(frames):
            return Layout((), self._advice, covered, backs)
        line = 1.5 * float(np.median(sizes(frames)))
        top = frames[:, 1, 2].min()

        def reading_order(chain: Chain) -> tuple[float, float]:
            x, y = frames[chain.members, :, 2].mean(axis=0)
            return round((y - top) / line), x

        chains = sorted(group(frames), key=reading_order)
        sets = tuple(map(SeenSet, self._rows(chains, mirrored), self._doubts(chains)))
        printed = printed_odds(self._view.pixels, frames)
        sets = tuple(
            _all_unsure(row) if printed[chain.members].mean() > PRINTED else row
            for row, chain in zip(sets, chains, strict=True)
        )
        if not any(seen.sure and not seen.tile.is_joker for row in sets for seen in row.tiles):
            # With no number to show that these are tiles of the game, a joker may be any picture.
            sets = tuple(map(_all_unsure, sets))
        blinded = self._blinded(
            [c.members for c, row in zip(chains, sets, strict=True) if not row.sure]
        )
        return Layout(sets, self._advice + (Advice.GLARE,) * blinded, covered, backs, mirrored)

    def _blinded(self, rows: list[list[int]]) -> bool:
        if not rows:
            return False
        frames = self._guesses.frames
        ends, steps = open_ends(frames, rows)
        places = [
            *(frames[row] for row in rows),
            gaps_in(frames, rows)[0],
            moved(frames[ends], steps),
        ]
        return bool(in_glare(self._view, np.concatenate(places)).any())

    def _outlines(self, frames: Array) -> tuple[Outline, ...]:
        quads = corners(self._view.in_photo(frames)).tolist()
        return tuple(tuple((x, y) for x, y in quad) for quad in quads)

    def _rows(self, chains: list[Chain], mirrored: bool) -> list[tuple[SeenTile, ...]]:
        """Each chain's tiles, from its own left."""
        frames, symbols, orders = self._guesses.frames, self._guesses.symbols.copy(), []
        for row in (chain.members for chain in chains):
            symbols[row], right = with_neighbours(frames[row], symbols[row])
            backwards = (frames[row[-1], :, 2] - frames[row[0], :, 2]) @ right < 0
            orders.append(row[::-1] if backwards != mirrored else row)
        chances = tile_chances(symbols, self._guesses.inks, self._inks)
        upright = turned(frames, symbols.reshape(len(symbols), -1).argmax(axis=1) % 4)
        each = enumerate(zip(chances, self._outlines(upright), strict=True))
        tiles = [self._tile(index, *one) for index, one in each]
        return [tuple(tiles[index] for index in order) for order in orders]

    def _tile(self, index: int, chances: Array, outline: Outline) -> SeenTile:
        tile, alternatives = likeliest(chances, self._inks)
        ink_known = tile.ink in self._inks and Advice.NO_COLOUR not in self._advice
        sure = chances.max() * self._trust[index] >= SURE and (tile.is_joker or ink_known)
        return SeenTile(tile, bool(sure), outline, alternatives, bool(self._cut[index]))

    def _doubts(self, chains: list[Chain]) -> list[Doubt | None]:
        frames, rows = self._guesses.frames, [chain.members for chain in chains]
        ends, steps = open_ends(frames, rows)
        at_ends = self._around.doubts(frames[ends], steps, self._guesses.faces[ends])
        gaps, in_row = gaps_in(frames, rows)
        blinded = in_row[in_glare(self._view, gaps)].tolist()

        def doubt(index: int, chain: Chain) -> Doubt | None:
            if self._cut[chain.members].any():
                return Doubt.EDGE
            if at_an_end := at_ends[2 * index] or at_ends[2 * index + 1]:
                return at_an_end
            if index in blinded:
                return Doubt.HIDDEN
            return Doubt.GAP if chain.unclear else None

        return [doubt(*one) for one in enumerate(chains)]


def _like_jokers(tiles: Guesses) -> Array:
    return np.asarray((tiles.numbered < 0.5) & (tiles.unknown < 0.5))


def _is_new(tiles: Guesses, in_view: int) -> bool:
    """Whether a box must be learned, by those of its tiles that are not in glare."""
    if len(tiles.frames) >= STRANGE_TILES and tiles.strangeness.mean() > STRANGE:
        return True
    jokers = _like_jokers(tiles).sum()
    unread = (tiles.numbered < 0.5).sum() - jokers * (jokers <= MOST_JOKERS)
    return bool(unread >= max(NEW_TILES, NEW_SHARE * in_view))


def _all_unsure(row: SeenSet) -> SeenSet:
    return replace(row, tiles=tuple(replace(seen, sure=False) for seen in row.tiles))
