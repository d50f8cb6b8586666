"""The computer against itself, and the puzzles, in CPU time.

    python benchmarks/computer.py games [COUNT [FIRST-SEED]]
    python benchmarks/computer.py puzzles [COUNT [FIRST-SEED]]

Seeds take the boxes and the house rules in turn, and the strengths take turns to start. Every move
and solution is judged by the engine. It exits with 1 if one is refused, if one takes a second, or
if a strength wins under 60% of its games against the one below it.
"""

import sys
import time
from collections import Counter
from itertools import combinations, pairwise
from statistics import median

from engine import PRESETS, HouseRule, Rules, Status, judge_turn
from engine.play.computer import Strength, choose_move, named_steps
from engine.play.deal import deal
from engine.play.events import Settings
from engine.play.game import start
from engine.teaching.puzzles import LEVELS, make_puzzle

MOST_SECONDS = 1
LEAST_SHARE = 0.6
HOUSES = [house for count in range(4) for house in combinations(HouseRule, count)]
EVERY_RULES = [Rules.preset(name, house=house) for house in HOUSES for name in PRESETS]


def rules_for(seed: int) -> Rules:
    return EVERY_RULES[seed // 2 % len(EVERY_RULES)]


def play(strengths: tuple[Strength, Strength], seed: int, seconds: list[float]) -> tuple[int, ...]:
    rules = rules_for(seed)
    game, tiles = start(Settings(rules=rules, players=2, first=seed % 2)), deal(rules, 2, seed)
    while not game.winners:
        seat, started = game.to_play, time.process_time()
        move = choose_move(
            game.table, tiles.racks[seat], rules, strengths[seat], opened=game.opened[seat]
        )
        named_steps(game.table, move.table, rules)
        seconds.append(time.process_time() - started)
        verdict, event = game.play(move.table) if move.play else game.draw()
        if event is None or not tiles.could_lay(seat, game.table, move.table):
            sys.exit(f"Seed {seed}: {strengths[seat].name} broke a rule: {verdict.reason}")
        played = tiles.after_playing(seat, game.table, move.table)
        tiles, game = played if move.play else tiles.after_drawing(seat), game.apply(event)
    return game.winners


def games(seeds: range) -> bool:
    passed = True
    for strengths in pairwise(Strength):
        seconds: list[float] = []
        results = Counter(play(strengths, seed, seconds) for seed in seeds)
        weaker, stronger = (strength.name.lower() for strength in strengths)
        print(
            f"{stronger} against {weaker}: won {results[1,]}, lost {results[0,]}, "
            f"shared {results[0, 1]}; {len(seconds)} moves, {timing(seconds)}"
        )
        passed &= results[1,] >= LEAST_SHARE * len(seeds) and max(seconds) < MOST_SECONDS
    return passed


def puzzles(seeds: range) -> bool:
    passed = True
    for level in LEVELS:
        seconds, solved = [], 0
        for seed in seeds:
            rules, started = rules_for(seed), time.process_time()
            puzzle = make_puzzle(level, rules, seed)
            seconds.append(time.process_time() - started)
            verdict = judge_turn(puzzle.table, puzzle.solution, rules)
            played = Counter(puzzle.solution[row][place] for row, place in verdict.played)
            solved += verdict.status is Status.VALID and played == Counter(puzzle.rack)
        print(f"level {level}: {solved} of {len(seeds)} solved; {timing(seconds)}")
        passed &= solved == len(seeds) and max(seconds) < MOST_SECONDS
    return passed


def timing(seconds: list[float]) -> str:
    return f"median {median(seconds) * 1e3:.1f} ms, slowest {max(seconds) * 1e3:.0f} ms"


if __name__ == "__main__":
    measure = {"games": games, "puzzles": puzzles}[sys.argv[1]]
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 1000
    first = int(sys.argv[3]) if len(sys.argv) > 3 else 0
    sys.exit(0 if measure(range(first, first + count)) else 1)
