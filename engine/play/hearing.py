"""Whose move lies on the table, and what follows from it.

Children forget to tap, so one table may hold several turns, and whoever taps may not be the one
whose turn it seems to be. `hear` asks until nobody can be credited or blamed for another's move.
It keeps nothing: call it again with one more answer each time.
"""

from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias, TypeVar

from engine._rules.flow import trace
from engine._rules.patterns import is_set
from engine._rules.tiles import Place, Table, places_on, tiles_on
from engine._rules.verdicts import Reason, Ruling, Status, Verdict
from engine._solver.best import PositionError, best_move
from engine.play.events import Event
from engine.play.game import Decision, Game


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


@dataclass(frozen=True, slots=True)
class Answer:
    yes: bool = False
    seat: int | None = None
    places: tuple[Place, ...] = ()


@dataclass(frozen=True, slots=True)
class Finding:
    """An event, with what is said about it."""

    event: Event
    rests_on: tuple[Ruling, ...] = ()
    overruled: Reason | None = None


@dataclass(frozen=True, slots=True)
class Refused:
    seat: int | None
    reason: Reason
    table: Table
    drawing: bool = False
    """It was judged as a draw, which must leave the table alone."""


@dataclass(frozen=True, slots=True)
class Outcome:
    findings: tuple[Finding, ...]
    refused: Refused | None = None
    """What comes after the findings."""
    seen_empty: bool = False
    """Someone has said that the winner's rack is empty."""


_T = TypeVar("_T")
_Asking: TypeAlias = Generator[Question, Answer, _T]


def hear(
    game: Game,
    claim: Claim,
    table: Table | None,
    answers: Iterable[Answer] = (),
    *,
    seat: int | None = None,
    watched: bool = True,
    unmended: Refused | None = None,
) -> Question | Outcome:
    """The next question, or what happened. Only a draw may come without a `table`.

    `seat` goes with `Claim.MINE`. `watched` says that the table was seen when the last turn ended.
    `unmended` is a refused move that may still lie there: if it does, it is the outcome again.
    """
    answerable = unmended.seat == game.to_play if unmended else watched
    hearing = _Hearing(game, game.table if table is None else table, answerable, unmended)
    asking = hearing.blind_draw() if table is None else hearing.run(claim, seat)
    try:
        question = next(asking)
        for answer in answers:
            question = asking.send(answer)
    except StopIteration as done:
        return Outcome(tuple(hearing.findings), done.value, hearing.seen_empty)
    return question


def verdict_on(game: Game, refused: Refused) -> Verdict:
    """Why a move was refused in this game, which later corrections may have ended."""
    seat = game.to_play if refused.seat is None else refused.seat
    racks = tuple(max(tiles, 1) for tiles in game.racks)
    game = replace(game, to_play=seat, racks=racks, passes=0)
    return (game.draw if refused.drawing else game.play)(refused.table).verdict


def _as_left_by(game: Game, table: Table, places: Iterable[Place]) -> Table:
    """The table after `to_play` laid just these of the new tiles on a later `table`.

    A later turn may have taken its sets apart, so any legal table with those tiles will do.
    """
    tiles = {place: table[place.set][place.tile] for place in places}
    later = set(trace(game.table, table).played) - tiles.keys()
    kept = {place: tile for place, tile in places_on(table).items() if place not in later}
    rows = (tuple(tile for at, tile in kept.items() if at.set == row) for row in range(len(table)))
    bare = tuple(filter(None, rows))
    if not later or game.play(bare).event:
        return bare
    sets = tuple(tiles for tiles in game.table if is_set(tiles, game.rules))
    allowed = tuple(tiles for tiles in game.table if tiles not in sets)
    with suppress(PositionError):
        opened = game.opened[game.to_play]
        move = best_move(sets, tiles.values(), game.rules, opened=opened, tidy=True)
        if len(move.play) == len(tiles):
            return move.table + allowed
    return bare


class _Hearing:
    def __init__(
        self, game: Game, table: Table, answerable: bool, unmended: Refused | None
    ) -> None:
        self.game, self.table, self._unmended = game, table, unmended
        self.findings: list[Finding] = []
        self.seen_empty = False
        #: Whether a fault can be laid on whoever tapped with no further question.
        self._answerable = answerable

    def blind_draw(self) -> _Asking[Refused | None]:
        decision = self.game.draw()
        if self._unmended and not (yield Question(Ask.IS_IT_BACK, self.game)).yes:
            return self._unmended
        return self._take(decision, self.table)

    def run(self, claim: Claim, seat: int | None) -> _Asking[Refused | None]:
        if claim.allows:
            yield from self._allow(ends_turn=claim is Claim.ALLOW_TURN)
            if claim is Claim.ALLOW_DRAW and not self.game.winners:
                self._take(self.game.draw(), self.table)
            return None
        game, new = self.game, self._new()
        whole = game.inspect(self.table)
        if claim is Claim.DREW and self._unmended and self._unmended.table == self.table:
            return self._unmended
        if claim is Claim.DONE and not new and not whole.taken and whole.reason in _NO_MOVE:
            return Refused(None, Reason.NOTHING_PLAYED, self.table)

        if whole.reason and not (seat == game.to_play and self._answerable):
            culprit = (yield Question(Ask.WHOSE_FAULT, game, places=whole.at)).seat
            if culprit is None or culprit != (game.to_play if seat is None else seat):
                return Refused(culprit, whole.reason, self.table, drawing=not new)
            seat, self._answerable = culprit, True
        elif claim is Claim.OUT and not new:
            yield from self._go_out((yield from self._who(Ask.WHO_IS_OUT)))
            return None
        elif seat is None:
            seat = yield from self._who_tapped(claim)

        refused = yield from self._turns_through(seat, drew=claim is Claim.DREW)
        if refused is None and claim is Claim.OUT:
            yield from self._go_out(seat)
        return refused

    def _who_tapped(self, claim: Claim) -> _Asking[int]:
        """The one to play, unless the game is at stake or the table speaks against it."""
        game, new = self.game, self._new()
        if claim is Claim.DREW:
            return (yield from self._who(Ask.WHO_DREW)) if new else game.to_play
        if claim is Claim.DONE and len(new) < min(game.racks) and game.play(self.table).event:
            return game.to_play
        self._answerable = True
        return (yield from self._who(Ask.WHO_PLAYED))

    def _turns_through(self, seat: int, *, drew: bool) -> _Asking[Refused | None]:
        """The turns of those who were skipped, and then this seat's own."""
        before = self.game
        for skipped in before.skipped(seat):
            if refused := (yield from self._skipped_turn(skipped)):
                return refused
            if self.game.winners:
                return None
        game = self.game
        drawing = drew or not self._new()
        decision = game.draw(self.table) if drawing else game.play(self.table)
        refused = self._take(decision, self.table)
        if refused and not self._answerable:
            culprit = (yield Question(Ask.WHOSE_FAULT, game, places=decision.verdict.at)).seat
            refused = replace(refused, seat=culprit)
        return refused and replace(refused, drawing=drawing)

    def _skipped_turn(self, seat: int) -> _Asking[Refused | None]:
        game, new = self.game, self._new()
        while not (yield Question(Ask.DREW, game, seat, new)).yes:
            picked = (yield Question(Ask.WHICH_TILES, game, seat, new)).places if new else ()
            if places := [place for place in new if place in picked]:
                table = _as_left_by(game, self.table, places)
                return self._take(game.play(table), table)
        if self._may_lie_there() and not (yield Question(Ask.WAS_TAKEN_BACK, game, seat)).yes:
            return self._unmended
        self._unmended = None
        return self._take(game.draw(), game.table)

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

    def _who(self, ask: Ask) -> _Asking[int]:
        while (seat := (yield Question(ask, self.game, places=self._new())).seat) is None:
            pass
        return seat

    def _new(self) -> tuple[Place, ...]:
        return trace(self.game.table, self.table).played

    def _take(self, decision: Decision, table: Table) -> Refused | None:
        verdict, event = decision
        if verdict.status is Status.INVALID and verdict.reason:
            return Refused(self.game.to_play, verdict.reason, table)
        if event:
            self._note(Finding(event, verdict.rests_on))
        return None

    def _note(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.game = self.game.apply(finding.event)


#: With no tile laid or taken: the table is as it was, or its sets are only arranged differently.
_NO_MOVE = (None, Reason.TABLE_CHANGED)
