"""What children argue about: fouls at the pile and on the table.

One at the pile changes a count, so it is a way for a guess to go on, and is weighed against the
innocent ones. One on the table is only noted, as the turn's own verdict deals with its tiles.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine._rules.verdicts import Reason, Status
from engine.play.account.log import PileChanged, Sign, TableChanged
from engine.play.account.seats import likelihoods
from engine.play.account.turns import Foul, Guess, Phase, Quarrel, Turn
from engine.play.events import Recounted

#: How often each happens in a turn that gives the chance; and that it is then put right.
ODDS = {
    Foul.SECOND_DRAW: 0.04,
    Foul.DRAW_AFTER_PLAYING: 0.04,
    Foul.PEEK: 0.05,
    Foul.OUT_OF_TURN: 0.005,
}
MENDED = 0.5
#: How much likelier one back more is after a return than after any other change to the pile.
ONE_MORE = 3.0
#: Seconds after a child's last act within which a foul mostly follows, and the odds of a later one.
SOON, LATE = 10.0, 0.2
#: Beliefs in a foul: from which its replay is offered, and from which the child is named.
OFFERED, NAMED = 0.3, 0.8
#: The belief that is needed to name a child for a tile: in whose arm it was, and in whose turn.
SURE = 0.9
#: Seconds for which a tile may be in a hand before it counts as taken.
LIFTED = 8.0


def at_the_pile(
    guess: Guess, entry: PileChanged, backs: int, likes: list[float]
) -> Iterator[Guess]:
    """The guess with a tile that went between a rack and the pile, and was no turn.

    It takes one arm alone, which went to nobody else's place: that may be helping.
    """
    has_grown = entry.sign is Sign.CHANGED and entry.backs == backs + 1
    gain = 1 if entry.sign is Sign.TAKEN else -has_grown
    if not gain or len(entry.arms) != 1 or entry.arms[0].fetched:
        return
    is_soon, seat = entry.seconds - guess.acted < SOON, likes.index(max(likes))
    if guess.owes == (seat, -gain):
        quarrel, odds, owes = None, MENDED, None
    elif guess.seats[seat] and (foul := _foul(guess, seat, gain)):
        start = guess.acted if is_soon and seat == guess.game.to_play else entry.seconds
        quarrel = Quarrel(foul, start, entry.seconds, seat, _rightful(guess)[-1])
        odds, owes = ODDS[foul] * (1 if is_soon else LATE), (seat, gain)
    else:
        return
    event = Recounted(seat, max(guess.game.racks[seat] + gain, 1))
    turn = Turn(event, entry.seconds, (seat, gain, entry.seconds), quarrel=quarrel)
    fouled = replace(guess, game=guess.game.apply(event), turns=(*guess.turns, turn), owes=owes)
    yield fouled.times(odds * likes[seat] * (ONE_MORE if gain < 0 else 1))


def _foul(guess: Guess, seat: int, gain: int) -> Foul | None:
    if seat != guess.game.to_play:
        return Foul.OUT_OF_TURN if gain > 0 and seat not in _rightful(guess) else None
    if guess.drew is Sign.TAKEN:
        # In a heap, a back more may show though none has come.
        return Foul.SECOND_DRAW if gain > 0 else Foul.PEEK if _draws_are_plain(guess) else None
    has_played = guess.hands == seat and guess.has_laid and guess.verdict.status is Status.VALID
    return Foul.DRAW_AFTER_PLAYING if gain > 0 and has_played else None


def _draws_are_plain(guess: Guess) -> bool:
    """Whether each of the last round of draws left a back fewer."""
    return guess.draws[-len(guess.seats) :] == (Sign.TAKEN,) * len(guess.seats)


def _rightful(guess: Guess) -> tuple[int, ...]:
    """The one to play and, once they have begun, the next."""
    return guess.game.turn_order[: 1 + (guess.begun or guess.has_laid)]


@dataclass(frozen=True, slots=True)
class OnTheTable:
    found: tuple[Quarrel, ...] = ()
    #: The seat that has just laid a tile out of turn.
    jumped: int | None = None

    def after(self, entry: TableChanged, guesses: Sequence[Guess]) -> "OnTheTable":
        """`guesses` are as they were before it."""
        best, last = guesses[0], self.found[-1] if self.found else None
        growth = best.game.growth(entry.table) - best.game.growth(best.lying.table)
        if best.phase is not Phase.PLAYING or best.wrong or best.blind or not entry.arms:
            return OnTheTable(self.found)
        seat, stands = _whose(entry, best), (best.game.to_play, best.begun)
        is_clear = sum(g.weight for g in guesses if (g.game.to_play, g.begun) == stands) >= SURE

        def noted(foul: Foul, seat: int | None) -> tuple[Quarrel, ...]:
            seconds = entry.seconds
            return (*self.found, Quarrel(foul, seconds, seconds, seat, _rightful(best)[-1]))

        is_lifted = last and last.foul is Foul.TILE_TAKEN and entry.seconds - last.seconds < LIFTED
        if growth > 0 and is_lifted:
            return OnTheTable(self.found[:-1])
        if growth < 0 and not entry.unclear and _takes(best, entry):
            return OnTheTable(noted(Foul.TILE_TAKEN, seat))
        if growth > 0 and last and seat is not None and seat == self.jumped:
            return OnTheTable((*self.found[:-1], replace(last, seat=seat, seconds=entry.seconds)))
        if growth > 0 and is_clear and seat is not None and seat not in _rightful(best):
            # One tile may be a neighbour's arm, misjudged; and a draw may have gone unseen.
            jumped = seat if _draws_are_plain(best) else None
            return OnTheTable(noted(Foul.OUT_OF_TURN, None), jumped)
        return OnTheTable(self.found)


def _takes(guess: Guess, entry: TableChanged) -> bool:
    now, before = (guess.game.inspect(table) for table in (entry.table, guess.lying.table))
    return now.reason in (Reason.TILE_TAKEN, Reason.JOKER_TAKEN) and not before.taken


def _whose(entry: TableChanged, guess: Guess) -> int | None:
    """Nobody's, if the hand went to another's place too: it may have been helping."""
    if entry.arms[0].fetched or not all(guess.seats):
        return None
    likes = likelihoods(guess.seats, entry.arms, 0)
    return likes.index(max(likes)) if max(likes) >= SURE * sum(likes) else None


def quarrels_in(
    settled: Sequence[Turn], guesses: Sequence[Guess], on_the_table: OnTheTable
) -> tuple[Quarrel, ...]:
    """Oldest first. One that is not believed enough names nobody."""
    beliefs = defaultdict[Quarrel, float](float)
    for weight, turns in [(1.0, settled), *((one.weight, one.turns) for one in guesses)]:
        for turn in turns:
            if turn.quarrel:
                beliefs[turn.quarrel] += weight * turn.belief
    told = (
        one if belief >= NAMED else replace(one, seat=None)
        for one, belief in beliefs.items()
        if belief >= OFFERED
    )
    return tuple(sorted((*told, *on_the_table.found), key=lambda one: one.seconds))
