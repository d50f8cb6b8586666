from itertools import accumulate

import pytest

from engine import Reason, Rules, format_table, format_tiles, parse_table
from engine.play.events import Drew, Played, Settings
from engine.play.game import Game, start
from engine.teaching.review import review, share_out


def reviewed(*tables, mistakes=(), seat=0):
    """Two players take turns; `None` is a draw."""
    events = [
        Drew(turn % 2) if table is None else Played(turn % 2, parse_table(table))
        for turn, table in enumerate(tables)
    ]
    states = list(accumulate(events, Game.apply, initial=start(Settings(rules=Rules(), players=2))))
    return review(seat, events, states, mistakes)


@pytest.mark.parametrize(
    ("tables", "feat", "count", "skills"),
    [
        ((), "joined_in", 0, ""),
        ((None, "R1 R2 R3", None), "kept_looking", 2, ""),
        (("R1 B1 G1",), "group", 0, "groups opening"),
        (("R1 R2 R3", None, "R1 R2 R3 J"), "added", 0, "runs joker opening add"),
        (("R1 B1 G1 | Y1 Y2 Y3",), "big_move", 6, "groups runs opening"),
        (("R1 R2 R3 R4", None, "R1 R2 R3 | R4 B4 G4"), "borrowed", 0, "runs opening recombine"),
        (("R1 R2 R3 R4", None, "R1 R2 R3 | R3 R4 R5"), "split", 0, "runs opening split"),
        (
            ("Y1 Y2 Y3", "Y1 Y2 Y3 | R1 J R3", "Y1 Y2 Y3 | R1 R2 R3 | B5 B6 J"),
            "freed_joker",
            0,
            "runs opening free_joker",
        ),
    ],
)
def test_praise_is_true_of_this_player_alone(tables, feat, count, skills):
    found = reviewed(*tables)
    assert (found.praises[0].feat, found.praises[0].count) == (feat, count)
    assert " ".join(found.skills) == skills


def test_the_recap_names_the_best_move_and_the_lesson_that_fits():
    tables = ("R1 B1 G1", None, "R1 B1 G1 | Y1 Y2 Y3 Y4")
    assert reviewed(*tables).lesson == "joker"
    made = (Reason.TOO_SHORT, Reason.GAP, Reason.NOTHING_PLAYED, Reason.GAP)
    found = reviewed(*tables, mistakes=made)
    assert format_tiles(found.best.story.from_rack) == "Y1 Y2 Y3 Y4"
    assert found.mistakes == ((Reason.GAP, 2), (Reason.TOO_SHORT, 1))
    assert found.lesson == "runs"


@pytest.mark.parametrize(
    ("tables", "shown"),
    [
        ((None, None), [("kept_looking", "", ""), ("waited", "", "")]),
        (
            ("R1 B1 G1", "R1 B1 G1 | R5 B5 G5"),
            [("group", "R1 B1 G1", "R1 B1 G1"), ("laid", "R5 B5 G5", "R5 B5 G5")],
        ),
        (
            ("R1 R2 R3", "R1 R2 R3 R4 | R5 B5 J", "R1 R2 R3 R4 | R5 B5 J G5"),
            [("added", "R5 B5 J G5", "G5"), ("joker", "R5 B5 J", "R5 B5 J")],
        ),
    ],
)
def test_each_player_is_shown_another_feat_with_their_own_tiles(tables, shown):
    praises = share_out([reviewed(*tables, seat=seat) for seat in (0, 1)])
    assert [(one.feat, format_table(one.sets), format_tiles(one.own)) for one in praises] == shown
