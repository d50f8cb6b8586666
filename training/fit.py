"""The training loop, resumable from its last checkpoint, and the export to ONNX."""

import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from training.batches import FinderBatches, ReaderBatches
from training.lessons import LessonBatches
from training.models import (
    ASIDE,
    CloseReader,
    Finder,
    TileReader,
    close_losses,
    finder_losses,
    reader_losses,
)
from training.muon import Optimiser
from training.restore import restore
from vision._nets.crops import CROP, PLANES

SAVE_EVERY, WARM_UP = 100, 40


@dataclass(frozen=True)
class Recipe:
    model: Callable[[], nn.Module]
    batches: Callable[[list[Path], Path | None], FinderBatches | ReaderBatches | LessonBatches]
    losses: Callable[[Tensor, Tensor], dict[str, Tensor]]
    example: tuple[int, ...]
    free_axes: dict[int, str]


RECIPES = {
    "finder": Recipe(Finder, FinderBatches, finder_losses, (1, 3, 64, 64), {2: "h", 3: "w"}),
    "reader": Recipe(TileReader, ReaderBatches, reader_losses, (2, PLANES, CROP, CROP), {0: "n"}),
    "close": Recipe(CloseReader, LessonBatches, close_losses, (2, PLANES, CROP, CROP), {0: "n"}),
}


def _halved() -> torch.autocast:
    """Works in bfloat16 where the processor has it, at twice the speed. Emulated, it is slower."""
    native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast("cpu", torch.bfloat16, enabled=native)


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
    batches = recipe.batches(shards, before)
    if before is not None and not done:
        if isinstance(model, CloseReader):
            reader = TileReader()
            reader.load_state_dict(torch.load(before / "reader.pt")["weights"])
            model.grow_from(reader)
        elif (before / checkpoint.name).exists():
            model.load_state_dict(torch.load(before / checkpoint.name)["weights"])
        else:
            examples = [batches.draw(np.random.default_rng(index))[0] for index in range(4)]
            restore(model, before / f"{name}.onnx", torch.from_numpy(np.concatenate(examples)))
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser, started = Optimiser(model), time.monotonic()
    totals: dict[str, float] = defaultdict(float)
    for step in range(done + 1, steps + 1):
        x, y = batches.draw(np.random.default_rng([seed, step]))
        with _halved():
            out = model(torch.from_numpy(x).contiguous(memory_format=torch.channels_last))
        losses = recipe.losses(out.float(), torch.from_numpy(y).float())
        model.zero_grad()
        total = torch.stack(list(losses.values())).sum(dim=0)
        torch.autograd.backward(total.mean())
        batches.note((total - sum(losses.get(key, 0) for key in ASIDE)).detach().numpy())
        with _halved():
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
    if isinstance(model, CloseReader):
        _store_halved(part)
    part.replace(to / f"{name}.onnx")


def _store_halved(path: Path) -> None:
    """Keeps the weights as 16-bit floats, widened on loading, so that all fit in 5 MB."""
    model = onnx.load_model_from_string(path.read_bytes())
    for tensor in model.graph.initializer:
        if len(tensor.dims) > 1:
            name, weights = tensor.name, onnx.numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(onnx.numpy_helper.from_array(weights, f"{name}.half"))
            cast = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    path.write_bytes(model.SerializeToString())
