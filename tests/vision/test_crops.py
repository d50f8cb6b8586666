"""Colours taken from a straightened tile."""

import numpy as np
import pytest

from vision._nets.crops import _DARK, CROP, _usual_colours, ink_colours


@pytest.mark.parametrize("width", [6, 28])
def test_yellow_ink_takes_away_blue_however_much_of_the_face_it_covers(width):
    crop = np.full((CROP, CROP, 3), (150, 190, 220), np.uint8)
    crop[9:-9, (CROP - width) // 2 : (CROP + width) // 2] = (20, 190, 230)
    blue, green, red = ink_colours(crop[None])[0]
    assert blue < -1 < 0 < min(green, red)


@pytest.mark.parametrize("count", [1, 7, 144])
def test_the_usual_colour_is_the_median(count):
    samples = np.random.default_rng(count).integers(0, 256, (5, count, 3), np.uint8)
    assert (_usual_colours(samples) == np.median(samples, axis=1) + _DARK).all()
