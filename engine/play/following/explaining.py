"""The ways to explain a deed, and how likely each is.

The chances are estimates of how children play. They need only be roughly right: an explanation
wins by a factor of hundreds, or the turn is not called sure.
"""

from collections.abc import Iterator
from dataclasses import replace

from engine._rules.verdicts import Reason, Status
from engine.play.following.deeds import Deed, Sign
from engine.play.following.guess import Guess, Lying, size
from engine.play.following.piles import RECENT_DRAWS, out_of_view, when_drawn, when_idle
from engine.play.following.seats import anybodys, learning, likelihood

#: That a turn is a draw, and that it is a play.
DRAWS = PLAYS = 0.5
#: That a child goes on with their turn, and that the next one starts, by how the table lies.
GOES_ON = {Status.VALID: 0.4, Status.UNSURE: 0.6, Status.INVALID: 0.9}
MOVES_ON = {Status.VALID: 0.6, Status.UNSURE: 0.3, Status.INVALID: 0.03}
#: That somebody else lays or takes tiles for the child whose turn it is, by the same.
HELPS = {Status.VALID: 0.0005, Status.UNSURE: 0.005, Status.INVALID: 0.03}
#: That a turn begins by taking tiles away, or by moving them; and that more is laid than was held.
TAKES_FIRST, MOVES_FIRST, TOO_MANY = 0.02, 0.3, 0.001
#: That a reach only tidies; mends a turn that is over; or does nothing that matters.
TIDIES, MENDS, IDLES = 0.15, 0.5, 0.25
#: What is left of the chance of a new turn, if it is the same child's as the last that was seen.
ANOTHER_TURN = 0.5
#: That a round in which all drew has gone unseen: with the pile in view, and without.
LOST_ROUND, LOST_UNSEEN = 0.002, 0.15
#: That a reach after the end, when the tiles are put away, looks as it does.
PACKS_UP = 0.1
#: That the game goes on with a play after somebody seemed to be out.
PLAYS_ON = 0.001
#: Seconds that a draw takes at the least, and any turn: few can have passed unseen in a moment.
QUICKEST_DRAW, QUICKEST_TURN = 2.0, 2.8
#: What is left of the chance of an unseen draw if it is the starter's: the first to act starts.
STARTS_UNSEEN = 0.1


def explanations(guess: Guess, deed: Deed) -> Iterator[Guess]:
    """Each guess that this one may become."""
    if deed.table is None:
        idle = IDLES * when_idle(deed.sign) if not guess.game.winners else PACKS_UP
        yield guess.times(idle * anybodys(guess.seats, deed.arms))
        if not guess.game.winners:
            yield from _of_the_pile(guess, deed)
        return
    now = Lying(deed.table, deed.unsure, deed.seconds, unseen=not deed.arms)
    if not guess.game.winners:
        for explained in _of_the_table(guess, deed, now):
            yield from _going_out(explained)
    else:  # the tiles are being put away, or somebody was not out after all
        likely = PLAYS_ON if size(now.table) > size(guess.now.table) else 1
        yield replace(guess, now=now).times(likely * anybodys(guess.seats, deed.arms))


def _of_the_pile(guess: Guess, deed: Deed) -> Iterator[Guess]:
    if guess.owed is not None:
        yield _by(replace(guess, owed=None), guess.owed, deed).times(
            when_drawn(guess.draws, deed.sign)
        )
    for ready in _beginnings(guess, deed):
        if ready.game.pile:
            drawn = _by(ready, ready.game.to_play, deed).times(
                DRAWS * when_drawn(ready.draws, deed.sign)
            )
            yield _counting(drawn, deed.sign).ending(deed.seconds, inferred=False)
    if guess.has_played and guess.verdict.status is Status.INVALID and not _would_be_out(guess):
        # A child gives up and draws, with the wrong tiles still lying there.
        drawn = _by(guess, guess.game.to_play, deed).times(when_drawn(guess.draws, deed.sign))
        yield drawn.times(HELPS[Status.INVALID]).ending(deed.seconds)


def _of_the_table(guess: Guess, deed: Deed, now: Lying) -> Iterator[Guess]:
    laid, state = size(now.table) - size(guess.now.table), _state(guess)
    changed, anybody = replace(guess, now=now), anybodys(guess.seats, deed.arms)
    if laid == 0:
        tidied = changed if guess.acted else replace(changed, start=now.table)
        yield tidied.times(TIDIES * anybody)
    elif guess.has_played:
        # Who leaves the set at fault as it lies is not helping with it.
        sets = zip(guess.now.table, guess.verdict.sets, strict=True)
        ignored = any(one.status is Status.INVALID and tiles in now.table for tiles, one in sets)
        yield changed.times(HELPS[Status.VALID if ignored else state] * anybody)
    if guess.has_played:
        yield _laying(changed, deed).times(GOES_ON[state])
    if mended := guess.mended(now):
        makers = [
            turn.event.seat
            for turn in guess.turns
            if turn.verdict and turn.verdict.status is not Status.VALID
        ]
        if makers or not deed.arms:
            own = max((likelihood(guess.seats, seat, deed.arms) for seat in makers), default=1)
            yield mended.times(MENDS * (own + anybody) / 2)
    first = 1 if laid > 0 else MOVES_FIRST if laid == 0 else TAKES_FIRST
    for ready in _beginnings(guess, deed):
        begun = _laying(replace(ready, now=now), deed)
        if laid or begun.verdict.reason is not Reason.NOTHING_PLAYED:
            yield begun.times(PLAYS * first)


def _beginnings(guess: Guess, deed: Deed) -> Iterator[Guess]:
    """For each player, the guess in which it has come to their turn and they have laid nothing."""
    players, round_trip, since = len(guess.game.racks), None, deed.seconds - guess.busy
    first = not guess.game.turn and not any(guess.seats)
    watched = deed.arms and not (guess.now.unseen and guess.busy == guess.now.seconds)
    if guess.has_played:
        if _would_be_out(guess):
            return
        round_trip = guess.game.to_play
        guess = guess.times(MOVES_ON[_state(guess)]).ending(deed.seconds)
    for skipped in range(players):
        if guess.game.winners:
            return
        needed = QUICKEST_DRAW * skipped if guess.game.pile else 0
        likely = min(1, max(since / needed, 0.3) ** 2) if needed else 1
        if guess.game.to_play == round_trip:
            # The same child again is the same turn, unless the counts come to say otherwise.
            likely = ANOTHER_TURN * min(1, max(since, 0.1) / (QUICKEST_TURN * players)) ** 6
        elif skipped and first and watched:
            likely *= STARTS_UNSEEN
        yield guess.times(likely)
        if guess.game.pile and watched:
            guess = _counting(guess.times(DRAWS * when_drawn(guess.draws, None)), None)
        else:  # there is nothing to see of a pass, or the camera was blind
            guess = guess.times(DRAWS)
        guess = guess.ending(deed.seconds)


def _laying(guess: Guess, deed: Deed) -> Guess:
    seat = guess.game.to_play
    return replace(_by(guess, seat, deed), acted=True)


def _by(guess: Guess, seat: int, deed: Deed) -> Guess:
    seats, owed = learning(guess.seats, seat, deed.arms), guess.owed
    if owed is not None and guess.game.to_play == seat:
        owed = None
    weight = guess.weight * likelihood(guess.seats, seat, deed.arms)
    return replace(guess, seats=seats, owed=owed, busy=deed.seconds, weight=weight)


def _going_out(guess: Guess) -> Iterator[Guess]:
    """The last tile ends a turn at once. But is it the last, if draws may have been missed?"""
    while not guess.game.winners and _would_be_out(guess):
        if guess.laid > guess.game.racks[guess.game.to_play]:
            yield guess.times(TOO_MANY)
        else:
            valid = guess.verdict.status is Status.VALID
            yield guess.ending(guess.now.seconds) if valid else guess
        if guess.game.pile < len(guess.game.racks):
            return
        guess = guess.after_a_lost_round().times(
            LOST_ROUND + LOST_UNSEEN * out_of_view(guess.draws)
        )
    yield guess


def _would_be_out(guess: Guess) -> bool:
    return guess.laid >= guess.game.racks[guess.game.to_play]


def _state(guess: Guess) -> Status:
    return guess.verdict.status if guess.has_played else Status.VALID


def _counting(guess: Guess, sign: Sign | None) -> Guess:
    return replace(guess, draws=(*guess.draws, sign)[-RECENT_DRAWS:])
