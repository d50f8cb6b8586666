"""Fits the weights by which `vision._read.plausible` takes a candidate for a face-up tile."""

import json
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np

from training.measure import as_photo
from training.photos import load_photos
from training.render.crowds import two_views
from training.render.paint import Array
from training.render.scenes import Scene, table_scene
from training.trials import NOT_TILES, without_tiles
from vision._nets.classify import Classifier, chance_of
from vision._nets.find import Finder
from vision._nets.nets import Net
from vision._read.ends import are_cut
from vision._read.plausible import SAME_PLACE, signs
from vision._read.view import View
from vision._shapes import UNIT_SQUARE, distinct, frames_of

#: Seeds from here on are measured nowhere.
FIRST_SEED = 100_000
#: Holds each weight towards zero, as strongly as so many candidates.
RESTRAINT = 2.0


def _scenes(photos: tuple[Path, ...], boxes: int) -> Iterator[Scene]:
    for folder in photos:
        yield from load_photos(folder, validation=True)
    for seed in range(FIRST_SEED, FIRST_SEED + boxes):
        yield from two_views(np.random.default_rng(seed))[1]
        yield without_tiles(list(NOT_TILES)[seed % len(NOT_TILES)], seed)
        if seed % 2:
            yield table_scene(seed, design="toy")


def _judged(scene: Scene, frames: Array) -> tuple[Array, Array]:
    """Which frames are face-up tiles, and which are plainly that or plainly not."""

    def away(quads: list[Array]) -> Array:
        real = frames_of(np.array([*quads, UNIT_SQUARE - 999]))
        offsets = np.linalg.inv(real[:, :, :2]) @ (frames[:, None, :, 2] - real[:, :, 2])[..., None]
        return np.asarray(np.abs(offsets).max(axis=(2, 3)).min(axis=1))

    off = away([quad for tile, quad in scene.shot.tiles if tile])
    return off < 0.25, ((off < 0.25) | (off > 0.5)) & (away(scene.shot.unknown) > 0.6)


def fitted(rows: Array, truth: Array) -> Array:
    """Logistic regression, by Newton's method."""
    weights = np.zeros(rows.shape[1])
    for _ in range(30):
        chances = chance_of(rows @ weights)
        curve = (rows.T * chances * (1 - chances)) @ rows + RESTRAINT * np.eye(len(weights))
        weights -= np.linalg.solve(curve, rows.T @ (chances - truth) + RESTRAINT * weights)
    return weights


@click.command()
@click.argument("photos", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--boxes", default=60, help="Rendered boxes to fit on.")
@click.option("--weights", type=Path, default="vision/weights", help="The networks' folder.")
def main(photos: tuple[Path, ...], boxes: int, weights: Path) -> None:
    """Fit on rendered scenes, and on those of the labelled PHOTOS that training leaves out."""
    finder = Finder(Net("finder", weights))
    classifier = Classifier.load(weights)
    rows, truths = [], []
    for scene in _scenes(photos, boxes):
        view = View(as_photo(scene), None)
        found = finder.find(view.pixels)
        if len(found.frames):
            guesses, _ = classifier.classify(view.pixels, found.frames)
            truth, plain = _judged(scene, guesses.frames)
            plain &= ~are_cut(view, guesses.frames) & distinct(guesses.frames, SAME_PLACE)
            named = signs(found, guesses)
            rows.append(np.column_stack(list(named.values()))[plain])
            truths.append(truth[plain])
    result = dict(zip(named, fitted(np.vstack(rows), np.hstack(truths)).round(3), strict=True))
    (weights / "plausible.json").write_text(json.dumps(result, indent=2) + "\n", encoding="utf-8")
    print(f"Fitted on {sum(map(len, truths))} candidates:", json.dumps(result))


if __name__ == "__main__":
    main()
