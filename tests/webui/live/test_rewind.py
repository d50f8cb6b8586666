import pytest

from engine import Rules, format_table, parse_table
from webui.referee.game.seeing import typed
from webui.referee.live.live_table import Rest
from webui.referee.live.rewind import moment
from webui.storage.games.records import Picture, Snapshot
from webui.words.problems import Problem

GOOD = "R1 R2 R3 R4 | B7 G7 Y7"


def after(*tables, number=None):
    rests = [
        Rest(n, 0, typed(parse_table(table)).layout, Snapshot(Picture(n, 8, 6), b""))
        for n, table in enumerate(tables, 1)
    ]
    return moment(rests, Rules(), number, str)


def text(side):
    return format_table([[one.tile for one in row.tiles] for row in side.sets])


@pytest.mark.parametrize(
    ("tables", "before", "message"),
    [
        (["", GOOD], "", "Good move! You played 7 tiles."),
        ([GOOD, "R1 R2 R3 | B7 G7 Y7"], GOOD, "Tiles stay on the table. Put back red 4."),
        ([GOOD, "R1 R2 R3 | B7 G7 Y7", "R1 R2 R3 | B7 G7 Y7 J"], GOOD, "Put back red 4."),
        ([GOOD, "R1 R2 | R3 R4 | B7 G7 Y7", "R1 R2 J | R3 R4 R5 | B7 G7 Y7"], GOOD, "2 tiles."),
        ([GOOD, "R1 R2 R3 | B7 G7 Y7", GOOD], GOOD, "No tile has come or gone."),
        ([GOOD, "", "B1 B2 B3"], "", "Good move! You played 3 tiles."),
        (["R1 R2", "R1 R2 R3", "R1 R2 R3 R5"], "R1 R2 R3", "1 set needs fixing."),
    ],
)
def test_the_present_table_stands_beside_the_last_good_one(tables, before, message):
    now = after(*tables)
    assert (text(now.before), text(now.after)) == (before, tables[-1])
    assert now.message.endswith(message)


def test_a_stolen_tile_is_missed_but_a_cleared_table_is_not():
    assert after(GOOD, "R1 R2 R3 | B7 G7 Y7").gone == "The sets are right, but I cannot find red 4."
    assert after(GOOD, "B7 G7 Y7").gone == after(GOOD, "R1 R2 R4 | B7 G7 Y7").gone == ""


def test_the_slider_skips_sets_that_only_slid_about():
    tables = ("", GOOD, "B7 G7 Y7 | R1 R2 R3 R4", f"{GOOD} R7")
    assert after(*tables).numbers == (2, 4)
    assert text(after(*tables, number=2).after) == GOOD
    with pytest.raises(Problem, match="too long ago"):
        after(*tables, number=3)


def test_before_anything_has_changed():
    assert (after().after, after(GOOD).before, text(after(GOOD).after)) == (None, None, GOOD)
