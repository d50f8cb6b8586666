"""All guesses that are worth keeping, as they stand after some entries of a log."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import median

from engine._rules.rules import Rules
from engine._rules.verdicts import Status
from engine.play.account.dealing import UNDEALT, at_first_sight, before_play, later_phases
from engine.play.account.heeding import counted, given_to, started_by_another, told
from engine.play.account.log import (
    Answer,
    Counted,
    Ended,
    Entry,
    Gap,
    PileChanged,
    Seated,
    Seen,
    Sign,
    TableChanged,
    Told,
)
from engine.play.account.quarrels import OnTheTable
from engine.play.account.seats import Seat, learned, likelihood
from engine.play.account.turns import (
    Guess,
    Phase,
    Turn,
    ended,
    ending_odds,
    finished,
    reread,
)
from engine.play.account.weighing import Setting, afterwards, in_play
from engine.play.game import Game
from engine.play.sameness import same_table
from engine.play.upsets import is_rebuilt, is_upset

#: Guesses that are kept, and the share of the best one's weight below which one is dropped.
GUESSES, UNLIKELY = 48, 1e-6
#: The share of all weight from which a turn can no longer change, once so many rounds follow it.
SETTLED, HINDSIGHT = 0.99, 1
#: Turns after which one is settled however unclear it is. That is more than a long game: whose
#: tiles run out at its end tells how a doubtful turn went.
LONGEST_DOUBT = 120
#: Diagonals within which two guesses seat a player alike.
SAME_SEAT = 0.2
#: Arms by which anybody's is known.
ALL_ARMS = 40
#: The odds that the pictures end with no winner.
UNFINISHED = 0.05
#: The odds that all sit where they did in a new view. If they do, the next two arms show it.
SAME_VIEW = 0.02
#: The odds that other children answered than those who were called.
MISHEARD = 0.15
#: Seconds of a gap in which a whole turn can be taken.
A_TURN = 5.0
NO_FOULS = OnTheTable()


@dataclass(frozen=True, slots=True)
class Guesses:
    #: The likeliest first. Their weights add up to one.
    all: tuple[Guess, ...]
    #: The turns that all agree on, since people last told how the game stands.
    settled: tuple[Turn, ...] = ()
    arms: Seat = ()
    #: When something last changed, and how many backs show.
    seconds: float | None = None
    backs: int = 0
    #: Draws in a row after which the backs in view were just those of the small box.
    like_the_small_box: int = 0
    #: How the game stood before `settled`, until people have said anything that ties a seat down.
    start: Game | None = None
    #: A turn may have gone by unseen since the racks were last counted.
    lost: bool = False
    #: When the turn was that people last answered for, or when they counted the racks.
    vouched: float = -math.inf
    #: The table has been swept. Until it is built again, nothing that is seen is a move.
    upset: bool = False
    fouls: OnTheTable = NO_FOULS

    @classmethod
    def of(cls, game: Game) -> "Guesses":
        seats = ((),) * len(game.racks)
        first = Guess(
            weight=1, phase=Phase.PLAYING, game=game, seats=seats, lying=TableChanged(0, game.table)
        )
        is_new = not (game.turn or game.table or any(game.opened))
        earlier = [replace(first, phase=phase, weight=odds) for phase, odds in UNDEALT.items()]
        return cls(_kept([first, *earlier * is_new]), start=game)

    def after(self, entry: Entry) -> "Guesses":
        if self.seconds is None:
            if isinstance(entry, Told) and not entry.game.winners:
                return Guesses.of(entry.game)
            begun = tuple(replace(one, acted=entry.seconds) for one in self.all)
            self = replace(self, all=begun, seconds=entry.seconds)
        if isinstance(entry, TableChanged):
            self = replace(self, upset=self._is_upset(entry))
        match entry:
            case TableChanged() | PileChanged() if self.upset:
                return self
            case Gap(_, lasted, turned):
                guesses = [replace(one, blind=one.blind + lasted, owed=None) for one in self.all]
                unseated = (replace(one, seats=((),) * len(one.seats)) for one in guesses)
                # A new view cannot be compared with the old, however soon it comes.
                best, hides = self.all[0], lasted > (0 if turned else A_TURN)
                lost = self.lost or (hides and bool(best.game.turn or best.begun))
                seated = (one.times(SAME_VIEW) for one in guesses)
                return replace(
                    self, all=_kept([*unseated, *seated] if turned else guesses), lost=lost
                )
            case Told(_, game):
                heeded = _kept(new for old in self.all for new in told(old, entry))
                start = None if game.turn else game
                upset = self.upset and game.table == self.all[0].game.table and not game.winners
                return replace(self, all=heeded, settled=(), start=start, upset=upset)
            case Counted():
                heeded = _kept(new for old in self.all for new in counted(old, entry))
                return replace(self, all=heeded, lost=False, start=None, vouched=entry.seconds)
            case Answer(_, seat):
                return replace(self._answered(seat), vouched=entry.seconds)
            case Seated(_, arms):
                heeded = tuple(
                    replace(one, seats=tuple(map(learned, one.seats, arms))) for one in self.all
                )
                misheard = (one.times(MISHEARD) for one in self.all)
                return replace(self, all=_kept([*heeded, *misheard]))
            case Ended(seconds, by_passes):
                last = (_at_the_end(one, seconds, by_passes) for one in self.all)
                return replace(self, all=_kept(last))
            case PileChanged(sign=Sign.SEEN):
                guesses = [at_first_sight(one, entry) for one in self.all]
                return replace(self, all=_kept(guesses), backs=entry.backs or 0)
            case PileChanged(sign=Sign.OUT_OF_VIEW) if self.backs:
                return self
            case TableChanged() if entry.reread or same_table(entry.table, self.all[0].lying.table):
                return replace(self, all=tuple(reread(one, entry) for one in self.all))
            case TableChanged():
                self = replace(self, fouls=self.fouls.after(entry, self.all))
        return self._seen(entry)._settled()

    def _is_upset(self, entry: TableChanged) -> bool:
        best = self.all[0]
        good, rules = best.game.table, best.game.rules
        if self.upset:
            return not is_rebuilt(good, entry.table, rules)
        is_on = best.phase is Phase.PLAYING and not best.goes_out
        return is_on and is_upset(good, best.lying.table, entry.table, rules)

    def _answered(self, seat: int) -> "Guesses":
        """If every guess was sure of another child, they all began with the wrong one."""
        best = self.all[0]
        agree = [one for one in self.all if one.game.to_play == seat and one.begun]
        is_news = sum(one.weight for one in agree) < 1 - SETTLED and best.phase is Phase.PLAYING
        if self.start and is_news and best.begun and not best.missed:
            step = (seat - best.game.to_play) % len(best.seats)
            sure = (one for one in self.all if one.game.to_play == best.game.to_play)
            moved = (started_by_another(one, self.start, self.settled, step) for one in sure)
            return replace(self, all=_kept(moved), settled=(), start=None)
        return replace(self, all=_kept(agree or [given_to(best, seat)]), start=None)

    def _seen(self, entry: Seen) -> "Guesses":
        assert self.seconds is not None
        anybody = likelihood(self.arms, entry.arms, one_place=False)
        setting = Setting(max(anybody, 0.3), entry.seconds - self.seconds, self.backs)
        first = list(_going_on(self.all[0], entry, setting))
        best = max((one.weight for one in first), default=0)
        setting = replace(setting, negligible=UNLIKELY * best)
        others = (new for old in self.all[1:] for new in _going_on(old, entry, setting))
        guesses = _kept([*first, *others])
        now = replace(self, all=guesses or self.all, arms=learned(self.arms, entry.arms, ALL_ARMS))
        if isinstance(entry, PileChanged) and entry.backs is not None:
            now = replace(now, backs=entry.backs, like_the_small_box=now._in_step(entry))
        idle = isinstance(entry, PileChanged) and entry.sign in (Sign.TOUCHED, Sign.OUT_OF_VIEW)
        return now if idle else replace(now, seconds=entry.seconds)

    def _in_step(self, entry: PileChanged) -> int:
        best, count = self.all[0], self.like_the_small_box
        if best.phase is not Phase.PLAYING or best.drew is None or best.acted != entry.seconds:
            return count
        missing = len(best.game.rules.box) - len(Rules.preset("kids-small").box)
        fits = missing > 0 and abs(best.game.pile - 1 - missing - (entry.backs or 0)) <= 1
        return count + 1 if fits and entry.sign is Sign.TAKEN else max(count - 1, 0)

    def _settled(self) -> "Guesses":
        guesses, settled = self.all, self.settled
        while len(turns := guesses[0].turns) > HINDSIGHT * len(guesses[0].seats):
            agree = [one for one in guesses if one.turns and one.turns[0].gist == turns[0].gist]
            if sum(one.weight for one in agree) < SETTLED and len(turns) <= LONGEST_DOUBT:
                break
            settled += merged(guesses).turns[:1]
            guesses = _kept(replace(one, turns=one.turns[1:]) for one in agree)
        return replace(self, all=guesses, settled=settled)


def merged(guesses: Sequence[Guess]) -> Guess:
    """The first of some guesses with the weight of all, and their belief in each of its turns."""
    if len(guesses) == 1:
        return guesses[0]
    total, beliefs = sum(one.weight for one in guesses), defaultdict[object, float](float)
    for guess in guesses:
        for turn in guess.turns:
            beliefs[turn.gist] += guess.weight * turn.belief / total
    turns = tuple(turn.believed(min(beliefs[turn.gist], 1)) for turn in guesses[0].turns)
    return replace(guesses[0], weight=total, turns=turns)


def _going_on(guess: Guess, entry: Seen, setting: Setting) -> Iterator[Guess]:
    for one in later_phases(guess, entry, setting):
        weigh = {Phase.PLAYING: in_play, Phase.OVER: afterwards}.get(one.phase, before_play)
        yield from weigh(one, entry, setting)


def _at_the_end(guess: Guess, seconds: float, by_passes: bool) -> Guess:
    if guess.phase is Phase.PLAYING and guess.has_laid:
        odds = max(ending_odds(guess), UNFINISHED**2)
        is_over = guess.verdict.status is not Status.INVALID and odds > UNFINISHED
        guess = (ended(guess, seconds) if is_over else guess).times(odds)
    guess = finished(guess, seconds)
    while by_passes and guess.phase is Phase.PLAYING and not (guess.game.pile or guess.has_laid):
        guess = ended(guess, seconds)
    return guess.times(1 if guess.game.winners else UNFINISHED)


def _kept(guesses: Iterable[Guess]) -> tuple[Guess, ...]:
    """Guesses that will fare alike from here on are one, and the likeliest speaks for them."""
    ranked = sorted(guesses, key=lambda one: -one.weight)
    alike = defaultdict[object, list[Guess]](list)
    for one in ranked:
        if one.weight <= UNLIKELY * ranked[0].weight:
            break
        game = one.game
        stands = (one.phase, game.racks, game.to_play, game.growth(()), one.hands, bool(one.drew))
        alike[stands, one.taken, one.shown, one.owes, tuple(map(_place, one.seats))].append(one)
    groups = sorted(alike.values(), key=lambda group: -sum(one.weight for one in group))
    kept = [merged(group) for group in groups[:GUESSES]]
    total = sum(one.weight for one in kept)
    return tuple(one.times(1 / total) for one in kept)


@lru_cache(maxsize=1024)
def _place(seat: Seat) -> tuple[int, int] | None:
    if not seat:
        return None
    x, y = (
        median(part) for part in zip(*((arm.root.real, arm.root.imag) for arm in seat), strict=True)
    )
    return round(x / SAME_SEAT), round(y / SAME_SEAT)
