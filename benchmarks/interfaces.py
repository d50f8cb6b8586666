"""Each feature that has several doors, through Python, HTTP and the command.

    python -m benchmarks.interfaces [FEATURE ...]

The three take turns on the same rendered input, small and large, by the wall clock. Python keeps
its `Reader` and the server is warm, while a command starts anew: `start` is what it takes to do
nothing. What only a server does is timed in `game.py`, `helping.py` and `replay.py`.
"""

import argparse
import http.client
import json
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from itertools import count, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import cv2
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.helping import POSITIONS
from benchmarks.tables import TURNS, running_server
from engine import Rules, best_move, format_table, judge_table, judge_turn, parse_table, parse_tiles
from training.render.camera import to_jpeg
from training.render.scenes import laid_out_box
from training.render.videos import Frame, film, scripted_game, write_video
from training.trials import grid_of_tiles
from vision import Reader, Watcher, load_photo
from webui.cli.video import frames

ROOT = Path(__file__).resolve().parents[1]
REPEATS, BATCH, RULES = 5, 1000, Rules()
#: Tiles or turns, and pixels.
PHOTOS = {"small": (10, (1280, 960)), "large": (100, (4032, 3024))}
FILMS = {"small": (1, (960, 720)), "large": (3, (1920, 1440))}
NAMES = (f"name{number}" for number in count())
Work = Callable[[], object]
#: The same work through Python, HTTP and the command.
Case = tuple[Work, Work, Work]


@dataclass
class Doors:
    reader: Reader
    server: http.client.HTTPConnection
    folder: Path

    def post(self, path: str, photo: bytes | None = None, **fields: object) -> Any:
        body, kind = json.dumps(fields).encode(), "application/json"
        if photo:
            form = {name: str(value) for name, value in fields.items()}
            boundary, body = encode_multipart({"photo": FileStorage(BytesIO(photo), "a"), **form})
            kind = f"multipart/form-data; boundary={boundary}"
        self.server.connect()  # the server lets go of one that waits for a slow command
        with closing(self.server):
            self.server.request("POST", path, body, {"Content-Type": kind})
            answer = json.load(self.server.getresponse())
        assert "error" not in answer, answer
        return answer

    def run(self, *words: object) -> None:
        command = [sys.executable, "-m", "webui", *map(str, words), f"--data={self.folder}"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
        assert done.returncode < 2, done

    def file(self, data: bytes) -> Path:
        (path := self.folder / "input").write_bytes(data)
        return path


def check(doors: Doors, size: str) -> Case:
    table = POSITIONS[size]["table"]
    return (
        lambda: judge_table(parse_table(table), RULES),
        lambda: doors.post("/api/check", table=table),
        lambda: doors.run("check", table),
    )


def batch(doors: Doors, size: str) -> Case:
    in_python, over_http, _ = check(doors, size)
    path = doors.file(f"{json.dumps({'table': POSITIONS[size]['table']})}\n".encode() * BATCH)
    return (
        lambda: [in_python() for _ in range(BATCH)],
        lambda: [over_http() for _ in range(BATCH)],
        lambda: doors.run("check", "--batch", path),
    )


def turn(doors: Doors, size: str) -> Case:
    before, rack = POSITIONS[size]["table"], POSITIONS[size]["rack"]
    table = format_table(best_move(parse_table(before), parse_tiles(rack), RULES).table)
    return (
        lambda: judge_turn(parse_table(before), parse_table(table), RULES),
        lambda: doors.post("/api/check", table=table, before=before),
        lambda: doors.run("check", table, "--before", before),
    )


def hint(doors: Doors, size: str) -> Case:
    table, rack = POSITIONS[size]["table"], POSITIONS[size]["rack"]
    return (
        lambda: best_move(parse_table(table), parse_tiles(rack), RULES, tidy=True),
        lambda: doors.post("/api/hints", table=table, rack=rack),
        lambda: doors.run("hint", table, "--rack", rack),
    )


def read(doors: Doors, size: str) -> Case:
    tiles, pixels = PHOTOS[size]
    path = doors.file(jpeg := to_jpeg(grid_of_tiles(tiles, *pixels).pixels, 92))
    return (
        lambda: doors.reader.read(load_photo(jpeg), inks=RULES.inks),
        lambda: doors.post("/api/read", jpeg),
        lambda: doors.run("read", path),
    )


def learn(doors: Doors, size: str) -> Case:
    path = doors.file(jpeg := to_jpeg(cv2.resize(laid_out_box(7001).pixels, PHOTOS[size][1]), 92))
    return (
        lambda: doors.reader.learn(load_photo(jpeg)),
        lambda: doors.post("/api/boxes", jpeg, name=next(NAMES)),
        lambda: doors.run("learn", next(NAMES), path),
    )


def _filmed(doors: Doors, size: str, table: Callable[[], str], *words: str) -> Case:
    """Python has only the `Watcher`, which is the measure for following a game too."""
    path, (turns, pixels) = doors.folder / "film.avi", FILMS[size]
    shots = film(scripted_game(["", *TURNS[:turns]], 7002), 7002, bump=False)
    write_video(path, (Frame(cv2.resize(one.pixels, pixels), None) for one in shots))
    jpegs = [(at, to_jpeg(photo.pixels, 85)) for at, photo in frames(str(path))]

    def in_python() -> None:
        watcher = Watcher()
        for seconds, jpeg in jpegs:
            watcher.see(load_photo(jpeg), seconds, doors.reader.read)

    def over_http() -> None:
        address, follows = table(), str(words[0] == "follow").lower()
        for seconds, jpeg in jpegs:
            doors.post(f"{address}/frames", jpeg, device="a", seconds=seconds, follow=follows)

    return in_python, over_http, lambda: doors.run(*words, path)


def watch(doors: Doors, size: str) -> Case:
    return _filmed(doors, size, lambda: f"/api/live/{next(NAMES)}", "watch")


def follow(doors: Doors, size: str) -> Case:
    def new_game() -> str:
        return f"/api/games/{doors.post('/api/games', players=['A', 'B'])['id']}/live"

    return _filmed(doors, size, new_game, "follow", "--players=A,B")


def milliseconds(work: Work) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    features = {one.__name__: one for one in (check, batch, turn, hint, read, learn, watch, follow)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("features", nargs="*", default=[*features], help=", ".join(features))
    chosen = [features[name] for name in parser.parse_args().features]
    cv2.setNumThreads(1)  # as the server and the command do
    with running_server() as (port, _pid), TemporaryDirectory() as folder:
        doors = Doors(Reader(), http.client.HTTPConnection("127.0.0.1", port), Path(folder))
        start = median(milliseconds(lambda: doors.run("--version")) for _ in range(REPEATS))
        print(f"start: {start:.0f} ms")
        for feature, size in product(chosen, POSITIONS):
            works = feature(doors, size)
            rounds = [[*map(milliseconds, works)] for _ in range(REPEATS)]
            python, served, command = map(median, zip(*rounds, strict=True))
            print(
                f"{feature.__name__}, {size}: Python {python:.2f} ms;",
                f"HTTP {served:.1f} ms, {served / python:.2f} times;",
                f"command {command:.0f} ms, {command / python:.2f} times",
                flush=True,
            )


if __name__ == "__main__":
    main()
