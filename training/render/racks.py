"""Tables with racks at any angle, and where in them tiles stand."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from training.render import props
from training.render.camera import Camera, develop
from training.render.layouts import Floor, heap, rack, random_tile, row, stacked
from training.render.paint import (
    Array,
    Rng,
    colour,
    flat,
    log_uniform,
    noise,
    pick,
    rotation,
    to_bytes,
    to_floats,
)
from training.render.pairs import shaded
from training.render.people import person
from training.render.props import PIXELS, Prop
from training.render.stage import Placed, Stage
from training.render.surfaces import pale_wood, table_top, wood
from training.render.toys import ToyBox
from vision._nets.racks import TILE
from vision._shapes import frames_of, sizes

SIDE = 128
#: The brightness below which what is around a photo's tiles is a rack.
BLACK = 55


def rack_scene(rng: Rng, box: ToyBox, real_tables: Sequence[Array]) -> tuple[Array, Array]:
    """A picture with tiles of about twice the network's size, and a mask of those that stand."""
    tilt = np.radians(rng.uniform(0, 58))
    roll = pick(rng, [rng.normal(0, 0.08)] * 3 + [rng.uniform(0, 7)])
    camera = Camera(640, 448, 2 * TILE, tilt, roll, rng.uniform(0.8, 1.4) + 0.6 * tilt**2)
    stage = Stage(rng, box, table_top(rng, False, real_tables), camera)
    floor = Floor(rng, stage)
    for _ in range(pick(rng, [0, 1, 2, 3, 3])):
        laid = rack(rng, stage) if rng.random() < 0.12 else _grooved(rng, stage)
        floor.put(laid, pick(rng, [rng.uniform(0, 7)] * 3 + [rng.normal(0, 0.4)]), 0.3)
    racks = [shown for one in floor.things if (shown := _side_that_shows(stage, one))]
    stood = [one for one in racks if not isinstance(one.thing, Prop)]
    floor.things = racks
    floor.put(heap(rng, stage), 0, 0.3)
    if rng.random() < 0.4:
        floor.put(stacked(rng, stage, rng.uniform(1, 1.3), rng.random()), rng.uniform(0, 7), 0.2)
    for _ in range(int(rng.integers(2, 9))):
        tiles = [random_tile(rng, stage) for _ in range(pick(rng, [1, 2, 3, 3, 4, 5, 7, 10]))]
        laid = row(rng, tiles if rng.random() < 0.85 else [None] * len(tiles), rng.random())
        floor.put(laid, rng.uniform(0, 7), pick(rng, [0.1, 0.5]))
    for _ in range(pick(rng, [0, 0, 1])):
        floor.put([Placed(pick(rng, props.MAKERS)(rng, False), 0, 0)], rng.uniform(0, 7), 0.3)
    shot = stage.shoot(floor.things)
    mask = np.zeros(shot.hands.shape, np.float32)
    for one in stood:
        solid = camera.project_solid(np.vstack(stage.solid(one)))
        cv2.fillConvexPoly(mask, cv2.convexHull(solid.round().astype(np.int32)), (1.0,))
    return to_bytes(np.clip(shot.picture, 0, 1)), to_bytes(mask)


def real_scene(rng: Rng, pixels: Array, quads: Array, size: float = TILE) -> tuple[Array, Array]:
    """A photo of these tiles, turned, mirrored at its edges and at twice a network's tile `size`.

    The labels do not say which tiles stand. In the photos at hand, only racks are nearly black.
    """
    tiles = np.zeros(pixels.shape[:2], np.uint8)
    for quad in quads:
        cv2.fillConvexPoly(tiles, quad.round().astype(np.int32), (255,))
    tile = float(np.median(sizes(frames_of(quads))))
    around = cv2.dilate(tiles, np.ones((round(tile / 2),) * 2, np.uint8)) > tiles
    stands = bool(np.median(pixels[around].max(axis=1)) < BLACK)
    scale = 2 * size / tile
    small = (
        cv2.resize(one, None, None, scale, scale, cv2.INTER_AREA)
        for one in (pixels, tiles * stands)
    )
    middle = quads.mean(axis=(0, 1)) * scale
    angle = rng.normal(0, 20) if rng.random() < 0.5 else rng.uniform(0, 360)
    turn = cv2.getRotationMatrix2D(middle.tolist(), angle, 1)
    turn[:, 2] += 1.5 * SIDE - middle
    picture, mask = (
        cv2.warpAffine(one, turn, (3 * SIDE, 3 * SIDE), borderMode=cv2.BORDER_REFLECT)
        for one in small
    )
    return picture, mask


def rack_view(rng: Rng, picture: Array, mask: Array) -> tuple[Array, Array]:
    """A part of a scene at about the network's size, with people at it, through a camera."""
    span = min(int(2 * SIDE * log_uniform(rng, 0.7, 1.5)), *mask.shape)
    top, left = (int(rng.integers(side - span + 1)) for side in mask.shape)
    picture, mask = (
        to_floats(
            cv2.resize(one[top:, left:][:span, :span], (SIDE, SIDE), None, 0, 0, cv2.INTER_AREA)
        )
        for one in (picture, mask)
    )
    if rng.random() < 0.3:  # the table's edge
        beyond = np.zeros_like(mask)
        ends = (rng.uniform(-0.5, 1.5, (2, 2)) * SIDE).astype(int).tolist()
        cv2.line(beyond, ends[0], ends[1], (1.0,), int(rng.integers(4, 40)))
        picture += (beyond * (1 - mask))[..., None] * (colour(rng, value=(0, 0.6)) - picture)
    if rng.random() < 0.25:  # a seam between planks, or a fold
        seam, ends = np.zeros_like(mask), (rng.uniform(-1, 2, (2, 2)) * SIDE).astype(int).tolist()
        cv2.line(seam, ends[0], ends[1], (1.0,), int(rng.integers(1, 9)))
        depth = rng.uniform(0.2, 0.7) + 0.15 * noise(rng, SIDE, SIDE, 14, 14)
        picture *= 1 - (seam * depth)[..., None]
    for _ in range(pick(rng, [0, 0, 1, 2])):
        figure = person(rng, picture, TILE * rng.uniform(1.8, 3.5))
        if rng.random() < 0.3:
            picture = shaded(rng, picture, figure.alpha, 2 * TILE)
        elif figure.alpha.mean() < 0.4:
            picture, mask = figure.over(picture), mask * (1 - figure.alpha)
    return develop(rng, picture, TILE), mask


def _side_that_shows(stage: Stage, placed: Placed) -> Placed | None:
    """The stage draws only a face, so what stands with its back to the camera is turned round."""
    x, y = (placed.x, placed.y) + rotation(placed.angle)[:, 1] * stage.box.aspect
    behind = replace(placed, thing=None, x=x, y=y, angle=placed.angle + np.pi)
    for one in placed, replace(behind, lean=np.pi - placed.lean):
        if np.linalg.det(frames_of(stage.camera.project_solid(stage.solid(one)[1]))[:, :2]) >= 4:
            return one if one is placed or not isinstance(placed.thing, Prop) else None
    return None


def _grooved(rng: Rng, stage: Stage) -> list[Placed]:
    """A grooved bar, or a ledge with a back, on which a hand stands with gaps in it."""
    slots, aspect, high = int(rng.integers(5, 15)), stage.box.aspect, rng.uniform(0.15, 0.7)
    lean, step = rng.uniform(0.85, 1.5), rng.uniform(1, 1.15)
    filled = pick(rng, [0.15, 0.4, 0.7, 0.9, 1.0])
    tiles = [random_tile(rng, stage) for _ in range(slots)]
    light, sunk = rng.uniform(0.3, 1.1), rng.uniform(0, min(high, 0.2))
    hand = [
        replace(one, x=one.x * step, y=0, angle=0, layer=2, lift=high - sunk)
        for one in row(rng, tiles, 0)
        if rng.random() < filled
    ]
    hand = [replace(one, lean=lean, light=light) for one in hand]
    tone = pick(rng, [pale_wood(rng), pale_wood(rng), stage.box.face, colour(rng)])
    length = int((slots * step + rng.uniform(0.3, 6)) * PIXELS)

    def board(deep: float, thickness: float) -> Prop:
        rows = int(deep * PIXELS)
        grain = wood(rng, rows, length, tone, False).transpose(1, 0, 2).copy()
        picture = pick(rng, [grain, grain, flat(length, rows, tone)])
        return Prop(picture, np.ones((rows, length), np.float32), thickness)

    base = Placed(board(rng.uniform(0.7, 1.7), high), 0, aspect / 2 + rng.uniform(-0.25, 0.15))
    if rng.random() < 0.25:
        tall = aspect * rng.uniform(0.5, 1.3)
        wall = Placed(board(tall, 0.02), 0, (aspect - tall) / 2, layer=1, lift=high, lean=lean)
        return [base, wall, *hand]
    return [base, *hand] if rng.random() < 0.92 or not hand else hand
