"""Gives a turn that is already in the history to another player."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.play.events import Drew, Event, Passed, Played
from engine.play.game import Game, GameError, turn_without_a_play


class Retold(NamedTuple):
    event: Event
    was: int | None
    """Its index among the earlier events; None for a draw that only the turn order tells of."""


def reassign(
    start: Game, events: Sequence[Event], index: int, seat: int, *, inferred: Collection[int] = ()
) -> list[Retold]:
    """All events again, with the turn at `index` taken by `seat`.

    Whoever did not play drew, so the draws before and after it are dealt out afresh. `inferred`
    holds the indices of draws that nobody saw. Raises `GameError` if that rack had too few tiles.
    """
    first = index
    while first and isinstance(events[first - 1], Drew | Passed):
        first -= 1
    retold = [Retold(event, number) for number, event in enumerate(events[:first])]
    game = start
    for event in events[:first]:
        game = game.apply(event)

    def add(event: Event, was: int | None) -> None:
        nonlocal game
        retold.append(Retold(event, was))
        game = game.apply(event)

    draws: list[int] = []
    settled = False
    for number, event in enumerate(events[first:], first):
        if settled:
            add(event, number)
        elif isinstance(event, Drew | Passed) and number != index:
            draws += [] if number in inferred else [number]
        else:
            whose = seat if number == index else event.seat if isinstance(event, Played) else None
            for was in draws if whose is None else _draws_until(game, whose, draws):
                add(turn_without_a_play(game), was)
            draws, settled = [], number > index
            add(_taken_by(game, event) if number == index else event, number)
    for was in draws:
        add(turn_without_a_play(game), was)
    return retold


def _draws_until(game: Game, seat: int, seen: list[int]) -> Iterator[int | None]:
    """As many draws as bring the turn to this seat, and as near as can be to those `seen`."""
    players, count = len(game.racks), len(game.skipped(seat))
    while abs(count + players - len(seen)) <= abs(count - len(seen)):
        count += players
    return iter([*seen, *[None] * count][:count])


def _taken_by(game: Game, turn: Event) -> Event:
    if not isinstance(turn, Played):
        return turn_without_a_play(game)
    if game.growth(turn.table) > game.racks[game.to_play]:
        raise GameError("more_than_rack", str(game.to_play), "That rack had too few tiles.")
    return replace(turn, seat=game.to_play)
