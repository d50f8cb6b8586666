from random import Random

import pytest

from engine import Rules, best_move, format_tiles, parse_table
from engine.play.story import play_out, put_back, tell
from tests.engine.oracle import key, small_position


@pytest.mark.parametrize(
    ("before", "after", "from_rack", "tactics"),
    [
        ("R8 B8 Y8", "R8 B8 Y8 | Y2 Y3 J", "Y2 Y3 J", ()),
        ("R2 R3 R4 R5 R6", "R2 R3 R4 R5 R6 R7", "R7", ("add",)),
        ("R9 G9 Y9", "R9 G9 Y9 B9", "B9", ("add",)),
        (
            "B5 B6 B7 J B9 B10 | R2 R3 R4 R5",
            "B6 B7 J B9 B10 | R2 R3 R4 | B5 R5 G5",
            "G5",
            ("recombine",),
        ),
        ("R1 R2 R3 R4 R5 R6 R7", "R1 R2 R3 | R5 R6 R7 | R4 G4 B4", "G4 B4", ("split",)),
        ("R3 R4 R5 R6 R7", "R3 R4 R5 | R5 R6 R7", "R5", ("split",)),
        ("B6 B7 B8 J", "B6 B7 B8 B9 | Y5 Y6 J Y8", "B9 Y5 Y6 Y8", ("free_joker",)),
        ("R1 J R3 | B5 B6 B7", "R1 R2 R3 | B5 B6 B7 J", "R2", ("free_joker",)),
        (
            "R1 B1 G1 Y1 | B5 B6 B7",
            "R1 R2 R3 | B1 G1 Y1 | B5 B6 B7 B8",
            "R2 R3 B8",
            ("add", "recombine"),
        ),
    ],
)
def test_turn_is_told_back(before, after, from_rack, tactics):
    story = tell(parse_table(before), parse_table(after))
    assert (format_tiles(story.from_rack), story.tactics) == (from_rack, tactics)


def test_putting_back_names_each_tile_and_where_it_goes():
    steps = put_back(parse_table("B6 J B8 | R1 R2 R3 R4"), parse_table("B6 B7 B8 | R1 R2 R3 | R4"))
    assert [(str(step.tile), step.source, step.target) for step in steps] == [
        ("B7", (0, 1), None),
        ("J", None, (0, 1)),
        ("R4", (2, 0), (1, 3)),
    ]


def test_steps_lead_there_and_back():
    random, rules = Random(3), Rules()
    for _ in range(60):
        before, rack = small_position(rules, random)
        after = best_move(before, rack, rules).table
        for start, end in ((before, after), (after, before)):
            table = start
            for step in play_out(start, end):
                assert not step.source or table[step.source.set][step.source.tile] == step.tile
                table = step.table
                assert not step.target or table[step.target.set][step.target.tile] == step.tile
            assert sorted(key(tiles) for tiles in table if tiles) == sorted(map(key, end))
