"""Accuracy, speed and memory of reading photos.

python benchmarks/reading.py [--photos FOLDER] [PART...]
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import partial, wraps
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np
import pytesseract

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from training.measure import Score, as_photo, score  # noqa: E402
from training.photos import load_photos  # noqa: E402
from training.render.box import CLASSIC_INKS, KIDS_INKS  # noqa: E402
from training.render.camera import to_jpeg  # noqa: E402
from training.render.scenes import laid_out_box, table_scene  # noqa: E402
from training.trials import NOT_TILES, SPOILERS, grid_of_tiles, without_tiles  # noqa: E402
from vision import LearnError, Reader, _reader, load_photo  # noqa: E402
from vision._nets import classify as _classify  # noqa: E402
from vision._nets import find as _find  # noqa: E402
from vision._nets.crops import straighten  # noqa: E402
from vision._read import ocr as _ocr  # noqa: E402
from vision._shapes import frames_of  # noqa: E402

REPEATS = 41


def total(reader, scenes, **options):
    return sum((score(s, reader.read(as_photo(s), **options)) for s in scenes), Score())


def photos(reader, folder):
    scenes = list(load_photos(folder / "check"))
    print("check:", total(reader, scenes, inks=CLASSIC_INKS))
    for name, spoil in SPOILERS.items():
        print(f"check, {name}:", total(reader, map(spoil, scenes), inks=CLASSIC_INKS))


def tables(reader, _folder):
    alone = helped = Score()
    for scene in map(table_scene, range(200)):
        alone += total(reader, [scene], inks=KIDS_INKS)
        helped += total(reader, [scene], inks=KIDS_INKS, ocr=True)
    print("200 rendered tables:", alone, "\n  with Tesseract:", helped)
    other_things(reader, range(20))


def other_things(reader, seeds):
    for kind in NOT_TILES:
        found = total(reader, (without_tiles(kind, seed) for seed in seeds))
        print(
            f"{len(seeds)} rendered pictures of {kind}: {found.errors} tiles found",
            f"in {found.tables - found.clean_tables}, {found.silent} sure",
        )


def boxes(reader, _folder, seeds=range(500, 520)):
    before, after, seconds = Score(), Score(), []
    for seed in seeds:
        photo, started = as_photo(laid_out_box(seed)), time.perf_counter()
        try:
            box = reader.learn(photo).box
            reader.read(photo, box=box)
        except LearnError as error:
            box = None
            print(f"box {seed} was not learned: {error}")
        seconds.append(time.perf_counter() - started)
        scenes = [table_scene(10 * seed + table, seed) for table in range(5)]
        before += total(reader, scenes, inks=KIDS_INKS)
        after += total(reader, scenes, inks=KIDS_INKS, box=box)
    print(f"{len(seeds)} rendered boxes, nothing learned:", before, "\n  learned:", after)
    print(f"  slowest learning, with a first reading: {max(seconds):.1f} s")


def unseen(reader, folder):
    """Larger samples. Do not tune on these seeds, or study their misses."""
    boxes(reader, folder, range(920, 1080))
    other_things(reader, range(2000, 2150))


def milliseconds(job):
    started = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - started)


def stages(reader, jpeg):
    """The median time of each stage of one reading, and of OpenCV's full decode."""
    times = defaultdict(list)

    def timed(name, function):
        @wraps(function)
        def call(*arguments, **options):
            started = time.perf_counter()
            result = function(*arguments, **options)
            times[name].append(1000 * (time.perf_counter() - started))
            return result

        return call

    with ExitStack() as stack:
        for owner, name in ((_find.Finder, "find"), (_reader, "_classified")):
            stack.enter_context(patch.object(owner, name, timed(name, getattr(owner, name))))
        whole = timed("whole", lambda: reader.read(timed("load", load_photo)(jpeg)))
        for _ in range(REPEATS):
            whole()
            timed("floor", cv2.imdecode)(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return {name: statistics.median(values) for name, values in times.items()}


def usual_recipe(scene):
    """One Tesseract call for each tile. It is given the true outlines for nothing."""
    frames = frames_of(np.array([quad for _, quad in scene.shot.tiles]))
    for crop in straighten(scene.pixels, frames, _ocr.SIDE, _ocr.SIDE):
        pytesseract.image_to_string(_ocr.in_black_and_white(crop), config=_ocr.DIGITS_ONLY)


def speed(reader, _folder):
    print("tiles  pixels     load  find  read  rest  whole  floor  recipe  /floor  recipe/")
    cases = [(n, size) for n in (10, 50, 100) for size in ((1280, 720), (4000, 3000))]
    for count, (width, height) in cases:
        scene = grid_of_tiles(count, width, height)
        ms = stages(reader, to_jpeg(scene.pixels, 92))
        recipe = milliseconds(lambda scene=scene: usual_recipe(scene)) + ms["floor"]
        rest = ms["whole"] - ms["load"] - ms["find"] - ms["_classified"]
        row = [ms["load"], ms["find"], ms["_classified"], rest, ms["whole"], ms["floor"], recipe]
        ratios = f"{ms['whole'] / ms['floor']:7.1f} {recipe / ms['whole']:7.0f}"
        print(f"{count:5}  {width}x{height:<5}", *(f"{value:5.0f}" for value in row), ratios)
    seconds = defaultdict(list)
    for seed in range(20):
        frame, learned = as_photo(table_scene(seed)), reader.learn(as_photo(laid_out_box(seed))).box
        for name, box in (("nothing learned", None), ("learned", learned)):
            read = partial(reader.read, frame, box=box)
            read()  # gets the reader ready for the box
            seconds[name].append(statistics.median(milliseconds(read) for _ in range(5)) / 1000)
    for name, each in seconds.items():
        print(f"rendered 1280x720 tables read in a second, {name}: {1 / statistics.mean(each):.1f}")


def shortcut(reader, folder):
    """What reading each tile only once would gain in speed and lose in accuracy."""
    with patch.object(_classify, "SETTLED", 0):
        print("with no second looks:", total(reader, map(table_scene, range(200)), inks=KIDS_INKS))
        speed(reader, folder)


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
    every = photos, tables, boxes, unseen, speed, shortcut, memory
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--photos", type=Path, default=ROOT.parent / "shared" / "photos")
    arguments, reader = parser.parse_args(), Reader()
    for name in arguments.parts or parts:
        parts[name](reader, arguments.photos)


if __name__ == "__main__":
    main()
