"""The deal that the referee leads, with `dealt-1.mp4` sent frame by frame on the film's clock."""

import json
from io import BytesIO
from zipfile import ZipFile

import cv2
import pytest

from engine import parse_tiles
from engine.play.starter import draw_for_starter
from webui.cli.video import frames


@pytest.mark.parametrize(
    ("tiles", "called", "best", "again"),
    [
        ("", 1, (), False),
        ("R3", 2, (1,), False),
        ("R3 J", 2, (1,), True),
        ("R3 J B9 G5", None, (2,), False),
        ("R7 B2 G7", 1, (), True),
        ("R7 B2 G7 Y1", 0, (1,), False),
        ("R7 B2 G7 Y1 Y2 R10", None, (0,), False),
    ],
)
def test_the_highest_tile_starts_and_a_tie_or_joker_is_drawn_again(tiles, called, best, again):
    drawing = draw_for_starter((1, 2, 0), parse_tiles(tiles))
    assert (drawing.called, drawing.best, drawing.again) == (called, best, again)


def film_states(client, server, path, video, until):
    """The live table's state after each frame."""
    server.ticks = False
    for seconds, photo in frames(str(video), lambda: 0.19):
        if seconds > until:
            return
        server.seconds = seconds
        jpeg = cv2.imencode(".jpg", photo.pixels)[1].tobytes()
        sent = {"device": "camera", "follow": "true", "photo": (BytesIO(jpeg), "frame")}
        yield client.post(f"{path}/live/frames", data=sent).json


@pytest.mark.thorough
def test_the_camera_leads_from_mixing_to_the_first_turns(client, paced_server, new_game, shared):
    game, steps = new_game(deal=True), []
    for state in film_states(client, paced_server, game.path, shared / "films/dealt-1.mp4", 92):
        deal = state.get("deal", {"step": "play", "called": None, "starter": None})
        step = deal["step"], deal["called"] if deal["step"] == "turn_up" else deal["starter"]
        steps += [step] * (step not in steps[-1:])
    assert steps == [
        *[("mix", None), ("take", None), ("turn_up", 0), ("turn_up", 1)],
        *[("start", 0), ("play", None)],
    ]
    assert game.get()["options"]["rules"] == "kids-small"
    assert game.turns == ["Ana played 3 tiles.", "Ben played 3 tiles.", "Ana drew a tile."]
    assert all(check["good"] for check in state["coach"])
    far, right = state["seats"]
    assert (far[1] < -0.25, right[0] > 0.4) == (True, True)
    with ZipFile(BytesIO(client.get(f"{game.path}/live/recording").data)) as saved:
        [seated] = (
            one for one in json.load(saved.open("game.json"))["log"] if one["kind"] == "seated"
        )
    assert seated["arms"][0][0]["root"][1] < -0.25

    assert game.post("live/seats", seat=0, other=1)["players"][0]["name"] == "Ben"
    assert game.turns == ["Ben played 3 tiles.", "Ana played 3 tiles.", "Ben drew a tile."]
    assert game.post("live/seats", 400, seat=0, other=2)["error"] == "unknown_seat"


def test_taps_lead_the_deal_with_no_camera(new_game):
    game = new_game(players=list("ABC"), deal=True)
    assert game.post("live", device="laptop")["deal"]["step"] == "mix"
    game.post("live/deal", step="mix", rules="kids-small")
    assert game.post("live/deal", step="turn_up")["deal"]["called"] is None
    assert game.post("live/deal", 400, step="start", starter=3)["error"] == "unknown_seat"
    assert game.post("live/deal", step="start", starter=2)["deal"]["starter"] == 2
    assert (game.get()["to_play"], game.get()["pile"], game.turns) == (2, 15, [])
    game.tap("drew")
    assert "deal" not in game.post("live", device="laptop")
    assert "deal" not in new_game().post("live", device="laptop")


def test_a_hosted_next_game_takes_the_settings_as_they_are_now(client, new_game):
    client.put("/api/household", json={"rules": "classic", "house": ["wrap"]})
    for deal, rules, house in (False, "kids", []), (True, "classic", ["wrap"]):
        again = new_game().post("again", deal=deal)["id"]
        options = client.get(f"/api/games/{again}").json["options"]
        assert (options["rules"], options["house"]) == (rules, house)
