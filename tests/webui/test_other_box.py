import json

import pytest


@pytest.mark.parametrize(
    ("table", "options", "inks"),
    [
        ("K1 K2 K3", {}, "RBYK"),
        ("R9 R10 R11", {"rules": "kids-small"}, "RBYK"),
        ("R9 R10 R11 | G1 G2 G3", {}, "RBGY"),
        ("K11 K12 K13", {"inks": "RBYK"}, "RBYK"),
        ("K1 K2 K3", {"inks": "RBYK"}, None),
        ("K1 K2 K3 | G1 G2 G3", {}, None),
        ("R14 R15 R16", {}, None),
        ("G1 G2 G3", {"rules": "classic"}, None),
    ],
)
def test_black_ink_or_an_eleven_looks_classic(client, table, options, inks):
    box = client.post("/api/check", json={"table": table, **options}).json.get("looks_like")
    assert (box and box["inks"]) == inks
    if box:
        assert client.post("/api/check", json={"table": table, **box}).json["status"] == "valid"


@pytest.mark.parametrize(("unsure", "classic"), [("K2 G3 K4", True), ("G2 K3 G4", False)])
def test_of_two_inks_in_doubt_the_rarer_was_misread(client, unsure, classic):
    sets = [{"tiles": [{"tile": tile, "sure": False} for tile in unsure.split()]}]
    assert ("looks_like" in client.post("/api/check", json={"sets": sets}).json) is classic


@pytest.mark.thorough
def test_real_classic_tables(client, shared):
    folder = shared / "photos" / "check"
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    tables = {name: label for name, label in labels.items() if label.get("sets")}
    assert tables
    with_racks = 0
    for name, label in tables.items():
        tiles = [one["tile"] for one in label["tiles"] if one["tile"] != "J"]
        classic = any(tile[0] == "K" or int(tile[1:]) > 10 for tile in tiles)
        with (folder / name).open("rb") as photo:
            reading = client.post("/api/read", data={"photo": photo, "racks": "likely"}).json
        assert ("looks_like" in reading) == classic, name
        with_racks += "racks" in reading
    assert with_racks <= 1  # none has a rack; this is the figure in docs/develop/figures.md
