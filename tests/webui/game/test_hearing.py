"""Taps, their questions and their outcomes, through the routes. A, B and C play in that order."""

from io import BytesIO

import pytest
from PIL import Image

from webui.server.app import create_app


def jpeg():
    file = BytesIO()
    Image.new("RGB", (32, 24)).save(file, "JPEG")
    return file.getvalue()


def test_a_forgotten_draw_erases_nothing(abc):
    game = abc()
    game.tap("mine", "B4 B5 B6", seat=1)
    game.answer("Did A draw?", "Yes, drew a tile")
    assert game.turns == ["A drew a tile.", "B played 3 tiles."]
    assert (game.get()["table"], game.racks) == ("B4 B5 B6", [10, 6, 9])


def test_a_forgotten_pass_wins_nothing(abc):
    game = abc(racks=(4, 19, 19), rules="kids-small")
    game.post("corrections", action="give_turn", seat=2)
    game.tap("drew")
    game.tap("mine", "B4 B5 B6", seat=1)
    game.answer("Did B play all of these just now?", "Yes")
    game.answer("Did A pass?", "Yes, passed")
    assert (game.turns[-2:], game.get()["winners"]) == (["A passed.", "B played 3 tiles."], [])


def test_two_turns_stand_although_the_second_took_the_first_apart(abc):
    game = abc("R1 R2 R3 R4")
    game.tap("mine", "R2 R3 R4 R5 | R1 B1 G1", seat=1)
    game.answer("Did A draw?", "No, played tiles")
    assert game.get()["turn"] == 0
    game.answer("Tap the tiles that A played", tiles=[[0, 3]])
    assert game.turns == ["A played 1 tile.", "B played 2 tiles."]
    assert game.get("/history/1")["from_rack"] == ["R5"]
    assert (game.get()["table"], game.racks) == ("R2 R3 R4 R5 | R1 B1 G1", [8, 7, 9])


def test_a_skipped_turn_that_was_wrong_is_refused_to_its_own_player(abc):
    game = abc("R1 R2 R3")
    game.tap("mine", "R1 R2 R3 R4 R5", seat=1)
    game.answer("Did A draw?", "No, played tiles")
    game.answer("Tap the tiles that A played", tiles=[[0, 4]])
    refusal = game.answer("Did A play exactly these tiles?", "Yes")["refusal"]
    assert (refusal["seat"], refusal["verdict"]["reason"], game.turns) == (0, "gap", [])


class TestAPocketedJoker:
    @pytest.fixture
    def game(self, abc):
        game = abc("B6 B7 J")
        assert game.tap("mine", "B6 B7 B8", seat=0)["refusal"]["seat"] == 0
        game.post("refusal", action="hide")
        return game

    def test_a_draw_waits_until_the_table_is_back(self, game):
        assert game.tap("drew", "B6 B7 B8")["refusal"]["verdict"]["reason"] == "joker_taken"
        game.tap("drew")
        assert game.answer("First put the table back", "No")["refusal"]["seat"] == 0
        assert (game.turns, game.blamed) == ([], [0])
        game.tap("drew")
        game.answer("First put the table back", "Yes")
        assert game.turns == ["A drew a tile."]

    def test_once_it_is_back_nothing_is_asked(self, game):
        game.post("refusal", action="put_back")
        assert game.tap("drew")["to_play"] == 1

    @pytest.mark.parametrize(("who", "seat"), [("A", 0), ("We don't know", None)])
    def test_an_older_fault_is_not_laid_on_the_next_child(self, game, who, seat):
        game.tap("drew")
        game.answer("First put the table back", "Yes")  # it is not
        assert "refusal" not in game.tap("mine", "B6 B7 B8 | R1 R2 R3", seat=1)
        assert game.answer("Whose move was this?", who)["refusal"]["seat"] == seat
        assert game.blamed == [0, seat]
        game.tap("mine", "B6 B7 J | R1 R2 R3", seat=1)
        game.answer("Did B play all of these just now?", "Yes")
        assert game.turns == ["A drew a tile.", "B played 3 tiles."]


def test_refused_tiles_that_were_left_lying_do_not_go_to_the_next_child(abc):
    game = abc("R1 R2 R3", opened=(False, True, True))
    game.tap("mine", "R1 R2 R3 R4", seat=0)
    game.tap("mine", "R1 R2 R3 R4 R5", seat=1)
    game.answer("Did A draw?", "Yes, drew a tile")
    assert game.answer("Did A put the table back", "No")["refusal"]["seat"] == 0
    assert game.racks == [9, 9, 9]


@pytest.mark.parametrize("claim", ["out", "done"])
@pytest.mark.parametrize(("tiles", "opened"), [(1, True), (5, True), (5, False)])
def test_a_last_tile_after_a_forgotten_tap_asks_who_played(abc, claim, tiles, opened):
    game = abc("R1 R2 R3", racks=(tiles, 1, 9), opened=(opened, True, True))
    game.tap(claim, "R1 R2 R3 R4")
    game.answer("Who played these tiles?", "B")
    state = game.answer("Did A draw?", "Yes, drew a tile")
    assert (state["winners"], game.racks, game.blamed) == ([1], [tiles + 1, 0, 9], [])
    assert state["ending"]["kind"] == {"out": "won", "done": "rack_empty"}[claim]


def test_an_ordinary_turn_is_one_tap_and_can_be_given_to_another(abc):
    game = abc()
    assert game.tap("done", "R1 R2 R3")["to_play"] == 1
    assert game.post("corrections", action="reassign", seat=2)["to_play"] == 0
    assert game.turns == ["A drew a tile.", "B drew a tile.", "C played 3 tiles."]
    game.post("corrections", action="reassign", seat=0)
    assert (game.turns, game.racks) == (["A played 3 tiles."], [6, 9, 9])


def test_going_out_with_a_count_that_is_not_zero(abc):
    game = abc(racks=(9, 2, 9))
    game.tap("out", "")
    game.answer("Who is out?", "B")
    assert (
        game.answer("I count 2 tiles for B", "Yes, it is empty")["ending"]["message"] == "B wins!"
    )


@pytest.mark.parametrize("seats", [(0, 1), (1, 0)])
def test_recounts_in_any_order_leave_an_empty_pile_empty(new_game, seats):
    runs = " | ".join(" ".join(f"{ink}{n}" for n in range(1, 11)) for ink in "RBG")
    game = new_game(rules="kids-small", table=runs, racks=[5, 7], opened=[True, True])
    piles = [game.post("corrections", action="recount", seat=s, tiles=6)["pile"] for s in seats]
    assert (piles[-1], game.racks) == (0, [6, 6])


@pytest.mark.parametrize("played", ["next", "this"])
def test_playing_again_is_always_a_fresh_deal(abc, client, played):
    game = abc()
    earlier = game.post("again")["id"]
    client.post(f"/api/games/{earlier if played == 'next' else game.id}/turns", json={"draw": True})
    fresh = game.post("again")["id"]
    assert earlier != fresh == game.get()["next"]
    assert client.get(f"/api/games/{fresh}").json["turn"] == 0


@pytest.mark.parametrize(("whose", "racks", "drawn"), [("B", [9, 8, 9], 0), ("Pile", [9] * 3, 1)])
def test_an_accepted_table_asks_whose_its_new_tile_was(abc, whose, racks, drawn):
    game = abc("R1 R2 R3")
    pile = game.tap("allow_table", "R1 R2 R3 R4")["pile"]
    state = game.answer("Whose tile was this?", whose)
    assert (game.racks, state["pile"], state["to_play"]) == (racks, pile - drawn, 0)


@pytest.mark.parametrize(("racks", "word"), [((14, 14, 13), "draw one"), ((14, 14, 14), "pass")])
def test_nothing_played(abc, racks, word):
    game = abc(racks=racks, rules="kids-small")
    assert game.tap("done", "")["refusal"]["why"].endswith(f"or {word}.")
    assert game.turn("")["message"].endswith(f"or {word}.")
    assert game.blamed == []
    assert game.tap("drew")["turn"] == 1


def test_misreadings_are_asked_about_before_anyone_is_blamed(abc):
    game = abc("R4 R5 R6 | B7 G7 Y7")
    game.tap("done", "R3 R4 R5 R9 | B7 G7 | Y7", photo=jpeg())
    game.answer("Is this tile still there: red 6?", "Yes")
    game.answer("Do these tiles still lie as before?", "Yes")
    game.tap("drew", "R3 R4 R5 R6 | B7 G7 R7", photo=jpeg())
    game.answer("Is this tile still there: yellow 7?", "You read it wrong before")
    assert (game.get()["table"], game.racks) == ("R3 R4 R5 R6 | B7 G7 R7", [8, 10, 9])
    assert game.blamed == []


def test_classic_tiles_change_the_box_and_blame_nobody(new_game):
    game = new_game(house=["wrap"])
    game.tap("drew")
    game.tap("done", "K11 K12 K13", photo=jpeg())
    state = game.answer("These look like classic tiles", "Play with classic tiles")
    assert (state["options"]["rules"], state["options"]["house"]) == ("classic", ["wrap"])
    game.answer("Did Ben play all of these just now?", "Yes")
    assert (game.racks, game.blamed) == ([15, 11], [])
    assert game.post("box", rules="kids")["players"][0]["tiles"] == 10
    assert game.post("box", 400, rules="chess")["error"] == "unknown_rules"


def test_a_third_copy_is_doubted_first(abc):
    game = abc("R5 B5 G5 | R5 R6 R7")
    asked = game.tap("done", "R5 B5 G5 | R5 R6 R7 | R3 R4 R5", photo=jpeg())["question"]
    assert (asked["form"], asked["exhibits"][0]["only"]) == ("doubt", [2])
    game.answer("Help me look", table="R5 B5 G5 | R5 R6 R7 | R3 R4 R2")
    assert game.turns == ["A played 3 tiles."]


@pytest.mark.parametrize(
    ("appeal", "turn"),
    [
        ({"action": "ignore", "tile": "G9"}, "A played 3 tiles."),
        ({"action": "reread", "table": "R1 R2 R3 R4"}, "A played 4 tiles."),
        ({"action": "allow"}, "A grown-up allowed A's turn."),
    ],
)
def test_a_refusal_that_is_taken_back_leaves_the_history(abc, client, appeal, turn):
    game = abc()
    refusal = game.tap("mine", "R1 R2 R3 | G9", seat=0, photo=jpeg())["refusal"]
    assert refusal == game.get("/refused/1")
    assert refusal["strays"] == ["G9"]
    game.post("refusal", **appeal)
    assert (game.turns, game.blamed) == ([turn], [])
    assert client.get(game.get("/table")["preview"]["url"]).status_code == 200


def test_every_screen_sees_one_question_and_the_first_answer_counts(abc, client, tmp_path):
    game = abc()
    asked = game.tap("mine", "B4 B5 B6", seat=2, photo=jpeg())["question"]
    restarted = create_app(tmp_path / "data").test_client()
    assert restarted.get(game.path).json == game.get()
    first = restarted.post(f"{game.path}/answers", json={"question": asked["id"], "choice": "yes"})
    assert first.status_code == 200
    assert game.post("answers", 409, question=asked["id"], choice="no")["error"] == "stale_revision"
    game.answer("Did B draw?", choice="maybe", expect=400)
    game.answer("Did B draw?", "No, played tiles")
    picture = game.get()["question"]["exhibits"][0]["preview"]["url"]
    assert client.get(picture).status_code == 200
    assert "question" not in game.answer("Tap the tiles", choice="cancel")
    assert (game.turns, client.get(picture).status_code) == ([], 404)


def test_a_photo_is_read_where_it_is_judged(new_game, photo_of, area):
    game = new_game(area=area)
    state = game.tap("done", photo=photo_of("R1 R2 R3"))
    while "question" in state:
        sets = state["question"]["exhibits"][0]["sets"]
        state = game.answer("Help me look", table=" ".join(t["tile"] for t in sets[0]["tiles"]))
    assert state["table"] == "R1 R2 R3"


@pytest.mark.parametrize(
    ("route", "fields", "status", "error"),
    [
        ("taps", {"claim": "win", "table": ""}, 400, "bad_field"),
        ("taps", {"claim": "done"}, 400, "missing_field"),
        ("taps", {"claim": "mine", "table": ""}, 400, "missing_field"),
        ("taps", {"claim": "mine", "table": "", "seat": 3}, 400, "unknown_seat"),
        ("taps", {"claim": "drew", "revision": 7}, 409, "stale_revision"),
        ("taps", {"claim": "done", "live": True}, 409, "no_camera"),
        ("taps", {"claim": "done", "table": "", "photo": jpeg()}, 409, "no_tiles"),
        ("answers", {"question": "1", "choice": "yes"}, 409, "stale_revision"),
        ("refusal", {"action": "allow"}, 409, "stale_revision"),
        ("corrections", {"action": "reassign", "seat": 0}, 409, "not_a_turn"),
    ],
)
def test_bad_requests_change_nothing(abc, route, fields, status, error):
    game = abc("R1 R2 R3 | B1 B2 B3")
    assert game.post(route, status, **fields)["error"] == error
    assert game.get()["revision"] == 0


@pytest.mark.parametrize(
    ("table", "rack", "fields", "played", "instead"),
    [
        ("R2 R3 R4 R5", "R6", {}, "R6", None),
        ("R2 R3 R4 | B1 B2", "B3 G9", {}, "B3", None),
        ("R2 R3 R4 | B1 B2 B3", "R5", {"opened": False}, "R5", None),
        ("R2 R3 R4 R5", "G9", {}, None, "No more tiles fit"),
        ("R2 R3 R4 | B1", "G9", {}, None, "Put the table back"),
        ("R2 R3 R4", "G9", {"pile": 0}, None, "You may pass"),
    ],
)
def test_a_hint_starts_from_the_table_as_it_lies(client, table, rack, fields, played, instead):
    asked = {"before": "R2 R3 R4", "table": table, "rack": rack, **fields}
    hinted = client.post("/api/hints", json=asked).json
    assert (hinted["simplest"] or {}).get("play") == played
    assert instead in hinted["instead"] if instead else "instead" not in hinted
