"""One way in which the game may have gone so far."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from engine._rules.tiles import Table, Tile, tiles_on
from engine._rules.verdicts import Reason, Status, Verdict
from engine.play.events import Drew, Passed, Played
from engine.play.following.piles import Draws
from engine.play.following.seats import Seats
from engine.play.game import Game


@dataclass(frozen=True, slots=True)
class Lying:
    """The table as it was seen to lie at one moment."""

    table: Table
    unsure: tuple[int, ...] = ()
    seconds: float = 0.0
    #: No arm was seen to make it so.
    unseen: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """A turn that is over. A wrong play that was left lying counts, so that the racks add up."""

    before: Game
    event: Played | Drew | Passed
    #: When it was last added to or, if nobody saw it, when that came out.
    seconds: float
    #: The table when it began, which may have been tidied since `before`, and when it ended.
    start: Table
    end: Lying
    #: Nobody saw it: who did not play drew.
    inferred: bool = False
    #: Only the counts tell of it, or that the same child acted twice over.
    lost: bool = False
    #: Some of its tiles may have been another's, or the camera was missing reaches at the time.
    muddled: bool = False
    #: The wrong table that it left at first, if that has been put right since.
    mended: Lying | None = None

    @property
    def verdict(self) -> Verdict | None:
        """On a play."""
        played = isinstance(self.event, Played)
        return judged(self.before, self.start, self.end) if played else None

    @property
    def refused(self) -> tuple[Lying, Reason] | None:
        """The wrong table that it left, be it put right since or not, and what was wrong."""
        end = self.mended or (self.end if isinstance(self.event, Played) else None)
        if end is None:
            return None
        verdict = judged(self.before, self.start, end)
        return (
            (end, verdict.reason) if verdict.status is Status.INVALID and verdict.reason else None
        )

    @property
    def troubled(self) -> bool:
        """It broke a rule or could not be read, so it may yet be mended."""
        verdict = self.verdict
        return verdict is not None and (verdict.status is not Status.VALID or bool(self.end.unsure))

    @property
    def gist(self) -> tuple[object, ...]:
        """What two guesses must agree on to mean the same turn."""
        after = size(self.event.table) if isinstance(self.event, Played) else None
        return self.event.seat, size(self.before.table), after


@dataclass(frozen=True, slots=True, kw_only=True)
class Guess:
    weight: float = 1.0
    #: After `turns`, which are those that are not yet settled.
    game: Game
    turns: tuple[Turn, ...] = ()
    seats: Seats
    #: The table when the turn of `game.to_play` began, and now.
    start: Table
    now: Lying
    #: That player has begun.
    acted: bool = False
    muddled: bool = False
    draws: Draws = ()
    #: Since a player was last seen to act, others may have done so unseen.
    blind: bool = False
    #: And so at any time of the game, so that a whole round may be missing.
    lapsed: bool = False
    #: When a player last did something.
    busy: float = -math.inf
    #: Whose draw has been counted, and may be seen only now.
    owed: int | None = None

    @property
    def laid(self) -> int:
        return size(self.now.table) - size(self.start)

    @property
    def verdict(self) -> Verdict:
        """On the turn under way, if it were to end now."""
        return judged(self.game, self.start, self.now)

    @property
    def has_played(self) -> bool:
        """Whether other tiles lie on the table than when this turn began."""
        return self.laid != 0 or (self.acted and bool(self.verdict.taken))

    def times(self, likelihood: float) -> "Guess":
        return replace(self, weight=self.weight * likelihood)

    def ending(self, seconds: float, *, inferred: bool = True) -> "Guess":
        """After the turn of `game.to_play`: a play if they laid or took tiles, or else a draw."""
        game, seat = self.game, self.game.to_play
        event: Played | Drew | Passed = Drew(seat) if game.pile else Passed(seat)
        if self.has_played:
            event, seconds, inferred = Played(seat, self.now.table), self.now.seconds, False
        turn = Turn(
            before=game,
            event=event,
            seconds=seconds,
            start=self.start,
            end=self.now,
            inferred=inferred,
            muddled=self.muddled or self.blind,
        )
        ended = replace(self, game=game.apply(event), turns=(*self.turns, turn))
        return replace(ended, start=self.now.table, acted=False, muddled=False)

    def after_a_lost_round(self) -> "Guess":
        """As if everybody had drawn once more, unseen, before the turn under way began."""
        guess = replace(self, now=Lying(self.start), acted=False)
        for _ in self.game.racks:
            guess = guess.ending(self.now.seconds)
        return replace(self, game=guess.game, turns=guess.turns).doubting(len(self.game.racks))

    def doubting(self, draws: int) -> "Guess":
        """With so many of its last turns, which nobody saw, never to be called sure."""
        lost = (replace(turn, lost=True) for turn in self.turns[-draws:])
        return replace(self, turns=(*self.turns[:-draws], *lost))

    def mended(self, now: Lying) -> "Guess | None":
        """The guess in which this change puts right a turn that is over, if it does."""
        was, come = Counter(self.now.table), Counter(now.table)
        gone, come = was - come, come - was

        def patched(table: Table) -> Table:
            return tuple((Counter(table) - gone + come).elements())

        for index, turn in enumerate(self.turns):
            lay_since = [*(later.end.table for later in self.turns[index:]), self.start]
            if not turn.troubled or any(gone - Counter(table) for table in lay_since):
                continue
            again = replace(self, game=turn.before, turns=self.turns[:index], start=turn.start)
            for old in self.turns[index:]:
                table = patched(old.end.table)
                end = replace(now, seconds=old.end.seconds) if same(table, now.table) else None
                again = replace(again, now=end or Lying(table, (), old.end.seconds), acted=True)
                if again.game.winners:
                    break
                if old is turn and again.has_played and again.verdict.status is not Status.VALID:
                    break
                again = again.ending(old.seconds, inferred=old.inferred or old is turn)
            else:
                put_back = again.turns[index].inferred
                owed = turn.event.seat if put_back else self.owed
                turns = list(again.turns)
                turns[index] = replace(turns[index], mended=turn.mended or turn.end)
                return replace(again, turns=tuple(turns), now=now, acted=self.acted, owed=owed)
        return None


def size(table: Table) -> int:
    return sum(map(len, table))


def same(one: Table, other: Table) -> bool:
    """Whether the same tiles lie together, in whatever order."""

    def sets(table: Table) -> Counter[frozenset[tuple[Tile, int]]]:
        return Counter(frozenset(Counter(tiles).items()) for tiles in table)

    return sets(one) == sets(other)


@lru_cache(maxsize=256)
def judged(game: Game, start: Table, now: Lying) -> Verdict:
    """A reading that makes a legal turn is believed. Any other must be sure to be held against."""
    game = replace(game, table=start)
    verdict = game.play(now.table).verdict
    if _twins_of_the_excused(now.table, verdict):
        # The wrong set that was left lying is misread. That is not held against its tile's twin.
        game = replace(game, rules=replace(game.rules, copies=game.rules.copies + 1))
        verdict = game.play(now.table).verdict
    unchanged = Counter(tiles_on(start)) == Counter(tiles_on(now.table))
    if verdict.status is Status.VALID or (unchanged and verdict.reason is Reason.NOTHING_PLAYED):
        return verdict
    return game.play(now.table, unsure=now.unsure).verdict if now.unsure else verdict


def _twins_of_the_excused(table: Table, verdict: Verdict) -> bool:
    """Whether there are too many of some tiles, and one of each is in a set that was let pass."""
    if verdict.reason is not Reason.TOO_MANY_COPIES:
        return False
    excused = {tile for one in verdict.sets if one.excused for tile in one.tiles}
    return excused.issuperset(table[at.set][at.tile] for at in verdict.at)
