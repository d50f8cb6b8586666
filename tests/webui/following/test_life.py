"""A table that is swept, a box that shows itself late, and the ways in which a game ends."""

from dataclasses import replace

import pytest

from engine import parse_table
from engine.play.events import PileRecounted
from tests.webui.following.test_record import ARMS, Table
from vision import Activity, PileMoved, Sight, TilesMoved
from webui.referee.following.passes import PASSES_AFTER
from webui.referee.game.seeing import typed
from webui.referee.game.views import game_answer
from webui.referee.hosting.deal import Deal
from webui.storage.games.records import Entry

SETS = ["R1 R2 R3 R4", "B7 G7 Y7", "Y1 Y2 Y3"]
WHOLE = " | ".join(SETS)


@pytest.fixture
def table(tmp_path, clock):
    """Each has laid a set, and Ana has drawn."""
    table = Table(tmp_path, clock)
    for count, name in enumerate(["Ana", "Ben", "Cas"], 1):
        table.lays(name, " | ".join(SETS[:count]))
    table.draws("Ana")
    return table


def after(table, seconds):
    table.clock[0] += seconds
    return table.game.state(table.seen)


@pytest.mark.parametrize("mess", ["", "R1 | Y7", "R1 B7 | R2 R3 Y1 | R4 G7 | Y7 Y2 | Y3"])
def test_an_upset_table_is_built_again_and_nobody_is_blamed(table, mess):
    before = table.record.game
    table.lays("Cas", mess)
    assert (after(table, 20).upset, after(table, 0).nudge) == (True, None)
    table.draws("Ben")  # a fallen tile is fished out of the pile
    for name, count in ("Ana", 1), ("Cas", 2), ("Ben", 3):
        assert after(table, 0).upset
        table.lays(name, " | ".join(SETS[:count]))
    assert (after(table, 0).upset, table.record.game, table.record.refusals) == (False, before, ())
    table.draws("Ben")
    assert table.lines[-1] == (1, "drew")


def test_taking_two_sets_apart_is_no_upset(table):
    table.lays("Ben", "R1 R2 R3 R4 | B7 | G7 Y7 | Y1 Y2 | Y3")
    assert not after(table, 0).upset


def test_a_tap_at_a_swept_table_asks_nothing_and_blames_nobody(client):
    game = {"players": [*"AB"], "table": WHOLE, "racks": [5, 5], "opened": [True] * 2}
    path = f"/api/games/{client.post('/api/games', json=game).json['id']}"
    state = client.post(f"{path}/taps", json={"claim": "mine", "seat": 0, "table": "R1"}).json
    assert (state["upset"], state["refusal"]["seat"], "question" in state) == (True, None, False)
    state = client.post(f"{path}/refusal", json={"action": "put_back"}).json
    assert ("upset" in state, state["turn"]) == (False, 0)


def test_a_game_ends_in_passes_with_no_tap_unless_a_tile_is_laid_after_all(table):
    table.store.save(table.record.with_entry(Entry(PileRecounted(0))))
    assert after(table, 1).nudge is None
    for name in "Ben", "Cas", "Ana":
        assert after(table, PASSES_AFTER).nudge == f"{name}, can you play? If not, you pass."
    assert not table.record.game.winners
    after(table, PASSES_AFTER)
    assert game_answer(table.record).ending.message == "Ana, Ben and Cas share the win!"

    table.lays("Ben", f"{WHOLE} Y4")
    assert (after(table, 0).seat, table.record.game.winners) == (1, ())
    after(table, 4 * PASSES_AFTER)
    for lying in f"{WHOLE} Y4 | G1 R9", "":  # they show what was left, and tidy up
        table.lays("Cas", lying)
        after(table, 0)
        assert game_answer(table.record).ending.message == "Ben wins!"


def test_a_game_that_is_finished_early_stays_so_until_that_is_undone(client, app):
    game = {"players": [*"AB"], "table": "", "racks": [5, 3], "opened": [True] * 2}
    path = f"/api/games/{client.post('/api/games', json=game).json['id']}"
    client.post(f"{path}/corrections", json={"action": "finish"})
    stored = type(app.extensions["games"])(app.config["DATA_FOLDER"]).load(path.split("/")[-1])
    assert stored.game.winners == (1,)
    assert client.post(f"{path}/corrections", json={"action": "finish"}).status_code == 409
    assert client.post(f"{path}/undo").json["winners"] == []


def test_twins_choose_the_big_box_only_once_the_table_lies_still(tmp_path, clock):
    table, deal = Table(tmp_path, clock, backs=35, drawers=()), Deal(choose_box=True)

    def box():
        deal.state(table.store, table.record, table.game.followed)
        return table.record.game.rules.name

    table.draws("Ana")
    assert box() == "kids-small"
    table.lays("Ben", "R4 R5 R6 R7 | Y7 G7")
    twice = TilesMoved(clock[0] + 1, typed(parse_table("R4 R5 R6 R7 | Y7 G7 R7")).layout)
    moving = Sight(Activity.MOVING, observations=(twice,), since=twice.seconds)
    table.game.see(replace(table.seen, sight=moving), None)
    assert box() == "kids-small"
    table.lays("Ben", "R4 R5 R6 R7 | Y7 G7 R7")
    assert box() == "kids"


@pytest.mark.parametrize(("touching", "waits"), [(["Ben", "Cas"], True), ([], False)])
def test_a_child_who_is_probably_out_is_asked_sooner_than_one_who_just_may_be(
    tmp_path, clock, touching, waits
):
    """Ana stirs the pile. If the others then touch it, that was probably a round of draws."""
    table = Table(tmp_path, clock, racks=(2, 5, 5))
    for name in "Ana", *touching:
        table.sees(PileMoved(0, (ARMS[name],), 0, 0, table.backs, name == "Ana"))
    table.lays("Ana", "R1 R2 R3")
    assert (after(table, 5).nudge is None) == waits
    assert after(table, 11).nudge == "Ana, is your rack empty? Then tap the cup."
