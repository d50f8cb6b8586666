"""The training loop, resumable from its last checkpoint, and the export to ONNX."""

import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from training.batches import FinderBatches, ReaderBatches
from training.models import Finder, TileReader, finder_losses, reader_losses
from training.muon import Optimiser
from training.restore import restore
from training.shards import Shard, load_shards
from vision._crops import CROP, PLANES

SAVE_EVERY, WARM_UP = 100, 40


@dataclass(frozen=True)
class Recipe:
    model: Callable[[], nn.Module]
    batches: Callable[[Shard, Shard], FinderBatches | ReaderBatches]
    losses: Callable[[Tensor, Tensor], dict[str, Tensor]]
    example: tuple[int, ...]
    free_axes: dict[int, str]


RECIPES = {
    "finder": Recipe(Finder, FinderBatches, finder_losses, (1, 3, 64, 64), {2: "h", 3: "w"}),
    "reader": Recipe(TileReader, ReaderBatches, reader_losses, (2, PLANES, CROP, CROP), {0: "n"}),
}


def fit(
    name: str,
    shards: list[Path],
    folder: Path,
    before: Path | None,
    steps: int,
    rate: float,
    seed: int,
) -> None:
    """Train into `folder`, from the weights in `before` if given."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    recipe, checkpoint = RECIPES[name], folder / f"{name}.pt"
    model, done = recipe.model(), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["weights"])
        done = saved["step"]
    if done >= steps:
        return
    real = [path for path in shards if path.stem.startswith("real")]
    batches = recipe.batches(load_shards([p for p in shards if p not in real]), load_shards(real))
    if before is not None and not done:
        if (before / checkpoint.name).exists():
            model.load_state_dict(torch.load(before / checkpoint.name)["weights"])
        else:
            examples = [batches.draw(np.random.default_rng(index))[0] for index in range(4)]
            restore(model, before / f"{name}.onnx", torch.from_numpy(np.concatenate(examples)))
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser, started = Optimiser(model), time.monotonic()
    totals: dict[str, float] = defaultdict(float)
    for step in range(done + 1, steps + 1):
        x, y = batches.draw(np.random.default_rng([seed, step]))
        out = model(torch.from_numpy(x).contiguous(memory_format=torch.channels_last))
        losses = recipe.losses(out, torch.from_numpy(y))
        model.zero_grad()
        total = torch.stack(list(losses.values())).sum(dim=0)
        torch.autograd.backward(total.mean())
        batches.note(total.detach().numpy())
        optimiser.step(rate * min((step - done) / WARM_UP, 1, 0.01 + (1 - step / steps) / 0.7))
        for key, loss in losses.items():
            totals[key] += loss.mean().item() / SAVE_EVERY
        if step % SAVE_EVERY == 0 or step == steps:
            torch.save(
                {"weights": model.state_dict(), "step": step}, checkpoint.with_suffix(".part")
            )
            checkpoint.with_suffix(".part").replace(checkpoint)
            report = " ".join(f"{key} {mean:.3f}" for key, mean in totals.items())
            print(f"{name} {step}/{steps} {time.monotonic() - started:.0f}s {report}", flush=True)
            totals.clear()


def export(name: str, folder: Path, to: Path) -> None:
    recipe = RECIPES[name]
    model = recipe.model().eval()
    model.load_state_dict(torch.load(folder / f"{name}.pt")["weights"])
    to.mkdir(parents=True, exist_ok=True)
    part = to / f"{name}.part"
    with warnings.catch_warnings():
        # The newer exporter needs more packages and records the paths of the source files.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            model,
            (torch.zeros(recipe.example),),
            str(part),
            input_names=["x"],
            dynamic_axes={"x": recipe.free_axes},
            opset_version=13,
            dynamo=False,
        )
    part.replace(to / f"{name}.onnx")
