"""Several small pictures of one make of tiles: as it is learned, and as it is then played with."""

from collections.abc import Sequence

import numpy as np

from engine import JOKER, Tile
from training.render.box import Box
from training.render.camera import develop
from training.render.layouts import moved, row
from training.render.paint import Array, Rng, log_uniform, pick
from training.render.scenes import Scene, random_camera
from training.render.stage import Placed, Stage
from training.render.surfaces import table_top

#: How many numbers are shown beside 6 and 9, and how often each: blur makes the round ones alike.
OTHERS = 6
_SHARES = {1: 2, 2: 2, 3: 6, 4: 2, 5: 6, 7: 2, 8: 8, 10: 4, 11: 1, 12: 1, 13: 1}
ROW, TABLES = 6, 3


def make_scenes(rng: Rng, real_tables: Sequence[Array] = ()) -> tuple[Scene, list[Scene]]:
    """A set-up photo with two tiles of some of a box's symbols, and poorer pictures of the same."""
    box = Box(rng, 72, wooden=rng.random() < 0.75, held_out=False)
    box.keep_one_joker(rng)
    shares = np.array(list(_SHARES.values())) / sum(_SHARES.values())
    numbers = [6, 9, *rng.choice(list(_SHARES), OTHERS, replace=False, p=shares).tolist()]
    inks = [box.inks[index] for index in rng.permutation(4)]
    laid = [Tile(inks[(at + way) % 4], n) for way in (0, 2) for at, n in enumerate(numbers)]
    top = table_top(rng, False, real_tables)
    set_up = _picture(rng, box, top, [*laid, JOKER, JOKER], rng.uniform(48, 68), 25, 1)
    tables = []
    for _ in range(TABLES):
        # Yellow is the last ink, and the hardest to see.
        played = [Tile(pick(rng, [*box.inks, box.inks[-1]]), n) for n in 2 * numbers]
        tiles = [*played, JOKER, pick(rng, [JOKER, None, played[0]])]
        width = log_uniform(rng, 28, 60)
        tables.append(_picture(rng, box, top, tiles, width, 55, rng.uniform(1, 2)))
    return set_up, tables


def _picture(
    rng: Rng,
    box: Box,
    top: Array,
    tiles: Sequence[Tile | None],
    width: float,
    tilt: float,
    softness: float,
) -> Scene:
    camera = random_camera(rng, round(8.6 * width), round(5.4 * box.aspect * width), width, tilt)
    shuffled, mess = [tiles[index] for index in rng.permutation(len(tiles))], rng.random()
    things: list[Placed] = []
    for line, start in enumerate(range(0, len(tiles), ROW)):
        to = np.array([0, (line - 1) * box.aspect * 1.35])
        things += moved(row(rng, shuffled[start : start + ROW], mess), to, 0)
    angle = pick(rng, [0, np.pi]) + rng.normal(0, 0.12)
    shot = Stage(rng, box, top, camera).shoot(moved(things, np.zeros(2), angle))
    return Scene(develop(rng, shot.picture, width * softness), shot)
