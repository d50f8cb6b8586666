from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

from engine import Rules, format_table, format_tiles, judge_set, parse_tiles
from engine.teaching.fixes import smallest_fix
from tests.engine.oracle import EVERY_RULES, every_set, flat, key


@pytest.mark.parametrize(
    ("text", "change", "remove", "choices", "result"),
    [
        ("B6 B7 B9", "add", (), "B8", "B6 B7 B8 B9"),
        ("B6 B7", "add", (), "B5 B8", "B5 B6 B7"),
        ("R3 B4 R5", "swap", (1,), "R4", "R3 R4 R5"),
        ("R7 R7 B7", "swap", (1,), "G7 Y7", "R7 G7 B7"),
        ("R7 R7 J", "swap", (1,), "B7 G7 Y7", "R7 G7 J"),
        ("R3 R4 R4 R5", "remove", (2,), "", "R3 R4 R5"),
        ("R2 B2 G2 Y2 J", "remove", (4,), "", "R2 B2 G2 Y2"),
        ("R9 R10 R11", "swap", (2,), "R8", "R8 R9 R10"),
        ("R1 R2 R3 B7 G7 Y7", "split", (), "", "R1 R2 R3 | B7 G7 Y7"),
    ],
)
def test_smallest_fix(text, change, remove, choices, result):
    fix = smallest_fix(parse_tiles(text), Rules())
    assert (fix.change, fix.remove, format_tiles(fix.choices)) == (change, remove, choices)
    assert format_table(fix.result) == result


def test_every_fix_mends():
    random = Random(4)
    for _ in range(150):
        rules = random.choice(EVERY_RULES)
        alike = [tile for tile in rules.box if tile.number < 5]
        tiles = tuple(random.sample(alike, random.randint(1, 6)))
        fix = smallest_fix(tiles, rules)
        assert (fix is None) == (key(tiles) in every_set(rules))
        if fix:
            kept = [tiles[place] for place in fix.keep]
            assert Counter(flat(fix.result)) == Counter([*kept, *fix.add])
            assert all(key(made) in every_set(rules) for made in fix.result)
            assert all(judge_set([*kept, tile], rules).status == "valid" for tile in fix.choices)


def test_a_fix_makes_what_the_explanation_speaks_of():
    """The sentences begin "Same number, good!", or "Same colour, good!" or "Nearly a run!"."""
    rules = Rules()
    shared = dict.fromkeys(("repeated_number", "gap", "mixed_colours", "wraps_around"), "ink")
    shared["repeated_colour"] = "number"
    for tiles in combinations_with_replacement(parse_tiles("R1 R2 R7 R10 B7 B8 J"), 3):
        if same := shared.get(judge_set(tiles, rules).reason):
            fix = smallest_fix(tiles, rules)
            made = [tile for tile in (*fix.result[0], *fix.choices) if not tile.is_joker]
            assert len({getattr(tile, same) for tile in made}) == 1, format_tiles(tiles)
