"""A game that is sent frame by frame over HTTP, with one mishap at a seeded moment.

    python -m benchmarks.mishaps [restart] [gap] [camera] [disk] [--count N] [--first SEED]

restart  The server is stopped by kill -9, and another starts 10 s later.
gap      No frames come for 20 s.
camera   Another device takes over, from the other side and with smaller frames.
disk     Nothing can be stored for 20 s.

It uses `drawn-game.mp4` and a clock of its own. Questions are answered truly, at the next rest. It
exits with 1 unless every game ends with the right counts and winner, no refused move, and at most
two questions.
"""

import argparse
import json
import sys
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import cv2
import numpy as np

from benchmarks.clocked_server import ClockedServer
from benchmarks.following import SHARED, printed_for
from vision import Reader, TilesMoved, Watcher
from webui.cli.video import frames

VIDEO = SHARED / "videos/drawn-game.mp4"
#: Seconds that each lasts.
MISHAPS = {"restart": 10, "gap": 20, "camera": 1, "disk": 20}
#: Seconds: that people take to count, and for which the last picture stays.
COUNTING, LINGERS = 2.0, 8
MOST_QUESTIONS = 2


class Outcome(NamedTuple):
    is_right: bool
    questions: int
    racks: list[int]
    refused: int


@cache
def _clip() -> list[tuple[float, bytes]]:
    clip = [(at, cv2.imencode(".jpg", one.pixels)[1].tobytes()) for at, one in frames(str(VIDEO))]
    return clip + [(clip[-1][0] + step / 2, clip[-1][1]) for step in range(1, 2 * LINGERS)]


@cache
def _turns() -> list[Any]:
    """With their times, which the truth lacks. `benchmarks.following` checks them."""
    return [line for line in printed_for(VIDEO)[0] if "kind" in line]


@cache
def _lying() -> dict[float, int]:
    """How many tiles lie on the table from each time on, as seen with no mishap."""
    watcher, read, lying = Watcher(), Reader(threads=1).read, dict[float, int]()
    for seconds, photo in frames(str(VIDEO)):
        sight = watcher.see(photo, seconds, read)
        lying = {at: tiles for at, tiles in lying.items() if at < sight.since}
        for one in (one for one in sight.observations if isinstance(one, TilesMoved)):
            lying[one.seconds] = sum(len(row.tiles) for row in one.layout.sets)
    return lying


def _counts(seconds: float) -> dict[str, Any] | None:
    """What people would answer. None just as a turn ends, when nobody could say."""
    racks, to_play = [9, 9, 9], 0
    on_the_table = _lying()[max(at for at in _lying() if at <= seconds)]
    for turn in _turns():
        if abs(turn["seconds"] - seconds) < 1:
            return None
        if turn["seconds"] < seconds:
            racks[turn["seat"]] += (turn["kind"] == "drew") - len(turn["from_rack"])
            on_the_table, to_play = on_the_table - len(turn["from_rack"]), (turn["seat"] + 1) % 3
    racks[to_play] -= on_the_table
    return {"counts": racks, "to_play": to_play}


def _from_elsewhere(jpeg: bytes) -> bytes:
    pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    pixels = cv2.resize(cv2.rotate(pixels, cv2.ROTATE_180), None, fx=0.9, fy=0.9)
    return bytes(cv2.imencode(".jpg", pixels)[1].tobytes())


def play(mishap: str, begins: float) -> Outcome:
    truth = json.loads(VIDEO.with_suffix(".json").read_text(encoding="utf-8"))
    with TemporaryDirectory() as folder:
        server = ClockedServer(Path(folder))
        try:
            game = server.post("/api/games", players=[*"ABC"], rules=truth["rules"])
            questions = _film(server, path := f"/api/games/{game['id']}", mishap, begins)
            game, history = server.get(path), server.get(f"{path}/history")
        finally:
            server.kill()
    racks, refused = [one["tiles"] for one in game["players"]], len(history.get("refused", []))
    is_right = (racks, game["winners"], refused) == (truth["racks"], [truth["winner"]], 0)
    return Outcome(is_right, questions, racks, refused)


def _film(server: ClockedServer, path: str, mishap: str, begins: float) -> int:
    """Sends every frame, and gives the number of questions that were answered."""
    device, happened, asked_at, questions = "a", False, None, 0
    for now, jpeg in _clip():
        server.seconds, lasts = now, begins <= now < begins + MISHAPS[mishap]
        server.is_disk_full = lasts and mishap == "disk"
        if lasts and not happened:
            happened = True
            if mishap == "restart":
                server.kill()
                server.start()
            if mishap == "camera":
                server.post(f"{path}/live", device=(device := "b"), filming=True, claim=True)
        if lasts and mishap != "disk":
            continue
        frame = jpeg if device == "a" else _from_elsewhere(jpeg)
        state = server.upload(f"{path}/live/frames", frame, device=device, follow="true")
        is_lost = "counts" in state["following"]
        question = None if is_lost else server.get(path).get("question")
        asked_at = (asked_at or now) if question or is_lost else None
        if not (asked_at and now - asked_at >= COUNTING and state["reading"]):
            continue
        if question:
            questions += 1
            _say_who_played(server, path, question)
        elif counts := _counts(now):
            questions += 2  # the counts, and whose turn it is
            server.post(f"{path}/live/counts", **counts)
    return questions


def _say_who_played(server: ClockedServer, path: str, question: Any) -> None:
    line = server.get(f"{path}/history/{question['id'].removeprefix('turn-')}")
    turn = max(_turns(), key=lambda one: len({*one["from_rack"]} & {*line["from_rack"]}))
    server.post(f"{path}/answers", question=question["id"], choice=str(turn["seat"]))


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mishaps", nargs="*", default=list(MISHAPS))
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=10)
    given, good = parser.parse_args(), []
    cv2.setNumThreads(1)
    for mishap in given.mishaps:
        for seed in range(given.first, given.first + given.count):
            begins = Random(seed).uniform(3, _turns()[-1]["seconds"] - MISHAPS[mishap])
            outcome = play(mishap, begins)
            print(f"  {mishap} at {begins:.1f} s: {outcome}", flush=True)
            good.append(outcome.is_right and outcome.questions <= MOST_QUESTIONS)
    print(f"{sum(good)} of {len(good)} end right")
    return all(good)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
