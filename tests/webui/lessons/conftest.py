"""A camera for Chromium that shows whichever tiles a test lays under it."""

from contextlib import closing

import cv2
import numpy as np
import pytest

WIDTH, HEIGHT, TILE_WIDTH = 1120, 720, 72
BOX_SEED = 27


class Film:
    """One frame, which Chromium reads anew each time. Places are in tile widths from the middle."""

    def __init__(self, path):
        self.path = path
        path.touch()

    def __call__(self, placed):
        from training.render.camera import Camera
        from training.render.paint import colour, to_bytes
        from training.render.scenes import held_out_stage
        from training.render.stage import Placed
        from training.render.surfaces import wood

        rng = np.random.default_rng(1)
        camera = Camera(WIDTH, HEIGHT, TILE_WIDTH, tilt=0, focal_length=1.3)
        top = wood(rng, 512, 512, colour(rng, (20, 30), (0.5, 0.65), (0.35, 0.55)), held_out=True)
        stage = held_out_stage(rng, camera, BOX_SEED, top)
        things = [Placed(tile, x * 1.08, y, 0, seed=tile.number) for tile, x, y in placed]
        pixels = to_bytes(stage.shoot(things).picture)
        header = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F5:1 Ip A1:1 C420jpeg\nFRAME\n"
        with self.path.open("r+b") as film:
            film.write(header.encode() + cv2.cvtColor(pixels, cv2.COLOR_BGR2YUV_I420).tobytes())

    @staticmethod
    def place_of(point):
        x, y = point
        return (x - WIDTH / 2) / TILE_WIDTH / 1.08, (y - HEIGHT / 2) / TILE_WIDTH


@pytest.fixture
def lay(tmp_path):
    """`lay([(tile, x, y), ...])`"""
    return Film(tmp_path / "table.y4m")


@pytest.fixture
def filmed_page(launch_chromium, new_page, lay):
    lay([])
    flags = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
    with closing(launch_chromium(*flags, f"--use-file-for-fake-video-capture={lay.path}")) as one:
        yield new_page(browser=one)
