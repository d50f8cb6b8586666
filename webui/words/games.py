"""A game in words that a six-year-old follows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from typing import assert_never

from engine import Reason, Rules, Tile
from engine.play.events import (
    Drew,
    Event,
    Finished,
    Passed,
    PileRecounted,
    Played,
    Recounted,
    TableAccepted,
    TurnGiven,
)
from engine.play.game import Game, GameError
from engine.play.story import Step, Tactic
from webui.words.i18n import _, listed, ngettext
from webui.words.problems import Problem
from webui.words.sentences import tile_name


def event_sentence(event: Event, before: Game, names: Sequence[str]) -> str:
    match event:
        case Played(seat, table):
            laid = before.growth(table)
            return ngettext(
                "{name} played {n} tile.", "{name} played {n} tiles.", laid, name=names[seat]
            )
        case Drew(seat):
            return _("{name} drew a tile.", name=names[seat])
        case Passed(seat):
            return _("{name} passed.", name=names[seat])
        case Recounted(seat, tiles):
            return _("Counted again: {name} has {n}.", name=names[seat], n=tiles)
        case PileRecounted(tiles):
            return _("Counted again: the pile has {n}.", n=tiles)
        case TurnGiven(seat):
            return _("A grown-up gave the turn to {name}.", name=names[seat])
        case TableAccepted(seat, _table, rack):
            if rack is not None:
                return _(
                    "We carry on with the table as it lies, counted for {name}.", name=names[rack]
                )
            if seat is None:
                return _("We carry on with the table as it lies.")
            return _("A grown-up allowed {name}'s turn.", name=names[seat])
        case Finished():
            return _("A grown-up finished the game.")
    assert_never(event)


def refusal_sentence(name: str | None) -> str:
    if name is None:
        return _("This move was not allowed.")
    return _("{name}'s move was not allowed.", name=name)


def winners_sentence(names: Sequence[str]) -> str:
    if len(names) == 1:
        return _("{name} wins!", name=names[0])
    return _("{names} share the win!", names=listed(names))


def tactic_name(tactic: Tactic) -> str:
    return {
        Tactic.ADD: _("Added to a set"),
        Tactic.RECOMBINE: _("Took tiles for a new set"),
        Tactic.SPLIT: _("Split a run"),
        Tactic.FREE_JOKER: _("Freed a joker"),
    }[tactic]


def tactic_rule(tactic: Tactic) -> str:
    return {
        Tactic.ADD: _("You may add tiles to any set on the table."),
        Tactic.RECOMBINE: _("You may take tiles out of sets, if every set is right afterwards."),
        Tactic.SPLIT: _("You may split a run, if every part is a set afterwards."),
        Tactic.FREE_JOKER: _("You may free a joker, if you use it in the same turn."),
    }[tactic]


def broken_rule(reason: Reason, rules: Rules, *, pile: bool = True) -> str:
    """The rule behind a reason, whatever the tiles were."""
    group = _("A group is 3 or 4 tiles of one number, each in another colour.")
    run = _("A run is 3 or more numbers in a row, all in one colour.")
    box = _("Only the tiles of one box are in the game.")
    opening = _("Before anything else, you open with a set from your own rack.")
    if rules.opening_points:
        opening = _("You open with {n} points from your own rack.", n=rules.opening_points)
    a_turn = _("In a turn you play at least one tile, or you draw one.")
    if not pile:
        a_turn = _("In a turn you play at least one tile, or you pass.")
    return {
        Reason.TOO_SHORT: _("When a turn ends, every set has at least 3 tiles."),
        Reason.REPEATED_COLOUR: group,
        Reason.REPEATED_NUMBER: run,
        Reason.MIXED_COLOURS: run,
        Reason.GAP: run,
        Reason.WRAPS_AROUND: _("A run stops at the highest number."),
        Reason.TOO_MANY_JOKERS: _("Only one joker in a set."),
        Reason.TOO_MANY_COPIES: box,
        Reason.NOT_IN_BOX: box,
        Reason.NOT_OPENED: opening,
        Reason.TILE_TAKEN: _("A tile on the table never goes back to a rack."),
        Reason.JOKER_TAKEN: tactic_rule(Tactic.FREE_JOKER),
        Reason.NOTHING_PLAYED: a_turn,
        Reason.MORE_THAN_RACK: _("You can only play the tiles on your own rack."),
        Reason.TABLE_CHANGED: _("In a turn you either play or draw, never both."),
    }.get(reason, f"{group} {run}")


def step_sentence(step: Step) -> str:
    tile = tile_name(step.tile)
    if step.target is None:
        return _("Back on your rack: {tile}.", tile=tile)
    if step.source is None:
        return _("Back on the table: {tile}.", tile=tile)
    return _("Back to its set: {tile}.", tile=tile)


def back_to_its_rack(tile: Tile) -> str:
    """For a table that holds the tiles of several players."""
    return _("Back to whoever played it: {tile}.", tile=tile_name(tile))


@contextmanager
def game_errors_worded(rules: Rules) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        players = _(
            "This box is for {least} to {most} players.",
            least=rules.min_players,
            most=rules.max_players,
        )
        message = {
            "too_few_players": players,
            "too_many_players": players,
            "unknown_seat": _("Nobody sits in seat {seat}. Seats count from 0.", seat=error.word),
            "bad_count": _("Each rack needs a number of tiles that fits in the box."),
            "more_than_box": _(
                "The table and the racks hold {n} tiles, and the box has only {box}.",
                n=error.word,
                box=len(rules.box),
            ),
            "more_than_rack": _("That rack did not have so many tiles. Recount it first."),
            "game_over": _("This game is over."),
        }[error.code]
        status = HTTPStatus.CONFLICT if error.code == "game_over" else HTTPStatus.BAD_REQUEST
        raise Problem(error.code, message, status) from error
