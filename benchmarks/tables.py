"""A classroom on one server: eight live tables, each with its game, for five minutes.

    python -m benchmarks.tables [--tables N] [--seconds N]

Each table has a camera that sends frames as the page does, a screen that follows the game and
the picture, and a child who lays a rendered tile under a passing hand and taps Done. A finished
game is followed by a new one. It exits with 1 on a 500, a turn that was acknowledged and is not
in its game, a table that got no turn at all, or memory that grows by a tenth.
"""

import argparse
import http.client
import json
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import cv2
import numpy as np

from benchmarks.live import MOST_GROWTH, megabytes
from training.render.videos import Arm, scripted_game

TURNS = ["R1 R2 R3", "R1 R2 R3 | B7 R7 G7", "R1 R2 R3 R4 | B7 R7 G7"]
#: Seconds: between a camera's frames, between a screen's calls, and that a child thinks.
FRAME, CALL, THINK = 0.1, 0.4, 4.0
BOUNDARY = "a-boundary-that-no-jpeg-holds"
Json = dict[str, Any]


def filmed_turns() -> list[list[bytes]]:
    """For each turn, the JPEGs of a hand that comes and goes, and last the table alone."""
    stills = scripted_game(["", *TURNS])
    turns = []
    for seed, (before, after) in enumerate(pairwise(stills)):
        arm = Arm(np.random.default_rng(seed), after)
        frames = [arm.over(before.pixels, reach) for reach in (0.4, 0.7, 1)]
        frames += [arm.over(after.pixels, reach) for reach in (0.8, 0.5)]
        turns.append([cv2.imencode(".jpg", one)[1].tobytes() for one in [*frames, after.pixels]])
    return turns


class Table:
    def __init__(self, port: int, turns: list[list[bytes]], over: Event) -> None:
        self._port, self._turns, self._over = port, turns, over
        self.statuses: list[int] = []
        self.outcomes: Counter[str] = Counter()
        self.waits: list[float] = []
        #: The turns that were acknowledged, by the address of their game.
        self.acknowledged: Counter[str] = Counter()
        self._game, self._picture = self._new_game(), turns[0][0]

    def call(self, path: str, fields: Json | None = None, photo: bytes | None = None) -> Json:
        body, headers = None if fields is None else json.dumps(fields).encode(), {}
        if fields is not None and photo is not None:
            part = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="{{}}"{{}}\r\n\r\n'
            text = "".join(f"{part.format(name, '')}{value}\r\n" for name, value in fields.items())
            text += part.format("photo", '; filename="frame.jpg"')
            body = text.encode() + photo + f"\r\n--{BOUNDARY}--\r\n".encode()
            headers = {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"}
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, 120)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            data = response.read()
        self.statuses.append(response.status)
        answer: Json = json.loads(data) if data.startswith(b"{") else {}
        return answer

    def camera(self) -> None:
        sent, state = None, {"send": True}
        while not self._over.wait(FRAME if state.get("send", True) else CALL / 2):
            if state.get("send", True) or self._picture is not sent:
                sent = self._picture
                state = self.call(f"{self._game}/live/frames", {"device": "camera"}, sent)
            else:
                state = self.call(f"{self._game}/live", {"device": "camera", "filming": True})

    def screen(self) -> None:
        shown = None
        while not self._over.wait(CALL):
            self.call(self._game)
            frame = self.call(f"{self._game}/live", {"device": "screen"}).get("frame")
            if frame and frame != shown:
                self.call(f"{self._game}/live/frame")
            shown = frame

    def children(self, head_start: float) -> None:
        self._over.wait(head_start)
        while not self._over.is_set():
            for number, frames in enumerate(self._turns):
                if number == 0 and self.acknowledged[self._game]:
                    self._game = self._new_game()
                for self._picture in frames:
                    time.sleep(1.5 * FRAME)
                while not (self._over.wait(THINK / 2) or self._done()):
                    pass
                if self._over.wait(THINK / 2):
                    return

    def _done(self) -> bool:
        started = time.perf_counter()
        answer = self.call(f"{self._game}/live/look", {})
        if "sets" in answer:
            # A child answers any question about a tile with the likeliest answer.
            sets = [{"tiles": [t | {"sure": True} for t in row["tiles"]]} for row in answer["sets"]]
            turn = {"json": json.dumps({"sets": sets})}
            answer = self.call(f"{self._game}/turns", turn, self._picture)
        valid = answer.get("status") == "valid"
        if valid or not self._over.is_set():
            self.outcomes[answer.get("error") or answer["reason"] or "valid"] += 1
        if valid:
            self.acknowledged[self._game] += 1
            self.waits.append(time.perf_counter() - started)
        return valid

    def _new_game(self) -> str:
        return f"/api/games/{self.call('/api/games', {'players': ['Ana', 'Bo']})['id']}"


def run(port: int, pid: int, count: int, seconds: int) -> bool:
    over, turns, sizes = Event(), filmed_turns(), []
    tables = [Table(port, turns, over) for _ in range(count)]
    with ThreadPoolExecutor(3 * count) as threads:
        jobs = [threads.submit(job) for table in tables for job in (table.camera, table.screen)]
        jobs += [threads.submit(t.children, THINK * n / count) for n, t in enumerate(tables)]
        try:
            for _ in range(seconds):
                time.sleep(1)
                sizes.append(megabytes(pid))
        finally:
            over.set()
    for job in jobs:
        job.result()

    lost = sum(abs(t.call(g)["turn"] - n) for t in tables for g, n in t.acknowledged.items())
    statuses = Counter(status for table in tables for status in table.statuses)
    played = [table.acknowledged.total() for table in tables]
    waits = [wait for table in tables for wait in table.waits] or [0]
    fifth = max(1, seconds // 5)
    early, late = max(sizes[: 2 * fifth]), max(sizes[-fifth:])
    print(f"answers by status: {dict(sorted(statuses.items()))}")
    print(f"taps on Done: {dict(sum((table.outcomes for table in tables), Counter()))}")
    print(f"turns at each table: {played}; lost: {lost}")
    print(f"from Done to the verdict: median {median(waits):.1f} s, longest {max(waits):.1f} s")
    print(f"server memory: {early:.0f} MB in the first two fifths, {late:.0f} MB in the last")
    return not statuses[500] and not lost and all(played) and late < MOST_GROWTH * early


@contextmanager
def running_server() -> Iterator[tuple[int, int]]:
    """The port and the process id of `rummy serve`, on an empty data folder."""
    with TemporaryDirectory() as data:
        serve = [sys.executable, "-m", "webui", "serve", "--no-browser", "--port=0", "--data", data]
        root = Path(__file__).resolve().parents[1]
        with subprocess.Popen(serve, cwd=root, stdout=subprocess.PIPE, text=True) as server:
            try:
                ready = server.stdout and re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())
                if not ready:
                    sys.exit("The server did not start.")
                yield int(ready[1]), server.pid
            finally:
                server.terminate()


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=8)
    parser.add_argument("--seconds", type=int, default=300)
    given = parser.parse_args()
    with running_server() as (port, pid):
        return run(port, pid, given.tables, given.seconds)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
