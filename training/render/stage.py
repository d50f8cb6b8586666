"""Puts tiles, props and hands on a table and takes the picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from engine import Tile
from training.render.box import Box
from training.render.camera import Camera, transform
from training.render.hands import Hand, draw_hand
from training.render.paint import Array, Rng, blur, over, rotation, tinted, to_floats
from training.render.props import PIXELS, Prop
from vision._shapes import UNIT_SQUARE, frames_of

#: OpenCV draws between pixels where corners are given in such parts of one.
_FINE_BITS, _FINE = 4, 16


@dataclass(frozen=True)
class Placed:
    """A tile, a prop or, as None, a face-down tile, at a place on the table."""

    thing: Tile | Prop | None
    x: float
    y: float
    angle: float = 0.0
    #: Higher layers are drawn over lower ones.
    layer: int = 0
    #: Decides the grain, so that a tile stays itself from frame to frame.
    seed: int = 0
    #: Its foot's height above the table, and the radians by which it is stood up on that foot.
    lift: float = 0.0
    lean: float = 0.0
    #: The light on its face, against that on the table.
    light: float = 1.0


@dataclass
class Shot:
    """A picture before lamp and lens, with what is in it."""

    picture: Array
    hands: Array
    #: Each tile (None when face down) with its corners, clockwise from its top left.
    tiles: list[tuple[Tile | None, Array]] = field(default_factory=list)
    #: Corners of things that could pass for a tile.
    decoys: list[Array] = field(default_factory=list)
    #: Corners of places that count neither as a tile nor as none.
    unknown: list[Array] = field(default_factory=list)
    #: At each pixel, one more than the place in `tiles` of the tile that shows there, or else 0.
    showing: Array | None = None


class Stage:
    """One box of tiles on one table under one camera."""

    def __init__(self, rng: Rng, box: Box, top: Array, camera: Camera) -> None:
        self.box, self.camera = box, camera
        lay = np.eye(3)
        lay[:2, :2] = (
            rotation(rng.uniform(0, 2 * np.pi)) * rng.uniform(0.7, 1.8) / camera.tile_width
        )
        lay[:2, 2] = -lay[:2, :2] @ np.array(top.shape[1::-1]) / 2
        size = (camera.width, camera.height)
        self._table = cv2.warpPerspective(
            top, camera.plane() @ lay, size, borderMode=cv2.BORDER_REFLECT
        )
        self._shadow_fall = rng.normal(0, 0.5, 2)
        self._shadow_depth = np.float32(rng.uniform(0.1, 0.6))
        self._shadow_blur = rng.uniform(0.02, 0.1) * camera.tile_width

    def footprint(self, placed: Placed) -> Array:
        """Its corners on the table."""
        size = np.array([1, self.box.aspect])
        if isinstance(placed.thing, Prop):
            size = np.array(placed.thing.alpha.shape[::-1]) / PIXELS
        corners = (UNIT_SQUARE * size) @ rotation(placed.angle).T
        return np.asarray(corners + np.array([placed.x, placed.y]))

    def shoot(self, things: Sequence[Placed], hands: Sequence[Hand] = ()) -> Shot:
        shot = Shot(self._with_shadows(things), np.zeros(self._table.shape[:2], np.float32))
        shot.showing = np.zeros(shot.hands.shape, np.uint16)
        for placed in sorted(things, key=lambda placed: (placed.layer, placed.y)):
            self._draw(shot, placed)
        for hand in hands:
            shot.picture, mask = draw_hand(shot.picture, hand, self.camera.tile_width)
            shot.hands = np.maximum(shot.hands, mask)
        return shot

    def _thickness(self, placed: Placed) -> float:
        return placed.thing.thickness if isinstance(placed.thing, Prop) else self.box.thickness

    def solid(self, placed: Placed) -> tuple[Array, Array]:
        """The corners of its underside and of its face, each with its height."""
        flat = self.footprint(replace(placed, x=0, y=0, angle=0))
        foot, cos, sin = flat[2, 1], np.cos(placed.lean), np.sin(placed.lean)
        rise, turn = foot - flat[:, 1], rotation(placed.angle).T

        def level(above: float) -> Array:
            on_table = np.column_stack([flat[:, 0], foot - rise * cos + above * sin]) @ turn
            heights = placed.lift + rise * sin + above * cos
            return np.column_stack([on_table + np.array([placed.x, placed.y]), heights])

        return level(0), level(self._thickness(placed))

    def _with_shadows(self, things: Sequence[Placed]) -> Array:
        mask = np.zeros((self.camera.height // 2, self.camera.width // 2), np.float32)
        for placed in things:
            solid = np.vstack(self.solid(placed))
            fallen = self.camera.project(solid[:, :2] + self._shadow_fall * solid[:, 2:])
            cv2.fillConvexPoly(mask, cv2.convexHull((fallen / 2).round().astype(np.int32)), (1.0,))
        light: Array = 1 - self._shadow_depth * blur(mask, self._shadow_blur / 2)
        light = cv2.resize(light, (self.camera.width, self.camera.height))
        return np.asarray(self._table * tinted(light, np.ones(3)))

    def _draw(self, shot: Shot, placed: Placed) -> None:
        thing, both = placed.thing, self.camera.project_solid(np.vstack(self.solid(placed)))
        base, top = both[:4], both[4:]
        left, upper = np.maximum(np.floor(both.min(axis=0)) - 1, 0).astype(int)
        right, lower = np.maximum(np.ceil(both.max(axis=0)) + 2, 0).astype(int)
        patch = shot.picture[upper:lower, left:right]
        if not patch.size or np.linalg.det(frames_of(top)[:, :2]) < 4:
            return
        if isinstance(thing, Prop):
            picture, alpha, side = thing.picture, thing.alpha, thing.picture[0, 0] * 0.7
        else:
            picture = self.box.draw(np.random.default_rng(placed.seed), thing, placed.angle)
            picture *= np.float32(placed.light)
            alpha, side = self.box.alpha, self.box.side_of(thing)
            shot.tiles.append((thing, top))
        source = ((UNIT_SQUARE + 0.5) * alpha.shape[::-1] - 0.5).astype(np.float32)
        size = (patch.shape[1], patch.shape[0])

        def onto(corners: Array) -> Array:
            target = (corners - (left, upper)).astype(np.float32)
            return cv2.getPerspectiveTransform(source, target)

        # Warping skips pixels, so first average away what a far or foreshortened face loses.
        across, down = np.linalg.norm(top[[1, 3]] - top[0], axis=1) + 1
        spans = (round(alpha.shape[1] / across) // 2 * 2 + 1, round(len(alpha) / down) // 2 * 2 + 1)
        picture = cv2.blur(picture, spans)
        rim = (
            cv2.convexHull(cv2.findNonZero((alpha > 0.5).astype(np.uint8)[::3, ::3]))[:, 0] * 3 + 1
        )
        hull = np.vstack([transform(rim, onto(level)) for level in (base, top)])
        body = cv2.convexHull((hull * _FINE).astype(np.int32))
        wall = np.zeros(patch.shape[:2], np.uint8)
        cv2.fillConvexPoly(wall, body, (255,), cv2.LINE_AA, _FINE_BITS)
        walls = tinted(self._wall_shades(placed, both - (left, upper), wall.shape), side)
        if shot.showing is not None:
            showing = 0 if isinstance(thing, Prop) else len(shot.tiles)
            shot.showing[upper:lower, left:right][wall > 127] = showing
        face = cv2.warpPerspective(picture, onto(top), size, borderMode=cv2.BORDER_REPLICATE)
        walled = over(patch, walls, to_floats(wall))
        patch[:] = over(walled, face, cv2.warpPerspective(alpha, onto(top), size))
        if isinstance(thing, Prop):
            for x, y, width, height in thing.decoys:
                decoy = UNIT_SQUARE * (width, height) + (x, y)
                shot.decoys.append(transform(decoy, onto(top)) + np.array([left, upper]))

    def _wall_shades(self, placed: Placed, corners: Array, shape: tuple[int, ...]) -> Array:
        """Each side that shows is the darker, the more it faces the way that shadows fall."""
        shades = np.ones(shape, np.float32)
        for side in range(4):
            after = (side + 1) % 4
            quad = corners[[side + 4, side, after, after + 4]]
            if np.linalg.det(frames_of(quad)[:, :2]) > 0:
                outwards = rotation(placed.angle + side * np.pi / 2) @ (0, -1)
                away = np.tanh(2 * outwards @ self._shadow_fall) + 0.3
                shade = 1 - float(self._shadow_depth * away)
                cv2.fillConvexPoly(shades, quad.round().astype(np.int32), (shade,))
        return shades
