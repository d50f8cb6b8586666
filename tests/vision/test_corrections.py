"""A wrong correction does not poison a learned box."""

from pathlib import Path

import pytest

from engine import parse_tiles
from vision import LearnedBox, load_photo

R5, R6, B5 = parse_tiles("R5 R6 B5")


@pytest.fixture
def box():
    stored = Path(__file__).with_name("box-format-1.json").read_bytes()
    return LearnedBox.from_bytes(stored).without_corrections()


@pytest.fixture
def photo(samples):
    return load_photo(samples["first-sets.jpg"]["path"].read_bytes())


@pytest.fixture
def red_five(reader, photo):
    return lambda box: reader.read(photo, box=box).sets[0].tiles[2]


@pytest.mark.parametrize("wrong", [R6, B5], ids=str)
def test_one_that_contradicts_the_set_up_photo_waits_to_be_confirmed(
    reader, box, photo, red_five, wrong
):
    held = reader.correct(box, photo, red_five(box).outline, wrong, confirmed=False)
    held = LearnedBox.from_bytes(held.to_bytes())
    assert [(c.tile, c.contradicts) for c in held.corrections] == [(wrong, R5)]
    assert red_five(held) == red_five(box)

    confirmed = reader.correct(held, photo, red_five(box).outline, wrong)
    assert [(c.tile, c.contradicts) for c in confirmed.corrections] == [(wrong, None)]
    assert not (red_five(confirmed).sure and red_five(confirmed).tile == wrong)


def test_one_that_agrees_is_learned_unasked(reader, box, photo, red_five):
    taught = reader.correct(box, photo, red_five(box).outline, R5, confirmed=False)
    assert [(c.tile, c.contradicts) for c in taught.corrections] == [(R5, None)]


def test_the_newer_word_replaces_the_older_on_that_tile_alone(reader, box, photo, red_five):
    three, _, five = reader.read(photo, box=box).sets[0].tiles
    box = reader.correct(box, photo, three.outline, three.tile)
    box = reader.correct(box, photo, five.outline, R6)
    a_little_off = tuple((x + 3, y - 2) for x, y in five.outline)
    box = reader.correct(box, photo, a_little_off, R5, confirmed=False)
    assert [c.tile for c in box.corrections] == [three.tile, R5]
    assert (red_five(box).tile, red_five(box).sure) == (R5, True)
