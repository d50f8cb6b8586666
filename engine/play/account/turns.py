"""One guess at a game so far, and how a turn of it ends."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from engine._rules.patterns import is_set
from engine._rules.rules import SMALLEST_SET
from engine._rules.tiles import Place, Table, Tile, as_table, tiles_on
from engine._rules.verdicts import Reason, Status, Verdict
from engine.play.account.log import Sign, TableChanged
from engine.play.account.seats import Seat
from engine.play.events import Event, Played, TableAccepted
from engine.play.game import Game, turn_without_a_play
from engine.play.sameness import names_on

#: How often a turn ends so, against a good play: with a set that is not read well, with a wrong
#: table, with a set left unfinished or a tile gone, and with more tiles than the rack was counted.
UNREAD, WRONG, UNFINISHED, MISCOUNTED = 0.1, 0.01, 0.001, 0.005


class Phase(StrEnum):
    DEALING = "dealing"  # mixing too
    STARTING = "starting"  # each turns up a tile, to see who starts
    PLAYING = "playing"
    OVER = "over"


class Foul(StrEnum):
    SECOND_DRAW = "second_draw"
    DRAW_AFTER_PLAYING = "draw_after_playing"
    OUT_OF_TURN = "out_of_turn"
    TILE_TAKEN = "tile_taken"
    PEEK = "peek"


@dataclass(frozen=True, slots=True)
class Quarrel:
    foul: Foul
    #: From when until when it shows.
    start: float
    seconds: float
    #: None if it only looks so.
    seat: int | None
    #: Who was to act.
    to_play: int


@dataclass(frozen=True, slots=True)
class Turn:
    """A turn, or a correction between turns."""

    event: Event
    #: When its last tile moved, or is believed to have.
    seconds: float
    #: What makes it the same turn in another guess.
    gist: object
    #: The share of all belief that it went so.
    belief: float = 1.0
    #: On the table that a play left. An invalid one was played on from.
    verdict: Verdict | None = None
    #: Nothing of it was seen: only the order of turns, or of tables, tells of it.
    inferred: bool = False
    #: The foul that a recount is for.
    quarrel: Quarrel | None = None

    def believed(self, belief: float) -> "Turn":
        return self if math.isclose(belief, self.belief) else replace(self, belief=belief)


@dataclass(frozen=True, slots=True, kw_only=True)
class Guess:
    weight: float
    phase: Phase
    #: As the last finished turn left it, so the turn under way is that of `to_play`.
    game: Game
    seats: tuple[Seat, ...]
    #: The table as it lies.
    lying: TableChanged
    #: The finished turns that are not settled.
    turns: tuple[Turn, ...] = ()
    #: In the turn under way: whose hands lay the tiles, how a draw showed, and when it last did.
    hands: int | None = None
    drew: Sign | None = None
    acted: float = 0.0
    #: The tables that it has had so far, each as it first lay.
    tables: tuple[TableChanged, ...] = ()
    #: How the latest draws showed, and how many there have been since the last play.
    draws: tuple[Sign | None, ...] = ()
    unplayed: int = 0
    last_to_play: int | None = None
    #: Whose wrong move still lies there, and the tiles that they may take back.
    wrong: tuple[int, Table] | None = None
    #: Before play: how often the pile changed in this phase, and whether a tile was turned up.
    taken: int = 0
    shown: bool = False
    #: Once the game is over: how it stood before the last turn ended.
    before_the_end: "Guess | None" = None
    #: Who has said that they draw, and has not been seen to yet.
    owed: int | None = None
    #: The seat that has taken a tile too many, or put back the one that it drew: 1 or -1.
    owes: tuple[int, int] | None = None
    #: Seconds in which nothing could be seen, since anybody last acted.
    blind: float = 0.0
    #: The turn under way began in such a time.
    missed: bool = False

    def times(self, odds: float) -> "Guess":
        return replace(self, weight=self.weight * odds)

    @property
    def begun(self) -> bool:
        return self.hands is not None or self.drew is not None

    @property
    def blind_play(self) -> bool:
        """Whether a good play lies there that was made while nothing could be seen."""
        unseen = self.missed and not self.lying.arms
        return unseen and self.has_laid and self.verdict.status is Status.VALID

    @property
    def held(self) -> tuple[int, ...]:
        """How many tiles stand on each rack, with the turn under way as far as it has got."""
        racks, game = list(self.game.racks), self.game
        if self.phase is Phase.PLAYING:
            racks[game.to_play] += bool(self.drew) - game.growth(self.lying.table)
        return tuple(racks)

    @property
    def has_laid(self) -> bool:
        """Whether other tiles lie on the table than when this turn began."""
        now, before = self.lying.table, self.game.table
        return now is not before and (
            _size(now) != _size(before) or names_on(now) != names_on(before)
        )

    @property
    def verdict(self) -> Verdict:
        """On the turn under way, if it were to end now. What nobody saw may be several turns."""
        verdict = judged(self.game, self.lying)
        if verdict.taken and self.tables and not judged(self.game, self.tables[-1]).taken:
            return _unsure(verdict)  # it was still there when the last hand left
        if (
            self.missed
            and verdict.status is Status.INVALID
            and all(one.reason is None for one in verdict.sets)
        ):
            return _unsure(verdict)
        return verdict

    @property
    def goes_out(self) -> bool:
        game = self.game
        last_tile = game.growth(self.lying.table) == game.racks[game.to_play]
        return last_tile and not game.winners and self.verdict.status is not Status.INVALID


def ending_odds(guess: Guess) -> float:
    """How likely a turn that has changed the table is to end as it stands."""
    game, verdict = guess.game, guess.verdict
    laid = game.growth(guess.lying.table)
    if laid > game.racks[game.to_play]:
        return MISCOUNTED ** (1 + (laid - game.racks[game.to_play]) // 4)
    if verdict.status is Status.INVALID:
        return UNFINISHED if laid < 1 or verdict.reason is Reason.TOO_SHORT else WRONG
    if verdict.status is Status.UNSURE:
        short = any(len(row) < SMALLEST_SET and row not in game.table for row in guess.lying.table)
        return WRONG if laid < 1 or short else UNREAD
    return 1


def ended(guess: Guess, seconds: float) -> Guess:
    """With the turn under way finished. If nothing of it was seen, it was at about `seconds`."""
    game, lying, seat = guess.game, guess.lying, guess.game.to_play
    draws, unplayed, wrong = guess.draws, 0, guess.wrong
    turns: tuple[Turn, ...] = ()
    if guess.has_laid:
        verdict, gist = guess.verdict, (seat, names_on(game.table), names_on(lying.table))
        play = Played(seat, lying.table)
        first = next((one for one in guess.tables if names_on(one.table) == gist[2]), lying)
        turns = (
            Turn(
                play, first.seconds, gist, verdict=verdict, inferred=guess.missed or not first.arms
            ),
        )
        if verdict.status is Status.INVALID and not guess.missed:
            wrong = (seat, game.table)
    else:
        unplayed = guess.unplayed + 1
        if guess.drew or not guess.blind:  # one in a gap tells nothing of how draws show
            draws = (*draws, guess.drew)[-12:]
        round_ = (seat, _size(game.table), guess.unplayed // len(game.racks))
        seconds = guess.acted if guess.drew else seconds
        turns = (Turn(turn_without_a_play(game), seconds, round_, inferred=not guess.drew),)
    game = game.apply(turns[0].event)
    return replace(
        guess,
        phase=Phase.OVER if game.winners else guess.phase,
        before_the_end=guess if game.winners else None,
        game=game,
        turns=guess.turns + turns,
        hands=None,
        tables=(),
        missed=False,
        drew=None,
        owes=None,
        draws=draws,
        unplayed=unplayed,
        wrong=wrong,
        last_to_play=guess.last_to_play if unplayed else seat,
    )


def finished(guess: Guess, seconds: float) -> Guess:
    """With the turn under way ended, if it plainly is over."""
    if guess.begun and (guess.goes_out or (guess.drew and not guess.has_laid)):
        return ended(guess, seconds)
    return guess


def taken_back(guess: Guess, now: TableChanged) -> Guess | None:
    """With tiles of a wrong move back on its maker's rack, if that is what has happened."""
    if guess.wrong is None:
        return None
    (seat, before), lying = guess.wrong, guess.lying.table
    gone = _counts(lying) - _counts(now.table)
    theirs = _counts(guess.game.table) - _counts(before)
    if not gone or gone - theirs or _counts(now.table) - _counts(lying) or guess.has_laid:
        return None
    event = TableAccepted(None, now.table, seat)
    turn = Turn(event, now.seconds, ("back", seat, names_on(now.table)))
    return replace(guess, game=guess.game.apply(event), turns=(*guess.turns, turn), lying=now)


def reread(guess: Guess, now: TableChanged) -> Guess:
    """With the same tiles read anew. One that was overlooked is this turn's, or the last play's."""
    lying = replace(now, seconds=guess.lying.seconds, arms=guess.lying.arms, reread=False)
    game, table = guess.game, now.table
    if guess.phase is Phase.PLAYING and guess.has_laid:
        table = _renamed(game.table, guess.lying.table, now.table)
    if guess.phase is not Phase.PLAYING or names_on(table) == names_on(game.table):
        return replace(guess, lying=lying)
    seat, more = guess.last_to_play, game.growth(table)
    # The game went on after that play, so it did not empty the rack: a draw went unseen.
    is_theirs = seat is not None and more != 0 and more < game.racks[seat]
    event = TableAccepted(None, table, seat if is_theirs else None)
    turn = Turn(event, now.seconds, ("reread", event.rack, names_on(table)))
    return replace(guess, game=game.apply(event), turns=(*guess.turns, turn), lying=lying)


def _renamed(table: Table, was: Table, now: Table) -> Table:
    """An earlier table, with the names that its tiles have been given since.

    A tile that was laid later may have been misread as the twin of one of these, which stays.
    """
    old, new = Counter(tiles_on(was)), Counter(tiles_on(now))
    rows = [list(row) for row in table]
    for gone, came in zip((old - new).elements(), (new - old).elements(), strict=False):
        holders = sorted((row for row in rows if gone in row), key=lambda row: tuple(row) in now)
        too_many = sum(row.count(gone) for row in rows) > new[gone]
        for row in holders[:1]:
            if too_many or (tuple(row) in was and tuple(row) not in now):
                row[row.index(gone)] = came
    return as_table(rows)


def _size(table: Table) -> int:
    return sum(map(len, table))


def _counts(table: Table) -> Counter[str]:
    return Counter(names_on(table))


def judged(game: Game, lying: TableChanged) -> Verdict:
    """The verdict on a turn as it was read. No tile is changed, and no doubt accuses anybody.

    Doubt is dropped only where the tiles as read make a good move, which a misreading seldom does,
    or where they made a good set before. A faint joker would make anything good.
    """
    # Most guesses differ only in counts that have no bearing on it, and so share one verdict.
    rack = min(game.racks[game.to_play], _laid(game.table, lying.table) + 1)
    opened = (game.opened[game.to_play],)
    alone = Game(
        rules=game.rules, racks=(rack,), opened=opened, pile=0, table=game.table, to_play=0
    )
    return _judged(alone, lying)


@lru_cache(maxsize=256)
def _laid(before: Table, now: Table) -> int:
    return (_counts(now) - _counts(before)).total()


@lru_cache(maxsize=256)
def _judged(game: Game, lying: TableChanged) -> Verdict:
    table, as_read = lying.table, game.play(lying.table).verdict
    trusted = Counter(tile for row in game.table if is_set(row, game.rules) for tile in row)
    faint = [at for at in lying.faint if table[at.set][at.tile] not in trusted]
    if as_read.status is Status.VALID:
        unsure = {at.set for at in faint if table[at.set][at.tile].is_joker}
    else:
        rivalled = (at.set for at, rival in lying.rivals if _would_mend(game, table, at, rival))
        unsure = {*lying.unclear, *rivalled, *(at.set for at in faint)}
        unsure = {index for index in unsure if table[index] not in game.table}
    verdict = game.play(table, unsure=unsure).verdict if unsure else as_read
    if verdict.reason is Reason.TOO_MANY_COPIES:  # no child can hold a tile that the box has not
        new = {at.set for at in verdict.at if table[at.set] not in game.table}
        return _unsure(game.play(table, unsure=unsure | new).verdict)
    # A tile of a wrong set may have been misread, or never have been there.
    if Counter(verdict.taken) - (trusted - Counter(tiles_on(table))):
        return _unsure(verdict)
    return verdict


def _unsure(verdict: Verdict) -> Verdict:
    return replace(verdict, status=Status.UNSURE, reason=None, at=(), taken=(), taken_from=())


def _would_mend(game: Game, table: Table, at: Place, rival: Tile) -> bool:
    row = table[at.set]
    mended = (*row[: at.tile], rival, *row[at.tile + 1 :])
    return not rival.is_joker and is_set(mended, game.rules) and not is_set(row, game.rules)
