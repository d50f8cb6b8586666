"""Names the tiles of a box that is laid out: a row for each ink, in order, and the jokers below."""

from dataclasses import dataclass
from itertools import combinations, permutations
from statistics import median_high

import numpy as np

from engine import JOKER, Ink, Tile
from vision._box.stored import Example, LearnedBox
from vision._nets import nets
from vision._nets.classify import Guesses, network_scores, softmax, unit_length
from vision._nets.crops import KEPT_CROP, KEPT_TILE, straighten
from vision._read.group import lines
from vision._shapes import Array, turned

#: Tiles in the shortest row that counts as an ink's, and inks in a box.
SHORTEST_ROW, INKS_IN_BOX = 7, 4
#: The most that one misread tile counts against a way of numbering its row.
FLOOR = 0.01
#: Cosine likeness by which a tile must look more like another column to be called misplaced.
MARGIN = 0.12
#: A chance that leaves no doubt.
CERTAIN = 0.9


class LearnError(ValueError):
    """The photo does not show a row for each of four inks. `rows` says how many it shows."""

    def __init__(self, rows: int) -> None:
        super().__init__(f"Found {rows} full rows of tiles; lay out one row for each of four inks.")
        self.rows = rows


@dataclass(frozen=True, slots=True)
class Learning:
    """A learned box, and the tiles that were left out of it."""

    box: LearnedBox
    missing: tuple[Tile, ...]
    #: Tiles in whose place another one lies.
    misplaced: tuple[Tile, ...]


@dataclass
class _Laid:
    """One tile of the layout: where it lies says what it should be."""

    row: int
    number: int
    frame: Array


def learn(reader: nets.Net, pixels: Array, guesses: Guesses) -> Learning:
    rows = [row for row in lines(guesses.frames) if len(row) >= SHORTEST_ROW]
    if len(rows) not in (INKS_IN_BOX, 2 * INKS_IN_BOX):
        raise LearnError(len(rows))
    highest = 13 if median_high(map(len, rows)) > 11 else 10
    laid = [
        tile for index, row in enumerate(rows) for tile in _numbered(guesses, index, row, highest)
    ]
    scores = _set_upright(reader, pixels, laid)
    in_row = np.array([tile.row for tile in laid])
    ink_chances = softmax(scores[:, nets.INK_SCORES])
    inks = _name_inks([ink_chances[in_row == index] for index in range(len(rows))])
    wrong = _wrong_number(laid, scores) | _wrong_ink(in_row, ink_chances, inks)
    named = [(Tile(inks[tile.row], tile.number), tile.frame) for tile in laid]
    misplaced = {tile for (tile, _), out in zip(named, wrong, strict=True) if out}
    named = [pair for pair, out in zip(named, wrong, strict=True) if not out]
    features = network_scores(reader, straighten(pixels, guesses.frames))[:, nets.FEATURES]
    named += [(JOKER, frame) for frame in _jokers(guesses, unit_length(features), rows, laid)]
    crops = straighten(pixels, np.array([frame for _, frame in named]), KEPT_CROP, KEPT_TILE)
    examples = [Example.of(tile, crop) for (tile, _), crop in zip(named, crops, strict=True)]
    whole = [Tile(ink, n) for ink in Ink if ink in inks for n in range(1, highest + 1)] + [JOKER]
    examples.sort(key=lambda example: whole.index(example.tile))
    seen = {example.tile for example in examples} | misplaced
    return Learning(
        LearnedBox(tuple(examples)),
        missing=tuple(tile for tile in whole if tile not in seen),
        misplaced=tuple(tile for tile in whole if tile in misplaced),
    )


def _numbered(guesses: Guesses, index: int, row: list[int], highest: int) -> list[_Laid]:
    """The likeliest way to give the row rising numbers, from either end, with some left out."""
    fit = np.log(guesses.symbols.sum(axis=2) + FLOOR)
    count = min(len(row), highest)
    options = [
        (list(tiles[start : start + count]), list(numbers))
        for tiles in (row, row[::-1])
        for start in range(len(row) - count + 1)
        for numbers in combinations(range(1, highest + 1), count)
    ]
    tiles, numbers = max(options, key=lambda option: fit[option].sum())
    frames = guesses.frames[tiles]
    rightwards = frames[-1, :, 2] - frames[0, :, 2]
    return [
        _Laid(index, number, _facing(frame, rightwards))
        for number, frame in zip(numbers, frames, strict=True)
    ]


def _facing(frame: Array, rightwards: Array) -> Array:
    options = turned(np.array([frame] * 4), np.arange(4))
    along = options[:, :, 0] @ rightwards / np.linalg.norm(options[:, :, 0], axis=1)
    return np.asarray(options[along.argmax()])


def _set_upright(reader: nets.Net, pixels: Array, laid: list[_Laid]) -> Array:
    """Turn the tiles that plainly lie upside down, and give every tile's scores."""
    frames = np.array([tile.frame for tile in laid])
    both = np.concatenate([frames, turned(frames, 2)])
    as_laid, flipped = np.split(network_scores(reader, straighten(pixels, both)), 2)
    numbers = np.array([tile.number for tile in laid])
    chances = softmax(flipped[:, : nets.FACE_DOWN])[np.arange(len(laid)), 4 * numbers]
    # A whole row may run from right to left. Otherwise only the odd one out in a column is turned.
    rows = np.array([tile.row for tile in laid])
    turn = np.array([np.median(chances[rows == row]) > 0.5 for row in rows])
    chances = np.where(
        turn, softmax(as_laid[:, : nets.FACE_DOWN])[np.arange(len(laid)), 4 * numbers], chances
    )
    turn ^= (chances > CERTAIN) & np.array(
        [np.median(chances[numbers == n]) < 0.5 for n in numbers]
    )
    for index in np.flatnonzero(turn):
        laid[index].frame = turned(laid[index].frame, 2)
    return np.where(turn[:, None], flipped, as_laid)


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


def _wrong_number(laid: list[_Laid], scores: Array) -> Array:
    """Tiles that read as another number and look more like that column than like their own."""
    numbers = np.array([tile.number for tile in laid])
    features = unit_length(scores[:, nets.FEATURES])
    likeness = features @ features.T
    reads = softmax(scores[:, : nets.FACE_DOWN]).reshape(-1, nets.SYMBOLS, 4).sum(axis=2)
    wrong = np.zeros(len(laid), bool)
    for index, (number, read) in enumerate(zip(numbers, reads.argmax(axis=1), strict=True)):
        others = np.arange(len(laid)) != index
        own, other = (likeness[index, others & (numbers == n)] for n in (number, read))
        if read != number and reads[index, number] < 1 - CERTAIN and len(own):
            wrong[index] = np.median(own) + MARGIN < (np.median(other) if len(other) else 0.7)
    return wrong


def _wrong_ink(rows: Array, chances: Array, inks: list[Ink]) -> Array:
    """Tiles that are certainly in another row's ink, where their own row mostly is not."""
    read = chances.argmax(axis=1)
    odd = [
        nets.INKS[ink] in set(inks) - {inks[row]} and (read[rows == row] == ink).mean() < 0.25
        for row, ink in zip(rows, read, strict=True)
    ]
    return np.asarray(np.array(odd) & (chances.max(axis=1) > CERTAIN))


def _jokers(
    guesses: Guesses, features: Array, rows: list[list[int]], laid: list[_Laid]
) -> list[Array]:
    """At most two tiles outside the rows: those that look least like one of the numbers."""
    used = np.array([tile.frame[:, 2] for tile in laid])
    apart = np.linalg.norm(guesses.frames[:, None, :, 2] - used, axis=2).min(axis=1) > 1
    joker = guesses.symbols[:, 0].sum(axis=1)
    # Any pattern in a tablecloth looks more like a joker than like a number.
    likely = apart & (guesses.is_tile > 0.5)
    spare = [int(index) for index in np.lexsort([-guesses.is_tile, joker < 0.5]) if likely[index]]
    beyond_rows = [index for index in spare if not any(index in row for row in rows)]
    # With more tiles lying about than a box has jokers, only looks can tell which they are.
    if len(beyond_rows) > 2:
        beyond_rows = []
    likeness = features @ features[~apart].T
    novel = likeness.max(axis=1) < 0.85
    chosen = [i for i in spare if joker[i] > 0.5 or (i in beyond_rows and novel[i])][:2]
    return [_facing(guesses.frames[index], laid[0].frame[:, 0]) for index in chosen]
