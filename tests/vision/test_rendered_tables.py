"""Floors on rendered wooden tiles whose typefaces, textures and jokers were not trained on."""

from itertools import product

import pytest

from engine import JOKER, Ink, Tile
from training.measure import Score, as_photo, score
from training.render.box import KIDS_INKS
from training.render.scenes import laid_out_box, table_scene
from training.trials import NOT_TILES, with_a_lid, with_crossed_sevens, without_tiles

SOMEWHAT_LIKE_TILES = [("print", 3), ("dice", 152), ("bare", 167)]


@pytest.mark.thorough
def test_eighty_tables(reader):
    total = Score()
    for scene in map(table_scene, range(80)):
        total += score(scene, reader.read(as_photo(scene), inks=KIDS_INKS))
    assert total.tile_rate >= 0.99, total
    assert total.silent <= 3, total
    assert total.sets_right >= 0.97 * total.sets, total


@pytest.mark.parametrize(("kind", "seed"), [*product(NOT_TILES, range(3)), *SOMEWHAT_LIKE_TILES])
def test_no_tile_is_found_among_other_things(reader, kind, seed):
    assert reader.read(as_photo(without_tiles(kind, seed))).sets == ()


@pytest.mark.parametrize("tile", [JOKER, Tile(Ink.BLUE, 7)], ids=str)
def test_a_lone_tile_is_read(reader, tile):
    (row,) = reader.read(as_photo(laid_out_box(500, [[tile]]))).sets
    assert [seen.tile for seen in row.tiles] == [tile]


def test_a_round_joker_on_a_square_tile_stays_in_its_row(reader):
    scene = table_scene(6333, 633)
    assert any(JOKER in tiles for tiles in scene.sets)
    assert score(scene, reader.read(as_photo(scene))).sets_right == len(scene.sets)


def test_tiles_printed_on_a_lid_are_not_sure_and_those_beside_it_are(reader):
    scene = with_a_lid(0)
    assert len(scene.shot.decoys) >= 3
    layout = reader.read(as_photo(scene), inks=KIDS_INKS)
    assert score(scene, layout).silent == 0
    assert sum(row.sure for row in layout.sets) == len(scene.sets)


@pytest.mark.thorough
def test_twenty_lids(reader):
    scenes = list(map(with_a_lid, range(20)))
    total = sum((score(s, reader.read(as_photo(s), inks=KIDS_INKS)) for s in scenes), Score())
    assert total.silent <= 0.25 * sum(len(scene.shot.decoys) for scene in scenes), total


def sevens_in(reader, scene):
    """Whether each tile that is read as 7 is sure."""
    layout = reader.read(as_photo(scene), inks=KIDS_INKS)
    return [seen.sure for row in layout.sets for seen in row.tiles if seen.tile.number == 7]


def test_a_seven_with_a_crossbar_is_a_sure_seven(reader):
    assert sevens_in(reader, with_crossed_sevens(0)) == [True] * 6


@pytest.mark.thorough
def test_twenty_boxes_with_a_crossed_seven(reader):
    scenes = list(map(with_crossed_sevens, range(20)))
    laid = [sum(tile.number == 7 for tiles in one.sets for tile in tiles) for one in scenes]
    read = [sevens_in(reader, one) for one in scenes]
    assert list(map(len, read)) == laid
    assert sum(map(sum, read)) >= 0.8 * sum(laid)
