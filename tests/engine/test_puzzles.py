from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from engine import InputError, Rules
from engine.teaching.puzzles import LEVELS, climb, level_at, make_puzzle
from tests.engine.oracle import EVERY_RULES, every_set, flat, key


def needs_no_set_taken_apart(table, rack, rules):
    """Tries every way of sharing out whole sets and single tiles."""
    parts, sets = [*table, *((tile,) for tile in rack)], every_set(rules)

    @cache
    def works(left):
        return not left or any(
            key(flat(parts[index] for index in (left[0], *others))) in sets
            and works(tuple(index for index in left[1:] if index not in others))
            for count in range(len(left))
            for others in combinations(left[1:], count)
        )

    return works(tuple(range(len(parts))))


@pytest.mark.parametrize("level", LEVELS)
def test_the_whole_rack_can_be_played_and_from_level_3_only_by_taking_a_set_apart(level):
    for seed, rules in enumerate(EVERY_RULES):
        puzzle = make_puzzle(level, rules, seed)
        assert key(flat(puzzle.solution)) == key(flat(puzzle.table) + puzzle.rack)
        assert not Counter(flat(puzzle.solution)) - Counter(rules.box)
        assert all(key(tiles) in every_set(rules) for tiles in puzzle.table + puzzle.solution)
        assert puzzle.rack
        assert needs_no_set_taken_apart(puzzle.table, puzzle.rack, rules) == (level < 3)


def test_the_seed_decides_the_puzzle():
    first, again = ([make_puzzle(3, Rules(), seed) for seed in range(5)] for _ in "12")
    assert first == again
    assert len(set(first)) == 5


def test_a_level_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match="no level 6"):
        make_puzzle(6, Rules(), 0)


def test_the_level_follows_success():
    steps, levels = 0, []
    for how in ["shown", *["clean"] * 3, "slipped", "shown", *["clean"] * 20]:
        steps = climb(steps, slipped=how == "slipped", shown=how == "shown")
        levels.append(level_at(steps))
    assert levels[:7] == [1, 1, 1, 2, 2, 1, 2]
    assert levels[-1] == 5
