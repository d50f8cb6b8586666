"""The solver beside `rummikub-solver`, on the same positions, in CPU time.

    pip install -e ".[bench]"
    python benchmarks/solver.py

Positions are seeded and run from an empty table to a full one. The other solver's models are built
before the clock starts, and it is asked only what both can answer: an opened player's move with no
house rules. It exits with 1 if this solver is not twice as fast or a position takes a second.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations
from random import Random
from statistics import median

from rummikub_solver import RuleSet

from engine import JOKER, PRESETS, HouseRule, Rules, Table, Tile, Tiles, best_move

POSITIONS = 100
RACK_SIZES = (1, 3, 6, 9, 14, 20)
JOKER_CHANCE = 0.12  # for each set, so that both jokers lie on most well-filled tables
TRIES_TO_FILL = 1000
LEAST_SPEED_UP = 2
MOST_SECONDS = 1

Position = tuple[Table, Tiles]


def positions(rules: Rules) -> list[Position]:
    random = Random(rules.name)
    return [
        position(rules, random, len(rules.box) * step // POSITIONS) for step in range(POSITIONS)
    ]


def position(rules: Rules, random: Random, on_table: int) -> Position:
    rack = random.sample(rules.box, random.choice(RACK_SIZES))
    pile = Counter(rules.box) - Counter(rack)
    table: list[Tiles] = []
    for _ in range(TRIES_TO_FILL):
        tiles = random_set(rules, random)
        if sum(map(len, table)) < on_table and not Counter(tiles) - pile:
            pile -= Counter(tiles)
            table.append(tiles)
    return tuple(table), tuple(rack)


def random_set(rules: Rules, random: Random) -> Tiles:
    if random.random() < 0.5:
        number = random.randint(1, rules.highest)
        tiles = [Tile(ink, number) for ink in random.sample(rules.inks, random.choice((3, 3, 4)))]
    else:
        ink, length = random.choice(rules.inks), random.choice((3, 3, 4, 5, 6))
        start = random.randint(1, rules.highest - length + 1)
        tiles = [Tile(ink, start + step) for step in range(length)]
    if random.random() < JOKER_CHANCE:
        tiles[random.randrange(len(tiles))] = JOKER
    return tuple(tiles)


def ours(rules: Rules, table: Table, rack: Tiles, **options: bool) -> int:
    return len(best_move(table, rack, rules, **options).play)


def theirs(rules: Rules) -> Callable[[Table, Tiles], int]:
    ruleset = RuleSet(numbers=rules.highest, repeats=rules.copies, jokers=rules.jokers)
    names = dict(zip(dict.fromkeys(rules.box), ruleset.tiles, strict=True))

    def solve(table: Table, rack: Tiles) -> int:
        state = ruleset.new_game()
        state.initial = False
        state.add_table(*(names[tile] for tiles in table for tile in tiles))
        state.add_rack(*(names[tile] for tile in rack))
        solution = ruleset.solve(state)
        return len(solution.tiles) if solution else 0

    solve((), rules.box[:3])  # The first call compiles the model.
    return solve


def measure(
    label: str, solve: Callable[[Table, Tiles], int], cases: list[Position]
) -> tuple[list[float], list[int]]:
    seconds, played = [], []
    for table, rack in cases:
        started = time.process_time()
        played.append(solve(table, rack))
        seconds.append(time.process_time() - started)
    print(
        f"  {label:34} median {median(seconds) * 1e3:6.1f} ms  slowest {max(seconds) * 1e3:5.0f} ms"
    )
    return seconds, played


def compare(name: str) -> bool:
    rules = Rules.preset(name)
    cases = positions(rules)
    print(f"{name}: {len(cases)} positions")
    other, their_tiles = measure("rummikub-solver", theirs(rules), cases)
    own, own_tiles = measure("best_move", partial(ours, rules), cases)
    rest = measure("tidy", partial(ours, rules, tidy=True), cases)[0]
    rest += measure("not opened", partial(ours, rules, opened=False), cases)[0]
    for count in (1, 2):
        for house in combinations((HouseRule.WRAP, HouseRule.ONE_JOKER), count):
            solve = partial(ours, Rules.preset(name, house=house))
            rest += measure(" and ".join(house), solve, cases)[0]

    speed_up = median(other) / median(own)
    more = sum(a > b for a, b in zip(own_tiles, their_tiles, strict=True))
    fewer = sum(a < b for a, b in zip(own_tiles, their_tiles, strict=True))
    print(f"  {speed_up:.1f} times as fast; more tiles in {more} positions, fewer in {fewer}")
    return speed_up >= LEAST_SPEED_UP and max(own + rest) < MOST_SECONDS


if __name__ == "__main__":
    results = [compare(name) for name in PRESETS]
    sys.exit(0 if all(results) else 1)
