"""Games against the computer, through the routes."""

from random import Random

import pytest

from engine import Rules, best_move, format_table, parse_table, parse_tiles
from engine.play.deal import deal
from tests.webui.test_fuzz import answered, mutated
from webui.server.app import create_app

PATH = "/api/children/1/match"
HAND = "R2 B7 Y1 G7 R10 B4 Y7 G9 Y3"


@pytest.fixture(autouse=True)
def _child(client):
    client.post("/api/children", json={"name": "Fox"})


def begin(client, **fields):
    return client.post(PATH, json={"strength": 2, "seed": 3} | fields).json


def look(client, match, **fields):
    body = {"id": match["id"], "turn": match["turn"]} | fields
    return client.post(f"{PATH}/looks", json=body).json


def play_to_the_end(client, match, plays=True):
    while not match["winners"]:
        table, rack = parse_table(match["table"]), parse_tiles(match["rack"])
        after = best_move(table, rack, opened=match["opened"]).table if plays else table
        match = look(client, match, table=format_table(after), done=True)
    return match


def profile(client):
    return client.get("/api/children").json["children"][0]


def test_the_computers_rack_and_the_pile_are_never_sent(client):
    match, tiles = begin(client), deal(Rules(), 2, 3)
    secret = {str(tile) for tile in tiles.racks[1] + tiles.pile} - set(match["rack"].split())
    assert parse_tiles(match["rack"]) == tiles.racks[0]
    assert not secret & {word for value in match.values() for word in str(value).split()}


def test_a_restart_keeps_the_game_and_the_turn_under_way(client, tmp_path):
    match = look(client, begin(client), table="", done=True)
    tile = match["rack"].split()[0]
    moved = look(client, match, table=f"{match['table']} | {tile}")
    assert (moved["cue"], len(moved["left"].split())) == ("under_way", 9)
    assert create_app(tmp_path / "data").test_client().get(PATH).json == moved


def test_a_turn_counts_once_and_only_with_the_childs_own_tiles(client):
    match = begin(client)
    assert look(client, match, table="B5 B6 B7", done=True)["error"] == "not_on_rack"
    assert look(client, match, table="", done=True)["turn"] == 2
    assert look(client, match, table="", done=True)["error"] == "stale_revision"


def test_a_mistake_in_a_game_comes_round_in_the_very_next_lesson(client):
    match = begin(client)
    for _ in range(2):
        assert look(client, match, table="Y2 Y3 Y7", done=True)["verdict"]["reason"] == "gap"
    assert [(one["reason"], one["made"]) for one in profile(client)["mistakes"]] == [("gap", 1)]
    tasks = client.post("/api/lessons", json={"lesson": "groups", "child": 1}).json["tasks"]
    assert tasks[-1]["key"]["mistake"] == "gap"


def test_a_sticker_is_new_once_and_the_loser_is_praised_too(client):
    (first,) = play_to_the_end(client, begin(client))["keepsakes"]["players"]
    assert [one["lesson"] for one in first["stickers"]] == profile(client)["stickers"] != []
    assert client.get(PATH).json["keepsakes"]["players"] == [first]
    (again,) = play_to_the_end(client, begin(client))["keepsakes"]["players"]
    assert (again["stickers"], again["wins"], again["games"]) == ([], 2, 2)
    (lost,) = play_to_the_end(client, begin(client), plays=False)["keepsakes"]["players"]
    assert (lost["won"], lost["wins"], lost["games"]) == (False, 2, 3)
    assert lost["praise"].startswith("You kept looking")


def test_removing_a_child_erases_their_game_and_stickers(client, tmp_path):
    match = play_to_the_end(client, begin(client))
    client.delete("/api/children/1")
    assert client.get(PATH).json["error"] == "unknown_child"
    assert match["id"].encode() not in (tmp_path / "data" / "children.sqlite3").read_bytes()


@pytest.mark.parametrize("strength", [0, 4, "1", None])
def test_a_bad_strength_is_named_and_the_old_game_stays(client, strength):
    match = begin(client)
    assert "strength" in begin(client, strength=strength)["message"]
    assert client.get(PATH).json == match


def seen(hand, table=""):
    """Tiles 50 pixels wide: the hand at the top, and each set on a line. `?` marks a doubt."""

    def row(text, y):
        return {
            "tiles": [
                {
                    "tile": word.rstrip("?"),
                    "sure": "?" not in word,
                    "outline": [[x, y], [x + 50, y], [x + 50, y + 60], [x, y + 60]],
                }
                for word, x in zip(text.split(), range(100, 2000, 55), strict=False)
            ]
        }

    lines = [(n, line) for n, line in enumerate(table.split("|")) if line.strip()]
    sets = [row(hand, 50), *(row(line, 400 + 120 * n) for n, line in lines)]
    return {"sets": sets, "width": 1600, "height": 1000}


def test_real_tiles_are_counted_before_the_game_and_before_each_move(client):
    match = begin(client, real_tiles=True)
    assert look(client, match, **seen("R1 R2"))["cue"] == "deal"
    assert look(client, match, **seen(HAND, "R1 R2 R3"))["cue"] == "deal"
    assert look(client, match, **seen(HAND))["cue"] == "your_turn"
    match = look(client, match, **seen(HAND[3:]), done=True)
    assert (match["cue"], match["racks"]) == ("count", [10, 9])
    match = look(client, match, **seen(HAND[3:]), done=True)
    assert (match["cue"], match["racks"]) == ("move", [10, 8])


def test_what_is_hard_to_see_is_asked_about_and_blamed_on_nobody(client):
    match = look(client, begin(client, real_tiles=True), **seen(HAND))
    unclear = look(client, match, **seen(HAND, "R5 R6 R8?"), done=True)
    assert (unclear["cue"], unclear["marked"], profile(client)["mistakes"]) == ("unsure", [1], [])
    assert look(client, match, **seen(HAND, "R5 R6 R8"), done=True)["cue"] == "refused"
    match = look(client, match, **seen(HAND, "R4 R5 R6"), done=True)
    assert look(client, match, **seen(HAND[:-3], "R4 R5 R6 | G7 Y3?"))["cue"] == "unsure"
    assert look(client, match, **seen(HAND, "R4 R5? R6"))["cue"] == "move"


def test_an_arrow_leads_from_the_hand_to_the_end_of_the_set(client):
    match = look(client, begin(client, real_tiles=True), **seen(HAND))
    match = look(client, match, **seen(HAND, "R3 R4 R5"), done=True)
    for laid in ("B7", "B7 G7", "B7 G7 Y7"):
        match = look(client, match, **seen(HAND, f"R3 R4 R5 | {laid}"))
    match = look(client, match, **seen("R2 Y1 R10 B4 G9 Y3", "R3 R4 R5 | B7 G7 Y7"), rack=1)
    assert match["racks"] == [1, 6]
    match = look(client, match, **seen("R2 Y1 R10 B4 G9 Y3", "R3 R4 R5 | B7 G7 Y7"), done=True)
    assert (match["tile"], match["purpose"]) == ("R2", "add")
    assert (match["arrow"]["from"], match["arrow"]["to"]) == ([125, 80], [67.5, 430])


def test_the_referees_tile_never_counts_for_the_child(client):
    match = look(client, begin(client, real_tiles=True), **seen(HAND))
    match = look(client, match, **seen(HAND, "R3 R4 R5"), done=True)
    assert (match["tile"], match["goal"]) == ("B7", ["B7", "G7", "Y7"])
    table, hand = "R3 R4 R5 | B7 G7 Y7", "R2 Y1 R10 B4 G9 Y3"
    match = look(client, match, **seen(hand, table))
    match = look(client, match, **seen(hand, table), rack=1)
    for done in (False, True):
        match = look(client, match, **seen(hand[3:], f"R2 {table}"), done=done)
        assert (match["cue"], match["tile"], match["racks"]) == ("not_yours", "R2", [1, 6])
        assert match["arrow"]["to"][1] < 300
    assert look(client, match, **seen(hand, f"R2 {table}"))["winners"] == [0]  # its twin


def test_the_referee_names_the_real_set_of_each_step(client):
    match, steps = begin(client), []
    while not steps:
        match = look(client, match, table=match["table"], done=True)
        steps = match["reply"]["steps"]
    sets = [tiles.split() for tiles in match["table"].split(" | ")]
    assert all(step["tile"] in step["goal"] and step["goal"] in sets for step in steps)


def test_the_childs_rack_in_view_is_neither_judged_nor_stored(client):
    match = look(client, begin(client, real_tiles=True), **seen(HAND))
    at_the_edge = seen(HAND, "R3 R4 R5 | | | | B1 Y4 R8 G2 B5 R10")
    match = look(client, match, **at_the_edge)
    assert (match["cue"], match["laid"]) == ("may_end", "R3 R4 R5")


@pytest.mark.parametrize("real_tiles", [False, True])
def test_no_look_makes_the_route_fail(client, real_tiles):
    random = Random(1)
    for _ in range(60):
        match = client.get(PATH).json
        if match.get("winners", True):
            match = begin(client, real_tiles=real_tiles)
        name = {"id": match["id"], "turn": match["turn"], "done": random.random() < 0.5}
        body = mutated(name | seen(HAND, random.choice(["", "R3 R4 R5"])) | {"rack": None}, random)
        answered(client.post(f"{PATH}/looks", json=body))
