"""The routes of a live table, with the real networks."""

import json
import random
import time
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import cv2
import numpy as np
import pytest

from tests.webui.test_fuzz import answered, mutated
from training.render.videos import Arm
from vision import Reader
from webui.referee.live import live_table, live_tables
from webui.server.pool import Pool

TABLE = "/api/live/table"
BOTH = "R1 R2 R3 R4 | B7 R7 G7"


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    """On a busy machine, a test's camera may fall silent for longer than a real one."""
    monkeypatch.setattr(live_table, "CAMERA_GONE", 60)


def send(client, pixels, path=TABLE, device="a", **fields):
    jpeg = BytesIO(cv2.imencode(".jpg", pixels)[1].tobytes())
    return client.post(f"{path}/frames", data={"device": device, "photo": (jpeg, "f"), **fields})


def rest(client, pixels, path=TABLE, until="steady", **fields):
    for _ in range(20):
        state = send(client, pixels, path, **fields).json
        if state["activity"] == until:
            return state
        time.sleep(0.2)
    pytest.fail(f"The table never became {until}: {state}")


def text(reading):
    return " | ".join(" ".join(tile["tile"] for tile in row["tiles"]) for row in reading["sets"])


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def look_while_sending(app, pixels, path=TABLE, **fields):
    with ThreadPoolExecutor() as threads:
        look = threads.submit(app.test_client().post, f"{path}/look", json=fields)
        while not look.done():
            send(app.test_client(), pixels, path)
            time.sleep(0.1)
    return look.result()


def test_a_game_reads_shows_and_mirrors_only_its_play_area(app, client, tables):
    area = [[0, 0], [1, 0], [1, 0.37], [0, 0.37]]
    game = client.post("/api/games", json={"players": ["Ana", "Bo"], "area": area}).json["id"]
    path, pixels = f"/api/games/{game}/live", tables[BOTH].pixels
    assert text(rest(client, pixels, path)["reading"]) == "R1 R2 R3 R4"
    preview = look_while_sending(app, pixels, path).json["preview"]["url"].partition(",")[2]
    for picture in decoded(client.get(f"{path}/frame").data), decoded(b64decode(preview)):
        assert picture[290:].std(axis=(0, 1)).max() < 1 < picture[:260].std(axis=(0, 1)).max()


def test_done_waits_for_a_new_frame_and_never_takes_a_hand_for_the_table(
    app, client, tables, monkeypatch
):
    monkeypatch.setattr(live_table, "WAIT_FOR_REST", 0.3)
    assert client.post(f"{TABLE}/look").json["error"] == "no_camera"
    rest(client, tables["R1 R2 R3"].pixels)
    assert text(look_while_sending(app, tables[BOTH].pixels).json) == BOTH
    hand = Arm(np.random.default_rng(2), tables[BOTH]).over(tables[BOTH].pixels, 1)
    assert look_while_sending(app, hand).json["error"] == "covered"
    assert text(look_while_sending(app, hand, anyway=True).json) != BOTH


def test_frames_are_dropped_while_the_reader_is_busy_but_done_gets_its_turn(app, client, tables):
    pool = app.extensions["readers"] = Pool(Reader, 1)
    pixels = tables["R1 R2 R3"].pixels
    with ThreadPoolExecutor() as threads:
        with pool.borrow():
            for _ in range(3):
                state = send(client, pixels).json
                time.sleep(0.2)
            assert (state["activity"], state["send"], pool.waiting) == ("moving", True, 0)
            look = threads.submit(look_while_sending, app, pixels)
            while not pool.waiting:
                assert not look.done()
                time.sleep(0.02)
            dropped = send(client, pixels).json["frame"]
            assert send(client, pixels).json["frame"] == dropped
        assert text(look.result().json) == "R1 R2 R3"


def test_parallel_readings_equal_serial_ones(app, tables):
    app.extensions["readers"] = Pool(Reader, 3)
    stills = [still for still in tables.values() if still.table][:3]

    def read(still):
        photo = BytesIO(cv2.imencode(".jpg", still.pixels)[1].tobytes())
        return app.test_client().post("/api/read", data={"photo": (photo, "f")}).json["sets"]

    def watch(index):
        state = rest(app.test_client(), stills[index].pixels, f"/api/live/{index}")
        return state["reading"]["sets"]

    serial = list(map(read, stills))
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(read, stills)) == serial
        assert list(threads.map(watch, range(3))) == serial


def test_one_device_films_until_another_claims_the_table(client, tables):
    pixels = tables[""].pixels
    assert send(client, pixels, device="a").json["camera"] == "mine"
    assert send(client, pixels, device="b").json["camera"] == "other"
    claimed = client.post(TABLE, json={"device": "b", "filming": True, "claim": True}).json
    assert (claimed["camera"], claimed["frame"]) == ("mine", None)
    assert send(client, pixels, device="a").json["camera"] == "other"
    assert client.post(TABLE, json={"device": "b"}).json["camera"] is None


def test_a_silent_camera_is_gone_and_its_picture_too(client, tables, monkeypatch):
    send(client, tables[""].pixels)
    assert client.get(f"{TABLE}/frame").status_code == 200
    monkeypatch.setattr(live_table, "CAMERA_GONE", 0)
    assert client.get(f"{TABLE}/frame").status_code == 404


def test_another_box_needs_another_frame_and_keeps_a_correction(client, tables):
    pixels = tables[BOTH].pixels
    reading = rest(client, pixels, inks="RBYK")["reading"]
    assert [row["status"] for row in reading["sets"]] == ["valid", "unsure"]
    reading["sets"][0]["tiles"][3]["tile"] = "J"
    client.post(f"{TABLE}/corrections", json={"device": "a", "inks": "RBYK", **reading})
    for _ in range(40):  # the unsure tile is looked at a few more times
        if not send(client, pixels, inks="RBYK").json["send"]:
            break
        time.sleep(0.25)
    for inks, wanted in (("RBYK", False), ("", True)):
        call = {"device": "a", "filming": True, "inks": inks}
        assert client.post(TABLE, json=call).json["send"] is wanted
    reading = rest(client, pixels)["reading"]
    assert (text(reading), reading["status"]) == ("R1 R2 R3 J | B7 R7 G7", "valid")


def test_tables_are_bounded_and_idle_ones_make_room(client, monkeypatch):
    monkeypatch.setattr(live_tables, "MOST_TABLES", 2)
    monkeypatch.setattr(live_tables, "CAMERA_GONE", 60)
    statuses = [client.post(f"/api/live/{n}", json={"device": "a"}).status_code for n in "abca"]
    assert statuses == [200, 200, 503, 200]
    monkeypatch.setattr(live_tables, "CAMERA_GONE", 0)
    assert client.post("/api/live/c", json={"device": "a"}).status_code == 200


def test_a_phone_is_sent_to_what_the_computer_shows(client):
    assert client.get("/camera").location == "/live?camera"
    game = client.post("/api/games", json={"players": ["Ana", "Bo"]}).json["id"]
    client.post(f"/api/games/{game}/live", json={"device": "a", "in_view": True})
    assert client.get("/camera").location == f"/games/{game}?camera"
    client.delete(f"/api/games/{game}")
    assert client.get("/watched").location == "/live"


def test_bad_frames_say_what_is_wrong(client, tables):
    def error(data, **fields):
        form = {"device": "a", "photo": (BytesIO(data), "f"), **fields}
        return client.post(f"{TABLE}/frames", data=form).json["error"]

    jpeg = cv2.imencode(".jpg", tables[""].pixels)[1].tobytes()
    assert error(b"") == error(cv2.imencode(".png", tables[""].pixels)[1].tobytes()) == "bad_frame"
    assert send(client, np.zeros((8, 5000, 3), np.uint8)).json["error"] == "bad_frame"
    assert error(jpeg[:2000]) == "damaged"
    assert error(jpeg, rules="chess") == "unknown_rules"
    assert error(jpeg, tiles="nobody's") == "unknown_tiles"
    assert send(client, tables[""].pixels, "/api/games/none/live").json["error"] == "unknown_game"


def test_no_correction_or_call_breaks_a_table(client, tables):
    reading = rest(client, tables["R1 R2 R3"].pixels)["reading"]
    rng, statuses = random.Random(3), set()
    sets = [{"tiles": row["tiles"], "doubt": "gap"} for row in reading["sets"]]
    for _ in range(120):
        call = {"device": "a", "filming": True, "claim": False, "in_view": True, "rules": "kids"}
        answered(client.post("/api/live/other", data=json.dumps(mutated(call, rng))))
        good = {"device": "a", "version": reading["version"], "sets": sets}
        response = client.post(f"{TABLE}/corrections", data=json.dumps(mutated(good, rng)))
        statuses.add(answered(response))
        reading = response.json.get("reading", reading)
    assert statuses == {200, 400, 409}
    assert "B7 R7 G7" in text(rest(client, tables[BOTH].pixels)["reading"])
