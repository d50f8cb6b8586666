"""The lid of the game's own box, which shows tiles that nobody can pick up."""

from collections.abc import Sequence

import cv2
import numpy as np

from engine import Tile
from training.render.box import Box
from training.render.fonts import lettering, random_font
from training.render.jokers import ANIMALS, FACES, emoji
from training.render.layouts import Floor, heap, rack, random_tile, row, stacked, standing
from training.render.paint import (
    Array,
    Rng,
    blur,
    colour,
    flat,
    log_uniform,
    noise,
    over,
    pick,
    rotation,
    shifted,
    stamp,
    to_bytes,
)
from training.render.props import MAKERS, PIXELS, Prop
from training.render.racks import real_scene
from training.render.scenes import random_camera
from training.render.stage import Placed, Stage
from training.render.surfaces import table_top
from training.render.toys import ToyBox
from vision._nets.lids import TILE

_TITLES = ["RUMMY", "Rummy", "RUMMY KIDS", "Junior", "Rummi", "NUMBERS"]
_SMALL_PRINT = ["for KIDS", "2-4 players", "Ages 4+", "Original", "wooden game", "juego - spel"]


def printed_lid(rng: Rng, box: Box, held_out: bool) -> Prop:
    """A title, small print, and a row, a fan or a scatter of the tiles of `box`, at any size."""
    across, count = log_uniform(rng, 0.65, 1.6) * PIXELS, int(rng.integers(3, 7))
    step = across * pick(rng, [rng.uniform(0.95, 1.2)] * 3 + [rng.uniform(0.8, 1.6)])
    width = int(step * count + across * rng.uniform(0.8, 3.5))
    height = int(across * (box.aspect + rng.uniform(1.8, 4)))
    picture = _ground(rng, width, height)
    for _ in range(pick(rng, [0, 0, 2, 4])):
        picture = _with_a_figure(rng, picture, across * rng.uniform(0.7, 2))
    title, tiles, foot = pick(rng, [(0.17, 0.58, 0.92)] * 3 + [(0.82, 0.4, 0.08), (0.2, 0.7, 0.4)])
    font, tall = random_font(rng, held_out), rng.uniform(0.1, 0.26)
    picture = _lettered(rng, picture, lettering(font, pick(rng, _TITLES)), title, tall)
    if rng.random() < 0.7:
        picture = _lettered(rng, picture, lettering(font, pick(rng, _SMALL_PRINT)), foot, 0.08)

    fan, scatter = pick(rng, [0, 0, rng.uniform(0.05, 0.2)]), pick(rng, [0, 0, 0.05, 0.25])
    shadow, decoys = pick(rng, [0, rng.uniform(0.2, 0.7)]), []
    first = int(rng.integers(1, box.highest - count + 2))
    inks = pick(rng, [[pick(rng, box.inks)], box.inks])
    for index, off in enumerate(np.arange(count) - (count - 1) / 2):
        x = width / 2 + off * step
        y = height * tiles + step * (fan * (off**2 - 2) / 2 + rng.normal(0, scatter))
        linear = rotation(fan * off + rng.normal(0, scatter)) * across / box.width
        move = np.column_stack([linear, (x, y) - linear @ (box.width / 2, box.height / 2)])
        face = box.draw(rng, Tile(pick(rng, inks), first + index), 0)
        face = cv2.warpAffine(face, move, (width, height), borderMode=cv2.BORDER_REPLICATE)
        alpha = cv2.warpAffine(box.alpha, move, (width, height))
        behind = shifted(alpha, 0.06 * across, 0.06 * across) * shadow
        picture = over(over(picture, np.zeros(3), behind), face, alpha)
        decoys.append((float(x), float(y), across, across * box.aspect))
    thickness = pick(rng, [0.05, *rng.uniform(0.2, 1.3, 3)])
    return Prop(picture, np.ones((height, width), np.float32), thickness, decoys)


def lid_scene(rng: Rng, box: ToyBox, real_tables: Sequence[Array]) -> tuple[Array, Array]:
    """A picture with tiles of about twice the network's size, and a mask of the lids in it.

    Some real tiles lie on a mat or stand on a rack, or any card beneath them would pass for a lid.
    """
    camera = random_camera(rng, 512, 384, 2 * TILE / box.aspect**0.5, 62)
    stage = Stage(rng, box, table_top(rng, False, real_tables), camera)
    floor, facing = Floor(rng, stage), pick(rng, [0.3, 3])

    def some_tiles() -> list[Placed]:
        tiles = [random_tile(rng, stage) for _ in range(pick(rng, [1, 3, 3, 4, 5, 7]))]
        return row(rng, tiles, rng.random())

    for _ in range(pick(rng, [1, 2, 3])):
        make = box if rng.random() < 0.5 else ToyBox(rng, 40, "plain")
        floor.put([Placed(printed_lid(rng, make, False), 0, 0)], rng.normal(0, facing), 0.1)
    lids = list(floor.things)
    for _ in range(pick(rng, [0, 1, 2])):
        rows = pick(rng, [some_tiles(), stacked(rng, stage, rng.uniform(1.2, 1.8), rng.random())])
        group = pick(
            rng, [rack(rng, stage), standing(rng, stage, False), *[_on_a_mat(rng, rows)] * 2]
        )
        floor.put(group, rng.normal(0, facing), 0.1)
    for _ in range(pick(rng, [0, 1, 3])):
        floor.put([Placed(pick(rng, MAKERS)(rng, False), 0, 0)], rng.uniform(0, 7), 0.1)
    floor.put(heap(rng, stage), 0, 0.1)
    for _ in range(int(rng.integers(4, 14))):
        floor.put(some_tiles(), rng.normal(0, facing), pick(rng, [0.1, 0.5]))
    shot = stage.shoot(floor.things)
    mask = np.zeros(shot.hands.shape, np.uint8)
    for lid in lids:
        quad = camera.project_solid(stage.solid(lid)[1])
        cv2.fillConvexPoly(mask, quad.round().astype(np.int32), (255,))
    return to_bytes(np.clip(shot.picture, 0, 1)), mask


def without_a_lid(rng: Rng, pixels: Array, quads: Array) -> tuple[Array, Array]:
    """A photo of these real tiles, as `lid_scene` gives a rendered one."""
    picture, _ = real_scene(rng, pixels, quads, TILE)
    return picture, np.zeros(picture.shape[:2], np.uint8)


def _on_a_mat(rng: Rng, tiles: list[Placed]) -> list[Placed]:
    reach = np.abs([(one.x, one.y) for one in tiles]).max(axis=0) + rng.uniform(1, 3.5, 2)
    width, height = (2 * PIXELS * reach).astype(int).tolist()
    mat = Prop(_ground(rng, width, height), np.ones((height, width), np.float32))
    return [Placed(mat, 0, 0, layer=-1), *tiles]


def _ground(rng: Rng, width: int, height: int) -> Array:
    """One colour, mostly bold, perhaps with clouds of another, perhaps with a border."""
    saturation = pick(rng, [(0.35, 1)] * 3 + [(0, 0.35)])
    picture = flat(width, height, colour(rng, saturation=saturation, value=(0.2, 1)))
    if rng.random() < 0.5:
        clouds = noise(rng, width, height, 3, 3) * pick(rng, [0.3, 8])
        picture = over(picture, colour(rng, value=(0.4, 1)), np.clip(clouds, 0, 1))
    if rng.random() < 0.4:
        border, inset = np.ones((height, width), np.float32), int(rng.integers(2, 9))
        border[inset:-inset, inset:-inset] = 0
        picture = over(picture, colour(rng), border)
    return picture


def _with_a_figure(rng: Rng, picture: Array, size: float) -> Array:
    figure, mask = emoji(pick(rng, pick(rng, [ANIMALS, FACES]))), np.zeros_like(picture[..., 0])
    y, x = rng.uniform(0, mask.shape)
    stamp(mask, figure.mask, x, y, size, size)
    return over(picture, colour(rng), mask)


def _lettered(rng: Rng, picture: Array, text: Array, down: float, tall: float) -> Array:
    """`down` and `tall` are shares of the lid's height."""
    height, width = picture.shape[:2]
    mask = np.zeros((height, width), np.float32)
    wide = min(0.9 * width, tall * height * text.shape[1] / len(text))
    stamp(mask, text, width / 2, down * height, wide, tall * height)
    light, dark = colour(rng, saturation=(0, 0.8), value=(0.9, 1)), colour(rng, value=(0, 0.6))
    ink, rim = pick(rng, [(light, dark), (dark, light)])
    if rng.random() < 0.5:
        picture = over(picture, rim, np.clip(blur(mask, tall * height / 14) * 5, 0, 1))
    return over(picture, ink, mask)
