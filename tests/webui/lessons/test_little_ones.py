"""A little one's smaller hand and nudges, through the routes."""

import pytest

from engine import Rules, format_table, parse_tiles
from engine.teaching.hints import simplest_move

PATH = "/api/children/1/match"
#: The child is dealt a set.
SEED = 91


@pytest.fixture(autouse=True)
def _children(client):
    for name in ("Fox", "Owl"):
        client.post("/api/children", json={"name": name})
    client.post("/api/children/1", json={"little": True})


def begin(client, seed=SEED, path=PATH):
    return client.post(path, json={"strength": 1, "seed": seed}).json


def end_turn(client, match, table, path=PATH):
    body = {"id": match["id"], "turn": match["turn"], "table": table, "done": True}
    return client.post(f"{path}/looks", json=body).json


def test_only_a_little_one_is_asked_to_look_again_and_may_then_draw(client):
    held = end_turn(client, begin(client), "")
    assert (held["cue"], held["turn"], len(held["nudge"]["tiles"])) == ("look_again", 0, 3)
    assert not any(letter.isdigit() for letter in held["message"])
    assert end_turn(client, held, "")["racks"][0] == 10

    path = "/api/children/2/match"
    assert "nudge" not in (match := begin(client, path=path))
    assert end_turn(client, match, "", path)["racks"][0] == 10


def test_nudges_stop_for_moves_that_were_found_alone_and_return_after_a_miss(client):
    def nudge():
        return begin(client).get("nudge")

    waits = []
    while found := nudge():
        match = client.get(PATH).json
        move = simplest_move((), parse_tiles(match["rack"]), Rules(), opened=False)
        end_turn(client, match, format_table(move.table))
        waits.append(found["seconds"])
    assert waits == [15, 17, 19, 20, 21]
    end_turn(client, begin(client), "")
    assert nudge()


def test_a_smaller_hand_is_a_house_rule_in_every_kind_of_game(client):
    client.post("/api/children/1", json={"small_hand": True})
    match = begin(client)
    assert (match["racks"], match["pile"], len(match["rack"].split())) == ([6, 9], 67, 6)
    assert "house rule" in match["message"]

    def hands(game):
        players = client.get(f"/api/games/{game}").json["players"]
        return [(one["tiles"], one.get("small_hand")) for one in players]

    first = client.post("/api/games", json={"players": ["Owl", "Fox"]}).json["id"]
    assert hands(first) == [(9, None), (6, 6)]
    client.post(f"/api/games/{first}/box", json={"rules": "classic"})
    second = client.post(f"/api/games/{first}/again").json["id"]
    assert hands(first) == hands(second) == [(14, None), (6, 6)]
    client.post("/api/children/1", json={"little": False})
    assert hands(client.post(f"/api/games/{second}/again").json["id"]) == [(14, None)] * 2


def test_the_adult_reads_what_a_child_can_do_and_what_comes_next(client):
    def outlook():
        return client.get("/api/children").json["children"][0]["outlook"]

    assert outlook() == "Fox is just starting, and first learns to make a group."
    for lesson in ("groups", "runs"):
        client.post("/api/lessons/stars", json={"child": 1, "lesson": lesson, "slips": 0})
    assert outlook() == "Fox can make a group and make a run, and next learns to use a joker."
    gap = {"child": 1, "lesson": "runs", "kind": "make", "seed": 1, "table": "B6 B7 B9"}
    client.post("/api/lessons/answers", json=gap)
    assert outlook() == "Fox can make a group, and next learns to make a run."
