"""Rendered boxes that the reader has never met: it asks about them, and can learn them."""

import pytest

from engine import JOKER, parse_table
from training.measure import Score, as_photo, score
from training.render.box import KIDS_INKS
from training.render.scenes import laid_out_box, table_scene
from training.trials import box_trial
from vision import Advice, LearnedBox, LearnError, Photo


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("design", "right"), [("beads", 0.995), ("halves", 0.995), ("roman", 0.99)]
)
def test_a_design_kept_out_of_training(reader, design, right):
    trials = [box_trial(reader, seed, design) for seed in range(4)]
    before, after = (sum(scores, Score()) for scores in zip(*trials, strict=True))
    assert before.silent < 0.005 * before.tiles, before
    assert after.silent < 0.005 * after.tiles, after
    assert after.tile_rate >= right, after
    assert after.sets_right >= 0.97 * after.sets, after


@pytest.mark.parametrize("design", ["roman", "marks", "halves"])
def test_a_box_with_strange_numbers_is_called_new_and_nothing_is_sure(reader, design):
    layout = reader.read(as_photo(table_scene(0, 0, design)), inks=KIDS_INKS)
    assert Advice.NEW_BOX in layout.advice
    assert layout.sets
    assert not any(seen.sure for row in layout.sets for seen in row.tiles)


def test_backs_are_learned_and_stored(reader):
    learning = reader.learn(as_photo(laid_out_box(3, design="beads", backs=3)))
    assert (learning.missing, learning.misplaced, len(learning.box.backs)) == ((), (), 3)
    assert LearnedBox.from_bytes(learning.box.to_bytes()) == learning.box


@pytest.mark.parametrize("row", ["R1 R2 R3 R4 R5 R6 R7 R8 R9 R10", "{0}5 " * 10])
def test_rows_that_cannot_be_told_apart_are_not_learned(reader, row):
    rows = parse_table(" | ".join(row.format(ink) for ink in "RBGY") + " | J J")
    with pytest.raises(LearnError, match="look alike"):
        reader.learn(as_photo(laid_out_box(0, rows)))


def test_a_box_is_learned_through_a_mirror(reader):
    mirrored = Photo.from_pixels(laid_out_box(0).pixels[:, ::-1].copy())
    box, scene = reader.learn(mirrored).box, table_scene(1, 0)
    assert score(scene, reader.read(as_photo(scene), box=box)).faults == []


@pytest.mark.parametrize(
    ("seed", "design", "mirrored"), [(504, None, True), (504, "roman", False), (519, "toy", True)]
)
def test_a_learned_box_tells_whether_the_camera_is_mirrored(reader, seed, design, mirrored):
    box = reader.learn(as_photo(laid_out_box(seed, design=design))).box
    pixels = table_scene(10 * seed, seed, design).pixels[:, :: -1 if mirrored else 1].copy()
    assert reader.read(Photo.from_pixels(pixels), box=box).mirrored == mirrored


@pytest.mark.parametrize(
    ("tiles", "sure"), [("J R4 J | B1 B2 B3", True), ("J R4 J | B1 J B3", False)]
)
def test_no_joker_is_sure_where_there_are_more_than_a_box_has(reader, tiles, sure):
    layout = reader.read(as_photo(laid_out_box(0, parse_table(tiles))))
    assert {seen.sure for row in layout.sets for seen in row.tiles if seen.tile == JOKER} == {sure}


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_printed_backs_in_a_heap_and_on_a_rack_are_no_tiles(reader, seed):
    scene = table_scene(seed, design="toy")
    layout = reader.read(as_photo(scene), inks=KIDS_INKS)
    assert layout.backs
    assert [what for what, _ in score(scene, layout).faults if "extra" in what] == []


@pytest.mark.parametrize(
    ("seed", "design", "pitfall"),
    [
        (609, "roman", "the numerals lean towards a mirror"),
        (602, "words", "what the network reads counts down"),
        (603, "words", "a row of faces passes for backs"),
        (656, "halves", "jokers, backs and the cloth make a fifth row"),
        (656, "segments", "that row is mostly faces"),
    ],
)
def test_the_layout_says_what_each_tile_is(reader, seed, design, pitfall):
    scene = laid_out_box(seed, design=design, backs=3)
    layout = reader.read(as_photo(scene), box=reader.learn(as_photo(scene)).box)
    assert not layout.mirrored, pitfall
    assert score(scene, layout).tile_rate > 0.95, pitfall


def test_marks_that_the_network_lays_on_their_side_stay_in_their_rows(reader):
    learning = reader.learn(as_photo(laid_out_box(638, design="words", backs=3)))
    assert len(learning.missing + learning.misplaced) <= 2


@pytest.mark.parametrize(("seed", "numbers"), [(613, {7, 8}), (802, {8})])
def test_a_learned_box_tells_marks_apart_by_one_stroke(reader, seed, numbers):
    box = reader.learn(as_photo(laid_out_box(seed, design="roman", backs=3))).box
    scene = table_scene(10 * seed + 1, seed, "roman")
    assert numbers <= {tile.number for tiles in scene.sets for tile in tiles}
    assert score(scene, reader.read(as_photo(scene), box=box)).faults == []


def test_no_tile_is_left_out_where_a_bold_print_hides_its_edges(reader):
    scene = table_scene(6021, 602, "toy")
    faults = score(scene, reader.read(as_photo(scene), inks=KIDS_INKS)).faults
    assert [what for what, _ in faults if "missed" in what] == []
