"""Ways in which tiles come to lie on a table."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from engine import JOKER, Tile
from training.render.paint import Array, Rng, colour, flat, pick, rotation
from training.render.props import PIXELS, Prop
from training.render.stage import Placed, Stage
from training.render.surfaces import pale_wood, wood


def random_tile(rng: Rng, stage: Stage) -> Tile:
    if rng.random() < 0.1:
        return JOKER
    if rng.random() < 0.08:  # the pair that is hardest to tell apart
        return Tile(pick(rng, stage.box.inks), pick(rng, [6, 9]))
    return Tile(pick(rng, stage.box.inks), int(rng.integers(1, stage.box.highest + 1)))


def row(rng: Rng, tiles: Sequence[Tile | None], mess: float) -> list[Placed]:
    """Tiles side by side around the origin. `mess` runs from 0 (ruled) to 1 (a child's)."""
    bend, heading, at = rng.normal(0, 0.04) * mess, 0.0, np.zeros(2)
    placed = []
    for tile in tiles:
        x, y = at + rotation(heading) @ (0, rng.normal(0, 0.07) * mess)
        angle = heading + rng.normal(0, 0.04) * mess + np.pi * (rng.random() < 0.06 * mess)
        placed.append(Placed(tile, x, y, angle, seed=int(rng.integers(2**31))))
        heading += bend
        at = at + rotation(heading) @ (1 + mess * rng.uniform(0.03, 0.18), 0)
    middle = np.mean([(p.x, p.y) for p in placed], axis=0)
    return moved(placed, -middle, 0)


def moved(things: Sequence[Placed], to: Array, angle: float) -> list[Placed]:
    """Turned about the origin, then shifted."""
    places = [rotation(angle) @ (p.x, p.y) + to for p in things]
    return [
        replace(p, x=x, y=y, angle=p.angle + angle)
        for p, (x, y) in zip(things, places, strict=True)
    ]


def stacked(rng: Rng, stage: Stage, step: float, mess: float) -> list[Placed]:
    """Rows one below the other, `step` tile heights apart."""
    placed = []
    for line in range(int(rng.integers(2, 4))):
        tiles = [random_tile(rng, stage) for _ in range(rng.integers(3, 9))]
        to = np.array([pick(rng, [0, rng.uniform(-1, 1)]), (line - 0.5) * step * stage.box.aspect])
        placed += [replace(p, layer=2 * line) for p in moved(row(rng, tiles, mess), to, 0)]
    return placed


def rack(rng: Rng, stage: Stage) -> list[Placed]:
    """Rows on a rack, where a ledge or the next row may hide the foot of each tile."""
    tiles = stacked(rng, stage, rng.uniform(0.78, 1.25), rng.uniform(0, 0.15))
    tiles = [p for p in tiles if rng.random() < 0.9] or tiles
    aspect, width = stage.box.aspect, int(rng.uniform(10, 12) * PIXELS)
    tone = pick(rng, [pale_wood(rng), colour(rng, value=(0.03, 0.2)), colour(rng), stage.box.face])

    def board(height: float, y: float, layer: int) -> Placed:
        rows = int(height * PIXELS) + 1
        grain = (
            wood(rng, rows, width, tone * rng.uniform(0.8, 1.1), False).transpose(1, 0, 2).copy()
        )
        picture = pick(rng, [grain, flat(width, rows, tone)])
        prop = Prop(picture, np.ones((rows, width), np.float32), stage.box.thickness)
        return Placed(prop, 0, y, layer=layer)

    lines = {p.layer: p.y for p in tiles}
    top, bottom = min(lines.values()), max(lines.values())
    hidden = pick(rng, [0, rng.uniform(0, 0.16)]) * aspect
    ledges = [board(0.2, y + aspect / 2 + 0.1 - hidden, layer + 1) for layer, y in lines.items()]
    return [board(bottom - top + aspect + 0.5, (top + bottom) / 2, -1), *tiles, *ledges]


def standing(rng: Rng, stage: Stage, backs: bool) -> list[Placed]:
    """A hand that stands on a wooden rack, seen from the front or from behind."""
    count, aspect, high = int(rng.integers(3, 11)), stage.box.aspect, rng.uniform(0.2, 0.6)
    tiles = [None if backs else random_tile(rng, stage) for _ in range(count)]
    lean = rng.uniform(1.3, 1.75) if backs else rng.uniform(0.8, 1.45)
    light, step = rng.uniform(0.3 if backs else 0.55, 1.05), rng.uniform(1, 1.2)
    hand = [
        replace(p, x=p.x * step, layer=1, lift=high, lean=lean, light=light)
        for p in row(rng, tiles, rng.uniform(0, 0.3))
    ]
    width, deep = int((count * step + rng.uniform(0.5, 2)) * PIXELS), rng.uniform(0.8, 1.4)
    tone = pick(rng, [pale_wood(rng), stage.box.face, colour(rng)])
    grain = wood(rng, int(deep * PIXELS), width, tone, False).transpose(1, 0, 2).copy()
    board = Prop(grain, np.ones(grain.shape[:2], np.float32), high)
    return [Placed(board, 0, aspect / 2), *hand]


def heap(rng: Rng, stage: Stage) -> list[Placed]:
    """A pile of face-down tiles, pushed over one another."""
    count = int(rng.integers(4, 18))
    reach, things = count**0.5 * rng.uniform(0.4, 0.75), list[Placed]()
    for x, y in rng.uniform(-reach, reach, (count, 2)):
        under = [p.layer + 1 for p in things if np.hypot(p.x - x, p.y - y) < 0.9 * stage.box.aspect]
        layer, seed = min(max(under, default=0), 3), int(rng.integers(2**31))
        lift, lean = layer * stage.box.thickness, rng.uniform(0, 0.3) * (layer > 0)
        angle, light = rng.uniform(0, 7), rng.uniform(0.8, 1.1)
        things.append(Placed(None, x, y, angle, layer, seed, lift, lean, light))
    return things


class Floor:
    """Finds free places on the part of the table that the camera sees."""

    def __init__(self, rng: Rng, stage: Stage) -> None:
        self._rng, self._stage = rng, stage
        self._taken: list[Array] = []
        self.things: list[Placed] = []

    def put(
        self, group: Sequence[Placed], angle: float, clearance: float, whole: bool = False
    ) -> list[Placed]:
        """Lay the group somewhere, `whole` in view if asked. Empty where there is no room."""
        camera = self._stage.camera
        size = np.array([camera.width, camera.height])
        corners = np.vstack([self._stage.footprint(p) for p in group]) @ rotation(angle).T
        outline = cv2.convexHull(corners.astype(np.float32))[:, 0]
        middle, sides, degrees = cv2.minAreaRect(outline)
        room = cv2.boxPoints((middle, [side + 2 * clearance for side in sides], degrees))
        margin = 0.7 * camera.tile_width
        for to in camera.on_table(self._rng.uniform(0.03, 0.97, (30 if whole else 10, 2)) * size):
            claim = (room + to).astype(np.float32)
            if any(cv2.intersectConvexConvex(claim, other)[0] > 0 for other in self._taken):
                continue
            seen = camera.project(outline + to)
            if whole and not ((seen > margin) & (seen < size - margin)).all():
                continue
            self._taken.append((outline + to).astype(np.float32))
            placed = moved(group, to, angle)
            self.things += placed
            return placed
        return []
