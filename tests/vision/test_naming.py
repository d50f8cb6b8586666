"""Inks are told apart by comparing the tiles of one photo."""

import numpy as np
import pytest

from vision._nets.classify import Guesses
from vision._nets.nets import INKS, SYMBOLS
from vision._read.naming import TILES, inks_compared, tile_chances

#: How an ink differs from the face, as blue, green and red; and the network's chances.
RED = ((-1.6, -1.6, -0.3), {"R": 0.999, "Y": 0.001})
DEEP_ORANGE = ((-1.7, -1.25, -0.2), {"R": 0.9, "Y": 0.1})
ORANGE = ((-1.7, -0.8, 0.0), {"R": 0.001, "Y": 0.999})
#: A digit so fat that it was taken for the face, and the face for the ink.
FAT_ORANGE = ((1.7, 0.8, 0.0), {"R": 0.05, "Y": 0.95})
NAVY = ((-0.3, -1.4, -1.7), {"B": 0.999, "G": 0.001})
SEA_GREEN = ((-0.4, -0.4, -1.5), {"B": 0.7, "G": 0.3})
BLACK = ((-1.5, -1.3, -0.9), {"K": 0.999, "B": 0.001})
#: A black that blur has turned grey, and a blue that a picture of few colours has.
GREY = ((-0.9, -1.1, -1.4), {"B": 0.9, "K": 0.05, "G": 0.05})
SLATE = ((-0.7, -0.9, -0.9), {"B": 0.3, "K": 0.7})
PLAIN_SLATE = ((-0.7, -0.9, -0.9), {"B": 0.99, "K": 0.01})


def named(*tiles, in_box=INKS):
    count = len(tiles)
    colours = np.array([colour for colour, _ in tiles])
    colours += np.random.default_rng(0).normal(0, 0.02, colours.shape)
    inks = np.array([[chances.get(ink, 0) for ink in INKS] for _, chances in tiles])
    symbols = np.zeros((count, SYMBOLS, 4))
    symbols[:, 5, 0] = 1
    # The network's own sense of shade takes a deep orange for red, and sees through a fat digit.
    alike = [DEEP_ORANGE, RED], [ORANGE, FAT_ORANGE], [NAVY], [SEA_GREEN], [BLACK], [GREY]
    alike += ([SLATE, PLAIN_SLATE],)
    shades = np.array([[tile in shade for shade in alike] for tile in tiles], float)
    given = {"symbols": symbols, "inks": inks, "ink_colours": colours, "shades": shades}
    unused = dict.fromkeys(Guesses.__dataclass_fields__, np.zeros(count))
    inks = inks_compared(Guesses(**unused | given), in_box)
    return "".join(TILES[index].ink for index in tile_chances(symbols, inks, in_box).argmax(axis=1))


@pytest.mark.parametrize(
    ("tiles", "inks"),
    [
        ([RED] * 4 + [DEEP_ORANGE] * 5, "RRRRYYYYY"),
        ([DEEP_ORANGE] * 6, "RRRRRR"),
        ([RED] * 6, "RRRRRR"),
        ([RED] * 5 + [ORANGE], "RRRRRY"),
        ([ORANGE] * 5 + [RED], "YYYYYR"),
        ([ORANGE] * 5 + [FAT_ORANGE] * 4, "YYYYYYYYY"),
        ([NAVY] * 4 + [SEA_GREEN] * 4, "BBBBGGGG"),
        ([BLACK] * 3 + [PLAIN_SLATE] + [SLATE] * 2, "KKKBBB"),
    ],
)
def test_a_shade_is_named_by_the_shade_beside_it_and_an_odd_tile_stays_odd(tiles, inks):
    assert named(*tiles) == inks


def test_two_blues_stay_blue_in_a_box_with_no_green():
    assert named(*[NAVY] * 4, *[SEA_GREEN] * 4, in_box="RBKY") == "B" * 8


def test_a_grey_that_is_unlike_every_blue_is_black():
    assert named(*[NAVY] * 9, GREY, in_box="RBKY") == "B" * 9 + "K"
