"""Hands, arms and heads over the table."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.render.paint import Array, blur, colour, noise, over, rotation, shifted, tinted

COARSE = 2  # hands are smooth, so they are drawn at half size


@dataclass(frozen=True)
class Hand:
    """A hand at a pixel of the photo, its fingers pointing along `angle`."""

    x: float
    y: float
    angle: float
    #: Decides skin, sleeve and fingers, so that a hand stays itself from frame to frame.
    seed: int
    head: bool = False


def draw_hand(picture: Array, hand: Hand, tile_width: float) -> tuple[Array, Array]:
    """The picture with the hand and its shadow, and where the hand is."""
    rng = np.random.default_rng(hand.seed)
    height, width = picture.shape[:2]
    size = (width // COARSE, height // COARSE)
    palm = tile_width * rng.uniform(2, 3.6) / COARSE
    skin, sleeve, creases = np.zeros((3, size[1], size[0]), np.float32)

    def limb(canvas: Array, start: Array, end: Array, thick: float, level: float = 1) -> None:
        ends = np.array([start, end]) @ rotation(hand.angle).T * palm
        a, b = (ends + np.array([hand.x, hand.y]) / COARSE).astype(int).tolist()
        cv2.line(canvas, a, b, (level,), max(1, int(thick * palm)))

    wrist, shoulder = np.array([-0.4, 0]), np.array([-30, rng.uniform(-8, 8)])
    cuff = wrist + (shoulder - wrist) * rng.uniform(0.02, 0.12)
    tone = colour(rng, (6, 28), (0.2, 0.6), (0.3, 0.98))
    strands = 0.03 * noise(rng, *size, 50, 50)
    if hand.head:
        limb(skin, wrist, np.zeros(2), 2.4)
        limb(sleeve, np.array([-2.6, 0]), shoulder, 3.4)
        tone = colour(rng, (15, 42), (0.2, 0.7), (0.06, 0.75))
        strands = 0.16 * noise(rng, *size, *rng.permutation([200, 14]))
    else:
        limb(skin, wrist, shoulder, 0.72)
        limb(skin, np.array([-0.15, 0]), np.array([0.1, 0]), 1)
        spread, curl = rng.uniform(0, 0.25), rng.uniform(0.35, 1)
        for finger in (-1.5, -0.5, 0.5, 1.5):
            root = np.array([0.35, finger * 0.25])
            reach = 1.0 if finger == -1.5 and rng.random() < 0.4 else curl
            tip = root + rotation(finger * spread)[:, 0] * reach * (1 - 0.08 * abs(finger))
            limb(creases, root + np.array([0.2, 0]), tip, 0.3 * min(1, reach + 0.5))
            limb(creases, root, tip, 0.19, 0)
            limb(skin, root, tip, 0.24)
        thumb = rng.choice([-1, 1]) * np.array([[0, 0.35], [0, rng.uniform(0.55, 1)]])
        limb(skin, thumb[0] - np.array([0.1, 0]), thumb[1] + np.array([0.45, 0]), 0.28)
        if rng.random() < 0.6:
            limb(sleeve, cuff, shoulder, 0.95)
    mask = np.maximum(skin, sleeve)
    soft = cv2.blur(mask, (int(palm * 0.3) + 1,) * 2)
    shade = (0.5 + 0.5 * soft + strands + 0.06 * noise(rng, *size, 9, 9)) * (1 - 0.3 * creases)
    cloth = tinted(shade + 0.08 * noise(rng, *size, 40, 25), colour(rng))
    paint = cv2.resize(over(tinted(shade, tone), cloth, sleeve), (width, height))
    shadow = 1 - np.float32(rng.uniform(0.1, 0.4)) * shifted(soft, *rng.normal(0, palm * 0.3, 2))
    picture = picture * tinted(cv2.resize(shadow, (width, height)), np.ones(3))
    mask = cv2.resize(blur(mask, rng.uniform(0.4, 1.5)), (width, height))
    return over(picture, paint, mask), mask
