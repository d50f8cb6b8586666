"""Training pictures, made once and kept on disk in shards so that a stopped run goes on."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from training.render.camera import to_jpeg
from training.render.paint import Array, Rng
from training.render.scenes import Scene
from vision._nets.crops import KEPT_CROP, KEPT_TILE, straighten
from vision._nets.find import CLEAR, Finder
from vision._nets.nets import FACE_DOWN, INKS, NOT_A_TILE
from vision._shapes import UNIT_SQUARE, frames_of, sizes, turned

NO_INK = -100  # what PyTorch's cross entropy ignores
HAND_STRIDE = 4
#: Pixels across a tile, below which its number is a smudge that teaches the reader nothing.
LEGIBLE = 20
#: Points on a tile, in its own frame, where the number may be.
_PROBES = np.array([[x, y, 1] for x in (-0.25, 0, 0.25) for y in (-0.3, -0.1, 0.15)])


@dataclass(frozen=True)
class Picture:
    """An example for the finder."""

    jpeg: bytes
    tiles: Array
    unknown: Array
    hands: Array
    #: Where the last round's finder saw a tile that is none, or missed one.
    mistakes: Array


@dataclass
class Shard:
    pictures: list[Picture] = field(default_factory=list)
    #: Examples for the reader, upright, with their class and the index of their ink.
    crops: list[Array] = field(default_factory=list)
    labels: list[tuple[int, int]] = field(default_factory=list)

    def add(self, rng: Rng, scene: Scene, finder: Finder | None = None) -> None:
        """With a `finder`, what it wrongly finds is added for the reader to reject."""
        jpeg = to_jpeg(scene.pixels, int(rng.integers(45, 96)))
        pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        assert pixels is not None
        tiles, unknown = [], [frames_of(quad) for quad in scene.shot.unknown]
        examples = []
        for tile, quad in scene.shot.tiles:
            frame = frames_of(quad)
            visible = _visible(frame, scene.shot.hands)
            if tile is None:
                if visible == 1 and rng.random() < 0.4:
                    examples.append((frame, FACE_DOWN, NO_INK))
            elif visible > 0.75:
                tiles.append(frame)
                if visible == 1 and np.linalg.svd(frame[:, :2])[1].min() > LEGIBLE:
                    ink = NO_INK if tile.ink is None else INKS.index(tile.ink)
                    examples.append((frame, 4 * tile.number, ink))
            elif visible > 0.1:
                unknown.append(frame)
        frames = np.reshape(tiles, (-1, 2, 3))
        invented, missed = _mistakes(rng, scene, pixels, frames, finder) if finder else ([], [])
        others = invented[:10] + _off_tiles(scene, _decoys(rng, scene, frames))[:5]
        examples += [(frame, NOT_A_TILE, NO_INK) for frame in others]
        hands = (scene.shot.hands[2::HAND_STRIDE, 2::HAND_STRIDE] * 255).astype(np.uint8)
        mistakes = np.reshape(invented[:4] + missed, (-1, 2, 3))[:, :, 2]
        self.pictures.append(
            Picture(jpeg, frames, np.reshape(unknown, (-1, 2, 3)), hands, mistakes)
        )
        wanted = np.reshape([frame for frame, _, _ in examples], (-1, 2, 3))
        self.crops += list(straighten(pixels, wanted, KEPT_CROP, KEPT_TILE))
        self.labels += [(kind, ink) for _, kind, ink in examples]


@dataclass(frozen=True)
class Make:
    """The crops of one box: from its set-up photo, and from pictures of it in play."""

    set_up: Shard
    played: Shard

    @classmethod
    def of(cls, rng: Rng, set_up: Scene, tables: list[Scene]) -> "Make":
        make = cls(Shard(), Shard())
        for scene in (set_up, *tables):
            shard = make.set_up if scene is set_up else make.played
            shard.add(rng, scene)
            shard.pictures.clear()
        return make


def save(contents: Shard | list[Make], path: Path) -> None:
    path.with_suffix(".part").write_bytes(pickle.dumps(contents))
    path.with_suffix(".part").replace(path)


def _load(paths: list[Path], kind: str) -> Iterator[Any]:
    return (pickle.loads(path.read_bytes()) for path in paths if path.stem.startswith(kind))


def load_pictures(paths: list[Path], kind: str) -> list[Picture]:
    """From those of `paths` whose name starts with `kind`."""
    return [picture for shard in _load(paths, kind) for picture in shard.pictures]


def load_crops(paths: list[Path], kind: str) -> Shard:
    whole = Shard()
    for shard in _load(paths, kind):
        whole.crops += shard.crops
        whole.labels += shard.labels
    return whole


def load_makes(paths: list[Path]) -> list[Make]:
    return [make for makes in _load(paths, "makes") for make in makes]


def _visible(frame: Array, hands: Array) -> float:
    """The share of a tile's number that is in the picture and under no hand."""
    x, y = (frame @ _PROBES.T).round().astype(int)
    inside = (x >= 0) & (y >= 0) & (x < hands.shape[1]) & (y < hands.shape[0])
    return float((hands[y[inside], x[inside]] < 0.5).sum() / len(_PROBES))


def _mistakes(
    rng: Rng, scene: Scene, pixels: Array, tiles: Array, finder: Finder
) -> tuple[list[Array], list[Array]]:
    """What the finder invents, the likeliest first, and the tiles that it is not clear about."""
    usual = float(np.median(sizes(tiles))) if len(tiles) else 48.0
    found = finder.look(pixels, min(rng.uniform(19, 32) / usual, 0.8))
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
    options = [frames_of(decoys[i]) for i in rng.permutation(len(decoys))[:4]]
    for frame in tiles[rng.permutation(len(tiles))[:2]]:
        beside, anywhere = frame.copy(), turned(frame, rng.uniform(0, 4, ()))
        beside[:, 2] += frame[:, rng.integers(2)] * rng.uniform(0.45, 0.7) * rng.choice([-1, 1])
        anywhere[:, 2] = rng.uniform(0, (width, height))
        options.append(beside if rng.random() < 0.5 else anywhere)
    return options


def _off_tiles(scene: Scene, options: list[Array]) -> list[Array]:
    """The frames that are in the picture and centred on no tile."""
    height, width = scene.pixels.shape[:2]
    real = frames_of(
        np.array([q for _, q in scene.shot.tiles] + scene.shot.unknown or [UNIT_SQUARE])
    )
    return [
        frame
        for frame in options
        if _visible(frame, np.broadcast_to(0, (height, width))) == 1
        and (np.linalg.norm(real[:, :, 2] - frame[:, 2], axis=1) > 0.36 * sizes(real)).all()
    ]
