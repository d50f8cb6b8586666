"""The watcher with the real networks, on rendered tables whose frames are pasted together."""

from dataclasses import replace
from itertools import groupby

import cv2
import numpy as np
import pytest

from engine import format_table, parse_tiles
from training.render.videos import FPS, Arm, film, scripted_game
from vision import Activity, Advice, Layout, Photo, SeenSet, SeenTile, Sight, Watcher
from vision._watch.cover import patience
from vision._watch.differences import Glance
from vision._watch.memory import Comparison, Memory

TABLES = ["R1 R2 R3", "R1 R2 R3 R4 | B7 R7 G7", "R1 R2 R3 | B7 R7 G7", "R1 R2 R5 | B7 R7 G7"]


@pytest.fixture(scope="module")
def stills():
    return scripted_game(TABLES)


class Camera:
    """Shows a watcher pictures, and keeps the clock and what was reported."""

    def __init__(self, reader, area=None):
        self.watcher, self.seconds, self.reports, self.readings = Watcher(area), 0.0, [], 0
        self._reader, self._area = reader, area

    def read(self, photo):
        self.readings += 1
        return self._reader.read(photo, area=self._area)

    def show(self, pixels, frames=4, step=0.2, hurry=False):
        for _ in range(frames):
            self.seconds += step
            sight = self.watcher.see(
                Photo.from_pixels(pixels), self.seconds, self.read, hurry=hurry
            )
            if sight.changed:
                self.reports.append(text(sight.layout))
        return sight


@pytest.fixture
def camera(reader):
    return Camera(reader)


def text(layout):
    return format_table([[seen.tile for seen in row.tiles] for row in layout.sets])


def with_arm(still, seed):
    return Arm(np.random.default_rng(seed), still).over(still.pixels, 1)


def bumped(pixels):
    turn = cv2.getRotationMatrix2D((480, 360), 4, 1.03) + np.array([[0, 0, 45], [0, 0, -20]])
    return cv2.warpAffine(pixels, turn, (960, 720), borderMode=cv2.BORDER_REFLECT)


def test_each_table_is_reported_once_and_nothing_in_between(stills, camera):
    shown, waited = [], set()
    for frame in film(stills[:3], seed=2):
        sight = camera.show(frame.pixels, 1, 1 / FPS)
        shown += [frame.shows] * sight.changed
        waited.add(sight.activity)
    assert camera.reports == TABLES[:3]
    assert shown == [0, 1, 2]
    assert waited == set(Activity)
    assert camera.readings < camera.seconds * FPS / 6


@pytest.mark.parametrize("seed", range(4))
def test_a_hand_that_holds_still_never_takes_a_tile(stills, camera, seed):
    camera.show(stills[1].pixels)
    hand = with_arm(stills[1], seed)
    assert camera.show(hand, 5, step=60).activity is Activity.COVERED
    assert camera.show(hand, 1, hurry=True).activity is Activity.COVERED
    assert text(camera.show(stills[1].pixels).layout) == TABLES[1]
    assert camera.reports == [TABLES[1]]


def test_an_arm_in_nearly_the_tables_colour_is_waited_for(stills, camera):
    pixels = stills[1].pixels
    left, top = np.min(camera.show(pixels).layout.sets[0].tiles[0].outline, axis=0).astype(int)
    skin = np.median(pixels, axis=(0, 1)) * (0.88, 0.95, 1.08)
    arm = cv2.rectangle(pixels.copy(), (left - 8, 0), (left + 88, top + 125), skin.tolist(), -1)
    assert camera.show(arm, 8, step=1).activity is Activity.COVERED
    assert camera.reports == [TABLES[1]]


def test_a_thing_that_hides_no_tile_is_waited_for_but_may_stay_and_go(stills, camera):
    camera.show(stills[0].pixels)
    box = cv2.rectangle(stills[0].pixels.copy(), (600, 420), (960, 720), (150, 40, 120), -1)
    assert camera.show(box).activity is Activity.COVERED
    assert camera.show(box, 1, step=6).activity is Activity.STEADY
    assert camera.show(stills[0].pixels).activity is Activity.STEADY
    assert camera.reports == [TABLES[0]]


def test_lights_out_is_not_an_empty_table(stills, camera):
    camera.show(stills[1].pixels)
    dark = camera.show(np.full_like(stills[1].pixels, 4), step=60)
    assert (dark.activity, dark.advice) == (Activity.COVERED, (Advice.MORE_LIGHT,))
    assert camera.reports == [TABLES[1]]


def test_a_tile_swapped_in_its_very_place_is_noticed_with_no_hand_seen(stills, camera):
    for still in stills[2:]:
        camera.show(still.pixels)
    assert camera.reports == TABLES[2:]


def test_someone_fidgeting_at_the_rim_keeps_no_table_from_resting(stills, camera):
    for step in range(8):
        sleeve = cv2.circle(stills[0].pixels.copy(), (100 + 60 * step, 740), 60, (200, 60, 0), -1)
        camera.show(sleeve, 1)
    assert camera.reports == [TABLES[0]]


def test_a_tile_stays_under_the_head_of_somebody_who_sits_there_while_its_set_grows(stills, reader):
    watcher, pixels = Watcher(), stills[0].pixels
    first = watcher.replay(Photo.from_pixels(pixels), 0, reader.read, Sight(Activity.STEADY))
    right, bottom = np.max(first.layout.sets[0].tiles[0].outline, axis=0).astype(int).tolist()
    head = ((0, 0), (right, 0), (right, bottom + 30), (0, bottom + 30))
    seated = Sight(Activity.STEADY, people=(head,))
    for seconds, still in enumerate(stills[:2], 1):
        leaning = cv2.fillPoly(still.pixels.copy(), [np.array(head)], (150, 40, 120))
        sight = watcher.replay(Photo.from_pixels(leaning), seconds, reader.read, seated)
        assert sorted(text(sight.layout).split(" | ")) == sorted(TABLES[seconds - 1].split(" | "))


def test_a_head_that_sways_beside_a_tile_which_is_taken_is_no_arm_over_it(stills, reader):
    before, after = (Photo.from_pixels(still.pixels) for still in stills[1:3])
    memory = Memory(Glance(before, None), reader.read(before))
    taken = next(row for row in memory.layout.sets if len(row.tiles) == 4).tiles[-1]
    (left, top), (right, _) = np.min(taken.outline, 0), np.max(taken.outline, 0)
    head = ((left, 0), (right + 60, 0), (right + 60, top), (left, top))
    pixels = cv2.fillPoly(after.pixels.copy(), [np.array(head, np.int32)], (150, 40, 120))
    leaning = Photo.from_pixels(pixels)
    seen = Comparison(memory, Glance(leaning, None), reader.read(leaning))
    assert [patience(seen, people, hands_left=True) > 0 for people in ((), (head,))] == [
        True,
        False,
    ]


def test_nothing_outside_the_play_area_is_heeded(stills, reader):
    camera = Camera(reader, area=((0, 0), (960, 0), (960, 270), (0, 270)))
    for still in stills[2], stills[0], stills[2], stills[0]:
        camera.show(still.pixels, 1)
    assert camera.reports == ["R1 R2 R3"]


def test_a_correction_holds_while_the_tile_lies_there(stills, camera):
    first, second = camera.show(stills[2].pixels).layout.sets
    told = replace(first.tiles[1], tile=parse_tiles("Y2")[0], sure=True)
    overlooked = SeenTile(parse_tiles("Y7")[0], True, ())
    sets = [SeenSet((first.tiles[0], told, first.tiles[2])), SeenSet((*second.tiles, overlooked))]
    assert camera.watcher.correct(sets)

    camera.show(with_arm(stills[1], 1))
    assert text(camera.show(stills[2].pixels).layout) == "R1 Y2 R3 | B7 R7 G7 Y7"
    assert text(camera.show(bumped(stills[2].pixels)).layout) == "R1 Y2 R3 | B7 R7 G7 Y7"
    assert text(camera.show(bumped(stills[1].pixels)).layout) == "R1 Y2 R3 R4 | B7 R7 G7 Y7"

    camera.show(np.roll(stills[0].pixels, 260, axis=0), 6, step=5)
    assert camera.reports[-1] == "R1 R2 R3"


def test_an_overlooked_tile_is_not_kept_once_something_beside_its_set_has_moved(stills, camera):
    first, second = camera.show(stills[1].pixels).layout.sets
    camera.watcher.correct(
        [SeenSet((*first.tiles[:3], replace(first.tiles[3], outline=()))), second]
    )
    assert text(camera.show(stills[2].pixels).layout) == TABLES[2]


def test_what_was_called_no_tile_stays_none(stills, camera):
    first, second = camera.show(stills[1].pixels).layout.sets
    camera.watcher.correct([SeenSet(first.tiles[:3]), second])
    assert text(camera.show(bumped(stills[1].pixels)).layout) == TABLES[2]


def test_nothing_can_be_corrected_before_a_table_was_seen():
    assert not Watcher().correct([])


def test_outlines_follow_a_bumped_camera(stills, camera, reader):
    camera.show(stills[1].pixels)
    pixels = bumped(stills[1].pixels)
    layouts = camera.show(pixels).layout, reader.read(Photo.from_pixels(pixels))
    kept, read = (np.array([t.outline for row in one.sets for t in row.tiles]) for one in layouts)
    assert np.abs(kept - read).max() < 10
    assert camera.reports == [TABLES[1]]


def test_readings_that_disagree_are_outvoted_and_asked_about(stills, reader):
    frame = Photo.from_pixels(stills[0].pixels)
    right = reader.read(frame)
    one, two, three = right.sets[0].tiles
    wrong = Layout((SeenSet((one, replace(two, tile=three.tile), three)),))
    answers, watcher = iter([wrong, right, right]), Watcher()
    sights = [watcher.see(frame, step / 5, lambda _photo: next(answers)) for step in range(5)]
    assert [activity for activity, _ in groupby(s.activity for s in sights)] == ["moving", "steady"]
    voted = sights[-1].layout.sets[0].tiles[1]
    assert (voted.tile, voted.sure, voted.alternatives[0]) == (two.tile, False, three.tile)


def test_a_reader_that_is_busy_costs_only_that_frame(stills, camera):
    def busy(_photo):
        raise TimeoutError

    camera.show(stills[0].pixels, 1)
    with pytest.raises(TimeoutError):
        camera.watcher.see(Photo.from_pixels(stills[0].pixels), 1, busy)
    camera.seconds = 1
    assert text(camera.show(stills[0].pixels, 2).layout) == TABLES[0]


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (720, 960)])
def test_frames_of_any_size_may_follow_each_other(stills, camera, shape):
    camera.show(stills[0].pixels[:500], 1)
    blank = np.full((*shape, 3), 120, np.uint8)
    assert camera.show(blank, 5, step=1).layout.sets == ()
    assert camera.show(255 - blank // 4, 5, step=5).layout.sets == ()
