"""A move to suggest, and how to give it away little by little."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from engine._rules.patterns import arranged, is_set, lies_in_order, points, smallest_sets_in
from engine._rules.rules import Rules
from engine._rules.tiles import JOKER, Table, Tile, Tiles, in_rack_order, tiles_on
from engine._rules.turns import judge_turn
from engine._solver.best import Move, as_move, best_move, check_position, lay_most
from engine._solver.sweep import Sweep
from engine.play.story import Step, Story, play_out, tell

# Trying every choice of more sets than this is slow, and such a move is not simple anyway.
_MOST_SETS_REBUILT = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Hint:
    """That there is a move; then `tile`; then `look_at` or `partners`; then `steps`."""

    tile: Tile
    """A tile on the rack to look at."""
    look_at: int | None
    """The index of a set on the table to look at; `None` if the move uses none."""
    partners: Tiles
    """The other rack tiles that end up in one set with `tile`."""
    steps: tuple[Step, ...]
    move: Move
    story: Story


def hint(
    table: Table, rack: Tiles, rules: Rules, *, opened: bool = True, best: bool = False
) -> Hint | None:
    """The simplest move or, with `best`, one that plays most tiles; `None` means: draw a tile.

    Raises `engine.PositionError` for a table and rack that cannot occur.
    """
    if best:
        move = best_move(table, rack, rules, opened=opened, tidy=True)
    else:
        move = simplest_move(table, rack, rules, opened=opened)
    return hint_for(table, move.table) if move.play else None


def hint_in_mid_turn(
    before: Table, lying: Table, rack: Tiles, rules: Rules, *, opened: bool, best: bool = False
) -> Hint | None:
    """A hint for a turn that began with the table `before`. What has been laid since stays.

    The sets `lying` there may be half made. `None` means that no further tile makes a legal turn.
    """
    laid = tell(before, lying).from_rack
    check_position((), tiles_on(lying) + rack, rules)

    def endings() -> Iterator[Table]:
        if all(is_set(tiles, rules) for tiles in lying):
            is_open = opened or judge_turn(before, lying, rules, opened=False).reason is None
            if found := hint(lying, rack, rules, opened=is_open, best=best):
                yield found.move.table
            if is_open:
                return
        yield as_move(lying, lay_most([(tiles_on(lying), rack)], rules)).table
        if not opened:
            yield best_move(before, laid + rack, rules, opened=False).table

    for ending in endings():
        further, legal = tell(lying, ending), judge_turn(before, ending, rules, opened=opened)
        if further.played and not further.taken and legal.reason is None:
            return hint_for(lying, ending)
    return None


def hint_for(before: Table, after: Table) -> Hint:
    """The hint that leads from one table to another, which holds at least one tile more."""
    story = tell(before, after)
    played = dict(zip(story.played, story.from_rack, strict=True))
    # A numbered tile that joins tiles on the table tells most about the move.
    focus = min(played, key=lambda place: (played[place].is_joker, place.set in story.new_sets))
    deed = max(story.deeds, key=lambda deed: focus.set in deed.after, default=None)
    return Hint(
        tile=played[focus],
        look_at=deed.before if deed and focus.set in deed.after else None,
        partners=tuple(
            t for place, t in played.items() if place != focus and place.set == focus.set
        ),
        steps=play_out(before, after),
        move=Move(in_rack_order(story.from_rack), after),
        story=story,
    )


def simplest_move(table: Table, rack: Tiles, rules: Rules, *, opened: bool = True) -> Move:
    """A legal move whenever there is one, and the easiest to see.

    In order: add one tile; lay three from the rack; the same with jokers; rebuild one set, then
    two, then as many as it takes.
    """
    check_position(table, rack, rules)
    if not opened and rules.opening_points:
        return _least_opening(table, rack, rules)
    plain = list(_additions(table, rack, rules)) if opened else []
    plain += [Move(three, (*table, three)) for three in smallest_sets_in(rack, rules)]
    if plain:
        return min(plain, key=lambda move: move.play.count(JOKER))
    if not opened or not best_move(table, rack, rules).play:
        return Move((), table)
    for count in range(1, _MOST_SETS_REBUILT + 1):
        moves = [
            move
            for chosen in combinations(range(len(table)), count)
            if (move := _rebuild(table, chosen, rack, rules)).play
        ]
        if moves:
            return min(moves, key=lambda move: len(move.play))
    return _fewest_tiles(table, rack, rules)


def _additions(table: Table, rack: Tiles, rules: Rules) -> Iterator[Move]:
    """Tiles that fit a set as it lies come before those that make its tiles shift."""
    shifting = []
    for index, lying in enumerate(table):
        for tile in dict.fromkeys(rack):
            if is_set((*lying, tile), rules):
                ends = [
                    end for end in ((*lying, tile), (tile, *lying)) if lies_in_order(end, rules)
                ]
                grown = ends[0] if ends else arranged((*lying, tile), rules)
                move = Move((tile,), (*table[:index], grown, *table[index + 1 :]))
                if ends:
                    yield move
                else:
                    shifting.append(move)
    yield from shifting


def _rebuild(table: Table, chosen: tuple[int, ...], rack: Tiles, rules: Rules) -> Move:
    part = tuple(table[index] for index in chosen)
    if not Sweep(tiles_on(part), rack, rules).succeeds(left_out=len(rack) - 1):
        return Move((), table)
    rest = (lying for index, lying in enumerate(table) if index not in chosen)
    return as_move(table, (*rest, *_fewest_tiles(part, rack, rules).table))


def _fewest_tiles(table: Table, rack: Tiles, rules: Rules) -> Move:
    """A move from which no rack tile can be spared, given that there is a move."""
    move = best_move(table, rack, rules)
    for tile in move.play[::-1]:
        if tile in move.play:
            fewer = list(move.play)
            fewer.remove(tile)
            if (smaller := best_move(table, fewer, rules)).play:
                move = smaller
    return best_move(table, move.play, rules, tidy=True)


def _least_opening(table: Table, rack: Tiles, rules: Rules) -> Move:
    """The dearest sets of the best opening, and no more of them than it takes."""
    sets = list(lay_most([((), rack)], rules, points=rules.opening_points))
    sets.sort(key=lambda tiles: -points(tiles, rules))
    while sum(points(tiles, rules) for tiles in sets[:-1]) >= rules.opening_points:
        sets.pop()
    return as_move(table, (*table, *sets))
