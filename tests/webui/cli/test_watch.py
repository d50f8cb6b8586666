import json
import time

import cv2
import pytest

from training.render.videos import FPS, film, scripted_game, write_video
from webui.cli.video import newest_frames

TABLES = ["R1 R2 R3", "R1 R2 R3 R5 | B7 R7 G7"]


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """Its path, and which table each frame shows."""
    path = tmp_path_factory.mktemp("video") / "partie à 100%d.avi"
    shown = write_video(path.with_name("game.avi"), film(scripted_game(TABLES), 1, bump=False))
    return path.with_name("game.avi").rename(path), shown


def test_each_table_gets_one_reading_while_it_lies_there(rummy, video):
    path, shown = video
    result = rummy("watch", path, "--json")
    readings = [json.loads(line) for line in result.output.splitlines()]
    assert result.exit_code == 0
    assert [reading["status"] for reading in readings] == ["valid", "invalid"]
    for index, reading in enumerate(readings):
        rows = (" ".join(tile["tile"] for tile in row["tiles"]) for row in reading["sets"])
        assert " | ".join(rows) == TABLES[index]
        assert 0 < reading["seconds"] - shown.index(index) / FPS < 1
        assert {"photo", "ms"} <= reading.keys()


@pytest.mark.parametrize(
    ("name", "content", "error"),
    [
        ("gone.mp4", None, "no_such_file"),
        ("empty.mp4", b"", "not_a_video"),
        ("rules.pdf", b"%PDF-1.4\n" * 99, "not_a_video"),
        ("notes.txt", b"R1 R2 R3\n" * 999, "not_a_video"),
        (".", None, "unreadable"),
    ],
)
def test_what_is_no_video_is_named(rummy, tmp_path, name, content, error):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    result = rummy("watch", tmp_path / name, "--json")
    assert (result.exit_code, json.loads(result.output)["error"]) == (2, error)


def test_a_camera_that_is_not_there(rummy):
    result = rummy("watch", "97")
    assert result.exit_code == 2
    assert "Camera 97 is missing" in result.output


def test_a_slow_watcher_gets_the_newest_frame_until_the_camera_ends(video):
    path, shown = video
    count = 0
    for _frame in newest_frames(cv2.VideoCapture(str(path))):
        time.sleep(1)
        count += 1
    assert 0 < count < len(shown) / 2
