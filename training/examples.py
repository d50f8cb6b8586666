"""Turns scenes into examples: windows for the finder and crops for the readers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from engine import Tile
from training.render.camera import to_jpeg
from training.render.paint import Array, Rng, rotation
from training.render.scenes import Scene
from training.windows import Picture, window
from vision._nets import nets
from vision._nets.crops import KEPT_CROP, KEPT_TILE, straighten
from vision._nets.find import CLEAR, Finder
from vision._shapes import UNIT_SQUARE, frames_of, sizes

#: Crops and windows taken from each of a box's two views.
CROPS_A_VIEW, WINDOWS_A_VIEW = 22, 3
#: The columns of a crop's label: its class when upright, its ink, and which of its box's tiles look
#: the same (a symbol, or BACK). The last two may be NONE, which PyTorch's cross entropy ignores.
KIND, INK, LOOKS = range(3)
NONE, BACK = -100, nets.SYMBOLS
#: Pixels across a tile, below which its number is a smudge that teaches the reader nothing.
LEGIBLE = 15
#: A face is lost if glare has taken this share of it.
BLINDED = 0.8
#: Points on a tile, in its own frame, where the number may be.
_PROBES = np.array([[x, y, 1] for x in (-0.25, 0, 0.25) for y in (-0.3, -0.1, 0.15)])


class BoxExamples(NamedTuple):
    """The examples from two views of one box, those of the first view first."""

    crops: Array
    labels: Array
    windows: Array
    targets: Array


@dataclass(frozen=True)
class _Examples:
    picture: Picture
    crops: Array
    labels: list[tuple[int, int, int]]


def box_examples(
    rng: Rng, views: Sequence[Sequence[Scene]], finder: Finder | None, design: str | None
) -> BoxExamples:
    """`design` is a rendered box's, or None for photos. What `finder` invents is no tile."""
    crops, labels, windows = [], [], []
    for scenes in views:
        each = [_examples(rng, scene, finder, design) for scene in scenes]
        every = np.concatenate([examples.crops for examples in each])
        chosen = np.resize(rng.permutation(len(every)), CROPS_A_VIEW)
        crops.append(every[chosen])
        labels.append(np.array([label for examples in each for label in examples.labels])[chosen])
        windows += [window(rng, each[n % len(each)].picture) for n in range(WINDOWS_A_VIEW)]
    pixels, targets = zip(*windows, strict=True)
    return BoxExamples(
        np.concatenate(crops), np.concatenate(labels), np.stack(pixels), np.stack(targets)
    )


def _label(tile: Tile | None, design: str | None, glare: float) -> tuple[int, int, int]:
    if tile is None:
        return nets.FACE_DOWN, NONE, BACK
    if glare > BLINDED:
        return nets.UNKNOWN, NONE, NONE
    if tile.ink is None:
        return 0, NONE, 0
    # Nothing in one tile tells a box that has pictures for numbers from a joker.
    kind = {"marks": nets.UNKNOWN, "pictures": 0}.get(design or "", 4 * tile.number)
    return kind, nets.INKS.index(tile.ink), tile.number


def _examples(rng: Rng, scene: Scene, finder: Finder | None, design: str | None) -> _Examples:
    jpeg = to_jpeg(scene.pixels, int(rng.integers(50, 97)))
    pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert pixels is not None
    shot, tiles, backs, examples = scene.shot, [], [], []
    unknown = [frames_of(quad) for quad in shot.unknown]
    for index, (tile, quad) in enumerate(shot.tiles):
        frame = frames_of(quad)
        x, y = _probes(frame, pixels)
        clear = shot.hands[y, x] < 0.5
        if shot.showing is not None:
            clear &= shot.showing[y, x] == index + 1
        visible, across = clear.sum() / len(_PROBES), np.linalg.svd(frame[:, :2])[1].min()
        if visible > 0.75 and across > LEGIBLE / 2:
            tiles.append(frame)
            backs.append(tile is None)
            wanted = rng.random() < 0.7 if tile is None else visible == 1
            if wanted and across > LEGIBLE:
                glare = 0.0 if scene.glare is None else float(np.median(scene.glare[y, x]))
                examples.append((frame, _label(tile, design, glare)))
        elif visible > 0.1:
            unknown.append(frame)
    frames = np.reshape(tiles, (-1, 2, 3))
    invented, missed = _mistakes(rng, scene, pixels, frames, finder) if finder else ([], [])
    others = invented[:4] + _off_tiles(scene, _decoys(rng, scene, frames))[:2]
    examples += [(frame, (nets.NOT_A_TILE, NONE, NONE)) for frame in others]
    if not examples:  # beyond the picture's edge
        examples = [(np.array([[40.0, 0, -99], [0, 40, -99]]), (nets.NOT_A_TILE, NONE, NONE))]
    mistakes = np.reshape(invented[:4] + missed, (-1, 2, 3))[:, :, 2]
    unclear = np.reshape(unknown, (-1, 2, 3))
    picture = Picture(pixels, frames, np.array(backs, bool), unclear, shot.hands, mistakes)
    crops = straighten(pixels, np.array([frame for frame, _ in examples]), KEPT_CROP, KEPT_TILE)
    return _Examples(picture, crops, [label for _, label in examples])


def _probes(frame: Array, pixels: Array) -> tuple[Array, Array]:
    """Those of a tile's probes that lie in the picture."""
    x, y = (frame @ _PROBES.T).round().astype(int)
    inside = (x >= 0) & (y >= 0) & (x < pixels.shape[1]) & (y < pixels.shape[0])
    return x[inside], y[inside]


def _mistakes(
    rng: Rng, scene: Scene, pixels: Array, tiles: Array, finder: Finder
) -> tuple[list[Array], list[Array]]:
    """What the finder invents, the likeliest first, and the tiles that it is not clear about."""
    usual = float(np.median(sizes(tiles))) if len(tiles) else 48.0
    found = finder.look(pixels, min(rng.uniform(19, 32) / usual, 0.7))
    clear = found.frames[found.scores > CLEAR, :, 2]
    missed = [
        frame
        for frame in tiles
        if not (np.linalg.norm(clear - frame[:, 2], axis=1) < 0.2 * sizes(frame)).any()
    ]
    return _off_tiles(scene, list(found.frames)), missed


def _decoys(rng: Rng, scene: Scene, tiles: Array) -> list[Array]:
    """What a finder may mistake for a tile: decoys, places between and on tiles, and anywhere."""
    height, width = scene.pixels.shape[:2]
    decoys = scene.shot.decoys
    options = [frames_of(decoys[i]) for i in rng.permutation(len(decoys))[:3]]
    for frame in tiles[rng.permutation(len(tiles))[:2]]:
        beside = frame.copy()
        widths = rng.choice([rng.uniform(0.45, 0.7), 1.05]) * rng.choice([-1, 1])
        beside[:, 2] += frame[:, rng.integers(2)] * widths
        options.append(beside)
    for _ in range(1 if len(tiles) else 4):
        axes = rotation(rng.uniform(0, 2 * np.pi)) * rng.uniform(30, 70, 2)
        options.append(np.column_stack([axes, rng.uniform(0, (width, height))]))
    return options


def _off_tiles(scene: Scene, options: list[Array]) -> list[Array]:
    """The frames that are in the picture and centred on no tile."""
    quads = [quad for _, quad in scene.shot.tiles] + scene.shot.unknown
    real = frames_of(np.array(quads or [UNIT_SQUARE]))
    into = np.linalg.inv(real[:, :, :2])
    return [
        frame
        for frame in options
        if len(_probes(frame, scene.pixels)[0]) == len(_PROBES)
        and np.abs(into @ (frame[:, 2] - real[:, :, 2])[:, :, None]).max(axis=1).min() > 0.36
    ]
