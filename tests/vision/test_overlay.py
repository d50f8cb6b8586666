"""Sliding examples over the views of a tile."""

import cv2
import numpy as np

from vision._box.overlay import SLIDE, Views, patterns
from vision._nets.crops import CROP


def test_the_fits_are_those_of_opencv():
    views = np.random.default_rng(0).normal(size=(3, CROP, CROP)).astype(np.float32)
    examples = np.stack([views[0].T, np.roll(views[1], (SLIDE, -SLIDE), (0, 1)), 3 * views[2] + 1])
    expected = [
        max(cv2.matchTemplate(view, inner, cv2.TM_CCOEFF_NORMED).max() for view in views)
        for inner in examples[:, SLIDE:-SLIDE, SLIDE:-SLIDE]
    ]
    np.testing.assert_allclose(Views(views).fits(patterns(examples)), expected, atol=1e-3)


def test_a_blank_picture_fits_nothing():
    blank = np.zeros((1, CROP, CROP), np.float32)
    drawn = np.eye(CROP, dtype=np.float32)[None]
    assert Views(blank).fits(patterns(drawn)) == Views(drawn).fits(patterns(blank)) == 0
