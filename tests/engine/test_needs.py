"""Nudges and puzzles that follow what a child has missed."""

from random import Random
from statistics import mean

import pytest

from engine import Reason, Rules, best_move, format_tiles, parse_tiles
from engine.teaching.example import example_game
from engine.teaching.lessons import Lesson
from engine.teaching.needs import (
    UNTRIED,
    chance,
    need_after,
    needs_of,
    nudge,
    outlook,
    practised_by,
    seed_for,
)
from engine.teaching.puzzles import make_puzzle
from tests.engine.oracle import small_position

RACK = "R2 R10 B5 B10 G7 Y10"


@pytest.mark.parametrize(
    ("need", "seconds", "tiles"),
    [(1, 5, "R10 B10 Y10"), (0.4, 17, "R10"), (0.25, 20, RACK), (0.1, None, None)],
)
def test_a_nudge_comes_later_and_tells_less_as_the_need_falls(need, seconds, tiles):
    found = nudge((), parse_tiles(RACK), Rules(), needs_of({Lesson.GROUPS: need}, ()), opened=False)
    assert (found and (found.seconds, format_tiles(found.tiles))) == (seconds and (seconds, tiles))


def test_nudges_come_only_with_a_move_and_fade_as_a_child_misses_less():
    random, noted, shares = Random(28), {}, []
    for rate in (0.8, 0.4, 0.1, 0):
        nudged = []
        while len(nudged) < 120:
            table, rack = small_position(Rules(), random)
            found = nudge(table, rack, Rules(), needs_of(noted, ()), opened=True)
            if not best_move(table, rack).play:
                assert found is None
                continue
            skill = chance(table, rack, Rules(), opened=True)
            noted[skill] = need_after(noted.get(skill, UNTRIED), missed=random.random() < rate)
            nudged.append(found is not None)
        shares.append(mean(nudged[40:]))
    assert 1 == shares[0] > shares[1] > shares[2] > shares[3] < 0.25, shares


def test_a_mistake_from_a_real_game_chooses_the_puzzle():
    def frees_a_joker(needs):
        seeds = (seed_for(needs, 4, Rules(), first) for first in range(0, 80, 10))
        skills = (practised_by(make_puzzle(4, Rules(), seed), Rules()) for seed in seeds)
        return sum(Lesson.FREE_JOKER in used for used in skills)

    assert frees_a_joker(needs_of({}, ())) < frees_a_joker(needs_of({}, [Reason.JOKER_TAKEN])) == 8


def test_what_was_missed_comes_next_even_after_its_lesson():
    met = {Lesson.GROUPS, Lesson.RUNS}
    assert outlook(needs_of({}, ()), met) == ([Lesson.GROUPS, Lesson.RUNS], Lesson.JOKER)
    assert outlook(needs_of({}, [Reason.GAP]), met) == ([Lesson.GROUPS], Lesson.RUNS)
    assert outlook(needs_of({}, ()), set(Lesson)) == (list(Lesson), None)


def test_the_example_game_begins_as_the_sheets_and_has_a_winner(shared):
    sheet = (shared / "rules" / "cases.jsonl").read_text(encoding="utf-8")
    turns = example_game()
    for turn in (turns[0], turns[2]):
        table = " | ".join(map(format_tiles, turn.after.table))
        assert any(
            "example game" in line and f'"table": "{table}"' in line for line in sheet.splitlines()
        )
    assert turns[-1].after.winners == (2,)
