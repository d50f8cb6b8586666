from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from engine import Rules, format_table, judge_turn, parse_table, parse_tiles
from engine.play.computer import Strength, choose_move, named_steps
from engine.play.deal import deal
from engine.play.events import Settings
from engine.play.game import start
from tests.engine.oracle import EVERY_RULES, flat, key, most_tiles, small_position


@pytest.mark.parametrize(
    ("strength", "left"),
    [(Strength.PLAIN, "R7 R8 B3 G3"), (Strength.ADDING, "B3 G3"), (Strength.BEST, "")],
)
def test_each_strength_knows_more(strength, left):
    table, rack = parse_table("R3 R4 R5 R6"), parse_tiles("R8 R7 B3 G3 Y8 Y9 Y10")
    move = choose_move(table, rack, Rules(), strength, opened=True)
    assert Counter(rack) - Counter(move.play) == Counter(parse_tiles(left))


def test_every_move_is_legal_and_is_made_one_tile_at_a_time():
    random = Random(3)
    for _ in range(100):
        rules, opened = random.choice(EVERY_RULES), random.random() < 0.7
        table, rack = small_position(rules, random)
        for strength in Strength:
            move = choose_move(table, rack, rules, strength, opened=opened)
            assert not Counter(move.play) - Counter(rack)
            if move.play:
                assert judge_turn(table, move.table, rules, opened=opened).status == "valid"
                last = named_steps(table, move.table, rules)[-1].step.table
                assert sorted(map(key, filter(None, last))) == sorted(map(key, move.table))
            if strength is Strength.PLAIN:
                assert move.table[: len(table)] == table
        assert len(move.play) == most_tiles(table, rack, rules, opened)


@pytest.mark.parametrize(
    ("before", "after", "purposes"),
    [
        ("", "R1 B1 G1 | Y2 Y3 J", "group group group run run run"),
        ("R1 R2 R3", "R1 R2 R3 R4", "add"),
        ("R1 R2 R3 R4", "R1 R2 R3 | R4 B4 G4", "recombine recombine recombine"),
        ("R1 R2 R3 R4 R5", "R1 R2 R3 | R3 R4 R5", "split split split"),
        ("R1 J R3", "R1 R2 R3 | B5 B6 J", "free_joker free_joker free_joker free_joker"),
    ],
)
def test_each_step_names_its_tactic(before, after, purposes):
    steps = named_steps(parse_table(before), parse_table(after), Rules())
    assert " ".join(step.purpose for step in steps) == purposes


@pytest.mark.thorough
@pytest.mark.parametrize("strengths", list(pairwise(Strength)))
def test_each_strength_beats_the_one_below(strengths):
    rules, wins = Rules(), 0
    for seed in range(20):
        game, tiles = start(Settings(rules=rules, players=2, first=seed % 2)), deal(rules, 2, seed)
        while not game.winners:
            seat = game.to_play
            move = choose_move(
                game.table, tiles.racks[seat], rules, strengths[seat], opened=game.opened[seat]
            )
            verdict, event = game.play(move.table) if move.play else game.draw()
            assert event, (verdict.reason, format_table(move.table))
            played = tiles.after_playing(seat, game.table, move.table)
            tiles, game = played if move.play else tiles.after_drawing(seat), game.apply(event)
            assert key(flat((*game.table, *tiles.racks, tiles.pile))) == key(rules.box)
            assert tuple(map(len, tiles.racks)) == game.racks
        wins += game.winners == (1,)
    assert wins >= 14
