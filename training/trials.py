"""The pictures that the reader is measured on, shared by the tests and the benchmarks."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from engine import Tile
from training.measure import Score, as_photo, score
from training.render import props
from training.render.box import KIDS_INKS
from training.render.camera import Camera, add_grain, develop, to_jpeg
from training.render.layouts import Floor, moved, random_tile, row
from training.render.lids import printed_lid
from training.render.paint import Array, Rng, blur, log_uniform, pick, to_bytes
from training.render.scenes import (
    Scene,
    Sets,
    held_out_stage,
    laid_out_box,
    random_camera,
    random_sets,
    table_scene,
)
from training.render.stage import Placed, Shot, Stage
from vision import LearnError, Reader, load_photo

NOT_TILES = {"keyboard": props.keyboard, "print": props.paper, "dice": props.die, "bare": None}


def without_tiles(kind: str, seed: int) -> Scene:
    """A held-out table with nothing on it but things of one of the kinds in `NOT_TILES`."""
    rng = np.random.default_rng([seed, 4])
    stage = held_out_stage(rng, random_camera(rng, 960, 720, pick(rng, [45, 60, 75]), 40), seed)
    floor = Floor(rng, stage)
    if make := NOT_TILES[kind]:
        for _ in range(5):
            floor.put([Placed(make(rng, True), 0, 0)], rng.normal(0, 0.4), 0.2)
    shot = stage.shoot(floor.things)
    return Scene(develop(rng, shot.picture, stage.camera.tile_width), shot)


def with_crossed_sevens(seed: int, design: str | None = None) -> Scene:
    """Runs from 6 to 8 and groups of 7s, of a held-out box whose 7 has a crossbar."""
    rng = np.random.default_rng([seed, 5])
    camera = random_camera(rng, 960, 720, log_uniform(rng, 36, 70), 50)
    stage = held_out_stage(rng, camera, seed, design=design)
    stage.box.cross_sevens(rng)
    sets = [[Tile(ink, number) for number in (6, 7, 8)] for ink in KIDS_INKS[:2]]
    sets += [[Tile(ink, number) for ink in KIDS_INKS] for number in (7, 1)]
    return _laid(rng, stage, Floor(rng, stage), sets)


def with_a_lid(seed: int, design: str | None = None) -> Scene:
    """A few sets of a held-out box, beside a lid on which its tiles are printed."""
    rng = np.random.default_rng([seed, 6])
    camera = random_camera(rng, 1280, 720, log_uniform(rng, 36, 60), 50)
    stage = held_out_stage(rng, camera, seed, design=design)
    floor, lid = Floor(rng, stage), printed_lid(rng, stage.box, True)
    floor.put([Placed(lid, 0, 0)], rng.normal(0, 0.6), 0.4, whole=True)
    return _laid(rng, stage, floor, random_sets(rng, stage.box, 4))


def _laid(rng: Rng, stage: Stage, floor: Floor, sets: Sets) -> Scene:
    laid = [s for s in sets if floor.put(row(rng, s, 0.5), rng.normal(0, 0.3), 0.8, whole=True)]
    shot = stage.shoot(floor.things)
    return Scene(develop(rng, shot.picture, stage.camera.tile_width), shot, laid)


def box_trial(
    reader: Reader, seed: int, design: str | None, tables: int = 3
) -> tuple[Score, Score]:
    """Some tables of one held-out box, read with nothing learned and after its set-up photo."""
    try:
        box = reader.learn(as_photo(laid_out_box(seed, design=design, backs=3 * bool(design)))).box
    except LearnError:
        box = None
    before = after = Score()
    for table in range(tables):
        scene = table_scene(10 * seed + table, seed, design)
        photo = as_photo(scene)
        before += score(scene, reader.read(photo, inks=KIDS_INKS))
        after += score(scene, reader.read(photo, inks=KIDS_INKS, box=box))
    return before, after


def _moved(scene: Scene, pixels: Array, move: Array) -> Scene:
    def onto(quad: Array) -> Array:
        return np.asarray(quad @ move[:, :2].T + move[:, 2])

    tiles = [(tile, onto(quad)) for tile, quad in scene.shot.tiles]
    unknown = [onto(quad) for quad in scene.shot.unknown]
    return Scene(pixels, Shot(pixels, scene.shot.hands, tiles, unknown=unknown), scene.sets)


def _rotated(scene: Scene) -> Scene:
    height, width = scene.pixels.shape[:2]
    side = int(np.hypot(width, height))
    move = cv2.getRotationMatrix2D((width / 2, height / 2), 127, 1)
    move[:, 2] += ((side - width) / 2, (side - height) / 2)
    fill = np.median(scene.pixels[::8, ::8], axis=(0, 1)).tolist()
    return _moved(scene, cv2.warpAffine(scene.pixels, move, (side, side), borderValue=fill), move)


def _halved(scene: Scene) -> Scene:
    pixels = cv2.resize(scene.pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return _moved(scene, pixels, np.eye(2, 3) / 2)


def _changed(change: Callable[[Array], Array]) -> Callable[[Scene], Scene]:
    return lambda scene: replace(scene, pixels=change(scene.pixels))


#: Ways to spoil a photo, one at a time.
SPOILERS: dict[str, Callable[[Scene], Scene]] = {
    "rotated by 127 degrees": _rotated,
    "halved in size": _halved,
    "darkened to 35%": _changed(lambda pixels: cv2.convertScaleAbs(pixels, alpha=0.35)),
    "tinted warm": _changed(lambda pixels: cv2.transform(pixels, np.diag([0.65, 0.88, 1.0]))),
    "tinted cold": _changed(lambda pixels: cv2.transform(pixels, np.diag([1.0, 0.9, 0.7]))),
    "blurred by 2 pixels": _changed(lambda pixels: blur(pixels, 2)),
    "at JPEG quality 40": _changed(lambda pixels: load_photo(to_jpeg(pixels, 40)).pixels),
}


def grid_of_tiles(count: int, width: int, height: int) -> Scene:
    """So many tiles in rows of five, at a size at which a hundred fill the picture."""
    rng = np.random.default_rng(2)
    stage = held_out_stage(rng, Camera(width, height, width / 26), 2)
    things = []
    for index in range(count // 5):
        to = np.array([index % 4 - 1.5, index // 4 - 2]) * (6.2, stage.box.aspect + 1)
        things += moved(row(rng, [random_tile(rng, stage) for _ in range(5)], 0.3), to, 0)
    shot = stage.shoot(things)
    return Scene(add_grain(rng, to_bytes(shot.picture), 3), shot)
