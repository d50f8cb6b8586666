"""The pictures that the reader is measured on, shared by the tests and the benchmarks."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from training.measure import Score, as_photo, score
from training.render import props
from training.render.box import KIDS_INKS
from training.render.camera import Camera, add_grain, develop, to_jpeg
from training.render.layouts import Floor, moved, random_tile, row
from training.render.paint import Array, blur, pick, to_bytes
from training.render.scenes import Scene, held_out_stage, laid_out_box, random_camera, table_scene
from training.render.stage import Placed, Shot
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
