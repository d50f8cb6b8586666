"""Following whole games on the videos in ../shared: how right, how soon, and at what cost.

    python -m benchmarks.following PART... [--against CHECKOUT] [--spoiled DIR] [--minutes N]

films    The eight films and the drawn game, through `rummy follow`.
         With `--against`, its CPU time over that of the same command in another checkout.
spoiled  Two films, as six other cameras would have taken them. `--spoiled` keeps those videos.
reaches  The two real clips, plain and spoiled in seven ways.
delay    Seconds from when a changed table is uncovered until it is judged.
page     The page in Chromium follows `family-1` at the pace of life.
memory   One server follows `family-1` over and over for an hour.

It exits with 1 if a figure misses its aim.
"""

import argparse
import json
import os
import runpy
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch

import cv2
import numpy as np

from benchmarks.live import MOST_GROWTH, megabytes
from benchmarks.tables import running_server
from engine import Rules
from vision import Reader, Watcher
from vision._watch.tracks import stacked
from webui.cli.video import frames, watched
from webui.referee.following import live
from webui.referee.live import live_table
from webui.server.app import create_app

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
TUNED_ON = ["tidy-1", "family-1", "messy-1", "dealt-1", "corner-1"]
MEASURE_ONLY = ["family-2", "messy-3", "dealt-3"]
WAYS = ["focus", "flicker", "turned", "small", "jerky", "quick"]
FAMILY = SHARED / "films/family-1.mp4"


class Followed(NamedTuple):
    #: Under the names of `score_games.py`.
    score: Counter[str]
    cpu_seconds: float


@cache
def _tool(name: str) -> dict[str, Any]:
    return runpy.run_path(str(SHARED / "tools" / f"{name}.py"))


def _film(name: str) -> Path:
    return SHARED / "films" / f"{name}.mp4"


def _truth(video: Path) -> Any:
    return json.loads(video.with_suffix(".json").read_text(encoding="utf-8"))


def _players(truth: Any) -> list[str]:
    return list("ABCD"[: len(truth.get("racks", "AB"))])


def printed_for(video: Path, checkout: Path = ROOT) -> tuple[list[Any], float]:
    """What `rummy follow` prints, and its CPU time."""
    truth, before = _truth(video), sum(os.times()[2:4])
    command = [sys.executable, "-m", "webui", "follow", str(video), "--json"]
    command += ["--players", ",".join(_players(truth)), "--rules", truth.get("rules", "kids")]
    printed = subprocess.run(command, cwd=checkout, capture_output=True, check=True).stdout
    return list(map(json.loads, printed.splitlines())), sum(os.times()[2:4]) - before


def follow(video: Path) -> Followed:
    truth, (lines, seconds) = _truth(video), printed_for(video)
    score = _tool("score_games")["score_turns" if "turns" in truth else "score_reaches"]
    return Followed(score(lines, truth), seconds)


def _scored(title: str, videos: Iterable[Path], against: Path | None = None) -> Counter[str]:
    total, summary = Counter[str](), _tool("score_games")["summary"]
    for video in videos:
        score, seconds = follow(video)
        cost = f"{seconds:.0f} s of CPU"
        if against:
            ratio = seconds / printed_for(video, against)[1]
            cost, total["dearer"] = (
                f"{cost}, {ratio:.2f} of the other",
                total["dearer"] + (ratio > 1),
            )
        print(f"  {video.stem}: {summary(score)}; {cost}", flush=True)
        total.update(score)
    print(f"{title}: {summary(total)}", flush=True)
    return total


def _spoiled(videos: Iterable[Path], ways: list[str], folder: Path) -> Iterator[Path]:
    for video in videos:
        for way in ways:
            path = folder / f"{video.stem}-{way}.mp4"
            whole = path.with_suffix(".json").exists()
            yield path if whole else _tool("spoil_video")["spoil"](video, way, folder)


def films(against: Path | None) -> bool:
    total = _scored("tuned on", map(_film, TUNED_ON), against)
    total.update(_scored("measure only", map(_film, MEASURE_ONLY), against))
    drawn = SHARED / "videos/drawn-game.mp4"
    told = [
        {"seat": one["seat"], "kind": one["kind"]} for one in printed_for(drawn)[0] if "kind" in one
    ]
    print(f"drawn-game: {len(told)} turns, all right: {(same := told == _truth(drawn)['turns'])}")
    faults = ("wrong_and_sure", "false_refusals", "missed_fouls", "dearer")
    return (
        same
        and total["right"] >= 0.98 * total["turns"]
        and total["unsure"] <= 0.1 * total["turns"]
        and total["counts"] == total["winners"] == total["games"]
        and not any(total[fault] for fault in faults)
    )


def spoiled(folder: Path) -> bool:
    total = _scored("spoiled", _spoiled([FAMILY, _film("messy-1")], WAYS, folder))
    faults = total["wrong_winners"] + total["false_refusals"]
    return total["right"] >= 0.95 * total["turns"] and not faults


def reaches(folder: Path) -> bool:
    clips = [SHARED / "videos/real-arms.avi", SHARED / "videos/real-bottles.mp4"]
    total = _scored("real clips", [*clips, *_spoiled(clips, [*WAYS, "slow"], folder)])
    return total["found"] >= 0.95 * total["reaches"] and total["stray"] <= 0.05 * total["reaches"]


def delay() -> bool:
    """The films do not say when a hand leaves, so this goes by the watcher's own mask of people.

    A table that changes again before it is judged is left out.
    """
    delays, reader = [], Reader(threads=1)
    for video in FAMILY, _film("messy-1"):
        read = partial(reader.read, inks=Rules.preset(_truth(video)["rules"]).inks)
        watcher, covered, judged = Watcher(), np.zeros(1), 0.0
        for seconds, _photo, sight, started in watched(str(video), read, watcher):
            assert watcher._observer
            scene = watcher._observer.scene
            covered = np.where(scene.people.cover, seconds, covered)
            if sight.changed:
                moved = [one for one in scene.tracks.all if (one.went or one.came).seconds > judged]
                if uncovered := covered[scene.grid.under(stacked(moved))].max(initial=0):
                    delays.append(seconds - uncovered + time.perf_counter() - started)
                judged = seconds
    usual, late = np.percentile(delays, [50, 90])
    print(f"{len(delays)} tables: median {usual:.2f} s, nine in ten within {late:.2f} s")
    return bool(late <= 1)


def camera_flags(video: Path, folder: Path) -> tuple[list[str], float]:
    """Chromium's flags for a camera that shows this film, and the seconds that it lasts."""
    camera, shown = folder / "camera.y4m", 0
    with camera.open("wb") as file:  # gigabytes, which Chromium plays without decoding
        file.write(b"YUV4MPEG2 W1280 H720 F10:1 Ip A1:1 C420jpeg\n")
        for _seconds, photo in frames(str(video)):
            pixels = cv2.resize(photo.pixels, (1280, 720), interpolation=cv2.INTER_AREA)
            file.write(b"FRAME\n" + cv2.cvtColor(pixels, cv2.COLOR_BGR2YUV_I420).tobytes())
            shown += 1
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return [*flags, f"--use-file-for-fake-video-capture={camera}", "--disable-gpu"], shown / 10


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def page(folder: Path) -> bool:
    from playwright.sync_api import sync_playwright

    truth, (flags, seconds) = _truth(FAMILY), camera_flags(FAMILY, folder)
    with running_server() as (port, pid), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        tab, sent = browser.new_page(base_url=f"http://127.0.0.1:{port}"), Counter[bool]()
        tab.on("request", lambda request: sent.update([request.url.endswith("/frames")]))
        asked = {"players": _players(truth), "rules": truth["rules"]}
        path = f"/games/{tab.request.post('/api/games', data=asked).json()['id']}"
        tab.goto(f"{path}?camera")
        before = _cpu_seconds(pid)
        tab.wait_for_timeout(seconds * 1000)
        print(f"The server takes {(_cpu_seconds(pid) - before) / seconds:.0%} of a core")
        game = tab.request.get(f"/api{path}").json()
    racks = [one["tiles"] for one in game["players"]]
    print(f"{sent[True] / seconds:.1f} frames a second; {game['turn']} turns, racks {racks},")
    print(f"winners {game['winners']}; right is {len(truth['turns'])}, {truth['racks']}")
    return bool(game["winners"] == [truth["winner"]])


def memory(folder: Path, minutes: float) -> bool:
    """The film runs to and fro. With the big box, its winner still holds tiles."""
    clip = [
        (seconds, cv2.imencode(".jpg", photo.pixels)[1].tobytes())
        for seconds, photo in frames(str(FAMILY), lambda: 0.19)
    ]
    clip += [(2 * clip[-1][0] + 0.2 - seconds, jpeg) for seconds, jpeg in reversed(clip)]
    sizes, now, start = [], 0.0, 0.0
    with (
        patch.object(live_table, "monotonic", lambda: now),
        patch.object(live, "monotonic", lambda: now),
    ):
        client = create_app(folder / "data").test_client()
        path = f"/api/games/{client.post('/api/games', json={'players': [*'ABC']}).json['id']}/live"
        while start < 60 * minutes:
            for seconds, jpeg in clip:
                now, photo = start + seconds, (BytesIO(jpeg), "frame")
                data = {"device": "a", "follow": "true", "photo": photo}
                if "following" not in (state := client.post(f"{path}/frames", data=data).json):
                    raise SystemExit(f"The frame was not followed: {state}")
                sizes.append(megabytes(os.getpid()))
            start = now + 0.2
    fifths = [round(max(part)) for part in np.array_split(sizes, 5)]
    print(f"{len(sizes)} frames in {now / 60:.0f} minutes; megabytes in each fifth: {fifths}")
    return bool(fifths[-1] < MOST_GROWTH * fifths[1])


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    names = ["films", "spoiled", "reaches", "delay", "page", "memory"]
    parser.add_argument("parts", nargs="+", choices=names)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--spoiled", type=Path)
    parser.add_argument("--minutes", type=float, default=60)
    given = parser.parse_args()
    cv2.setNumThreads(1)
    with TemporaryDirectory() as name:
        folder = Path(name)
        parts = {
            "films": partial(films, given.against),
            "spoiled": partial(spoiled, given.spoiled or folder),
            "reaches": partial(reaches, given.spoiled or folder),
            "delay": partial(delay),
            "page": partial(page, folder),
            "memory": partial(memory, folder, given.minutes),
        }
        results = [parts[part]() for part in given.parts]
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
