"""A damaged turn, a damaged file and a clock that is set back."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from webui.cli.checkup import Health, checkup
from webui.storage.games.store import Store

DAMAGE = [
    "UPDATE events SET entry = substr(entry, 1, 20)",
    "UPDATE events SET entry = CAST(x'ff00fe' AS TEXT)",
    "UPDATE events SET entry = '[]'",
    "UPDATE events SET entry = replace(entry, 'played', 'pl@yed')",
    "UPDATE events SET entry = replace(entry, 'R1', 'Q1')",
    "UPDATE events SET entry = json_set(entry, '$.event.seat', 7)",
    "DELETE FROM events",
]


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


def damage_first_turn(data, statement):
    with closing(sqlite3.connect(data / "games.sqlite3")) as sql, sql:
        sql.execute(f"{statement} WHERE number = 1")


@pytest.fixture(autouse=True)
def _quick_doctor(monkeypatch):
    for slow in ("_reading", "_heic", "_tesseract"):
        monkeypatch.setattr(f"webui.cli.checkup.{slow}", lambda: (Health.WORKS, ""))


def doctor(data):
    return next(found for found in checkup(data, 0) if found.check == "data")


@pytest.mark.parametrize("statement", DAMAGE)
def test_a_damaged_game_is_named_and_kept_and_the_others_listed(client, data, statement):
    shutil.copy(Path(__file__).with_name("games-1.sqlite3"), data / "games.sqlite3")
    damage_first_turn(data, statement)
    good = client.post("/api/games", json={"players": ["Cy", "Di"]}).json
    listed = client.get("/api/games").json
    assert [game["id"] for game in listed["games"]] == [good["id"]]
    [damaged] = listed["damaged"]
    assert "Ana and Zoë is damaged" in damaged["message"]
    assert client.get(f"/api/games/{damaged['id']}").json["error"] == "damaged_game"
    assert client.get("/api/games").json == listed


def test_the_doctor_names_damage_and_changes_nothing(data):
    file = shutil.copy(Path(__file__).with_name("games-1.sqlite3"), data / "games.sqlite3")
    assert doctor(data).health is Health.WORKS
    damage_first_turn(data, DAMAGE[0])
    before = file.read_bytes()
    assert (doctor(data).health, file.read_bytes()) == (Health.LIMITED, before)
    assert "Ana and Zoë is damaged" in doctor(data).message

    for name, content in [("games", before[:-4096] + bytes(4096)), ("children", bytes(8192))]:
        (data / f"{name}.sqlite3").write_bytes(content)
        assert doctor(data).health is Health.BROKEN
        assert f"{name}.sqlite3 is damaged" in doctor(data).message


@pytest.mark.parametrize(
    ("file", "statement", "cause"),
    [
        ("household", "UPDATE household SET house = '[\"wr'", "is damaged"),
        ("household", "UPDATE household SET rules = 'k!ds'", "is damaged"),
        ("household", "UPDATE household SET inks = CAST(x'ff' AS TEXT)", "is damaged"),
        ("household", "PRAGMA user_version = 99", "was saved by a newer"),
        ("children", "UPDATE stars SET lesson = 'r?ns'", "is damaged"),
        ("children", "UPDATE children SET name = CAST(x'ff' AS TEXT)", "is damaged"),
        ("children", "PRAGMA user_version = 99", "was saved by a newer"),
    ],
)
def test_other_damage_stops_no_page_and_is_named(client, data, file, statement, cause):
    client.put("/api/household", json={"house": ["wrap"]})
    client.post("/api/children", json={"name": "Ana"})
    client.post("/api/lessons/stars", json={"lesson": "runs", "child": 1, "slips": 0})
    with closing(sqlite3.connect(data / f"{file}.sqlite3")) as sql, sql:
        sql.execute(statement)
    assert client.get("/").status_code == 200
    assert f"{file}.sqlite3 {cause}" in doctor(data).message
    assert file == "household" or cause in client.get("/api/children").json["message"]


def test_the_newest_game_is_first_after_the_clock_is_set_back(new_game, data, monkeypatch):
    first = new_game()
    monkeypatch.setattr(time, "time", lambda: 1e9)
    second = new_game()

    def newest():
        [(record, changed)], _damaged = Store(data).latest(1)
        return record.id, changed

    assert newest() == (second.get()["id"], 1e9)
    first.turn(draw=True)
    assert newest() == (first.get()["id"], 1e9)
