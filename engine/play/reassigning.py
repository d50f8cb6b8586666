"""Gives a turn that is already in the history to another player."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from engine.play.events import Drew, Event, Passed, Played, TableAccepted, TurnGiven
from engine.play.game import Game, GameError, turn_without_a_play


class Retold(NamedTuple):
    event: Event
    was: int | None
    """Its index among the earlier events; None for a draw that only the turn order tells of."""


def seat_of_turn(event: Event) -> int | None:
    """None for a correction, which is nobody's turn."""
    return event.seat if isinstance(event, Played | Drew | Passed | TableAccepted) else None


def reassign(
    start: Game,
    events: Sequence[Event],
    index: int,
    seat: int,
    *,
    inferred: Collection[int] = (),
    by_order: Collection[int] = (),
) -> list[Retold]:
    """All events again, with the turn at `index` taken by `seat`.

    Whoever did not play drew, so the draws around it are dealt out afresh. `inferred` holds the
    indices of draws that nobody saw, and `by_order` those of turns that only went to whoever was
    next: these move along with it. Raises `GameError` if that rack had too few tiles.
    """
    start.skipped(seat)  # refuses a seat that is not in the game
    first = index
    while first and isinstance(events[first - 1], Drew | Passed):
        first -= 1
    # A draw that an earlier turn tells of stands, whoever took this one.
    implied = index
    while implied - 1 in inferred and index not in by_order:
        implied -= 1
    retold: list[Retold] = []
    game = start

    def add(event: Event, was: int | None) -> None:
        nonlocal game
        retold.append(Retold(event, was))
        game = game.apply(event)

    def draw(draws: Sequence[int | None]) -> None:
        for was in draws:
            add(turn_without_a_play(game), was)

    draws: list[int] = []
    #: Whether the turns have come round to a play that stays with its seat.
    settled = False
    for number, event in enumerate(events):
        drawing, whose = isinstance(event, Drew | Passed), seat_of_turn(event)
        if number < first or (settled and not drawing):
            add(event, number)
        elif settled and whose is not None:  # the pile may now run out sooner, or later
            add(turn_without_a_play(replace(game, to_play=whose)), number)
        elif number == index:
            draw(_draws_until(game, seat, draws))
            add(_taken_by(game, event), number)
        elif drawing:
            draws += [] if number in inferred and number >= implied else [number]
            continue
        elif whose is None:
            draw(draws)
            add(event, number)
            settled = isinstance(event, TurnGiven)
        elif number in by_order and (moved := _moved_along(game, len(draws), event)):
            draw(draws)
            add(moved, number)
        else:
            draw(_draws_until(game, whose, draws))
            add(event, number)
            settled = True
        draws = []
    draw(draws)
    return retold


def _draws_until(game: Game, seat: int, seen: list[int]) -> list[int | None]:
    """The draws that were `seen`, and as few more as bring the turn to this seat."""
    more = (len(game.skipped(seat)) - len(seen)) % len(game.racks)
    return [*seen, *[None] * more]


def _moved_along(game: Game, draws: int, turn: Event) -> Event | None:
    """The turn as that of whoever is next after so many draws, if their rack can have held it."""
    for _draw in range(draws):
        game = game.apply(turn_without_a_play(game))
    with suppress(GameError):
        return _taken_by(game, turn)
    return None


def _taken_by(game: Game, turn: Event) -> Event:
    if not isinstance(turn, Played | TableAccepted):
        return turn_without_a_play(game)
    if game.growth(turn.table) > game.racks[game.to_play]:
        raise GameError("more_than_rack", str(game.to_play), "That rack had too few tiles.")
    return replace(turn, seat=game.to_play)
