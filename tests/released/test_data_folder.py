"""`data/` was written by release 0.1.0, and `answers.json` is what that release made of it."""

import json
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from webui.storage.phones import Devices

HERE = Path(__file__).parent
ANSWERS = json.loads((HERE / "answers.json").read_text(encoding="utf-8"))
#: The cookie of the made-up phone that is paired there.
COOKIE = "RW5fkkBsCW7KH0h7Ry1gPrw1d91Uq22G1y2kd0A_a6U"


@pytest.fixture(autouse=True)
def folder(app):
    return shutil.copytree(HERE / "data", app.config["DATA_FOLDER"])


def as_far_as(now, then):
    """An answer without the fields that were added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as(now[name], then[name]) for name in now.keys() & then.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def test_it_opens_whole(client, folder):
    for path, then in ANSWERS.items():
        assert as_far_as(client.get(path).json, then) == then, path
    first_turn = next(then for path, then in ANSWERS.items() if path.endswith("/history/1"))
    picture = client.get(first_turn["after"]["preview"]["url"]).data
    assert Image.open(BytesIO(picture)).size == (64, 48)
    assert Devices(folder).knows(COOKIE)


def test_its_games_and_children_go_on(client):
    for game in ANSWERS["/api/games"]["games"]:
        assert client.get(f"/games/{game['id']}").status_code == 200
        drew = client.post(f"/api/games/{game['id']}/turns", json={"draw": True}).json
        assert drew.get("error") == ("game_over" if game["winners"] else None)
    client.post("/api/lessons/stars", json={"lesson": "groups", "child": 1, "slips": 0})
    assert client.get("/api/children").json["children"][0]["stars"] == {"runs": 2, "groups": 3}
