"""Draws augmented batches for the finder and the reader from the shards."""

from pathlib import Path

import cv2
import numpy as np

from training.difficulty import Difficulty
from training.render.camera import add_grain, lamp_colour
from training.render.paint import Array, Rng, blur, log_uniform, pick, rotation
from training.shards import HAND_STRIDE, Picture, load_crops, load_pictures
from vision._nets import nets
from vision._nets.crops import CROP, KEPT_CROP, KEPT_TILE, TILE, network_input
from vision._shapes import encode, scaled, sizes

WINDOW = 160
#: Target channels after the finder's own: how much the centre and the shape count at each place.
CENTRE_WEIGHT, SHAPE_WEIGHT = nets.FINDER_CHANNELS, nets.FINDER_CHANNELS + 1
#: The columns of a reader's target.
KIND, INK, SLIP = 0, 1, slice(2, 8)
#: The spread of a centre's bump, in tile widths and heights.
BUMP = 0.17
#: The share of examples that come from real photos.
REAL_SHARE = 0.14

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)
_CELLS = np.arange(WINDOW // nets.STRIDE) * nets.STRIDE + (nets.STRIDE - 1) / 2
_GRID = np.stack(np.meshgrid(_CELLS, _CELLS), axis=-1)


def relit(rng: Rng, pixels: Array) -> Array:
    """Another lamp, exposure, saturation and tone curve."""
    saturation = rng.uniform(0.62, 1.3)
    mix = saturation * np.eye(3) + (1 - saturation) / 3
    gain = lamp_colour(rng, 0.9) * log_uniform(rng, 0.55, 1.15)
    matrix = np.column_stack([gain[:, None] * mix, np.full(3, rng.uniform(-8, 14))])
    curve = (255 * _LEVELS ** log_uniform(rng, 0.75, 1.35)).astype(np.uint8)
    return cv2.LUT(cv2.transform(pixels, matrix), curve)


def _shadowed(rng: Rng, pixels: Array) -> Array:
    """With the edge of a shadow across it, which the scenes put on few of their tiles."""
    side = len(pixels)
    across = np.linspace(-1, 1, side, dtype=np.float32)
    x, y = rotation(rng.uniform(0, 2 * np.pi))[0]
    depth = x * across + y * across[:, None] - rng.uniform(-0.6, 0.6)
    shade = rng.uniform(0.25, 0.62) * np.clip(depth * side / log_uniform(rng, 2, 24), 0, 1)
    return np.asarray(pixels * (1 - shade[:, :, None]), np.uint8)


class FinderBatches:
    """Windows on the pictures, many of them where the last round's finder went wrong."""

    SIZE = 16

    def __init__(self, shards: list[Path], _before: Path | None) -> None:
        self._rendered = load_pictures(shards, "rendered")
        self._real = load_pictures(shards, "real")

    def draw(self, rng: Rng) -> tuple[Array, Array]:
        examples: list[tuple[Array, Array]] = []
        while len(examples) < self.SIZE:
            picture = pick(rng, self._real if rng.random() < REAL_SHARE else self._rendered)
            pixels = cv2.imdecode(np.frombuffer(picture.jpeg, np.uint8), cv2.IMREAD_COLOR)
            assert pixels is not None
            examples += [_window(rng, picture, pixels) for _ in range(2)]
        return np.stack([x for x, _ in examples]), np.stack([y for _, y in examples])

    def note(self, losses: Array) -> None:
        """A window is never drawn twice, so there is nothing to remember."""


def _window(rng: Rng, picture: Picture, pixels: Array) -> tuple[Array, Array]:
    usual = float(np.median(sizes(picture.tiles))) if len(picture.tiles) else 60.0
    wanted = log_uniform(rng, 11, 64) if rng.random() < 0.4 else log_uniform(rng, 17, 36)
    scale = min(wanted / usual, 1.5)
    half = max(1, round(0.8 / scale))
    small = cv2.resize(pixels, None, fx=1 / half, fy=1 / half, interpolation=cv2.INTER_AREA)
    size = np.array(pixels.shape[1::-1])
    reach = np.minimum(0.4 * WINDOW / scale, size / 2)
    middle = rng.uniform(reach, size - reach + 1e-3)
    spots = pick(rng, [picture.tiles[:, :, 2]] * 2 + [picture.mistakes] * 2 + [np.empty((0, 2))])
    if len(spots):
        middle = spots[rng.integers(len(spots))] + rng.normal(0, 25 / scale, 2)
        middle = np.clip(middle, reach, size - reach)
    angle = pick(rng, [0, 0, 1, 2, 3]) * np.pi / 2 + pick(rng, [0, rng.uniform(-0.8, 0.8)])
    linear = rotation(angle) @ np.diag(scale * rng.uniform(0.9, 1.1, 2))
    move = np.column_stack([linear, WINDOW / 2 - linear @ middle])

    def from_reduced(by: int) -> Array:
        return np.column_stack([linear * by, move[:, 2] + linear.sum(axis=1) * (by - 1) / 2])

    def moved(frames: Array) -> Array:
        return np.asarray(linear @ frames + move * (0, 0, 1))

    window = cv2.warpAffine(small, from_reduced(half), (WINDOW,) * 2, borderValue=(110,) * 3)
    if rng.random() < 0.15:
        window = blur(window, rng.uniform(0.5, 1.1))
    if rng.random() < 0.2:
        window = _shadowed(rng, window)
    target = _finder_target(moved(picture.tiles), moved(picture.unknown))
    to_cells = scaled(from_reduced(HAND_STRIDE), 1 / nets.STRIDE, 1 / nets.STRIDE)
    target[nets.HAND] = cv2.warpAffine(picture.hands, to_cells, target.shape[1:]) / 255
    return nets.finder_input(relit(rng, window)) * np.float32(rng.uniform(0.85, 1.1)), target


def _finder_target(tiles: Array, unknown: Array) -> Array:
    target = np.zeros((SHAPE_WEIGHT + 1, *_GRID.shape[:2]), np.float32)
    target[CENTRE_WEIGHT] = 1

    def near(frames: Array, margin: float) -> Array:
        return np.asarray((np.abs(frames[:, :, 2] - WINDOW / 2) < WINDOW / 2 + margin).all(axis=1))

    def bumps(frames: Array) -> Array:
        offsets = (_GRID.reshape(-1, 2) - frames[:, None, :, 2]).astype(np.float32)
        local = offsets @ np.linalg.inv(frames[:, :, :2]).swapaxes(1, 2).astype(np.float32)
        squares = (local[..., 0] ** 2 + local[..., 1] ** 2).reshape(-1, *_GRID.shape[:2])
        return np.asarray(np.exp(np.maximum(squares / (-2 * BUMP**2), -30)))

    inside = near(tiles, -2)
    unknown = np.concatenate([unknown[near(unknown, 20)], tiles[near(tiles, 12) & ~inside]])
    if len(unknown):
        target[CENTRE_WEIGHT] = bumps(unknown).max(axis=0) < 0.03
    if inside.any():
        tiles = tiles[inside]
        each = bumps(tiles)
        each /= each.max(axis=(1, 2), keepdims=True)
        owner = each.argmax(axis=0)
        target[nets.CENTRE] = each.max(axis=0)
        target[nets.OFFSET] = (tiles[owner, :, 2] - _GRID).transpose(2, 0, 1) / nets.OFFSET_UNIT
        target[nets.SHAPE] = encode(tiles)[owner].transpose(2, 0, 1)
        core = each**2 * (each > 0.3)
        target[SHAPE_WEIGHT] = (core / core.sum(axis=(1, 2), keepdims=True)).max(axis=0)
    return target


class ReaderBatches:
    """Crops of any box, each with its class, its ink and its slip."""

    def __init__(
        self,
        shards: list[Path],
        before: Path | None,
        size: int = 112,
        real_share: float = REAL_SHARE,
    ) -> None:
        rendered, real = load_crops(shards, "rendered"), load_crops(shards, "real")
        self._crops, self._labels = rendered.crops + real.crops, rendered.labels + real.labels
        self._size, self._difficulty = size, Difficulty(self._crops, self._labels, before)
        counts = [len(rendered.crops), len(real.crops)]
        self._shares = np.repeat(np.divide([1 - real_share, real_share], counts), counts)
        self._drawn = np.empty(0, int)

    def draw(self, rng: Rng) -> tuple[Array, Array]:
        chances = self._difficulty.weights * self._shares
        self._drawn = rng.choice(len(chances), self._size, p=chances / chances.sum())
        turns = rng.choice(4, self._size, p=nets.TURN_SHARES)
        cuts = [worn(rng, self._crops[i], turn) for i, turn in zip(self._drawn, turns, strict=True)]
        crops = np.stack([relit(rng, crop) for crop, _ in cuts])
        labels = np.array([self._labels[index] for index in self._drawn])
        labels[:, 0] += turns * (labels[:, 0] < nets.FACE_DOWN)
        return network_input(crops), np.hstack([labels, [slip for _, slip in cuts]])

    def note(self, losses: Array) -> None:
        """Take in how badly each crop of the last batch was read."""
        self._difficulty.note(self._drawn, losses)


def recut(rng: Rng, crop: Array, turn: int, spread: float) -> tuple[Array, Array]:
    """As the finder might cut it out, and the slip that the close reader should see in that.

    `turn` more quarters of `turned` would set it upright.
    """
    way = rotation(-turn * np.pi / 2)
    axes = (np.eye(2) + rng.normal(0, 0.045 * spread, (2, 2))) @ way
    axes *= np.exp(rng.normal(0, 0.04 * spread))
    shift = rng.normal(0, 0.04 * spread, 2)
    slip = np.linalg.solve(axes, np.column_stack([way, -shift])) - np.eye(2, 3)
    axes *= KEPT_TILE / TILE
    middle = (KEPT_CROP - 1) / 2 + shift * KEPT_TILE
    matrix = np.column_stack([axes, middle - axes.sum(axis=1) * (CROP - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(crop, matrix, (CROP, CROP), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return crop, slip.ravel() / nets.SLIP_UNIT


def worn(rng: Rng, crop: Array, turn: int) -> tuple[Array, Array]:
    """As `recut`, and now and then coarser, sharper, bolder, shaded or noisy."""
    if rng.random() < 0.1:
        side = int(rng.integers(26, 50))
        small = cv2.resize(blur(crop, 0.7), (side, side))
        if rng.random() < 0.5:
            quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 90))]
            small = np.asarray(
                cv2.imdecode(cv2.imencode(".jpg", small, quality)[1], cv2.IMREAD_COLOR)
            )
        crop = cv2.resize(small, (KEPT_CROP, KEPT_CROP))
    crop, slip = recut(rng, crop, turn, rng.choice([0.4, 0.8, 1.7, 2.6], p=[0.3, 0.5, 0.16, 0.04]))
    if rng.random() < 0.3:
        crop = cv2.addWeighted(crop, 2, cv2.blur(crop, (3, 3)), -1, 0)
    if rng.random() < 0.15:  # dark ink spreads or shrinks with focus, exposure and wear
        spread = pick(rng, [cv2.erode, cv2.dilate])(crop, np.ones((2, 2), np.uint8))
        crop = cv2.addWeighted(crop, 0.3, spread, 0.7, 0)
    if rng.random() < 0.07:
        crop = _shadowed(rng, crop)
    return add_grain(rng, crop, rng.uniform(1, 5)) if rng.random() < 0.2 else crop, slip
