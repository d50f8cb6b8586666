"""Colours taken from a straightened tile."""

import numpy as np
import pytest

from vision._crops import CROP, ink_colours


@pytest.mark.parametrize("width", [6, 28])
def test_yellow_ink_takes_away_blue_however_much_of_the_face_it_covers(width):
    crop = np.full((CROP, CROP, 3), (150, 190, 220), np.uint8)
    crop[9:-9, (CROP - width) // 2 : (CROP + width) // 2] = (20, 190, 230)
    blue, green, red = ink_colours(crop[None])[0]
    assert blue < -1 < 0 < min(green, red)
