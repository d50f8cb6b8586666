"""The watcher on videos: each table once, the verdict within a second, and flat memory.

    python -m benchmarks.live [videos] [photos] [memory] [--count N] [--timed N] [--frames N]

videos  Rendered games with hands, heads, shake, a bump, sensor noise and changing light.
photos  The same made from real photos: a hand holds still over one, then brings the next.
memory  One watcher, fed a game over and over.

Each video is written to a file and given to `rummy watch`. A report counts if its frame, or the
next, shows a table in full that is new and not yet reported. Delay is measured as a live camera
would meet it: frames are dropped while the watcher works, by its CPU time on one thread. It exits
with 1 on a missed or extra report, a delay of a second, or memory that grows by a tenth.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from click.testing import CliRunner

from engine import Table, parse_table
from training.render.videos import FPS, Frame, Still, film, random_game, scripted_game, write_video
from vision import Photo, Reader, Watcher
from webui.cli import rummy
from webui.cli.video import frames

ROOT = Path(__file__).resolve().parents[1]
MOST_SECONDS, MOST_GROWTH = 1.0, 1.1
#: Seconds more of the last table: a wholly new picture may be waited out, as a resting arm is.
LINGERS = 5
Video = tuple[str, list[Still], list[str]]


def megabytes(pid: int) -> float:
    """A process's resident memory, where there is `ps` or `/proc`."""
    if (status := Path(f"/proc/{pid}/statm")).exists():
        return int(status.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 2**10


def rendered(count: int) -> Iterator[Video]:
    for seed in range(count):
        stills = random_game(seed)
        inks = {str(t)[0] for still in stills for tiles in still.table for t in tiles} - {"J"}
        four = list(dict.fromkeys([*sorted(inks), *"RBYG"]))[:4]
        yield f"seed {seed}", stills, ["--inks", "".join(four)]


def photographed(folder: Path, count: int) -> Iterator[Video]:
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    stills, reader = [], Reader()
    for name, label in islice(labels.items(), count):
        pixels = cv2.imread(str(folder / name))
        if len(pixels) > pixels.shape[1]:  # the frames of a video all lie the same way
            pixels = cv2.rotate(pixels, cv2.ROTATE_90_CLOCKWISE)
        pixels = cv2.resize(pixels, (1000, 750))
        # The hand goes to a tile, if there is one. Not every label has an outline.
        rows = reader.read(Photo.from_pixels(pixels)).sets
        outline = np.array(rows[0].tiles[0].outline if rows else [(470, 345), (530, 405)])
        table = parse_table(" | ".join(t["tile"] for t in label["tiles"] if not t.get("cut")))
        width = min(float(np.ptp(outline, axis=0).min()), 80)
        stills.append(Still(pixels, table, tuple(outline.mean(axis=0)), width))
    for index, (name, still) in enumerate(zip(labels, stills, strict=False)):
        # Neighbouring photos may show one table from two sides, which is no news.
        later = stills[index:] + stills
        other = next(s for s in later if s.table and tiles_in(s.table) != tiles_in(still.table))
        yield name, [still, still, replace(other, cut=True)], ["--rules", "classic"]


def tiles_in(table: Table) -> Counter[str]:
    return Counter(str(tile) for tiles in table for tile in tiles)


def lingering(video: Iterator[Frame]) -> Iterator[Frame]:
    for frame in video:
        yield frame
    yield from [frame] * (LINGERS * FPS)


def shown_at(shown: Sequence[int | None], seconds: float) -> int | None:
    number = round(seconds * FPS)
    return next((still for still in shown[number : number + 2] if still is not None), None)


def delays(path: Path, shown: Sequence[int | None], reader: Reader) -> list[float]:
    """Seconds from the first frame that shows each table in full to the verdict on it."""
    watcher, free, found = Watcher(), 0.0, {}
    for seconds, frame in frames(str(path)):
        if seconds + 1 / FPS <= free:
            continue  # a newer frame has come by the time that the watcher is free
        started = time.process_time()
        sight = watcher.see(frame, seconds, reader.read)
        free = max(free, seconds) + time.process_time() - started
        if sight.changed and (still := shown_at(shown, seconds)) is not None:
            found.setdefault(still, free - shown.index(still) / FPS)
    return list(found.values())


def watch(videos: Iterator[Video], *, bump: bool, timed: int = 0) -> bool:
    total: Counter[str] = Counter()
    waits, reader = [], Reader()
    for seed, (name, stills, options) in enumerate(videos):
        with TemporaryDirectory() as folder:
            path = Path(folder) / "game.avi"
            # A real photo has tiles up to its edge, which a bump would push out of view.
            shown = write_video(path, lingering(film(stills, seed, bump=bump)))
            command = ["watch", str(path), "--json", "--data", folder, *options]
            output = CliRunner().invoke(rummy, command, catch_exceptions=False).output
            waits += delays(path, shown, reader) if seed < timed else []
        due = {i for i, still in enumerate(stills) if not i or still.table != stills[i - 1].table}
        counts = Counter(videos=1, tables=len(due))
        for reading in map(json.loads, output.splitlines()):
            index = None if "error" in reading else shown_at(shown, reading["seconds"])
            if index not in due:
                counts["extra"] += 1
                continue
            due.remove(index)
            read = Counter(tile["tile"] for row in reading["sets"] for tile in row["tiles"])
            counts["with every tile right"] += read == tiles_in(stills[index].table)
        counts["missed"] = len(due)
        print(f"  {name}: {dict(counts)}", flush=True)
        total.update(counts)
    print(", ".join(f"{total[key]} {key}" for key in dict.fromkeys([*total, "extra"])))
    if waits:
        print(f"delay: median {np.median(waits):.2f} s, longest {max(waits):.2f} s")
    return not total["missed"] and not total["extra"] and max(waits, default=0) < MOST_SECONDS


def memory(count: int) -> bool:
    stills = scripted_game(["R1 R2 R3", "R1 R2 R3 R4 | B7 G7 Y7", "R1 R2 R3"])
    game = [cv2.imencode(".jpg", frame.pixels)[1] for frame in film(stills, 1, bump=False)]
    see, sizes, reports = partial(Watcher().see, read=Reader().read), [], 0
    for number, jpeg in enumerate(islice(cycle(game), count), start=1):
        frame = Photo.from_pixels(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        reports += see(frame, number / FPS).changed
        sizes.append(megabytes(os.getpid()))
    early, late = max(sizes[: count // 5]), max(sizes[-count // 5 :])
    print(f"{count} frames, {reports} reports: {early:.0f} MB in the first fifth, then {late:.0f}")
    return late < MOST_GROWTH * early


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=["videos", "photos", "memory"])
    parser.add_argument("--count", type=int, help="videos of each kind [20, and every photo]")
    parser.add_argument("--timed", type=int, default=20, help="videos whose delay is measured")
    parser.add_argument("--frames", type=int, default=10_000)
    parser.add_argument("--photos", type=Path, default=ROOT.parent / "shared/photos/check")
    given = parser.parse_args()
    cv2.setNumThreads(1)
    parts = {
        "videos": lambda: watch(rendered(given.count or 20), bump=True, timed=given.timed),
        "photos": lambda: watch(photographed(given.photos, given.count or 1000), bump=False),
        "memory": lambda: memory(given.frames),
    }
    results = []
    for part in given.parts:
        print(part, flush=True)
        results.append(parts[part]())
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
