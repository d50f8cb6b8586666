"""The ways to explain a deed, and how likely each is.

The chances are estimates of how children play. They need only be roughly right: an explanation
wins by a factor of fifty, or the turn is not called sure.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from engine._rules.verdicts import Reason, Status
from engine.play.following.deeds import Deed, Otherwise, Sign
from engine.play.following.guess import Guess, Lying, same, size
from engine.play.following.pace import Pace
from engine.play.following.piles import RECENT_DRAWS, when_drawn, when_idle
from engine.play.following.seats import ANYWHERE, anybodys, learning, likelihood

#: That a turn is a draw, and that it is a play.
DRAWS = PLAYS = 0.5
#: That a child goes on with their turn, and that the next one starts, by how the table lies.
GOES_ON = {Status.VALID: 0.4, Status.UNSURE: 0.6, Status.INVALID: 0.9}
MOVES_ON = {Status.VALID: 0.6, Status.UNSURE: 0.3, Status.INVALID: 0.03}
#: That somebody else lays or takes tiles for the child whose turn it is, by the same.
HELPS = {Status.VALID: 0.0005, Status.UNSURE: 0.005, Status.INVALID: 0.03}
#: That a turn begins by taking tiles away, or by moving them; and that more is laid than was held.
TAKES_FIRST, MOVES_FIRST, TOO_MANY = 0.02, 0.3, 0.001
#: What is left of the odds of a table that was pieced together, if it breaks a rule.
PIECED_WRONG = 0.1
#: That a hand at the pile makes the face-up tiles beside it read differently.
NUDGES = 0.1
#: That tiles which were overlooked are a whole turn's.
OVERLOOKED = 0.01
#: That a game's first turn begins with tiles that are not read, or gone again before they are.
TRIES_UNREAD = 0.06
#: That a reach only tidies; mends a turn that is over; or does nothing that matters.
TIDIES, MENDS, IDLES = 0.15, 0.5, 0.25
#: What is left of the last before the first turn, with nothing to point at or to tidy.
BARE = 0.3
#: But a head that sways is glimpsed more often then, until it is known where people sit.
BARE_GLIMPSED = 3.0
#: What is left of it at the pile, if a try has been taken back: then a draw is due.
DRAW_IS_DUE = 0.3
#: That it mends one with a new set, or with more tiles where they were merely hard to read.
MENDS_BY_LAYING = 0.01
#: What is left of the chance of a new turn, if it is the same child's as the last that was seen.
ANOTHER_TURN = 0.5
#: What is left of the chance that everybody draws unseen, so that a long wait makes no round.
WHOLE_ROUND = 0.7
#: The chance below which such a round is not worth a guess.
HOPELESS = 0.002
#: That a count is wrong however well the draws show; and if the camera has been blind.
MISCOUNTED, LOST_BLIND = 0.001, 0.15
#: Moments of a game at which a round of unseen draws may have been.
LOST_MOMENTS = 2
#: That a reach after the end, when the tiles are put away, looks as it does.
PACKS_UP = 0.1
#: That the game goes on with a play after somebody seemed to be out.
PLAYS_ON = 0.001
#: That an idle arm is no player's; and what was merely glimpsed, which may be a shadow.
NOBODY, GLIMPSED_NOBODY = 0.03, 0.5
#: What is left of the chance of an unseen draw if it is the starter's: the first to act starts.
STARTS_UNSEEN = 0.8

_AT_NO_PILE = (Sign.UNTOUCHED, Sign.ELSEWHERE)


def explanations(guess: Guess, deed: Deed, pace: Pace) -> Iterator[Guess]:
    """Each guess that this one may become."""
    likeliest = [] if deed.table is None else [Otherwise(deed.table, deed.unsure)]
    left_alone = [guess] if deed.table is None else []
    for one in (*likeliest, *deed.otherwise):
        read = replace(guess, now=replace(guess.now, table=one.table, unsure=one.unsure))
        if same(one.table, guess.now.table):
            left_alone.append(read.times(one.odds))
            continue
        if size(one.table) == size(guess.now.table) and deed.sign not in _AT_NO_PILE:
            read = read if guess.acted else replace(read, start=one.table)
            left_alone.append(read.times(one.odds * NUDGES))
        # A hand that lays tiles seldom seems to have been at the pile as well.
        odds = one.odds * when_idle(guess.draws, deed.sign) / when_idle(guess.draws, Sign.UNTOUCHED)
        laying = replace(deed, table=one.table, unsure=one.unsure)
        for new in _of_one(guess.times(odds), laying, pace):
            broken = deed.otherwise and not new.game.winners and _state(new) is Status.INVALID
            yield new.times(PIECED_WRONG) if broken else new
    if left_alone:
        guess = max(left_alone, key=lambda one: one.weight)
        reached = deed.table is None or (deed.arms and not deed.reread)
        yield from _of_one(guess, replace(deed, table=None), pace) if reached else [guess]


def _of_one(guess: Guess, deed: Deed, pace: Pace) -> Iterator[Guess]:
    if deed.table is None:
        if guess.game.winners:
            yield from _by_anybody(guess.times(PACKS_UP), deed)
        else:
            yield from _of_the_pile(guess, deed, pace)
        return
    now = Lying(deed.table, deed.unsure, deed.seconds, unseen=not (deed.arms or deed.reread))
    if not guess.game.winners:
        for explained in _of_the_table(guess, deed, now, pace):
            yield from _going_out(explained)
    else:  # the tiles are being put away, or somebody was not out after all
        likely = PLAYS_ON if size(now.table) > size(guess.now.table) else 1
        yield replace(guess, now=now).times(likely * anybodys(guess.seats, deed.arms))


def _of_the_pile(guess: Guess, deed: Deed, pace: Pace) -> Iterator[Guess]:
    bare = not guess.game.turn and not guess.now.table
    looks_idle = when_idle(guess.draws, deed.sign)
    often = (BARE_GLIMPSED if _glimpsed(deed) else BARE) if bare else 1
    if guess.acted and not guess.has_played and deed.sign not in _AT_NO_PILE:
        often *= DRAW_IS_DUE
    yield from _by_anybody(guess.times(IDLES * often * looks_idle), deed)
    if guess.owed is not None:
        yield _by(replace(guess, owed=None), guess.owed, deed).times(
            when_drawn(guess.draws, guess.owed, deed.sign)
        )
    for ready in _beginnings(guess, deed, pace):
        if bare and deed.sign in _AT_NO_PILE:
            yield _by(ready, ready.game.to_play, deed).times(TRIES_UNREAD)
        if ready.game.pile:
            drawn = _drawing(_by(ready, ready.game.to_play, deed), deed.sign)
            # A hand at the face-up tiles may as well have played, by a change that did not show.
            # And a child who is seen to draw twice over may only have stirred the pile.
            twice = any(turn.lost for turn in ready.turns[-1:])
            muddled = drawn.muddled or deed.sign is Sign.UNTOUCHED or twice
            yield replace(drawn, muddled=muddled).ending(deed.seconds, inferred=False)
    if guess.has_played and guess.verdict.status is Status.INVALID and not _would_be_out(guess):
        # A child gives up and draws, with the wrong tiles still lying there.
        drawn = _drawing(_by(guess, guess.game.to_play, deed), deed.sign)
        yield drawn.times(HELPS[Status.INVALID]).ending(deed.seconds)


def _of_the_table(guess: Guess, deed: Deed, now: Lying, pace: Pace) -> Iterator[Guess]:
    laid, state = size(now.table) - size(guess.now.table), _state(guess)
    changed, anybody = replace(guess, now=now), anybodys(guess.seats, deed.arms)
    if laid == 0:
        tidied = changed if guess.acted else replace(changed, start=now.table)
        yield from _by_anybody(tidied.times(TIDIES), deed)
    elif guess.has_played:
        # Who leaves the set at fault as it lies is not helping with it.
        sets = zip(guess.now.table, guess.verdict.sets, strict=True)
        ignored = any(one.status is Status.INVALID and tiles in now.table for tiles, one in sets)
        yield changed.times(HELPS[Status.VALID if ignored else state] * anybody)
    if guess.has_played:
        yield _laying(changed, deed).times(GOES_ON[state])
    if mended := guess.mended(now):
        verdicts = ((turn.event.seat, turn.verdict) for turn in guess.turns)
        makers = {seat: one.status for seat, one in verdicts if one and one.status != Status.VALID}
        if makers or not deed.arms:
            own = max((likelihood(guess.seats, seat, deed.arms) for seat in makers), default=1)
            new_set = len(now.table) > len(guess.now.table)
            plays = deed.arms and laid > 0 and (new_set or Status.INVALID not in makers.values())
            yield mended.times((MENDS_BY_LAYING if plays else MENDS) * (own + anybody) / 2)
    first = 1 if laid > 0 else MOVES_FIRST if laid == 0 else TAKES_FIRST
    first *= OVERLOOKED if deed.reread else 1
    for ready in _beginnings(guess, deed, pace):
        begun = _laying(replace(ready, now=now), deed)
        if laid or begun.verdict.reason is not Reason.NOTHING_PLAYED:
            yield begun.times(PLAYS * first)


def _beginnings(guess: Guess, deed: Deed, pace: Pace) -> Iterator[Guess]:
    """For each player, the guess in which it has come to their turn and they have laid nothing."""
    players, round_trip = len(guess.game.racks), None
    first = not guess.game.turn and not guess.has_played
    watched = deed.arms and not guess.blind
    # Tiles that were given to the wrong arm may be the last player's, or of one who seems to draw.
    muddled = deed.muddled or (guess.has_played and guess.muddled)
    if guess.has_played:
        if _would_be_out(guess):
            return
        round_trip = guess.game.to_play
        guess = replace(guess, muddled=muddled).times(MOVES_ON[_state(guess)]).ending(deed.seconds)
    drawn, weight = 0, guess.weight
    for skipped in range(2 * players):
        rounds = skipped >= players
        if guess.game.winners or (rounds and not (watched and guess.game.pile)):
            return
        if rounds and guess.weight < HOPELESS * weight:
            return
        likely = pace.odds(guess.busy, drawn)
        if guess.game.to_play == round_trip:
            # The same child again is the same turn, unless the counts come to say otherwise.
            likely *= ANOTHER_TURN
        elif skipped and first and watched:
            likely *= STARTS_UNSEEN
        likely *= WHOLE_ROUND if rounds else 1
        # Only the one child was seen, twice over, so a whole round rests on that being two turns.
        yield (guess.doubting(skipped) if skipped >= players - 1 else guess).times(likely)
        drawn += guess.game.pile > 0
        # There is nothing to see of a pass, or while the camera is blind.
        guess = _drawing(guess, None) if guess.game.pile and watched else guess.times(DRAWS)
        guess = replace(guess, muddled=muddled).ending(deed.seconds)


def _laying(guess: Guess, deed: Deed) -> Guess:
    # What was laid while the camera missed reaches may have been several turns.
    muddled = guess.muddled or deed.muddled or deed.patchy
    return replace(_by(guess, guess.game.to_play, deed), acted=True, muddled=muddled)


def _by(guess: Guess, seat: int, deed: Deed) -> Guess:
    if deed.reread and guess.acted:
        return guess
    seats, owed = learning(guess.seats, seat, deed.arms), guess.owed
    if owed is not None and guess.game.to_play == seat:
        owed = None
    weight = guess.weight * likelihood(guess.seats, seat, deed.arms)
    blind = deed.patchy or not deed.arms
    return replace(guess, seats=seats, owed=owed, busy=deed.seconds, blind=blind, weight=weight)


def _by_anybody(guess: Guess, deed: Deed) -> Iterator[Guess]:
    """An arm that takes no turn shows where somebody sits all the same."""
    if not deed.arms:
        yield guess
        return
    nobodys = GLIMPSED_NOBODY if _glimpsed(deed) else NOBODY
    yield guess.times(nobodys * ANYWHERE)
    for seat in guess.game.turn_order:  # so that who is to play wins a tie
        likely = (1 - nobodys) * likelihood(guess.seats, seat, deed.arms) / len(guess.seats)
        yield replace(guess, seats=learning(guess.seats, seat, deed.arms)).times(likely)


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
        unseen = (when_drawn(guess.draws, seat, None) for seat in range(len(guess.game.racks)))
        likely = LOST_BLIND if guess.lapsed else MISCOUNTED
        likely += LOST_MOMENTS * math.prod(DRAWS * one for one in unseen)
        guess = guess.after_a_lost_round().times(likely)
    yield guess


def _glimpsed(deed: Deed) -> bool:
    return deed.faint or deed.sign is Sign.GLIMPSED


def _would_be_out(guess: Guess) -> bool:
    return guess.laid >= guess.game.racks[guess.game.to_play]


def _state(guess: Guess) -> Status:
    return guess.verdict.status if guess.has_played else Status.VALID


def _drawing(guess: Guess, sign: Sign | None) -> Guess:
    seat = guess.game.to_play
    weight = guess.weight * DRAWS * when_drawn(guess.draws, seat, sign)
    return replace(guess, weight=weight, draws=(*guess.draws, (seat, sign))[-RECENT_DRAWS:])
