"""One profile for each child, in games at the table too."""

import shutil
from pathlib import Path

import pytest

RELEASED = Path(__file__).parents[2] / "released" / "data"
WINNING = "R1 R2 R3 | B1 B2 B3 | G1 G2 G3"


@pytest.fixture
def game(client):
    """The path of a game between the children 1 and 2 and a guest."""
    for name in ("Fox", "Owl"):
        client.post("/api/children", json={"name": name})
    players = {"players": ["Fox", "Owl", "Gran"]}
    return "/api/games/" + client.post("/api/games", json=players).json["id"]


def turn(client, game, **fields):
    return client.post(f"{game}/turns", json=fields).json


def try_a_gap(client, game, seat):
    client.post(f"{game}/taps", json={"claim": "mine", "seat": seat, "table": "R1 R2 R4"})
    assert client.get(game).json["refusal"]


def keepsakes(client, game):
    return client.post(f"{game}/keepsakes").json["players"]


def test_everyone_is_praised_and_a_game_counts_once(client, game):
    assert client.post(f"{game}/keepsakes").json["error"] == "game_not_over"
    turn(client, game, draw=True, table="")
    try_a_gap(client, game, seat=1)
    turn(client, game, table=WINNING)
    fox, owl, gran = keepsakes(client, game)
    assert [fox, owl, gran] == keepsakes(client, game)
    assert [one["praise"] for one in (fox, owl, gran)] == [
        "You kept looking for a set. That is how you find one!",
        "You played 9 tiles in one go!",
        "Thank you for playing!",
    ]
    assert [(one["wins"], one["games"]) for one in (fox, owl, gran)] == [(0, 1), (1, 1), (0, 0)]
    assert [one["lesson"] for one in owl["stickers"]] == ["runs", "opening"]
    assert (fox["recap"]["mistakes"], owl["recap"]["lesson"]["lesson"]) == ([], "runs")
    assert client.get("/api/children").json["children"][1]["mistakes"][0]["made"] == 1


def test_a_mistake_in_a_game_that_is_not_over_comes_round_for_that_child_alone(client, game):
    try_a_gap(client, game, seat=0)
    for child, mistake in ((1, "gap"), (2, None)):
        lesson = client.post("/api/lessons", json={"lesson": "groups", "child": child}).json
        assert lesson["tasks"][-1]["key"]["mistake"] == mistake


def test_removing_a_child_leaves_the_others_game_whole(client, game):
    turn(client, game, draw=True, table="")
    turn(client, game, table=WINNING)
    before, (_fox, owl, gran) = client.get(game).json, keepsakes(client, game)
    client.delete("/api/children/1")
    newcomer = client.post("/api/children", json={"name": "Fox"}).json
    assert client.get(game).json == before
    fox, *others = keepsakes(client, game)
    assert (fox["child"], fox["games"], others, newcomer["id"]) == (None, 0, [owl, gran], 3)


def test_a_rename_lifts_no_hint_limit_even_in_a_game_of_the_first_release(app, client):
    shutil.copytree(RELEASED, app.config["DATA_FOLDER"])
    client.post("/api/children/1", json={"name": "Anna", "hint_limit": 0})
    games = client.get("/api/games").json["games"]
    linked = {(one["name"], one.get("child")) for game in games for one in game["players"]}
    assert linked == {("Ana", 1), ("Bø", None), ("A", None), ("B", None), ("C", None)}
    asked = {"table": "", "rack": "R1 R2 R3", "player": "Ana", "child": 1}
    assert client.post("/api/hints", json=asked).json["error"] == "no_hints_left"
