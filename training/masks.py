"""Trains the networks that give masks: `compare`, `racks` and `lids`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import monotonic

import click
import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, IterableDataset

from training.export import export
from training.models import Masker
from training.muon import Optimiser
from training.photos import bare_tables, load_photos
from training.render.lids import lid_scene, without_a_lid
from training.render.paint import Array, Rng, pick
from training.render.pairs import Pairs
from training.render.racks import rack_scene, rack_view, real_scene
from training.render.scenes import Scene
from training.render.toys import ToyBox
from training.restore import restore
from vision._nets.compare import STRIDE, planes_of
from vision._nets.nets import finder_input

#: Fresh examples in a batch, and those that are shown again, mirrored: rendering is the slow part.
FRESH, AGAIN, KEPT = 6, 12, 8000
#: Boxes and tables that pairs are made of.
BOXES, TABLES = 400, 1200
#: Views that are taken for each scene that is rendered, and the scenes that are kept.
VIEWS, SCENES = 24, 2000
#: The share of the views that are of photos: real grain is easily taken for a rack.
REAL = 0.2
#: Seconds between checkpoints.
SAVE_EVERY = 120

#: Gives examples without end: a network's planes, then each mask, then how much each counts.
Source = Callable[[Rng, list[Scene]], Iterator[list[Array]]]


def _pairs(rng: Rng, photos: list[Scene]) -> Iterator[list[Array]]:
    pairs = Pairs(rng, [cv2.resize(one.pixels, (640, 480)) for one in photos], BOXES, TABLES)
    while True:
        pair = pairs(rng)
        yield [planes_of(pair.frame, pair.bare), pair.truth, pair.weights]


def _views(
    rendered: Callable[[Rng, ToyBox, list[Array]], tuple[Array, Array]],
    photographed: Callable[[Rng, Array, Array], tuple[Array, Array]],
    rng: Rng,
    photos: list[Scene],
) -> Iterator[list[Array]]:
    tables = bare_tables(rng, photos) if photos else []
    with_tiles = [
        (one.pixels, np.array([quad for _, quad in one.shot.tiles]))
        for one in photos
        if one.shot.tiles
        for _ in range(4 if one.sets else 1)  # few show a table of sets
    ]
    scenes: list[tuple[Array, Array]] = []
    while True:
        box = ToyBox(rng, 40, pick(rng, ["plain", "plain", "toy"]))
        scenes = [*scenes[-SCENES:], rendered(rng, box, tables)]
        for _ in range(min(VIEWS, 2 * len(scenes))):
            real = bool(with_tiles) and rng.random() < REAL
            picture, mask = rack_view(
                rng, *(photographed(rng, *pick(rng, with_tiles)) if real else pick(rng, scenes))
            )
            yield [finder_input(picture), mask[None], 1 + mask[None]]


#: For each network: its planes, its masks and its examples.
NETWORKS: dict[str, tuple[int, int, Source]] = {
    "compare": (6, 3, _pairs),
    "racks": (3, 1, partial(_views, rack_scene, real_scene)),
    "lids": (3, 1, partial(_views, lid_scene, without_a_lid)),
}


class _Examples(IterableDataset[Tensor]):
    def __init__(self, source: Source, folders: tuple[Path, ...], seed: int) -> None:
        self._source, self._folders, self._seed = source, folders, seed

    def __iter__(self) -> Iterator[Tensor]:
        cv2.setNumThreads(1)
        photos = [scene for folder in self._folders for scene in load_photos(folder, False)]
        for layers in self._source(np.random.default_rng(self._seed), photos):
            yield torch.from_numpy(np.concatenate(layers).astype(np.float16))


def _losses(model: Masker, batch: Tensor) -> Tensor:
    out = model(batch[:, : model.planes].contiguous(memory_format=torch.channels_last))
    truth, weights = functional.avg_pool2d(batch[:, model.planes :], STRIDE).chunk(2, dim=1)
    losses = functional.binary_cross_entropy_with_logits(out, truth, weights, reduction="none")
    return losses.mean(dim=(0, 2, 3))


@click.command()
@click.argument("name", type=click.Choice(list(NETWORKS)))
@click.argument("photos", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--minutes", type=float, required=True, help="Of training, over all resumptions.")
@click.option("--rate", default=6e-3, help="The highest learning rate.")
@click.option("--work", type=Path, default="build/training", help="For checkpoints.")
@click.option("--out", type=Path, default="vision/weights", help="For the weights.")
@click.option("--start", type=Path, help="A network of the same shape, to go on from.")
def main(
    name: str,
    photos: tuple[Path, ...],
    minutes: float,
    rate: float,
    work: Path,
    out: Path,
    start: Path | None,
) -> None:
    """Train on rendered pictures and on the labelled PHOTOS folders. Run it again to resume."""
    torch.set_num_threads(1)
    work.mkdir(parents=True, exist_ok=True)
    planes, masks, source = NETWORKS[name]
    model, checkpoint, seconds = Masker(planes, masks), work / f"{name}.pt", 0.0
    if checkpoint.exists():
        weights, seconds = torch.load(checkpoint)
        model.load_state_dict(weights)
    optimiser, rng = Optimiser(model), np.random.default_rng(round(seconds))
    kept: list[Tensor] = []
    losses, saved = list[Tensor](), 0.0
    for fresh in DataLoader(_Examples(source, photos, round(seconds)), FRESH, num_workers=1):
        saved = saved or monotonic()
        kept = [*kept[-KEPT:], *fresh.clone()]
        old = torch.stack([kept[index] for index in rng.integers(len(kept), size=AGAIN)])
        batch = torch.cat([fresh, old.flip(pick(rng, [[2], [3], [2, 3]]))])
        if start and not (seconds or losses):
            restore(model, start, batch[:, :planes].float())
        done = (seconds + monotonic() - saved) / (60 * minutes)
        model.zero_grad()
        (loss := _losses(model, batch.float())).sum().backward()  # type: ignore[no-untyped-call]
        optimiser.step(rate * min(100 * done + 0.02, max(1 - done, 0)))
        losses.append(loss.detach())
        if done >= 1 or monotonic() - saved > SAVE_EVERY:
            seconds, saved = seconds + monotonic() - saved, monotonic()
            torch.save((model.state_dict(), seconds), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            export(model, out / f"{name}.onnx")
            click.echo(f"{seconds:.0f} s, {len(losses)} steps: {torch.stack(losses).mean(0)}")
            losses = []
        if done >= 1:
            break


if __name__ == "__main__":
    main()
