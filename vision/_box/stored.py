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
    #: Of a correction that is held back: what the set-up photo says that it shows.
    contradicts: Tile | None = None

    @classmethod
    def of(cls, tile: Tile, crop: Array) -> Self:
        return cls(tile, as_jpeg(crop))

    def pixels(self) -> Array:
        return _pixels(self.jpeg, str(self.tile))


def as_jpeg(crop: Array) -> bytes:
    options = [cv2.IMWRITE_JPEG_QUALITY, 95]
    options += [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    return cv2.imencode(".jpg", crop, options)[1].tobytes()


def _pixels(jpeg: bytes, name: str) -> Array:
    pixels = cv2.imdecode(np.frombuffer(jpeg or b"?", np.uint8), cv2.IMREAD_COLOR)
    if pixels is None or pixels.shape != (KEPT_CROP, KEPT_CROP, 3):
        raise ValueError(f"the picture of {name} is damaged")
    return pixels


@dataclass(frozen=True, slots=True)
class LearnedBox:
    """What `Reader.learn` found, and the corrections made since. Each has `.tile` and `.jpeg`."""

    examples: tuple[Example, ...]
    corrections: tuple[Example, ...] = ()
    #: JPEGs of the face-down tiles that lay in the set-up photo.
    backs: tuple[bytes, ...] = ()

    @property
    def inks(self) -> tuple[Ink, ...]:
        found = {example.tile.ink for example in self.examples}
        return tuple(ink for ink in Ink if ink in found)

    @property
    def highest(self) -> int:
        return max(example.tile.number for example in self.examples)

    def heeded(self) -> tuple[Example, ...]:
        return self.examples + tuple(c for c in self.corrections if c.contradicts is None)

    def pictures(self) -> list[Array]:
        """Those of the `heeded` examples, and then the backs."""
        faces = [example.pixels() for example in self.heeded()]
        return faces + [_pixels(back, "a back") for back in self.backs]

    def without_corrections(self) -> Self:
        return replace(self, corrections=())

    def to_bytes(self) -> bytes:
        parts = {
            "examples": list(map(_stored, self.examples)),
            "corrections": list(map(_stored, self.corrections)),
        }
        backs = [b64encode(back).decode() for back in self.backs]
        return json.dumps({"format": FORMAT, **parts, "backs": backs}).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises ValueError, naming the cause, for anything that `to_bytes` did not write."""
        try:
            stored = json.loads(data)
            if stored["format"] != FORMAT:
                raise ValueError(f"format {stored['format']} needs a newer Rummy Referee")
            examples, corrections = (stored[part] for part in ("examples", "corrections"))
            backs = tuple(b64decode(back, validate=True) for back in stored.get("backs", ()))
            box = cls(tuple(map(_example, examples)), tuple(map(_example, corrections)), backs)
        except (KeyError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(f"it is not a learned box ({error!r})") from error
        if not box.examples:
            raise ValueError("it holds no tiles")
        box.pictures()
        return box


def _stored(example: Example) -> dict[str, str]:
    held = {"contradicts": str(example.contradicts)} if example.contradicts else {}
    return {"tile": str(example.tile), "jpeg": b64encode(example.jpeg).decode(), **held}


def _example(stored: dict[str, str]) -> Example:
    (tile,) = parse_tiles(stored["tile"])
    if tile.number >= SYMBOLS:
        raise ValueError(f"no box holds {tile}")
    (contradicts,) = parse_tiles(stored.get("contradicts", "")) or [None]
    return Example(tile, b64decode(stored["jpeg"], validate=True), contradicts)
