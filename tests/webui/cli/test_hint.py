import json

import pytest

from engine import Rules, Status, judge_turn, parse_table


def answers(rummy, lines, *options):
    text = "".join(f"{json.dumps(line)}\n" for line in lines)
    result = rummy("hint", "--batch", "-", *options, input=text)
    return result.exit_code, [json.loads(line) for line in result.output.splitlines()]


@pytest.mark.parametrize(
    ("line", "play"),
    [
        ({"table": "R4 R5 R6", "rack": "R3 J"}, "R3 J"),
        ({"table": "R4 R5 R6", "rack": "B1 G9"}, ""),
        ({"table": "R4 R5 R6", "rack": ""}, ""),
        ({"table": "R4 R5 R6", "rack": "R3", "opened": False}, ""),
        ({"table": "R1 R2 R3 R4 R5", "rack": "red 3"}, "R3"),
        ({"table": "R8 R9 R10", "rack": "R1", "house": ["wrap"]}, "R1"),
        ({"table": "", "rack": "K11, K12, K13", "rules": "classic"}, "K11 K12 K13"),
    ],
)
def test_the_move_is_legal_and_plays_most(rummy, line, play):
    status, (answer,) = answers(rummy, [line])
    assert (status, answer["play"]) == (0, play)
    if play:
        rules = Rules.preset(line.get("rules", "kids"), house=line.get("house", ()))
        verdict = judge_turn(parse_table(line["table"]), parse_table(answer["table"]), rules)
        assert verdict.status is Status.VALID
    else:
        assert answer["table"] == line["table"]


def test_an_impossible_line_names_its_tiles_and_the_rest_go_on(rummy):
    lines = [
        {"table": "R4 R5 R6", "rack": "K3"},
        {"table": "R4 R5 R6", "rack": "R4"},
        {"table": "R4 R5 R6 | B1 B3 B4", "rack": "B2"},
        {"table": "R4 R5 R6"},
        {"table": "R4 R5 R6", "rack": "R7"},
    ]
    status, (*errors, last) = answers(rummy, lines, "--rules", "kids-small")
    assert (status, last["play"]) == (2, "R7")
    codes = ["not_in_box", "too_many_copies", "invalid_table", "missing_field"]
    for error, code, named in zip(errors, codes, ["K3", "R4", "B1 B3 B4", "rack"], strict=True):
        assert error["error"] == code
        assert named in error["message"]


@pytest.mark.parametrize("arguments", [[], ["R1 R2 R3"], ["--rack", "R1", "--batch", "-"]])
def test_it_needs_a_rack_or_a_batch(rummy, arguments):
    result = rummy("hint", *arguments)
    assert result.exit_code == 2
    assert "--rack" in result.output
