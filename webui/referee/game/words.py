"""A game in words that a six-year-old follows."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import assert_never

from engine import Reason, Rules
from engine.play.events import (
    Drew,
    Passed,
    PileRecounted,
    Played,
    Recounted,
    TableAccepted,
    TurnGiven,
)
from engine.play.game import GameError
from engine.play.story import Step, Tactic
from webui.storage.games.records import Record
from webui.words.i18n import _, ngettext
from webui.words.problems import Problem
from webui.words.sentences import tile_name


def entry_sentence(record: Record, number: int) -> str:
    """What happened in an entry. They count from 1."""
    event = record.entries[number - 1].event
    match event:
        case Played(seat, table):
            laid = sum(map(len, table)) - sum(map(len, record.states[number - 1].table))
            return ngettext(
                "{name} played {n} tile.", "{name} played {n} tiles.", laid, name=record.name(seat)
            )
        case Drew(seat):
            return _("{name} drew a tile.", name=record.name(seat))
        case Passed(seat):
            return _("{name} passed.", name=record.name(seat))
        case Recounted(seat, tiles):
            return _("Counted again: {name} has {n}.", name=record.name(seat), n=tiles)
        case PileRecounted(tiles):
            return _("Counted again: the pile has {n}.", n=tiles)
        case TurnGiven(seat):
            return _("A grown-up gave the turn to {name}.", name=record.name(seat))
        case TableAccepted(seat, _table):
            if seat is None:
                return _("We carry on with the table as it lies.")
            return _("A grown-up allowed {name}'s turn.", name=record.name(seat))
    assert_never(event)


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


def broken_rule(reason: Reason, rules: Rules) -> str:
    """The rule behind a reason, whatever the tiles were."""
    group = _("A group is 3 or 4 tiles of one number, each in another colour.")
    run = _("A run is 3 or more numbers in a row, all in one colour.")
    box = _("Only the tiles of one box are in the game.")
    opening = _("Before anything else, you open with a set from your own rack.")
    if rules.opening_points:
        opening = _("You open with {n} points from your own rack.", n=rules.opening_points)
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
        Reason.NOTHING_PLAYED: _("In a turn you play at least one tile, or you draw one."),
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
            "game_over": _("This game is over."),
        }[error.code]
        status = HTTPStatus.CONFLICT if error.code == "game_over" else HTTPStatus.BAD_REQUEST
        raise Problem(error.code, message, status) from error
