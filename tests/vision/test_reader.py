"""The real networks on the rendered samples. These need nothing but the checkout."""

import shutil

import cv2
import numpy as np
import pytest

from engine import Ink
from vision import Advice, Doubt, Photo, load_photo
from vision._read.ocr import read_numbers
from vision._shapes import frames_of

KIDS = [Ink(letter) for letter in "RBGY"]


@pytest.fixture
def first(samples):
    """R3 R4 R5 over B7 G7 Y7: its pixels, and its outlines by tile."""
    sample = samples["first-sets.jpg"]
    outlines = {tile["tile"]: np.array(tile["outline"]) for tile in sample["tiles"]}
    return load_photo(sample["path"].read_bytes()).pixels, outlines


def read(reader, pixels, **options):
    return reader.read(Photo.from_pixels(pixels), **{"inks": KIDS} | options)


def sets(layout):
    return [" ".join(str(seen.tile) for seen in row.tiles) for row in layout.sets]


def test_every_sample_is_read_surely_and_in_order(reader, samples):
    for name, sample in samples.items():
        layout = reader.read(load_photo(sample["path"].read_bytes()), inks=KIDS)
        assert sets(layout) == sample["sets"], name
        assert all(row.sure for row in layout.sets), name
        assert (layout.advice, layout.covered) == ((), False), name


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_sets_read_from_their_own_left(reader, first, quarters):
    assert sorted(sets(read(reader, np.rot90(first[0], quarters)))) == ["B7 G7 Y7", "R3 R4 R5"]


@pytest.mark.parametrize("zoom", [0.25, 1, 3.4])
def test_outlines_are_in_pixels_of_the_whole_photo(reader, first, zoom):
    pixels, outlines = first
    resized = cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    layout = reader.read(load_photo(cv2.imencode(".jpg", resized)[1].tobytes()), inks=KIDS)
    seen = {str(t.tile): np.array(t.outline) / zoom for row in layout.sets for t in row.tiles}
    assert seen.keys() == outlines.keys()
    width = np.linalg.norm(outlines["R3"][1] - outlines["R3"][0])
    assert max(np.abs(seen[tile] - outlines[tile]).max() for tile in seen) < 0.2 * width


@pytest.mark.parametrize("axis", [0, 1])
def test_a_mirrored_camera_is_recognised_and_read(reader, first, axis):
    layout = read(reader, np.flip(first[0], axis).copy())
    assert (sorted(sets(layout)), layout.mirrored) == (["B7 G7 Y7", "R3 R4 R5"], True)
    assert all(row.sure for row in layout.sets)
    outlines = np.array([seen.outline for row in layout.sets for seen in row.tiles])
    assert (np.linalg.det(frames_of(outlines)[:, :, :2]) > 0).all()
    assert not read(reader, first[0]).mirrored


@pytest.mark.parametrize("tile", ["R3", "R4", "R5"])
def test_glare_on_a_tile_makes_its_set_unsure(reader, first, tile):
    pixels, outlines = first
    width = np.linalg.norm(outlines[tile][1] - outlines[tile][0])
    away = np.linalg.norm(
        np.dstack(np.indices(pixels.shape[:2])[::-1]) - outlines[tile].mean(0), axis=2
    )
    glare = 2 * 255 * np.exp(-((away / (0.65 * width)) ** 2))
    layout = read(reader, np.minimum(pixels + glare[..., None], 255).astype(np.uint8))
    assert [names for names, row in zip(sets(layout), layout.sets, strict=True) if row.sure] == [
        "B7 G7 Y7"
    ]
    assert layout.advice == (Advice.GLARE,)


def test_a_close_up_of_one_set(reader, first):
    pixels, outlines = first
    corners = np.vstack([outlines[tile] for tile in ("R3", "R4", "R5")])
    (left, top), (right, bottom) = corners.min(axis=0) - 45, corners.max(axis=0) + 45
    close = cv2.resize(pixels[top:bottom, left:right], None, fx=3, fy=3)
    assert sets(read(reader, close)) == ["R3 R4 R5"]


@pytest.mark.parametrize("showing", [0.1, 0.3, 0.5, 0.8])
def test_a_set_cut_by_the_edge_is_unsure(reader, first, showing):
    pixels, outlines = first
    left, right = outlines["R5"][[0, 3], 0].mean(), outlines["R5"][[1, 2], 0].mean()
    top_row = read(reader, pixels[:, : int(left + showing * (right - left))]).sets[0]
    assert str(top_row.tiles[0].tile) == "R3"
    assert top_row.doubt is Doubt.EDGE


def test_nothing_outside_the_play_area_is_read(reader, first):
    pixels, outlines = first
    line = (outlines["R4"][:, 1].max() + outlines["G7"][:, 1].min()) / 2
    layout = read(reader, pixels, area=((50, line), (1150, line), (1200, 900), (0, 900)))
    assert sets(layout) == ["B7 G7 Y7"]
    assert np.abs(np.array(layout.sets[0].tiles[0].outline) - outlines["B7"]).max() < 25


@pytest.mark.parametrize("area", [(), ((0, 0), (5, 5)), ((0, 0), (5, 5), (float("nan"), 1))])
def test_a_play_area_must_be_a_polygon(reader, first, area):
    with pytest.raises(ValueError, match="three corners"):
        read(reader, first[0], area=area)


def test_an_ink_that_the_box_lacks_is_never_sure(reader, first):
    layout = read(reader, first[0], inks=[Ink(letter) for letter in "RBKY"])
    assert [seen.sure for seen in layout.sets[1].tiles] == [True, False, True]


def test_grey_photos_say_so_and_accuse_nobody(reader, first):
    grey = cv2.cvtColor(cv2.cvtColor(first[0], cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    layout = read(reader, grey)
    assert Advice.NO_COLOUR in layout.advice
    assert not any(row.sure for row in layout.sets)


def test_dark_and_distant_photos_get_advice(reader, first):
    assert read(reader, first[0] // 6).advice == (Advice.MORE_LIGHT,)
    far = cv2.resize(first[0], None, fx=0.16, fy=0.16, interpolation=cv2.INTER_AREA)
    assert read(reader, far).advice == (Advice.CLOSER,)


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2), (17, 33), (600, 800)])
@pytest.mark.parametrize("brightest", [0, 255])
def test_pictures_of_nothing_are_empty(reader, shape, brightest):
    noise = np.random.default_rng(0).integers(0, brightest + 1, (*shape, 3), dtype=np.uint8)
    assert read(reader, noise).sets == ()


def test_tesseract_reads_many_tiles_in_one_call(first, monkeypatch):
    pixels, outlines = first
    frames = frames_of(np.array([outlines[tile] for tile in ("R3", "R4", "R5", "B7")], float))
    with monkeypatch.context() as bare:
        bare.setenv("PATH", "")
        assert read_numbers(pixels, frames) == [None] * 4
    if shutil.which("tesseract") is None:
        pytest.skip("needs the tesseract program")
    assert read_numbers(pixels, frames) == [3, 4, 5, 7]


@pytest.mark.parametrize("name", ["full-table.jpg", "pushed-together.jpg", "jokers.jpg"])
@pytest.mark.parametrize("blur", [0.1, 3, 6])
def test_a_glance_never_stands_for_a_better_reading(reader, samples, monkeypatch, name, blur):
    pixels = cv2.GaussianBlur(load_photo(samples[name]["path"].read_bytes()).pixels, (0, 0), blur)
    usual = read(reader, pixels)
    monkeypatch.setattr("vision._nets.find.GLANCED_FROM", np.inf)
    full = read(reader, pixels)
    assert sets(usual) == sets(full)
    assert all(row.sure >= other.sure for row, other in zip(usual.sets, full.sets, strict=True))


@pytest.mark.parametrize("hidden", [False, True])
def test_a_tile_half_behind_the_end_of_a_slanted_row_is_not_passed_over(reader, first, hidden):
    pixels, outlines = first
    table, (height, width) = pixels.copy(), pixels.shape[:2]
    if hidden:
        step = 0.5 * (outlines["B7"] - outlines["G7"]).mean(axis=0)
        shift = np.column_stack([np.eye(2), step])
        behind = cv2.fillPoly(np.zeros((height, width), np.uint8), [outlines["B7"]], 1)
        shows = cv2.warpAffine(behind, shift, (width, height)) > behind
        table[shows] = cv2.warpAffine(pixels, shift, (width, height))[shows]
    slant = np.array([[1, 0.7, -0.35 * height], [0, 1, 0]])
    layout = read(
        reader, cv2.warpAffine(table, slant, (width, height), borderMode=cv2.BORDER_REPLICATE)
    )
    top, bottom = layout.sets
    assert top.sure
    assert (len(bottom.tiles) == 3 and bottom.sure) != hidden


def test_a_large_photo_is_read_as_a_small_one_and_outlined_in_its_own_pixels(reader, samples):
    small = load_photo(samples["full-table.jpg"]["path"].read_bytes()).pixels
    layouts = [read(reader, cv2.resize(small, None, fx=by, fy=by)) for by in (1, 2)]
    assert sets(layouts[1]) == sets(layouts[0]) == samples["full-table.jpg"]["sets"]
    near, far = ([seen.outline for row in one.sets for seen in row.tiles] for one in layouts)
    np.testing.assert_allclose(np.mean(far, axis=1), 2 * np.mean(near, axis=1), atol=8)
