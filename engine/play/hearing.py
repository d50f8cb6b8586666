"""Whose move lies on the table, and what follows from it.

Children forget to tap, so one table may hold several turns, and whoever taps may not be the one
whose turn it seems to be. `hear` asks until nobody can be credited or blamed for another's move.
It keeps nothing: call it again with one more answer each time.
"""

from collections import Counter
from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias, TypeVar

from engine._rules.flow import trace
from engine._rules.tiles import Place, Table, tiles_on
from engine._rules.verdicts import Reason, Ruling, Status, Verdict
from engine.play.events import Event
from engine.play.game import Decision, Game
from engine.play.sameness import same_table
from engine.play.untangling import Turn, as_left_by, courses, only_with


class Claim(StrEnum):
    """What a tap says."""

    DONE = "done"
    DREW = "drew"
    MINE = "mine"
    """The turn of a named seat is over: a play or a draw, whichever the table shows."""
    OUT = "out"
    ALLOW_TURN = "allow_turn"
    """An adult takes the table as this turn."""
    ALLOW_TABLE = "allow_table"
    """An adult takes the table as nobody's turn."""
    ALLOW_DRAW = "allow_draw"
    """The same, and then this turn is a draw."""

    @property
    def allows(self) -> bool:
        return self in (Claim.ALLOW_TURN, Claim.ALLOW_TABLE, Claim.ALLOW_DRAW)


class Ask(StrEnum):
    WHO_PLAYED = "who_played"
    WHO_DREW = "who_drew"
    WHO_IS_OUT = "who_is_out"
    WHOSE_FAULT = "whose_fault"
    """Nobody is an answer."""
    WHOSE_TILES = "whose_tiles"
    """Nobody stands for the pile."""
    DREW = "drew"
    """Did this seat, which was skipped, draw? No means that it played."""
    WHICH_TILES = "which_tiles"
    ONLY_THESE = "only_these"
    """Were the right tiles picked for this seat? Asked before they get anyone blamed."""
    JUST_NOW = "just_now"
    """Are all these tiles this seat's, from the turn that ends now?"""
    WHO_FIRST = "who_first"
    """Whose is the earliest play among these tiles?"""
    WHO_NEXT = "who_next"
    HOW_MANY = "how_many"
    """Which of the `counts` does this seat hold?"""
    IS_IT_UNCHANGED = "is_it_unchanged"
    """Before a pass for which the table is not looked at ends the game."""
    IS_IT_BACK = "is_it_back"
    """After a refusal, before a draw for which the table is not looked at."""
    WAS_TAKEN_BACK = "was_taken_back"
    """Did this seat take its refused tiles back?"""
    RACK_EMPTY = "rack_empty"


@dataclass(frozen=True, slots=True)
class Question:
    ask: Ask
    game: Game
    """How things stand after the turns that the answers so far account for."""
    seat: int | None = None
    places: tuple[Place, ...] = ()
    """The tiles on the table that it is about."""
    counts: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Answer:
    yes: bool = False
    seat: int | None = None
    places: tuple[Place, ...] = ()
    count: int | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """An event, with what is said about it."""

    event: Event
    rests_on: tuple[Ruling, ...] = ()
    overruled: Reason | None = None
    by_order: bool = False
    """Nobody said whose turn this was: it went to the one to play."""


@dataclass(frozen=True, slots=True)
class Refused:
    seat: int | None
    reason: Reason
    table: Table
    drawing: bool = False
    """It was judged as a draw, which must leave the table alone."""
    shared: bool = False
    """Others have played since, and their tiles lie there too."""


@dataclass(frozen=True, slots=True)
class Outcome:
    findings: tuple[Finding, ...]
    refused: Refused | None = None
    """What comes after the findings."""
    seen_empty: bool = False
    """Someone has said that the winner's rack is empty."""
    replaces: int = 0
    """How many of the latest events the findings take the place of."""


@dataclass(frozen=True, slots=True)
class Unseen:
    """Why the new tiles on the table may be of earlier turns than the one that is due."""

    since: Game
    """How things stood before the `draws`."""
    draws: int = 0
    """The latest events: draws that anyone may have tapped, with no look at the table."""


_T = TypeVar("_T")
_Asking: TypeAlias = Generator[Question, Answer, _T]


def hear(
    game: Game,
    claim: Claim,
    table: Table | None,
    answers: Iterable[Answer] = (),
    *,
    seat: int | None = None,
    unseen: Unseen | None = None,
    unmended: Refused | None = None,
) -> Question | Outcome:
    """The next question, or what happened. Only a draw may come without a `table`.

    `seat` goes with `Claim.MINE`. `unmended` is a refused move that may still lie there: if it
    does, it is the outcome again.
    """
    hearing = _Hearing(game, claim, game.table if table is None else table, unseen, unmended)
    asking = hearing.blind_draw() if table is None else hearing.run(seat)
    try:
        question = next(asking)
        for answer in answers:
            question = asking.send(answer)
    except StopIteration as done:
        return Outcome(tuple(hearing.findings), done.value, hearing.seen_empty, hearing.replaces)
    return question


def verdict_on(game: Game, refused: Refused) -> Verdict:
    """Why a move was refused in this game, which later corrections may have ended."""
    seat = game.to_play if refused.seat is None else refused.seat
    racks = tuple(max(tiles, 1) for tiles in game.racks)
    game = replace(game, to_play=seat, racks=racks, passes=0)
    return (game.draw if refused.drawing else game.play)(refused.table).verdict


class _Hearing:
    """Each step gives the move that it refuses, if any."""

    def __init__(
        self,
        game: Game,
        claim: Claim,
        table: Table,
        unseen: Unseen | None,
        unmended: Refused | None,
    ) -> None:
        self.game, self.claim, self.table = game, claim, table
        self._unseen, self._unmended = unseen, unmended
        self.findings: list[Finding] = []
        self.seen_empty, self.replaces = False, 0
        #: Whose move left the table wrong, as people said.
        self._culprit: int | None = None
        #: Whose turn the tap ends, once the turns have come round to it.
        self._tapper: int | None = None
        self._picked: list[Turn] = []

    def blind_draw(self) -> _Asking[Refused | None]:
        game = self.game
        if self._unmended and not (yield Question(Ask.IS_IT_BACK, game)).yes:
            return self._unmended
        self._take(game.draw(), self.table, by_order=True)
        if self.game.winners and not self._unmended:
            while not (yield Question(Ask.IS_IT_UNCHANGED, game)).yes:
                pass
        return None

    def run(self, seat: int | None) -> _Asking[Refused | None]:
        game, claim, new = self.game, self.claim, self._new()
        if claim.allows:
            yield from self._allow(ends_turn=claim is Claim.ALLOW_TURN)
            if claim is Claim.ALLOW_DRAW and not self.game.winners:
                self._take(self.game.draw(), self.table)
            return None
        if (yield from self._is_refused_again()):
            return self._unmended
        whole = game.inspect(self.table)
        if claim is Claim.DONE and not new and not whole.taken and whole.reason in _NO_MOVE:
            return Refused(None, Reason.NOTHING_PLAYED, self.table)

        if whole.reason:
            self._culprit = seat
            if seat != game.to_play or self._unseen:
                self._culprit = (yield Question(Ask.WHOSE_FAULT, game, places=whole.at)).seat
            if self._culprit is None:
                return self._unplaced_fault()
        elif claim is Claim.OUT and not new:
            yield from self._go_out((yield from self._who(Ask.WHO_IS_OUT)))
            return None
        if claim is Claim.DREW and new:
            seat = yield from self._who(Ask.WHO_DREW)

        unmended = self._unmended
        while (refused := (yield from self._turns(seat))) and (yield from self._slipped(refused)):
            self.game, self.findings, self._unmended = game, [], unmended
            self._picked, self._tapper, self.replaces = [], None, 0
        if refused is None and claim is Claim.OUT and self._tapper is not None:
            yield from self._go_out(self._tapper)
        return refused

    def _is_refused_again(self) -> _Asking[bool]:
        game, refused = self.game, self._unmended
        if not (refused and refused.seat == game.to_play and same_table(refused.table, self.table)):
            return False
        if verdict_on(game, refused).reason is not refused.reason:  # a correction has mended it
            return False
        if refused.drawing and self.claim is not Claim.DREW and (new := self._new()):
            # Tiles and a draw in one turn, or only the wrong button?
            return (yield Question(Ask.DREW, game, game.to_play, new)).yes
        return True

    def _turns(self, tapper: int | None) -> _Asking[Refused | None]:
        """All turns that the table holds, up to the tapper's or to one that was wrong."""
        game, new, culprit = self.game, self._new(), self._culprit
        last = tapper if culprit is None else culprit
        alone = False
        if self._unseen and tapper not in (None, last):
            return self._unplaced_fault()
        if self._unseen and new:
            last = game.to_play if last is None else last
            alone = (yield Question(Ask.JUST_NOW, game, last, new)).yes
            if not alone:
                return (yield from self._untangled(self._unseen, tapper))
        elif last is None and new and not self._is_plain():
            last = yield from self._who(Ask.WHO_PLAYED)
        if last is None:
            return self._own_turn(drawing=not new, by_order=True)
        if tapper is not None and last not in (*game.skipped(tapper), tapper):
            return self._unplaced_fault()

        for skipped in game.skipped(last):
            refused = yield from self._skipped_turn(skipped, () if alone else self._new())
            if refused or self.game.winners:
                return refused
        if culprit is not None and not alone and (refused := (yield from self._part(tapper))):
            return refused
        return self._own_turn(drawing=self.claim is Claim.DREW and last == tapper)

    def _is_plain(self) -> bool:
        """Whether the one to play may be given the new tiles unasked: legal, and no win."""
        game = self.game
        safe = self.claim is Claim.DONE and len(self._new()) < min(game.racks)
        return safe and game.play(self.table).event is not None

    def _own_turn(self, *, drawing: bool, by_order: bool = False) -> Refused | None:
        game, drawing = self.game, drawing or not self._new()
        self._tapper = game.to_play
        decision = game.draw(self.table) if drawing else game.play(self.table)
        refused = self._take(decision, self.table, by_order=by_order)
        return refused and replace(refused, drawing=drawing)

    def _skipped_turn(self, seat: int, new: tuple[Place, ...]) -> _Asking[Refused | None]:
        game = self.game
        while not (yield Question(Ask.DREW, game, seat, new)).yes:
            if new and (laid := (yield from self._pick(seat, new))):
                return self._earlier_play(laid)
        if self._may_lie_there() and not (yield Question(Ask.WAS_TAKEN_BACK, game, seat)).yes:
            return self._unmended
        self._unmended = None
        return self._take(game.draw(), game.table)

    def _earlier_play(self, laid: tuple[Place, ...]) -> Refused | None:
        table = as_left_by(self.game, self.table, laid)
        refused = self._take(self.game.play(table), table)
        return refused and replace(refused, shared=len(laid) < len(self._new()))

    def _part(self, tapper: int | None) -> _Asking[Refused | None]:
        """The wrong move of `to_play` by itself, if others have played on since."""
        game, seat, new = self.game, self.game.to_play, self._new()
        if tapper == seat or not new:
            return None
        sets = game.inspect(self.table).sets
        if not any(sets[place.set].status is Status.VALID for place in new) and tapper is None:
            return None
        if len(new) == 1 or (yield Question(Ask.JUST_NOW, game, seat, new)).yes:
            return None
        table = only_with(game, self.table, (yield from self._pick(seat, new)))
        verdict = game.inspect(table)
        if verdict.reason is None:
            return self._unplaced_fault()
        return Refused(seat, verdict.reason, table, drawing=not verdict.played, shared=True)

    def _unplaced_fault(self) -> Refused | None:
        """A wrong table that cannot be told as the turn that is due: all of it is refused."""
        verdict, seat = self.game.inspect(self.table), self._culprit
        if verdict.reason is None:
            return None
        return Refused(seat, verdict.reason, self.table, not verdict.played, seat is not None)

    def _untangled(self, unseen: Unseen, tapper: int | None) -> _Asking[Refused | None]:
        """Hear the plays in their order, and deal out the draws that were not looked at afresh."""
        known, culprit = (yield from self._plays()), self._culprit
        last, order = known[-1].seat, unseen.since.turn_order
        if culprit not in (None, last, tapper) and any(one.seat == culprit for one in known):
            return self._unplaced_fault()
        seat = tapper if culprit is None else culprit
        if seat is not None and (seat != last or (self.claim is Claim.DREW and culprit is None)):
            # With no draw to place, an earlier seat has only mended its own turn.
            mended = not unseen.draws and culprit is None and order.index(seat) <= order.index(last)
            known += [] if mended else [Turn(seat)]

        self.game, self.replaces = unseen.since, unseen.draws
        possible = courses(self.game, known, unseen.draws)
        counted = len(possible) > 1
        *earlier, own = yield from self._by_counting(possible)
        tapped = unseen.draws
        for seat, laid in earlier:
            if laid:
                refused = self._earlier_play(laid)
            elif tapped > 0 or counted:
                refused, tapped = self._take(self.game.draw(), self.game.table), tapped - 1
            else:
                refused = yield from self._skipped_turn(seat, ())
            if refused or self.game.winners:
                return refused
        return self._own_turn(drawing=not own.laid)

    def _plays(self) -> _Asking[list[Turn]]:
        plays: list[Turn] = []
        left = self._new()
        while left:
            seat = yield from self._who(Ask.WHO_NEXT if plays else Ask.WHO_FIRST, left)
            laid = left if len(left) == 1 else (yield from self._pick(seat, left))
            plays += [Turn(seat, laid)] if laid else []
            left = tuple(place for place in left if place not in laid)
        return plays

    def _by_counting(self, possible: dict[tuple[int, ...], list[Turn]]) -> _Asking[list[Turn]]:
        """The course that leaves the racks as people count them."""
        # Whoever moved wrongly may be half way through putting it back.
        for seat in sorted(self.game.turn_order, key=lambda seat: seat == self._culprit):
            while len(counts := sorted({racks[seat] for racks in possible})) > 1:
                said = yield Question(Ask.HOW_MANY, self.game, seat, counts=tuple(counts))
                fitting = {
                    racks: one for racks, one in possible.items() if racks[seat] == said.count
                }
                possible = fitting or possible
        return next(iter(possible.values()))

    def _pick(self, seat: int, among: tuple[Place, ...]) -> _Asking[tuple[Place, ...]]:
        picked = (yield Question(Ask.WHICH_TILES, self.game, seat, among)).places
        if laid := tuple(place for place in among if place in picked):
            self._picked.append(Turn(seat, laid))
        return laid

    def _slipped(self, refused: Refused) -> _Asking[bool]:
        """Whether a child whom nobody named is about to be blamed for a slip in picking tiles."""
        for seat, laid in self._picked if refused.seat != self._culprit else ():
            if not (yield Question(Ask.ONLY_THESE, self.game, seat, laid)).yes:
                return True
        return False

    def _may_lie_there(self) -> bool:
        """Whether the tiles of a move that `to_play` was refused could be among the new ones."""
        refused, before = self._unmended, Counter(tiles_on(self.game.table))
        if refused is None or refused.seat != self.game.to_play:
            return False
        tried = Counter(tiles_on(refused.table)) - before
        return bool(tried & (Counter(tiles_on(self.table)) - before))

    def _go_out(self, seat: int) -> _Asking[None]:
        game = self.game
        if not game.winners and (yield Question(Ask.RACK_EMPTY, game, seat)).yes:
            self._note(Finding(game.recount(seat, 0)))
        self.seen_empty = not self.game.racks[seat]

    def _allow(self, *, ends_turn: bool) -> _Asking[None]:
        game, table = self.game, self.table
        if ends_turn:
            verdict = game.play(table).verdict
            self._note(Finding(game.accept(table), verdict.rests_on, verdict.reason))
            return
        rack = None
        if game.growth(table):
            rack = (yield Question(Ask.WHOSE_TILES, game, places=self._new())).seat
        self._note(Finding(game.accept(table, ends_turn=False, rack=rack)))

    def _who(self, ask: Ask, places: tuple[Place, ...] = ()) -> _Asking[int]:
        question = Question(ask, self.game, places=places or self._new())
        while (seat := (yield question).seat) is None:
            pass
        return seat

    def _new(self) -> tuple[Place, ...]:
        return trace(self.game.table, self.table).played

    def _take(self, decision: Decision, table: Table, *, by_order: bool = False) -> Refused | None:
        verdict, event = decision
        if verdict.status is Status.INVALID and verdict.reason:
            return Refused(self.game.to_play, verdict.reason, table)
        if event:
            self._note(Finding(event, verdict.rests_on, by_order=by_order))
        return None

    def _note(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.game = self.game.apply(finding.event)


#: With no tile laid or taken: the table is as it was, or its sets are only arranged differently.
_NO_MOVE = (None, Reason.TABLE_CHANGED)
