"""A rack in a live camera's view, with the real networks."""

from io import BytesIO

import pytest

from tests.webui.live.test_routes import TABLE, _patient, decoded, rest, send, text

__all__ = ["_patient"]


def read_again(client, path):
    photo = (BytesIO(client.get(path).data), "frame.jpg")
    return text(client.post("/api/read", data={"photo": photo}).json)


def test_a_rack_is_in_no_reading_and_in_no_picture(client, photo_of):
    pixels = decoded(photo_of("R1 R2 R3"))
    state = rest(client, pixels)
    assert (text(state["reading"]), state["reading"]["status"]) == ("R1 R2 R3", "valid")
    assert [rack["sure"] for rack in state["racks"]] == [True]
    remembered = client.post(f"{TABLE}/rewind", json={}).json["after"]["preview"]["url"]
    assert read_again(client, f"{TABLE}/frame") == read_again(client, remembered) == "R1 R2 R3"

    reading = state["reading"]
    reading["sets"][0]["tiles"][2]["tile"] = "J"
    client.post(f"{TABLE}/corrections", json={"device": "a", **reading})
    for _frame in range(4):
        state = send(client, pixels).json
    assert (text(state["reading"]), len(state["racks"])) == ("R1 R2 J", 1)


def test_what_may_be_a_rack_waits_for_one_answer(client, photo_of):
    pixels = decoded(photo_of("R1 R2 R3", rack="B3 B4 G9 B6 Y1"))
    (asked,) = rest(client, pixels)["racks"]
    assert not asked["sure"]
    client.post(f"{TABLE}/racks", json={"id": asked["id"], "is_rack": False})
    assert client.post(TABLE, json={"device": "b"}).json["send"]
    state = rest(client, pixels)
    assert (text(state["reading"]), "racks" in state) == ("R1 R2 R3 | B3 B4 G9 B6 Y1", False)


def test_a_frame_brings_its_cameras_own_area(client, photo_of):
    pixels = decoded(photo_of("R1 R2 R3 | B7 G7 Y7", rack=""))
    state = rest(client, pixels, area="[[0, 0], [0.5, 0], [0.5, 1], [0, 1]]")
    assert text(state["reading"]) == "R1 R2 R3"


@pytest.mark.parametrize("area", ["[[0, 0]]", "["])
def test_an_area_that_is_none(client, photo_of, area):
    assert send(client, decoded(photo_of("R1 R2 R3")), area=area).json["error"] == "bad_area"
