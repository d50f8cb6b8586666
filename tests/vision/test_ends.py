"""Whether a row may go on past the picture's edge."""

import numpy as np
import pytest

from vision import Doubt, Photo
from vision._nets.find import Found
from vision._read.ends import Surroundings
from vision._read.view import View

FACE = (150, 190, 220)


@pytest.mark.parametrize(
    ("table", "face_until", "doubt"),
    [
        ((60, 90, 40), 120, None),
        ((130, 165, 195), 120, None),
        ((130, 165, 195), 140, Doubt.EDGE),
        (FACE, 120, Doubt.EDGE),
    ],
    ids=["dark table", "table of nearly the same wood", "a further tile", "no way to tell"],
)
def test_a_row_near_the_edge_ends_where_the_table_shows(table, face_until, doubt):
    pixels = np.full((200, 140, 3), table, np.uint8)
    pixels[72:128, 80:face_until] = FACE
    frame = np.array([[40.0, 0, 100], [0, 56, 100]])
    found = Found(frame[None], np.ones(1), np.zeros(1), np.zeros((50, 35)), 0.25)
    around = Surroundings(View(Photo.from_pixels(pixels), None), found, *np.empty((2, 0, 2, 3)))
    assert around.doubts(frame[None], frame[None, :, 0], np.array([FACE])) == [doubt]
