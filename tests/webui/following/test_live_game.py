"""A game that live frames drive, with the real networks. Tiles appear with no arm in view."""

import json
from io import BytesIO
from zipfile import ZipFile

import cv2
import numpy as np
import pytest

from training.render.videos import scripted_game
from webui.referee.following import live
from webui.referee.live import live_table

TABLES = ["", "R1 R2 R5", "R1 R2 R3"]


@pytest.fixture(scope="module")
def pictures():
    return {text: one.pixels for text, one in zip(TABLES, scripted_game(TABLES), strict=True)}


class Camera:
    """Films a new game, on a clock of its own."""

    def __init__(self, client, monkeypatch):
        self.client, self.seconds = client, 0.0
        self.game = (
            f"/api/games/{client.post('/api/games', json={'players': ['A', 'B']}).json['id']}"
        )
        for module in (live_table, live):
            monkeypatch.setattr(module, "monotonic", lambda: self.seconds)

    def show(self, pixels, frames=4):
        for _ in range(frames):
            self.seconds += 0.3
            photo = BytesIO(cv2.imencode(".jpg", pixels)[1].tobytes()), "frame"
            data = {"device": "a", "follow": "true", "photo": photo}
            state = self.client.post(f"{self.game}/live/frames", data=data).json
        assert "error" not in state, state
        return state["following"]

    def wait(self, seconds):
        self.seconds += seconds
        call = {"device": "a", "filming": True}
        return self.client.post(f"{self.game}/live", json=call).json["following"]


@pytest.fixture
def camera(client, monkeypatch, pictures):
    camera = Camera(client, monkeypatch)
    camera.show(pictures[""])
    return camera


def test_a_wrong_table_gets_a_nudge_only_once_it_has_been_left_to_rest(camera, pictures):
    state = camera.show(pictures["R1 R2 R5"])
    assert (state["seat"], state["verdict"]["reason"], state["nudge"]) == (0, "gap", None)
    assert camera.wait(5)["nudge"]
    assert camera.client.get(camera.game).json["turn"] == 0


@pytest.mark.parametrize(("calls", "lost"), [(30, False), (1, True)])
def test_a_camera_that_sends_nothing_while_nothing_moves_has_missed_nothing(
    camera, pictures, calls, lost
):
    camera.show(pictures["R1 R2 R5"])
    for _ in range(calls):
        camera.wait(30 / calls)
    assert ("counts" in camera.show(pictures["R1 R2 R3"])) == lost


def test_a_tile_that_is_corrected_just_after_it_was_laid_is_not_taken_back(
    camera, pictures, client
):
    camera.show(pictures["R1 R2 R5"], 3)
    reading = client.post(f"{camera.game}/live", json={"device": "a", "filming": True}).json[
        "reading"
    ]
    reading["sets"][0]["tiles"][2]["tile"] = "R3"
    assert (
        client.post(f"{camera.game}/live/corrections", json={"device": "a", **reading}).status_code
        == 200
    )
    for _ in range(3):
        state = camera.show(pictures["R1 R2 R5"])
        assert (state["verdict"]["status"], state["verdict"]["from_rack"]) == (
            "valid",
            ["R1", "R2", "R3"],
        )
        for _ in range(4):
            camera.wait(5)


def bumped(pixels):
    knock = cv2.getRotationMatrix2D((480, 360), 5, 1) + np.array([[0, 0, 50], [0, 0, 25]])
    return cv2.warpAffine(pixels, knock, (960, 720), borderMode=cv2.BORDER_REFLECT)


@pytest.mark.parametrize(
    ("meanwhile", "view"),
    [
        pytest.param(None, bumped, id="bumped"),
        pytest.param(np.zeros_like, np.copy, id="covered"),
        pytest.param(None, lambda pixels: np.rot90(pixels).copy(), id="turned"),
        pytest.param(None, np.copy, id="lost"),
    ],
)
def test_a_minute_without_the_table_costs_no_turn(camera, pictures, client, meanwhile, view):
    if meanwhile:
        camera.show(meanwhile(pictures[""]), 2)
    camera.wait(60)
    camera.show(view(pictures["R1 R2 R3"]), 5)
    game = client.get(camera.game).json
    question = game["question"]
    assert (game["table"], game["last"]["sure"]) == ("R1 R2 R3", False)
    assert question["exhibits"]

    choice = next(one["value"] for one in question["choices"] if one["label"] == "B")
    client.post(f"{camera.game}/answers", json={"question": question["id"], "choice": choice})
    game = client.get(camera.game).json
    held = [one["tiles"] for one in game["players"]]
    assert (held[0] - held[1], game["to_play"], game.get("question")) == (4, 0, None)


def test_a_play_that_was_asked_about_can_be_undone_and_is_saved(
    camera, pictures, client, rummy, tmp_path
):
    camera.wait(10)
    camera.show(pictures["R1 R2 R3"])
    client.post(f"{camera.game}/undo", json={})
    assert camera.wait(1)["seat"] == 0

    path = tmp_path / "sent"
    path.write_bytes(client.get(f"{camera.game}/live/recording").data)
    assert "game.json" in ZipFile(path).namelist()
    lines = [json.loads(line) for line in rummy("follow", path, "--json").output.splitlines()]
    assert [one["kind"] for one in lines if "kind" in one] == ["played"]
    assert lines[-1]["game"]["table"] == "R1 R2 R3"


def test_a_game_that_is_not_followed_has_nothing_to_save(client):
    game = client.post("/api/games", json={"players": ["A", "B"]}).json["id"]
    assert client.get(f"/api/games/{game}/live/recording").json["error"] == "not_followed"
