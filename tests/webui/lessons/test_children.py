import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from webui.storage.children.store import MOST_CHILDREN

SAMPLE = Path(__file__).with_name("children-1.sql").read_text(encoding="utf-8")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data" / "children.sqlite3"


def write(file, script):
    file.parent.mkdir()
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def listed(client):
    return client.get("/api/children").json["children"]


def test_version_1_is_read_and_can_be_added_to(client, file):
    write(file, SAMPLE)
    (child,) = listed(client)
    assert (child["name"], child["stars"]) == ("Zoë", {"groups": 3, "runs": 3})
    assert child["mastered"] == ["groups"]  # the gap still comes round
    assert (child["hints_today"], child["hints_left"]) == (0, 2)  # those were another day's
    client.post("/api/lessons/stars", json={"child": 1, "lesson": "joker", "slips": 1})
    assert listed(client)[0]["stars"]["joker"] == 2


def test_version_2_is_read_with_its_games_against_the_computer(client, file):
    write(file, Path(__file__).with_name("children-2.sql").read_text(encoding="utf-8"))
    fox, _owl = listed(client)
    assert (fox["stars"], fox["mastered"], fox["puzzle_level"]) == ({"runs": 3}, [], 2)
    assert (fox["stickers"], fox["mistakes"][0]["reason"]) == (["runs", "opening"], "gap")
    on_screen, real = (client.get(f"/api/children/{child}/match").json for child in (1, 2))
    assert (on_screen["turn"], on_screen["cue"], on_screen["racks"]) == (2, "under_way", [10, 6])
    assert (real["real_tiles"], real["table"], real["to_play"]) == (True, "R3 R4 R5", 1)


def test_version_3_is_read_with_a_sticker_from_two_games(client, file):
    write(file, Path(__file__).with_name("children-3.sql").read_text(encoding="utf-8"))
    fox, _owl = listed(client)
    assert (fox["stickers"], fox["mistakes"][0]["made"]) == (["runs", "opening"], 2)


def test_version_4_is_read_with_a_little_one_who_was_about_to_draw(client, file):
    write(file, Path(__file__).with_name("children-4.sql").read_text(encoding="utf-8"))
    (fox,) = listed(client)
    assert (fox["little"], fox["small_hand"], fox["next"]) == (True, True, "groups")
    match = client.get("/api/children/1/match").json
    assert (match["racks"], "nudge" in match) == ([6, 9], True)


def test_every_child_that_there_is_room_for_has_a_face_of_their_own(client):
    for number in range(MOST_CHILDREN):
        client.post("/api/children", json={"name": str(number)})
    assert len({child["picture"] for child in listed(client)}) == MOST_CHILDREN


def test_a_damaged_match_makes_room_for_a_new_one(client, file):
    sample = Path(__file__).with_name("children-2.sql").read_text(encoding="utf-8")
    write(file, sample + "UPDATE matches SET state = substr(state, 1, 40);")
    assert client.get("/api/children/1/match").json["error"] == "unknown_game"
    assert client.post("/api/children/1/match", json={"strength": 1}).status_code == 201


@pytest.mark.parametrize(
    ("script", "error"), [("PRAGMA user_version = 5", "newer_storage"), (None, "damaged_storage")]
)
def test_a_file_that_cannot_be_used_is_left_alone_and_lessons_go_on(client, file, script, error):
    write(file, script or "")
    if script is None:
        file.write_bytes(b"not a database" * 100)
    before = file.read_bytes()
    assert client.post("/api/children", json={"name": "Fox"}).json["error"] == error
    assert client.post("/api/lessons", json={"lesson": "runs"}).json["tasks"]
    assert file.read_bytes() == before


def test_an_answer_is_marked_even_if_it_cannot_be_remembered(client, file):
    refuse = "CREATE TRIGGER full BEFORE INSERT ON mistakes BEGIN SELECT RAISE(FAIL, 'full'); END"
    write(file, SAMPLE + refuse)
    answer = {"child": 1, "lesson": "runs", "kind": "make", "seed": 1, "table": "B6 B7 B9"}
    mark = client.post("/api/lessons/answers", json=answer).json
    assert "gap" in mark["message"]
    assert "could not save" in mark["not_stored"]


def test_the_file_is_private_and_made_only_when_needed(client, file):
    assert listed(client) == []
    assert not file.exists()
    client.post("/api/children", json={"name": "Fox"})
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0


def test_stars_are_never_lost_and_go_with_the_child(client, file):
    name = "'); DROP TABLE stars; --"
    child = client.post("/api/children", json={"name": name}).json["id"]
    for slips, stars in [(6, 1), (0, 3), (1, 2)]:
        body = {"child": child, "lesson": "runs", "slips": slips}
        assert client.post("/api/lessons/stars", json=body).json == {"stars": stars}
    assert [(one["name"], one["stars"]) for one in listed(client)] == [(name, {"runs": 3})]
    assert client.delete(f"/api/children/{child}").status_code == 204
    assert listed(client) == []
    assert name.encode() not in file.read_bytes()


def test_a_change_keeps_what_it_does_not_name(client):
    client.post("/api/children", json={"name": "Fox"})
    for change, expected in [
        ({"hint_limit": 0}, ("Fox", 0)),
        ({"name": " fox "}, ("fox", 0)),
        ({"hint_limit": None}, ("fox", None)),
    ]:
        child = client.post("/api/children/1", json=change).json
        assert (child["name"], child["hint_limit"]) == expected


@pytest.mark.parametrize(
    ("path", "body", "status", "error"),
    [
        ("", {"name": "FOX "}, 409, "name_taken"),
        ("", {"name": " \u200b"}, 400, "bad_name"),
        ("", {"name": "a\nb"}, 400, "bad_name"),
        ("", {"name": "a\ud800"}, 400, "bad_name"),
        ("", {"name": "x" * 41}, 400, "bad_name"),
        ("", {"name": "Owl", "picture": "dragon"}, 400, "bad_field"),
        ("/1", {"hint_limit": -1}, 400, "bad_field"),
        ("/1", {"hint_limit": True}, 400, "bad_field"),
        ("/1", {"little": "yes"}, 400, "bad_field"),
        ("/2", {}, 404, "unknown_child"),
        (f"/{10**30}", {}, 404, "unknown_child"),
    ],
)
def test_refusals(client, path, body, status, error):
    client.post("/api/children", json={"name": "Fox"})
    before = listed(client)
    response = client.post(f"/api/children{path}", json=body)
    assert (response.status_code, response.json["error"]) == (status, error)
    assert listed(client) == before
