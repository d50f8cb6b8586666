"""Windows on a picture at the finder's scale, with what the finder should answer."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.render.paint import Array, Rng, log_uniform, pick, rotation
from vision._nets import nets
from vision._shapes import encode, scaled, sizes

WINDOW = 160
#: Target channels after the finder's own: how much the centre and the shape count at each place.
CENTRE_WEIGHT, SHAPE_WEIGHT = nets.FINDER_CHANNELS, nets.FINDER_CHANNELS + 1
#: The spread of a centre's bump, in tile widths and heights.
BUMP = 0.17
#: The share of windows that are squeezed, as a row is that runs away from the camera.
ALONG_THE_ROW = 0.3

_CELLS = np.arange(WINDOW // nets.STRIDE) * nets.STRIDE + (nets.STRIDE - 1) / 2
_GRID = np.stack(np.meshgrid(_CELLS, _CELLS), axis=-1)


@dataclass(frozen=True)
class Picture:
    pixels: Array
    tiles: Array
    face_down: Array
    #: Frames that count neither as a tile nor as none.
    unknown: Array
    hands: Array
    #: Where the finder so far saw a tile that is none, or missed one.
    mistakes: Array


def window(rng: Rng, picture: Picture) -> tuple[Array, Array]:
    """The pixels and the target. Many windows lie where the finder went wrong."""
    pixels = picture.pixels
    usual = float(np.median(sizes(picture.tiles))) if len(picture.tiles) else 60.0
    wanted = log_uniform(rng, 11, 72) if rng.random() < 0.4 else log_uniform(rng, 16, 36)
    scale = min(wanted / usual, 1.5)
    size = np.array(pixels.shape[1::-1])
    reach = np.minimum(0.4 * WINDOW / scale, size / 2)
    middle = rng.uniform(reach, size - reach + 1e-3)
    spots = pick(rng, [picture.tiles[:, :, 2]] * 3 + [picture.mistakes] * 2)
    if len(spots):
        middle = spots[rng.integers(len(spots))] + rng.normal(0, 25 / scale, 2)
        middle = np.clip(middle, reach, size - reach)
    angle = pick(rng, [0, 0, 0, 1, 2, 3]) * np.pi / 2 + pick(rng, [0, 0, rng.uniform(-0.8, 0.8)])
    mirror = np.diag([-1 if rng.random() < 0.1 else 1, 1])
    linear = rotation(angle) @ np.diag(scale * rng.uniform(0.9, 1.1, 2)) @ mirror
    if len(picture.tiles) and rng.random() < ALONG_THE_ROW:
        x, y = picture.tiles[np.linalg.norm(picture.tiles[:, :, 2] - middle, axis=1).argmin(), :, 0]
        along = rotation(np.arctan2(y, x) + rng.normal(0, 0.45))
        linear = linear @ along @ np.diag([rng.uniform(0.5, 0.85), 1.1]) @ along.T
    move = np.column_stack([linear, WINDOW / 2 - linear @ middle])

    def moved(frames: Array) -> Array:
        frames = linear @ frames + move * (0, 0, 1)
        frames[:, :, :2] = frames[:, :, :2] @ mirror
        return np.asarray(frames)

    # Warping skips pixels, so the picture is first averaged down.
    by = max(1, round(0.8 / scale))
    small = cv2.resize(pixels, None, fx=1 / by, fy=1 / by, interpolation=cv2.INTER_AREA)
    from_small = np.column_stack([linear * by, move[:, 2] + linear.sum(axis=1) * (by - 1) / 2])
    view = cv2.warpAffine(small, from_small, (WINDOW,) * 2, borderValue=(110,) * 3)
    target = _target(moved(picture.tiles), picture.face_down, moved(picture.unknown))
    to_cells = scaled(move, 1 / nets.STRIDE, 1 / nets.STRIDE)
    target[nets.HAND] = cv2.warpAffine(picture.hands, to_cells, target.shape[1:])
    return view, target.astype(np.float16)


def _near(frames: Array, margin: float) -> Array:
    return np.asarray((np.abs(frames[:, :, 2] - WINDOW / 2) < WINDOW / 2 + margin).all(axis=1))


def _bumps(frames: Array) -> Array:
    into = np.linalg.inv(frames[:, :, :2]).astype(np.float32)[..., None, None]
    x, y = (_CELLS - frames[:, :, 2:]).astype(np.float32).swapaxes(0, 1)
    local = into[:, :, 0] * x[:, None, None, :] + into[:, :, 1] * y[:, None, :, None]
    return np.asarray(np.exp(np.maximum((local**2).sum(axis=1) / (-2 * BUMP**2), -30)))


def _target(tiles: Array, face_down: Array, unknown: Array) -> Array:
    target = np.zeros((SHAPE_WEIGHT + 1, *_GRID.shape[:2]), np.float32)
    target[CENTRE_WEIGHT] = 1
    inside = _near(tiles, -2)
    unknown = np.concatenate([unknown[_near(unknown, 20)], tiles[_near(tiles, 12) & ~inside]])
    if len(unknown):
        target[CENTRE_WEIGHT] = _bumps(unknown).max(axis=0) < 0.03
    if inside.any():
        tiles, face_down = tiles[inside], face_down[inside]
        each = _bumps(tiles)
        each /= each.max(axis=(1, 2), keepdims=True)
        owner = each.argmax(axis=0)
        bump, back = each.max(axis=0), face_down[owner]
        target[[nets.CENTRE, nets.BACK]] = bump * ~back, bump * back
        target[CENTRE_WEIGHT] = np.maximum(target[CENTRE_WEIGHT], bump > 0.3)
        target[nets.OFFSET] = (tiles[owner, :, 2] - _GRID).transpose(2, 0, 1) / nets.OFFSET_UNIT
        target[nets.SHAPE] = encode(tiles)[owner].transpose(2, 0, 1)
        core = each**2 * (each > 0.3)
        target[SHAPE_WEIGHT] = (core / core.sum(axis=(1, 2), keepdims=True)).max(axis=0)
    return target
