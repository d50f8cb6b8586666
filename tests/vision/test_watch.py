"""The watcher with the real networks, on rendered tables whose frames are pasted together."""

from dataclasses import replace
from itertools import count

import cv2
import numpy as np
import pytest

from engine import format_table, parse_tiles
from training.render.camera import Camera as Lens
from training.render.paint import blur, to_bytes
from training.render.scenes import held_out_stage
from training.render.stage import Placed
from training.render.videos import FPS, Arm, Still, film, scripted_game
from vision import (
    REVISED_FOR,
    Activity,
    Advice,
    Layout,
    Photo,
    PileMoved,
    SeenSet,
    SeenTile,
    TilesMoved,
    Watcher,
)

TABLES = ["R1 R2 R3", "R1 R2 R3 R4 | B7 R7 G7", "R1 R2 R3 | B7 R7 G7", "R1 R2 R5 | B7 R7 G7"]
SLEEVE = (150, 40, 120)


@pytest.fixture(scope="module")
def stills():
    return scripted_game(TABLES)


class Camera:
    """Shows a watcher pictures, and keeps the clock and what was reported."""

    def __init__(self, reader, area=None):
        self.watcher, self.seconds, self.reports, self.readings = Watcher(area), 0.0, [], 0
        self._reader, self.log = reader, []

    @property
    def tables(self):
        return [text(one.layout) for one in self.log if isinstance(one, TilesMoved)]

    def read(self, photo):
        self.readings += 1
        return self._reader.read(photo)

    def show(self, pixels, frames=4, step=0.2, hurry=False):
        for _ in range(frames):
            self.seconds += step
            sight = self.watcher.see(
                Photo.from_pixels(pixels), self.seconds, self.read, hurry=hurry
            )
            self.log = [one for one in self.log if one.seconds < sight.since]
            self.log += sight.observations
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


@pytest.mark.parametrize("colour", [SLEEVE, (40, 40, 150), (40, 40, 40)])
def test_what_an_arm_hid_in_the_first_frames_has_lain_there_all_along(stills, camera, colour):
    pixels, row = stills[1].pixels, camera.read(Photo.from_pixels(stills[1].pixels)).sets[-1]
    _, top, _, height = cv2.boundingRect(np.int32([at for one in row.tiles for at in one.outline]))
    camera.show(cv2.rectangle(pixels.copy(), (0, top - 8), (960, top + height + 8), colour, -1))
    assert text(camera.show(pixels, 40).layout) == TABLES[1]
    assert camera.tables == [TABLES[1]]


def test_a_change_that_took_a_moment_is_never_told_as_a_rereading(stills, camera):
    camera.show(stills[0].pixels)
    camera.show(stills[1].pixels, 8)
    observer = camera.watcher._observer
    last = observer.scene.tracks.lying[-1]
    last.came = replace(last.came, seconds=(moved := last.came.seconds) + 0.2)
    for later in -1, 0.1:  # the second time, the last seconds to be told again begin within it
        observer.scene.view = replace(observer.scene.view, seconds=moved + REVISED_FOR + later)
        observer.scene.readings += 1
        assert not any(getattr(one, "reread", False) for one in observer.news()[1])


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


def test_a_thing_that_hides_no_tile_may_stay_and_go(stills, camera):
    camera.show(stills[0].pixels)
    box = cv2.rectangle(stills[0].pixels.copy(), (600, 420), (960, 720), SLEEVE, -1)
    assert camera.show(box, 5).activity is Activity.STEADY
    camera.show(box, 2, step=6)
    assert camera.show(stills[0].pixels, 5).activity is Activity.STEADY
    assert camera.reports == camera.tables == [TABLES[0]]


def test_a_move_is_judged_within_a_second_while_a_hand_rests_in_view(stills, camera):
    camera.show(stills[0].pixels)
    hand = Arm(np.random.default_rng(2), replace(stills[0], spot=(800, 620)))
    camera.show(hand.over(stills[0].pixels, 1), 10)
    camera.show(hand.over(stills[1].pixels, 1), 10, step=0.1)
    assert camera.reports == TABLES[:2]


@pytest.mark.parametrize(
    "view", [lambda p: np.roll(p, (120, 300), (0, 1)), lambda p: p[..., ::-1] // 2]
)
def test_a_wholly_new_table_is_judged_within_a_second(stills, camera, reader, view):
    camera.show(stills[0].pixels)
    pixels = np.ascontiguousarray(view(stills[3].pixels))
    camera.show(pixels, 10, step=0.1)
    assert camera.reports == [TABLES[0], text(reader.read(Photo.from_pixels(pixels)))]


def test_a_wrong_row_that_lies_flat_is_never_a_rack(camera):
    table = "G7 B7 Y7 | Y1 Y2 Y3 | R1 B2 G3 Y4 B5"
    sight = camera.show(scripted_game([table])[0].pixels)
    assert (camera.reports, sight.racks) == ([table], ())


@pytest.mark.parametrize("cloth", [1, 6, 14])
def test_the_first_set_is_seen_with_no_pile_in_view_to_tell_a_tiles_size(camera, cloth):
    empty, laid = scripted_game(["", TABLES[0]], cloth)
    camera.show(empty.pixels)
    camera.show(Arm(np.random.default_rng(2), laid).over(empty.pixels, 1), 1)
    sight = camera.show(laid.pixels, 8)
    assert (camera.tables, sight.racks) == (["", TABLES[0]], ())


def test_lights_out_is_not_an_empty_table(stills, camera):
    camera.show(stills[1].pixels)
    dark = camera.show(np.full_like(stills[1].pixels, 4), step=60)
    assert (dark.activity, dark.advice) == (Activity.COVERED, (Advice.MORE_LIGHT,))
    assert camera.reports == [TABLES[1]]


def test_a_tile_swapped_in_its_very_place_is_noticed_with_no_hand_seen(stills, camera):
    for still in stills[2:]:
        camera.show(still.pixels)
    assert camera.reports == TABLES[2:]


@pytest.mark.parametrize("seed", range(3))
def test_a_tile_swapped_under_a_hand_that_leaves_bit_by_bit_is_noticed(stills, camera, seed):
    camera.show(stills[2].pixels)
    arm = Arm(np.random.default_rng(seed), stills[3])
    for still, reach in (2, 0.7), (2, 1), (3, 0.9), (3, 0.8), (3, 0.7), (3, 0.5):
        camera.show(arm.over(stills[still].pixels, reach), 1, step=0.12)
    camera.show(stills[3].pixels, 8, step=0.12)
    assert camera.reports == TABLES[2:]


def test_someone_fidgeting_at_the_rim_keeps_no_table_from_resting(stills, camera):
    for step in range(8):
        sleeve = cv2.circle(stills[0].pixels.copy(), (100 + 60 * step, 740), 60, (200, 60, 0), -1)
        camera.show(sleeve, 1)
    assert camera.reports == [TABLES[0]]


def test_a_tile_stays_under_the_head_of_somebody_who_sits_there_while_its_set_grows(stills, camera):
    first = camera.show(stills[0].pixels).layout.sets[0].tiles[0]
    right, bottom = np.max(first.outline, axis=0).astype(int).tolist()
    for still in stills[:2]:
        leaning = cv2.rectangle(still.pixels.copy(), (0, 0), (right, bottom + 30), SLEEVE, -1)
        camera.show(leaning, 20)
    assert camera.tables == TABLES[:2]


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

    camera.show(scripted_game([""])[0].pixels, 6, step=5)
    camera.show(np.roll(stills[0].pixels, 260, axis=0), 6)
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


def test_an_unsure_reading_is_outvoted_before_it_is_reported(stills, reader):
    frame, watcher, readings = Photo.from_pixels(stills[0].pixels), Watcher(), count()

    def read(photo):
        layout = reader.read(photo)
        one, two, three = layout.sets[0].tiles
        misread = SeenSet((one, replace(two, tile=three.tile, sure=False), three))
        return layout if next(readings) else Layout((misread,))

    sights = [watcher.see(frame, step / 5, read) for step in range(6)]
    assert [text(one.layout) for one in sights if one.changed] == [TABLES[0]]
    assert sights[-1].layout.sets[0].tiles[1].alternatives[0] == parse_tiles("R3")[0]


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


@pytest.mark.parametrize(("half_height", "went"), [(10, 0), (45, 1)])
def test_a_back_is_taken_only_if_a_whole_tiles_place_has_changed(camera, half_height, went):
    lens = Lens(960, 720, 52, tilt=0.15, focal_length=1.3)
    stage = held_out_stage(np.random.default_rng(1), lens, 1)
    laid = [Placed(tile, -6 + 1.06 * at, 0) for at, tile in enumerate(parse_tiles("R1 R2 R3"))]
    pile = [Placed(None, 1.7 * (at // 4) - 1, 1.8 * (at % 4) - 3, seed=at) for at in range(16)]
    before = blur(to_bytes(stage.shoot(laid + pile).picture), 0.7)
    back, after = pile.pop(5), before.copy()
    x, y = lens.project(np.array([[back.x, back.y]]))[0].astype(int)
    strip = np.s_[y - half_height : y + half_height, x - 35 : x + 35]
    after[strip] = blur(to_bytes(stage.shoot(laid + pile).picture), 0.7)[strip]

    arm = Arm(np.random.default_rng(11), Still(before, (), (x, y), lens.tile_width))
    camera.show(before, 15)
    for pixels, reaches in (before, [0.2, 0.4, 0.6, 0.8, *[1] * 6]), (after, [1, 0.7, 0.4, 0.2]):
        for reach in reaches:
            camera.show(arm.over(pixels, reach), 1, 0.1)
    camera.show(after, 15)
    assert sum(one.went for one in camera.log if isinstance(one, PileMoved)) == went
