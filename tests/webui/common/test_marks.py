"""What is drawn on each set agrees with the verdict on the whole."""

import pytest

DRAW = """async (fields) => {
    const { post } = await import("/static/common/js/api.js");
    const { createBanner } = await import("/static/common/js/banner.js");
    const { markedSets, setView } = await import("/static/common/js/set.js");
    const [verdict, banner] = [await post("/api/check", fields), createBanner()];
    banner.show(verdict);
    const sets = markedSets(verdict).map((set) => setView(set));
    const main = document.querySelector("main");
    main.replaceChildren(banner.element, ...sets);
    return {
        sets: sets.map((set) => set.dataset.status),
        ticks: main.querySelectorAll(".badge[data-status=valid]").length,
        jokers: [...main.querySelectorAll(".other-face")].map((t) => t.dataset.ink + t.textContent),
    };
}"""
REFUSED = [
    ({"table": "R5 R6 R7 | R7 B7 G7 | R7 R8 R9 | B1 B2 B3"}, ["invalid"] * 3 + ["none"]),
    ({"table": "J J J"}, ["invalid"]),
    ({"table": "R2 R3 R4 | B1 B2 B3", "before": "R1 R2 R3 R4"}, ["none", "none"]),
    ({"table": "R1 R2 R3 R4", "before": "R1 R2 R3", "opened": False}, ["invalid"]),
]
JOKERS = [
    ({"table": "J R5 J"}, ["R4", "R6"]),
    ({"table": "R7 B7 J J"}, ["G7", "Y7"]),
    ({"table": "J R9 R10", "rules": "classic", "opened": False}, ["R11"]),
]


def test_one_wrong_set_leaves_the_others_their_ticks(client):
    sets = client.post("/api/check", json={"table": "R1 R2 R3 | B1 B2"}).json["sets"]
    assert [row.get("mark", row["status"]) for row in sets] == ["valid", "invalid"]


@pytest.mark.parametrize(("fields", "marks"), REFUSED)
def test_the_command_ticks_nothing_that_is_refused(rummy, client, fields, marks):
    assert [row["mark"] for row in client.post("/api/check", json=fields).json["sets"]] == marks
    turn = ["--before", fields["before"]] if "before" in fields else []
    output = rummy("check", fields["table"], *turn, *["--not-opened"] * ("opened" in fields)).output
    assert "✗" in output and "✓" not in output and "J =" not in output


def test_the_page(page):
    page.goto("/learn/rules")
    for fields, marks in REFUSED:
        drawn = [mark.replace("none", "unjudged") for mark in marks]
        assert page.evaluate(DRAW, fields) == {"sets": drawn, "ticks": 0, "jokers": []}
    for fields, jokers in JOKERS:
        assert page.evaluate(DRAW, fields)["jokers"] == jokers
