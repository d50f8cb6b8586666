from random import Random

import pytest

from engine import JOKER, Rules, format_tiles, judge_set, parse_tiles
from tests.engine.oracle import EVERY_RULES, every_set, key, name_of, plain_sets


def judge(text, *house):
    return judge_set(parse_tiles(text), Rules.preset(house=house))


@pytest.mark.parametrize(
    ("text", "house", "reason", "at"),
    [
        ("B6 B7", [], "too_short", (0, 1)),
        ("R2 B2 G2 Y2 J", [], "too_long", (4,)),
        ("B7 G7 B7", [], "repeated_colour", (0, 2)),
        ("R3 R4 R4 R5", [], "repeated_number", (1, 2)),
        ("R3 B4 R5", [], "mixed_colours", (1,)),
        ("R3 B4 G5", [], "mixed_colours", (0, 1, 2)),
        ("R3 R4 R5 B9", [], "mixed_colours", (3,)),
        ("B6 B7 B9", [], "gap", (1, 2)),
        ("R1 J R3 R7", [], "gap", (2, 3)),
        ("R1 R2 R3 R4 R6 R7 R8 R9 R10", [], "gap", (3, 4)),
        ("R9 R10 R2", ["wrap"], "gap", (1, 2)),
        ("Y9 Y10 Y1", [], "wraps_around", (1, 2)),
        ("Y1 Y2 Y10", [], "wraps_around", (0, 2)),
        ("R7 B7 G8", [], "no_pattern", (2,)),
        ("R2 B5 G9", [], "no_pattern", (0, 1, 2)),
        ("Y4 J J", ["one-joker"], "too_many_jokers", (1, 2)),
        ("R9 R10 R11", [], "not_in_box", (2,)),
    ],
)
def test_fault_and_its_tiles(text, house, reason, at):
    verdict = judge(text, *house)
    assert (verdict.status, verdict.reason, verdict.at) == ("invalid", reason, at)


@pytest.mark.parametrize(
    ("text", "house", "jokers"),
    [
        ("J R5 R4", [], ["R6"]),
        ("R1 B1 J", [], ["G1 Y1"]),
        ("R9 R10 J", [], ["R8"]),
        ("R9 R10 J", ["wrap"], ["R1"]),
        ("R4 J R5", [], ["R3 R6"]),
        ("Y4 J J Y7", [], ["Y5", "Y6"]),
        ("J J R5", [], ["R3 R7 B5 G5 Y5", "R4 R6 B5 G5 Y5"]),
    ],
)
def test_what_a_joker_could_be(text, house, jokers):
    assert list(map(format_tiles, judge(text, *house).jokers)) == jokers


@pytest.mark.parametrize(
    ("text", "order"),
    [("Y3 Y5 Y4", (0, 2, 1)), ("R9 R10 J", (2, 0, 1)), ("R5 R4 R3", ()), ("Y1 R1 B1", ())],
)
def test_right_order(text, order):
    assert judge(text).order == order


@pytest.mark.parametrize(
    ("text", "split_at"),
    [
        ("R1 R2 R3 B7 G7 Y7", (3,)),
        ("R3 R4 R5 R5 R6 R7", (3,)),
        ("R1 R2 R3 R4 B4 G4 Y1 Y2 J", (3, 6)),
        ("R1 R2 R3 B7 G7", ()),
    ],
)
def test_sets_pushed_together(text, split_at):
    assert judge(text).split_at == split_at


@pytest.mark.parametrize(
    ("text", "house", "rests_on"),
    [
        ("R1 R2 R3", ["wrap", "one-joker"], ()),
        ("R9 R10 R1", [], ("no_wrap",)),
        ("R9 R10 R1", ["wrap"], ("wrap",)),
        ("R1 J J", [], ("two_jokers",)),
        ("R1 J J", ["one-joker"], ("one_joker",)),
        ("R1 R3 R2", [], ("any_order",)),
    ],
)
def test_what_is_not_on_the_sheet(text, house, rests_on):
    assert judge(text, *house).rests_on == rests_on


@pytest.mark.parametrize(
    "rules",
    [r for r in EVERY_RULES if r.name != "kids-small" and "open-first" not in r.house],
    ids=name_of,
)
def test_verdict_agrees_with_enumeration(rules):
    random, valid = Random(2), every_set(rules)
    sets = list(plain_sets(rules))
    faces = [tile for tile in dict.fromkeys(rules.box) if tile != JOKER]
    sets += [tiles for tiles in sets if len(tiles) <= 4] * 3
    for _ in range(300):
        tiles = list(random.choice(sets))
        for _ in range(random.randint(0, 2)):
            at = random.randrange(len(tiles))
            new = random.choice([[JOKER], [JOKER], [], [random.choice(faces)], [tiles[0]]])
            tiles[at : at + random.randint(0, 1)] = new
        if random.random() < 0.5:
            random.shuffle(tiles)

        verdict = judge_set(tiles, rules)
        assert (verdict.status == "valid") == (key(tiles) in valid), key(tiles)
        assert bool(verdict.at) == (verdict.status == "invalid"), key(tiles)
        if verdict.order:
            assert not judge_set([tiles[place] for place in verdict.order], rules).order
        if len(verdict.jokers) == 1:
            rest = [tile for tile in tiles if tile != JOKER]
            fitting = {tile for tile in faces if key([*rest, tile]) in valid}
            assert set() < set(verdict.jokers[0]) <= fitting
            assert not verdict.order or set(verdict.jokers[0]) == fitting
