"""Every way in which a guess can go on with the next thing that is seen, and how likely each is.

Weights are chances for each turn, or for each thing seen. They are estimates of how families play,
with room for what the camera gets wrong.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine._rules.tiles import tiles_on
from engine._rules.verdicts import Status
from engine.play.account.log import Arm, PileChanged, Seen, Sign, TableChanged
from engine.play.account.quarrels import at_the_pile
from engine.play.account.seats import learned, likelihoods
from engine.play.account.turns import Guess, Phase, ended, ending_odds, taken_back
from engine.play.sameness import names_on

#: That a turn is a play and not a draw; and that a good play is followed by more in that turn.
PLAYS, GOES_ON = 0.5, 0.5
#: That a whole hand was laid before anybody was seen. More likely it is the last game's table.
ALL_AT_ONCE = 1e-4
#: That a child lays more tiles than they were counted to hold.
MORE_THAN_HELD = 0.03
#: How a draw shows, with the pile in view and without. None is not at all.
IN_VIEW = {
    Sign.TAKEN: 0.55,
    Sign.CHANGED: 0.35,
    Sign.TOUCHED: 0.06,
    Sign.MIXED: 0.02,
    None: 0.015,
}
OUT_OF_VIEW = {Sign.OUT_OF_VIEW: 0.45, None: 0.5}
#: How many draws' worth those are, against how this table's own have shown.
DRAWS_KNOWN = 6
#: How often each shows with no draw, by anybody's hand.
IDLE = {
    Sign.TAKEN: 0.005,
    Sign.CHANGED: 0.04,
    Sign.TOUCHED: 0.1,
    Sign.MIXED: 0.01,
    Sign.OUT_OF_VIEW: 0.3,
}
#: That a draw shows twice; and that a child draws and lays tiles in one turn, or takes some back.
TWICE, DRAWS_AND_LAYS, DRAWS_AND_TAKES_BACK = 0.1, 0.01, 0.2
#: That anybody straightens the sets, and that another lays a child's tiles.
TIDIES, HELPED = 0.05, 0.02
#: The odds of being helped, if the hand went to that child's place and if not; and the diagonals
#: within which it did.
FETCHED, NOT_FETCHED, AT_THE_SEAT = 8.0, 0.4, 0.3
#: Seconds that a turn takes at the least, and the odds of one that seems to take no time.
QUICKEST, AT_ONCE = 2.5, 0.02
#: The odds of one more draw in a gap that had time for it. Few children think for so long.
IN_A_GAP = 0.75
#: Seconds that it takes to put a tile back on the rack and reach for the pile.
VIA_THE_RACK = 2.0
#: That something happens although the game is won, and that it is more than tidying up.
AFTERWARDS, PLAYED_ON = 0.2, 0.001


@dataclass(frozen=True, slots=True)
class Setting:
    """What all guesses share."""

    #: The likelihood of the entry's arms, if they may be anybody's.
    anybody: float
    #: Seconds since anything was last seen to change, and the backs that showed then.
    waited: float
    backs: int
    #: Weights that are not worth working out.
    negligible: float = 0.0


def in_play(guess: Guess, entry: Seen, setting: Setting) -> Iterator[Guess]:
    if isinstance(entry, PileChanged):
        yield guess.times(IDLE[entry.sign] * setting.anybody)
    elif mended := taken_back(guess, entry):
        yield mended.times(setting.anybody * (1 if guess.hands is None else GOES_ON))
    elif names_on(entry.table) == names_on(guess.lying.table):
        lying = replace(entry, seconds=guess.lying.seconds, arms=guess.lying.arms)
        yield replace(guess, lying=lying).times(TIDIES * setting.anybody)
    likes = likelihoods(guess.seats, entry.arms, setting.anybody)
    if isinstance(entry, PileChanged):
        yield from at_the_pile(guess, entry, setting.backs, likes)
    if guess.owed is not None and isinstance(entry, PileChanged):
        odds = draw_shows(guess, entry.sign, setting.backs) * likes[guess.owed]
        yield _acted(guess, entry, guess.owed, guess.weight * odds)
    least = setting.negligible / max(*likes, setting.anybody)
    starts = (guess, *_taken_back_unseen(guess, entry))
    for turn in (turn for one in starts for turn in _turns(one, entry.seconds, setting, least)):
        if turn.phase is Phase.OVER:
            yield from afterwards(turn, entry, setting)
        elif isinstance(entry, TableChanged):
            yield from _laying(turn, entry, likes, setting)
        else:
            yield from _drawing(turn, entry, likes, setting)


def afterwards(guess: Guess, entry: Seen, setting: Setting) -> Iterator[Guess]:
    odds = AFTERWARDS * setting.anybody
    if isinstance(entry, PileChanged):
        yield guess.times(PLAYED_ON * odds if entry.sign is Sign.TAKEN else IDLE[entry.sign] * odds)
    else:
        grows = len(tiles_on(entry.table)) > len(tiles_on(guess.lying.table))
        yield replace(guess, lying=entry).times(odds * (PLAYED_ON if grows else 1))


def draw_shows(guess: Guess, sign: Sign | None, backs: int) -> float:
    usual = (IN_VIEW if backs else OUT_OF_VIEW).get(sign) or IN_VIEW[sign] / 10
    return (DRAWS_KNOWN * usual + guess.draws.count(sign)) / (DRAWS_KNOWN + len(guess.draws))


def _taken_back_unseen(guess: Guess, entry: Seen) -> Iterator[Guess]:
    """A try that lay there before a gap need not be a part of what lies there after it."""
    is_a_try = guess.blind and guess.has_laid and guess.verdict.status is not Status.VALID
    if is_a_try and isinstance(entry, TableChanged):
        lying = TableChanged(guess.acted, guess.game.table)
        odds = DRAWS_AND_TAKES_BACK * _in_a_gap(guess, 1)
        yield replace(guess, lying=lying, hands=None, tables=()).times(odds)


def _in_a_gap(guess: Guess, turns: int) -> float:
    """The odds that there was time for so many turns while nothing could be seen."""
    return min(1, guess.blind / (2 * QUICKEST * turns)) ** 2


def _turns(guess: Guess, seconds: float, setting: Setting, least: float) -> Iterator[Guess]:
    """The turn under way, and each later one up to a round on, or two rounds after a gap.

    Who did not play drew.
    """
    yield guess
    since, unseen, rounds = guess.acted, 0, 2 if guess.blind else 1
    for _ in range(rounds * len(guess.seats) + (not guess.begun)):
        if guess.has_laid:
            odds = ending_odds(guess) * (1 if guess.goes_out else 1 - GOES_ON)
        elif guess.drew:
            odds = 1
        else:
            unseen += 1
            unnoticed = draw_shows(guess, None, setting.backs) if guess.game.pile else 1
            odds = max((1 - PLAYS) * unnoticed, IN_A_GAP * _in_a_gap(guess, unseen))
        if guess.weight * odds <= least:
            return
        guess = ended(guess, seconds - (seconds - since) / 2**unseen).times(odds)
        time_enough = min(1, (seconds - since) / (QUICKEST * (unseen + 0.5))) ** 2
        yield guess.times(max(time_enough, AT_ONCE ** (unseen + 1)))
        if guess.phase is Phase.OVER:
            return


def _laying(
    guess: Guess, entry: TableChanged, likes: list[float], setting: Setting
) -> Iterator[Guess]:
    seat, odds = guess.game.to_play, 1.0
    if guess.drew:
        fewer = len(tiles_on(entry.table)) < len(tiles_on(guess.lying.table))
        odds = DRAWS_AND_TAKES_BACK if fewer else DRAWS_AND_LAYS
    elif guess.hands is None:
        is_first = not (guess.game.turn or guess.game.table or entry.arms)
        left_over = is_first and len(tiles_on(entry.table)) >= guess.game.racks[seat]
        odds = ALL_AT_ONCE if left_over else PLAYS
    elif guess.has_laid and guess.verdict.status is Status.VALID:
        odds = GOES_ON
    rack, game = guess.game.racks[seat], guess.game
    if game.growth(entry.table) > rack >= game.growth(guess.lying.table):
        odds *= MORE_THAN_HELD
    for hands, like in enumerate(likes):
        if hands == seat:
            helped = 1 if guess.hands in (None, seat) else GOES_ON
        elif entry.arms:
            helped = 1 if guess.hands == hands else HELPED * (1 if guess.hands is None else GOES_ON)
            helped *= _fetching(guess, entry.arms[0])
        else:
            continue
        if (weight := guess.weight * odds * helped * like) > setting.negligible:
            yield replace(
                _acted(guess, entry, hands, weight),
                lying=entry,
                tables=(*guess.tables, entry),
                hands=hands,
                missed=guess.missed or (guess.blind > 0 and not entry.arms),
            )


def _fetching(guess: Guess, arm: Arm) -> float:
    seat = guess.seats[guess.game.to_play]
    if arm.fetched is None:
        return NOT_FETCHED
    near = any(abs(known.root - arm.fetched) < AT_THE_SEAT for known in seat)
    return FETCHED if near else NOT_FETCHED if seat else math.sqrt(FETCHED)


def _drawing(
    guess: Guess, entry: PileChanged, likes: list[float], setting: Setting
) -> Iterator[Guess]:
    if not guess.game.pile:
        return
    if guess.drew:
        odds = (
            TWICE
            * math.exp((guess.acted - entry.seconds) / QUICKEST)  # while the hand is still there
            * IN_VIEW[Sign.CHANGED]
            * (entry.sign is not Sign.TAKEN or guess.drew is not Sign.TAKEN)
        )
    elif guess.has_laid:
        odds = (
            DRAWS_AND_TAKES_BACK
            * draw_shows(guess, entry.sign, setting.backs)
            * (guess.verdict.status is not Status.VALID)
        )
    else:
        odds = (1 - PLAYS * (guess.hands is None)) * draw_shows(guess, entry.sign, setting.backs)
    if guess.hands is not None and entry.seconds - guess.acted < VIA_THE_RACK:
        odds *= AT_ONCE  # the tile that was taken up went to the pile
    seat = guess.game.to_play
    if (weight := guess.weight * odds * likes[seat]) > setting.negligible:
        sign = min(filter(None, (guess.drew, entry.sign)), key=IDLE.__getitem__)
        yield replace(_acted(guess, entry, seat, weight), drew=sign)


def _acted(guess: Guess, entry: Seen, seat: int, weight: float) -> Guess:
    seats = list(guess.seats)
    seats[seat] = learned(seats[seat], entry.arms)
    return replace(
        guess, weight=weight, seats=tuple(seats), acted=entry.seconds, blind=0, owed=None
    )
