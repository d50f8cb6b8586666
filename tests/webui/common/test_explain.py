"""The picture explanations, in Chromium."""

import pytest

from engine import Reason

DRAW = """async (fields) => {
    const { post } = await import("/static/common/js/api.js");
    const { setView } = await import("/static/common/js/set.js");
    const { turnView } = await import("/static/common/js/explain-turn.js");
    const verdict = fields.status ? fields : await post("/api/check", fields);
    const view = fields.before || fields.status ? turnView(verdict) : setView(verdict.sets[0]);
    document.querySelector("main").replaceChildren(view);
    const own = view.querySelector(".tiles") ?? view;
    return {
        reason: verdict.reason,
        moves: own.getAnimations({ subtree: true }).map((one) => one.animationName),
        row: [...own.querySelectorAll(":scope > .tile > b")].map((b) => b.textContent).join(" "),
    };
}"""

SETS = [
    ({"table": "B6 B7 B9"}, "open-up"),
    ({"table": "B6 B7"}, "drop-in"),
    ({"table": "R7 B7 R7"}, "wiggle"),
    ({"table": "R3 R4 R4 R5"}, "hop-twice"),
    ({"table": "R3 B4 R5"}, "turn-over"),
    ({"table": "Y9 Y10 Y1"}, "bump"),
    ({"table": "R2 B2 G2 Y2 J"}, "topple"),
    ({"table": "R2 J J", "house": ["one-joker"]}, "lift-out"),
    ({"table": "R2 B5 G9"}, "head-shake"),
    ({"table": "R9 R10 R11"}, "vanish"),
    ({"table": "R1 R2 R3 B8 G8 Y8"}, "open-up"),
    ({"table": "R3 J R5"}, "turn-over"),
]
TURNS = [
    {"table": "R2 R3 R4", "before": "R1 R2 R3 R4"},
    {"table": "R1 R2 R3", "before": "R1 R2 J"},
    {"table": "R1 R2 R3", "before": "R1 R2 R3"},
    {"table": "R1 R2 R3 R4", "before": "R1 R2 R3", "opened": False},
    {"table": "R1 R2 R3 | R3 B3 G3", "before": "R1 R2 R3", "rules": "kids-small"},
    *(
        {
            "status": "invalid",
            "reason": reason,
            "at": [[0, 0]],
            "sets": [{"tiles": [{"tile": "J"}]}],
        }
        for reason in ("more_than_rack", "table_changed")
    ),
]


def test_every_reason_moves_the_tiles(new_page):
    page = new_page(reduced_motion="no-preference")
    page.goto("/learn/rules")
    reasons = set()
    for fields, motion in [*SETS, *((fields, None) for fields in TURNS)]:
        drawn = page.evaluate(DRAW, fields)
        assert motion in drawn["moves"] if motion else drawn["moves"], fields
        reasons.add(drawn["reason"])
    assert reasons >= set(Reason)


def test_with_reduced_motion_nothing_moves_and_the_ghost_lies_in_its_place(page):
    page.goto("/learn/rules")
    for table, row in [
        ("B6 B7 B9", "6 7 8 9"),
        ("B9 B7 B6", "9 8 7 6"),
        ("B1 B2", "1 2 3"),
        ("B9 B10", "8 9 10"),
        ("B10 B9", "10 9 8"),
    ]:
        drawn = page.evaluate(DRAW, {"table": table})
        assert (drawn["moves"], drawn["row"]) == ([], row)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"table": "B6 B7 B9"}, "Try adding blue 8."),
        ({"table": "R2 R3 R4 R9"}, "Try it without red 9."),
        ({"table": "R2 B3 R4"}, "Try red 3 instead of blue 3."),
        ({"table": "R4 R5 | R3 B3 G3", "rules": "kids-small"}, "Try adding red 6."),
    ],
)
def test_the_smallest_fix_makes_a_set_with_a_tile_that_can_be_had(client, fields, words):
    fix = client.post("/api/check", json=fields).json["sets"][0]["fix"]
    assert fix["message"] == words
    mended = client.post("/api/check", json={"table": " ".join(fix["tiles"])}).json
    assert (mended["status"], mended["sets"][0].get("order")) == ("valid", None)
