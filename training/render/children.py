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
    for start, end, thick, _colour in strokes:
        a, b = [np.append(one[:2] + fall * one[2], 0) for one in (start, end)]
        cv2.fillConvexPoly(mask, _capsule(camera, a, b, thick) // coarse, (255,))
    return cv2.GaussianBlur(mask, (0, 0), 0.25 * camera.tile_width / coarse)


def paint(pixels: Array, strokes: list[Stroke], camera: Camera) -> None:
    for share, light in ((1.0, 205), (0.6, 245)):  # a darker rim makes a limb look round
        for start, end, thick, tone in strokes:
            outline = _capsule(camera, start, end, thick * share)
            cv2.fillConvexPoly(pixels, outline, (tone * light).tolist())


_CIRCLE = np.array([(np.cos(a), np.sin(a)) for a in np.arange(12) * np.pi / 6])


def _capsule(camera: Camera, start: Array, end: Array, thick: float) -> Array:
    rings = []
    for x, y, height in (start, end):
        across, down, depth = camera.plane(height) @ (x, y, 1)
        focal = camera.focal_length * max(camera.width, camera.height)
        rings.append((np.array([across, down]) + _CIRCLE * thick / 2 * focal) / max(depth, 2))
    return cv2.convexHull(np.vstack(rings).round().astype(np.int32))
