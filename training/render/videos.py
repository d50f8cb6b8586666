"""Videos of a game: hands come and go between tables, while the camera shakes and the light drifts.

Each table is rendered once and each hand drawn once; frames are only pasted together from them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from engine import Table, parse_table
from training.render.camera import Camera, add_grain
from training.render.hands import Hand, draw_hand
from training.render.layouts import Floor, moved, row
from training.render.paint import Array, Rng, blur, pick, to_bytes
from training.render.scenes import held_out_stage, random_camera, random_sets
from training.render.stage import Placed

FPS = 10
#: Seconds: that a table lies alone, that a hand takes to come or go, and that it holds still.
REST, REACH, HOLD = 2.0, 0.6, 2.0


@dataclass(frozen=True)
class Still:
    """A table with nobody at it."""

    pixels: Array
    table: Table
    #: The pixel that a hand reaches for, to make this table of the one before.
    spot: tuple[float, float]
    tile_width: float
    #: It is seen from elsewhere than the one before, so no hand can hold still across the two.
    cut: bool = False


@dataclass(frozen=True)
class Frame:
    pixels: Array
    #: Which of the stills it shows in full; None while a hand is in view or the camera is bumped.
    shows: int | None


class Arm:
    """A hand or a head that slides in from an edge of the picture."""

    def __init__(self, rng: Rng, still: Still) -> None:
        height, width = still.pixels.shape[:2]
        self._size = (width, height)
        angle = pick(rng, [-0.5, -0.5, 0.5, 0, 1]) * np.pi + rng.normal(0, 0.2)
        hand = Hand(*still.spot, angle, int(rng.integers(2**31)), head=rng.random() < 0.2)
        black, white = (
            draw_hand(np.full((height, width, 3), level, np.float32), hand, still.tile_width)[0]
            for level in (0, 1)
        )
        self._paint, self._through = to_bytes(black), to_bytes(white - black)
        self._back = -np.array([np.cos(angle), np.sin(angle)])
        to_the_edges = (np.where(self._back > 0, self._size, 0) - still.spot) / self._back
        self._length = to_the_edges.min() + 6 * still.tile_width

    def over(self, pixels: Array, reach: float) -> Array:
        """`reach` runs from 0, out of sight, to 1, at its spot."""
        slide = np.column_stack([np.eye(2), self._back * self._length * (1 - reach)])
        paint, through = (
            cv2.warpAffine(layer, slide, self._size, flags=cv2.INTER_NEAREST, borderValue=outside)
            for layer, outside in ((self._paint, (0, 0, 0)), (self._through, (255, 255, 255)))
        )
        return cv2.add(cv2.multiply(pixels, through, scale=1 / 255), paint)


def film(
    stills: Sequence[Still], seed: int, *, shake: float = 1.5, noise: float = 3.0, bump: bool = True
) -> Iterator[Frame]:
    """`shake` is in pixels and `noise` in grey levels. With `bump` the camera is knocked once."""
    rng = np.random.default_rng([seed, 5])
    height, width = stills[0].pixels.shape[:2]
    grain = [add_grain(rng, np.full((height, width, 3), 128, np.uint8), noise) for _ in range(4)]
    aim, phases = np.zeros(3), rng.uniform(0, 7, 2)
    for number, (pixels, shows, knock) in enumerate(_scenes(rng, stills, bump)):
        aim += knock
        x, y, degrees = aim + rng.normal(0, shake, 3) * (1, 1, 0.03)
        view = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
        view[:, 2] += (x, y)
        pixels = cv2.warpAffine(pixels, view, (width, height), borderMode=cv2.BORDER_REPLICATE)
        clouds, warmth = np.sin(phases + number / FPS * np.array([0.9, 0.4]))
        lamp = (0.86 + 0.14 * clouds) * (1 + 0.05 * warmth * np.array([-1, 0, 1]))
        lit = cv2.transform(pixels, np.diag(lamp))
        yield Frame(cv2.addWeighted(lit, 1, grain[number % len(grain)], 1, -128), shows)


def _scenes(
    rng: Rng, stills: Sequence[Still], bump: bool
) -> Iterator[tuple[Array, int | None, Array]]:
    """Each frame before the camera, the still that it shows, and how the camera is knocked."""
    calm = np.zeros(3)
    steps = np.linspace(0, 1, round(REACH * FPS) + 1)[1:]
    bumped = int(rng.integers(len(stills))) if bump else None
    for index, still in enumerate(stills):
        if index:
            before, arm = stills[index - 1].pixels, Arm(rng, still)
            yield from ((arm.over(before, reach), None, calm) for reach in steps)
            # It holds still over the old table, over the new one, or not at all.
            held = arm.over(pick(rng, [before] if still.cut else [before, still.pixels]), 1)
            yield from [(held, None, calm)] * pick(rng, [1, round(HOLD * FPS), round(HOLD * FPS)])
            yield from ((arm.over(still.pixels, reach), None, calm) for reach in steps[::-1])
        yield from [(still.pixels, index, calm)] * round(REST * FPS)
        if index == bumped:
            knock = rng.choice([-1, 1], 3) * (0.15 * still.tile_width, 0.1 * still.tile_width, 0.3)
            yield from [(still.pixels, None, knock)] * 3
            yield from [(still.pixels, index, calm)] * round(REST * FPS / 2)


def random_game(seed: int, turns: int = 3) -> list[Still]:
    """Held-out tiles under a webcam. Each turn lays a set, or adds a tile or takes one away."""
    rng = np.random.default_rng([seed, 4])
    camera = random_camera(rng, 1280, 720, rng.uniform(48, 70), 35)
    stage = held_out_stage(rng, camera, seed)
    floor = Floor(rng, stage)
    rows = [
        laid
        for tiles in random_sets(rng, stage.box, 3 * turns)
        if (laid := floor.put(row(rng, tiles, 0.5), rng.normal(0, 0.15), 1.0, whole=True))
        and _well_in_view(camera, laid)
    ]
    shown = [len(laid) - (len(laid) > 3) if index < 2 else 0 for index, laid in enumerate(rows)]
    stills, spot = [], rows[0][0]
    for _ in range(turns + 1):
        table = [laid[:count] for laid, count in zip(rows, shown, strict=True) if count]
        shot = stage.shoot([placed for laid in table for placed in laid])
        stills.append(_still(shot.picture, camera, table, spot))
        index = int(rng.integers(len(rows)))
        full = len(rows[index])
        shown[index] = full - 1 if shown[index] == full else full
        spot = rows[index][-1]
    return stills


def scripted_game(tables: Sequence[str], seed: int = 1) -> list[Still]:
    """Large tiles seen from above, for tests. Each of up to three sets has a line to itself."""
    camera = Camera(960, 720, 84, tilt=0.15, focal_length=1.3)
    stage = held_out_stage(np.random.default_rng(seed), camera, seed)
    stills = []
    before: list[Placed] = []
    for text in tables:
        rows = []
        for line, tiles in enumerate(parse_table(text)):
            laid = row(np.random.default_rng([seed, line]), tiles, 0.2)
            start = np.array([-2.5 - laid[0].x, (line - 1) * 2.3 - laid[0].y])
            rows.append(moved(laid, start, 0))
        things = [placed for laid in rows for placed in laid]
        places = [{(p.thing, round(p.x), round(p.y)): p for p in ps} for ps in (before, things)]
        differing = [p for a, b in (places, places[::-1]) for key, p in a.items() if key not in b]
        spot = (differing or things or [Placed(None, 0, 0)])[-1]
        stills.append(_still(stage.shoot(things).picture, camera, rows, spot))
        before = things
    return stills


def write_video(path: Path, frames: Iterator[Frame]) -> list[int | None]:
    """Write Motion JPEG, in the container that the suffix names. Gives what each frame shows."""
    writer, shown = None, []
    for frame in frames:
        size = frame.pixels.shape[1::-1]
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, size)
        writer.write(frame.pixels)
        shown.append(frame.shows)
    if writer:
        writer.release()
    return shown


def _well_in_view(camera: Camera, laid: Sequence[Placed]) -> bool:
    """Whether a row stays in the picture when the camera is bumped."""
    centres = camera.project(np.array([(placed.x, placed.y) for placed in laid]))
    margin = 1.6 * camera.tile_width
    size = np.array([camera.width, camera.height])
    return bool(((centres > margin) & (centres < size - margin)).all())


def _still(picture: Array, camera: Camera, rows: Sequence[Sequence[Placed]], spot: Placed) -> Still:
    x, y = camera.project(np.array([[spot.x, spot.y]]))[0]
    table = parse_table(" | ".join(" ".join(str(p.thing) for p in laid) for laid in rows))
    return Still(blur(to_bytes(picture), 0.7), table, (x, y), camera.tile_width)
