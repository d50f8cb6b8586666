"""Inks are told apart by comparing the tiles of one photo."""

import numpy as np
import pytest

from vision._classify import Guesses
from vision._naming import inks_compared
from vision._nets import INKS, SYMBOLS

#: How an ink differs from the face, as blue, green and red; and the network's chance of yellow.
RED = ((-1.6, -1.6, -0.3), 0.001)
DEEP_ORANGE = ((-1.7, -1.25, -0.2), 0.1)
ORANGE = ((-1.7, -0.8, 0.0), 0.999)


def named(*tiles):
    count = len(tiles)
    colours = np.array([colour for colour, _ in tiles])
    colours += np.random.default_rng(0).normal(0, 0.02, colours.shape)
    inks = np.array([[1 - yellow, 0, 0, yellow, 0] for _, yellow in tiles])
    symbols = np.zeros((count, SYMBOLS, 4))
    symbols[:, 5, 0] = 1
    unused = np.zeros(count)
    chances = inks_compared(Guesses(unused, symbols, unused, inks, unused, unused, colours))
    return "".join(INKS[index] for index in chances.argmax(axis=1))


@pytest.mark.parametrize(
    ("tiles", "inks"),
    [
        ([RED] * 4 + [DEEP_ORANGE] * 5, "RRRRYYYYY"),
        ([DEEP_ORANGE] * 6, "RRRRRR"),
        ([RED] * 6, "RRRRRR"),
        ([RED] * 5 + [ORANGE], "RRRRRY"),
        ([ORANGE] * 5 + [RED], "YYYYYR"),
    ],
)
def test_a_shade_is_yellow_beside_a_redder_one_and_an_odd_tile_stays_odd(tiles, inks):
    assert named(*tiles) == inks
