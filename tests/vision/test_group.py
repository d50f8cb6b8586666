"""Grouping and shapes, on frames laid out by hand."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision._read.group import group
from vision._read.naming import with_neighbours
from vision._shapes import corners, decode, encode, frames_of, turned

WIDTH, HEIGHT = 40, 56
seeded = settings(derandomize=True, deadline=None, max_examples=60)


def tile(x, y=0, degrees=0):
    """A frame whose centre is so many tile widths and heights from the origin."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return [[WIDTH * cos, -HEIGHT * sin, WIDTH * x], [WIDTH * sin, HEIGHT * cos, HEIGHT * y]]


def spaced(*gaps):
    return [tile(x) for x in np.cumsum([0, *(1 + gap for gap in gaps)])]


def grouped(frames):
    rows = group(np.array(frames, float))
    return sorted((min(row.members, row.members[::-1]), row.unclear) for row in rows)


LAYOUTS = {
    "touching": (spaced(0, 0), [[0, 1, 2]]),
    "loose but even": (spaced(0.4, 0.45, 0.38), [[0, 1, 2, 3]]),
    "half a tile apart": (spaced(0, 0, 0.5, 0, 0), [[0, 1, 2], [3, 4, 5]]),
    "one outline too narrow": (
        [tile(0), tile(1), np.multiply(tile(2.15), (0.75, 1, 1)), tile(3.15), tile(4.15)],
        [[0, 1, 2, 3, 4]],
    ),
    "a lone tile": (spaced(0, 0, 1.5), [[0, 1, 2], [3]]),
    "staggered": ([tile(0), tile(1, 0.3), tile(2, -0.05)], [[0, 1, 2]]),
    "one flipped": ([tile(0), tile(1, 0, 180), tile(2)], [[0, 1, 2]]),
    "curved": ([tile(0, 0.15, -20), tile(1.1), tile(2.2, 0.15, 20)], [[0, 1, 2]]),
    "stacked": ([tile(x, y) for y in (0, 1) for x in range(3)], [[0, 1, 2], [3, 4, 5]]),
    "a column": ([tile(0, y) for y in range(3)], [[0, 1, 2]]),
    "found out of order": ([tile(1), tile(2), tile(0)], [[1, 0, 2]]),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_clear_layouts(name):
    frames, rows = LAYOUTS[name]
    assert grouped(frames) == [(row, False) for row in rows]


@pytest.mark.parametrize(
    "frames",
    [
        spaced(0, 0, 0.33, 0, 0),
        spaced(0.75, 0.75),
        spaced(0, 0.5),
        [tile(0), tile(1), tile(2.25, 0, 70)],
    ],
    ids=["one set or two", "very loose", "just off the end", "askew at the end"],
)
def test_unclear_layouts_are_doubted(frames):
    assert all(unclear for _, unclear in grouped(frames))


@pytest.mark.parametrize(
    "frames",
    [
        spaced(0.75),
        [tile(0), tile(1.7), tile(0.85, 0.9, 50), tile(0.85, -0.9, 130), tile(-1.3, 0.3, 70)],
    ],
    ids=["two tiles and no third", "a jumble"],
)
def test_no_gap_is_doubted_where_no_row_was_laid(frames):
    assert not any(unclear for _, unclear in grouped(frames))


@seeded
@given(st.sampled_from(list(LAYOUTS)), st.floats(0, 7), st.floats(0.5, 1), st.floats(0.5, 8))
def test_the_camera_does_not_change_the_sets(name, angle, foreshortening, zoom):
    frames = np.array(LAYOUTS[name][0])
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    assert grouped(np.diag([zoom, zoom * foreshortening]) @ turn @ frames) == grouped(frames)


@seeded
@given(st.floats(0, 360), st.floats(0.4, 1))
def test_a_shape_survives_its_coding(degrees, foreshortening):
    frames = np.diag([1, foreshortening]) @ np.array([tile(3, 2, degrees)])
    assert np.allclose(decode(encode(frames), frames[:, :, 2]), frames)
    assert np.allclose(frames_of(corners(frames)), frames)
    assert np.allclose(encode(turned(frames, 1))[:, :5], encode(frames)[:, :5])


@pytest.mark.parametrize(("neighbours_at", "number"), [(0, 6), (180, 9)])
def test_an_unmarked_six_faces_as_its_neighbours_do(neighbours_at, number):
    symbols = np.full((3, 14, 4), 1e-9)
    symbols[0, 4, 0] = symbols[2, 2, 0] = 1
    symbols[1, 6, 0] = symbols[1, 9, 2] = 0.5
    frames = np.array([tile(0, 0, neighbours_at), tile(1), tile(2, 0, neighbours_at)])
    assert with_neighbours(frames, symbols)[0][1, number].sum() > 0.95


def test_unmarked_sixes_with_no_other_neighbour_stay_open():
    symbols = np.full((3, 14, 4), 1e-9)
    symbols[:, 6, 0] = symbols[:, 9, 2] = 0.5
    chances = with_neighbours(np.array(spaced(0, 0)), symbols)[0]
    assert np.allclose(chances[:, 6].sum(axis=1), 0.5)
