"""A rack in a live camera's view, with the real networks."""

import time
from io import BytesIO

import pytest

from tests.webui.live.test_routes import TABLE, _patient, decoded, rest, send, text

__all__ = ["_patient"]

SETS, HAND = "R1 R2 R3 | B7 R7 G7", "B1 Y4 R8 G2 B5 R10"


def read_again(client, path):
    photo = (BytesIO(client.get(path).data), "frame.jpg")
    return text(client.post("/api/read", data={"photo": photo}).json)


@pytest.mark.parametrize(
    "hand",
    ["B1 Y4 R8 G2 B5 R10", "G4 G5 G6 G7 Y8 Y9 Y10", "- - R2 B5", "B1 Y4 - - G2 - - R10"],
    ids=["mixed", "sorted", "short", "gapped"],
)
def test_a_rack_is_in_no_reading_and_in_no_picture_from_its_first_frame(client, with_rack, hand):
    pixels = with_rack(hand)
    assert send(client, pixels).json["racks"]
    assert read_again(client, f"{TABLE}/frame") == ""  # nothing shows until the map is known
    state = rest(client, pixels)
    assert (text(state["reading"]), state["reading"]["status"]) == (SETS, "valid")
    remembered = client.post(f"{TABLE}/rewind", json={}).json["after"]["preview"]["url"]
    assert read_again(client, f"{TABLE}/frame") == read_again(client, remembered) == SETS


def test_a_rack_that_is_moved_stays_secret_and_so_after_a_correction(client, with_rack):
    reading = rest(client, with_rack(HAND, x=-3))["reading"]
    reading["sets"][0]["tiles"][2]["tile"] = "J"
    client.post(f"{TABLE}/corrections", json={"device": "a", **reading})
    for _ in range(10):
        state = send(client, with_rack(HAND, x=3)).json
        assert not state["reading"] or text(state["reading"]) == SETS.replace("R3", "J")
        time.sleep(0.15)
    remembered = client.post(f"{TABLE}/rewind", json={}).json["after"]["preview"]["url"]
    assert read_again(client, f"{TABLE}/frame") == read_again(client, remembered) == SETS


def test_what_is_said_to_be_no_rack_is_judged(client, with_rack):
    pixels = with_rack("G4 G5 G6 G7")
    (rack,) = rest(client, pixels)["racks"]
    client.post(f"{TABLE}/racks", json={"id": rack["id"], "is_rack": False})
    assert client.post(TABLE, json={"device": "b"}).json["send"]
    state = rest(client, pixels)
    assert (text(state["reading"]), "racks" in state) == (f"{SETS} | G4 G5 G6 G7", False)


def test_a_private_table_hides_no_rack_and_tells_only_its_camera(client, with_rack):
    client.post("/api/live/mine", json={"device": "a", "private": True})
    state = rest(client, with_rack("G4 G5 G6 G7"), "/api/live/mine")
    assert text(state["reading"]) == f"{SETS} | G4 G5 G6 G7"
    assert client.post("/api/live/mine", json={"device": "b"}).json["reading"] is None
    assert client.post("/api/live/mine/look", json={"device": "b"}).status_code == 404
    assert client.get("/api/live/mine/frame").status_code == 404
    assert client.post("/api/live/mine/rewind").json["after"] is None


def test_a_frame_brings_its_cameras_own_area(client, photo_of):
    pixels = decoded(photo_of("R1 R2 R3 | B7 G7 Y7", rack=""))
    state = rest(client, pixels, area="[[0, 0], [0.5, 0], [0.5, 1], [0, 1]]")
    assert text(state["reading"]) == "R1 R2 R3"


@pytest.mark.parametrize("area", ["[[0, 0]]", "["])
def test_an_area_that_is_none(client, photo_of, area):
    assert send(client, decoded(photo_of("R1 R2 R3")), area=area).json["error"] == "bad_area"
