from random import Random

import pytest

from tests.webui.test_fuzz import answered, mutated

POSITION = {"table": "R3 R4 R5 | B7 G7 Y7", "rack": "R6 G1 G2 G3 Y10"}


def ask(client, **fields):
    return client.post("/api/hints", json=POSITION | fields)


def test_the_simplest_move_comes_first_and_the_best_only_if_it_is_better(client):
    hints = ask(client).json
    assert (hints["simplest"]["play"], hints["simplest"]["look_at"]) == ("R6", 0)
    assert hints["best"]["play"] == "R6 G1 G2 G3"
    assert ask(client, rack="R6 Y10").json["best"] is None
    assert ask(client, opened=False).json["simplest"]["play"] == "G1 G2 G3"
    assert ask(client, rack="Y10").json["simplest"] is None


def test_only_a_move_uses_up_the_allowance_and_no_rack_is_stored(client, tmp_path):
    client.post("/api/children", json={"name": "Zoë"})
    client.post("/api/children/1", json={"hint_limit": 2})
    assert ask(client, player="Zoë", rack="K1").status_code == 400
    assert ask(client, player="Zoë", rack="Y10").json["hints_left"] == 2
    assert [ask(client, player=name).json["hints_left"] for name in ("Zoë", "ZOE\u0308")] == [1, 0]
    refusal = ask(client, player="Zoë")
    assert (refusal.status_code, refusal.json["error"]) == (429, "no_hints_left")
    assert ask(client, player="Someone else").json["simplest"]
    stored = b"".join(path.read_bytes() for path in (tmp_path / "data").iterdir())
    assert "Zoë".encode() in stored
    assert b"Y10" not in stored


@pytest.mark.parametrize(
    ("fields", "error", "named"),
    [
        ({"rack": "K3 R11"}, "not_in_box", "black 3 and red 11"),
        ({"rack": "R3 R3"}, "too_many_copies", "red 3"),
        ({"table": "B1 B2 B4"}, "invalid_table", "blue 1, blue 2 and blue 4"),
    ],
)
def test_an_impossible_position_names_its_tiles(client, fields, error, named):
    refusal = ask(client, **fields)
    assert (refusal.status_code, refusal.json["error"]) == (400, error)
    assert named in refusal.json["message"]


def test_one_turn_costs_one_hint_and_a_peek_none(client):
    client.post("/api/children", json={"name": "Fox"})
    client.post("/api/children/1", json={"hint_limit": 1})
    peek = client.post("/api/hints/peeks", json=POSITION | {"child": 1})
    assert peek.json == {"instead": None}
    for rack in ("R6 G1 G2 G3", "G1 G2 G3"):
        assert ask(client, child=1, turn="first", rack=rack).json["hints_left"] == 0
    assert ask(client, child=1, turn="second").status_code == 429


@pytest.mark.parametrize(
    ("fields", "action"),
    [
        ({}, "draw"),
        ({"pile": 0}, "pass"),
        ({"before": "R3 R4 R5"}, "end"),
        ({"before": "R3 R4 R5", "table": "R3 R4 R5 | B1"}, "undo"),
    ],
)
def test_a_peek_says_what_to_do_with_no_move(client, fields, action):
    peek = client.post("/api/hints/peeks", json=POSITION | {"rack": "Y10"} | fields).json
    assert peek["instead"]["action"] == action


def row(text, width):
    """`?` marks a doubt, and `^` a row that lies far from the others."""
    y, words = 600 * ("^" not in text), text.lstrip("^").split()
    outline = [[0, y], [width, y], [width, y + width], [0, y + width]]
    return {
        "tiles": [{"tile": w.rstrip("?"), "sure": "?" not in w, "outline": outline} for w in words]
    }


@pytest.mark.parametrize(
    ("rows", "fields", "rack", "whole"),
    [
        ({"R3 R4 R5": 60, "R6 B1": 60, "G9": 60}, {}, "R6 B1 G9", True),
        ({"B7 G7": 30, "R6 B1 G9": 60}, {"held": 3}, "R6 B1 G9", True),
        ({"^Y2": 60, "R6 B1 G9": 60}, {}, "R6 B1 G9", True),
        ({"R6 B1? G9": 60}, {}, "R6 G9", False),
        ({"R6 B1 G9": 60}, {"held": 4}, "R6 B1 G9", False),
        ({"R3 R3 G9": 60}, {}, "R3 G9", False),
        ({"Y1 Y5": 60, "R6 B1": 60}, {"aside": "Y1 Y5 Y9"}, "R6 B1", True),
        ({"B7 G7": 60}, {"held": 9}, "", False),
        ({}, {}, "", False),
    ],
)
def test_a_rack_is_told_from_the_table_beyond_it(client, rows, fields, rack, whole):
    body = {"table": POSITION["table"], "sets": [row(*one) for one in rows.items()]} | fields
    assert client.post("/api/hints/racks", json=body).json == {"rack": rack, "whole": whole}


def test_no_sight_of_a_rack_makes_the_route_fail(client):
    random = Random(3)
    sight = {"table": "R3 R4 R5", "sets": [row("R6 B1?", 60), row("G9", 0)], "held": 3, "aside": ""}
    for _ in range(60):
        answered(client.post("/api/hints/racks", json=mutated(sight, random)))


def test_a_position_is_that_of_the_seat_that_asks(client):
    under_way = {"players": ["A", "B"], "table": "R3 R4 R5", "racks": [4, 5], "opened": [True] * 2}
    path = f"/api/games/{client.post('/api/games', json=under_way).json['id']}/position"

    def at(seat, table=None):
        return client.post(path, json={"seat": seat, "table": table}).json

    own, other = at(0, "R3 R4 R5 | B1"), at(1, "R3 R4 R5 | B1")
    assert (own["before"], own["held"], own["waits"]) == ("R3 R4 R5", 3, False)
    assert own["turn"] == at(0)["turn"]
    assert (other["waits"], at(1, "R3 R4 R5 R6")["waits"]) == (True, False)
    assert at(2)["error"] == "bad_field"


def test_a_new_phone_does_not_take_the_camera_of_a_game_under_way(client):
    game = client.post("/api/games", json={"players": ["A", "B"]}).json["id"]
    client.post(f"/api/games/{game}/live", json={"device": "a", "filming": True, "in_view": True})
    assert client.get("/camera").location == f"/games/{game}?camera"
    client.post(f"/api/games/{game}/turns", json={"draw": True, "table": ""})
    assert client.get("/camera").location == f"/games/{game}/whisper"
