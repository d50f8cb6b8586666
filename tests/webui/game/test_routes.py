"""The game's routes, as another program uses them."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from webui.referee.teaching.faces import ANIMALS, WORN


def under_way(new_game, table, racks=(9, 9), opened=(True, True), **fields):
    return new_game(table=table, racks=racks, opened=opened, **fields)


def sets(text, **first):
    """A table in the form of a reading's sets, with more said about its first tile."""
    rows = [{"tiles": [{"tile": tile} for tile in row.split()]} for row in text.split("|")]
    rows[0]["tiles"][0] |= first
    return rows


def test_a_game_from_the_least_json(new_game):
    game = new_game(players=["Ana", "<b>Zoë</b>", "Cas", "Dex"])
    state = game.get()
    assert [player["name"] for player in state["players"]] == ["Ana", "<b>Zoë</b>", "Cas", "Dex"]
    assert (state["turn"], state["to_play"], state["pile"], state["table"]) == (0, 0, 46, "")

    assert game.turn("R1 R2 R3")["status"] == "valid"
    for _ in range(3):
        assert game.turn(draw=True)["status"] == "valid"
    assert game.turn("R1 R2 R3 R4 R5 R6 R7 R8 R9")["status"] == "valid"
    state = game.get()
    assert (game.racks, state["pile"], state["winners"]) == ([0, 10, 10, 10], 43, [0])
    assert [player["opened"] for player in state["players"]] == [True, False, False, False]
    assert game.turn(draw=True, expect=409)["error"] == "game_over"
    assert game.turn("J J R1", expect=409)["error"] == "game_over"

    undone = game.post("undo")
    assert (undone["winners"], undone["turn"], undone["table"]) == ([], 4, "R1 R2 R3")
    assert undone["revision"] > state["revision"]


def test_the_rule_sheets_turns(new_game, shared):
    lines = (shared / "rules" / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if "before" in case]
    assert len(cases) >= 20
    for case in cases:
        options = {name: case.get(name) for name in ("rules", "house")}
        game = under_way(new_game, case["before"], opened=[case["opened"]] * 2, **options)
        verdict = game.turn(case["table"])
        assert (verdict["status"], verdict["reason"]) == (case["status"], case["reason"]), case
        assert game.get()["table"] == case["table" if case["status"] == "valid" else "before"]


@pytest.mark.parametrize(
    ("before", "after", "tiles", "tactics"),
    [
        ("R8 B8 Y8", "R8 B8 Y8 | G1 G2 G3", ["G1", "G2", "G3"], []),
        ("R2 R3 R4", "R2 R3 R4 R5", ["R5"], ["add"]),
        ("B5 B6 B7 B8 | R2 R3 R4 R5", "B6 B7 B8 | R2 R3 R4 | B5 R5 G5", ["G5"], ["recombine"]),
        ("R1 R2 R3 R4 R5 R6 R7", "R1 R2 R3 | R5 R6 R7 | R4 G4 B4", ["G4", "B4"], ["split"]),
        ("B7 B8 J", "B7 B8 B9 | Y5 Y6 J", ["B9", "Y5", "Y6"], ["free_joker"]),
    ],
)
def test_a_legal_turn_is_told_back(new_game, before, after, tiles, tactics):
    game = under_way(new_game, before)
    for told in (game.turn(after), game.get()["last"], game.get("/history/1")):
        assert told["from_rack"] == tiles
        assert [tactic["name"] for tactic in told["tactics"]] == tactics


def test_an_illegal_turn_changes_nothing_and_says_how_to_put_it_back(new_game):
    game = under_way(new_game, "B6 B7 J")
    before = game.get()
    verdict = game.turn("B6 B7 B8")
    assert (verdict["reason"], verdict["taken"]) == ("joker_taken", ["J"])
    assert [(step["tile"], step["to"]) for step in verdict["put_back"]] == [
        ("B8", None),
        ("J", [0, 2]),
    ]
    assert verdict["suspects"] == [{"before": [0], "after": [0], "tile": [0, 2], "instead": [0, 2]}]
    assert game.get() == before


def test_a_table_beside_a_draw_must_be_unchanged(new_game):
    game = under_way(new_game, "R1 R2 R3 | R4 R5 R6")
    assert game.turn("R1 R2 R3 | R4 R5 R6 R7", draw=True)["reason"] == "table_changed"
    assert game.turn("R1 R2 R3", draw=True)["reason"] == "tile_taken"
    assert game.turn("R1 R2 R3 R4 R5 R6", draw=True)["suspects"][0]["before"] == [0, 1]
    assert game.turn("R6 R5 R4 | R1 R2 R3", draw=True)["message"] == "Ana drew a tile."
    assert game.racks == [10, 9]


def test_an_empty_pile_ends_in_a_shared_win(new_game):
    game = new_game(rules="kids-small")
    for _ in range(24 + 1):
        game.turn(draw=True)
    assert (game.get()["pile"], game.get()["winners"]) == (0, [])
    assert game.turn(draw=True)["message"] == "Ben passed."
    assert (game.get()["winners"], game.racks) == ([0, 1], [21, 21])


def test_a_doubt_is_asked_about_once(new_game):
    game = new_game()
    doubted = game.turn(sets=sets("R4 R5 R6", sure=False, alternatives=["Y4"]))
    assert doubted["status"] == "unsure"
    assert doubted["sets"][0]["tiles"][0] == {"tile": "R4", "sure": False, "alternatives": ["Y4"]}
    assert game.turn(sets=sets("R4 R5 R6"))["status"] == "valid"

    assert game.turn(sets=sets("Y4 R5 R6 | B1 B2 B3", sure=False))["status"] == "unsure"
    assert game.turn(sets=sets("R4 R5 R6 | R4 R5 R6", sure=False))["status"] == "unsure"
    hidden = [sets("R4 R5 R6")[0] | {"doubt": "hidden"}]
    assert game.turn(sets=hidden, draw=True)["status"] == "unsure"
    assert game.turn(sets=sets("R4 R5 R6 | B1 B2 B3", sure=False))["status"] == "valid"


def test_a_stray_is_ignored_for_as_long_as_it_lies_there(new_game):
    game = new_game()
    assert game.turn("R1 R2 R3 | G9")["reason"] == "too_short"
    assert game.turn("R1 R2 R3 | G9", ignore=["G9"])["ignored"] == ["G9"]
    game.turn(draw=True)
    assert game.turn("G9 | R1 R2 R3 | G7 G8 G9")["from_rack"] == ["G7", "G8", "G9"]
    assert game.turn("R1 R2 R3 | G7 G8 | G9", draw=True)["status"] == "invalid"
    assert game.turn("R1 R2 R3 | G7 G8 G9", draw=True)["ignored"] == []
    assert game.turn("R1 R2 R3 R4 | G7 G8 G9 | G9")["reason"] == "too_short"


def test_a_dry_run_stores_nothing(new_game):
    game = new_game()
    assert game.turn("R1 R2 R3", dry_run=True)["status"] == "valid"
    assert game.get()["revision"] == 0


def test_the_adult_has_the_last_word(new_game):
    game = new_game(house=["one-joker"])
    game.post("corrections", action="accept", table="R1 J J")
    assert (game.racks, game.get()["to_play"]) == ([6, 9], 1)
    dispute = game.get("/history/1")
    assert (dispute["status"], dispute["reason"]) == ("invalid", "too_many_jokers")
    assert dispute["notes"] == ["House rule, not on the rule sheet: Only one joker in a set."]
    assert game.turn("R1 J J | B1 B2 B3")["status"] == "valid"

    assert game.post("corrections", action="give_turn", seat=1)["to_play"] == 1
    assert game.post("corrections", action="recount_pile", tiles=5)["pile"] == 5
    game.post("corrections", action="recount", seat=0, tiles=0)
    assert game.post("corrections", action="confirm_end")["confirmed"]
    carried_on = game.post("corrections", action="recount", seat=0, tiles=2)
    assert (carried_on["winners"], carried_on["confirmed"]) == ([], False)

    kinds = [entry["kind"] for entry in game.get("/history")["history"]]
    assert kinds[:4] == ["table_accepted", "played", "turn_given", "pile_recounted"]
    assert all(game.get(f"/history/{n + 1}")["message"] for n in range(len(kinds)))
    assert game.post("undo", keep=0)["table"] == ""
    assert game.racks == [9, 9]


def test_playing_again_starts_one_game(new_game, client):
    game = under_way(new_game, "R1 R2 R3", rules="classic", pictures=["owl", "cat"])
    again = game.post("again")["id"]
    assert game.post("again")["id"] == game.get()["next"] == again
    state = client.get(f"/api/games/{again}").json
    assert state["players"][1] == {"name": "Ben", "tiles": 14, "opened": False, "picture": "cat"}
    assert (state["to_play"], state["table"]) == (1, "")
    assert [one["id"] for one in client.get("/api/games").json["games"]] == [again, game.id]
    assert client.delete(f"/api/games/{again}").status_code == 204
    assert game.get()["next"] is None


def test_many_devices_sending_one_turn_record_it_once(new_game, server):
    games = [new_game(server), new_game(server)]

    def draw(game):
        return game.send("POST", f"{game.path}/turns", {"draw": True, "revision": 0})[0]

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(draw, games * 4)) == [200] * 2 + [409] * 6
    assert [game.racks for game in games] == [[10, 9]] * 2


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"players": None}, "missing_field"),
        ({"players": "Ana"}, "bad_field"),
        ({"players": ["Ana", 7]}, "bad_field"),
        ({"players": ["Ana"]}, "too_few_players"),
        ({"players": list("ABCDE")}, "too_many_players"),
        ({"players": list("ABCD"), "rules": "kids-small"}, "too_many_players"),
        *[
            ({"players": ["Ana", n]}, "bad_name")
            for n in ("", " \u200b", "x" * 41, "a\n", "a\ud800")
        ],
        ({"pictures": ["fox", "fox"]}, "bad_picture"),
        ({"first": 2}, "unknown_seat"),
        ({"rules": "chess"}, "unknown_rules"),
        ({"tiles": "never learned"}, "unknown_tiles"),
        ({"area": [[0, 0], [2, 0], [1, 1]]}, "bad_area"),
        ({"area": [[0, 0], [0.5, 0.5], [1, 1]]}, "bad_area"),
        ({"table": "R1 R2 R3"}, "missing_field"),
        ({"racks": [0, 9], "opened": [True, True]}, "bad_count"),
        ({"racks": [50, 50], "opened": [True, True]}, "more_than_box"),
    ],
)
def test_a_game_that_cannot_start(client, fields, error):
    response = client.post("/api/games", json={"players": ["Ana", "Ben"], **fields})
    assert (response.status_code, response.json["error"]) == (400, error)
    assert client.get("/api/games").json == {"games": []}


BAD_CHANGES = [
    ("turns", {}, 400, "missing_field"),
    ("turns", {"draw": False}, 400, "missing_field"),
    ("turns", {"draw": "yes"}, 400, "bad_field"),
    ("turns", {"table": "R1 banana"}, 400, "unknown_word"),
    ("turns", {"table": "R1 " * 301}, 400, "too_many_tiles"),
    ("turns", {"sets": sets("R1 " * 301)}, 400, "too_many_tiles"),
    ("turns", {"sets": [{}]}, 400, "missing_field"),
    ("turns", {"sets": sets("R1", outline=[[0, float("nan")]] * 4)}, 400, "bad_field"),
    ("turns", {"table": "R1 R2 R3", "ignore": ["R1 R2"]}, 400, "bad_field"),
    ("turns", {"table": "R1 R2 R3", "photo": b"%PDF-1.7"}, 400, "not_a_picture"),
    ("turns", {"draw": True, "revision": 5}, 409, "stale_revision"),
    ("turns", {"draw": True, "seat": 1}, 409, "not_your_turn"),
    ("turns", {"draw": True, "seat": -1}, 400, "unknown_seat"),
    ("undo", {}, 409, "nothing_to_undo"),
    ("undo", {"keep": 0}, 409, "nothing_to_undo"),
    ("corrections", {"action": "win"}, 400, "unknown_action"),
    ("corrections", {"action": "recount", "seat": 0, "tiles": 10**30}, 400, "bad_count"),
    ("corrections", {"action": "confirm_end"}, 409, "not_over"),
    ("area", {"area": "all"}, 400, "bad_area"),
    ("read", {}, 400, "missing_field"),
]


def test_bad_changes_change_nothing(new_game):
    game = new_game()
    before = game.get()
    for route, fields, status, error in BAD_CHANGES:
        assert game.post(route, status, **fields)["error"] == error
    assert game.get() == before


def test_an_unknown_game(app, client):
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("game.")]
    urls = app.url_map.bind("localhost")
    values = {"game_id": "'; --", "number": 1, "picture_id": 1}
    asked = [
        client.open(urls.build(rule.endpoint, values, method), method=method).status_code
        for rule in rules
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if "game_id" in rule.arguments
    ]
    assert len(asked) > 10
    assert set(asked) == {404}


def test_every_picture_is_drawn(client):
    page = client.get("/").text
    assert [name for name in ANIMALS + WORN if f'id="icon-animal-{name}"' not in page] == []


def test_as_many_games_are_listed_as_are_asked_for(client):
    for _game in range(53):
        client.post("/api/games", json={"players": ["Ana", "Ben"]})
    lists = (
        client.get(f"/api/games{q}").json for q in ("", "?most=52", "?most=500", f"?most={9**99}")
    )
    found = [(len(one["games"]), one.get("more", False)) for one in lists]
    assert found == [(50, True), (52, True), (53, False), (53, False)]


@pytest.mark.parametrize(
    "name",
    [
        "\u3164",
        "\u115f\u1160",
        "\uffa0",
        "\u2800 \u2800",
        "\u0301",
        "\ufe0f\u200d",
        "\u034f",
        "\u0903",
    ],
)
def test_a_name_that_cannot_be_seen_is_refused_everywhere(client, samples, name):
    seen = f"{name}e"
    assert client.post("/api/children", json={"name": seen}).status_code == 201
    with next(iter(samples.values()))["path"].open("rb") as photo:
        answers = [
            client.post("/api/games", json={"players": ["Ana", name]}),
            client.post("/api/children", json={"name": name}),
            client.post("/api/children/1", json={"name": name}),
            client.post("/api/boxes", data={"name": name, "photo": photo}),
        ]
    assert [answer.json["error"] for answer in answers] == ["bad_name"] * 4
