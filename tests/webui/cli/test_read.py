import json
import shutil

from PIL import Image


def test_a_valid_table_exits_with_0(rummy, samples):
    result = rummy("read", samples["first-sets.jpg"]["path"])
    assert "[R3] [R4] [R5]  A run!" in result.stdout
    assert result.exit_code == 0


def test_errors_stand_in_place_and_the_others_go_on(rummy, samples, tmp_path):
    (tmp_path / "rules.pdf").write_bytes(b"%PDF-1.7")
    photos = [tmp_path / "rules.pdf", tmp_path / "none.jpg", tmp_path]
    result = rummy("read", "--json", *photos, samples["two-reds.jpg"]["path"])
    *errors, reading = map(json.loads, result.stdout.splitlines())
    assert [error["error"] for error in errors] == ["not_a_picture", "no_such_file", "unreadable"]
    assert errors[0]["message"].endswith("rules.pdf is a PDF, not a photo.")
    assert reading["status"] == "invalid"
    assert result.exit_code == 2


def test_a_bad_option_is_the_answer_to_each_photo(rummy):
    lines = rummy("read", "--json", "--inks", "RB", "a.jpg", "b.jpg").stdout.splitlines()
    assert [json.loads(line)["error"] for line in lines] == ["bad_inks", "bad_inks"]


def test_drawings_overwrite_neither_a_photo_nor_each_other(rummy, samples, tmp_path):
    sample = samples["two-reds.jpg"]["path"]
    copy = shutil.copy(sample, tmp_path)
    result = rummy("read", "--draw", tmp_path, sample, copy)
    assert result.exit_code == 1
    assert "[2/2]" in result.stdout
    assert (tmp_path / sample.name).read_bytes() == sample.read_bytes()
    for name in ("two-reds.verdict.jpg", "two-reds-2.verdict.jpg"):
        assert Image.open(tmp_path / name).tobytes() != Image.open(sample).tobytes()
