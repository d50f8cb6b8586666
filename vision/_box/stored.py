"""A learned box: pictures of a family's own tiles, and the format they are stored in.

Pictures are stored, not anything that a network made of them, so a box outlives the networks.
"""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from engine import Ink, Tile, parse_tiles
from vision._nets.crops import KEPT_CROP
from vision._nets.nets import SYMBOLS
from vision._shapes import Array

FORMAT = 1
#: Corrections kept, the newest first to stay. Each costs a little time when a box is loaded.
MOST_CORRECTIONS = 60


@dataclass(frozen=True, slots=True)
class Example:
    tile: Tile
    jpeg: bytes

    @classmethod
    def of(cls, tile: Tile, crop: Array) -> Self:
        options = [cv2.IMWRITE_JPEG_QUALITY, 95]
        options += [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
        return cls(tile, cv2.imencode(".jpg", crop, options)[1].tobytes())

    def pixels(self) -> Array:
        pixels = cv2.imdecode(np.frombuffer(self.jpeg or b"?", np.uint8), cv2.IMREAD_COLOR)
        if pixels is None or pixels.shape != (KEPT_CROP, KEPT_CROP, 3):
            raise ValueError(f"the picture of {self.tile} is damaged")
        return pixels


@dataclass(frozen=True, slots=True)
class LearnedBox:
    """What `Reader.learn` found, and the corrections made since. Each has `.tile` and `.jpeg`."""

    examples: tuple[Example, ...]
    corrections: tuple[Example, ...] = ()

    @property
    def inks(self) -> tuple[Ink, ...]:
        found = {example.tile.ink for example in self.examples}
        return tuple(ink for ink in Ink if ink in found)

    @property
    def highest(self) -> int:
        return max(example.tile.number for example in self.examples)

    def without_corrections(self) -> Self:
        return replace(self, corrections=())

    def to_bytes(self) -> bytes:
        def listed(examples: tuple[Example, ...]) -> list[dict[str, str]]:
            return [{"tile": str(e.tile), "jpeg": b64encode(e.jpeg).decode()} for e in examples]

        parts = {"examples": listed(self.examples), "corrections": listed(self.corrections)}
        return json.dumps({"format": FORMAT, **parts}).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises ValueError, naming the cause, for anything that `to_bytes` did not write."""
        try:
            stored = json.loads(data)
            if stored["format"] != FORMAT:
                raise ValueError(f"format {stored['format']} needs a newer Rummy Referee")
            box = cls(*(tuple(map(_example, stored[part])) for part in ("examples", "corrections")))
        except (KeyError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(f"it is not a learned box ({error!r})") from error
        if not box.examples:
            raise ValueError("it holds no tiles")
        return box


def _example(stored: dict[str, str]) -> Example:
    (tile,) = parse_tiles(stored["tile"])
    if tile.number >= SYMBOLS:
        raise ValueError(f"no box holds {tile}")
    example = Example(tile, b64decode(stored["jpeg"], validate=True))
    example.pixels()
    return example
