"""Clips, the play zone and the cure on the picture, with rendered hands on the table's clock."""

import math

import numpy as np
import pytest

from tests.webui.live.test_routes import TABLE, decoded, send
from training.render.videos import Arm
from vision import Photo, Reader
from webui.referee.live import live_tables


@pytest.fixture
def lay(client, paced_server, tables):
    """A hand comes and leaves this table behind. Gives the state once that has been judged."""
    lying = [tables[""]]

    def change(table, path=TABLE, **fields):
        arm, after = Arm(np.random.default_rng(2), tables[table]), tables[table]
        shown = [arm.over(lying[-1].pixels, reach) for reach in (0.2, 0.4, 0.7, 1, 1, 1)]
        shown += [arm.over(after.pixels, reach) for reach in (1, 0.8, 0.5, 0.2)]
        for pixels in (shown if table else []) + [after.pixels] * 16:
            state = send(client, pixels, path, **fields).json
        lying.append(after)
        assert state["activity"] == "steady"
        return state

    return change


def middle_of(state, name):
    tiles = (tile for row in state["reading"]["sets"] for tile in row["tiles"])
    return np.mean(next(tile["outline"] for tile in tiles if tile["tile"] == name), axis=0)


def test_a_clip_shows_the_hand_and_rings_the_tile_that_came(client, lay):
    for table in "", "R1 R2 R3":
        lay(table)
    state = lay("R1 R2 R3 R4")
    replay = client.post(f"{TABLE}/replay").json
    assert (replay["status"], replay["story"]["from_rack"]) == ("valid", ["R4"])
    frames = replay["clip"]["frames"]
    (ring,) = frames[-1]["rings"]
    assert math.dist((ring["x"], ring["y"]), middle_of(state, "R4")) < ring["radius"] / 3
    assert len({(ring["x"], ring["y"]) for one in frames for ring in one["rings"]}) > 2
    shown = [decoded(client.get(one["url"]).data).astype(int) for one in frames]
    assert max(np.abs(one - shown[-1]).mean() for one in shown) > 1

    earlier = client.post(f"{TABLE}/replay", json={"change": replay["changes"][0]}).json
    assert len(earlier["clip"]["frames"][-1]["rings"]) == 3


def test_the_oldest_clips_make_room_and_their_turns_fall_back_to_stills(
    app, client, lay, monkeypatch
):
    path = f"/api/games/{client.post('/api/games', json={'players': [*'AB']}).json['id']}"
    lay("", f"{path}/live")
    for table in "R1 R2 R3", "R1 R2 R3 R4 | B7 R7 G7":
        lay(table, f"{path}/live")
        client.post(f"{path}/turns", json={"table": table})
        client.post(f"{path}/live", json={"device": "a", "filming": True})

    def has_clip(line):
        replay = client.post(f"{path}/live/replay", json={"line": line}).json
        assert (replay["seat"], bool(replay["after"]["sets"])) == (line - 1, True)
        return "clip" in replay

    assert [has_clip(1), has_clip(2)] == [True, True]
    cap = app.extensions["live"].replay_bytes * 0.45
    monkeypatch.setattr(live_tables, "REPLAY_CAP", cap)
    send(client, np.zeros((90, 120, 3), np.uint8), "/api/live/another")
    assert [has_clip(1), has_clip(2)] == [False, True]
    assert app.extensions["live"].replay_bytes <= cap
    assert client.post(f"{path}/live/replay", json={"line": 3}).status_code == 404


def refused_game(client, lay, move, **fields):
    """Gives the live table's address, and its state with this move refused."""
    path = f"/api/games/{client.post('/api/games', json={'players': [*'AB'], **fields}).json['id']}"
    lay("", f"{path}/live")
    assert "cure" not in lay(move, f"{path}/live")
    client.post(f"{path}/taps", json={"claim": "mine", "seat": 0, "table": move})
    return f"{path}/live", client.post(f"{path}/live", json={"device": "b"}).json


def test_the_cure_rings_the_tile_at_fault_and_ends_with_a_good_move(client, lay):
    live, state = refused_game(client, lay, "R1 R2 R3 R5")
    assert state["cure"]["message"] == "Back on your rack: red 5."
    assert math.dist(state["cure"]["from"], middle_of(state, "R5")) < 3
    assert "cure" not in lay("R1 R2 R3", live)


def test_the_cure_moves_on_when_a_step_is_seen(client, lay):
    begun = {"table": "R1 R2", "racks": [9, 9], "opened": [False, False]}
    live, state = refused_game(client, lay, "R1 R2 R3 R4", **begun)
    assert (state["cure"]["tile"], state["cure"]["left"]) == ("R3", 2)
    cure = lay("R1 R2 R3", live)["cure"]
    assert (cure["tile"], cure["left"]) == ("R3", 1)


@pytest.mark.parametrize("shift", [0, 3])
def test_no_picture_shows_a_rack_from_the_first_frame_on(
    app, client, paced_server, with_rack, shift
):
    pictures, reader = [], Reader()
    for pixels in [with_rack("G4 G5 G6 Y9")] * 6 + [with_rack("G4 G5 G6 Y9", shift)] * 6:
        send(client, pixels)
        pictures.append(client.get(f"{TABLE}/frame").data)
    pictures += [shot.jpeg for shot in app.extensions["live"].get("table").reel.contents()[0]]

    def tiles(pixels):
        rows = reader.read(Photo.from_pixels(pixels)).sets
        return {str(seen.tile) for row in rows for seen in row.tiles}

    assert tiles(pixels) > {"G4", "G5", "Y9"}
    assert set().union(*(tiles(decoded(one)) for one in set(pictures))) == {
        *("R1", "R2", "R3", "B7", "R7", "G7")
    }


def test_a_cameras_own_clock_takes_out_the_networks_jitter(client, paced_server, tables):
    paced_server.ticks, times = False, []
    for taken, arrives in (50.0, 10.0), (50.2, 10.9), (50.4, 11.0), (3.0, 12.0):
        paced_server.seconds = arrives
        times.append(send(client, tables[""].pixels, seconds=taken).json["frame"])
    assert times == ["10.000", "10.200", "10.400", "12.000"]
    assert send(client, tables[""].pixels, seconds="nan").json["error"] == "bad_field"
