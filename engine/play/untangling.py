"""Takes apart a table that holds several turns, of which only the last was tapped."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from engine._rules.flow import trace
from engine._rules.patterns import is_set
from engine._rules.tiles import Place, Table, places_on
from engine._solver.best import PositionError, best_move
from engine.play.game import Game


class Turn(NamedTuple):
    seat: int
    laid: tuple[Place, ...] = ()
    """Where its tiles lie now. With none, it is a draw or a pass."""


def only_with(game: Game, table: Table, places: Collection[Place]) -> Table:
    """A later `table` with just these of its new tiles, and all else left where it lies."""
    new = list(trace(game.table, table).played)
    # Copies look alike, so the place that was picked may by now count as an earlier turn's.
    wanted = Counter(table[place.set][place.tile] for place in places)
    later = set()
    for place in sorted(new, key=lambda place: place not in places):
        tile = table[place.set][place.tile]
        wanted[tile] -= 1
        if wanted[tile] < 0:
            later.add(place)
    kept = {place: tile for place, tile in places_on(table).items() if place not in later}
    rows = (tuple(tile for at, tile in kept.items() if at.set == row) for row in range(len(table)))
    return tuple(filter(None, rows))


def as_left_by(game: Game, table: Table, places: Collection[Place]) -> Table:
    """The table after `to_play` laid just these of the new tiles on a later `table`.

    A later turn may have taken its sets apart, so any legal table with those tiles will do.
    """
    bare = only_with(game, table, places)
    if game.play(bare).event or (bare == table and not game.inspect(table).reason):
        return bare
    tiles = [table[place.set][place.tile] for place in places]
    sets = tuple(row for row in game.table if is_set(row, game.rules))
    allowed = tuple(row for row in game.table if row not in sets)
    with suppress(PositionError):
        move = best_move(sets, tiles, game.rules, opened=game.opened[game.to_play], tidy=True)
        if len(move.play) == len(tiles):
            return move.table + allowed
    return bare


def courses(game: Game, known: Sequence[Turn], draws: int) -> dict[tuple[int, ...], list[Turn]]:
    """The ways in which the `known` turns can have followed each other, by the racks they leave.

    So many `draws` were tapped before the last of them, at unknown times. A child whose draw was
    put down to another may have tapped again, so some of those taps may stand for no draw.
    """
    players = len(game.racks)
    least = sum(not turn.laid for turn in _course(game, known, 0, 0)) - (not known[-1].laid)
    most = max(0, -((least - draws) // players))
    found: dict[tuple[int, ...], list[Turn]] = {}
    for rounds, gap in product(range(max(0, most - len(known)), most + 1), range(len(known))):
        course = list(_course(game, known, gap, rounds))
        if racks := _racks_after(game, course):
            found.setdefault(racks, course)
    return found or {game.racks: list(_course(game, known, 0, 0))}


def _course(game: Game, known: Sequence[Turn], gap: int, rounds: int) -> Iterator[Turn]:
    """With so many more rounds of draws before the known turn at `gap`."""
    seat, players = game.to_play, len(game.racks)
    for index, turn in enumerate(known):
        waits = (turn.seat - seat) % players + players * rounds * (index == gap)
        yield from (Turn((seat + step) % players) for step in range(waits))
        yield turn
        seat = turn.seat + 1


def _racks_after(game: Game, course: Sequence[Turn]) -> tuple[int, ...] | None:
    """None if a rack had too few tiles, or the game was over before the last turn."""
    racks, pile, passes = list(game.racks), game.pile, game.passes
    for seat, laid in course:
        if passes >= len(racks) or min(racks) <= 0:
            return None
        drawn = min(pile, not laid)
        racks[seat] += drawn - len(laid)
        pile, passes = pile - drawn, 0 if laid or drawn else passes + 1
    return tuple(racks) if min(racks) >= 0 else None
