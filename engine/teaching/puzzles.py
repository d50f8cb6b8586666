"""Positions from which a whole rack can be played in one turn, at five levels."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from random import Random

from engine._rules.errors import InputError
from engine._rules.patterns import arranged, is_set, numbered, whole_sets
from engine._rules.rules import Rules
from engine._rules.tiles import JOKER, Table, Tiles, in_rack_order, tiles_on
from engine._solver.best import as_move, best_move
from engine.teaching.lessons import Lesson, Task, TaskKind


@dataclass(frozen=True, slots=True)
class Puzzle:
    table: Table
    rack: Tiles
    solution: Table

    def as_task(self, rules: Rules) -> Task:
        """For marking an answer: any table that holds the whole rack is right."""
        return Task(
            lesson=Lesson.ADD,
            kind=TaskKind.PLAY,
            rules=rules,
            table=self.table,
            rack=self.rack,
            solution=self.solution,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class _Level:
    sets: int
    rack: range
    apart: int
    """No solution takes fewer sets apart than this; where it is 0, one takes none."""
    joker: bool = False
    """A joker lies on the table."""


_LEVELS = {
    1: _Level(sets=2, rack=range(1, 3), apart=0),
    2: _Level(sets=2, rack=range(4, 6), apart=0),
    3: _Level(sets=2, rack=range(1, 4), apart=1),
    4: _Level(sets=3, rack=range(3, 5), apart=1, joker=True),
    5: _Level(sets=4, rack=range(3, 6), apart=2),
}
LEVELS = range(1, len(_LEVELS) + 1)
FIRST_LEVEL_APART = min(level for level, wanted in _LEVELS.items() if wanted.apart)

_SET_LENGTHS = (3, 3, 4, 4, 5, 6)
# Sets drawn from this few numbers have tiles to lend each other.
_NUMBERS_IN_PLAY = 7
# Tiles offered to the solver beyond the largest rack: it plays about two in three.
_SPARE_TILES = 2
#: Puzzles solved without help that lead to the next level.
_STEPS_A_LEVEL = 3


def make_puzzle(level: int, rules: Rules, seed: int) -> Puzzle:
    """The same arguments give the same puzzle. Raises `InputError` (`unknown_level`)."""
    if level not in _LEVELS:
        message = f"There is no level {level!r}: they go from {LEVELS[0]} to {LEVELS[-1]}."
        raise InputError("unknown_level", str(level), message)
    wanted, random = _LEVELS[level], Random(f"puzzle {level} {seed}")
    while True:
        table, offered = _draw(wanted, rules, random)
        rack = best_move(table, offered, rules).play
        if len(rack) not in wanted.rack:
            continue
        solution = _gentlest_solution(table, rack, rules, most_apart=max(wanted.apart - 1, 0))
        if solution and not wanted.apart:
            return Puzzle(table, rack, as_move(table, solution).table)
        if wanted.apart and not solution:
            return Puzzle(table, rack, best_move(table, rack, rules, tidy=True).table)


def level_at(steps: int) -> int:
    """The level for a child who has climbed this many steps."""
    return LEVELS[steps // _STEPS_A_LEVEL]


def climb(steps: int, *, slipped: bool, shown: bool) -> int:
    """A step up for a clean solution, none after a slip, and a step down for being shown one."""
    change = -1 if shown else 0 if slipped else 1
    return min(max(steps + change, 0), len(LEVELS) * _STEPS_A_LEVEL - 1)


def _draw(wanted: _Level, rules: Rules, random: Random) -> tuple[Table, Tiles]:
    """A table, and other tiles from the same few numbers."""
    lowest = random.randint(1, rules.highest - _NUMBERS_IN_PLAY + 1)
    left = Counter(tile for tile in rules.box if 0 <= tile.number - lowest < _NUMBERS_IN_PLAY)
    table: list[Tiles] = []
    while len(table) < wanted.sets:
        free = {tile for tile, count in left.items() if count}
        sets = whole_sets(random.choice(_SET_LENGTHS), rules)
        fitting = [tiles for tiles, members in sets.items() if members <= free]
        if not fitting:
            return _draw(wanted, rules, random)
        table.append(random.choice(fitting))
        left -= Counter(table[-1])
    if wanted.joker:
        left[hidden := random.choice(table[0])] += 1
        table[0] = tuple(JOKER if tile == hidden else tile for tile in table[0])
    random.shuffle(table)
    count = min(wanted.rack[-1] + _SPARE_TILES, left.total())
    return tuple(table), tuple(random.sample(in_rack_order(left.elements()), count))


def _gentlest_solution(table: Table, rack: Tiles, rules: Rules, *, most_apart: int) -> Table | None:
    """A table that holds the whole rack and keeps all but `most_apart` sets together."""
    for apart in combinations(range(len(table)), most_apart):
        whole = tuple(tiles for index, tiles in enumerate(table) if index not in apart)
        loose = rack + tiles_on(tuple(table[index] for index in apart))
        if sets := _gather((), whole + tuple((tile,) for tile in loose), (), rules):
            return sets
    return None


def _gather(row: Tiles, parts: Table, passed: Table, rules: Rules) -> Table | None:
    """Sets made of whole parts. The first is `row` with some of `parts`, but none of `passed`."""
    if not row:
        return _gather(parts[0], parts[1:], (), rules) if parts else ()
    if is_set(row, rules) and (rest := _gather((), passed + parts, (), rules)) is not None:
        return (arranged(row, rules), *rest)
    for index, part in enumerate(parts):
        if _may_grow(longer := row + part) and (
            sets := _gather(longer, parts[index + 1 :], passed + parts[:index], rules)
        ):
            return sets
    return None


def _may_grow(tiles: Tiles) -> bool:
    """Whether these could be part of one set."""
    known = numbered(tiles)
    kinds = min(len({tile.ink for tile in known}), len({tile.number for tile in known}))
    return kinds <= 1 and len(set(known)) == len(known)
