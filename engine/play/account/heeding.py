"""What people's word does to a guess: a tap, an answer, or a count of the racks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from engine._rules.patterns import is_set
from engine._rules.tiles import Table, tiles_on
from engine._rules.verdicts import Status
from engine.play.account.log import Counted, TableChanged, Told
from engine.play.account.turns import Guess, Phase, Turn, ended, ending_odds, finished
from engine.play.events import Event, Recounted, TableAccepted, TurnGiven
from engine.play.game import Game

#: The odds that people's word goes against the camera, and that the seats were mislearned then.
OVERRULED, MISSEATED = 0.01, 0.1
#: The odds of each draw that only a count tells of, and of a count that no draws explain.
UNSEEN, UNEXPLAINED = 0.5, 0.001
#: The odds that people mistake whose turn it is. Counts that nothing explains are likelier.
WRONG_TURN = UNEXPLAINED / 10
#: The odds that a child goes on with a good play after everybody has stopped to count.
STILL_AT_IT = 0.2


def told(guess: Guess, word: Told) -> Iterator[Guess]:
    game, now = word.game, finished(guess, word.seconds)
    is_playing = now.has_laid and not now.game.winners
    known = (guess.game, now.game, ended(guess, word.seconds).game if is_playing else now.game)
    lying, drawer = guess.lying, game.turn_order[-1]
    if game.growth(lying.table) < 0 and game.table != guess.game.table:
        lying = TableChanged(word.seconds, game.table)
    heeded = Guess(
        weight=guess.weight * (1 if any(game.racks == one.racks for one in known) else OVERRULED),
        phase=Phase.OVER if game.winners else Phase.PLAYING,
        game=game,
        seats=guess.seats,
        lying=lying,
        acted=word.seconds,
        draws=guess.draws,
        owed=drawer if game.racks[drawer] > now.game.racks[drawer] else None,
    )
    yield heeded
    if game.racks == now.game.racks and (step := game.to_play - now.game.to_play):
        yield replace(heeded, seats=guess.seats[-step:] + guess.seats[:-step]).times(MISSEATED)


def given_to(guess: Guess, seat: int) -> Guess:
    """No guess had that, so whoever it skips drew unseen. After the end, it is nobody's turn."""
    given = replace(guess, lying=replace(guess.lying, table=guess.game.table), drew=None)
    for _ in guess.game.skipped(seat):
        given = ended(given, guess.acted)
    if given.phase is not Phase.PLAYING:
        return guess
    hands = None if guess.hands is None else seat
    return replace(given, lying=guess.lying, hands=hands, drew=guess.drew)


def started_by_another(guess: Guess, start: Game, settled: tuple[Turn, ...], step: int) -> Guess:
    """With every turn since `start`, the `settled` ones too, taken by whoever sits `step` on."""

    def moved(seat: int | None) -> int | None:
        return seat if seat is None else (seat + step) % len(guess.seats)

    def retold(turn: Turn) -> Turn:
        seats = {name: moved(getattr(turn.event, name, None)) for name in ("seat", "rack")}
        changes = {name: seat for name, seat in seats.items() if seat is not None}
        return replace(turn, event=replace(turn.event, **changes))  # type: ignore[arg-type]

    earlier = settled + guess.turns
    first = TurnGiven((start.to_play + step) % len(guess.seats))
    turns = (
        Turn(first, earlier[0].seconds if earlier else guess.acted, first),
        *map(retold, earlier),
    )
    game = reduce(Game.apply, (turn.event for turn in turns), start)
    return replace(
        guess,
        game=game,
        turns=turns,
        seats=guess.seats[-step:] + guess.seats[:-step],
        hands=moved(guess.hands),
        last_to_play=moved(guess.last_to_play),
        wrong=guess.wrong and ((guess.wrong[0] + step) % len(guess.seats), guess.wrong[1]),
    )


def counted(guess: Guess, word: Counted) -> Iterator[Guess]:
    lying = guess.lying
    if not lying.arms and Counter(tiles_on(lying.table)) < Counter(tiles_on(guess.game.table)):
        # No hand took these tiles, so they are hidden, and on nobody's rack.
        lying = TableChanged(lying.seconds, guess.game.table)
        guess = replace(guess, lying=lying, hands=None, tables=(), missed=False)
    for one in _with_counts(guess, word):
        agrees = word.to_play in (None, one.game.to_play) or one.game.winners
        yield one.times(1 if agrees else WRONG_TURN)


def _with_counts(guess: Guess, word: Counted) -> Iterator[Guess]:
    """The guess with the draws that these counts need, and with the counts simply taken over."""
    if earlier := guess.before_the_end:
        guess = replace(earlier, weight=guess.weight, lying=guess.lying, turns=guess.turns[:-1])
    elif guess.game.winners:
        yield guess
        return
    guess = replace(guess, phase=Phase.PLAYING, blind=0, owed=None, acted=word.seconds)
    yield from _recounted(guess, word)
    for _ in range(2 * len(guess.seats) + 1):
        if guess.held == word.racks:
            yield guess.times(STILL_AT_IT if guess.has_laid and ending_odds(guess) == 1 else 1)
        if guess.game.winners or (guess.has_laid and guess.verdict.status is Status.INVALID):
            return
        guess = ended(guess, word.seconds).times(1 if guess.has_laid else UNSEEN)


def _recounted(guess: Guess, word: Counted) -> Iterator[Guess]:
    """It may be anybody's turn, and the tiles that make no set yet are theirs."""
    before, table = guess.game, _whole_sets(guess)
    trying = before.growth(guess.lying.table) - before.growth(table)
    for seat in range(len(guess.seats)):
        events: list[Event] = [TableAccepted(None, table)] * (table != before.table)
        for whose, held in enumerate(word.racks):
            if (tiles := held + trying * (whose == seat)) != before.racks[whose]:
                events.append(Recounted(whose, tiles, opened=tiles < before.racks[whose]))
        events += [TurnGiven(seat)] * (seat != before.to_play)
        game = reduce(Game.apply, events, before)
        yield Guess(
            weight=guess.weight * UNEXPLAINED / len(guess.seats),
            phase=Phase.OVER if game.winners else Phase.PLAYING,
            game=game,
            seats=guess.seats,
            lying=guess.lying,
            turns=guess.turns + tuple(Turn(one, word.seconds, (one, word)) for one in events),
            hands=seat if trying else None,
            acted=word.seconds,
            draws=guess.draws,
        )


def _whole_sets(guess: Guess) -> Table:
    """The table as it lies, less what is being tried. A set that is being added to is as it was."""
    game, lying = guess.game, guess.lying.table
    rows = tuple(row for row in lying if row in game.table or is_set(row, game.rules))
    return game.table if Counter(tiles_on(game.table)) - Counter(tiles_on(rows)) else rows
