"""Renders, trains the networks and writes their weights."""

import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click
import cv2
import numpy as np

from training.fit import export, fit
from training.photos import bare_tables, load_photos, repainted
from training.render.makes import make_scenes
from training.render.paint import Array
from training.render.scenes import Scene, crowded_scene
from training.shards import Make, Shard, save
from vision._nets.find import Finder
from vision._nets.nets import Net

SCENES_A_SHARD, REPAINTS = 100, 2


@dataclass(frozen=True)
class Round:
    """Each round renders more scenes and goes on from the weights of the round before."""

    shards: int
    steps: dict[str, int]
    rate: float
    #: Shards of boxes that are each seen several times, which only the close reader learns from.
    makes: int = 0


ROUNDS = [
    Round(shards=12, steps={"finder": 700, "reader": 700}, rate=5e-3),
    Round(shards=36, steps={"finder": 4000, "reader": 4000}, rate=3e-3),
    Round(shards=90, steps={"finder": 17000, "reader": 25000}, rate=2.5e-3),
    Round(shards=120, steps={"finder": 20000, "close": 35000}, rate=2e-3, makes=70),
]


def _one_thread() -> None:
    cv2.setNumThreads(1)


@cache
def _photos(folders: tuple[Path, ...]) -> list[Scene]:
    return [photo for folder in folders for photo in load_photos(folder, validation=False)]


@cache
def _tables(folders: tuple[Path, ...]) -> list[Array]:
    return bare_tables(np.random.default_rng(0), _photos(folders))


def _make_shard(path: Path, photos: tuple[Path, ...], before: Path | None, seed: list[int]) -> None:
    if path.exists():
        return
    rng, shard = np.random.default_rng(seed), Shard()
    if path.stem.startswith("makes"):
        boxes = (make_scenes(rng, _tables(photos)) for _ in range(SCENES_A_SHARD))
        save([Make.of(rng, *scenes) for scenes in boxes], path)
        return
    finder = Finder(Net("finder", before)) if before else None
    if path.stem.startswith("real"):
        for photo in _photos(photos):
            for scene in [photo] * REPAINTS + [repainted(rng, photo) for _ in range(REPAINTS)]:
                shard.add(rng, scene, finder)
    else:
        for _ in range(SCENES_A_SHARD):
            shard.add(rng, crowded_scene(rng, _tables(photos)), finder)
    save(shard, path)


@click.command()
@click.argument("photos", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--work", type=Path, default="build/training", help="For scenes and checkpoints.")
@click.option("--out", type=Path, default="vision/weights", help="For the finished weights.")
@click.option(
    "--start",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Weights to go on from, in place of the first round.",
)
@click.option("--seed", default=0)
def main(photos: tuple[Path, ...], work: Path, out: Path, start: Path | None, seed: int) -> None:
    """Train on rendered scenes and on the labelled PHOTOS folders. Run it again to resume."""
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    context, before = multiprocessing.get_context("spawn"), start
    newest: dict[str, Path] = {}
    with ProcessPoolExecutor(2, context, _one_thread) as pool:
        for number, plan in list(enumerate(ROUNDS, 1))[bool(start) :]:
            folder = work / f"round-{number}"
            folder.mkdir(parents=True, exist_ok=True)
            names = [f"real-{number}", *(f"rendered-{index:03}" for index in range(plan.shards))]
            names += [f"makes-{index:03}" for index in range(plan.makes)]
            shards = [work / f"{name}.shard" for name in names]
            jobs = [
                pool.submit(_make_shard, path, photos, before, [seed, number, index])
                for index, path in enumerate(shards)
            ]
            for job in jobs:
                job.result()
            jobs = [
                pool.submit(
                    fit, name, shards, folder, before, steps, plan.rate, 100 * seed + number
                )
                for name, steps in plan.steps.items()
            ]
            for job in jobs:
                job.result()
            for name in plan.steps:
                export(name, folder, folder)
                newest[name] = folder / f"{name}.onnx"
            before = folder
    out.mkdir(parents=True, exist_ok=True)
    for path in newest.values():
        shutil.copyfile(path, out / path.name)
