"""A table that is swept, and a game that ends in passes or is finished early."""

import pytest

from engine.play.events import PileRecounted
from tests.webui.following.test_record import Table
from webui.referee.following import live
from webui.referee.following.passes import PASSES_AFTER
from webui.referee.game.views import game_answer
from webui.storage.games.records import Entry

SETS = ["R1 R2 R3 R4", "B7 G7 Y7", "Y1 Y2 Y3"]
WHOLE = " | ".join(SETS)


@pytest.fixture
def table(tmp_path, monkeypatch):
    """Each has laid a set, and Ana has drawn."""
    clock = [0]
    monkeypatch.setattr(live, "monotonic", lambda: clock[0])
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
