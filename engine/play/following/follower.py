"""Keeps the likeliest guesses at a game, and settles the turns on which they agree."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from engine._rules.verdicts import Reason, Status, Verdict
from engine.play.events import Played
from engine.play.following.belief import ASKED, SURE, Followed, disputed, weighed
from engine.play.following.deeds import Arm, Deed
from engine.play.following.explaining import explanations
from engine.play.following.guess import Guess, Lying, judged, same, size
from engine.play.following.pace import Pace
from engine.play.following.piles import out_of_view
from engine.play.following.seats import Seats, learning, likelihood, sit_alike
from engine.play.game import Game

#: Guesses that are kept, and the share of the best one's belief below which one is dropped.
GUESSES, NEGLIGIBLE = 64, 2e-5
#: Shares of all belief from which a turn can no longer change. The winning turn waits longer: if a
#: draw was missed, the game will go on.
SETTLED, WON = 0.995, 0.9999
#: The belief from which it is worth asking a player whether they are out, and worth asking soon.
MAYBE_OUT, LIKELY_OUT = 0.03, 0.5
#: The odds that a win was undone for a round of draws that nobody saw.
UNDONE_ROUND = 0.5
#: Reaches' worth of time that is a long wait, and the seconds that always are one.
LONG_WAIT, LONGEST_WAIT = 4, 30.0
#: Turns that must follow before one is settled: a child who seems to draw may then play after all.
HINDSIGHT = 1
#: Turns after which a wrong one can no longer be mended; and one is settled however unclear it is.
#: That is about a whole game: whose tiles run out at its end tells how a doubtful turn went.
LONGEST_FAULT, LONGEST_DOUBT = 12, 40


class Follower:
    """Follows a game from how it stands now."""

    def __init__(self, game: Game) -> None:
        seats = (None,) * len(game.racks)
        self._guesses = [Guess(game=game, seats=seats, start=game.table, now=Lying(game.table))]
        #: The turns that can no longer change.
        self.settled: list[Followed] = []
        #: The turns after those, as they most likely went, and the game that they lead to.
        self.unsettled: list[Followed] = []
        self._best = self._guesses[0]
        #: Where arms have come from that took no turn. Only `whose` goes by these.
        self._glimpsed: Seats = seats
        #: The belief that no guess which had to be dropped was the one with the right seats.
        self._seated = 1.0
        #: The belief of those dropped guesses that had a round of draws less.
        self._overcounted = 0.0
        #: The latest deed that changed the table.
        self._deed: Deed | None = None
        self._pace = Pace()

    @property
    def turns(self) -> list[Followed]:
        """The turns that are over. So is a play whose arm nobody saw, to be asked about at once."""
        return self.settled + self.unsettled

    @property
    def under_way(self) -> int | None:
        """Who has begun a turn that is not over."""
        best = self._best
        return best.game.to_play if not best.game.winners and best.has_played else None

    @property
    def verdict(self) -> Verdict | None:
        """On what was done to the table since the last turn, if anything was."""
        best = self._best
        if best.game.winners or same(best.game.table, best.now.table):
            return None
        verdict = best.verdict if best.has_played else judged(best.game, best.game.table, best.now)
        return None if verdict.reason is Reason.NOTHING_PLAYED else verdict

    @property
    def over(self) -> bool:
        """Whether somebody has won, whichever guess is right."""
        return all(guess.game.winners and not guess.turns for guess in self._guesses)

    @property
    def maybe_out(self) -> int | None:
        """Who has just played, and is out after all if a draw too many was counted."""
        seat = self.under_way
        return seat if seat is not None and self._is_out(seat) >= MAYBE_OUT else None

    @property
    def long_wait(self) -> float:
        """Seconds after which the next child would mostly have acted, at this table's pace.

        The less likely it is that somebody is out, the longer a silence must be to speak for it.
        So it must be where draws go unseen.
        """
        seat = self.maybe_out
        belief = 1 if seat is None else max(self._is_out(seat), MAYBE_OUT)
        longer = 1 + max(math.log10(LIKELY_OUT / belief), 0)
        longer *= 1 + sum(g.weight * out_of_view(g.draws) for g in self._guesses)
        return min(LONG_WAIT * longer * self._pace.beat, LONGEST_WAIT)

    @property
    def pile_out_of_view(self) -> bool:
        return sum(g.weight * out_of_view(g.draws) for g in self._guesses) >= SURE

    def whose(self, arm: Arm) -> int:
        """Who an arm points back at, whatever it did. A new place goes to the next player."""
        best = self._guesses[0]
        seats = tuple(sure or seen for sure, seen in zip(best.seats, self._glimpsed, strict=True))
        order = best.game.turn_order
        newcomers = [player for player in order if not seats[player]]
        options = [*newcomers[:1], *(player for player in order if seats[player])]
        player: int = max(options, key=lambda one: likelihood(seats, one, [arm]))
        self._glimpsed = learning(self._glimpsed, player, [arm])
        return player

    def see(self, deed: Deed) -> None:
        if deed.turned:
            self._glimpsed = (None,) * len(self._glimpsed)
            self._guesses = [replace(g, seats=(None,) * len(g.seats)) for g in self._guesses]
        if deed.patchy or (deed.turned and self._guesses[0].busy > -math.inf):
            self._guesses = [replace(guess, blind=True, lapsed=True) for guess in self._guesses]
        best = self._guesses[0]
        unchanged = deed.table is not None and same(deed.table, best.now.table)
        self._pace.see(deed, changes=not unchanged)
        agreed = unchanged and all(same(g.now.table, best.now.table) for g in self._guesses)
        if deed.table is not None and agreed and not deed.arms:
            now = replace(best.now, table=deed.table, unsure=deed.unsure)
            self._guesses = [replace(guess, now=now) for guess in self._guesses]
        else:
            self._keep(new for old in self._guesses for new in explanations(old, deed, self._pace))
            self._settle()
            now = self._guesses[0].now
            if not same(now.table, best.now.table):
                self._deed = replace(deed, table=now.table, unsure=now.unsure, otherwise=())
        self._show()

    def finish(self) -> None:
        """Nothing more will be seen: end the turn under way unless it is wrong, and settle all."""
        self._keep(map(_ended, self._guesses))
        self.settled += weighed(self._guesses, self._seated)
        self._guesses = [replace(self._guesses[0], turns=(), weight=1)]
        self._show()

    def answer(self, play: Played) -> bool:
        """Take people's word for whose a play was, which may tell whose the later ones were.

        Gives False, and changes nothing, unless that play is over and has been guessed so.
        """

        def makers(guess: Guess) -> list[int]:
            plays = (turn.event for turn in guess.turns if isinstance(turn.event, Played))
            return [one.seat for one in plays if size(one.table) == size(play.table)]

        agreeing = [guess for guess in self._guesses if play.seat in makers(guess)]
        if not (agreeing and makers(self._guesses[0])):
            return False
        self._keep(agreeing)
        self._settle()
        self._show()
        return True

    def went_out(self, game: Game) -> bool:
        """Take people's word that the game has ended so, which may tell how it went before.

        Gives False, and changes nothing, unless that winner has been guessed, with that table.
        """
        won = (guess for guess in self._guesses if guess.game.winners == game.winners)
        if not (agreeing := [guess for guess in won if same(guess.game.table, game.table)]):
            return False
        self._keep(agreeing)
        self.finish()
        return True

    def resume(self, game: Game, *, overruled: bool = False, drew: int | None = None) -> None:
        """Go on from how people say that the game stands. `turns` starts again from there.

        `overruled` says that they gave a turn to somebody else, so seats may have been mislearned.
        `drew` is who has just said that they draw, and whose hand may be yet to come.
        """
        best, deed = self._guesses[0], self._deed
        seats = best.seats
        self._pace.interrupt()
        if overruled:
            self._overcounted = 0.0
            agreeing = (
                g for g in self._guesses if game.racks in (g.game.racks, _ended(g).game.racks)
            )
            unknown = (None,) * len(seats) if deed and deed.arms else seats
            seats = next((guess.seats for guess in agreeing), unknown)
        fresh = Lying(game.table)
        guess = Guess(
            game=game, seats=seats, start=game.table, now=fresh, draws=best.draws, owed=drew
        )
        self._guesses, self.settled, self._deed, self._seated = [guess], [], None, 1.0
        # What lies there and is no part of the game is a turn under way.
        lying = size(best.now.table) > size(game.table) or game.table == best.game.table
        if deed and lying and not game.winners and not same(best.now.table, game.table):
            if overruled and deed.arms:
                self.see(replace(deed, turned=False))
            else:
                self._keep(_not_out(replace(guess, now=best.now, acted=True)))
        self._show()

    def _is_out(self, seat: int) -> float:
        best = self._best
        one_left = best.game.racks[seat] - best.laid == 1
        kept = sum(guess.weight for guess in self._guesses if guess.game.winners == (seat,))
        return kept + self._overcounted * one_left

    def _show(self) -> None:
        guesses = self._guesses
        winners = guesses[0].game.winners
        if winners and sum(g.weight for g in guesses if g.game.winners == winners) < ASKED:
            guesses = sorted(guesses, key=lambda g: bool(g.game.winners))  # cheer nobody by mistake
        self._best, self.unsettled = guesses[0], weighed(guesses, self._seated)
        if self._best.now.unseen and self.under_way is not None:
            ended = [_ended(guess) for guess in guesses]
            turns = weighed(ended, self._seated)
            if len(turns) > len(self.unsettled):
                if self._deed and self._deed.patchy:  # several may have played in that time
                    turns[-1] = replace(turns[-1], candidates=tuple(range(len(ended[0].seats))))
                if turns[-1].candidates:
                    self._best, self.unsettled = ended[0], turns

    def _keep(self, guesses: Iterable[Guess]) -> None:
        """Guesses with the same story and seats are one: the likeliest speaks for them."""
        merged: dict[object, list[Guess]] = defaultdict(list)
        ranked = sorted(guesses, key=lambda guess: -guess.weight)
        for guess in (one for one in ranked if one.weight > NEGLIGIBLE * ranked[0].weight):
            told = merged[_story(guess), guess.owed]
            for number, first in enumerate(told):
                if sit_alike(first.seats, guess.seats):
                    told[number] = replace(first, weight=first.weight + guess.weight)
                    break
            else:
                told.append(guess)
        kept = sorted(chain(*merged.values()), key=lambda guess: -guess.weight)[:GUESSES]
        stories: dict[object, float] = defaultdict(float)
        for guess in kept:
            stories[_story(guess)] += guess.weight
        # The likeliest story comes first, even if its belief is shared between several seatings.
        kept.sort(key=lambda guess: -stories[_story(guess)])
        total = sum(stories.values())
        self._guesses = [guess.times(1 / total) for guess in kept]

    def _settle(self) -> None:
        while turns := self._guesses[0].turns:
            agreeing = [g for g in self._guesses if g.turns and g.turns[0].gist == turns[0].gist]
            wins = len(turns) == 1 and self._guesses[0].game.winners
            clear = sum(guess.weight for guess in agreeing) >= (WON if wins else SETTLED)
            open_ = len(turns) <= (LONGEST_FAULT if turns[0].troubled else HINDSIGHT)
            waits = open_ and not self._guesses[0].game.winners
            if len(turns) <= LONGEST_DOUBT and (waits or not clear):
                return
            self.settled.append(weighed(self._guesses, self._seated)[0])
            if not clear:
                seats = self._guesses[0].seats
                lost = [g for g in self._guesses if not any(g is one for one in agreeing)]
                shorter = self._guesses[0].game.turn - len(seats)
                self._overcounted += sum(g.weight for g in lost if g.game.turn <= shorter)
                self._seated *= 1 - sum(g.weight for g in lost if not sit_alike(g.seats, seats))
                agreeing = disputed(agreeing, lost)
            self._keep(replace(guess, turns=guess.turns[1:]) for guess in agreeing)


def _story(guess: Guess) -> object:
    return tuple(turn.gist for turn in guess.turns), guess.acted, guess.now.table


def _not_out(guess: Guess) -> Iterator[Guess]:
    """A win has been undone. If its tiles stay and the game goes on, a round has been missed."""
    yield guess
    game = guess.game
    if guess.laid == game.racks[game.to_play] and game.pile >= len(game.racks):
        yield guess.after_a_lost_round().times(UNDONE_ROUND)


def _ended(guess: Guess) -> Guess:
    playing = not guess.game.winners and guess.has_played
    can_end = playing and guess.verdict.status is not Status.INVALID
    return guess.ending(guess.now.seconds) if can_end else guess
