"""Textures for tables and for wooden tiles. The held-out ones are never trained on."""

from collections.abc import Sequence

import cv2
import numpy as np

from training.render.jokers import random_joker
from training.render.paint import (
    Array,
    Rng,
    blur,
    colour,
    flat,
    log_uniform,
    noise,
    over,
    pick,
    stamp,
    tinted,
    to_floats,
)

SIZE = 512


def pale_wood(rng: Rng) -> Array:
    return colour(rng, (26, 44), (0.16, 0.52), (0.72, 0.97))


def wood(rng: Rng, width: int, height: int, tone: Array, held_out: bool) -> Array:
    """Wood whose grain runs down the picture."""
    fibres = noise(rng, width, height, width / rng.uniform(1.5, 5), rng.uniform(3, 24))
    if held_out:  # flat-sawn: arches around a few knots, and beech's flecks
        x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
        radius = np.hypot(np.sin(x / rng.uniform(30, 90)) * 40, y * rng.uniform(0.08, 0.2))
        rings = np.sin(radius * rng.uniform(0.5, 1.2) + 2 * noise(rng, width, height, 6, 4)) ** 3
        rings = rings + 2 * (noise(rng, width, height, width / 2, height / 8) > 1.8)
    else:
        phase: Array = np.linspace(0, width / rng.uniform(6, 40), width, dtype=np.float32)
        phase = phase + rng.uniform(0.2, 2) * noise(rng, width, height, rng.uniform(3, 9), 3)
        rings = 3 * ((phase - np.floor(phase)) ** 3 - 0.25)
    grain = rng.uniform(0.01, 0.06) * fibres + log_uniform(rng, 0.01, 0.09) * rings
    grain = (grain + 0.03 * noise(rng, width, height, 9, 3)).astype(np.float32)
    # Late wood is darker and redder.
    channels: list[Array] = [tone[i] * (1 - by * grain) for i, by in enumerate((1.4, 1.1, 0.8))]
    return cv2.merge(channels)


def _planks(rng: Rng, held_out: bool) -> Array:
    tone = pale_wood(rng) if rng.random() < 0.5 else colour(rng, (12, 36), (0.3, 0.75), (0.2, 0.8))
    picture = wood(rng, SIZE, SIZE, tone, held_out)
    if rng.random() < 0.4:
        step = int(rng.integers(40, 200))
        for x in range(0, SIZE, step):
            picture[:, x : x + step] *= rng.uniform(0.85, 1.1)
            picture[:, x] *= 0.6
    return picture


def _plain(rng: Rng) -> Array:
    paint = colour(rng, saturation=(0, 0.1), value=(0.7, 1)) if rng.random() < 0.6 else colour(rng)
    return tinted(1 + log_uniform(rng, 0.003, 0.04) * noise(rng, SIZE, SIZE, 200, 200), paint)


def _checks(rng: Rng) -> Array:
    period, share = rng.uniform(12, 110), pick(rng, [0.5, 0.5, 0.25, 0.08])
    stripe = (np.arange(SIZE) % period < period * share).astype(np.float32)
    alpha = pick(
        rng,
        [
            (stripe + stripe[:, None]) / 2,
            np.abs(stripe - stripe[:, None]),
            np.tile(stripe, (SIZE, 1)),
        ],
    )
    ground = flat(SIZE, SIZE, colour(rng, saturation=(0, 0.25), value=(0.7, 1)))
    return blur(over(ground, colour(rng), alpha), 0.7)


def _carpet(rng: Rng) -> Array:
    across, down = log_uniform(rng, 50, 300), log_uniform(rng, 15, 300)
    pile = noise(rng, SIZE, SIZE, across, down) + 0.6 * noise(rng, SIZE, SIZE, 256, 256)
    paint = colour(rng, saturation=(0, 0.7), value=(0.15, 0.8))
    return tinted(1 + rng.uniform(0.05, 0.25) * pile, paint)


def _marble(rng: Rng) -> Array:
    field = noise(rng, SIZE, SIZE, 4, 5) + 0.2 * noise(rng, SIZE, SIZE, 30, 30)
    veins = np.exp(-np.abs(field) * rng.uniform(5, 30)) * np.float32(rng.uniform(0.2, 0.7))
    return over(_plain(rng), colour(rng, saturation=(0, 0.3)), veins)


def oilcloth(rng: Rng) -> Array:
    """A loud print of dots, rings, blocks and scribbles."""
    picture = _plain(rng)
    palette = [colour(rng).tolist() for _ in range(int(rng.integers(2, 7)))]
    size = log_uniform(rng, 5, 40)
    for _ in range(int(rng.integers(20, 200))):
        x, y = (int(v) for v in rng.integers(SIZE, size=2))
        w, h = (int(v) + 1 for v in size * rng.uniform(0.3, 1.3, 2))
        paint, line, kind = pick(rng, palette), pick(rng, [-1, -1, 2, 4]), rng.random()
        if kind < 0.5:
            end = pick(rng, [360, 360, 220])
            cv2.ellipse(picture, (x, y), (w, h), rng.uniform(0, 360), 0, end, paint, line)
        elif kind < 0.75:
            cv2.rectangle(picture, (x, y), (x + w, y + h), paint, line)
        else:
            path = np.cumsum(rng.normal(0, size, (4, 2)), axis=0) + np.array([x, y])
            cv2.polylines(picture, [path.astype(np.int32)], False, paint, abs(line) + 1)
    return blur(picture, 0.7)


def _motifs(rng: Rng) -> Array:
    """A child's cloth with one picture printed again and again."""
    step = int(rng.integers(24, 90))
    cell, size = np.zeros((step, step), np.float32), step * rng.uniform(0.4, 1)
    stamp(cell, random_joker(rng, held_out=False).mask, step / 2, step / 2, size, size)
    mask = np.tile(cell, (SIZE // step + 1,) * 2)[:SIZE, :SIZE]
    return over(pick(rng, [_plain, _plain, _marble])(rng), colour(rng), mask)


def _swirled(rng: Rng) -> Array:
    """Another texture, bent and mirrored into shapes that no simple rule makes."""
    base = pick(rng, [oilcloth, _checks, _motifs, _contours])(rng)
    at, bumps = np.arange(SIZE, dtype=np.float32), log_uniform(rng, 6, 50)
    if rng.random() < 0.5:
        period = rng.uniform(30, 140)
        at[:] = np.abs(at % period - period / 2) * 1.5 + 100
    reach = SIZE / bumps * rng.uniform(0.05, 0.5)
    x, y = (ramp + reach * noise(rng, SIZE, SIZE, bumps, bumps) for ramp in (at, at[:, None]))
    return cv2.remap(base, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _fallen_leaves(rng: Rng) -> Array:
    """Shapes of all sizes on top of each other, which have the edges of a natural picture."""
    picture, vivid = _plain(rng), rng.uniform(0.2, 1)
    palette = [colour(rng, saturation=(0, vivid)).tolist() for _ in range(pick(rng, [2, 4, 30]))]
    largest = log_uniform(rng, 6, 60)
    for _ in range(int(log_uniform(rng, 150, 1500))):
        size = largest * rng.uniform(0.02, 1) ** 2 + 2
        corners = rng.uniform(0, SIZE, 2) + rng.normal(0, size, (6, 2))
        cv2.fillConvexPoly(picture, cv2.convexHull(corners.astype(np.int32)), pick(rng, palette))
    return blur(picture, 0.7)


def _contours(rng: Rng) -> Array:
    """Stripes that follow a landscape: waves, rings and knots."""
    bumps = log_uniform(rng, 3, 20)
    waves = np.sin(noise(rng, SIZE, SIZE, bumps, bumps) * log_uniform(rng, 40, 200) / bumps)
    alpha = np.clip(0.5 + waves * log_uniform(rng, 0.5, 3), 0, 1) * rng.uniform(0.15, 1)
    return over(flat(SIZE, SIZE, colour(rng, saturation=(0, 0.6))), colour(rng), alpha)


def _terrazzo(rng: Rng) -> Array:
    picture = _plain(rng)
    for _ in range(3):
        chips = noise(rng, SIZE, SIZE, *[rng.uniform(25, 110)] * 2)
        picture = over(picture, colour(rng, saturation=(0, 0.6)), np.clip((chips - 1.1) * 6, 0, 1))
    return picture


def _herringbone(rng: Rng) -> Array:
    at = np.arange(SIZE, dtype=np.float32)
    period = rng.uniform(20, 80)
    weave = np.sin((np.abs(at % period - period / 2) + at[:, None]) * rng.uniform(0.3, 1.2))
    paint = colour(rng, saturation=(0, 0.6), value=(0.3, 0.9))
    return tinted((1 + rng.uniform(0.05, 0.25) * weave).astype(np.float32), paint)


def table_top(rng: Rng, held_out: bool, real: Sequence[Array] = ()) -> Array:
    """A square of table. `real` holds pieces of photographed tables to draw from."""
    if real and rng.random() < 0.15:
        piece = to_floats(pick(rng, real))
        gain = rng.uniform(0.6, 1.4) * rng.uniform(0.85, 1.15, 3)
        return np.asarray(np.clip(piece * gain.astype(np.float32), 0, 1))
    if rng.random() < (0.4 if held_out else 0.28):
        return _planks(rng, held_out)
    if held_out:
        return pick(rng, [_terrazzo, _herringbone])(rng)
    quiet = [_plain, _plain, _carpet, _marble]
    loud = [_checks, oilcloth, _motifs, _swirled, _swirled, _fallen_leaves, _fallen_leaves]
    return pick(rng, [*quiet, *loud, _contours])(rng)
