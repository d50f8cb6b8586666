"""Floors on the shared photos, through the command and the scorer that comes with them."""

import json
import runpy
from collections import Counter

import pytest

from vision import Reader, load_photo

TOY_BOXES = ["animals", "disc", "dots", "outlined", "plain", "plain-2"]


@pytest.fixture
def scorer(shared):
    return runpy.run_path(str(shared / "tools" / "score_photos.py"))


@pytest.fixture
def score_folder(shared, scorer, rummy):
    """Reads a folder with the command's `options`, and also adds its score to `whole`."""

    def scored(name, options=("--rules", "classic"), whole=None):
        folder, own = shared / "photos" / name, scorer["Score"]()
        labels = json.loads((folder / "labels.json").read_bytes())
        lines = rummy("read", "--json", *options, *(folder / photo for photo in labels)).stdout
        for (photo, label), line in zip(labels.items(), lines.splitlines(), strict=True):
            for score in (own,) if whole is None else (own, whole):
                scorer["add_photo"](score, f"{name}/{photo}", label, json.loads(line))
        return own

    return scored


def test_the_make_that_was_trained_on_with_few_needless_questions(score_folder, monkeypatch):
    layouts, read = [], Reader.read

    def noted(*arguments, **options):
        layouts.append(read(*arguments, **options))
        return layouts[-1]

    monkeypatch.setattr(Reader, "read", noted)
    score = score_folder("check")
    assert (score.tile_errors, score.sets_right, score.silent_errors) == (0, 68, 0), score.faults
    assert score.unsure <= 0.01 * score.tiles
    doubtful = [
        any(row.doubt and not any(seen.cut for seen in row.tiles) for row in layout.sets)
        for layout in layouts
    ]
    assert len(doubtful) == 31
    assert sum(doubtful) <= 3


def test_other_makes(score_folder):
    score = score_folder("other-tiles")
    assert (score.tile_errors, score.sets_right, score.silent_errors) == (0, 19, 0), score.faults


def test_hard_photos(score_folder):
    score = score_folder("hard")
    assert score.tile_rate >= 0.97, score.faults
    assert score.silent_errors <= 2, score.faults
    assert score.sets_right >= 16, score.faults


@pytest.fixture
def score_toys(shared, scorer, score_folder, rummy):
    """The score of each toy box, and of all together."""

    def scores(learned):
        each, whole = {}, scorer["Score"]()
        for name in TOY_BOXES:
            if learned:
                set_up = shared / "photos" / "toy-boxes" / name / "setup.jpg"
                assert rummy("learn", name, set_up).exit_code == 0
            each[name] = score_folder(f"toy-boxes/{name}", ["--tiles", name] * learned, whole)
        return each, whole

    return scores


@pytest.mark.thorough
def test_toy_boxes_with_nothing_learned(score_toys):
    each, whole = score_toys(learned=False)
    assert whole.tile_rate >= 0.98, whole.faults
    assert min(score.tile_rate for score in each.values()) >= 0.95, whole.faults
    assert whole.silent_errors <= 3, whole.faults
    assert whole.set_rate >= 0.95, whole.faults


@pytest.mark.thorough
def test_toy_boxes_after_their_set_up_photos(score_toys):
    _, whole = score_toys(learned=True)
    assert whole.tile_rate >= 0.997, whole.faults
    assert whole.silent_errors == 0, whole.faults
    assert whole.unsure <= 0.01 * whole.tiles
    assert whole.set_rate >= 0.99, whole.faults


@pytest.fixture
def judged(shared, rummy):
    return lambda path: json.loads(
        rummy("read", "--rules", "classic", "--json", shared / path).stdout
    )


def names(row):
    return " ".join(tile["tile"] for tile in row["tiles"])


@pytest.mark.parametrize("number", range(1, 9))
def test_no_letter_tile_is_a_sure_tile(judged, number):
    reading = judged(f"photos/not-tiles/letters-{number}.jpg")
    assert [tile for row in reading["sets"] for tile in row["tiles"] if tile["sure"]] == []


@pytest.mark.parametrize(("name", "holds", "good"), [("22", "K12 K13", 3), ("4-2", "R12", 4)])
def test_a_tile_lost_in_glare_makes_its_set_unsure(judged, name, holds, good):
    reading = judged(f"faults/glare-rummy{'-' * ('-' not in name)}{name}.jpg")
    statuses = Counter(row["status"] for row in reading["sets"])
    assert (reading["status"], statuses["invalid"], statuses["valid"]) == ("unsure", 0, good)
    assert any(holds in names(row) for row in reading["sets"] if row["status"] == "unsure")
    assert "glare" in reading["advice"]


def test_the_end_of_a_steeply_slanted_row_is_read_or_asked_about(judged):
    rows = {names(row)[0]: row for row in judged("faults/slanted-end.jpg")["sets"]}
    assert rows["R"]["status"] == rows["Y"]["status"] == "valid"
    assert len(rows["B"]["tiles"]) == 9 or rows["B"]["status"] == "unsure"


def test_a_set_up_photo_with_spare_blank_tiles_is_learned(reader, shared):
    learning = reader.learn(load_photo((shared / "faults" / "setup-refused.jpg").read_bytes()))
    assert (len(learning.box.examples), learning.missing, learning.misplaced) == (42, (), ())


@pytest.mark.parametrize("name", ["rummy-10", "rummy-16"])
def test_a_real_pair_is_too_short(judged, name):
    reading = judged(f"photos/check/{name}.jpg")
    assert (reading["status"], reading["reason"]) == ("invalid", "too_short")
    assert [len(row["tiles"]) for row in reading["sets"] if row["reason"] == "too_short"] == [2]


def test_a_real_run_out_of_order_is_valid_with_a_note(judged):
    rows = {names(row): row for row in judged("photos/check/rummy-34.jpg")["sets"]}
    assert rows["Y3 Y5 Y4"]["status"] == "valid"
    assert "this order" in rows["Y3 Y5 Y4"]["message"]
    assert rows["Y3 Y5 Y4"]["order"] == ["Y3", "Y4", "Y5"]
