"""The close reader sets frames right, and is asked where the finder may have erred."""

from dataclasses import replace
from functools import partial
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

from training.batches import recut
from training.measure import as_photo, score
from training.render.scenes import laid_out_box, table_scene
from vision import LearnedBox, load_photo
from vision._nets.classify import Classifier, close_look
from vision._nets.crops import CROP, KEPT_CROP, TILE, straighten
from vision._nets.find import Finder
from vision._nets.nets import SLIP_UNIT, Net
from vision._shapes import distinct, frames_of, sizes


@pytest.fixture
def table(reader, samples):
    """A sample photo, the box that it was played with, and how it reads."""
    photo = load_photo(samples["full-table.jpg"]["path"].read_bytes())
    box = LearnedBox.from_bytes(Path(__file__).with_name("box-format-1.json").read_bytes())
    return photo, box, reader.read(photo, box=box)


def names(layout):
    return [[str(seen.tile) for seen in row.tiles] for row in layout.sets]


def test_the_networks_stay_under_five_megabytes():
    weights = [path.read_bytes() for path in (files("vision") / "weights").iterdir()]
    assert len(weights) == 3
    assert sum(map(len, weights)) < 5_000_000


@pytest.mark.parametrize("turn", range(4))
def test_the_slip_that_training_asks_for_undoes_the_cut(turn):
    y, x = np.indices((KEPT_CROP, KEPT_CROP))
    kept = np.dstack([3 * x, 3 * y, x + y]).astype(np.uint8)
    crop, slip = recut(np.random.default_rng(turn), kept, turn, 1.5)
    true, _ = recut(np.random.default_rng(turn), kept, turn, 0)
    frame = np.column_stack([np.eye(2) * TILE, np.full(2, (CROP - 1) / 2)])
    frame += frame[:, :2] @ slip.reshape(2, 3) * SLIP_UNIT
    middle = np.s_[12:-12, 12:-12]
    assert np.abs(crop.astype(int) - true)[middle].max() > 5
    assert np.abs(straighten(crop, frame[None])[0].astype(int) - true)[middle].max() <= 2


def test_frames_that_have_slipped_are_set_right(table):
    photo, _, layout = table
    true = frames_of(np.array([seen.outline for row in layout.sets for seen in row.tiles]))
    slipped = true + true[:, :, :2] @ np.random.default_rng(0).normal(0, 0.07, true.shape)
    look = partial(close_look, Net("close"))
    mended = Classifier(look, look).classify(photo.pixels, slipped).frames

    def off(frames):
        return np.median(np.abs(frames - true).max(axis=(1, 2)) / sizes(true))

    assert off(mended) < off(slipped) / 3


@pytest.mark.parametrize("learned", [False, True])
@pytest.mark.parametrize("fault", ["missed", "halved"])
def test_a_tile_that_the_finder_gets_wrong_is_read(reader, table, monkeypatch, fault, learned):
    photo, box, layout = table
    last, find = np.mean(layout.sets[0].tiles[-1].outline, axis=0), Finder.find

    def poorly(finder, pixels):
        found = find(finder, pixels)
        it = np.linalg.norm(found.frames[:, :, 2] - last, axis=1) < sizes(found.frames) / 2
        assert it.any()
        if fault == "missed":
            return replace(found, frames=found.frames[~it], scores=found.scores[~it])
        found.frames[it] = found.frames[it] @ [[0.5, 0, 0.25], [0, 1, 0], [0, 0, 1]]
        return found

    monkeypatch.setattr(Finder, "find", poorly)
    assert names(reader.read(photo, box=box if learned else None)) == names(layout)


def test_a_dropped_frame_drops_no_other():
    in_a_line = np.array([[[40.0, 0, x], [0, 56, 0]] for x in (0, 15, 30, 30)])
    assert distinct(in_a_line, 0.5).tolist() == [True, False, True, False]


@pytest.mark.usefixtures("held_out_fonts")
@pytest.mark.parametrize(
    ("make", "seed"),
    [(697, 6971), (605, 6050), (738, 7384)],
    ids=["learned on a cloth with a pattern", "a joker learned upside down", "wide 10s that touch"],
)
def test_a_learned_box_reads_a_hard_table(reader, make, seed):
    box = reader.learn(as_photo(laid_out_box(make))).box
    scene = table_scene(seed, make)
    assert score(scene, reader.read(as_photo(scene), box=box)).faults == []
