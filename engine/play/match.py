"""A game between one child and the computer. The child starts."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import accumulate

from engine._rules.patterns import arranged, is_set
from engine._rules.rules import Rules
from engine._rules.tiles import Table, Tiles
from engine._rules.verdicts import Reason, Status, Verdict
from engine.play.computer import NamedStep, Strength, choose_move, named_steps
from engine.play.deal import Deal, with_small_hands
from engine.play.events import Drew, Event, Played, Settings
from engine.play.game import Game, start

CHILD, COMPUTER = 0, 1


@dataclass(frozen=True, kw_only=True)
class Match:
    rules: Rules
    strength: Strength
    deal: Deal | None
    """The racks and the pile as they are now; `None` with real tiles."""
    events: tuple[Event, ...] = ()
    laid: Table = ()
    """The table as it lies, which may be in the middle of a turn."""
    refusals: tuple[tuple[int, Reason], ...] = ()
    """The turns in which the child broke a rule, and which."""
    begun: bool = False
    """With real tiles: the computer has been given its hand."""
    plan: Table | None = None
    """With real tiles: the table that the computer has asked for. Unchanged, it wants to draw."""
    hand: Tiles = ()
    """With real tiles: the computer's own, when they last all lay in its place."""
    small_hand: bool = False
    """The child began with fewer tiles."""
    held_back: bool = False
    """The child wanted to draw in this turn, and was asked to look again."""

    @cached_property
    def states(self) -> tuple[Game, ...]:
        """The game at its start and after each event."""
        dealt = with_small_hands(self.rules, (self.small_hand, False))
        first = start(Settings(rules=self.rules, players=2, under_way=dealt))
        return tuple(accumulate(self.events, Game.apply, initial=first))

    @property
    def game(self) -> Game:
        return self.states[-1]

    @property
    def mistakes(self) -> list[Reason]:
        return [reason for _turn, reason in self.refusals]

    def after(self, event: Event) -> "Match":
        deal, table = self.deal, self.game.apply(event).table
        if deal and isinstance(event, Played):
            deal = deal.after_playing(event.seat, self.game.table, table)
        elif deal and isinstance(event, Drew):
            deal = deal.after_drawing(event.seat)
        events = (*self.events, event)
        return replace(self, deal=deal, events=events, laid=table, plan=None, held_back=False)


class Cue(StrEnum):
    """What the child is to do next."""

    YOUR_TURN = "your_turn"
    UNDER_WAY = "under_way"
    """Tiles have moved, and are no legal turn yet."""
    MAY_END = "may_end"
    REFUSED = "refused"
    OVER = "over"
    # On screen only.
    LOOK_AGAIN = "look_again"
    """The child wants to draw, and could play."""
    # With real tiles only.
    NOT_YOURS = "not_yours"
    """One of the computer's tiles has been laid in the child's turn."""
    DEAL = "deal"
    UNSURE = "unsure"
    COUNT = "count"
    """The computer's place holds another number of tiles than it should."""
    MOVE = "move"
    WRONG_MOVE = "wrong_move"
    DRAW = "draw"


@dataclass(frozen=True, slots=True)
class Situation:
    match: Match
    cue: Cue
    verdict: Verdict | None = None
    steps: tuple[NamedStep, ...] = ()
    """On screen, the move that the computer has just made; with real tiles, the next step."""


def childs_turn(
    match: Match, table: Table, *, done: bool, unsure: Collection[int] = ()
) -> Situation:
    """The table lies like this. If the child is `done` and it is unchanged, they have drawn.

    The last tile ends the turn by itself.
    """
    game = match.game
    verdict, event = game.draw(table, unsure=unsure)
    is_unchanged = event is not None
    if not is_unchanged:
        verdict, event = game.play(table, unsure=unsure)
    if event and (done or len(verdict.played) == game.racks[CHILD]):
        return resting(match.after(event))
    match = replace(match, laid=table)
    if event:
        return Situation(match, Cue.YOUR_TURN if is_unchanged else Cue.MAY_END, verdict)
    if not done:
        return Situation(match, Cue.UNDER_WAY, verdict)
    if verdict.status is Status.UNSURE or verdict.reason is None:
        return Situation(match, Cue.UNSURE, verdict)
    refusals = tuple(dict.fromkeys((*match.refusals, (game.turn, verdict.reason))))
    return Situation(replace(match, refusals=refusals), Cue.REFUSED, verdict)


def on_screen(match: Match, table: Table, *, done: bool) -> Situation:
    """The child's turn and, if that ends, the computer's. The child `could_lay` the table."""
    rules = match.rules
    if done and all(is_set(tiles, rules) for tiles in table):
        table = tuple(arranged(tiles, rules) for tiles in table)
    situation = childs_turn(match, table, done=done)
    match, game = situation.match, situation.match.game
    if game.winners or game.to_play == CHILD:
        return situation
    assert match.deal
    move = choose_move(
        game.table, match.deal.racks[COMPUTER], rules, match.strength, opened=game.opened[COMPUTER]
    )
    _verdict, event = game.play(move.table) if move.play else game.draw()
    assert event  # The computer's moves are legal.
    return replace(resting(match.after(event)), steps=named_steps(game.table, move.table, rules))


def resting(match: Match) -> Situation:
    """Between turns."""
    return Situation(match, Cue.OVER if match.game.winners else Cue.YOUR_TURN)
