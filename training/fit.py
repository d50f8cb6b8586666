"""The training loop: all networks at once, for a given time, resumable."""

import _thread
import os
import queue
import threading
import time
from collections import defaultdict
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from training.export import export
from training.losses import copying_losses, finder_losses, reader_losses
from training.models import networks
from training.muon import Optimiser
from training.restore import restore
from training.stock import Stock
from training.supply import Supply

#: Seconds between checkpoints, and steps in which the rate rises at the start.
SAVE_EVERY, WARM_UP = 60, 30
#: On a graphics card and without one: boxes in a batch, and boxes kept (1.1 MB each).
SIZES = {"cuda": (96, 40_000), "cpu": (5, 6_000)}


class Trainer:
    """Works in `folder`, and goes on from the checkpoints there."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._gpu = folder, torch.cuda.is_available()
        self._device = torch.device("cuda" if self._gpu else "cpu")
        self._boxes, room = SIZES[self._device.type]
        self._stock, self._models, self.seconds = Stock(room, self._device), networks(), 0.0
        for name, model in self._models.items():
            if (path := folder / f"{name}.pt").exists():
                saved = torch.load(path, map_location="cpu")
                model.load_state_dict(saved["weights"])
                self.seconds = saved["seconds"]
            model.to(self._device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        torch.backends.cudnn.benchmark = True

    def fit(self, supply: Supply, seconds: float, rate: float, start: Path | None) -> None:
        """Until `seconds` are spent in all. A new run goes on from the weights in `start`."""
        ready = self._fetched(supply)
        while self._stock.added < 8 * self._boxes:
            self._stock.add(ready.get())
        if start and not self.seconds:
            inputs = self._inputs()
            for name, model in self._models.items():
                restore(model, start / f"{name}.onnx", inputs[name != "finder"])
        for model in self._models.values():
            # A processor's batch is too small for statistics, so those of the start are kept.
            model.train(self._gpu or not start)
        optimisers = [Optimiser(model) for model in self._models.values()]
        totals: dict[str, Tensor | float] = defaultdict(float)
        began, saved, step, steps_saved = time.monotonic() - self.seconds, self.seconds, 0, 0
        while self.seconds < seconds:
            for _ in range(ready.qsize()):
                self._stock.add(ready.get())
            step += 1
            for key, loss in self._backward().items():
                totals[key] += loss
            with self._halved():
                for optimiser in optimisers:
                    left = 1 - self.seconds / seconds
                    optimiser.step(rate * min(step / WARM_UP, 1, 0.005 + left / 0.75))
            self.seconds = time.monotonic() - began
            if self.seconds > min(saved + SAVE_EVERY, seconds):
                self._save()
                means = (
                    f"{key} {total / (step - steps_saved):.3f}" for key, total in totals.items()
                )
                print(f"{self.seconds:.0f} s, {step} steps, {self._stock.added} boxes:", *means)
                saved, steps_saved = self.seconds, step
                totals.clear()

    def export(self, to: Path) -> None:
        to.mkdir(parents=True, exist_ok=True)
        for name, model in self._models.items():
            export(model, to / f"{name}.onnx")

    def _fetched(self, supply: Supply) -> "queue.Queue[list[Tensor]]":
        """Training never waits for the renderer: it takes what is ready."""
        workers = max(1, (os.cpu_count() or 2) - 1)
        loader = iter(DataLoader(supply, 4, num_workers=workers, pin_memory=self._gpu))
        ready: queue.Queue[list[Tensor]] = queue.Queue(2 * workers)

        def fetch() -> None:
            try:
                for each in loader:
                    ready.put(list(each))
            finally:  # or training would go on with stale examples
                _thread.interrupt_main()

        threading.Thread(target=fetch, daemon=True).start()
        return ready

    def _halved(self) -> torch.autocast:
        """Works in bfloat16 where the processor has it. Emulated, it is slower."""
        native = self._gpu or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        return torch.autocast(self._device.type, torch.bfloat16, enabled=native)

    def _inputs(self) -> tuple[Tensor, Tensor]:
        return self._stock.windows(4 * self._boxes)[0], self._stock.crops(2 * self._boxes).pixels

    def _run(self, model: nn.Module, pixels: Tensor) -> Tensor:
        model.zero_grad()
        with self._halved():
            out: Tensor = model(pixels.contiguous(memory_format=torch.channels_last))
        return out.float()

    def _backward(self) -> dict[str, Tensor]:
        """Works out every network's gradients on one batch, and gives the losses."""
        windows, targets = self._stock.windows(self._boxes)
        batch = self._stock.crops(self._boxes)
        close, quick = (self._run(self._models[name], batch.pixels) for name in ("close", "quick"))
        close_losses, each = reader_losses(close, batch)
        losses = {
            "finder": finder_losses(self._run(self._models["finder"], windows), targets),
            "close": close_losses,
            "quick": reader_losses(quick, batch)[0] | copying_losses(quick, close.detach()),
        }
        named = {f"{net}.{key}": loss for net in losses for key, loss in losses[net].items()}
        torch.autograd.backward(torch.stack(list(named.values())).sum())
        self._stock.note(batch, each)
        return {name: loss.detach() for name, loss in named.items()}

    def _save(self) -> None:
        for name, model in self._models.items():
            part = self._folder / f"{name}.part"
            torch.save({"weights": model.state_dict(), "seconds": self.seconds}, part)
            part.replace(part.with_suffix(".pt"))
        export(self._models["finder"], self._folder / "finder.onnx")
