"""What a request costs after 400 turns beside its cost after 10, through the app and to disk.

    python benchmarks/game.py

Both games have the same table, and a photo with every turn. They take turns at being timed, and
each timed turn is undone. It exits with 1 if a late request costs over 1.5 times the early one.
"""

import json
import sys
import time
from collections.abc import Callable
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from flask.testing import FlaskClient
from PIL import Image

from webui.server.app import create_app

LENGTHS = (10, 400)
ROUNDS = 60
MOST_RATIO = 1.5
TABLE = " | ".join(f"R{n} B{n} G{n}" for n in range(1, 11))
#: A draw takes a tile from the pile, so the pile is filled again this often.
REFILL_EVERY = 25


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


def game_of(client: FlaskClient, turns: int, photo: bytes) -> str:
    start = {"players": ["Ana", "Ben"], "table": TABLE, "racks": [9, 9], "opened": [True, True]}
    path = "/api/games/" + client.post("/api/games", json=start).get_json()["id"]
    for number in range(turns):
        if number % REFILL_EVERY == 0:
            refill = {"action": "recount_pile", "tiles": REFILL_EVERY}
            client.post(f"{path}/corrections", json=refill)
        post(client, f"{path}/turns", photo, table=TABLE, draw=True)
    return path


def compare(
    name: str, paths: list[str], send: Callable[[str], object], undo: Callable[[str], object]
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
        client = create_app(Path(folder)).test_client()
        paths = [game_of(client, turns, photo) for turns in LENGTHS]

        def tap(path: str) -> None:
            post(client, f"{path}/taps", photo, claim="done", table=played)

        def turn(path: str) -> None:
            post(client, f"{path}/turns", photo, table=played)

        def undo(path: str) -> None:
            client.post(f"{path}/undo")

        ratios = [
            compare("GET game", paths, client.get, lambda _path: None),
            compare("POST taps", paths, tap, undo),
            compare("POST turns", paths, turn, undo),
        ]
    return int(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
