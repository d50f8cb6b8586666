import time
from contextlib import closing
from functools import cache

import cv2
import numpy as np
import pytest

from engine import parse_tiles
from training.render.camera import Camera, add_grain
from training.render.paint import to_bytes
from training.render.props import PIXELS, Prop
from training.render.scenes import held_out_stage
from training.render.stage import Placed
from training.render.videos import Arm, scripted_game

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
    def render(hand, x=0, sets=2):
        things = [
            Placed(tile, left + 1.06 * place, y)
            for text, (left, y) in [("R1 R2 R3", (-5, -3)), ("B7 R7 G7", (1, -1))][:sets]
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


class Video:
    """A looping Y4M file. Chromium reads each frame as it plays it, so a test can direct it."""

    HEADER = b"YUV4MPEG2 W960 H720 F8:1 Ip A1:1 C420jpeg\n"

    def __init__(self, path, tables):
        self.path, self._tables, self._rng = path, tables, np.random.default_rng(4)
        path.write_bytes(self.HEADER)
        self.show("")

    def show(self, table):
        self._lying = self._tables[table]
        self._write(self._lying.pixels)

    def show_pixels(self, pixels):
        self._write(pixels)

    def cover(self):
        self._write(np.zeros_like(self._lying.pixels))

    def reach(self, table):
        """A hand comes in over the place where `table` will differ, and stays."""
        self._arm = Arm(np.random.default_rng(2), self._tables[table])
        self._sweep(0.4, 0.7, 1)

    def leave(self, table):
        self._lying = self._tables[table]
        self._sweep(0.8, 0.5)
        self.show(table)

    def lay(self, table):
        self.reach(table)
        self.leave(table)

    def _sweep(self, *reaches):
        for reach in reaches:
            self._write(self._arm.over(self._lying.pixels, reach))
            time.sleep(0.12)

    def _write(self, pixels):
        noisy = (add_grain(self._rng, pixels, 2) for _ in range(2))
        frames = (cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes() for frame in noisy)
        with self.path.open("r+b") as file:
            file.write(self.HEADER + b"".join(b"FRAME\n" + frame for frame in frames))


@pytest.fixture(scope="module")
def video(tmp_path_factory, tables):
    return Video(tmp_path_factory.mktemp("video") / "table.y4m", tables)


@pytest.fixture(scope="module")
def browser(launch_chromium, video):
    flags = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    with closing(launch_chromium(*flags, f"--use-file-for-fake-video-capture={video.path}")) as one:
        yield one


@pytest.fixture
def open_page(browser, new_page):
    """Asks for the browser first, so that it outlives the pages."""
    return lambda url, **options: new_page(url, browser, **options)
