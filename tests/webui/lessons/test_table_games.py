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
    assert linked == {("Anna", 1), ("Bø", None), ("A", None), ("B", None), ("C", None)}
    asked = {"table": "", "rack": "R1 R2 R3", "player": "Ana", "child": 1}
    assert client.post("/api/hints", json=asked).json["error"] == "no_hints_left"


def profiles(client):
    """Each child's stickers, and how often each mistake was made and is due."""
    return [
        (one["stickers"], [(m["reason"], m["made"], m["due"]) for m in one["mistakes"]])
        for one in client.get("/api/children").json["children"]
    ]


def tally(client):
    """Wins and games before one more, which the guest wins."""
    players = {"players": ["Fox", "Owl", "Gran"], "first": 2}
    game = "/api/games/" + client.post("/api/games", json=players).json["id"]
    turn(client, game, table=WINNING)
    return [(one["wins"], one["games"] - 1) for one in keepsakes(client, game)[:2]]


EARNED, NOTHING = (["runs", "opening"], []), ([], [])


@pytest.mark.parametrize("asked", [True, False])
@pytest.mark.parametrize(
    ("route", "change", "fox", "owl", "counted"),
    [
        ("corrections", {"action": "by_hand"}, EARNED, NOTHING, [(1, 1), (0, 1)]),
        ("undo", {}, NOTHING, NOTHING, [(0, 0), (0, 0)]),
        ("corrections", {"action": "reassign", "seat": 1}, NOTHING, EARNED, [(0, 1), (1, 1)]),
        (
            "corrections",
            {"action": "recount", "seat": 0, "tiles": 1},
            NOTHING,
            NOTHING,
            [(0, 0)] * 2,
        ),
    ],
)
def test_a_win_follows_every_correction(client, game, asked, route, change, fox, owl, counted):
    turn(client, game, table=WINNING)
    if asked:
        keepsakes(client, game)
    assert client.post(f"{game}/{route}", json=change).status_code == 200
    assert (tally(client), profiles(client)) == (counted, [fox, owl])


def test_deleting_a_game_keeps_what_was_earned_in_it(client, game):
    try_a_gap(client, game, seat=0)
    turn(client, game, table=WINNING)
    client.delete(game)
    assert (tally(client)[0], profiles(client)[0]) == ((1, 1), (EARNED[0], [("gap", 1, 2)]))


def test_a_sticker_that_was_earned_twice_outlasts_one_undo(client, game):
    turn(client, game, table=WINNING)
    keepsakes(client, game)
    second = "/api/games/" + client.post("/api/games", json={"players": ["Fox", "Owl"]}).json["id"]
    turn(client, second, table=WINNING)
    assert keepsakes(client, second)[0]["stickers"] == []
    client.post(f"{game}/undo")
    assert profiles(client)[0] == EARNED


def test_a_change_to_an_old_game_is_noted_however_many_came_after(client, game):
    turn(client, game, table=WINNING)
    assert profiles(client)[0] == EARNED
    client.post(f"{game}/undo")
    for _game in range(25):
        client.post("/api/games", json={"players": ["Fox", "Owl"]})
    assert profiles(client)[0] == NOTHING


@pytest.mark.parametrize(
    ("route", "change", "owl"),
    [
        ("undo", {"keep": 0}, []),
        ("corrections", {"action": "withdraw"}, []),
        ("corrections", {"action": "reassign", "seat": 1}, [("gap", 1, 2)]),
    ],
)
def test_a_mistake_follows_every_correction(client, game, route, change, owl):
    for _seat in range(3):
        turn(client, game, draw=True)
    try_a_gap(client, game, seat=0)
    turn(client, game, table="R1 R2 R3")
    assert profiles(client)[0][1] == [("gap", 1, 2)]
    client.post(f"{game}/{route}", json=change)
    assert [mistakes for _stickers, mistakes in profiles(client)] == [[], owl]


def test_a_withdrawn_mistake_does_not_bring_a_mastered_one_round_again(client, game):
    task = {"lesson": "runs", "kind": "make", "seed": 7, "child": 1}
    client.post("/api/lessons/answers", json=task | {"table": "B6 B7 B9"})
    for _review in range(2):
        client.application.extensions["children"].note_review(1, "gap")
    try_a_gap(client, game, seat=0)
    assert profiles(client)[0][1] == [("gap", 2, 2)]
    client.post(f"{game}/corrections", json={"action": "withdraw"})
    assert profiles(client)[0][1] == [("gap", 1, 0)]


@pytest.mark.parametrize("whose", [{}, {"ends_turn": False, "rack": 0}])
def test_tiles_that_an_adult_allowed_were_played_but_earn_no_sticker(client, game, whose):
    table = "R1 R2 R3 | B1 B2 B3 | G1 G2 G4"
    client.post(f"{game}/corrections", json={"action": "accept", "table": table, **whose})
    fox = keepsakes(client, game)[0]
    assert (fox["praise"], fox["recap"]["best"]) == ("You played 9 tiles in one go!", "9 tiles")
    assert fox["stickers"] == []


def test_a_child_who_is_renamed_in_mid_game_has_the_new_name_everywhere(client, game):
    turn(client, game, draw=True, table="")
    newer = client.post("/api/games", json={"players": ["A", "B"]}).json["id"]
    before = client.get(game).json["revision"]
    client.post("/api/children/1", json={"name": "Zoë"})
    state = client.get(game).json
    assert (state["players"][0]["name"], state["last"]["message"][:3]) == ("Zoë", "Zoë")
    assert state["revision"] > before
    assert client.get("/api/games").json["games"][0]["id"] == newer
