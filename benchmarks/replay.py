"""Instant replay on the films in ../shared, through the routes, on the film's own clock.

    python -m benchmarks.replay PART... [--draw DIR]

turns  Each turn of `family-1` and `messy-1` has a clip that covers it, with rings on its tiles.
       `--draw` writes a sheet of every clip's frames to look at.
racks  With `corner-1`, no picture that is sent or stored shows a tile of the rack.
blame  The five tuning films, four times each with frames dropped at random. Their children keep
       the rules at the pile and take turns, so nobody may be named for a quarrel.
cap    Six tables keep frames for an hour, at the rate and size of `family-1`'s.

It exits with 1 if a figure misses its aim.
"""

import argparse
import json
import math
import os
import sys
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import chain, product, zip_longest
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from zipfile import ZipFile

import cv2
import numpy as np

from benchmarks.following import SHARED, TUNED_ON
from benchmarks.live import megabytes
from vision import Activity, Photo, Reader, Sight, load_photo
from webui.cli.video import frames
from webui.referee.following import live
from webui.referee.live import live_table
from webui.referee.live.live_tables import REPLAY_CAP, LiveTables
from webui.server.app import create_app

#: Seconds by which a clip may miss the film's own times for a turn.
SLACK = 1.0
#: Shares of the frames.
DROPPED = (0.05, 0.1, 0.2, 0.3)


class Filmed:
    """A game that gets a film's frames."""

    def __init__(self, name: str, folder: Path) -> None:
        self.video, self.now = SHARED / "films" / f"{name}.mp4", 0.0
        self.truth = json.loads(self.video.with_suffix(".json").read_text(encoding="utf-8"))
        for module in live_table, live:  # for good: after the last frame, the camera is still on
            patch.object(module, "monotonic", lambda: self.now).start()
        self.app = create_app(folder / name)
        self.client = self.app.test_client()
        asked = {"players": list("ABCD"[: len(self.truth["racks"])]), "rules": self.truth["rules"]}
        asked["deal"] = name.startswith("dealt")
        game = self.client.post("/api/games", json=asked).get_json()["id"]
        self.path = f"/api/games/{game}"
        self.table = self.app.extensions["live"].get(f"/games/{game}")

    def states(self, dropped: float = 0, seed: int = 0) -> Iterator[Any]:
        state, random = {"activity": ""}, Random(seed)

        def pace() -> float:
            return 0.19 if state["activity"] == "steady" else 0

        for seconds, photo in frames(str(self.video), pace):
            if random.random() < dropped:
                continue
            self.now = seconds
            jpeg = BytesIO(cv2.imencode(".jpg", photo.pixels)[1].tobytes())
            data = {"device": "a", "follow": "true", "photo": (jpeg, "frame")}
            yield (state := self.client.post(f"{self.path}/live/frames", data=data).get_json())

    def picture(self, url: str) -> Photo:
        return load_photo(self.client.get(url).data)


def _tiles_in(reader: Reader, photo: Photo, width: int) -> Iterator[tuple[str, Any]]:
    """With their middles in a picture of this width. One that is unsure ends in a `?`."""
    for seen in (one for row in reader.read(photo).sets for one in row.tiles):
        yield f"{seen.tile}{'?' * (not seen.sure)}", np.mean(seen.outline, 0) * width / photo.width


def _strip(game: Filmed, clip: Any) -> Any:
    shown = []
    for at in np.linspace(0, len(clip["frames"]) - 1, 6).round().astype(int):
        frame = clip["frames"][at]
        pixels = cv2.resize(game.picture(frame["url"]).pixels, (400, 225))
        for ring in frame["rings"]:
            x, y, radius = (round(ring[key] * 400 / clip["width"]) for key in ("x", "y", "radius"))
            cv2.circle(pixels, (x, y), radius, (0, 255, 255), 2)
        shown.append(pixels)
    return np.hstack(shown)


def turns(folder: Path, draw: Path | None) -> bool:
    reader, score = Reader(threads=1), Counter[str]()
    for name in "family-1", "messy-1":
        game, strips = Filmed(name, folder), []
        whole = {}  # the film's own frames, in which a ring's tile can be read
        for _state in game.states():
            whole[game.now] = cv2.imencode(".jpg", game.table.seen.frame.pixels)[1].tobytes()
        times = {shot.id: shot.seconds for shot in game.table.reel.contents()[0]}
        history = game.client.get(f"{game.path}/history").get_json()["history"]
        lines = [one for one in history if one["kind"] in ("played", "drew")]
        for line, true in zip_longest(lines, game.truth["turns"]):
            asked = {"line": line["number"]} if line else {}  # the last turn may be under way
            clip = game.client.post(f"{game.path}/live/replay", json=asked).get_json().get("clip")
            cut = clip["frames"] if clip else []
            shown = [times[int(one["url"].rpartition("/")[2])] for one in cut]
            ringed = [seconds for seconds, one in zip(shown, cut, strict=True) if one["rings"]]
            good = sum(true["from"] - SLACK <= one <= true["until"] + SLACK for one in ringed) > 5
            if good and true["kind"] == "played":
                rings = [((r["x"], r["y"]), r["radius"]) for r in clip["frames"][-1]["rings"]]
                found = {
                    tile.rstrip("?")
                    for t in [one for one in whole if one >= shown[-1]][:60:6]
                    for tile, place in _tiles_in(reader, load_photo(whole[t]), clip["width"])
                    if any(math.dist(place, middle) < radius / 2 for middle, radius in rings)
                }
                good = found >= set(true["from_rack"])
            score.update(turns=1, good=good)
            strips += [_strip(game, clip)] if clip and draw else []
            if not good:
                print(f"  {name}, at {true['from']} s: no")
        for page in range(0, len(strips), 8):
            cv2.imwrite(str(Path(draw or "") / f"{name}-{page}.png"), np.vstack(strips[page:][:8]))
    print(f"{score['good']} of {score['turns']} turns have a clip with rings on their tiles")
    return score["good"] == score["turns"]


def racks(folder: Path) -> bool:
    """A tile counts as the rack's if it is read where no tile of the table has ever lain."""
    game, reader = Filmed("corner-1", folder), Reader(threads=1)
    sent, lying, raw = [], [], []
    for number, state in enumerate(game.states()):
        sets = (state["reading"] or {"sets": []})["sets"]
        lying += [np.mean(tile["outline"], axis=0) for row in sets for tile in row["tiles"]]
        if number < 20 or number % 10 == 0:
            sent.append(game.client.get(f"{game.path}/live/frame").data)
        raw += [game.table.seen.frame] * (number % 200 == 0)
    width, known = raw[0].width, np.unique(np.round(lying, -1), axis=0)
    saved = ZipFile(BytesIO(game.client.get(f"{game.path}/live/recording").data))
    kinds = {
        "the camera's own frames": iter(raw),
        "live pictures": map(load_photo, sent),
        "clips' frames": (load_photo(one.jpeg) for one in game.table.reel.contents()[0]),
        "tables at rest": (load_photo(one.snapshot.jpeg) for one in game.table.rests),
        "the saved game's": (load_photo(saved.read(n)) for n in saved.namelist() if "jpg" in n),
    }
    leaks = []
    for kind, photos in kinds.items():
        found = [
            [t for t, at in _tiles_in(reader, photo, width) if np.hypot(*(known - at).T).min() > 40]
            for photo in photos
        ]
        leaks.append(sum(any("?" not in tile for tile in one) for one in found))
        print(f"{kind}: {leaks[-1]} of {len(found)} surely show another tile", *{*chain(*found)})
    return leaks[0] > 0 and not any(leaks[1:])


def blame(folder: Path) -> bool:
    score = Counter[str]()
    for name, (seed, dropped) in product(TUNED_ON, enumerate(DROPPED)):
        game = Filmed(name, folder / str(seed))
        told = {
            (one["seat"], one["message"])
            for state in game.states(dropped, seed)
            for one in state["following"].get("quarrels", [])
            if one.get("fresh")
        }
        refused = game.client.get(f"{game.path}/history").get_json().get("refused", [])
        score.update(
            named=any(seat is not None for seat, _ in told),
            offered=bool(told),
            refused=len(refused) > sum(turn["illegal"] for turn in game.truth["turns"]),
        )
        print(f"  {name}, {dropped:.0%} dropped: {len(refused)} refused", *told, flush=True)
    print(f"Games of {len(TUNED_ON) * len(DROPPED)} with a false quarrel or refusal: {dict(score)}")
    return not (score["named"] or score["refused"])


def cap(folder: Path) -> bool:
    game = Filmed("family-1", folder)
    next(state for state in game.states() if game.now > 60)
    shots = game.table.reel.contents()[0]
    photos, sight = [load_photo(one.jpeg) for one in shots[::20]], Sight(Activity.MOVING)
    tables, start, most = LiveTables(), megabytes(os.getpid()), 0
    reels = [tables.get(str(number)).reel for number in range(6)]
    for number in range(60 * len(shots)):
        for reel in reels:
            reel.keep(photos[number % len(photos)], sight, number * 60 / len(shots), None)
            tables.make_room()
            most = max(most, tables.replay_bytes)
    grown, kept = megabytes(os.getpid()) - start, (3600 - reels[0].oldest) / 60
    print(f"At most {most >> 20} of {REPLAY_CAP >> 20} MB; the process grew by {grown:.0f} MB;")
    print(f"each table has its last {kept:.0f} minutes")
    return most <= REPLAY_CAP and grown < 1.2 * (REPLAY_CAP >> 20)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="+", choices=["turns", "racks", "blame", "cap"])
    parser.add_argument("--draw", type=Path)
    given = parser.parse_args()
    cv2.setNumThreads(1)
    with TemporaryDirectory() as name:
        folder = Path(name)
        parts = {
            "turns": lambda one: turns(one, given.draw),
            "racks": racks,
            "blame": blame,
            "cap": cap,
        }
        results = [parts[part](folder / part) for part in given.parts]
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
