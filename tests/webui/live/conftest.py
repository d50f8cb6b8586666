from functools import cache

import numpy as np
import pytest

from engine import parse_tiles
from training.render.camera import Camera
from training.render.paint import to_bytes
from training.render.props import PIXELS, Prop
from training.render.scenes import held_out_stage
from training.render.stage import Placed
from training.render.videos import scripted_game

#: A first set, a wrong tile added to it, that put right, and the next player's set.
TABLES = ["", "R1 R2 R3", "R1 R2 R3 R5", "R1 R2 R3 R4", "R1 R2 R3 R4 | B7 R7 G7"]


@pytest.fixture(scope="session")
def tables():
    """Rendered stills of one table, by the tiles on it."""
    return dict(zip(TABLES, scripted_game(TABLES), strict=True))


@pytest.fixture(scope="session")
def with_rack():
    """Renders two sets, and a hand that stands on a rack, with - for a gap."""
    camera = Camera(960, 720, 52, tilt=np.radians(40), focal_length=1.5)
    stage = held_out_stage(np.random.default_rng(1), camera, 4)

    @cache
    def render(hand, x=0):
        things = [
            Placed(tile, left + 1.06 * place, y)
            for text, (left, y) in {"R1 R2 R3": (-5, -3), "B7 R7 G7": (1, -1)}.items()
            for place, tile in enumerate(parse_tiles(text))
        ]
        tiles = [None if one == "-" else parse_tiles(one)[0] for one in hand.split()]
        wood = np.full((PIXELS, 9 * PIXELS, 3), (0.35, 0.55, 0.7), np.float32)
        things.append(Placed(Prop(wood, np.ones(wood.shape[:2], np.float32), 0.4), x, 5.7))
        things += [
            Placed(tile, x - 3.5 + 1.06 * place, 5, layer=1, lift=0.4, lean=1.2)
            for place, tile in enumerate(tiles)
            if tile
        ]
        return to_bytes(stage.shoot(things).picture)

    return render
