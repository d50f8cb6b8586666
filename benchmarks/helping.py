"""What the help for a little one costs, and how it fades.

    python benchmarks/helping.py

Each route is timed in this process beside the one that it adds to, in CPU time. Then a simulated
child, who overlooks a move at a given rate, plays against the referee through the routes.
"""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

from engine import Rules, format_table, parse_table, parse_tiles
from engine.teaching.hints import simplest_move
from webui.server.app import create_app

REPEATS = 30
#: Turns with a move, at each rate. The second half is counted.
CHANCES = 160
RATES = (0.8, 0.4, 0.1, 0)
POSITIONS = {
    "small": {"table": "R3 R4 R5", "rack": "R6 B1 G9 Y2 Y7 B4"},
    "large": {
        "table": "R1 R2 R3 R4 R5 R6 R7 | B2 B3 B4 B5 | G4 G5 G6 G7 G8 | Y1 Y2 Y3 | R9 B9 G9 | "
        "R10 B10 Y10 | Y5 Y6 Y7 | R8 B8 Y8 | R2 B2 G2",
        "rack": "G1 G10 R4 B4 B7 R7 R1 Y2 R3 B3 R5 Y6 G6 R9",
    },
}

Post = Callable[..., Any]


def milliseconds(ask: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        ask()
        times.append(time.process_time() - started)
    return median(times) * 1e3


def compare(name: str, new: Callable[[], object], base: str, old: Callable[[], object]) -> None:
    ours, theirs = milliseconds(new), milliseconds(old)
    print(f"{name}: {ours:.1f} ms, {ours / theirs:.2f} times {base}")


def time_whisper(post: Post, size: str, at: dict[str, str]) -> None:
    rows = [*at["table"].split(" | "), at["rack"]]
    sets = [{"tiles": [{"tile": tile} for tile in row.split()]} for row in rows]

    def whisper() -> None:
        rack = post("/api/hints/racks", table=at["table"], sets=sets)["rack"]
        post("/api/hints/peeks", table=at["table"], rack=rack, child=1)

    compare(f"a whisper, {size}", whisper, "a hint", lambda: post("/api/hints", **at))


def time_routes(post: Post) -> None:
    for size, at in POSITIONS.items():
        time_whisper(post, size, at)
    compare(
        "a deal with its nudge",
        lambda: post("/api/children/1/match", strength=1, seed=91),
        "one without",
        lambda: post("/api/children/2/match", strength=1, seed=91),
    )
    post("/api/lessons/answers", child=2, lesson="runs", kind="make", seed=1, table="B6 B7 B9")
    compare(
        "a chosen puzzle of level 5",
        lambda: post("/api/puzzles", level=5, child=2),
        "any",
        lambda: post("/api/puzzles", level=5),
    )


def fade(post: Post) -> None:
    random, path = Random(28), "/api/children/1/match"
    match = post(path, strength=1, seed=0)

    def end_turn(table: str) -> Any:
        return post(f"{path}/looks", id=match["id"], turn=match["turn"], table=table, done=True)

    for rate in RATES:
        nudged: list[bool] = []
        stuck: list[bool] = []
        while len(nudged) < CHANCES:
            if match["winners"]:
                match = post(path, strength=1, seed=random.randrange(10**6))
            table, rack = parse_table(match["table"]), parse_tiles(match["rack"])
            move = simplest_move(table, rack, Rules(), opened=match["opened"])
            (nudged if move.play else stuck).append("nudge" in match)
            match = end_turn(match["table"] if random.random() < rate else format_table(move.table))
            if match["cue"] == "look_again":
                match = end_turn(format_table(move.table))
        print(
            f"overlooks {rate:.0%}: a nudge in {mean(nudged[CHANCES // 2 :]):.0%} of turns with a "
            f"move, and in {sum(stuck)} of {len(stuck)} without"
        )


def main() -> None:
    with TemporaryDirectory() as folder:
        client = create_app(Path(folder)).test_client()

        def post(path: str, **fields: object) -> Any:
            answer = client.post(path, json=fields)
            assert answer.status_code < 400, answer.json
            return answer.json

        for name in ("Fox", "Owl"):
            post("/api/children", name=name)
        post("/api/children/1", little=True)
        time_routes(post)
        fade(post)


if __name__ == "__main__":
    main()
