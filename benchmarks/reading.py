"""Accuracy, speed and memory of reading photos.

python -m benchmarks.reading [--photos FOLDER] [PART...]
"""

import argparse
import statistics
import subprocess
import sys
import tarfile
import tempfile
from contextlib import nullcontext
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np

from training.measure import Score, as_photo, score
from training.photos import load_photos
from training.render.box import CLASSIC_INKS, KIDS_INKS
from training.render.camera import add_grain, to_jpeg
from training.render.held_out import HELD_OUT
from training.render.scenes import table_scene
from training.trials import (
    NOT_TILES,
    SPOILERS,
    box_trial,
    grid_of_tiles,
    with_a_lid,
    with_crossed_sevens,
    without_tiles,
)
from vision import Reader
from vision._nets import classify, find
from vision._read import refit, table

ROOT = Path(__file__).resolve().parents[1]
EARLIER, REPEATS, HD, LARGE = "f2f41e0", 15, (1280, 720), (4000, 3000)
#: Works on the photo named on each line of its input, and prints the milliseconds that it took.
TIMER = """
import io, os, pathlib, sys, time
os.cpu_count = lambda: 1
if sys.argv[1] == "opencv":
    sys.modules["onnxruntime"] = None
import cv2, PIL.Image, vision
cv2.setNumThreads(1)
reader = vision.Reader()
work = {"load": vision.load_photo, "decode": lambda data: PIL.Image.open(io.BytesIO(data)).load()}
work = work.get(sys.argv[1], lambda data: reader.read(vision.load_photo(data)))
for line in sys.stdin:
    data, started = pathlib.Path(line.strip()).read_bytes(), time.process_time()
    work(data)
    print(1000 * (time.process_time() - started), flush=True)
"""


def total(reader, scenes, **options):
    return sum((score(s, reader.read(as_photo(s), **options)) for s in scenes), Score())


def photos(reader, folder):
    scenes = list(load_photos(folder / "check"))
    print("check:", total(reader, scenes, inks=CLASSIC_INKS))
    for name, spoil in SPOILERS.items():
        print(f"check, {name}:", total(reader, map(spoil, scenes), inks=CLASSIC_INKS))


def boxes(reader, _folder):
    """Do not tune on these seeds, or study their misses."""
    for design in (None, "toy", *HELD_OUT):
        trials = [box_trial(reader, seed, design) for seed in range(3000, 3016)]
        before, after = (sum(scores, Score()) for scores in zip(*trials, strict=True))
        print(f"16 rendered boxes, {design or 'plain'}:", before, "\n  learned:", after)


def other_things(reader, _folder):
    for kind in NOT_TILES:
        found = total(reader, (without_tiles(kind, seed) for seed in range(2000, 2020)))
        print(
            f"{found.tables} rendered pictures of {kind}: {found.errors} tiles found",
            f"in {found.tables - found.clean_tables}, {found.silent} sure",
        )


def sevens(reader, _folder):
    for design in (None, "toy"):
        scenes = (with_crossed_sevens(seed, design) for seed in range(2000, 2030))
        print(f"rendered, crossed 7, {design or 'plain'}:", total(reader, scenes, inks=KIDS_INKS))


def lids(reader, _folder):
    scenes = [with_a_lid(seed, "toy" if seed % 2 else None) for seed in range(2000, 2040)]
    found = total(reader, scenes, inks=KIDS_INKS)
    print(
        f"{sum(len(scene.shot.decoys) for scene in scenes)} tiles printed on rendered lids:",
        f"{sum(what.startswith('extra') and what.endswith('!') for what, _ in found.faults)} sure;",
        found,
    )


def steps(reader, _folder):
    """What each step behind the networks earns: the same pictures, with one step left out."""
    scenes = [table_scene(seed, design="toy" if seed % 3 else None) for seed in range(45)]
    scenes += [table_scene(seed, design=kind) for kind in HELD_OUT for seed in range(4)]
    scenes += [without_tiles(kind, seed) for kind in NOT_TILES for seed in range(6)]
    without = {
        "nothing": nullcontext(),
        "the coarse look": patch.object(find, "COARSER", 0),
        "the look at far tiles": patch.object(find.Finder, "_with_far_tiles", lambda *a: a[-1]),
        "further looks": patch.multiple(
            classify, SETTLED=0, SETTLED_IF_FAMILIAR=0, DISMISSED=0, SLIPPED=np.inf
        ),
        "new outlines": patch.object(refit, "ROUNDS", 0),
        "weighing": patch.object(table, "tile_chance", lambda _, guesses: guesses.is_tile),
        "comparing inks": patch.object(table, "inks_compared", lambda guesses, _: guesses.inks),
        "neighbours' way up": patch("vision._read.naming.FLIPPED", 0.5),
        "distrust of a new box": patch.multiple(
            table, MOST_JOKERS=np.inf, NEW_TILES=np.inf, STRANGE=0
        ),
    }
    for name, left_out in without.items():
        with left_out:
            print(f"without {name}:", total(reader, scenes, inks=KIDS_INKS))
    print("with Tesseract:", total(reader, scenes, inks=KIDS_INKS, ocr=True))


def timed_photos(folder):
    for count, size in ((10, HD), (50, HD), (100, HD), (50, LARGE)):
        yield f"{count} rendered tiles", grid_of_tiles(count, *size).pixels
    yield "a rendered toy table", table_scene(3000, design="toy").pixels
    full = [scene for scene in load_photos(folder / "check") if len(scene.shot.tiles) >= 50]
    for scene in full:
        yield f"{len(scene.shot.tiles)} real tiles", scene.pixels
    for scene in full[:1]:
        scale = LARGE[0] / max(scene.pixels.shape)
        large = cv2.resize(scene.pixels, None, fx=scale, fy=scale)
        yield "the first, enlarged", add_grain(np.random.default_rng(0), large, 3)


def speed(_reader, photo_folder):
    """CPU time from the file's bytes to the sets, by turns with an earlier commit."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", EARLIER], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        runs = (folder, "read"), (ROOT, "read"), (ROOT, "opencv"), (ROOT, "load"), (ROOT, "decode")
        timers = [
            subprocess.Popen([sys.executable, "-c", TIMER, work], cwd=cwd, **pipes)
            for cwd, work in runs
        ]
        path = Path(folder) / "photo.jpg"
        for name, pixels in timed_photos(photo_folder):
            path.write_bytes(to_jpeg(pixels, 92))
            times = [[timed(timer, path) for timer in timers] for _ in range(REPEATS)]
            then, now, opencv, load, decode = map(statistics.median, zip(*times, strict=True))
            print(
                f"{name}, {pixels.shape[1]}x{pixels.shape[0]}: {now:.0f} ms,",
                f"{then / now:.2f} times as fast as {EARLIER}; OpenCV takes {opencv / now:.2f}.",
                f"In plain decodings: reading {now / decode:.2f}, loading {load / decode:.2f}.",
            )
        for timer in timers:
            timer.communicate()


def timed(timer, path):
    print(path, file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


def memory(_reader, _folder):
    """Needs Linux, whose /proc gives a new process's own peak."""
    program = (
        "import sys, pathlib, vision;"
        "vision.Reader().read(vision.load_photo(pathlib.Path(sys.argv[1]).read_bytes()));"
        "print(pathlib.Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0])"
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.jpg"
        path.write_bytes(to_jpeg(grid_of_tiles(100, 4000, 3000).pixels))
        peak = subprocess.check_output([sys.executable, "-c", program, path], cwd=ROOT)
    print(f"peak memory for 100 tiles at 12 megapixels: {int(peak) / 1024:.0f} MB")


def main():
    every = photos, boxes, other_things, sevens, lids, steps, speed, memory
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--photos", type=Path, default=ROOT.parent / "shared" / "photos")
    arguments, reader = parser.parse_args(), Reader()
    for name in arguments.parts or parts:
        parts[name](reader, arguments.photos)


if __name__ == "__main__":
    main()
