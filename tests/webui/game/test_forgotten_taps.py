"""Tables that hold more than one turn, and blame that is taken back. A, B and C play in turn."""

import pytest

DREW, PLAYED = "Yes, drew a tile", "No, played tiles"


def to_the_rack(state):
    return [one["message"] for one in state["refusal"]["verdict"]["put_back"] if one["to"] is None]


@pytest.mark.parametrize("claim", ["done", "drew", "out"])
@pytest.mark.parametrize("way_on", ["hide", "put_back"])
def test_a_mended_move_goes_to_the_child_who_was_named(abc, claim, way_on):
    game = abc()
    game.tap(claim, "R1 R2 R4")
    game.answer("Whose move was this?", "B")
    if claim == "drew":
        game.answer("Who drew a tile?", "B")
    assert game.answer("Did A draw?", DREW)["to_play"] == 1
    game.post("refusal", action=way_on)
    game.tap("done", "R1 R2 R3")
    assert (game.turns, game.blamed) == (["A drew a tile.", "B played 3 tiles."], [1])


@pytest.mark.parametrize(
    ("table", "picked", "steps"),
    [
        ("R1 R2 R3 R4 | G5 G6 G7 | B1 B5", [[0, 3]], ["blue 1", "blue 5"]),
        ("R1 R2 R3 R4 R9 | G5 G6 G7", [[0, 3]], ["red 9"]),
        ("R1 R2 R3 R4 | G5 G6", [[0, 3]], []),
    ],
)
def test_a_good_move_stays_when_the_wrong_one_after_it_is_put_back(abc, table, picked, steps):
    game = abc("R1 R2 R3 | G5 G6 G7")
    game.tap("mine", table, seat=1)
    game.answer("Whose move was this?", "B")
    game.answer("Did A draw?", PLAYED)
    state = game.answer("Tap the tiles that A played", tiles=picked)
    assert to_the_rack(state) == [f"Back on your rack: {tile}." for tile in steps]
    assert (state["table"], game.racks, game.blamed) == ("R1 R2 R3 R4 | G5 G6 G7", [8, 9, 9], [1])


@pytest.mark.parametrize("tap", [{"claim": "done"}, {"claim": "mine", "seat": 1}])
def test_a_good_move_after_a_wrong_one_is_not_given_to_the_child_who_mends(abc, tap):
    game = abc("R1 R2 R3")
    game.tap(table="R1 R2 R3 R5 | B1 B2 B3", **tap)
    game.answer("Whose move was this?", "A")
    game.answer("Did A play all of these just now?", "No")
    state = game.answer("Tap the tiles that A played", tiles=[[0, 3]])
    assert to_the_rack(state) == ["Back to whoever played it: red 5."]
    game.tap("mine", "R1 R2 R3 R4 | B1 B2 B3", seat=0)
    game.answer("Did A play all of these just now?", "No")
    game.answer("Who was the first", "A")
    game.answer("Tap the tiles that A played", tiles=[[0, 3]])
    game.answer("Who played next?", "B")
    game.answer("Tap the tiles that B played", tiles=[[1, 0], [1, 1], [1, 2]])
    assert (game.turns, game.blamed) == (["A played 1 tile.", "B played 3 tiles."], [0])


class TestADrawThatWasNotLookedAt:
    """A lays red 4 and forgets to tap. B draws, and taps the button with A's face."""

    @pytest.fixture
    def game(self, abc):
        game = abc("R1 R2 R3", opened=(True, False, True))
        game.tap("drew")
        return game

    @pytest.mark.parametrize("tap", [{"claim": "done"}, {"claim": "mine", "seat": 2}])
    @pytest.mark.parametrize("again", [False, True])
    def test_the_forgotten_tiles_go_to_no_later_child(self, game, tap, again):
        if again:  # the screen says that it is B's turn
            game.tap("drew")
        game.tap(table="R1 R2 R3 R4 R5", **tap)
        game.answer("play all of these just now?", "No")
        game.answer("Who was the first", "A")
        game.answer("Tap the tiles that A played", tiles=[[0, 3]])
        game.answer("Who played next?", "C")
        if again:
            game.answer("How many tiles does A have?", "8 tiles")
        assert game.turns == ["A played 1 tile.", "B drew a tile.", "C played 1 tile."]
        assert (game.racks, game.blamed) == ([8, 10, 8], [])

    def test_the_child_who_drew_is_not_blamed_for_them(self, game):
        game.tap("mine", "R1 R2 R3 R4", seat=1)
        game.answer("Did B play all of these just now?", "No")
        game.answer("Who was the first", "A")
        game.answer("How many tiles does A have?", "8 tiles")
        assert (game.turns, game.blamed) == (["A played 1 tile.", "B drew a tile."], [])


def test_a_pass_that_was_not_looked_at_crowns_nobody_unasked(new_game):
    game = new_game(rules="kids-small", table="", racks=[22, 20], opened=[True, True], first=1)
    game.tap("drew")
    assert game.tap("drew")["winners"] == []
    game.answer("Does the table still look like this?", "No, I will tap my own face")
    game.tap("mine", "R1 R2 R3", seat=1)
    game.answer("Did Ben play all of these just now?", "No")
    game.answer("Who was the first", "Ana")
    state = game.answer("Tap the tiles that Ana played", tiles=[[0, 0], [0, 1], [0, 2]])
    assert (state["winners"], game.racks, state["to_play"]) == ([], [19, 20], 0)


@pytest.mark.parametrize(
    "again",
    [{"claim": c} for c in ("done", "drew", "out")]
    + [{"claim": "mine", "seat": s} for s in range(3)],
)
@pytest.mark.parametrize("table", ["R1 R2 R3 R4", "R1 R2 R3 R5", "R1 R2"])
def test_a_refused_move_that_is_tapped_again_is_refused_again(abc, table, again):
    game = abc("R1 R2 R3", opened=(False, True, True))
    refusal = game.tap("mine", table, seat=0)["refusal"]
    game.post("refusal", action="hide")
    assert game.tap(table=table, **again)["refusal"] == refusal
    from_the_other_side = " ".join(reversed(table.split()))
    assert game.tap(table=from_the_other_side, **again)["refusal"] == refusal
    assert (game.turns, game.blamed) == ([], [0])


@pytest.mark.parametrize(
    ("did", "turns", "blamed"), [(DREW, [], [0]), (PLAYED, ["A played 1 tile."], [])]
)
def test_tiles_beside_a_draw_count_only_if_the_button_was_the_slip(abc, did, turns, blamed):
    game = abc("R1 R2 R3")
    game.tap("drew", "R1 R2 R3 R4")
    game.answer("Who drew a tile?", "A")
    game.tap("done", "R1 R2 R3 R4")
    game.answer("Did A draw?", did)
    assert (game.turns, game.blamed) == (turns, blamed)


class TestAReassignedTurn:
    @pytest.mark.parametrize(
        ("did", "first", "racks"),
        [
            (DREW, "A drew a tile.", [10, 6, 8]),
            ("No, was skipped", "A grown-up gave the turn to B.", [9, 6, 8]),
        ],
    )
    def test_no_draw_stays_that_nobody_confirmed(self, abc, did, first, racks):
        game = abc()
        game.tap("done", "R1 R2 R3")
        game.tap("done", "R1 R2 R3 R4")
        game.post("corrections", action="reassign", seat=1, number=1)
        assert [line.get("sure") for line in game.get("/history")["history"]] == [
            False,
            None,
            False,
        ]
        game.answer("Did A draw?", did)
        assert "question" not in game.answer("Who played these tiles?", "C")
        assert (game.turns, game.racks) == ([first, "B played 3 tiles.", "C played 1 tile."], racks)

    def test_giving_it_back_leaves_nothing_behind(self, abc):
        game = abc()
        for table in ("R1 R2 R3", "R1 R2 R3 R4"):
            game.turn(table)
        before = game.turns
        game.post("corrections", action="reassign", seat=2, number=1)
        game.post("corrections", action="reassign", seat=0, number=3)
        assert game.turns == before

    def test_a_second_answer_is_not_taken_for_the_next_question(self, abc):
        game = abc()
        game.tap("allow_turn", "R1 R2 R4")
        asked = game.post("corrections", action="reassign", seat=2)["question"]
        game.answer("Did A draw?", DREW)
        game.post("answers", 409, question=asked["id"], choice="yes")
        assert game.get()["question"]["message"] == "Did B draw?"

    def test_a_fault_that_came_of_the_wrong_name_goes(self, abc):
        game = abc(opened=(False,) * 3)
        game.tap("done", "R1 R2 R3")  # B's opening, after a draw that A forgot to tap
        game.tap("mine", "R1 R2 R3 R4", seat=1)
        assert game.blamed == [1]
        assert "refusal" not in game.post("corrections", action="reassign", seat=1)
        assert game.blamed == []


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_recounts_after_a_round_of_passes_name_one_winner_in_any_order(new_game, order):
    game = new_game(rules="kids-small", table="", racks=[20, 22], opened=[True, True])
    for _seat in order:
        game.turn(draw=True)
    for seat in order:
        state = game.post("corrections", action="recount", seat=seat, tiles=(22, 20)[seat])
    assert state["winners"] == [1]


def test_a_recount_takes_back_the_blame_for_a_wrong_count(abc):
    game = abc(racks=(2, 9, 9))
    assert game.tap("mine", "R1 R2 R3", seat=0)["refusal"]["seat"] == 0
    game.post("corrections", action="recount", seat=0, tiles=4)
    game.tap("mine", "R1 R2 R3", seat=0)
    assert (game.racks, game.blamed) == ([1, 9, 9], [])


class TestASlipInPickingTiles:
    """A laid red 4, and B opened with three blue tiles."""

    def pick(self, game, tiles):
        game.answer("Did A draw?", PLAYED)
        return game.answer("Tap the tiles that A played", tiles=tiles)

    @pytest.fixture(params=[[[1, 0]], [[1, 0], [1, 1], [1, 2]]], ids=["blames A", "blames B"])
    def game(self, abc, request):
        game = abc("R1 R2 R3", opened=(True, False, True))
        game.tap("mine", "R1 R2 R3 R4 | B1 B2 B3", seat=1)
        assert "refusal" not in self.pick(game, request.param)
        return game

    def test_it_is_asked_about_before_anyone_is_blamed(self, game):
        game.answer("Did A play exactly these tiles?", "No")
        self.pick(game, [[0, 3]])
        assert (game.racks, game.blamed) == ([8, 6, 9], [])

    def test_an_adult_can_still_take_the_blame_back(self, game):
        assert game.answer("Did A play exactly these tiles?", "Yes")["refusal"]
        assert "refusal" not in game.post("corrections", action="withdraw")
        assert game.blamed == []
        assert game.post("corrections", 409, action="withdraw")["error"] == "nothing_to_undo"


def test_laid_tiles_are_kept_for_every_screen_until_the_turn_ends(abc):
    game = abc("R1 R2 R3")
    assert game.post("laid", table="R1 R2 R3 R4")["laid"] == "R1 R2 R3 R4"
    assert game.post("again") and game.get()["table"] == "R1 R2 R3"
    game.tap("drew")
    game.answer("Who drew a tile?", "B")
    game.answer("Did A draw?", PLAYED)
    assert "laid" not in game.answer("Tap the tiles that A played", tiles=[[0, 3]])
    game.post("laid", table="")
    assert game.tap("mine", "", seat=2)["laid"] == ""
    assert "laid" not in game.post("refusal", action="put_back")


@pytest.mark.parametrize(
    ("route", "fields"), [("refusal", {"action": "allow"}), ("laid", {"table": ""})]
)
def test_a_game_that_a_recount_ended_takes_no_more_tiles(abc, route, fields):
    game = abc("R1 R2 R3")
    game.tap("mine", "R1 R2", seat=0)
    game.post("corrections", action="recount", seat=1, tiles=0)
    assert game.post(route, 409, **fields)["error"] == "game_over"
