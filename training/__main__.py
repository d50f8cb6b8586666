"""Renders, trains the networks and writes their weights."""

from pathlib import Path

import click
import torch

from training.fit import Trainer
from training.supply import Supply


@click.command()
@click.argument("photos", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--minutes", type=float, required=True, help="Of training, over all resumptions.")
@click.option("--rate", default=2e-3, help="The highest learning rate.")
@click.option("--work", type=Path, default="build/training", help="For checkpoints.")
@click.option("--out", type=Path, default="vision/weights", help="For the finished weights.")
@click.option(
    "--start",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Weights to go on from.",
)
@click.option("--seed", default=0)
def main(
    photos: tuple[Path, ...],
    minutes: float,
    rate: float,
    work: Path,
    out: Path,
    start: Path | None,
    seed: int,
) -> None:
    """Train on rendered scenes and on the labelled PHOTOS folders. Run it again to resume."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    work.mkdir(parents=True, exist_ok=True)
    trainer = Trainer(work)
    trainer.fit(Supply(photos, work, [seed, round(trainer.seconds)]), 60 * minutes, rate, start)
    trainer.export(out)


if __name__ == "__main__":
    main()
