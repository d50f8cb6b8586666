"""Children around a table, drawn quickly enough to make whole games of."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.render.camera import Camera
from training.render.paint import Array, Rng, colour, pick, rotation

#: Tile widths above the table: of a shoulder, and of a hand that is on its way.
SHOULDER, LIFTED = 4.5, 1.5
#: A stroke with round ends: its two ends as x, y and height, its thickness, and its colour.
Stroke = tuple[Array, Array, float, Array]


@dataclass(frozen=True)
class Child:
    """Measured in tile widths, on the table."""

    seat: Array
    skin: Array
    shirt: Array
    hair: Array
    palm: float
    #: The share of the forearm that the sleeve covers.
    sleeve: float
    left_handed: bool

    @classmethod
    def at(cls, rng: Rng, seat: Array) -> "Child":
        skin = colour(rng, (10, 28), (0.25, 0.55), (0.35, 0.95))
        shirt = pick(rng, [colour(rng), colour(rng), colour(rng, (0, 360), (0, 0.1), (0.08, 0.9))])
        hair = colour(rng, (15, 42), (0.2, 0.7), (0.06, 0.7))
        return cls(seat, skin, shirt, hair, rng.uniform(2, 2.7), rng.random(), rng.random() < 0.2)

    def body(self, seconds: float) -> list[Stroke]:
        forward = -self.seat / np.linalg.norm(self.seat)
        sideways = rotation(np.pi / 2) @ forward
        phase = seconds + self.palm * 40
        middle = self.seat + 0.35 * np.sin(0.9 * phase) * forward + 0.5 * np.sin(phase) * sideways
        left, right = (np.append(middle + side * 2.4 * sideways, SHOULDER) for side in (-1, 1))
        head = np.append(middle + 0.4 * forward, SHOULDER + 1)
        return [(left, right, 3.4, self.shirt), (head, head, 4.2, self.hair)]

    def arm(self, to: Array, reach: float, other_hand: bool, bend: float) -> list[Stroke]:
        """`reach` runs from 0, at the child's own place, to 1, with the fingers at `to`."""
        side = 1 if self.left_handed == other_hand else -1
        outward = side * rotation(np.pi / 2) @ -self.seat / np.linalg.norm(self.seat)
        shoulder = self.seat + 1.8 * outward
        fingers = shoulder + (to - shoulder) * reach
        elbow = (shoulder + fingers) / 2 + outward * bend * np.linalg.norm(fingers - shoulder)
        way = (fingers - elbow) / (np.linalg.norm(fingers - elbow) + 1e-6) * self.palm
        across, height = rotation(np.pi / 2) @ way, 0.5 + LIFTED * (1 - reach)
        top, joint = np.append(shoulder, SHOULDER), np.append(elbow, SHOULDER / 2)
        palm, wrist = (np.append(fingers - back * way, height) for back in (0.7, 1.2))
        tips = [
            np.append(fingers + f * across - f * f * way, 0.4) for f in (-0.36, -0.12, 0.12, 0.36)
        ]
        tips.append(np.append(fingers - 0.55 * way - 0.7 * side * across, 0.4))
        return [
            *((palm, tip, 0.24 * self.palm, self.skin) for tip in tips),
            (palm, palm, self.palm, self.skin),
            (wrist, joint, 0.7 * self.palm, self.skin),
            (joint + (wrist - joint) * 0.9 * self.sleeve, joint, 0.95 * self.palm, self.shirt),
            (joint, top, 1.05 * self.palm, self.shirt),
        ]


def shade(strokes: list[Stroke], camera: Camera, fall: Array, coarse: int) -> Array:
    """Their shadow, `coarse` times smaller than the picture. It falls so far for each unit up."""
    mask = np.zeros((camera.height // coarse, camera.width // coarse), np.uint8)
    ends = np.array([stroke[:2] for stroke in strokes])
    ends += ends[..., 2:] * np.append(fall, -1)
    for outline in _capsules(camera, ends, np.array([stroke[2] for stroke in strokes])):
        cv2.fillConvexPoly(mask, outline // coarse, (255,))
    return cv2.GaussianBlur(mask, (0, 0), 0.25 * camera.tile_width / coarse)


def paint(pixels: Array, strokes: list[Stroke], camera: Camera) -> None:
    starts, ends, thick, tones = map(np.array, zip(*strokes, strict=True))
    for share, light in ((1.0, 205), (0.6, 245)):  # a darker rim makes a limb look round
        outlines = _capsules(camera, np.stack([starts, ends], axis=1), thick * share)
        for outline, tone in zip(outlines, (tones * light).tolist(), strict=True):
            cv2.fillConvexPoly(pixels, outline, tone)


def shows(strokes: list[Stroke], camera: Camera) -> bool:
    """Whether a hand is in the picture: the first stroke of an arm is a finger."""
    ends = (camera.project(end[None, :2], end[2])[0] for _, end, _, _ in strokes[::9])
    return any(0 < x < camera.width and 0 < y < camera.height for x, y in ends)


_CIRCLE = np.array([(np.cos(a), np.sin(a)) for a in np.arange(12) * np.pi / 6])


def _capsules(camera: Camera, ends: Array, thick: Array) -> list[Array]:
    plane, focal = camera.plane(), camera.focal_length * max(camera.width, camera.height)
    up = (camera.plane(1) - plane)[:, 2]
    seen = (ends[..., :2] @ plane[:, :2].T + plane[:, 2] + ends[..., 2:] * up)[:, :, None]
    rings = seen[..., :2] + _CIRCLE * thick[:, None, None, None] / 2 * focal
    points = (rings / np.maximum(seen[..., 2:], 2)).round().astype(np.int32)
    return [cv2.convexHull(one.reshape(-1, 2)) for one in points]
