"""Scores the reader against scenes whose tiles are known, tile by tile at its place."""

from collections import Counter
from dataclasses import dataclass, field, fields

import cv2
import numpy as np

from training.render.camera import to_jpeg
from training.render.paint import Array
from training.render.scenes import Scene
from vision import Layout, Photo, load_photo


@dataclass
class Score:
    tiles: int = 0
    #: Missed, invented or misread tiles; those of them that nobody would be asked about.
    errors: int = 0
    silent: int = 0
    unsure: int = 0
    sets: int = 0
    sets_right: int = 0
    tables: int = 0
    #: Tables with no error and no question.
    clean_tables: int = 0
    #: What went wrong, and where.
    faults: list[tuple[str, Array]] = field(default_factory=list)

    @property
    def tile_rate(self) -> float:
        return 1 - self.errors / max(self.tiles, 1)

    def __add__(self, other: "Score") -> "Score":
        return Score(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def __str__(self) -> str:
        return (
            f"tiles {self.tile_rate:.2%} of {self.tiles}, silent errors {self.silent}, "
            f"unsure {self.unsure}, sets {self.sets_right}/{self.sets}, "
            f"tables with no error and no question {self.clean_tables}/{self.tables}"
        )


def as_photo(scene: Scene) -> Photo:
    """The scene as it arrives from a camera: through JPEG."""
    return load_photo(to_jpeg(scene.pixels))


def _holds(quad: Array, point: Array) -> bool:
    return cv2.pointPolygonTest(quad.astype(np.float32), point.tolist(), False) > 0


def score(scene: Scene, layout: Layout) -> Score:
    truth = [(tile, quad) for tile, quad in scene.shot.tiles if tile is not None]
    result = Score(tiles=len(truth), sets=len(scene.sets), tables=1)

    def fault(what: str, quad: Array, silent: bool) -> None:
        result.errors += 1
        result.silent += silent
        result.faults.append((what + ("!" if silent else "?"), quad))

    for seen in (tile for row in layout.sets for tile in row.tiles):
        outline = np.array(seen.outline)
        centre = outline.mean(axis=0)
        if any(_holds(quad, centre) for quad in scene.shot.unknown):
            continue
        result.unsure += not seen.sure
        index = next((i for i, (_, quad) in enumerate(truth) if _holds(quad, centre)), None)
        if index is None:
            fault(f"extra {seen.tile}", outline, seen.sure)
        elif (tile := truth.pop(index)[0]) != seen.tile:
            fault(f"{tile} as {seen.tile}", outline, seen.sure)
    for tile, quad in truth:
        fault(f"missed {tile}", quad, True)

    def either_way(names: list[str]) -> tuple[str, ...]:
        return tuple(min(names, names[::-1]))

    laid = Counter(either_way([str(tile) for tile in tiles]) for tiles in scene.sets)
    read = Counter(either_way([str(seen.tile) for seen in row.tiles]) for row in layout.sets)
    result.sets_right = (laid & read).total()
    asked = not all(row.sure for row in layout.sets)
    result.clean_tables = int(not (result.errors or asked or laid - read))
    return result
