from random import Random

import numpy as np
import pytest

from engine import Rules, format_table, parse_table, parse_tiles
from training.render.camera import Camera
from training.render.paint import to_bytes
from training.render.scenes import held_out_stage
from training.render.stage import Placed
from vision import Activity, Change, Layout, Photo, Reader, SeenSet, SeenTile, Sight
from webui.referee.hands import Look, look_of
from webui.referee.racks import Racks

HAND = "R1 G4 B9 Y2 R7 G10 B3"
UNCLEAR = "R3 R4 G9 R6 B1"


def row(text, left=0, top=0, height=70):
    def at(x):
        return ((x, top), (x + 50, top), (x + 50, top + height), (x, top + height))

    return SeenSet(
        tuple(SeenTile(tile, True, at(left + 50 * n)) for n, tile in enumerate(parse_tiles(text)))
    )


def shown(racks, *rows):
    return format_table([[one.tile for one in r.tiles] for r in racks.set_aside(Layout(rows)).sets])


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


def test_a_rack_stays_one_as_it_shrinks_to_a_set():
    racks, table = Racks(), row("B1 B2 B3", top=200)
    assert shown(racks, table, row("R7 R8 R9 G1 B5 Y2 G10")) == "B1 B2 B3"
    assert shown(racks, table, row("R7 R8 R9")) == "B1 B2 B3"
    assert [rack.sure for rack in racks.hidden] == [True]
    assert shown(racks, table, row("R7 R8 R9", top=400)) == "B1 B2 B3 | R7 R8 R9"


def test_a_hand_with_gaps_in_it_is_one_rack():
    racks = Racks()
    assert shown(racks, row("R1 R5 R9"), row("B2 B7", 200), row("G3 Y8 Y1", 350)) == ""
    assert len(racks.hidden) == 1


def test_a_set_that_a_bump_brings_to_a_racks_place_is_shown():
    racks = Racks()
    shown(racks, row(HAND), row("Y5 Y6 Y7", top=100))
    assert shown(racks, row(HAND, top=-100), row("Y5 Y6 Y7")) == "Y5 Y6 Y7"
    assert len(racks.hidden) == 1


def test_the_tables_own_tiles_in_a_muddle_are_shown_but_a_pocketed_one_is_not():
    muddle = "R1 G7 R3 B7 R2 Y7"
    assert shown(Racks(parse_table("R1 R2 R3 | B7 G7 Y7")), row(muddle)) == muddle
    assert shown(Racks(parse_table("R1 R2 R3")), row("R2 R3", top=200), row(HAND)) == "R2 R3"


@pytest.mark.parametrize("is_rack", [True, False])
def test_what_is_unclear_is_hidden_and_asked_about_once(is_rack):
    racks = Racks()
    assert shown(racks, row(UNCLEAR)) == ""
    (asked,) = racks.hidden
    assert not asked.sure
    racks.answer(asked.id, is_rack)
    assert shown(racks, row(f"{UNCLEAR} Y8")) == ("" if is_rack else f"{UNCLEAR} Y8")
    assert [rack.sure for rack in racks.hidden] == [True] * is_rack


def test_a_question_goes_when_the_row_is_put_right():
    racks = Racks()
    shown(racks, row(UNCLEAR))
    assert (shown(racks, row("R3 R4 R5 R6")), racks.hidden) == ("R3 R4 R5 R6", ())


@pytest.mark.parametrize(
    ("text", "height", "sure"),
    [
        ("R2 B5 G9", 100, [False]),
        ("R2 B5", 45, [False]),
        (UNCLEAR, 100, [True]),
        ("R2 B5 G9", 76, []),
        ("G7 G8 G9", 100, []),
    ],
)
def test_a_row_that_stands_is_suspected_unless_it_is_a_set(text, height, sure):
    racks, flat = Racks(), (row("B1 B2 B3"), row("Y5 Y6 Y7", top=100))
    assert (text in shown(racks, *flat, row(text, top=300, height=height))) == (not sure)
    assert [rack.sure for rack in racks.hidden] == sure


def test_a_short_hand_on_a_rendered_rack_is_asked_about():
    camera = Camera(960, 600, 56, tilt=np.radians(55), focal_length=1.6)
    stage = held_out_stage(np.random.default_rng(1), camera, 4)
    rows = {"R1 R2 R3": (-5, 0, 0), "B7 R7 G7": (1, -2, 0), "R2 B5 G9": (0, 3, 1.2)}
    things = [
        Placed(tile, x + 1.06 * place, y, lean=lean)
        for text, (x, y, lean) in rows.items()
        for place, tile in enumerate(parse_tiles(text))
    ]
    photo, racks = Photo(to_bytes(stage.shoot(things).picture), 960, 600), Racks()
    assert shown(racks, *Reader().read(photo).sets) == "B7 R7 G7 | R1 R2 R3"
    assert [rack.sure for rack in racks.hidden] == [False]


def test_a_guessed_table_cannot_borrow_a_tile_from_a_rack():
    layout = Layout((row("G1 G2 G3"), row(HAND, top=400)))
    guesses = tuple((Layout((row(text),)), 0.5) for text in ("G1 G2 G3 G4", "G1 G2"))
    sight = Sight(Activity.STEADY, layout, True, changes=(Change(1, otherwise=guesses),))
    photo = Photo.from_pixels(np.zeros((500, 500, 3), np.uint8))
    (change,) = Racks().out_of(sight, photo)[0].changes
    assert change.otherwise == guesses[1:]
