"""A pinhole camera over the table, and what lamp, lens and sensor do to its picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.render.paint import (
    Array,
    Rng,
    blur,
    log_uniform,
    noise,
    rotation,
    tinted,
    to_bytes,
)


@dataclass(frozen=True)
class Camera:
    """Looks at the table's origin. The table is measured in tile widths."""

    width: int
    height: int
    #: In pixels, for a tile in the middle of the picture.
    tile_width: float
    #: Radians from straight down.
    tilt: float = 0.0
    roll: float = 0.0
    #: In lengths of the picture's long side.
    focal_length: float = 1.0

    def plane(self, above: float = 0.0) -> Array:
        """The homography to pixels from a plane so far above the table."""
        focal = self.focal_length * max(self.width, self.height)
        cos, sin = np.cos(self.tilt), np.sin(self.tilt)
        pose = np.array(
            [[1, 0, 0], [0, cos, -above * sin], [0, -sin, focal / self.tile_width - above * cos]]
        )
        lens = np.array([[0, 0, self.width / 2], [0, 0, self.height / 2], [0, 0, 1]])
        lens[:2, :2] = rotation(self.roll) * focal
        return np.asarray(lens @ pose)

    def project(self, points: Array, above: float = 0.0) -> Array:
        return transform(points, self.plane(above))

    def project_solid(self, points: Array) -> Array:
        """The pixels of points that each have a height of their own."""
        plane = self.plane()
        upwards = (self.plane(1) - plane)[:, 2]
        seen = points @ np.column_stack([plane[:, :2], upwards]).T + plane[:, 2]
        return np.asarray(seen[:, :2] / seen[:, 2:])

    def on_table(self, pixels: Array) -> Array:
        return transform(pixels, np.linalg.inv(self.plane()))


def transform(points: Array, homography: Array) -> Array:
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, float)[None], homography)[0])


def lamp_colour(rng: Rng, strength: float = 1.0) -> Array:
    """Channel gains that are left over after the camera's white balance."""
    warmth, green = rng.normal(0.03, 0.11) * strength, rng.normal(0, 0.03) * strength
    return np.exp(np.array([-1.3 * warmth, green, 0.7 * warmth], np.float32))


def develop(rng: Rng, picture: Array, tile_width: float) -> Array:
    """Light the table unevenly and pass it through a lens and a sensor; gives bytes."""
    height, width = picture.shape[:2]
    small = (width // 4, height // 4)
    light = np.exp(rng.uniform(0.02, 0.2) * noise(rng, *small, 3, 3))
    if rng.random() < 0.35:
        edge = noise(rng, *small, 4, 4) - rng.uniform(0, 0.8)
        light *= 1 - rng.uniform(0.2, 0.55) * np.clip(edge * log_uniform(rng, 2, 40), 0, 1)
    exposure = rng.uniform(0.35, 0.7) if rng.random() < 0.2 else rng.uniform(0.7, 1.1)
    lamp = lamp_colour(rng) * exposure
    # A camera lowers its exposure before much of the picture burns out.
    highlights = np.percentile(picture[::8, ::8] * light.max() * lamp, 98)
    lamp /= max(1, highlights / 1.15)
    picture = picture * tinted(cv2.resize(light, (width, height)), lamp)
    if rng.random() < 0.25:
        glare = np.clip(noise(rng, *small, 5, 5) - 0.6, 0, 1) * np.float32(rng.uniform(0.1, 0.35))
        picture += tinted(cv2.resize(glare, (width, height)), np.ones(3))
    picture = blur(to_bytes(picture), log_uniform(rng, 0.3, 0.3 + 0.025 * tile_width))
    if rng.random() < 0.1:
        streak = np.zeros((9, 9), np.float32)
        dx, dy = np.clip(rng.normal(0, 0.025 * tile_width, 2), -4, 4).round().astype(int).tolist()
        cv2.line(streak, (4 - dx, 4 - dy), (4 + dx, 4 + dy), (1.0,))
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    if rng.random() < 0.4:  # phones sharpen
        amount = rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, blur(picture, 1.5), -amount, 0)
    return add_grain(rng, picture, log_uniform(rng, 0.7, 6))


def add_grain(rng: Rng, picture: Array, sigma: float) -> Array:
    """Sensor noise, `sigma` grey levels strong."""
    grain = np.frombuffer(rng.bytes(picture.size), np.uint8).reshape(picture.shape)
    weight = sigma / 73.9  # the standard deviation of a random byte
    return cv2.addWeighted(picture, 1, grain, weight, -127.5 * weight)


def to_jpeg(picture: Array, quality: int = 88) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
