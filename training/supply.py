"""An endless supply of examples, made by other processes while the networks train."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from torch.utils.data import IterableDataset, get_worker_info

from training.examples import BoxExamples, box_examples
from training.photos import bare_tables, load_photos, repainted
from training.render.crowds import in_a_room, two_views
from training.render.paint import Rng
from training.render.scenes import Scene
from vision._nets.find import Finder
from vision._nets.nets import Net

#: The share of boxes from real photos, the photos in one view, and the share that is repainted.
REAL_SHARE, PHOTOS_A_VIEW, REPAINTED = 0.16, 2, 0.05
#: The share of boxes in which the finder is run to see where it errs, which takes time.
MINED = 0.15
#: The share of real photos shown in few colours: a real table takes most, so inks pale.
FEW_COLOURS = 0.35


class Supply(IterableDataset[BoxExamples]):
    """`weights` is the folder in which training keeps its latest finder."""

    def __init__(self, folders: tuple[Path, ...], weights: Path, seed: list[int]) -> None:
        cv2.setNumThreads(1)  # a process that is forked after its threads have started hangs
        self._photos = [photo for f in folders for photo in load_photos(f, validation=False)]
        self._tables = bare_tables(np.random.default_rng(0), self._photos)
        self._weights, self._seed = weights, seed

    def __iter__(self) -> Iterator[BoxExamples]:
        worker = get_worker_info()
        rng = np.random.default_rng([*self._seed, worker.id if worker else 0])
        while True:
            known = (self._weights / "finder.onnx").exists()
            finder = Finder(Net("finder", self._weights, threads=1)) if known else None
            for _ in range(100):
                yield self._box(rng, finder)

    def _box(self, rng: Rng, finder: Finder | None) -> BoxExamples:
        finder = finder if rng.random() < MINED else None
        if rng.random() < REAL_SHARE:
            return box_examples(rng, self._real_views(rng), finder, None)
        box, scenes = two_views(rng, self._tables)
        views = [[scene] for scene in scenes]
        return box_examples(rng, views, finder, box.design)

    def _real_views(self, rng: Rng) -> list[list[Scene]]:
        shares = np.array([min(len(photo.shot.tiles), 15) + 4 for photo in self._photos])
        chosen = rng.choice(len(shares), 2 * PHOTOS_A_VIEW, p=shares / shares.sum())
        photos = [self._photos[index] for index in chosen]
        if rng.random() < REPAINTED:
            paints = int(rng.integers(2**31))
            photos = [repainted(np.random.default_rng(paints), photo) for photo in photos]
        photos = [in_a_room(rng, photo, FEW_COLOURS) for photo in photos]
        return [photos[:PHOTOS_A_VIEW], photos[PHOTOS_A_VIEW:]]
