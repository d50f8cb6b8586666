import pytest

from engine import Rules, format_tiles, judge_turn, parse_table


def judge(before, after, rules="kids", house=(), **options):
    rules = Rules.preset(rules, house=house)
    return judge_turn(parse_table(before), parse_table(after), rules, **options)


@pytest.mark.parametrize(
    ("before", "after", "reason", "taken", "places"),
    [
        ("R2 R3 R4 R5", "R3 R4 R5 R6", "tile_taken", "R2", [(0, 0)]),
        ("R2 R3 R4", "R2 R3", "tile_taken", "R4", [(0, 2)]),
        ("B6 B7 B8 J", "B6 B7 B8 B9", "joker_taken", "J", [(0, 3)]),
        ("R1 B1 G1 Y1 | R1 R2 R3", "R1 R2 R3 | B1 G1 Y1", "tile_taken", "R1", [(0, 0)]),
        ("R1 R2 J", "", "tile_taken", "R1 R2 J", [(0, 0), (0, 1), (0, 2)]),
    ],
)
def test_taken_tiles_are_named(before, after, reason, taken, places):
    verdict = judge(before, after)
    assert (verdict.reason, format_tiles(verdict.taken)) == (reason, taken)
    assert list(verdict.taken_from) == places


def test_rearranging_is_no_play():
    assert judge("R1 R2 R3 R4 R5 R6", "R1 R2 R3 | R4 R5 R6").reason == "nothing_played"


def test_more_than_the_rack_holds():
    verdict = judge("R1 R2 R3", "R1 R2 R3 R4 R5", rack_size=1)
    assert (verdict.reason, verdict.at) == ("more_than_rack", ((0, 3), (0, 4)))
    assert judge("R1 R2 R3", "R1 R2 R3 R4 R5", rack_size=2).status == "valid"


def test_an_unsure_set_accuses_nobody():
    verdict = judge("R1 R2 R3", "R1 R2 R8", unsure=[0], opened=False)
    assert (verdict.status, verdict.taken) == ("unsure", ())


@pytest.mark.parametrize(
    ("after", "house", "reason", "at", "rests_on"),
    [
        ("R8 B8 Y8 | B1 B2 B3", ["open-first"], None, [], ()),
        ("R8 B8 Y8 G8", [], "not_opened", [(0, 3)], ()),
        ("R8 B8 Y8 G8 | B1 B2 B3", [], None, [], ("table_in_opening",)),
        ("R8 B8 Y8 G8 | B1 B2 B3", ["open-first"], "not_opened", [(0, 3)], ("open_first",)),
    ],
)
def test_opening(after, house, reason, at, rests_on):
    verdict = judge("R8 B8 Y8", after, house=house, opened=False)
    assert (verdict.reason, list(verdict.at), verdict.rests_on) == (reason, at, rests_on)


@pytest.mark.parametrize(
    ("after", "points", "status"),
    [
        ("J R9 R10", 30, "valid"),
        ("J J R9", 30, "valid"),
        ("R9 B9 K9", 27, "invalid"),
        ("R9 B9 K9 | R1 B1 K1", 30, "valid"),
    ],
)
def test_classic_opening_counts_a_joker_high(after, points, status):
    verdict = judge("", after, "classic", opened=False)
    assert (verdict.points, verdict.status) == (points, status)


def test_freed_joker_joining_a_set_is_not_on_the_sheet():
    before = "R1 J R3 | B5 B6 B7"
    assert judge(before, "R1 R2 R3 | B5 B6 B7 J").rests_on == ("freed_joker_added",)
    assert judge(before, "R1 R2 R3 | B5 B6 B7 | G1 G2 J").rests_on == ()
