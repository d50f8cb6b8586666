"""`rummy follow`, on whole games and on input that is no whole game."""

import json
from zipfile import ZipFile

import cv2
import numpy as np
import pytest
from PIL import Image

from benchmarks.following import follow
from webui.cli import video

PLAYERS = ["--players", "A,B,C"]
BARE = np.full((48, 64, 3), (90, 120, 150), np.uint8)


def lines_of(result):
    return [json.loads(line) for line in result.output.splitlines()]


@pytest.mark.thorough
def test_every_turn_and_count_of_the_drawn_game(rummy, shared):
    truth = json.loads((shared / "videos/drawn-game.json").read_text(encoding="utf-8"))
    path = shared / "videos/drawn-game.mp4"
    result = rummy("follow", path, *PLAYERS, "--rules", truth["rules"], "--json")
    *lines, last = lines_of(result)
    turns = [{"seat": one["seat"], "kind": one["kind"]} for one in lines if "kind" in one]
    assert (result.exit_code, turns) == (0, truth["turns"])
    assert [one["tiles"] for one in last["game"]["players"]] == truth["racks"]
    assert last["game"]["winners"] == [truth["winner"]]


@pytest.mark.thorough
def test_real_arms_go_to_the_right_two_people_and_shadows_to_nobody(shared):
    score = follow(shared / "videos/real-arms.avi").score
    assert (score["found"], score["stray"]) == (7, 0)


@pytest.mark.thorough
def test_a_film_with_racks_and_resting_hands(shared):
    score = follow(shared / "films/family-1.mp4").score
    assert score["right"] >= score["turns"] - 1 >= 20
    assert (score["wrong_and_sure"], score["false_refusals"], score["winners"]) == (0, 0, 1)


def test_what_was_seen_is_drawn_as_a_video_of_the_same_length(rummy, bare_table, tmp_path):
    assert rummy("follow", bare_table, *PLAYERS, "--draw", tmp_path / "seen.mp4").exit_code == 0
    assert max(seconds for seconds, _ in video.frames(str(tmp_path / "seen.mp4"))) > 3.5


@pytest.mark.parametrize(("name", "error"), [("game.avi", "bad_field"), ("no/a.mp4", "unwritable")])
def test_a_drawing_that_cannot_be_written_costs_no_video(rummy, bare_table, tmp_path, name, error):
    before = bare_table.read_bytes()
    result = rummy("follow", bare_table, *PLAYERS, "--draw", tmp_path / name, "--json")
    assert (result.exit_code, lines_of(result)[0]["error"]) == (2, error)
    assert bare_table.read_bytes() == before


@pytest.fixture
def bare_table(tmp_path):
    """Four seconds of nothing."""
    path = tmp_path / "game.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for _ in range(40):
        writer.write(BARE)
    writer.release()
    return path


def test_a_video_that_ends_before_the_game_or_is_cut_short_says_so(rummy, bare_table, tmp_path):
    result = rummy("follow", bare_table, *PLAYERS, "--json")
    notice, last = lines_of(result)
    assert (result.exit_code, notice["notice"], last["game"]["turn"]) == (0, "not_over", 0)

    data = bare_table.read_bytes()
    frames = data.index(b"movi")
    bare_table.write_bytes(data[: (frames + len(data)) // 2])
    result = rummy("follow", bare_table, *PLAYERS, "--json")
    assert (result.exit_code, lines_of(result)[0]["notice"]) == (2, "cut_short")
    assert "game" in lines_of(result)[-1]
    assert lines_of(rummy("watch", bare_table, "--json"))[-1]["error"] == "cut_short"
    assert not (tmp_path / "data").exists()


def test_a_picture_that_a_video_holds_is_seen_at_rest_even_after_a_burst(tmp_path):
    path, animation = tmp_path / "held.gif", [(10, 2000), (80, 30), (160, 2000), (240, 30)]
    first, *others = (Image.new("L", (32, 32), grey) for grey, _ in animation)
    first.save(path, save_all=True, append_images=others, duration=[ms for _, ms in animation])
    shown = [(seconds, int(photo.pixels.mean())) for seconds, photo in video.frames(str(path))]
    for grey in (10, 160):
        times = [seconds for seconds, level in shown if level == grey]
        assert len(times) >= 4
        assert times[-1] - times[0] > 1
    assert shown[-1][1] == 240


@pytest.mark.parametrize(
    ("players", "error"),
    [
        ("", "missing_field"),
        ("A", "too_few_players"),
        ("A,,B", "bad_name"),
        ("A,B,C,D,E", "too_many_players"),
    ],
)
def test_the_players_are_checked_before_anything_is_watched(rummy, players, error):
    result = rummy("follow", __file__, "--players", players, "--json")
    assert (result.exit_code, lines_of(result)[0]["error"]) == (2, error)


@pytest.mark.parametrize(
    ("name", "error"),
    [("a.zip", "no_such_file"), ("a.mp4", "no_such_file"), ("a" * 300, "unreadable")],
    ids=["saved game", "video", "long name"],
)
def test_a_file_that_does_not_open_is_not_called_damaged(rummy, tmp_path, name, error):
    result = rummy("follow", tmp_path / name, "--json")
    assert (result.exit_code, lines_of(result)[0]["error"]) == (2, error)


#: Version 1 of a saved game: B's arm comes from the left, and takes nothing.
SAVED = {
    "version": 1,
    "rules": "kids-small",
    "house": ["wrap"],
    "inks": "RBGY",
    "first": 1,
    "table": "",
    "racks": [4, 9],
    "opened": [True, False],
    "history": [],
    "rests": [
        {"seconds": 0.0, "width": 64, "height": 48, "reaches": [], "people": []},
        {
            "seconds": 3.0,
            "width": 64,
            "height": 48,
            "people": [[[0, 0], [5, 0], [5, 5]]],
            "reaches": [
                {
                    "start": 1.0,
                    "end": 2.5,
                    "hand": [30, 20],
                    "root": [0, 20],
                    "spread": 0.1,
                    "stops": [[30, 20, 0.5]],
                    "colour": [4.1, 4.5, 5.0],
                    "beyond": False,
                    "faint": False,
                }
            ],
        },
    ],
}


@pytest.mark.parametrize(
    ("change", "pictures", "error"),
    [
        ({}, 2, None),
        ({"version": 3, "rests": "something new"}, 2, "newer_version"),
        ({"rests": [SAVED["rests"][0] | {"width": 99999, "height": 1}]}, 2, "bad_saved_game"),
        ({"racks": "many"}, 2, "bad_saved_game"),
        ({"table": "Q1"}, 2, "bad_saved_game"),
        ({"racks": [], "opened": []}, 2, "bad_saved_game"),
        ({}, 0, "bad_saved_game"),
    ],
)
def test_a_saved_game_opens_or_says_why_not(rummy, tmp_path, change, pictures, error):
    jpeg = cv2.imencode(".jpg", BARE)[1].tobytes()
    with ZipFile(path := tmp_path / "game.zip", "w") as archive:
        archive.writestr("packed again/game.json", json.dumps(SAVED | change))
        for number in range(pictures):
            archive.writestr(f"packed again/{number + 1}.jpg", jpeg)
    lines = lines_of(rummy("follow", path, "--json"))
    assert lines[-1].get("error") == error
    if not error:
        assert lines[0] == {"reach": {"from": 1.0, "until": 2.5, "seat": 1}}
        assert [one["tiles"] for one in lines[-1]["game"]["players"]] == [4, 9]
        assert lines[-1]["game"]["options"]["house"] == ["wrap"]


#: Version 2: B lays a set of which one tile is unsure, and A draws.
SAVED_2 = {key: value for key, value in SAVED.items() if key != "rests"} | {
    "version": 2,
    "racks": [4, 9],
    "opened": [True, True],
    "history": [[1, "played"], [0, "drew"]],
    "earlier": [{"kind": "recounted", "event": {"seat": 0, "tiles": 4}}],
    "log": [
        {"kind": "told", "seconds": -1, "table": "", "racks": [4, 9], "opened": [True, True]}
        | {"pile": 29, "to_play": 1, "turn": 0, "passes": 0, "overdrawn": 0},
        {"kind": "pile", "seconds": 0.0, "sign": "seen", "arms": [], "backs": 12},
        {
            "kind": "table",
            "seconds": 9.0,
            "table": "R1 R2 R3",
            "arms": [{"root": [-0.5, 0.0], "colour": [0.1, 0.2, 0], "fetched": None, "chance": 1}],
            "faint": [[0, 2]],
            "unclear": [],
            "rivals": [[[0, 2], "R8"]],
            "reread": False,
        },
        {"kind": "answer", "seconds": 9.0, "seat": 1},
        {"kind": "gap", "seconds": 13.0, "lasted": 1.0, "turned": False},
        {"kind": "counted", "seconds": 14.0, "racks": [4, 6]},
        {
            "kind": "pile",
            "seconds": 18.0,
            "sign": "taken",
            "arms": [{"root": [0.5, 0]}],
            "backs": 11,
        },
    ],
}


@pytest.mark.parametrize("change", [{}, {"faint": [[1, 0]]}, {"rivals": [[[0, 3], "R8"]]}])
def test_a_saved_log_gives_its_game_unless_it_doubts_no_tile(rummy, tmp_path, change):
    log = [one | change if one["kind"] == "table" else one for one in SAVED_2["log"]]
    with ZipFile(path := tmp_path / "game.zip", "w") as archive:
        archive.writestr("game.json", json.dumps(SAVED_2 | {"log": log}))
    lines = lines_of(rummy("follow", path, "--json"))
    assert lines[-1].get("error") == ("bad_saved_game" if change else None)
    if not change:
        assert [[one["seat"], one["kind"]] for one in lines if "kind" in one] == SAVED_2["history"]
        assert [one["tiles"] for one in lines[-1]["game"]["players"]] == [5, 6]
