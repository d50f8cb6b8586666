"""A turn late in a game of 500 events beside one in a game of 50, through the app and to disk.

    python benchmarks/game.py

Both games have the same table and a photo with every turn. They take turns at being timed, and each
timed turn is undone. It exits with 1 if the late turn costs more than twice the early one.
"""

import json
import sys
import time
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from flask.testing import FlaskClient
from PIL import Image

from webui.server.app import create_app

LENGTHS = (50, 500)
ROUNDS = 60
MOST_RATIO = 2
TABLE = " | ".join(f"R{n} B{n} G{n}" for n in range(1, 11))
#: A draw takes a tile from the pile, so the pile is filled again this often.
REFILL_EVERY = 25


def small_photo() -> bytes:
    """Small, so that the time of decoding it does not hide the time of the turn."""
    image = Image.open(BytesIO(files("sample_images").joinpath("full-table.jpg").read_bytes()))
    file = BytesIO()
    image.resize((160, 120)).save(file, "JPEG")
    return file.getvalue()


def turn(client: FlaskClient, path: str, photo: bytes, **fields: object) -> None:
    form = {"json": json.dumps(fields), "photo": (BytesIO(photo), "table.jpg")}
    verdict = client.post(f"{path}/turns", data=form).get_json()
    if verdict.get("status") != "valid":
        raise RuntimeError(verdict["message"])


def game_of(client: FlaskClient, events: int, photo: bytes) -> str:
    start = {"players": ["Ana", "Ben"], "table": TABLE, "racks": [9, 9], "opened": [True, True]}
    path = "/api/games/" + client.post("/api/games", json=start).get_json()["id"]
    for number in range(events):
        if number % REFILL_EVERY:
            turn(client, path, photo, table=TABLE, draw=True)
        else:
            refill = {"action": "recount_pile", "tiles": REFILL_EVERY}
            client.post(f"{path}/corrections", json=refill)
    return path


def main() -> int:
    photo = small_photo()
    with TemporaryDirectory() as folder:
        client = create_app(Path(folder)).test_client()
        paths = {events: game_of(client, events, photo) for events in LENGTHS}
        cpu: dict[int, list[float]] = {events: [] for events in LENGTHS}
        wall: dict[int, list[float]] = {events: [] for events in LENGTHS}
        for _ in range(ROUNDS):
            for events, path in paths.items():
                started = time.process_time(), time.perf_counter()
                turn(client, path, photo, table=f"{TABLE} Y10")
                cpu[events].append(time.process_time() - started[0])
                wall[events].append(time.perf_counter() - started[1])
                client.post(f"{path}/undo")

    ratios = []
    for name, seconds in (("CPU", cpu), ("wall clock", wall)):
        early, late = (1000 * median(seconds[events]) for events in LENGTHS)
        ratios.append(late / early)
        print(
            f"{name}: {early:.1f} ms after {LENGTHS[0]} events, "
            f"{late:.1f} ms after {LENGTHS[1]}, ratio {ratios[-1]:.2f}"
        )
    return int(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
