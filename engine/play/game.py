"""A whole game, followed without seeing a rack.

A `Game` never changes. Its methods check a wish and give the event to store; `apply` gives the
next `Game`, and neither judges nor looks at history:

    game = start(Settings(rules=Rules(), players=2))
    verdict, event = game.play(parse_table("R1 R2 R3"))
    if event:
        game = game.apply(event)

To undo, `replay` fewer events. A player whose count reaches zero has won. If their rack is not
really empty, `recount` it and the game goes on; if a player who claims to be out still has a
count, `recount` it to zero.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, TypeVar, assert_never

from engine._rules.errors import InputError
from engine._rules.flow import trace
from engine._rules.rules import Rules
from engine._rules.tables import judge_changed_table
from engine._rules.tiles import Table, as_table, places_on, tiles_on
from engine._rules.turns import judge_play, refuse, with_changes
from engine._rules.verdicts import Reason, Ruling, Status, Verdict
from engine.play.events import (
    Drew,
    Event,
    Finished,
    Passed,
    PileRecounted,
    Played,
    Recounted,
    Settings,
    TableAccepted,
    TurnGiven,
    UnderWay,
)

_T = TypeVar("_T")


class GameError(InputError):
    """A wish that makes no sense in this game.

    Codes: `too_few_players`, `too_many_players`, `unknown_seat`, `bad_count`, `more_than_box`,
    `more_than_rack`, `game_over`.
    """


class Decision(NamedTuple):
    verdict: Verdict
    event: Played | Drew | Passed | None
    """What to store and apply; `None` unless the verdict is valid."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """How a game stands. Get one from `start` or `replay`."""

    rules: Rules
    racks: tuple[int, ...]
    """How many tiles each seat holds."""
    opened: tuple[bool, ...]
    pile: int
    table: Table
    to_play: int
    turn: int = 0
    """Finished turns."""
    passes: int = 0
    """Passes in a row. They count while the pile is empty, whatever recounts came between."""
    overdrawn: int = 0
    """Tiles that corrections took from an empty pile. It gets none back until they are repaid."""
    finished: bool = False

    @property
    def winners(self) -> tuple[int, ...]:
        """Who has gone out or, once all have passed or it is finished, holds fewest tiles."""
        fewest = min(self.racks)
        if fewest and not self.finished and (self.pile or self.passes < len(self.racks)):
            return ()
        return tuple(seat for seat, tiles in enumerate(self.racks) if tiles == fewest)

    @property
    def turn_order(self) -> tuple[int, ...]:
        """Every seat, from the one that is to play."""
        return (*range(self.to_play, len(self.racks)), *range(self.to_play))

    def skipped(self, seat: int) -> tuple[int, ...]:
        """The seats, in order, whose turns come before this seat's next turn."""
        self._check_seat(seat)
        order = self.turn_order
        return order[: order.index(seat)]

    def play(self, table: Table, *, unsure: Collection[int] = ()) -> Decision:
        """Judge the turn of `to_play`, who left the table like this.

        A set that an adult accepted is excused for as long as it lies untouched.
        """
        self._check_running()
        seat, table = self.to_play, as_table(table)
        seen = judge_changed_table(table, self.rules, unsure, accepted=self.table)
        verdict = judge_play(
            self.table, table, seen, self.rules, self.opened[seat], self.racks[seat]
        )
        return Decision(verdict, Played(seat, table) if verdict.status is Status.VALID else None)

    def draw(self, table: Table | None = None, *, unsure: Collection[int] = ()) -> Decision:
        """`to_play` draws, or passes if the pile is empty. A table given must be unchanged."""
        self._check_running()
        table = self.table if table is None else as_table(table)
        verdict = judge_changed_table(table, self.rules, unsure, accepted=self.table)
        if any(one.status is Status.UNSURE for one in verdict.sets):
            return Decision(verdict, None)

        flow = trace(self.table, table)
        verdict = with_changes(verdict, flow)
        if verdict.taken or verdict.reason in (Reason.NOT_IN_BOX, Reason.TOO_MANY_COPIES):
            return Decision(verdict, None)
        same = {flow.heir[index] for index in flow.untouched}
        if changed := [place for place in places_on(table) if place.set not in same]:
            return Decision(refuse(verdict, Reason.TABLE_CHANGED, flow.played or changed), None)
        rests_on = () if self.pile else (Ruling.PASSING,)
        event = turn_without_a_play(self)
        return Decision(replace(verdict, status=Status.VALID, rests_on=rests_on), event)

    def inspect(self, table: Table) -> Verdict:
        """The verdict on a table whoever left it so: invalid if no turns at all can lead to it."""
        if not trace(self.table, table).played:
            return self.draw(table).verdict
        seen = judge_changed_table(table, self.rules, (), accepted=self.table)
        return judge_play(self.table, table, seen, self.rules, opened=True, rack_size=None)

    def recount(self, seat: int, tiles: int) -> Recounted:
        """Correct a rack's count. Allowed after the end, which it may take back."""
        self._check_seat(seat)
        self._check_count(tiles)
        return Recounted(seat, tiles)

    def recount_pile(self, tiles: int) -> PileRecounted:
        self._check_count(tiles)
        return PileRecounted(tiles)

    def give_turn(self, seat: int) -> TurnGiven:
        self._check_running()
        self._check_seat(seat)
        return TurnGiven(seat)

    def finish(self) -> Finished:
        self._check_running()
        return Finished()

    def accept(
        self, table: Table, *, ends_turn: bool = True, rack: int | None = None
    ) -> TableAccepted:
        """Accept any table: as the turn of `to_play`, or as a correction that is nobody's turn.

        A correction's tiles come from, or go to, the rack of the seat `rack`, or else the pile.
        """
        self._check_running()
        if ends_turn:
            return TableAccepted(self.to_play, as_table(table))
        if rack is not None:
            self._check_seat(rack)
        return TableAccepted(None, as_table(table), rack)

    def growth(self, table: Table) -> int:
        """How many more tiles this table holds than the game's."""
        return len(tiles_on(table)) - len(tiles_on(self.table))

    def apply(self, event: Event) -> "Game":
        """The game after an accepted event."""
        match event:
            case Played(seat, table):
                return self._lay(seat, table)
            case TableAccepted(seat, table, rack):
                if seat is not None:
                    return self._lay(seat, table)
                if rack is not None:
                    return self._from_rack(rack, table)
                return replace(self, table=table)._into_pile(-self.growth(table))
            case Drew(seat):
                racks = _changed(self.racks, seat, self.racks[seat] + 1)
                return replace(self._end_turn(seat), racks=racks, pile=max(self.pile - 1, 0))
            case Passed(seat):
                return replace(self._end_turn(seat), passes=self.passes + 1)
            case Recounted(seat, tiles, opened):
                counted = replace(
                    self,
                    racks=_changed(self.racks, seat, tiles),
                    opened=_changed(self.opened, seat, self.opened[seat] or opened),
                )
                return counted._into_pile(self.racks[seat] - tiles)
            case PileRecounted(tiles):
                return replace(self, pile=0, overdrawn=0)._into_pile(tiles)
            case TurnGiven(seat):
                # Otherwise one player passing twice would count as everybody passing.
                passes = self.passes if seat == self.to_play else 0
                return replace(self, to_play=seat, passes=passes)
            case Finished():
                return replace(self, finished=True)
        assert_never(event)

    def _lay(self, seat: int, table: Table) -> "Game":
        opened = _changed(self.opened, seat, self.opened[seat] or self.growth(table) > 0)
        return replace(self._from_rack(seat, table)._end_turn(seat), opened=opened)

    def _from_rack(self, seat: int, table: Table) -> "Game":
        """Tiles beyond the rack's count were drawn unseen."""
        left = self.racks[seat] - self.growth(table)
        racks = _changed(self.racks, seat, max(left, 0))
        return replace(self, table=table, racks=racks)._into_pile(min(left, 0))

    def _end_turn(self, seat: int) -> "Game":
        return replace(self, to_play=(seat + 1) % len(self.racks), turn=self.turn + 1, passes=0)

    def _into_pile(self, tiles: int) -> "Game":
        left = self.pile - self.overdrawn + tiles
        return replace(self, pile=max(left, 0), overdrawn=max(-left, 0))

    def _check_running(self) -> None:
        if self.winners:
            raise GameError("game_over", "", "This game is over.")

    def _check_seat(self, seat: int) -> None:
        if type(seat) is not int or not 0 <= seat < len(self.racks):
            message = f"There is no seat {seat!r}: seats go from 0 to {len(self.racks) - 1}."
            raise GameError("unknown_seat", str(seat), message)

    def _check_count(self, tiles: int, least: int = 0) -> None:
        most = max(len(self.rules.box) - len(tiles_on(self.table)), least)
        if type(tiles) is not int or not least <= tiles <= most:
            message = f"{tiles!r} is no count of tiles: it must be from {least} to {most}."
            raise GameError("bad_count", str(tiles), message)


def start(settings: Settings) -> Game:
    """The game before its first event. Raises `GameError` for settings that cannot be played.

    The table of a game under way is taken as it lies, as if an adult had accepted it.
    """
    rules, players = settings.rules, settings.players
    if not rules.min_players <= players <= rules.max_players:
        code = "too_few_players" if players < rules.min_players else "too_many_players"
        message = f"This box is for {rules.min_players} to {rules.max_players} players."
        raise GameError(code, str(players), message)

    dealt = UnderWay(table=(), racks=(rules.hand,) * players, opened=(False,) * players)
    now = settings.under_way or dealt
    if not len(now.racks) == len(now.opened) == players:
        message = f"Give a count, and whether they have opened, for each of {players} players."
        raise GameError("bad_count", str(len(now.racks)), message)
    game = Game(
        rules=rules,
        racks=now.racks,
        opened=now.opened,
        pile=0,
        table=now.table,
        to_play=settings.first,
    )
    game._check_seat(settings.first)
    for tiles in now.racks:
        game._check_count(tiles, least=1)
    in_play = sum(now.racks) + len(tiles_on(now.table))
    if in_play > len(rules.box):
        message = f"The table and the racks hold {in_play} tiles; the box has {len(rules.box)}."
        raise GameError("more_than_box", str(in_play), message)
    return replace(game, pile=len(rules.box) - in_play)


def turn_without_a_play(game: Game) -> Drew | Passed:
    return Drew(game.to_play) if game.pile else Passed(game.to_play)


def replay(settings: Settings, events: Iterable[Event]) -> Game:
    return reduce(Game.apply, events, start(settings))


def _changed(values: tuple[_T, ...], seat: int, value: _T) -> tuple[_T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
