"""Names the tiles of a box that is laid out: a row for each ink, in order, and the jokers below.

Where a tile lies says what it is, so its mark need not be one that the network can read.
"""

from dataclasses import dataclass
from itertools import combinations, permutations
from statistics import median_high

import numpy as np

from engine import JOKER, Ink, Tile
from vision._box.stored import Example, LearnedBox, as_jpeg
from vision._nets import nets
from vision._nets.classify import Guesses, Look, same_odds, softmax
from vision._nets.crops import KEPT_CROP, KEPT_TILE, straighten
from vision._read.group import lines
from vision._shapes import Array, turned

#: Tiles in the shortest row that counts as an ink's, inks and jokers in a box, and backs kept.
SHORTEST_ROW, INKS_IN_BOX, JOKERS_IN_BOX, MOST_BACKS = 7, 4, 2, 6
#: Added to a number's chance, which bounds what a misread tile counts against a way of numbering
#: its row. In marks that are no digits, what the network reads is mostly chance.
FLOOR, NO_DIGITS_FLOOR = 0.01, 1.0
#: Log odds for each tile that a row counts up from the picture's left, and not from its right.
FROM_THE_LEFT = 0.3
#: Log odds by which a tile must look more like another column than its own to be misplaced.
MISPLACED = 5.0
#: Log odds of the same drawing from which two tiles are alike.
ALIKE = 3.0
#: A frame whose width or height is off by this factor from so many around it is no whole tile.
MISSHAPEN, AROUND = 1.35, 15
#: Log odds against each number by which a step along a row differs from the tiles that would fit.
OFF_STEP = 2.0
#: A line with a smaller share of faces may be no ink's row.
FEW_FACES = 0.35
#: A line too many is none if it has so many tiles fewer than any other.
SHORTER = 2
#: A chance that leaves no doubt.
CERTAIN = 0.9


class LearnError(ValueError):
    """The photo does not show a row for each of four inks. `rows` says how many it shows.

    With `alike`, the rows are there but their numbers or inks cannot be told apart.
    """

    def __init__(self, rows: int, alike: bool = False) -> None:
        cause = "that look alike" if alike else "of tiles"
        super().__init__(f"Found {rows} full rows {cause}; lay out one row for each of four inks.")
        self.rows, self.alike = rows, alike


@dataclass(frozen=True, slots=True)
class Learning:
    """A learned box, and the tiles that were left out of it."""

    box: LearnedBox
    missing: tuple[Tile, ...]
    #: Tiles in whose place another one lies.
    misplaced: tuple[Tile, ...]


@dataclass(frozen=True)
class _Laid:
    """The tiles of the rows, one entry each: the candidate, its row, its number and its frame."""

    candidates: Array
    rows: Array
    numbers: Array
    frames: Array


def learn(look: Look, pixels: Array, guesses: Guesses) -> Learning:
    """`guesses` are of tiles, face up or down."""
    guesses = guesses.only(_are_whole(guesses.frames))
    rows = _long_lines(guesses.frames)
    too_many = len(rows) not in (INKS_IN_BOX, 2 * INKS_IN_BOX)
    rows = [row for row in rows if not _are_spare(guesses.only(np.array(row)), too_many)]
    if len(rows) % INKS_IN_BOX == 1 and len(rows) > 1:  # jokers and backs may make a short one
        shortest, *others = sorted(rows, key=len)
        if len(shortest) + SHORTER <= len(others[0]):
            rows.remove(shortest)
    if len(rows) not in (INKS_IN_BOX, 2 * INKS_IN_BOX):
        raise LearnError(len(rows))
    # Marks that are no digits can pass for backs.
    blank = (guesses.is_back > guesses.is_tile) & count_up(guesses)
    faces = (_trimmed(row, blank, SHORTEST_ROW) for row in rows)
    highest = 13 if median_high(map(len, faces)) > 11 else 10
    rows = [_trimmed(row, blank, highest) for row in rows]
    laid = _numbered(guesses, rows, highest)
    frames, seen = _set_upright(look, pixels, laid)
    ink_chances = softmax(seen[:, nets.INK_SCORES])
    inks = _name_inks([ink_chances[laid.rows == index] for index in range(len(rows))])
    row_inks = np.array([nets.INKS.index(inks[row]) for row in laid.rows])
    if _all_alike(seen[:, nets.SHADE], row_inks) or _all_alike(seen[:, nets.DRAWING], laid.numbers):
        raise LearnError(len(rows), alike=True)
    wrong = _out_of_place(seen[:, nets.DRAWING], laid.numbers)
    wrong |= _out_of_place(seen[:, nets.SHADE], row_inks)
    if any(wrong[laid.numbers == number].mean() > 0.5 for number in set(laid.numbers)):
        raise LearnError(len(rows), alike=True)  # every such tile would be read as another
    tiles = [Tile(inks[row], int(n)) for row, n in zip(laid.rows, laid.numbers, strict=True)]
    misplaced = {tile for tile, out in zip(tiles, wrong, strict=True) if out}
    jokers, backs = _spares(look, pixels, guesses, laid, seen[:, nets.DRAWING])
    named = [tile for tile, out in zip(tiles, wrong, strict=True) if not out] + [JOKER] * len(
        jokers
    )
    crops = straighten(
        pixels, np.concatenate([frames[~wrong], jokers, backs]), KEPT_CROP, KEPT_TILE
    )
    examples = [Example.of(tile, crop) for tile, crop in zip(named, crops, strict=False)]
    whole = [Tile(ink, n) for ink in Ink if ink in inks for n in range(1, highest + 1)] + [JOKER]
    examples.sort(key=lambda example: whole.index(example.tile))
    return Learning(
        LearnedBox(tuple(examples), backs=tuple(map(as_jpeg, crops[len(named) :]))),
        missing=tuple(tile for tile in whole if tile not in {*named, *misplaced}),
        misplaced=tuple(tile for tile in whole if tile in misplaced),
    )


def count_up(guesses: Guesses) -> bool:
    """Whether the network reads most of a box's numbers, as it does not in other marks."""
    read = guesses.symbols.sum(axis=2) * (guesses.is_tile * (1 - guesses.unknown))[:, None]
    return bool(((read[:, 1:] > CERTAIN).sum(axis=0) >= INKS_IN_BOX / 2).sum() >= SHORTEST_ROW)


def _are_whole(frames: Array) -> Array:
    """Whether each has the shape of those around it."""
    sides = np.sort(np.log(np.linalg.norm(frames[:, :, :2], axis=1)))
    nearest = np.linalg.norm(frames[:, None, :, 2] - frames[:, :, 2], axis=2).argsort()[:, :AROUND]
    usual = np.median(sides[nearest], axis=1) if len(frames) else sides
    return np.asarray(np.abs(sides - usual).max(axis=1) < np.log(MISSHAPEN))


def _long_lines(frames: Array) -> list[list[int]]:
    """The network may lay strange marks on their side, so all are also tried one way up."""
    angle = np.angle(np.sum((frames[:, 0, 0] + 1j * frames[:, 1, 0]) ** 4)) / 4
    ways = (np.array([np.cos(one), np.sin(one)]) for one in (angle, angle + np.pi / 2))
    alike = (np.reshape([_facing(one, way) for one in frames], frames.shape) for way in ways)
    options = ([row for row in lines(one) if len(row) >= SHORTEST_ROW] for one in (frames, *alike))
    return max(options, key=lambda rows: sum(len(row) ** 2 for row in rows))


def _are_spare(row: Guesses, too_many: bool) -> bool:
    """Whether a line is of backs, or of jokers and backs. Strange faces can pass for backs too."""
    alike = np.median(same_odds(row.drawings, row.drawings)) > ALIKE
    return bool((alike or too_many) and row.is_tile.mean() < FEW_FACES)


def _trimmed(row: list[int], blank: Array, least: int) -> list[int]:
    """Without blank tiles at its ends, as long as `least` stay: a faint number looks blank too."""
    while len(row) > least and (blank[row[0]] or blank[row[-1]]):
        row = row[:-1] if blank[row[-1]] else row[1:]
    return row


def _numbered(guesses: Guesses, rows: list[list[int]], highest: int) -> _Laid:
    """The fullest rows are numbered first, and show the others what each number looks like."""
    floor = FLOOR if count_up(guesses) else NO_DIGITS_FLOOR
    fit = np.log(guesses.symbols.sum(axis=2) * (1 - guesses.unknown[:, None]) + floor)
    alike = np.clip(same_odds(guesses.drawings, guesses.drawings), 0, ALIKE)
    looks, entries = np.zeros_like(fit), []
    for index in sorted(range(len(rows)), key=lambda index: abs(len(rows[index]) - highest)):
        tiles, numbers = _counted(fit + looks, guesses.frames, rows[index], highest)
        looks[:, numbers] = np.maximum(looks[:, numbers], alike[:, tiles])
        rightwards = guesses.frames[tiles[-1], :, 2] - guesses.frames[tiles[0], :, 2]
        entries += [
            (tile, index, number, _facing(guesses.frames[tile], rightwards))
            for tile, number in zip(tiles, numbers, strict=True)
        ]
    return _Laid(*map(np.array, zip(*entries, strict=True)))


def _counted(
    fit: Array, frames: Array, row: list[int], highest: int
) -> tuple[list[int], list[int]]:
    """The likeliest way to give the row rising numbers, from either end, with some left out."""
    count = min(len(row), highest)
    rightwards = row if frames[row[0], 0, 2] < frames[row[-1], 0, 2] else row[::-1]
    options = [
        (tiles[start : start + count], list(numbers), bonus)
        for tiles, bonus in ((rightwards, FROM_THE_LEFT * count), (rightwards[::-1], 0))
        for start in range(len(row) - count + 1)
        for numbers in combinations(range(1, highest + 1), count)
    ]
    step = np.median(np.linalg.norm(np.diff(frames[row, :, 2], axis=0), axis=1))

    def odds(option: tuple[list[int], list[int], float]) -> float:
        tiles, numbers, bonus = option
        steps = np.linalg.norm(np.diff(frames[tiles, :, 2], axis=0), axis=1) / step
        off = np.abs(np.diff(numbers) - steps.round()).sum()
        return float(fit[tiles, numbers].sum() + bonus - OFF_STEP * off)

    return max(options, key=odds)[:2]


def _facing(frame: Array, rightwards: Array) -> Array:
    options = turned(np.array([frame] * 4), np.arange(4))
    along = options[:, :, 0] @ rightwards / np.linalg.norm(options[:, :, 0], axis=1)
    return np.asarray(options[along.argmax()])


def _set_upright(look: Look, pixels: Array, laid: _Laid) -> tuple[Array, Array]:
    """The frames, turned where they plainly lie upside down, and the network's rows for them."""
    both = np.concatenate([laid.frames, turned(laid.frames, 2)])
    as_laid, flipped = np.split(look(straighten(pixels, both)), 2)

    def upright(rows: Array) -> Array:
        return np.asarray(softmax(rows[:, : nets.FACE_DOWN])[range(len(rows)), 4 * laid.numbers])

    # A whole row may run from right to left. Otherwise only the odd one out in a column is turned.
    chances = upright(flipped)
    turn = np.array([np.median(chances[laid.rows == row]) > 0.5 for row in laid.rows])
    chances = np.where(turn, upright(as_laid), chances)
    odd = np.array([np.median(chances[laid.numbers == n]) < 0.5 for n in laid.numbers])
    turn ^= (chances > CERTAIN) & odd
    # Marks that are no digits have no top but that of their fellows.
    own, over = (np.where(way[:, None], flipped, as_laid)[:, nets.DRAWING] for way in (turn, ~turn))
    fellows = (laid.numbers[:, None] == laid.numbers) & ~np.eye(len(own), dtype=bool)
    better = same_odds(over, own) - same_odds(own, own) > ALIKE
    turn ^= (better & fellows).sum(axis=1) > np.maximum(fellows.sum(axis=1) / 2, 1)
    return turned(laid.frames, 2 * turn), np.where(turn[:, None], flipped, as_laid)


def _name_inks(rows: list[Array]) -> list[Ink]:
    """A different ink for each row, or for each pair of rows where both copies are laid out."""
    fit = np.array([np.log(chances + 1e-4).mean(axis=0) for chances in rows])
    copies = len(rows) // INKS_IN_BOX
    options = {
        order
        for inks in combinations(range(len(nets.INKS)), INKS_IN_BOX)
        for order in permutations(inks * copies)
    }
    orders = np.array(sorted(options))
    return [nets.INKS[i] for i in orders[fit[np.arange(len(rows)), orders].sum(axis=1).argmax()]]


def _likeness_to_kinds(features: Array, kinds: Array) -> tuple[Array, Array]:
    """Each tile's usual likeness to the others of its own kind, and to the nearest other kind."""
    odds, labels = same_odds(features, features), np.unique(kinds)
    own, other = np.zeros((2, len(kinds)))
    for index, kind in enumerate(kinds):
        fellows = np.delete(odds[index], index)[np.delete(kinds, index) == kind]
        own[index] = np.median(fellows) if len(fellows) else np.inf
        other[index] = max(np.median(odds[index, kinds == n]) for n in labels if n != kind)
    return own, other


def _out_of_place(features: Array, kinds: Array) -> Array:
    own, other = _likeness_to_kinds(features, kinds)
    return np.asarray((other > own + MISPLACED) & (other > 0))


def _all_alike(features: Array, kinds: Array) -> bool:
    """Whether most tiles look more like another column, or row, than like their own."""
    own, other = _likeness_to_kinds(features, kinds)
    return bool((other > own).mean() > 0.5)


def _spares(
    look: Look, pixels: Array, guesses: Guesses, laid: _Laid, drawings: Array
) -> tuple[Array, Array]:
    """The frames of the jokers and of some backs, from the tiles outside the rows."""
    spare = guesses.only(np.setdiff1d(range(len(guesses.frames)), laid.candidates))
    if not len(spare.frames):
        return spare.frames, spare.frames
    frames = np.array([_facing(frame, laid.frames[0, :, 0]) for frame in spare.frames])
    both = look(straighten(pixels, np.concatenate([frames, turned(frames, 2)])))[:, nets.DRAWING]
    own = both[: len(frames)]
    novel = same_odds(both, drawings).max(axis=1).reshape(2, -1).max(axis=0) < ALIKE
    # More alike than a box has jokers are backs, whatever is printed on them.
    many = (same_odds(own, own) > ALIKE).sum(axis=1) > JOKERS_IN_BOX
    is_joker = spare.symbols[:, 0].sum(axis=1) * (1 - spare.unknown) * spare.is_tile
    backs = novel & ((spare.is_back > 0.5) | (many & (spare.numbered < 0.5)))
    # With more tiles lying about than a box has jokers, only looks can tell which they are.
    faces = ~backs & (spare.is_tile > 0.5)
    jokers = faces & ((is_joker > 0.5) | (novel & ((faces & novel).sum() <= JOKERS_IN_BOX)))
    order = np.argsort(-is_joker, kind="stable")
    return frames[order[jokers[order]][:JOKERS_IN_BOX]], spare.frames[backs][:MOST_BACKS]
