"""What a request costs after 400 turns beside its cost after 10, through the app and to disk.

    python benchmarks/game.py

Both games have the same table, and a photo with every turn. They take turns at being timed, and
each timed tap is undone. Two more games are followed: their observations go straight to the
referee, as the cost of looking at a frame would hide the cost of the turn. It exits with 1 if a
late request costs over 1.5 times the early one.
"""

import cmath
import json
import math
import sys
import time
from collections.abc import Callable
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from flask import Flask
from flask.testing import FlaskClient
from PIL import Image

from engine import parse_table
from engine.play.events import PileRecounted
from vision import Activity, Arm, Observation, Photo, PileMoved, Reach, Sight, TilesMoved
from webui.referee.following import live
from webui.referee.game.seeing import typed
from webui.referee.live.live_table import Rest, Seen
from webui.referee.tables.pictures import snapshot
from webui.server.app import create_app
from webui.storage.games.records import Entry

LENGTHS = (10, 400)
ROUNDS = 60
MOST_RATIO = 1.5
TABLE = " | ".join(f"R{n} B{n} G{n}" for n in range(1, 11))
#: A draw takes a tile from the pile, so the pile is filled again this often.
REFILL_EVERY = 25
#: Seconds between the things that a camera sees, and backs in a pile that outlasts the run.
PACE, BACKS = 6.0, 600
FRAME = Photo.from_pixels(np.zeros((120, 160, 3), np.uint8))


def small_photo() -> bytes:
    """Small, so that the time of decoding it does not hide the time of the turn."""
    image = Image.open(BytesIO(files("sample_images").joinpath("full-table.jpg").read_bytes()))
    file = BytesIO()
    image.resize((160, 120)).save(file, "JPEG")
    return file.getvalue()


def post(client: FlaskClient, path: str, photo: bytes, **fields: object) -> None:
    form = {"json": json.dumps(fields), "photo": (BytesIO(photo), "table.jpg")}
    answer = client.post(path, data=form).get_json()
    game = answer.get("game", answer)
    if "revision" not in game or "question" in game or "refusal" in game:
        raise RuntimeError(answer)


def new_game(client: FlaskClient) -> str:
    start = {"players": ["Ana", "Ben"], "table": TABLE, "racks": [9, 9], "opened": [True, True]}
    return "/api/games/" + client.post("/api/games", json=start).get_json()["id"]


def game_of(client: FlaskClient, turns: int, photo: bytes) -> str:
    path = new_game(client)
    for number in range(turns):
        if number % REFILL_EVERY == 0:
            refill = {"action": "recount_pile", "tiles": REFILL_EVERY}
            client.post(f"{path}/corrections", json=refill)
        post(client, f"{path}/turns", photo, table=TABLE, draw=True)
    return path


class Followed:
    """A game in which each child tries a tile, takes it back and draws. Nobody taps."""

    #: The clock of the game that is being played.
    now = 0.0

    def __init__(self, app: Flask, turns: int) -> None:
        self._client, store = app.test_client(), app.extensions["games"]
        self.path, self._turns, self._seconds = new_game(self._client), 0, 0.0
        record = store.load(self.path.rpartition("/")[2])
        store.save(record.with_entry(Entry(PileRecounted(BACKS))))
        self.call_in()
        self._follower = app.extensions["live"].get(self.path.removeprefix("/api")).follower
        self._lying = typed(parse_table(TABLE)).layout
        self._see(lambda at: PileMoved(at, (), 0, 0, BACKS, 0))
        for _ in range(turns):
            self.take_turn()
        if (stored := self._client.get(self.path).get_json()["turn"]) != turns:
            raise RuntimeError(f"{stored} of {turns} turns were stored")

    def call_in(self) -> None:
        Followed.now = self._seconds
        self._client.post(f"{self.path}/live", json={"device": "a", "follow": True})

    def take_turn(self) -> None:
        arms = (Arm(cmath.rect(0.45, math.pi * self._turns)),)
        self._turns += 1
        for table in f"{TABLE} | Y1", TABLE:
            self._lying = typed(parse_table(table)).layout
            self._see(lambda at: TilesMoved(at, self._lying, arms))
        self._see(lambda at: PileMoved(at, arms, 1, 0, BACKS - self._turns, 1))
        self._see(lambda at: Reach(at, at - 1, arms[0]))

    def _see(self, observed: Callable[[float], Observation]) -> None:
        Followed.now = self._seconds = now = self._seconds + PACE
        sight = Sight(Activity.STEADY, self._lying, observations=(observed(now),), since=now)
        rest = Rest(1, now, self._lying, snapshot(FRAME, None))
        self._follower.see(Seen(FRAME, sight, now, False), rest)


def compare(
    name: str,
    paths: list[str],
    send: Callable[[str], object],
    undo: Callable[[str], object] = lambda _path: None,
) -> float:
    """Prints the medians, and gives the worse of the ratios by CPU time and by the wall clock."""
    cpu: dict[str, list[float]] = {path: [] for path in paths}
    wall: dict[str, list[float]] = {path: [] for path in paths}
    for _ in range(ROUNDS):
        for path in paths:
            started = time.process_time(), time.perf_counter()
            send(path)
            cpu[path].append(time.process_time() - started[0])
            wall[path].append(time.perf_counter() - started[1])
            undo(path)
    ratios = []
    for clock, seconds in (("CPU", cpu), ("wall clock", wall)):
        early, late = (1000 * median(seconds[path]) for path in paths)
        ratios.append(late / early)
        print(
            f"{name}, {clock}: {early:.1f} ms after {LENGTHS[0]} turns, "
            f"{late:.1f} ms after {LENGTHS[1]}, ratio {ratios[-1]:.2f}"
        )
    return max(ratios)


def main() -> int:
    photo, played = small_photo(), f"{TABLE} Y10"
    with TemporaryDirectory() as folder:
        client = (app := create_app(Path(folder))).test_client()
        paths = [game_of(client, turns, photo) for turns in LENGTHS]

        def tap(path: str) -> None:
            post(client, f"{path}/taps", photo, claim="done", table=played)

        def turn(path: str) -> None:
            post(client, f"{path}/turns", photo, table=played)

        def undo(path: str) -> None:
            client.post(f"{path}/undo")

        ratios = [
            compare("GET game", paths, client.get),
            compare("POST taps", paths, tap, undo),
            compare("POST turns", paths, turn, undo),
        ]
        with patch.object(live, "monotonic", lambda: Followed.now):
            games = {one.path: one for one in (Followed(app, turns) for turns in LENGTHS)}
            ratios += [
                compare("Followed, POST live", [*games], lambda path: games[path].call_in()),
                compare("Followed, GET game", [*games], client.get),
                compare("Followed, a turn", [*games], lambda path: games[path].take_turn()),
            ]
    return int(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
