"""The computer as a player. It is given the table and its own rack, and so can see nothing else."""

from dataclasses import dataclass
from enum import IntEnum

from engine._rules.patterns import arranged, is_set, smallest_sets_in
from engine._rules.rules import Rules
from engine._rules.sets import judge_set
from engine._rules.tiles import Table, Tiles, tiles_on
from engine._rules.verdicts import Kind
from engine._solver.best import Move, as_move, best_move, lay_most, without
from engine.play.story import Step, Tactic, play_out, tell


class Strength(IntEnum):
    PLAIN = 1
    """Lays sets from its own rack, and never touches the table."""
    ADDING = 2
    """Also adds tiles to the sets on the table."""
    BEST = 3
    """Plays as many tiles as any move can."""


@dataclass(frozen=True, slots=True)
class NamedStep:
    step: Step
    purpose: Tactic | Kind | None
    """The tactic that the step is part of, or the kind of set that it lays from the rack.
    `None` for a step that only undoes a slip."""
    goal: Tiles = ()
    """The set that the tile lies in when the move is over."""


def choose_move(
    table: Table, rack: Tiles, rules: Rules, strength: Strength, *, opened: bool
) -> Move:
    """A legal turn, with every set in order. No tiles to play means: draw."""
    if strength is Strength.BEST:
        sets = best_move(table, rack, rules, opened=opened, tidy=True).table
    else:
        own = _own_sets(rack, rules, points=0 if opened else rules.opening_points)
        sets = table + own
        if strength is Strength.ADDING and opened:
            sets = _with_additions(sets, without(rack, tiles_on(own)), rules)
    return as_move(table, tuple(s if s in table else arranged(s, rules) for s in sets))


def named_steps(before: Table, after: Table, rules: Rules) -> tuple[NamedStep, ...]:
    """A legal move, one tile at a time."""
    if before == after:
        return ()
    steps = play_out(before, after)
    # The last step's table numbers its sets as all the steps do.
    final = steps[-1].table
    deeds = tell(before, final).deeds

    def purpose(step: Step) -> Tactic | Kind:
        assert step.target  # A legal move takes nothing off the table.
        giver, taker = step.source and step.source.set, step.target.set
        near = [deed for deed in deeds if deed.before == giver]
        near += [deed for deed in deeds if taker in deed.after]
        return near[0].tactic if near else judge_set(final[taker], rules).kind or Kind.RUN

    return tuple(
        NamedStep(step, purpose(step), final[step.target.set]) for step in steps if step.target
    )


def _own_sets(rack: Tiles, rules: Rules, *, points: int) -> Table:
    useful = set(tiles_on(tuple(smallest_sets_in(rack, rules))))
    return lay_most([((), tuple(tile for tile in rack if tile in useful))], rules, points=points)


def _with_additions(table: Table, rack: Tiles, rules: Rules) -> Table:
    """One tile may make room for the next, so the search starts again after each."""
    for tile in rack:
        for index, lying in enumerate(table):
            if is_set(grown := (*lying, tile), rules):
                longer = (*table[:index], grown, *table[index + 1 :])
                return _with_additions(longer, without(rack, (tile,)), rules)
    return table
