"""Pictures to train on: anything that may lie on a table, in any state and any room."""

from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from engine import Tile
from training.render import props
from training.render.camera import Camera, develop
from training.render.hands import Hand
from training.render.layouts import Floor, heap, moved, rack, random_tile, row, stacked, standing
from training.render.paint import Array, Rng, blur, colour, log_uniform, over, pick, rotation
from training.render.scenes import Scene, random_camera
from training.render.stage import Placed, Shot, Stage
from training.render.surfaces import table_top
from training.render.toys import ToyBox

WIDTH, HEIGHT = 704, 528
#: How often each design is shown, in hundredths.
_DESIGNS = ["plain"] * 30 + ["toy"] * 51 + ["marks"] * 18 + ["pictures"]


def two_views(rng: Rng, real_tables: Sequence[Array] = ()) -> tuple[ToyBox, list[Scene]]:
    """One box, on two tables under two cameras."""
    widths = [log_uniform(rng, 29, 66) for _ in range(2)]
    box = ToyBox(rng, max(56, int(max(widths) * 1.2)), pick(rng, _DESIGNS))
    views = [pick(rng, [_crowded] * 4 + [_packed] * 6 + [_aslant] * 2) for _ in widths]
    return box, [view(rng, box, w, real_tables) for view, w in zip(views, widths, strict=True)]


def _camera(rng: Rng, tile_width: float) -> Camera:
    if rng.random() < 0.6:
        return random_camera(rng, WIDTH, HEIGHT, tile_width, 55)
    tilt = np.radians(rng.uniform(45, 69))  # a laptop's lid, or a phone against a cup
    focal = np.tan(tilt) * rng.uniform(0.75, 1.2)
    return Camera(WIDTH, HEIGHT, max(tile_width, 36), tilt, rng.normal(0, 0.08), focal)


def _crowded(rng: Rng, box: ToyBox, tile_width: float, real_tables: Sequence[Array]) -> Scene:
    camera = _camera(rng, tile_width)
    stage = Stage(rng, box, table_top(rng, False, real_tables), camera)
    floor = Floor(rng, stage)
    facing, scatter = pick(rng, [0, 0, np.pi, rng.uniform(0, 7)]), pick(rng, [0.03, 0.2, 3])
    if rng.random() < 0.15:
        floor.put(rack(rng, stage), pick(rng, [rng.normal(0, 0.1), rng.normal(0, 0.8)]), 0.1)
    if camera.tilt > 0.5 and rng.random() < 0.6:
        floor.put(standing(rng, stage, rng.random() < 0.55), rng.normal(0, 0.35), 0.4)
    if rng.random() < 0.35:
        floor.put(heap(rng, stage), 0, 0.1)
    cluttered = rng.random() < 0.12
    for _ in range(6 if cluttered else pick(rng, [0, 0, 0, 1, 2])):
        prop = pick(rng, [props.paper, props.paper, props.lid] * 2 * cluttered + props.MAKERS)(
            rng, False
        )
        floor.put([Placed(prop, 0, 0)], rng.normal(facing, scatter), 0.1)
    if rng.random() < 0.25:
        floor.put(stacked(rng, stage, rng.uniform(1, 1.3), rng.uniform(0, 0.4)), facing, 0.1)
    for _ in range(rng.integers(2) if cluttered else rng.integers(4, 11)):
        tiles = [random_tile(rng, stage) for _ in range(pick(rng, [2, 3, 3, 3, 4, 4, 5, 7]))]
        if rng.random() < 0.25:  # a group: where 10s touch, a 0 and the next 1 pass for a tile
            number = pick(rng, [10, *rng.integers(1, box.highest + 1, 2).tolist()])
            tiles = [Tile(pick(rng, box.inks), number) for _ in tiles[:4]]
        mess = pick(rng, [0, 0.2, 0.5, 1, 1.6])
        floor.put(row(rng, tiles, mess), rng.normal(facing, scatter), rng.uniform(0, 0.5))
    for _ in range(0 if cluttered else pick(rng, [0, 2, 4, 9])):
        floor.put(row(rng, [random_tile(rng, stage)], 0), rng.uniform(0, 7), 0.01)
    for _ in range(pick(rng, [0, 0, 2, 5])):
        floor.put(row(rng, [None] * pick(rng, [1, 1, 1, 3]), 0.5), rng.uniform(0, 7), 0.01)
    x, y, angle = rng.uniform(0, (WIDTH, HEIGHT, 7))
    hand = Hand(x, y, angle, int(rng.integers(2**31)), head=rng.random() < 0.15)
    shot = stage.shoot(floor.things, [hand] * (rng.random() < 0.2))
    if rng.random() < 0.15:
        _end_table(rng, shot)
    return in_a_room(rng, Scene(develop(rng, shot.picture, camera.tile_width), shot))


def _packed(rng: Rng, box: ToyBox, tile_width: float, real_tables: Sequence[Array]) -> Scene:
    """Three rows and a few backs that fill a small picture, which is quick to render."""
    tilt = np.radians(pick(rng, [rng.uniform(0, 35), rng.uniform(35, 66)]))
    tile_width = max(tile_width, 19 / np.cos(tilt) / box.aspect)
    step = box.aspect * rng.uniform(1.15, 1.6)
    width, height = round(9 * tile_width), round((4 * step * np.cos(tilt) + 1) * tile_width)
    camera = Camera(width, height, tile_width, tilt, rng.normal(0, 0.06), rng.uniform(1.5, 3))
    stage, things = Stage(rng, box, table_top(rng, False, real_tables), camera), list[Placed]()
    for line in rng.permutation(3):
        tiles = [random_tile(rng, stage) for _ in range(6)]
        placed = row(rng, tiles, pick(rng, [0, 0.3, 1]))
        angle = pick(rng, [0, 0, np.pi]) + rng.normal(0, 0.03)
        things += moved(placed, np.array([rng.normal(0, 0.3), (line - 0.5) * step]), angle)
    for x in (-2.4, 0, 2.4):
        light, seed = rng.uniform(0.5, 1.1), int(rng.integers(2**31))
        things.append(Placed(None, x, -1.6 * step, rng.uniform(0, 7), seed=seed, light=light))
    shot = stage.shoot(moved(things, np.zeros(2), rng.normal(0, 0.1)))
    return in_a_room(rng, Scene(develop(rng, shot.picture, tile_width * 0.6), shot))


def _aslant(rng: Rng, box: ToyBox, tile_width: float, real_tables: Sequence[Array]) -> Scene:
    """Close rows, often on a rack, that run away from a near camera and out of its focus."""
    tile_width = max(tile_width, 44)
    width, height, tilt = round(8 * tile_width), round(6 * tile_width), rng.uniform(0.3, 1.05)
    camera = Camera(width, height, tile_width, tilt, rng.uniform(0, 7), rng.uniform(1.1, 1.6))
    stage = Stage(rng, box, table_top(rng, False, real_tables), camera)
    rows = rack(rng, stage) if rng.random() < 0.6 else stacked(rng, stage, rng.uniform(1, 1.4), 0.1)
    shot = stage.shoot(moved(rows, np.zeros(2), rng.uniform(0, 7)))
    return in_a_room(rng, Scene(develop(rng, shot.picture, tile_width), shot), out_of_focus=0.6)


def _slope(rng: Rng, shape: tuple[int, ...]) -> Array:
    """Rises from -1 to 1 across the picture, in any direction."""
    x, y = rotation(rng.uniform(0, 7))[0].astype(np.float32)
    across, down = (np.linspace(-1, 1, length, dtype=np.float32) for length in shape[1::-1])
    return np.asarray(x * across + y * down[:, None])


def _end_table(rng: Rng, shot: Shot) -> None:
    """Beyond the table's edge lies the floor."""
    assert shot.showing is not None
    beyond = (_slope(rng, shot.hands.shape) > rng.uniform(0.5, 0.9)) & (shot.showing == 0)
    floor = colour(rng, saturation=(0, 0.4), value=(0.05, 0.6))
    shot.picture = over(shot.picture, floor, beyond * (1 - shot.hands))


def in_a_room(
    rng: Rng, scene: Scene, few_colours: float = 0.05, out_of_focus: float = 0.12
) -> Scene:
    """Now and then partly out of focus, with a lamp's glare, or in 256 colours or fewer."""
    pixels, glare = scene.pixels, None
    quads = [quad for _, quad in scene.shot.tiles]
    if not quads:
        return scene
    size = float(np.median([np.sqrt(cv2.contourArea(quad.astype(np.float32))) for quad in quads]))
    if rng.random() < out_of_focus:
        far = np.clip(_slope(rng, pixels.shape) * 1.5 + 0.3, 0, 1)
        pixels = cv2.blendLinear(pixels, blur(pixels, size * rng.uniform(0.02, 0.07)), 1 - far, far)
    if rng.random() < 0.12:
        glare = np.zeros(pixels.shape[:2], np.float32)
        for _ in range(rng.integers(1, 4)):
            x, y = pick(rng, quads).mean(axis=0) + rng.normal(0, 0.25 * size, 2)
            wide, high = size * rng.uniform(0.4, 1.2, 2)
            across = np.exp(-(((np.arange(pixels.shape[1]) - x) / wide) ** 2))
            down = np.exp(-(((np.arange(len(glare)) - y) / high) ** 2))
            glare += np.outer(down, across * rng.uniform(0.6, 2.5)).astype(np.float32)
        glare = np.minimum(glare, 1)
        pixels = cv2.blendLinear(pixels, np.full_like(pixels, 255), 1 - glare, glare)
    if rng.random() < few_colours:
        picture = Image.fromarray(pixels)
        palette = Image.fromarray(pixels[::5, ::5]).quantize(pick(rng, [128, 256, 256]))
        dither = pick(rng, [Image.Dither.NONE, Image.Dither.FLOYDSTEINBERG])
        pixels = np.asarray(picture.quantize(palette=palette, dither=dither).convert("RGB"))
    return Scene(pixels, scene.shot, scene.sets, glare)
