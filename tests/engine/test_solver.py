from collections import Counter
from random import Random

import pytest

from engine import (
    PositionError,
    Rules,
    best_move,
    format_table,
    format_tiles,
    judge_turn,
    parse_table,
    parse_tiles,
)
from engine.teaching.hints import simplest_move
from tests.engine.oracle import EVERY_RULES, flat, most_tiles, name_of, small_position


def assert_legal(move, table, rack, rules, opened):
    assert Counter(flat(move.table)) == Counter(flat(table) + move.play)
    assert Counter(move.play) <= Counter(rack)
    if move.play:
        assert judge_turn(table, move.table, rules, opened=opened).status == "valid"
    else:
        assert move.table == table


@pytest.mark.parametrize(
    ("about", "rules", "table", "rack", "opened", "tiles"),
    [
        ("nothing at all", "kids", "", "", True, 0),
        ("a lone joker as the last tile", "kids", "R1 R2 R3", "J", True, 1),
        ("a lone joker with no room", "kids", "R1 B1 G1 Y1", "J", True, 0),
        ("a joker that cannot be set free", "kids", "R1 B1 G1 J", "Y1", True, 0),
        ("two jokers and a tile", "kids", "", "J J R5", False, 3),
        ("two jokers, one to a set", "kids one-joker", "", "J J R5 R6", False, 3),
        ("two jokers part a run", "kids one-joker", "R1 J R3 R4 R5", "J", True, 1),
        ("two jokers split a group", "kids", "R1 B1 G1 Y1", "J J", True, 2),
        ("a joker in mid-run", "kids", "R3 J R5", "R4 B9 B10", True, 3),
        ("a joker as a third copy", "kids", "R1 R2 R3 | R3 R4 R5", "R2 R4 J", True, 3),
        ("a joker in the opening", "classic", "", "R10 B10 J", False, 3),
        ("27 points", "classic", "R1 R2 R3", "R9 B9 K9 R4", False, 0),
        ("fewer tiles, but enough points", "classic", "", "R1 R2 R4 R5 J K13 K12", False, 3),
        ("open and add", "kids", "R8 B8 Y8", "G8 B1 B2 B3", False, 4),
        ("open first", "kids open-first", "R8 B8 Y8", "G8 B1 B2 B3", False, 3),
        ("no set of one's own", "kids", "R8 B8 Y8 G8", "G6 G7", False, 0),
        ("round the corner", "kids wrap", "R8 R9 R10", "R1 R2", True, 2),
        ("twice round", "kids wrap", "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10", "R1 R2", True, 2),
    ],
)
def test_hard_case(about, rules, table, rack, opened, tiles):
    name, *house = rules.split()
    rules, table, rack = Rules.preset(name, house=house), parse_table(table), parse_tiles(rack)
    move = best_move(table, rack, rules, opened=opened)
    assert len(move.play) == tiles
    assert_legal(move, table, rack, rules, opened)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=name_of)
def test_moves_are_legal_and_match_exhaustive_search(rules):
    random = Random(name_of(rules))
    for trial in range(16):
        table, rack = small_position(rules, random)
        opened = trial % 3 > 0
        most = most_tiles(table, rack, rules, opened)
        best = best_move(table, rack, rules, opened=opened, tidy=trial % 2 == 0)
        simplest = simplest_move(table, rack, rules, opened=opened)
        position = (format_table(table), format_tiles(rack), opened)
        assert (len(best.play), bool(simplest.play)) == (most, most > 0), position
        assert_legal(best, table, rack, rules, opened)
        assert_legal(simplest, table, rack, rules, opened)


def test_tidy_move_leaves_sets_as_they_lie():
    table = parse_table("R3 R2 R1 | B1 B2 B3 | G1 G2 G3 | Y1 Y2 Y3 | Y4 Y5 Y6 | R9 B9 G9")
    assert best_move(table, parse_tiles("Y9"), tidy=True).table[:5] == table[:5]


@pytest.mark.parametrize(
    ("table", "rack", "code", "tiles"),
    [
        ("R1 R2 R3", "K1 R11", "not_in_box", "K1 R11"),
        ("R1 R2 J", "J J", "too_many_copies", "J"),
        ("R1 R2 R3 | B1 B2", "B3", "invalid_table", "B1 B2"),
    ],
)
def test_impossible_position_names_its_tiles(table, rack, code, tiles):
    with pytest.raises(PositionError, match=tiles) as caught:
        best_move(parse_table(table), parse_tiles(rack))
    assert (caught.value.code, format_tiles(caught.value.tiles)) == (code, tiles)


def test_a_search_that_is_put_off_and_tried_from_the_other_end_gives_the_same_move(monkeypatch):
    random = Random(6)
    cases = [(*small_position(rules, random), rules) for rules in EVERY_RULES * 2]
    patient = [best_move(*case) for case in cases]
    monkeypatch.setattr("engine._solver.best._FIRST_EFFORT", 20)
    assert [best_move(*case) for case in cases] == patient
