"""The networks: their size, their silence, and how they set frames right."""

import os
import subprocess
import sys
from importlib.resources import files

import numpy as np

from vision import load_photo
from vision._nets.classify import Classifier
from vision._shapes import distinct, frames_of, sizes

#: Python's own sockets are audited. A library's would show among the process's open files.
READ_AND_LIST_SOCKETS = """
import os, pathlib, sys, threading, time
sockets, done = set(), threading.Event()
sys.addaudithook(lambda event, _: event.startswith("socket.") and sockets.add(event))

def watch():
    while not done.wait(0.001):
        for file in pathlib.Path("/proc/self/fd").glob("*"):
            if (target := os.path.realpath(file)).count("socket:"):
                sockets.add(target)

threading.Thread(target=watch).start()
import vision
layout = vision.Reader().read(vision.load_photo(pathlib.Path(sys.argv[1]).read_bytes()))
time.sleep(0.3)
done.set()
print(len(layout.sets), os.environ["ORT_DISABLE_TELEMETRY"], sorted(sockets))
"""


def test_the_networks_stay_under_twenty_megabytes():
    weights = [path.read_bytes() for path in (files("vision") / "weights").iterdir()]
    assert sum(map(len, weights)) < 20_000_000


def test_reading_opens_no_connection_and_leaves_no_trace(samples, tmp_path):
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    # The runtime keeps quiet by itself where it sees CI, and a family's computer has no such sign.
    asking = {k: v for k, v in os.environ.items() if k != "CI"} | {"ORT_DISABLE_TELEMETRY": "0"}
    command = [sys.executable, "-c", READ_AND_LIST_SOCKETS, samples["first-sets.jpg"]["path"]]
    printed = subprocess.check_output(command, env=asking | home, text=True, stdin=subprocess.PIPE)
    assert printed.strip() == "2 1 []"
    assert list(tmp_path.iterdir()) == []


def test_frames_that_have_slipped_are_set_right(reader, samples):
    photo = load_photo(samples["full-table.jpg"]["path"].read_bytes())
    true = frames_of(np.array([t.outline for row in reader.read(photo).sets for t in row.tiles]))
    slipped = true + true[:, :, :2] @ np.random.default_rng(0).normal(0, 0.07, true.shape)
    mended = Classifier.load().classify(photo.pixels, slipped)[0].frames

    def off(frames):
        return np.median(np.abs(frames - true).max(axis=(1, 2)) / sizes(true))

    assert off(mended) < off(slipped) / 3


def test_tiles_that_are_reconsidered_keep_their_places(reader, samples):
    photo, classifier = (
        load_photo(samples["full-table.jpg"]["path"].read_bytes()),
        Classifier.load(),
    )
    frames = frames_of(np.array([t.outline for row in reader.read(photo).sets for t in row.tiles]))
    first = classifier.classify(photo.pixels, frames)[0]
    again = classifier.reconsidered(photo.pixels, first, np.arange(len(frames)) % 3 == 1, False)
    assert (np.abs(again.frames - first.frames)[:, :, 2].max(axis=1) < sizes(frames) / 4).all()


def test_a_dropped_frame_drops_no_other():
    in_a_line = np.array([[[40.0, 0, x], [0, 56, 0]] for x in (0, 15, 30, 30)])
    assert distinct(in_a_line, 0.5).tolist() == [True, False, True, False]
