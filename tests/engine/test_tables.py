import pytest

from engine import judge_table, parse_table


@pytest.mark.parametrize(
    ("text", "unsure", "status", "reason", "at"),
    [
        ("", [], "empty", None, []),
        ("R1 R2 R3 | R3 B3 G3", [], "valid", None, []),
        ("R1 R2 R3 | B7 G7 B7 | Y1", [], "invalid", "repeated_colour", [(1, 0), (1, 2)]),
        ("R1 R2 R3 | K1 B1 G1", [], "invalid", "not_in_box", [(1, 0)]),
        ("R1 R2 J | J B2 B3 | G1 J G3", [], "invalid", "too_many_copies", [(0, 2), (1, 0), (2, 1)]),
        ("R1 R2 J | J B2 B3 | G1 J G3", [2], "unsure", None, []),
        ("R1 R2 R3 | K12", [1], "unsure", None, []),
        ("R1 R2 R3 | B1", [0], "invalid", "too_short", [(1, 0)]),
    ],
)
def test_table(text, unsure, status, reason, at):
    verdict = judge_table(parse_table(text), unsure=unsure)
    assert (verdict.status, verdict.reason, list(verdict.at)) == (status, reason, at)
    assert [i for i, one in enumerate(verdict.sets) if one.status == "unsure"] == unsure
