"""A field whose name is nearly ours is heeded or refused; any other is ignored."""

import json

import pytest

STOLEN = {"table": "R3 R4 R5"}
BEFORE = "R3 R4 R5 R6"


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ({"Before": BEFORE}, "invalid"),
        ({" BEFORE ": BEFORE, "before": BEFORE}, "invalid"),
        ({"Before": BEFORE, "before": "R3 R4 R5"}, "“before” is given twice"),
        ({"befor": BEFORE}, "Do you mean “before”"),
        ({"tableBefore": BEFORE}, "Do you mean “before”"),
        ({"not_opened": True}, "Do you mean “opened”"),
        ({"not-opened": True}, "Do you mean “opened”"),
        ({"house rules": ["wrap"]}, "Do you mean “house”"),
        ({"rule": "classic"}, "Do you mean “rules”"),
        ({"id": 7, "title": "x", "label": 1, "files": [], "table_id": 2, "opened_at": 3}, "valid"),
        ({"rack": "R1", "": 0, "名前": 0}, "valid"),
    ],
)
def test_in_a_batch_and_in_a_request(rummy, client, fields, outcome):
    line = json.dumps(STOLEN | fields)
    printed = json.loads(rummy("check", "--batch", "-", input=line).stdout)
    for answer in (printed, client.post("/api/check", data=line).json):
        assert answer.get("status") == outcome or outcome in answer["message"]
        assert ("error" in answer) == ("“" in outcome)


def test_the_typed_lines_that_were_misread(rummy, shared):
    output = rummy("check", "--batch", shared / "faults" / "typed.jsonl").stdout
    first, second, *rest = map(json.loads, output.splitlines())
    assert (first, first["status"]) == (second, "invalid")
    assert [line["error"] for line in rest] == ["bad_field", "ambiguous_dash", "ambiguous_bullet"]
