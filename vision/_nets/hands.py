"""Finds hands in one picture, with MediaPipe's palm and landmark models.

`training.mediapipe_hands` converts them. They miss a third of real hands, but seldom invent one.
"""

from functools import cache

import cv2
import numpy as np

from vision._nets import nets
from vision._nets.classify import chance_of
from vision._shapes import Array

#: Pixels in the picture that palms are sought in, and along the square in which a hand is checked.
PALM_PIXELS, HAND_SIDE = 192 * 256, 224
#: The palm model's grids: pixels between their points, and guesses at each.
GRIDS = ((8, 2), (16, 6))
#: Chances from which a palm is worth checking, and from which it is a hand.
MAYBE, IS_HAND = 0.25, 0.7
#: A hand's square is so many times its palm's, and centred this share of a palm nearer the fingers.
HAND_SIZE, TOWARDS_FINGERS = 2.6, 0.5
MOST_PALMS = 8


@cache
def _net(name: str) -> nets.Net:
    return nets.Net(name, threads=1)


def find_hands(pixels: Array, sought_in: int = PALM_PIXELS) -> list[Array]:
    """Each hand's 21 joints in pixels: first the wrist, and tenth the middle finger's knuckle."""
    scale = min((sought_in / pixels[..., 0].size) ** 0.5, 2)
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    height, width = (side + -side % 32 for side in small.shape[:2])
    small = np.pad(small, ((0, height - len(small)), (0, width - small.shape[1]), (0, 0)))
    rows = _net("palms")(_planes(small))[0]
    points = np.vstack(
        [
            (np.mgrid[: width // step, : height // step].T.reshape(-1, 2).repeat(n, 0) + 0.5) * step
            for step, n in GRIDS
        ]
    )
    chances = chance_of(rows[:, 0])
    boxes = np.hstack([points + rows[:, 1:3] - rows[:, 3:5] / 2, rows[:, 3:5]])
    hands = []
    for best in cv2.dnn.NMSBoxes(boxes.tolist(), chances.tolist(), MAYBE, 0.3)[:MOST_PALMS]:
        centre, size, wrist, _, knuckle = rows[best, 1:11].reshape(-1, 2) / scale
        up = (knuckle - wrist) / (np.linalg.norm(knuckle - wrist) + 1e-6) * size.max()
        axes = np.array([[-up[1], -up[0]], [up[0], -up[1]]]) * HAND_SIZE / HAND_SIDE
        middle = centre + points[best] / scale + TOWARDS_FINGERS * up
        frame = np.column_stack([axes, middle - axes.sum(axis=1) * HAND_SIDE / 2])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        square = cv2.warpAffine(pixels, frame, (HAND_SIDE, HAND_SIDE), flags=flags)
        chance, *joints = _net("hand")(_planes(square))[0]
        if chance > IS_HAND:
            hands.append(np.reshape(joints, (-1, 3))[:, :2] @ axes.T + frame[:, 2])
    return hands


def _planes(pixels: Array) -> Array:
    return cv2.dnn.blobFromImage(pixels, 1 / 255, swapRB=True)
