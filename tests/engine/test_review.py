from itertools import accumulate

import pytest

from engine import Reason, Rules, format_tiles, parse_table
from engine.play.events import Drew, Played, Settings
from engine.play.game import Game, start
from engine.teaching.review import review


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
        (("R1 B1 G1",), "laid", 3, "groups opening"),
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
    assert (found.praise.feat, found.praise.count) == (feat, count)
    assert " ".join(found.skills) == skills


def test_the_recap_names_the_best_move_and_the_lesson_that_fits():
    tables = ("R1 B1 G1", None, "R1 B1 G1 | Y1 Y2 Y3 Y4")
    assert reviewed(*tables).lesson == "joker"
    made = (Reason.TOO_SHORT, Reason.GAP, Reason.NOTHING_PLAYED, Reason.GAP)
    found = reviewed(*tables, mistakes=made)
    assert format_tiles(found.best.story.from_rack) == "Y1 Y2 Y3 Y4"
    assert found.mistakes == ((Reason.GAP, 2), (Reason.TOO_SHORT, 1))
    assert found.lesson == "runs"
