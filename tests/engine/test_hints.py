import pytest

from engine import Rules, format_table, format_tiles, parse_table, parse_tiles
from engine.teaching.hints import hint


def ask(table, rack, rules="kids", **options):
    return hint(parse_table(table), parse_tiles(rack), Rules.preset(rules), **options)


@pytest.mark.parametrize(
    ("table", "rack", "tile", "look_at", "after"),
    [
        ("B1 B2 B3 | R5 R4 R3", "J G1 G2 G3 R6", "R6", 1, "B1 B2 B3 | R6 R5 R4 R3"),
        ("B1 B2 B3", "J G7 G8 G9", "G7", None, "B1 B2 B3 | G7 G8 G9"),
        ("B1 B2 B3", "J G7", "J", 0, "B1 B2 B3 J"),
        ("Y1 Y2 Y3 | R1 R2 R3 R4", "B4 G4 B9", "B4", 1, "Y1 Y2 Y3 | R1 R2 R3 | R4 B4 G4"),
        ("R2 R3 R4 R5 | B5 B6 B7 B8", "G5", "G5", 0, "R2 R3 R4 | B6 B7 B8 | R5 B5 G5"),
        (
            "R1 R2 R3 | B1 B2 B3 | G1 G2 G3",
            "Y1 Y9",
            "Y1",
            0,
            "R1 B1 G1 Y1 | R2 B2 G2 | R3 B3 G3",
        ),
    ],
)
def test_simplest_move(table, rack, tile, look_at, after):
    given = ask(table, rack)
    assert (str(given.tile), given.look_at) == (tile, look_at)
    assert sorted(format_table(given.move.table).split(" | ")) == sorted(after.split(" | "))


def test_no_move_means_draw():
    assert ask("R1 R2 R3", "B9 G1") is None
    assert ask("R1 R2 R3", "R4", opened=False) is None


def test_best_on_request():
    assert format_tiles(ask("R1 R2 R3", "R4 R5 B1 B2 B3", best=True).move.play) == "R4 R5 B1 B2 B3"


def test_classic_opening_lays_no_more_than_it_takes():
    given = ask("", "R1 R2 R3 B11 B12 B13", "classic", opened=False)
    assert (str(given.tile), format_tiles(given.partners)) == ("B11", "B12 B13")
    assert [str(step.tile) for step in given.steps] == ["B11", "B12", "B13"]
