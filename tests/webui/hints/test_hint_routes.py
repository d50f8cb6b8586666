import pytest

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
