"""Racks in a single photo."""

from random import Random

import pytest

from engine import Rules, format_table, parse_table, parse_tiles
from vision import Layout, Rack, SeenSet, SeenTile
from webui.referee.tables.hands import Look, look_of
from webui.referee.tables.racks import without_racks

HAND = "R1 G4 B9 Y2 R7 G10 B3"
UNCLEAR = "R3 R4 G9 R6 B1"


def row(text, left=0, top=0):
    def at(x):
        return ((x, top), (x + 50, top), (x + 50, top + 70), (x, top + 70))

    return SeenSet(
        tuple(SeenTile(tile, True, at(left + 50 * n)) for n, tile in enumerate(parse_tiles(text)))
    )


def shown(*rows, standing=(), table="", unclear=False):
    """Of a picture of 800 by 600 pixels."""
    layout, _ = without_racks(
        Layout(rows), (800, 600), standing, parse_table(table), unclear=unclear
    )
    return format_table([[one.tile for one in r.tiles] for r in layout.sets])


@pytest.mark.parametrize(
    "text",
    [
        "R2 B5 G9",
        "R2 B5 G9 Y1",
        "R1 R2 R3 R5 R6",
        "R7 R3 R5 R4 R6 B1",
        "R1 R2 R3 B8 G8 Y8 Y4 Y5 Y6 Y9",
        "R1 R2 R3 | B6 B7 | G2 G3",
    ],
)
def test_a_mistake_is_never_hidden(text):
    assert look_of(parse_table(text)) is Look.SETS


@pytest.mark.parametrize("order", [None, lambda t: (str(t.ink), t.number), lambda t: t.number])
@pytest.mark.parametrize("rules", [Rules(), Rules.preset("classic")], ids=["kids", "classic"])
def test_a_dealt_hand_is_hidden_however_it_is_sorted(rules, order):
    rng = Random(1)
    hands = [rng.sample(rules.box, rules.hand) for _ in range(100)]
    looks = [look_of([tuple(sorted(hand, key=order) if order else hand)]) for hand in hands]
    assert looks.count(Look.SETS) <= 2


def test_a_hand_with_gaps_in_it_is_one_rack():
    hand = row("R1 R5 R9"), row("B2 B7", 200), row("G3 Y8 Y1", 350)
    layout, racks = without_racks(Layout(hand), (800, 600))
    assert (layout.sets, len(racks)) == ((), 1)


def test_a_wrong_row_that_lies_flat_among_the_sets_is_never_hidden():
    rows = row("B1 B2 B3", 200, 150), row("R1 B2 G3 Y4 B5", 200, 250), row("Y5 Y6 Y7", 200, 350)
    assert shown(*rows, unclear=True) == "B1 B2 B3 | R1 B2 G3 Y4 B5 | Y5 Y6 Y7"


def test_the_tables_own_tiles_in_a_muddle_are_shown_but_a_pocketed_one_is_not():
    muddle = "R1 G7 R3 B7 R2 Y7"
    assert shown(row(muddle), table="R1 R2 R3 | B7 G7 Y7") == muddle
    assert shown(row("R2 R3", top=300), row(HAND), table="R1 R2 R3") == "R2 R3"


def test_what_is_unclear_is_hidden_only_if_that_is_asked_for():
    assert [shown(row(UNCLEAR), unclear=unclear) for unclear in (False, True)] == [UNCLEAR, ""]


def test_what_stands_is_hidden_even_if_it_is_a_set():
    rack = Rack(1, ((0, 490), (300, 490), (300, 600), (0, 600)), sure=True)
    assert shown(row("B1 B2 B3", top=200), row("G7 G8 G9", 50, 500), standing=[rack]) == "B1 B2 B3"
    assert shown(row("G7 G8 G9", 50, 500), standing=[rack], table="G7 G8 G9") == "G7 G8 G9"
