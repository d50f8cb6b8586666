"""Whole pictures: tables of given sets to measure on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine import JOKER, Tile
from training.render import props
from training.render.box import Box
from training.render.camera import Camera, develop
from training.render.layouts import Floor, heap, moved, row, standing
from training.render.paint import Array, Rng, log_uniform, pick
from training.render.stage import Placed, Shot, Stage
from training.render.surfaces import table_top
from training.render.toys import ToyBox

Sets = Sequence[Sequence[Tile]]


@dataclass(frozen=True)
class Scene:
    #: BGR bytes.
    pixels: Array
    shot: Shot
    sets: Sets = ()
    #: At each pixel, the share of the picture that is lost in glare.
    glare: Array | None = None


def random_camera(rng: Rng, width: int, height: int, tile_width: float, tilt: float) -> Camera:
    """A camera tilted by at most `tilt` degrees, mostly by far less."""
    lean = np.radians(tilt) * rng.random() ** 1.5
    # A short lens at a steep tilt would see the horizon.
    focal = rng.uniform(0.75, 1.3) + 0.6 * lean**2
    return Camera(width, height, tile_width, lean, rng.normal(0, 0.08), focal)


def held_out_stage(
    rng: Rng, camera: Camera, box_seed: int, top: Array | None = None, design: str | None = None
) -> Stage:
    """Wooden children's tiles of a make, and a table, that the networks have not seen.

    They are plain, or of a `design`: see `ToyBox`.
    """
    width, make = max(40, int(camera.tile_width * 1.25)), np.random.default_rng([box_seed, 1])
    if design:
        box: Box = ToyBox(make, width, design, held_out=True)
    else:
        box = Box(make, width, wooden=True, held_out=True)
    return Stage(rng, box, table_top(rng, True) if top is None else top, camera)


def random_sets(rng: Rng, box: Box, count: int) -> list[list[Tile]]:
    """Runs and groups, now and then with a joker or a mistake."""
    sets = []
    for _ in range(count):
        if rng.random() < 0.5:
            length, ink = pick(rng, [3, 3, 4, 5, 6]), pick(rng, box.inks)
            first = int(rng.integers(1, box.highest - length + 2))
            tiles = [Tile(ink, first + step) for step in range(length)]
        else:
            number = int(rng.integers(1, box.highest + 1))
            tiles = [Tile(box.inks[i], number) for i in rng.permutation(4)[: rng.integers(3, 5)]]
        if rng.random() < 0.35:
            stray = Tile(pick(rng, box.inks), int(rng.integers(1, box.highest + 1)))
            tiles[rng.integers(len(tiles))] = pick(rng, [JOKER, stray])
        sets.append(tiles)
    return sets


def table_scene(seed: int, box_seed: int | None = None, design: str | None = None) -> Scene:
    """A game in progress with held-out wooden tiles, as a webcam or phone sees it."""
    rng = np.random.default_rng([seed, 2])
    camera = random_camera(rng, 1280, 720, log_uniform(rng, 36, 75), 50)
    stage = held_out_stage(rng, camera, seed if box_seed is None else box_seed, design=design)
    floor = Floor(rng, stage)
    facing, scatter = pick(rng, [0, 0, np.pi, rng.uniform(0, 7)]), pick(rng, [0.05, 0.2, 3])
    laid = [
        tiles
        for tiles in random_sets(rng, stage.box, int(rng.integers(4, 11)))
        if floor.put(row(rng, tiles, rng.random()), rng.normal(facing, scatter), 0.8, whole=True)
    ]
    for _ in range(pick(rng, [0, 0, 1])):
        floor.put([Placed(pick(rng, props.MAKERS)(rng, True), 0, 0)], rng.uniform(0, 7), 0.6)
    if design:
        floor.put(heap(rng, stage), 0, 0.8)
        floor.put(standing(rng, stage, backs=True), rng.normal(0, 0.3), 1)
    for _ in range(pick(rng, [0, 3, 8])):
        floor.put([replace(p, layer=-1) for p in row(rng, [None], 0)], rng.uniform(0, 7), 0.6)
    shot = stage.shoot(floor.things)
    return Scene(develop(rng, shot.picture, camera.tile_width), shot, laid)


def laid_out_box(
    box_seed: int, rows: Sets | None = None, design: str | None = None, backs: int = 0
) -> Scene:
    """The set-up photo of a held-out box: a row for each ink and the jokers below, or `rows`."""
    rng = np.random.default_rng([box_seed, 3])
    stage = held_out_stage(rng, random_camera(rng, 1280, 960, 80, 25), box_seed, design=design)
    if rows is None:
        inks = [stage.box.inks[index] for index in rng.permutation(4)]
        rows = [*([Tile(ink, number) for number in range(1, 11)] for ink in inks), [JOKER, JOKER]]
    step, things = stage.box.aspect + rng.uniform(0.2, 0.5), []
    for line, tiles in enumerate([*rows[:-1], [*rows[-1], *[None] * backs]]):
        things += moved(row(rng, tiles, 0.2), np.array([0, (line - 2) * step]), rng.normal(0, 0.01))
    shot = stage.shoot(things)
    return Scene(develop(rng, shot.picture, stage.camera.tile_width), shot, rows)
