import pytest

from engine import Place, parse_table
from engine.play.suspects import Suspect, origins, suspects

CASES = {
    "a plain addition": ("R1 R2 R3", "R1 R2 R3 R4", [], []),
    "a wrong addition": ("R1 R2 R3", "R1 R2 R3 R5", [0], []),
    "a split that went wrong": ("R1 R2 R3 R4", "R1 R2 R3 | R4 G4", [1], []),
    "an untouched set beside a wrong one": ("R1 R2 R3", "G1 | R1 R2 R3", [0, 1], []),
    "a tile gone": ("R1 R2 R3 R4", "R1 R2 R3", [], [Suspect((0,), (0,))]),
    "a tile gone from the middle": ("R1 R2 R3", "R1 | R3", [0, 1], [Suspect((0,), (0, 1))]),
    "a set gone": ("R1 R2 R3 | B7 G7 Y7", "B7 G7 Y7", [], [Suspect((0,), ())]),
    "a run in another ink": ("R1 R2 R3", "B7 G7 Y7 | Y1 Y2 Y3", [], [Suspect((0,), (1,))]),
    "sets pushed together": (
        "R1 R2 R3 | B7 G7 J",
        "R1 R2 R3 B7 G7 J",
        [0],
        [Suspect((0, 1), (0,))],
    ),
    "a 6 read as a 9, beside a real addition": (
        "R4 R5 R6",
        "R3 R4 R5 R9",
        [0],
        [Suspect((0,), (0,), Place(0, 2), Place(0, 3))],
    ),
    "two tiles gone and one new": (
        "R4 R5 R6 R7",
        "R3 R4 R5",
        [],
        [Suspect((0,), (0,), Place(0, 2), Place(0, 0)), Suspect((0,), (0,), Place(0, 3))],
    ),
}


@pytest.mark.parametrize(("before", "after", "blamed", "expected"), CASES.values(), ids=CASES)
def test_suspects(before, after, blamed, expected):
    assert list(suspects(parse_table(before), parse_table(after), blamed)) == expected


def test_origins_follow_tiles_into_other_places():
    found = origins(parse_table("R1 R2 | J"), parse_table("J | R2 R1 R3"))
    assert found == {(0, 0): (1, 0), (1, 0): (0, 1), (1, 1): (0, 0)}
