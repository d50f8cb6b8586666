import pytest

from engine import Rules, Ruling, judge_turn, parse_table
from webui.referee.tables.verdicts import check
from webui.schema.parsing import parse
from webui.schema.verdicts import CheckRequest
from webui.words.sentences import ruling_note, table_sentence


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("R3 R4 R5", "A run!"),
        ("R3 B3 G3", "A group!"),
        ("Y3 Y5 Y4", "in this order"),
        ("B6 B7", "Nearly!"),
        ("B6 R9", "at least 3"),
        ("R2 B2 G2 Y2 J", "4 tiles at most"),
        ("G1 G3 G5 G7 G9 G2 G4 G6 G8 G10 J", "only 10 tiles"),
        ("R7 B7 R7", "each colour"),
        ("R3 R4 R4 R5", "each number"),
        ("R3 B4 R5", "all one colour"),
        ("B6 B7 B9", "between 7 and 9"),
        ("B1 B3 B5", "numbers are missing"),
        ("Y9 Y10 Y1", "after 10"),
        ("R2 B5 G9", "do not go together"),
        ("R9 R10 R11", "Not in our box: red 11."),
        ("R1 R2 R3 B8 G8 Y8", "2 good sets, pushed together"),
    ],
)
def test_a_set_gets_its_own_sentence(table, words):
    assert words in check(parse(CheckRequest, {"table": table})).sets[0].message


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"table": ""}, "no tiles"),
        ({"table": "R1 R2 | B1 B2 B3"}, "1 set is right. 1 set needs fixing."),
        ({"table": "R1 R2 R3 | R3 B3 G3", "rules": "kids-small"}, "red 3 more often"),
        ({"table": "R1 R2 R3 R4", "before": "R1 R2 R3"}, "played 1 tile."),
        ({"table": "R3 R4 R5", "before": "R1 R2 R3 R4 R5"}, "Put back red 1 and red 2."),
        ({"table": "R1 R2 R3", "before": "R1 R2 J"}, "freed joker"),
        ({"table": "R1 R2 R3", "before": "R1 R2 R3"}, "or draw one"),
        ({"table": "R1 R2 R3 R4", "before": "R1 R2 R3", "opened": False}, "First open"),
        ({"table": "R9 B9 K9", "opened": False, "rules": "classic"}, "27 points. You need 30"),
    ],
)
def test_a_table_or_turn_gets_its_own_sentence(fields, words):
    assert words in check(parse(CheckRequest, fields)).message


def test_more_tiles_than_the_rack_had():
    verdict = judge_turn((), parse_table("R1 R2 R3"), rack_size=2)
    assert "more tiles than your rack" in table_sentence(verdict, Rules())


@pytest.mark.parametrize("ruling", Ruling)
def test_every_ruling_says_that_it_is_not_on_the_sheet(ruling):
    assert "not on the rule sheet" in ruling_note(ruling).lower()
    assert ruling_note(ruling).startswith("House rule") == ruling.is_house_rule
