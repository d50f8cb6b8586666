from random import Random

import pytest

from engine import JOKER, Rules, format_tiles, judge_set, judge_turn, parse_table, parse_tiles
from tests.engine.oracle import EVERY_RULES, name_of, plain_sets

CLASSIC = Rules.preset("classic")


def as_read(verdict):
    jokers = iter(verdict.stands_for)
    tiles = [next(jokers) if tile.is_joker else tile for tile in verdict.tiles]
    return [tiles[place] for place in verdict.order] or tiles


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("J R5 J", "R4 R5 R6"),
        ("R7 B7 J J", "R7 B7 G7 Y7"),
        ("J J R1", "R3 R2 R1"),
        ("R6 J J R3", "R6 R5 R4 R3"),
    ],
)
def test_jokers_are_one_reading(text, read):
    assert format_tiles(as_read(judge_set(parse_tiles(text)))) == read


@pytest.mark.parametrize("rules", EVERY_RULES, ids=name_of)
def test_any_set_as_read_is_a_set_in_order(rules):
    rng = Random(1)
    for whole in rng.choices(list(plain_sets(rules)), k=100):
        tiles = list(whole)
        for place in rng.sample(range(len(tiles)), 1 if rules.one_joker else 2):
            tiles[place] = JOKER
        if rng.random() < 0.5:
            rng.shuffle(tiles)
        verdict = judge_set(tiles, rules)
        read = judge_set(as_read(verdict), rules)
        assert (read.status, read.kind, read.order) == ("valid", verdict.kind, ())
        assert all(
            one in any_of for one, any_of in zip(verdict.stands_for, verdict.jokers, strict=True)
        )


@pytest.mark.parametrize(
    ("text", "read", "status"),
    [
        ("J R9 R10", "R9 R10 R11", "valid"),
        ("J R11 R12", "R10 R11 R12", "valid"),
        ("J J R9", "R9 R10 R11", "valid"),
        ("J R8 R9", "R8 R9 R10", "invalid"),
    ],
)
def test_an_opening_is_read_as_it_was_counted(text, read, status):
    verdict = judge_turn((), parse_table(text), CLASSIC, opened=False)
    assert (format_tiles(as_read(verdict.sets[0])), verdict.status) == (read, status)
