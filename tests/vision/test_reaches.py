"""Arms, shadows and the pile, on a drawn table. No tile lies face up, so nothing needs reading."""

import math
from collections import Counter
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from engine import JOKER, parse_tiles
from vision import Doubt, Layout, Photo, Pile, Reach, SeenSet, SeenTile, Watcher
from vision._watch.foreground import FAINTEST, Field, Peek, solid
from vision._watch.hands import Hands
from vision._watch.lending import lent
from vision._watch.tables import Tables
from vision._watch.tiles import combine, shifted

SKIN = (110, 150, 205)
SLEEVES = {"red": (40, 40, 170), "grey": (95, 100, 105), "bare": SKIN}
LEFT, TOP = (-150, 200), (420, -150)
PILE = [(470, 130), (520, 135), (475, 200), (525, 205)]


def table(backs=PILE):
    pixels = np.full((360, 640, 3), (150, 160, 165), np.uint8)
    for x, y in backs:
        cv2.rectangle(pixels, (x - 12, y - 16), (x + 12, y + 16), (110, 180, 220), -1)
    return pixels


def arm(pixels, seat, to, share, sleeve="red"):
    hand, cuff = (
        np.add(seat, np.subtract(to, seat) * part * share).astype(int) for part in (1, 0.8)
    )
    pixels = cv2.line(pixels.copy(), seat, hand.tolist(), SKIN, 42)
    cv2.circle(pixels, hand.tolist(), 28, SKIN, -1)
    return cv2.line(pixels, seat, cuff.tolist(), SLEEVES[sleeve], 52)


def reach(before, after, seat, to, sleeve="red"):
    way = [0.3, 0.5, 0.7, 0.9, 1, 1]
    coming = [arm(before, seat, to, share, sleeve) for share in way]
    return coming + [arm(after, seat, to, share, sleeve) for share in way[::-1]]


def sights(frames, read=lambda _photo: Layout(()), fps=10, watcher=None, start=0):
    watcher, photos = watcher or Watcher(), map(Photo.from_pixels, frames)
    return [watcher.see(photo, start + n / fps, read) for n, photo in enumerate(photos)]


def changes(frames):
    seen = sights([table()] * 6 + frames + frames[-1:] * 8)
    return [change for sight in seen for change in sight.changes if not change.turned]


def bearing(start, end):
    return math.atan2(end[1] - start[1], end[0] - start[0])


@pytest.mark.parametrize(
    ("seat", "sleeve", "after", "sign"),
    [
        (LEFT, "red", PILE[1:], Pile.SMALLER),
        (TOP, "grey", PILE[1:], Pile.SMALLER),
        ((100, -150), "grey", [(435, 150), *PILE[1:]], Pile.SHIFTED),
        (LEFT, "red", PILE, Pile.ELSEWHERE),
    ],
)
def test_an_arm_points_back_at_its_seat_and_the_pile_shows_what_it_did(seat, sleeve, after, sign):
    (change,) = changes([*reach(table(), table(after), seat, PILE[0], sleeve), table(after)])
    (seen,) = change.reaches
    assert bearing(seen.hand, seen.root) == pytest.approx(bearing(PILE[0], seat), abs=0.15)
    assert change.pile is sign


def test_arms_that_overlap_in_time_each_get_their_own_tile():
    one, two = table(PILE[:2] + PILE[3:]), table([PILE[0], PILE[3]])
    first = reach(table(), one, LEFT, PILE[2])
    first[-3:] = [arm(p, TOP, PILE[1], 0.3 + n / 10) for n, p in enumerate(first[-3:])]
    seen = changes([*first, *reach(one, two, TOP, PILE[1])[2:], two])
    assert [change.pile for change in seen] == [Pile.SMALLER] * 2
    assert [change.reaches[0].root[1] < 60 for change in seen] == [False, True]


def test_two_like_arms_whose_paths_never_cross_are_two_reaches():
    def both(first, second):
        return arm(arm(table(), (-400, 120), (45, 120), first), (260, 500), (200, 130), second)

    firsts, seconds = [0.94, *[1] * 6, 0.94, *[0] * 7], [*[0] * 6, 0.7, 0.9, *[1] * 5, 0.8, 0.6]
    seen = changes([*map(both, firsts, seconds), table()])
    assert [change.reaches[0].hand[0] < 100 for change in seen] == [True, False]


def test_two_unlike_arms_that_pause_at_one_place_in_turn_are_two_reaches():
    first = reach(table(), table(), (420, -150), (300, 250))[:6]
    second = reach(table(), table(), (260, -150), (300, 250), "bare")[4:]
    both = [arm(first[3 - n], (260, -150), (300, 250), 0.5 + n / 6, "bare") for n in range(3)]
    seen = changes([*first, *first[-1:] * 4, *both, *second[:1] * 4, *second, table()])
    assert [change.reaches[0].root[0] > 300 for change in seen] == [True, False]


@pytest.mark.parametrize("sleeve", ["red", "bare"])
def test_two_unlike_arms_that_touch_in_one_frame_are_two_reaches(sleeve):
    first = reach(table(), table(), (420, -150), (300, 250), sleeve)[:6]
    second = reach(table(), table(), (160, -150), (250, 250), "grey")[4:]
    both = arm(first[-1], (160, -150), (250, 250), 1, "grey")
    seen = changes([*first, *first[-1:] * 4, both, *second[:1] * 4, *second, table()])
    assert [change.reaches[0].root[0] > 300 for change in seen] == [True, False]


def test_two_like_arms_from_one_side_that_pause_far_apart_are_two_reaches():
    first = reach(table(), table(), (-150, 150), (520, 280))[:6]
    second = reach(table(), table(), (-150, 230), (150, 200))[4:]
    both = [arm(first[3 - n], (-150, 230), (150, 200), 0.6 + n / 8) for n in range(3)]
    seen = changes([*first, *first[-1:] * 2, *both, *second[:1] * 2, *second, table()])
    assert [change.reaches[0].hand[0] > 300 for change in seen] == [True, False]


def test_a_back_is_no_joker_because_a_set_was_pushed_against_it():
    before, after = table([(312, 76), (368, 76)]), table([(312, 76), (336, 76)])
    back, face = row_at("J R1", 60).tiles
    lay = replace(face, outline=tuple((x + 30, y) for x, y in face.outline))
    for pixels, x in ((before, 368), (after, 336)):
        cv2.rectangle(pixels, (x - 13, 58), (x + 13, 94), (60, 60, 60), 3)

    def read(photo):
        moved = np.array_equal(photo.pixels, after)
        return Layout((SeenSet((replace(back, sure=False), face) if moved else (lay,)),))

    seen = sights([before] * 6 + reach(before, after, TOP, (345, 76)) + [after] * 30, read)
    assert [str(one.tile) for one in seen[-1].layout.sets[0].tiles] == ["R1"]


def test_a_hand_that_hovers_at_the_edge_is_one_reach_until_it_goes():
    frames = [arm(table(), (-400, 200), (38, 200), share) for share in (0.9, 0.95, *[1] * 30)]
    seen = sights([table()] * 6 + frames + frames[::-1][-2:] + [table()] * 8)
    assert [round(one.end - one.start) for sight in seen for one in sight.reaches] == [3]


def test_a_row_that_a_short_reach_lays_near_the_edge_is_no_arm():
    after = table([*PILE, (45, 100), (70, 100), (95, 100), (120, 100)])
    frames = [arm(table(), (-400, 100), (85, 100), share) for share in (0.9, 0.95, 1, 1)]
    frames += [arm(after, (-400, 160), (85, 125), share) for share in (1, 0.92, 0.84)]
    assert any(sight.reaches for sight in sights([table()] * 6 + frames + [after] * 5))


def test_a_shadow_in_the_shape_of_an_arm_is_nobody():
    shapes = reach(*[np.zeros((360, 640, 3), np.uint8)] * 2, LEFT, PILE[0])
    shades = (cv2.GaussianBlur(one.any(axis=2).astype(np.float32), (0, 0), 12) for one in shapes)
    assert (
        changes([*((table() * (1 - 0.4 * s[..., None])).astype(np.uint8) for s in shades), table()])
        == []
    )


def test_a_draw_before_the_table_first_rests_is_not_lost():
    after = table(PILE[1:])
    frames = [table(), *reach(table(), after, LEFT, PILE[0]), *[after] * 8]
    seen = sights(frames)
    assert [change.pile for sight in seen for change in sight.changes][1:] == [Pile.SMALLER]


@pytest.mark.parametrize(("y", "roots"), [(200, []), (310, [(150, 360)])])
def test_a_tile_far_from_the_last_hand_came_by_an_unseen_arm_and_over_an_edge_if_near(y, roots):
    laid = table([*PILE, (150, y)])
    joker = SeenTile(JOKER, True, ((138, y - 16), (162, y - 16), (162, y + 16), (138, y + 16)))
    frames = [*[table()] * 6, *reach(table(), table(), TOP, PILE[1]), *[table()] * 6, *[laid] * 40]

    def read(photo):
        return Layout((SeenSet((joker,)),) if photo.pixels is laid else ())

    seen = sights(frames, read)
    last = [change for sight in seen for change in sight.changes][-1]
    assert ([one.root for one in last.reaches], len(last.layout.sets)) == (roots, 1)
    assert all(one.faint for one in last.reaches)


def test_a_dull_arm_on_a_speckled_table_is_not_taken_for_something_that_has_gone():
    specks = cv2.resize(np.random.default_rng(1).integers(0, 2, (60, 107), np.uint8), (640, 360))
    top = cv2.subtract(table(), cv2.cvtColor(specks * 110, cv2.COLOR_GRAY2BGR))
    frames = [*[top] * 6, *reach(top, top, LEFT, (300, 180)), *[top] * 8]
    seen = sights(frames)
    assert [round(one.end - one.start) for sight in seen for one in sight.reaches] == [1]
    assert seen[-1].layout is not None


def test_of_two_hands_at_one_place_the_one_after_which_it_changed_took_the_tile():
    after = table(PILE[1:])
    second = reach(table(), after, TOP, (500, 130), "grey")
    seen = changes([*reach(table(), table(), LEFT, PILE[0]), *second, after])
    assert [change.pile is Pile.SMALLER for change in seen] == [False, True]


@pytest.mark.parametrize(("first", "muddled"), [((470, 130), True), ((200, 300), False)])
def test_a_tile_may_have_come_from_an_idle_hand_that_was_at_its_place_before(first, muddled):
    outline = ((458, 114), (482, 114), (482, 146), (458, 146))
    laid = Layout((SeenSet((SeenTile(JOKER, True, outline),)),))
    bare, after = table([]), table(PILE[:1])
    moving = [*reach(bare, bare, LEFT, first), *reach(bare, after, TOP, (490, 130), "grey")]

    def read(photo):
        return Layout(()) if np.array_equal(photo.pixels, bare) else laid

    seen = sights([bare] * 6 + moving + [after] * 8, read)
    made = [one for sight in seen for one in sight.changes if one.layout and one.reaches]
    assert [one.muddled for one in made] == [muddled]


def row_at(text, y):
    outlines = [((x, y), (x + 24, y), (x + 24, y + 32), (x, y + 32)) for x in range(300, 640, 26)]
    return SeenSet(tuple(map(SeenTile, parse_tiles(text), [True] * 13, outlines)))


def test_a_borrowed_tile_whose_twin_the_next_hand_lays_in_its_place_is_two_plays():
    run, group = row_at("R1 R2 R3 R4", 60), row_at("R4 B4 G4", 280)
    before, after = table([]), table([(312, 296), (338, 296), (364, 296)])
    first, second = (
        reach(before, after, LEFT, (338, 296)),
        reach(after, after, (700, 500), (395, 85)),
    )
    second[5:5] = second[5:6] * 4

    def read(photo):
        return Layout((run,) if np.array_equal(photo.pixels, before) else (run, group))

    seen = sights([before] * 6 + first + second + [after] * 8, read)
    made = [one for sight in seen for one in sight.changes if one.reaches]
    assert [[len(row.tiles) for row in one.layout.sets] for one in made] == [[3, 3], [4, 3]]
    assert all(one.muddled for one in made)
    # Or the second hand only pointed.
    assert made[1].layout in [layout for layout, _odds in made[0].otherwise]


def test_tiles_that_turn_up_far_from_the_only_hand_may_not_be_its_own():
    after = table([(312, 296), (338, 296), (364, 296)])

    def read(photo):
        return Layout((row_at("R4 B4 G4", 280),) if np.array_equal(photo.pixels, after) else ())

    def muddled(to):
        seen = sights([table([])] * 6 + reach(table([]), after, TOP, to) + [after] * 8, read)
        return [one.muddled for sight in seen for one in sight.changes if one.reaches]

    assert (muddled((338, 280)), muddled((338, 170))) == ([False], [True])


def test_one_stray_reading_does_not_turn_an_untouched_tile_into_another():
    right, stray = (Layout((row_at(text, 60),)) for text in ("R5 B5 G5", "R3 B5 G5"))
    readings = iter([right] * 2 + [stray] + [right] * 9)
    frames = [*[table()] * 6, *reach(table(), table(), LEFT, (200, 300)), *[table()] * 8]
    seen = sights(frames, lambda _photo: next(readings))
    assert {str(one.layout.sets[0].tiles[0].tile) for one in seen if one.layout} == {"R5"}


def settled(watcher, layout, start):
    """What is seen of a picture that never changes, after a hand has passed over it."""
    frames = [*[table()] * 6, *reach(table(), table(), LEFT, (200, 300)), *[table()] * 20]
    return sights(frames, lambda _photo: layout, watcher=watcher, start=start)


def test_a_tile_stays_what_it_was_in_the_very_same_picture_until_the_reader_is_another():
    five, three = (Layout((row_at(text, 60),)) for text in ("R5 B5 G5", "R3 B5 G5"))
    watcher = Watcher()
    settled(watcher, five, 0)
    assert str(settled(watcher, three, 4)[-1].layout.sets[0].tiles[0].tile) == "R5"
    watcher.look_again()
    assert str(settled(watcher, three, 8)[-1].layout.sets[0].tiles[0].tile) == "R3"


@pytest.mark.parametrize(("cut", "tiles"), [(False, [4]), (True, [])])
def test_a_tile_that_lay_there_all_along_is_no_hands_doing_and_must_be_whole(cut, tiles):
    *three, fourth = row_at("R1 R2 R3 R4", 60).tiles
    watcher, more = Watcher(), SeenSet((*three, replace(fourth, cut=cut)))
    settled(watcher, Layout((SeenSet(tuple(three)),)), 0)
    seen = [one for sight in settled(watcher, Layout((more,)), 4) for one in sight.changes]
    made = [one for one in seen if one.layout]
    assert [len(one.layout.sets[0].tiles) for one in made] == tiles
    assert all(one.reread and not one.reaches for one in made)


def test_an_arm_that_goes_on_out_of_the_picture_points_back_at_where_it_came_from():
    (change,) = changes([*reach(table(), table(), LEFT, (760, 320)), table()])
    (seen,) = change.reaches
    assert (change.pile, seen.root[0] < seen.hand[0]) == (Pile.BEYOND, True)


def test_an_arm_that_holds_still_for_long_is_one_reach():
    frames = reach(table(), table(PILE[1:]), LEFT, PILE[0])
    (change,) = changes([*frames[:6], *frames[5:6] * 25, *frames[6:], table(PILE[1:])])
    assert change.pile is Pile.SMALLER


@pytest.mark.parametrize(("fps", "patchy"), [(10, False), (1.25, True)])
def test_a_reach_is_seen_in_few_frames_and_those_are_said_to_be_few(fps, patchy):
    after, step = table(PILE[1:]), round(10 / fps)
    frames = [*[table()] * 30, *reach(table(), after, LEFT, PILE[0]), *[after] * 30]
    *_, change = (one for sight in sights(frames[3::step], fps=fps) for one in sight.changes)
    assert (change.pile, len(change.reaches), change.patchy) == (Pile.SMALLER, 1, patchy)


def test_a_head_that_sways_before_anybody_is_known_to_sit_there_is_no_reach():
    sway = [*range(0, 60, 4), *range(60, -1, -4)]
    heads = [cv2.circle(table(), (200 + by, 400 - by), 130, (30, 40, 60), -1) for by in sway]
    seen = sights(heads[:1] * 6 + heads + heads[:1] * 12)
    assert [reach for sight in seen for reach in sight.reaches]
    assert not [one for sight in seen for one in sight.changes if one.reaches]


def test_tiles_beyond_a_sleeve_are_laid_by_its_hand_which_has_the_tables_colour():
    after = table([(412, 296), (438, 296), (464, 296)])

    def sleeve(pixels, share):
        return cv2.line(
            pixels.copy(), (-150, 296), (int(390 * share) - 150, 296), (40, 40, 170), 52
        )

    def read(photo):
        row = row_at("R4 B4 G4", 280)
        moved = (replace(t, outline=tuple((x + 100, y) for x, y in t.outline)) for t in row.tiles)
        return Layout((SeenSet(tuple(moved)),) if np.array_equal(photo.pixels, after) else ())

    way = [0.5, 0.7, 0.9, 1, 1]
    frames = [sleeve(table([]), one) for one in way] + [sleeve(after, one) for one in way[::-1]]
    seen = sights([table([])] * 6 + frames + [after] * 8, read)
    (change,) = (one for sight in seen for one in sight.changes if not one.turned)
    assert (len(change.reaches), len(change.layout.sets)) == (1, 1)


def test_half_of_a_tile_that_lies_there_does_not_become_another():
    row = row_at("R10 B10 G10", 60)
    (left, top), (right, _), (_, bottom), _ = row.tiles[1].outline
    middle = (left + right) / 2 - 4
    half = replace(
        row.tiles[1],
        tile=parse_tiles("B1")[0],
        outline=((left, top), (middle, top), (middle, bottom), (left, bottom)),
    )
    watcher, split = Watcher(), SeenSet((row.tiles[0], half, *row.tiles[1:]))
    settled(watcher, Layout((row,)), 0)
    (seen,) = settled(watcher, Layout((split,)), 4)[-1].layout.sets
    assert [str(one.tile) for one in seen.tiles] == ["R10", "B10", "G10"]


def test_a_row_that_is_pushed_along_is_read_once():
    before, after = (Layout((row_at(text, 60),)) for text in ("R2 R3 R4", "R1 R2 R3 R4"))
    watcher, readings = Watcher(), []
    settled(watcher, before, 0)
    frames = [*reach(table(), table(), LEFT, (312, 76)), *[table()] * 8]
    sights(frames, lambda _photo: readings.append(1) or after, watcher=watcher, start=3.8)
    assert len(readings) == 1


def test_a_tile_that_is_added_and_at_once_borrowed_is_the_first_hands_play():
    known, new = row_at("R1 R2 R3", 60), row_at("B4 R4 G4", 280)
    start = (0.0, 1.0, (390, 76), (390, 0), 0.05, ((390, 76, 0.5),))
    lay_there = Reach(0.9, 2.0, (392, 70), (388, 82), 0.4, ((392, 70, 1),), faint=True)

    def table_after(*reaches):
        ((layout, odds),) = lent(Hands(reaches, 28), 0, Layout((known,)), new.tiles, 28)
        return [str(one.tile) for one in layout.sets[0].tiles], odds > 1

    assert table_after(Reach(*start), lay_there) == (["R1", "R2", "R3", "R4"], True)
    assert table_after(Reach(*start)) == (["R1", "R2", "R3", "R4"], False)  # or it only pointed


def written(layout):
    return " | ".join(" ".join(str(one.tile) for one in row.tiles) for row in layout.sets)


def paused_at(*stops):
    return Reach(0, 1, stops[0][:2], (0, 0), 0.05, stops)


def test_a_tile_that_either_hand_was_at_has_both_tables_with_their_odds():
    hands = Hands([paused_at((364, 76, 0.5)), paused_at((300, 76, 0.5))], 28)
    tables = Tables(Layout(()), Layout((row_at("R1 R2 R3", 60),)), hands)
    assert written(tables.after(0)) == "R2 R3"
    ((layout, odds),) = tables.misdealt(1, 0)
    assert (written(layout), 0.1 < odds < 1) == ("R1 R2 R3", True)


def test_a_set_that_two_hands_borrow_from_loses_one_tile_after_the_other():
    run, first, second = (
        row_at("R1 R2 R3 R4 R5", 60),
        row_at("R5 B5 G5", 180),
        row_at("R4 B4 G4", 300),
    )
    hands = Hands([paused_at((338, 196, 0.5)), paused_at((338, 316, 0.5))], 28)
    tables = Tables(Layout((run,)), Layout((SeenSet(run.tiles[:3]), first, second)), hands)
    assert written(tables.after(0)) == "R1 R2 R3 R4 | R5 B5 G5"


def test_two_like_hands_that_take_turns_at_the_edge_are_two_reaches():
    def hand(y, share):
        return arm(table(), (-400, y), (70, y), share, "bare")

    way = [0.92, *[1] * 5, 0.9]
    seen = sights([table()] * 6 + [hand(y, n) for y in (150, 175) for n in way] + [table()] * 8)
    assert [one.hand[1] < 162 for sight in seen for one in sight.reaches] == [True, False]


def test_a_sleeve_in_the_tables_colour_shows_by_the_pattern_that_it_hides():
    grain = np.random.default_rng(1).normal(0, 16, (60, 107)).astype(np.float32)
    top = (table([]) + cv2.resize(grain, (640, 360))[..., None]).astype(np.uint8)
    sleeve = cv2.line(top.copy(), (-50, 180), (300, 180), (135, 144, 148), 60)
    was, now = (Peek(Photo.from_pixels(pixels)) for pixels in (top, sleeve))
    changed = Field(was, None).differs(was.planes, now.planes, FAINTEST)
    found = cv2.resize(solid(was.planes, now.planes, changed), (640, 360))
    assert found[160:200, :300].mean() > 0.7
    assert not found[:130].any()


def test_somebody_who_sways_a_little_does_not_keep_the_table_from_resting():
    heads = [cv2.circle(table(), (300, 420 - by), 130, (30, 40, 60), -1) for by in (0, 12, 24, 30)]
    watcher = Watcher()
    sights(heads[:1] * 6 + heads, watcher=watcher)
    assert not watcher.hands_at_work


def test_tiles_that_are_taken_back_before_the_table_rests_make_no_draw():
    tried = table([*PILE, (400, 250), (425, 250), (450, 250)])
    lays, takes = (reach(*pair, LEFT, (425, 250)) for pair in ((table(), tried), (tried, table())))
    flicker = [cv2.line(tried.copy(), (x, 20), (x, 60), (90, 96, 99), 40) for x in (150, 250) * 3]
    seen = changes([*lays, *flicker, *takes, table()])
    assert [change.pile for change in seen] == [Pile.UNTOUCHED] * 2


def test_a_cloth_that_passes_for_backs_here_and_there_is_no_pile():
    backs = tuple(((x, 290), (x + 24, 290), (x + 24, 322), (x, 322)) for x in (440, 600))
    layout = Layout((row_at("R1 R2 R3", 60),), backs=backs)
    frames = [*[table([])] * 6, *reach(table([]), table([]), LEFT, (760, 320)), *[table([])] * 8]
    seen = sights(frames, lambda _photo: layout)
    assert [one.pile for sight in seen for one in sight.changes if one.reaches] == [Pile.BEYOND]


def test_a_set_that_was_read_in_pieces_is_joined_once_it_is_plainly_one():
    row, watcher = row_at("B8 G8 J", 60), Watcher()
    pieces = (SeenSet(row.tiles[:2], Doubt.GAP), SeenSet(row.tiles[2:], Doubt.GAP))
    settled(watcher, Layout(pieces), 0)
    assert written(settled(watcher, Layout((row,)), 4)[-1].layout) == "B8 G8 J"


def test_an_unsure_tile_that_lies_half_on_a_sure_one_is_none():
    row, watcher = row_at("R7 B7 G7", 60), Watcher()
    astride = tuple((x - 14, y) for x, y in row.tiles[0].outline)
    more = SeenSet((SeenTile(parse_tiles("B1")[0], False, astride), *row.tiles))
    settled(watcher, Layout((row,)), 0)
    shaded = cv2.circle(table(), (292, 76), 12, (30, 40, 60), -1)
    frames = [*reach(table(), shaded, LEFT, (200, 300)), *[shaded] * 30]
    seen = sights(frames, lambda _photo: Layout((more,)), watcher=watcher, start=3.8)
    assert written(seen[-1].layout) == "R7 B7 G7"


def test_a_tile_that_turns_up_where_somebody_sits_may_have_lain_there_all_along():
    tables = Tables(Layout(()), Layout((row_at("R1", 300),)), Hands([paused_at((312, 316, 1))], 28))
    heads = [((x, 310), (x + 100, 310), (x + 100, 360), (x, 360)) for x in (320, 400)]
    assert [tables.beside_people(0, [head], 28) for head in heads] == [True, False]


def test_two_hands_that_pause_apart_and_then_meet_are_seen_in_few_frames():
    def two(left, right):
        return arm(arm(table(), (220, -150), left, 1), (380, -150), right, 1)

    hands = [two((220, 150), (380, 150))] * 2 + [two((275, 170), (325, 170))] * 3
    seen = sights([table()] * 6 + hands + [table()] * 9, fps=4)
    assert any(sight.reaches for sight in seen)


@pytest.mark.parametrize(("fps", "way"), [(10, [0.7, 0.85, 1, 1, 1, 1]), (4, [1, 1])])
def test_a_short_arm_that_draws_inside_a_play_area_is_no_head_and_no_lying_tile(fps, way):
    after, watcher = table(PILE[1:]), Watcher(((100, 60), (600, 60), (600, 330), (100, 330)))
    coming, going = ([arm(one, (480, -150), PILE[0], n) for n in way] for one in (table(), after))
    seen = sights([table()] * 6 + coming + going[::-1] + [after] * 10, fps=fps, watcher=watcher)
    assert [one.pile for sight in seen for one in sight.changes if one.reaches] == [Pile.SMALLER]


@pytest.mark.parametrize("seed", range(4))
def test_tables_between_random_hands_hold_no_tile_that_never_lay_there(seed):
    random, box = Random(seed), parse_tiles("R1 R2 R3 R4 B4 G4 J")

    def laid(grid):
        def tile(x, y):
            return SeenTile(grid[x, y], True, ((x, y), (x + 24, y), (x + 24, y + 32), (x, y + 32)))

        rows = ([tile(*at) for at in sorted(grid) if at[1] == y] for y in (0, 60, 120))
        return Layout(tuple(SeenSet(tuple(row)) for row in rows if row))

    def count(layout):
        return Counter(one.tile for row in layout.sets for one in row.tiles)

    places = [(x, y) for x in range(0, 156, 26) for y in (0, 60, 120)]
    for _ in range(40):
        grid = {at: random.choice(box) for at in random.sample(places, 10)}
        before, visited = laid(grid), random.sample(places, 4)
        for at in visited[: random.randint(1, 4)]:
            grid[at] = (
                grid.pop(random.choice(list(grid))) if random.random() < 0.4 else random.choice(box)
            )
        hands = Hands([paused_at((x + 12, y + 16, 0.5)) for x, y in visited], 28)
        tables, most = Tables(before, laid(grid), hands), count(before) + count(laid(grid))
        for number in tables.makers - {hands.nobody}:
            assert hands.reaches[number] in tables.rivals(number)
            others = [layout for layout, _odds in tables.misdealt(number, (number + 1) % 4)]
            assert all(count(layout) <= most for layout in [tables.after(number), *others])


def test_a_twin_that_fills_a_place_to_the_pixel_is_its_own_hands():
    run, group = row_at("R1 R2 R3 R4", 60), row_at("R4 B4 G4", 280)
    hands = Hands([paused_at((338, 296, 0.5)), paused_at((390, 76, 0.5))], 28)
    assert Tables(Layout((run,)), Layout((run, group)), hands).rivals(1) == (hands.reaches[1],)


def test_a_tile_that_lay_there_before_the_only_hand_paused_is_another_childs():
    laid = table([(312, 316), (338, 316), (364, 316)])
    for x in (312, 338, 364):
        cv2.putText(laid, "4", (x - 8, 324), 0, 0.8, (20, 20, 20), 2)

    def read(photo):
        return Layout((row_at("R4 B4 G4", 300),) if np.array_equal(photo.pixels, laid) else ())

    seen = sights([table([])] * 6 + reach(laid, laid, TOP, (340, 250)) + [laid] * 8, read)
    made, idle = (one for sight in seen for one in sight.changes if one.reaches)
    assert (made.reaches[0].root[1], made.muddled, idle.layout) == (360, True, None)


def test_a_head_is_known_to_be_one_although_an_arm_is_always_at_work():
    heads = [
        cv2.circle(table(), (200 + round(14 * math.sin(n / 4)), 420), 120, (30, 40, 60), -1)
        for n in range(60)
    ]
    frames = [arm(one, TOP, (440 + n % 2 * 6, 150), 1) for n, one in enumerate(heads)]
    seen = sights([heads[0]] * 6 + frames + heads[-1:] * 4)
    (people,) = (sight.people for sight in seen if sight.reaches)
    assert min(y for outline in people for _x, y in outline) > 280


def test_the_table_does_not_rest_while_a_child_takes_long_to_choose_from_the_pile():
    pile = [(600, 130), (600, 170), (570, 130)]
    backs = tuple(
        ((x - 12, y - 16), (x + 12, y - 16), (x + 12, y + 16), (x - 12, y + 16)) for x, y in pile
    )
    before, after = table(pile), table(pile[1:])
    frames = reach(before, after, (1000, 130), pile[0], "bare")
    frames = [*[before] * 6, *frames[:6], *frames[5:6] * 46, *frames[6:], *[after] * 8]
    seen = sights(frames, lambda _photo: Layout((), backs=backs))
    assert len([reach for sight in seen for reach in sight.reaches]) == 1


@pytest.mark.parametrize(("second", "sure"), [("R5 B5 G5", True), ("R5 B5 G6", False)])
def test_a_second_reading_of_a_faint_tile_may_clear_a_set_but_not_spoil_it(second, sure):
    *plain, faint = row_at("R5 B5 G5", 60).tiles
    watcher = Watcher()
    settled(watcher, Layout((SeenSet((*plain, replace(faint, sure=False))),)), 0)
    layout = settled(watcher, Layout((row_at(second, 60),)), 4)[-1].layout
    assert (written(layout), layout.sets[0].sure) == ("R5 B5 G5", sure)


@pytest.mark.parametrize(("late", "first"), [(True, "R1 R2 R3"), (False, "R1 R2 R3 R4")])
def test_of_two_hands_that_lay_twins_the_one_with_which_a_third_went_has_borrowed_it(late, first):
    run, far, near = row_at("R1 R2 R3 R4", 60), row_at("R4 B4 G4", 300), row_at("R4 B4 Y4", 200)
    reaches = [paused_at((338, 316, 0.5)), paused_at((338, 216, 0.5))]
    reaches[late] = replace(reaches[late], spared=((390, 76),) * 4)
    after = Layout((SeenSet(run.tiles[:3]), far, near))
    tables = Tables(Layout((run,)), after, Hands(reaches, 28))
    assert (written(tables.after(0)), tables.is_muddled(0)) == (f"{first} | R4 B4 G4", True)


@pytest.mark.parametrize(("taken", "reaches"), [(2, 2), (1, 1)])
def test_a_hand_at_the_edge_where_a_like_arm_then_comes_is_another_if_it_did_anything(
    taken, reaches
):
    pile = [(300, 30), (300, 190)]
    before, between, after = table(pile), table(pile[taken - 1 :]), table(pile[: 2 - taken])
    first = [arm(before, (300, -400), pile[0], share, "bare") for share in (0.92, *[1] * 7)]
    way = [0.8, 0.9, *[1] * 4]
    second = [arm(between, (310, -400), pile[1], share, "bare") for share in way]
    second += [arm(after, (310, -400), pile[1], share, "bare") for share in way[::-1]]
    seen = sights([before] * 6 + first + second + [after] * 8)
    assert len([one for sight in seen for one in sight.reaches]) == reaches


def test_a_try_is_taken_back_whole_although_one_of_its_tiles_is_laid_again():
    hands = Hands([paused_at((338, 76, 0.5)), paused_at((338, 316, 0.5))], 28)
    tables = Tables(Layout((row_at("Y9 Y10 G3", 60),)), Layout((row_at("G1 G2 G3", 300),)), hands)
    assert written(tables.after(0)) == ""


@pytest.mark.parametrize(
    ("scale", "other", "sure"), [(1, "B6", False), (2, "B6", True), (1, "B3", True)]
)
def test_a_tiny_tile_is_not_sure_if_its_runner_up_would_make_the_set_right(scale, other, sure):
    first, *rest = row_at("B8 B7 B8", 60).tiles
    tiles = [replace(first, alternatives=parse_tiles(other)), *rest]
    row = SeenSet(tuple(shifted(tile, scale * np.eye(2, 3)) for tile in tiles))
    assert [t.sure for t in combine([Layout((row,))]).sets[0].tiles] == [sure, True, True]
