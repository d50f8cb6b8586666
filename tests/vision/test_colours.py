"""What is told by colours: backs from a cloth, a push from a draw, and a tile from a speck."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from tests.vision.test_reaches import PILE, TOP, reach, row_at, sights, table

from engine import parse_tiles
from vision import Layout, Pile, SeenSet, SeenTile

ROW = row_at("R1 R2 R3", 280)
FACES = [(312, 296), (338, 296), (364, 296)]


def outline_at(x, y):
    return (x - 12, y - 16), (x + 12, y - 16), (x + 12, y + 16), (x - 12, y + 16)


def watched(before, after, hand, read):
    frames = [before] * 6 + reach(before, after, TOP, hand) + [after] * 20
    return sights(frames, read)


def test_a_patch_of_the_cloth_is_no_back():
    backs = tuple(outline_at(*place) for place in [*PILE, (100, 100)])
    seen = sights([table()] * 8, lambda _photo: Layout((), backs=backs))
    assert seen[-1].layout.backs == backs[:-1]


@pytest.mark.parametrize(("pushed_to", "sign"), [([], Pile.SMALLER), ([(456, 130)], Pile.PUSHED)])
def test_a_back_that_is_pushed_onto_the_bare_table_was_not_taken(pushed_to, sign):
    layout = Layout((ROW,), backs=tuple(outline_at(*place) for place in PILE))
    before, after = table(FACES + PILE), table(FACES + pushed_to + PILE[1:])
    seen = watched(before, after, PILE[0], lambda _photo: layout)
    assert [one.pile for sight in seen for one in sight.changes if one.reaches] == [sign]


def test_a_shadow_that_has_moved_far_from_the_pile_is_no_draw():
    layout = Layout((ROW,), backs=tuple(outline_at(*place) for place in PILE))
    before = table(FACES + PILE)
    after = before.copy()
    cv2.rectangle(before, (188, 134), (212, 166), (120, 128, 132), -1)
    seen = watched(before, after, (200, 150), lambda _photo: layout)
    assert [one.pile for sight in seen for one in sight.changes if one.reaches] == [Pile.ELSEWHERE]


@pytest.mark.parametrize(("there", "sets"), [([], 1), ([(100, 100)], 2)])
def test_a_tile_that_is_read_where_only_the_table_shows_is_none(there, sets):
    speck = SeenSet((SeenTile(parse_tiles("B7")[0], True, outline_at(100, 100)),))
    before = table(FACES + there)
    after = before.copy()
    seen = watched(
        before, after, (200, 200), lambda it: Layout((ROW, speck)[: 1 + (it.pixels is after)])
    )
    assert len(seen[-1].layout.sets) == sets


def test_the_halves_of_a_wide_ten_are_one_tile_that_is_not_sure():
    first, ten, last = row_at("R10 B10 G10", 280).tiles
    halves = [
        replace(ten, tile=tile, outline=outline_at(x, 296))
        for tile, x in zip(parse_tiles("B1 B10"), (333, 343), strict=True)
    ]
    seen = sights([table(FACES)] * 8, lambda _photo: Layout((SeenSet((first, *halves, last)),)))
    (row,) = seen[-1].layout.sets
    assert [(str(one.tile), one.sure) for one in row.tiles] == [
        ("R10", True),
        ("B10", False),
        ("G10", True),
    ]


def test_a_draw_shows_although_a_childs_shadow_has_moved_over_the_pile():
    pile = [(570, 130), (600, 135), (575, 200), (605, 205)]
    layout = Layout((ROW,), backs=tuple(outline_at(*place) for place in pile))
    shadow = cv2.circle(np.zeros((360, 640), np.float32), (660, 140), 90, 0.3, -1)
    light = 1 - cv2.GaussianBlur(shadow, (0, 0), 12)[..., None]
    after = (table(FACES + pile[1:]) * light).astype(np.uint8)
    seen = watched(table(FACES + pile), after, pile[0], lambda _photo: layout)
    assert [one.pile for sight in seen for one in sight.changes if one.reaches] == [Pile.SMALLER]
