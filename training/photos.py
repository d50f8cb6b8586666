"""Labelled real photos as training pictures, as they are and repainted as wooden tiles."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from engine import JOKER, Tile, parse_tiles
from training.render.box import KIDS_INKS, ink_for
from training.render.paint import Array, Rng, blur, over, pick, tinted, to_bytes, to_floats
from training.render.scenes import Scene
from training.render.stage import Shot
from training.render.surfaces import pale_wood, wood
from vision import Photo, load_photo
from vision._nets.crops import CROP, face_colours, straighten
from vision._shapes import corners, frames_of, turned

#: One photo in so many is kept out of training, to choose between weights.
VALIDATION_EVERY = 6
REPORT_FORMAT = 1


def is_validation(name: str) -> bool:
    return zlib.crc32(name.encode()) % VALIDATION_EVERY == 0


def load_photos(source: Path, validation: bool | None = None) -> Iterator[Scene]:
    """The photos of a folder with a `labels.json`, or of a misreading report, which is a ZIP.

    `validation` chooses one side of the split; by default all are given.
    """
    root = source if source.is_dir() else zipfile.Path(source)
    labels = json.loads((root / "labels.json").read_text(encoding="utf-8-sig"))
    for name, label in labels.items():
        if label.get("format", REPORT_FORMAT) != REPORT_FORMAT:
            raise ValueError(f"{source} is in format {label['format']}, which is too new.")
        # A tile that was added by hand has no outline, and would be learned as bare table.
        outlined = all("outline" in entry for entry in label["tiles"])
        if outlined and validation in (None, source.is_dir() and is_validation(name)):
            yield _scene(load_photo((root / name).read_bytes()), label)


def _scene(photo: Photo, label: dict[str, Any]) -> Scene:
    pixels = photo.pixels
    shot = Shot(pixels, np.zeros(pixels.shape[:2], np.float32))
    for entry in label["tiles"]:
        outline = np.array(entry["outline"]) * pixels.shape[1] / photo.width
        quad = _four_corners(outline.astype(np.float32))
        if entry.get("cut"):
            shot.unknown.append(quad)
        else:
            (tile,) = parse_tiles(entry["tile"])
            shot.tiles.append((tile, quad if label.get("upright") else _top_first(pixels, quad)))
    return Scene(pixels, shot, [parse_tiles(tiles) for tiles in label.get("sets", [])])


def _four_corners(outline: Array) -> Array:
    if len(outline) != 4:
        hull = cv2.convexHull(outline)
        outline = (
            cv2.approxPolyN(hull, 4) if len(hull) > 4 else cv2.boxPoints(cv2.minAreaRect(hull))
        )
    quad = outline.reshape(4, 2).astype(float)
    return quad if np.linalg.det(frames_of(quad)[:, :2]) > 0 else quad[::-1]


def _top_first(pixels: Array, quad: Array) -> Array:
    """The labels do not say which way is up, but these tiles carry their ink high."""
    options = turned(np.repeat(frames_of(quad)[None], 4, axis=0), np.arange(4))
    crops = straighten(pixels, options)
    ink = np.clip(0.7 - (crops / face_colours(crops)[:, None, None]).min(axis=3), 0, 1)
    in_upper_half = ink[:, 10 : CROP // 2, 13:-13].sum(axis=(1, 2))
    return np.asarray(corners(options[in_upper_half.argmax()]))


def bare_tables(rng: Rng, photos: list[Scene], count: int = 300, side: int = 320) -> list[Array]:
    """Squares of the photos in which no tile lies."""
    pieces: list[Array] = []
    for _ in range(count * 10 if photos else 0):
        photo = pick(rng, photos)
        x, y = (int(rng.integers(max(1, length - side))) for length in photo.pixels.shape[1::-1])
        quads = [quad for _, quad in photo.shot.tiles] + photo.shot.unknown
        low, high = np.array([x, y]) - 15, np.array([x, y]) + side + 15
        if not any((q.max(axis=0) > low).all() and (q.min(axis=0) < high).all() for q in quads):
            pieces.append(photo.pixels[y : y + side, x : x + side])
    return pieces[:count]


def repainted(rng: Rng, photo: Scene) -> Scene:
    """The photo with its tiles turned to wood, in the children's four inks, under its own light."""
    picture, tone = to_floats(photo.pixels), pale_wood(rng)
    paints = {ink: ink_for(rng, ink, tone) for ink in KIDS_INKS}
    grain = wood(rng, picture.shape[1], picture.shape[0], tone, False)
    shot = Shot(picture, photo.shot.hands, unknown=photo.shot.unknown)
    for tile, quad in photo.shot.tiles:
        x, y, width, height = cv2.boundingRect(np.maximum(quad, 0).astype(np.int32))
        patch = picture[y : y + height, x : x + width]
        inside = np.zeros(patch.shape[:2], np.float32)
        cv2.fillConvexPoly(inside, (quad - (x, y)).round().astype(np.int32), (1.0,))
        face = np.median(patch[inside > 0], axis=0) + 0.01
        darkest = (patch / face).min(axis=2)
        middle = cv2.erode(inside, np.ones((width // 7 + 1,) * 2, np.uint8), borderValue=(0,))
        full = min(float(np.percentile(darkest[middle > 0], 3)), 0.6)
        ink = np.clip((0.85 - darkest) / (0.8 - full), 0, 1) * middle
        shade = np.maximum((patch / face).mean(axis=2), blur(ink, 1.5) > 0.05) * face.max()
        colour = pick(rng, KIDS_INKS)
        wooden = over(grain[y : y + height, x : x + width], paints[colour], ink)
        patch[:] = over(patch, wooden * tinted(shade, np.ones(3)), blur(inside, 0.8))
        shot.tiles.append((tile if tile in (None, JOKER) else Tile(colour, tile.number), quad))
    return Scene(to_bytes(picture), shot)
