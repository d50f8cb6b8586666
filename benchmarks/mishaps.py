"""A game that is sent frame by frame to the server, with one mishap at a seeded moment.

    python -m benchmarks.mishaps [restart] [gap] [camera] [disk] [--count N] [--first SEED]

restart  The server forgets all that is not on the disk, as after kill -9, and is away for 10 s.
gap      No frames come for 20 s.
camera   Another device takes over, from the other side and with smaller frames.
disk     Nothing can be stored for 20 s.

It uses `drawn-game.mp4` and a clock of its own. Questions are answered truly, at the next rest. It
exits with 1 unless every game ends with the right counts and winner, no refused move, and at most
two questions.
"""

import argparse
import json
import sqlite3
import sys
from contextlib import ExitStack
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, NamedTuple
from unittest.mock import patch

import cv2
import numpy as np

from benchmarks.following import SHARED, printed_for
from webui.cli.video import frames
from webui.referee.following import live
from webui.referee.live import live_table
from webui.server.app import create_app, start_afresh
from webui.storage.games import log, store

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


def _counts(seconds: float, on_the_table: int) -> dict[str, Any] | None:
    """What people would answer. None just as a tile leaves the pile, when nobody could say."""
    racks, to_play = [9, 9, 9], 0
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
    now, asked_at, questions, write = 0.0, None, 0, store.write_log

    def write_log(*arguments: Any) -> None:
        if mishap == "disk" and begins <= now < begins + MISHAPS[mishap]:
            raise sqlite3.OperationalError("database or disk is full")
        write(*arguments)

    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        for module in live_table, live:
            stack.enter_context(patch.object(module, "monotonic", lambda: now))
        stack.enter_context(patch.object(log, "time", SimpleNamespace(time=lambda: now)))
        stack.enter_context(patch.object(store, "write_log", write_log))
        client = (app := create_app(folder)).test_client()
        asked = {"players": [*"ABC"], "rules": truth["rules"]}
        path, device = f"/api/games/{client.post('/api/games', json=asked).json['id']}", "a"
        happened = False
        for now, jpeg in _clip():
            if now >= begins and not happened:
                happened = True
                if mishap == "restart":
                    start_afresh(app, folder)
                if mishap == "camera":
                    call = {"device": (device := "b"), "filming": True, "claim": True}
                    client.post(f"{path}/live", json=call)
            if mishap != "disk" and begins <= now < begins + MISHAPS[mishap]:
                continue
            photo = BytesIO(jpeg if device == "a" else _from_elsewhere(jpeg)), "frame"
            data = {"device": device, "follow": "true", "photo": photo}
            state = client.post(f"{path}/live/frames", data=data).json
            question = (
                None if "counts" in state["following"] else client.get(path).json.get("question")
            )
            if not (question or "counts" in state["following"]):
                asked_at = None
                continue
            asked_at = asked_at or now
            tiles = state["reading"] and sum(len(row["tiles"]) for row in state["reading"]["sets"])
            if now - asked_at < COUNTING or tiles is None or not (counts := _counts(now, tiles)):
                continue
            questions += 1 if question else 2  # the counts, and whose turn it is
            if question:
                _say_who_played(client, path, question)
            else:
                client.post(f"{path}/live/counts", json=counts)
        game, history = client.get(path).json, client.get(f"{path}/history").json
    racks, refused = [one["tiles"] for one in game["players"]], len(history.get("refused", []))
    is_right = (racks, game["winners"], refused) == (truth["racks"], [truth["winner"]], 0)
    return Outcome(is_right, questions, racks, refused)


def _say_who_played(client: Any, path: str, question: Any) -> None:
    line = client.get(f"{path}/history/{question['id'].removeprefix('turn-')}").json
    turn = max(_turns(), key=lambda one: len({*one["from_rack"]} & {*line["from_rack"]}))
    client.post(f"{path}/answers", json={"question": question["id"], "choice": str(turn["seat"])})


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
