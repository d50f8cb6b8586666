"""Asks the reading network what each candidate shows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib.resources.abc import Traversable

import numpy as np

from vision._nets import nets
from vision._nets.crops import face_colours, ink_colours, straighten
from vision._shapes import Array, places, turned

#: An answer needs no further look if its number and ink, or its being no face, is this likely.
SETTLED, DISMISSED = 0.98, 0.9
#: In haste, less will do among so many tiles whose mean `Guesses.strangeness` is below this.
SETTLED_IF_FAMILIAR, FAMILIAR_TILES, FAMILIAR = 0.94, 8, -8.0
#: A joker makes any set look right, so it always gets close looks. In haste one may reach this.
SETTLED_JOKER = 0.9
#: The chance that a tile lies upside down in its row.
FLIPPED = 0.03
#: A tile this likely one way up shows that way to those within so many widths of it in its row.
SHOWS_ITS_TOP, BESIDE = 0.9, 2.3
#: A frame that has slipped by more than this, in tile sizes, is looked at again.
SLIPPED = 0.12
#: What the first look, one from the likeliest top and one from the opposite side count for.
LOOK_SHARES = (0.35, 0.65, 0.7)
#: Training dwells on hard crops, which leaves the network too modest. So the scores of the symbols
#: are multiplied by this, where several looks went into them.
SURER = 1.3
#: The chance of a face that a rough frame needs at each look, less so much for each size it slips.
FACE_SHOWS, SLIP_COSTS = (0.02, 0.3, 0.9), 0.1
#: Crops in one call: more are slower each, as they no longer fit the processor's cache.
BATCH = 8
#: The log odds from which a picture is mirrored, and the most that one tile adds to them.
MIRROR_ODDS, MOST_MIRRORED = 8.0, 6.0
#: The least that each must add on average: an odd typeface leans a little, on every tile alike.
EACH_MIRRORED = 1.0
#: Log odds against a joker lying crosswise to where the finder, which sees its row, puts its top.
CROSSWISE_JOKER = 4.0
#: Log odds by which unknown marks are rarer in homes than in training.
RARELY_UNKNOWN = 1.2

#: For each crop, a row as `nets` describes it.
Look = Callable[[Array], Array]

_FLIP = np.diag([-1, 1, 1])
#: Training shows tiles upright more often than upside down, and the scores are freed of that.
_LEANING = np.tile([np.log(nets.TURN_SHARES[0] / nets.TURN_SHARES[2]), 0, 0, 0], nets.SYMBOLS)
_LEANING[[1, 3]] = CROSSWISE_JOKER


@dataclass(frozen=True)
class Guesses:
    """What the network makes of each candidate, one row each."""

    #: Turned so that the likeliest top is up.
    frames: Array
    #: The chance of each symbol at each further quarter turn, given that it shows one.
    symbols: Array
    #: The chances that it is a face-up tile, that it is a back, and that a face shows no symbol.
    is_tile: Array
    is_back: Array
    unknown: Array
    #: The logarithm of the last at the first look, where even a tiny chance tells of a new design.
    strangeness: Array
    inks: Array
    faces: Array
    ink_colours: Array
    #: The first look's features, by which the candidates of one picture are compared.
    drawings: Array
    shades: Array

    def only(self, which: Array) -> "Guesses":
        return Guesses(*(column[which] for column in vars(self).values()))

    def joined(self, more: "Guesses") -> "Guesses":
        pairs = zip(vars(self).values(), vars(more).values(), strict=True)
        return Guesses(*map(np.concatenate, pairs))

    @property
    def best_number(self) -> Array:
        """The chance of the likeliest number on a face."""
        return np.asarray(self.symbols[:, 1:].sum(axis=2).max(axis=1) * (1 - self.unknown))

    @property
    def legible(self) -> Array:
        """The chance of the likeliest print on a face. A 6 and a 9 are one print."""
        chances = self.symbols.sum(axis=2)
        best = np.maximum(chances.max(axis=1), chances[:, 6] + chances[:, 9])
        return np.asarray(best * (1 - self.unknown))

    @property
    def numbered(self) -> Array:
        """The chance that a face shows a number."""
        return np.asarray(self.symbols[:, 1:].sum(axis=(1, 2)) * (1 - self.unknown))


def normalised(weights: Array) -> Array:
    """Each row scaled to add up to one."""
    return np.asarray(weights / weights.sum(axis=tuple(range(1, weights.ndim)), keepdims=True))


def softmax(scores: Array) -> Array:
    return normalised(np.exp(scores - scores.max(axis=1, keepdims=True)))


def chance_of(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))))


def same_odds(features: Array, others: Array) -> Array:
    """At [i, j], the log odds that two drawings, or two shades, are the same."""
    # A product would wake NumPy's threads, which then take a core from the networks.
    return np.asarray(nets.LIKENESS_WEIGHT * (np.einsum("ik,jk", features, others) - nets.FAMILIAR))


def _look(net: nets.Net, crops: Array) -> Array:
    batches = np.array_split(crops, -(-len(crops) // BATCH))
    rows = np.vstack([net(np.ascontiguousarray(batch)) for batch in batches]).astype(float)
    rows[:, : nets.UNKNOWN] -= _LEANING
    rows[:, nets.UNKNOWN] -= RARELY_UNKNOWN
    rows[:, nets.MIRRORED] -= np.log(nets.MIRRORED_SHARE / (1 - nets.MIRRORED_SHARE))
    return rows


def _by_turn(scores: Array) -> Array:
    return scores[:, : nets.UNKNOWN].reshape(-1, nets.SYMBOLS, 4)


def _after_turning(rows: Array, quarters: Array) -> Array:
    """The same rows, for frames that have been turned by so many quarters."""
    result = rows.copy()
    order = (np.arange(4) + quarters[:, None, None]) % 4
    rolled = np.take_along_axis(_by_turn(rows), order, axis=2)
    result[:, : nets.UNKNOWN] = rolled.reshape(-1, nets.UNKNOWN)
    return result


def _slips(rows: Array) -> Array:
    """Only a tile has a true frame."""
    is_tile = 1 - softmax(rows[:, : nets.CLASSES])[:, nets.NOT_A_TILE]
    return np.asarray(
        rows[:, nets.SLIP].reshape(-1, 2, 3) * nets.SLIP_UNIT * is_tile[:, None, None]
    )


def _set_right(frames: Array, slips: Array) -> Array:
    return np.asarray(frames + frames[:, :, :2] @ slips)


def _upright(frames: Array, rows: Array) -> tuple[Array, Array]:
    """Where no symbol shows, the finder's top stands."""
    chances = softmax(rows[:, : nets.CLASSES])[:, : nets.UNKNOWN]
    quarters = chances.argmax(axis=1) % 4 * (chances.sum(axis=1) > 0.3)
    return turned(frames, quarters), _after_turning(rows, quarters)


def _tops(frames: Array, rows: Array) -> Array:
    """Which way the plain tiles beside each one lie: 1 as it does, -1 upside down, 0 unknown."""
    plain = _by_turn(softmax(rows[:, : nets.CLASSES]))[:, 1:, 0].max(axis=1) > SHOWS_ITS_TOP
    across, down = np.abs(places(frames)).transpose(2, 0, 1)
    beside = (across > 0.5) & (across < BESIDE) & (down < 0.5) & plain
    ways = np.sign(np.einsum("ik,jk", frames[:, :, 0], frames[:, :, 0]))
    return np.asarray(np.sign((ways * beside).sum(axis=1)))


def _strangeness(rows: Array) -> Array:
    return np.asarray(np.log(softmax(rows[:, : nets.FACE_DOWN])[:, nets.UNKNOWN] + 1e-9))


def _needed(rows: Array) -> float:
    """The chance from which a number and its ink are settled, in a picture of these."""
    faces = softmax(rows[:, : nets.CLASSES])[:, : nets.FACE_DOWN].sum(axis=1) > 0.5
    familiar = faces.sum() >= FAMILIAR_TILES and _strangeness(rows[faces]).mean() < FAMILIAR
    return SETTLED_IF_FAMILIAR if familiar else SETTLED


def _unsettled(rows: Array, tops: Array, needed: float, joker: float = np.inf) -> Array:
    """A number is weighed by the `tops` beside it, as it will be when it is named."""
    chances = softmax(rows[:, : nets.CLASSES])
    symbols = _by_turn(chances)[:, :, [0, 2]]
    weighed = symbols + 1e-30
    weighed[:, 1:] *= np.where(np.outer(tops, [1, -1]) < 0, FLIPPED / (1 - FLIPPED), 1)[:, None]
    number = normalised(weighed.sum(axis=2))[:, 1:].max(axis=1) * symbols.sum(axis=(1, 2))
    read = number * softmax(rows[:, nets.INK_SCORES]).max(axis=1) > needed
    read |= symbols[:, 0].sum(axis=1) > joker
    return np.asarray(~read & (chances[:, nets.FACE_DOWN :].sum(axis=1) < DISMISSED))


def _are_mirrored(rows: Array) -> bool:
    numbered = _by_turn(softmax(rows[:, : nets.CLASSES]))[:, 1:].sum(axis=(1, 2))
    odds = rows[:, nets.MIRRORED]
    needed = max(MIRROR_ODDS, EACH_MIRRORED * numbered.sum())
    return bool(numbered @ np.clip(odds, -MOST_MIRRORED, MOST_MIRRORED) > needed)


@dataclass(frozen=True)
class Classifier:
    """Takes a `quick` look at every candidate, and up to two `close` ones at the doubtful."""

    quick: Look
    close: Look
    #: Has the last word on the symbols of some upright crops.
    judge: Callable[[Array, Array], Array] | None = None
    #: Takes fewer close looks. For a reading that is made again if it leaves a doubt.
    hasty: bool = False

    @classmethod
    def load(cls, folder: Traversable | None = None, threads: int = nets.THREADS) -> "Classifier":
        quick, close = (
            partial(_look, nets.Net(name, folder, threads)) for name in ("quick", "close")
        )
        return cls(quick, close)

    def classify(
        self, pixels: Array, frames: Array, mirrored: bool | None = None
    ) -> tuple[Guesses, bool]:
        """The guesses for at least one frame, and whether they are `mirrored`, if not given."""
        crops = straighten(pixels, frames)
        if not mirrored:
            rows = self.quick(crops)
            if mirrored is False or not _are_mirrored(rows):
                return self._guesses(pixels, frames, crops, rows), False
        guesses = self._guesses(pixels, frames @ _FLIP, crops, self.quick(crops[:, :, ::-1]))
        symbols = guesses.symbols[:, :, [0, 3, 2, 1]]
        return replace(guesses, frames=guesses.frames @ _FLIP, symbols=symbols), True

    def reconsidered(
        self, pixels: Array, guesses: Guesses, which: Array, mirrored: bool
    ) -> Guesses:
        """With some of them looked at anew, through their frames as those now stand."""
        if not which.any():
            return guesses
        anew = self.classify(pixels, guesses.frames[which], mirrored)[0]
        order = np.argsort(np.argsort(which, kind="stable"))
        return guesses.only(~which).joined(anew).only(order)

    def settle(self, pixels: Array, frames: Array, mirrored: bool) -> Array:
        """Those of some rough frames that show a face-up tile, set right, the clearest first."""
        flip = _FLIP if mirrored else np.eye(3)
        frames = frames @ flip
        for least in FACE_SHOWS:
            if not len(frames):
                break
            rows = self.quick(straighten(pixels, frames))
            slips, face = _slips(rows), softmax(rows[:, : nets.CLASSES])[:, : nets.FACE_DOWN]
            worth = face.sum(axis=1) - SLIP_COSTS * np.abs(slips).max(axis=(1, 2))
            frames = _set_right(frames, slips)[np.argsort(-worth)[: (worth > least).sum()]]
        return np.asarray(frames @ flip)

    def _guesses(self, pixels: Array, frames: Array, crops: Array, first: Array) -> Guesses:
        slips = _slips(first)
        frames, rows = _upright(_set_right(frames, slips), first)
        tops, needed, joker = np.zeros(len(rows)), SETTLED, np.inf
        if self.hasty:
            tops, needed, joker = _tops(frames, rows), _needed(first), SETTLED_JOKER
        again = _unsettled(rows, tops, needed) | (np.abs(slips).max(axis=(1, 2)) > SLIPPED)
        if again.any():
            unsettled = partial(_unsettled, tops=tops[again], needed=needed, joker=joker)
            looked = self._look_again(pixels, frames[again], rows[again], unsettled)
            frames[again], rows[again] = looked
        chances = softmax(rows[:, : nets.CLASSES])
        rows[again, : nets.FACE_DOWN] *= SURER
        symbols = _by_turn(softmax(rows[:, : nets.UNKNOWN]))
        if self.judge and (faces := chances[:, nets.FACE_DOWN :].sum(axis=1) < DISMISSED).any():
            symbols[faces] = self.judge(straighten(pixels, frames[faces]), symbols[faces])
        return Guesses(
            frames,
            symbols,
            is_tile=chances[:, : nets.FACE_DOWN].sum(axis=1),
            is_back=chances[:, nets.FACE_DOWN],
            unknown=softmax(rows[:, : nets.FACE_DOWN])[:, nets.UNKNOWN],
            strangeness=_strangeness(first),
            inks=softmax(rows[:, nets.INK_SCORES]),
            faces=face_colours(crops),
            ink_colours=ink_colours(crops),
            drawings=first[:, nets.DRAWING],
            shades=first[:, nets.SHADE],
        )

    def _look_again(
        self, pixels: Array, frames: Array, first: Array, unsettled: Callable[[Array], Array]
    ) -> tuple[Array, Array]:
        """Each look is through the frame as the one before has set it right."""
        share, upright, opposite = LOOK_SHARES
        second = self.close(straighten(pixels, frames))
        frames, rows = _set_right(frames, _slips(second)), share * first + upright * second
        if (again := unsettled(rows)).any():
            third = self.close(straighten(pixels, turned(frames[again], 2)))
            third = _after_turning(third, np.full(len(third), 2))
            rows[again] = (rows[again] + opposite * third) / (1 + opposite)
        return _upright(frames, rows)
