"""Floors on real photos, through the command and the scorer that comes with them."""

import json
import runpy
import sys

import pytest

READ = [sys.executable, "-m", "webui", "read", "--rules", "classic", "--json"]


@pytest.fixture
def score_folder(shared):
    scorer = runpy.run_path(str(shared / "tools" / "score_photos.py"))["score_folder"]
    return lambda name: scorer(shared / "photos" / name, READ)


def test_the_make_that_was_trained_on(score_folder):
    score = score_folder("check")
    assert score.tile_rate >= 0.998, score.faults
    assert score.sets_right == 68, score.faults
    assert score.silent_errors == 0, score.faults
    assert score.unsure <= 0.01 * score.tiles


def test_other_makes(score_folder):
    score = score_folder("other-tiles")
    assert score.tile_rate >= 0.98, score.faults
    assert score.sets_right >= 18, score.faults
    assert score.silent_errors <= 1, score.faults


@pytest.fixture
def judged(shared, rummy):
    def read(name):
        photo = shared / "photos" / "check" / f"{name}.jpg"
        return json.loads(rummy("read", "--rules", "classic", "--json", photo).stdout)

    return read


@pytest.mark.parametrize("name", ["rummy-10", "rummy-16"])
def test_a_real_pair_is_too_short(judged, name):
    reading = judged(name)
    assert (reading["status"], reading["reason"]) == ("invalid", "too_short")
    assert [len(row["tiles"]) for row in reading["sets"] if row["reason"] == "too_short"] == [2]


def test_a_real_run_out_of_order_is_valid_with_a_note(judged):
    rows = {" ".join(t["tile"] for t in row["tiles"]): row for row in judged("rummy-34")["sets"]}
    assert rows["Y3 Y5 Y4"]["status"] == "valid"
    assert "this order" in rows["Y3 Y5 Y4"]["message"]
    assert rows["Y3 Y5 Y4"]["order"] == ["Y3", "Y4", "Y5"]
