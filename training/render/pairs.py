"""A bare table and a later frame of it, with what covers it and which tiles have changed.

Everything else that differs is to be ignored: shadows, lamps, flicker, focus, shake and noise.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from engine import JOKER, Tile
from training.render.camera import add_grain, lamp_colour
from training.render.paint import (
    Array,
    Rng,
    blur,
    colour,
    log_uniform,
    noise,
    pick,
    rotation,
    shifted,
    tinted,
    to_bytes,
    to_floats,
)
from training.render.people import Figure, person, thing
from training.render.surfaces import table_top
from training.render.toys import ToyBox

WIDTH, HEIGHT = 144, 96
#: Pixels across a stored tile, and the faces and backs that are stored of each box.
_STORED, _FACES, _BACKS = 40, 10, 4


@dataclass(frozen=True)
class Pair:
    bare: Array
    frame: Array
    #: Cover, hand and change, as `vision._nets.compare` gives them; and how much each counts.
    truth: Array
    weights: Array


@dataclass(frozen=True, eq=False)
class _Lying:
    #: With its alpha as a fourth channel.
    picture: Array
    at: Array
    angle: float


class Pairs:
    """Draws its tiles and tables once, as that is the slow part. `photos` are tables too."""

    def __init__(self, rng: Rng, photos: Sequence[Array], boxes: int, tables: int) -> None:
        self._boxes = [_box(rng) for _ in range(boxes)]
        self._tops = [to_bytes(table_top(rng, False)) for _ in range(tables)]
        self._photos = photos

    def __call__(self, rng: Rng) -> Pair:
        tile = log_uniform(rng, 3.5, 13) if rng.random() < 0.5 else log_uniform(rng, 11, 44)
        before, after, change = self._tables(rng, tile)
        palm = min(tile * rng.uniform(1.6, 4), 70)
        bare_cover, cover, hands, same = np.zeros((4, HEIGHT, WIDTH), np.float32)
        people = [person(rng, after, palm) for _ in range(pick(rng, [0, 0, 1, 1, 1, 2, 3]))]
        people += [thing(rng, after, palm) for _ in range(rng.random() < 0.06)]
        gone = [person(rng, before, palm) for _ in range(rng.random() < 0.25)]
        shadow = rng.normal(0, palm * log_uniform(rng, 0.08, 1.2), 2)
        outside = [person(rng, after, palm * 1.5).alpha for _ in range(rng.random() < 0.45)]
        for alpha in outside + [shifted(one.alpha, *shadow) for one in people]:
            after = shaded(rng, after, alpha, palm)
        for alpha in [shifted(one.alpha, *rng.normal(0, palm, 2)) for one in gone + people[:1]]:
            before = shaded(rng, before, alpha, palm) if rng.random() < 0.5 else before
        for one in people:
            if rng.random() < 0.2:  # who sat there already, and has hardly moved
                gone.append(one.moved(*rng.normal(0, palm * log_uniform(rng, 0.05, 1.5), 2)))
                same = np.maximum(same, gone[-1].alpha * one.alpha)
            elif rng.random() < 0.4:
                one = one.smeared(rng.normal(0, min(palm * 0.3, 6), 2))
            after = one.over(after)
            cover, hands = np.maximum(cover, one.alpha), hands * (1 - one.alpha) + one.hands
        for one in gone:
            before = (_smudge(one, before, palm) if rng.random() < 0.25 else one).over(before)
            bare_cover = np.maximum(bare_cover, one.alpha)
        bare, frame = _filmed(rng, before, after, tile)
        clear = (1 - np.maximum(cover, bare_cover * (change > 0))) ** 2
        weights: list[Array] = [
            (1 + 2 * hands) * (1 - 0.7 * same),
            0.3 * (1 - 0.7 * same),
            clear * (1 + 3 * (change > 0.5)),
        ]
        return Pair(bare, frame, np.stack([cover, hands, change]), np.stack(weights))

    def _tables(self, rng: Rng, tile: float) -> tuple[Array, Array, Array]:
        faces, backs = pick(rng, self._boxes)
        top = self._top(rng, tile)
        if rng.random() < 0.25:  # wood on wood
            tone = backs[0][8:-8, 8:-8, :3].mean(axis=(0, 1)) * rng.normal(0.92, 0.08)
            top = tone * rng.normal(1, 0.03, 3).astype("f") + (top - top.mean(axis=(0, 1))) * 0.4
        old = _laid_out(rng, faces, backs, tile)
        new, changed = list(old), []
        for _ in range(pick(rng, [0, 1, 1, 2, 3, 4, 8])):
            spot = rng.uniform(0, 1, 2) * (WIDTH, HEIGHT)
            added = _Lying(pick(rng, faces + backs), spot, rng.uniform(0, 7))
            near = pick(rng, new or [added])
            beside = near.at + rotation(near.angle)[:, 0] * tile * 1.05
            swapped = replace(near, picture=pick(rng, faces))
            pushed = replace(near, at=near.at + rotation(rng.uniform(0, 7))[0] * tile * 0.6)
            options: list[tuple[list[_Lying], list[_Lying]]] = [
                ([], [added]),
                ([], [replace(added, at=beside, angle=near.angle)]),
                *[([near], [])] * 3,
                ([near], [pushed]),
                ([near], [swapped] if swapped.picture is not near.picture else []),
            ]
            out, into = pick(rng, options)
            new = [one for one in new if one not in out] + into
            changed += out + into
        squash, fall = rng.uniform(0.6, 1), rng.normal(0, rng.uniform(0.02, 0.08), 2) * tile
        before, showing = _drawn(top, old, tile, squash, fall)
        if rng.random() < 0.02:  # the camera looks at another table
            top, new = self._top(rng, tile), _laid_out(rng, faces, backs, tile)
            changed = old + new
        after, shows = _drawn(top, new, tile, squash, fall) if changed else (before, showing)
        marked = [
            np.array([False, *(one in changed for one in tiles)])[places]
            for tiles, places in ((old, showing), (new, shows))
        ]
        return before, after, (marked[0] | marked[1]).astype(np.float32)

    def _top(self, rng: Rng, tile: float) -> Array:
        top = pick(rng, self._photos if self._photos and rng.random() < 0.2 else self._tops)
        scale = min(tile / 40 * log_uniform(rng, 0.6, 3), 1.5)
        small = cv2.resize(top, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        turn = np.column_stack([rotation(rng.uniform(0, 7)), rng.uniform(0, 200, 2)])
        top = to_floats(cv2.warpAffine(small, turn, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT))
        for _ in range(pick(rng, [0, 0, 1, 2, 3])):  # racks, and the floor beyond the table's edge
            start, way = rng.uniform(0, 1, 2) * (WIDTH, HEIGHT), rotation(rng.uniform(0, 7))[0]
            wood = colour(rng, (20, 42), (0.2, 0.6), (0.4, 0.95))
            paint = pick(rng, [wood, wood, colour(rng, value=(0, 0.4))]).tolist()
            ends = [(start + way * tile * side).astype(int).tolist() for side in (-6, 6)]
            cv2.line(top, ends[0], ends[1], paint, int(tile * rng.uniform(0.5, 2)) + 1)
        return blur(top, 0.4)


def _box(rng: Rng) -> tuple[list[Array], list[Array]]:
    box = ToyBox(rng, 56, pick(rng, ["plain", "plain", "toy"]))
    numbered = [Tile(pick(rng, box.inks), int(rng.integers(1, 11))) for _ in range(_FACES - 1)]
    size = (_STORED, round(_STORED * box.aspect))
    pictures = [
        cv2.resize(
            np.dstack([box.draw(rng, one, 0), box.alpha]), size, interpolation=cv2.INTER_AREA
        )
        for one in (JOKER, *numbered, *[None] * _BACKS)
    ]
    return pictures[:_FACES], pictures[_FACES:]


def _laid_out(rng: Rng, faces: list[Array], backs: list[Array], tile: float) -> list[_Lying]:
    """Rows of faces, and backs that lie spread or in stacks."""
    lying = []
    for _ in range(rng.integers(int(2 + 30 / tile))):
        start, angle = rng.uniform(0, 1, 2) * (WIDTH, HEIGHT), rng.uniform(0, 7)
        for place in range(int(rng.integers(1, 6))):
            at = start + rotation(angle)[:, 0] * tile * 1.05 * place + rng.normal(0, 0.03 * tile, 2)
            lying.append(_Lying(pick(rng, faces), at, angle + rng.normal(0, 0.04)))
    corner, mess = rng.uniform(-0.2, 0.8, 2) * (WIDTH, HEIGHT), rng.uniform(0.3, 1)
    for _layer in range(pick(rng, [0, 1, 2, 3])):
        for spot in np.ndindex(3, 3):
            at = corner + (np.array(spot) * 1.5 + rng.normal(0, 0.25 * mess, 2)) * tile
            lying += [_Lying(pick(rng, backs), at, rng.normal(0, mess))] * (rng.random() < 0.8)
    return lying


def _drawn(
    top: Array, lying: list[_Lying], tile: float, squash: float, fall: Array
) -> tuple[Array, Array]:
    """The picture, and at each pixel one more than the index of the tile that shows there."""
    picture, showing = top.copy(), np.zeros((HEIGHT, WIDTH), int)
    for number, one in enumerate(lying, 1):
        left, upper = np.maximum(one.at - 1.2 * tile - 1, 0).astype(int)
        right, lower = np.maximum(one.at + 1.2 * tile + 2, 0).astype(int)
        if not (patch := picture[upper:lower, left:right]).size:
            continue
        scale = min(1.3 * tile / _STORED, 1)
        small = cv2.resize(one.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        axes = np.diag([1, squash]) @ rotation(one.angle) * tile / small.shape[1]
        origin = one.at - (left, upper) - axes @ (np.array(small.shape[1::-1]) - 1) / 2
        shade, face = (
            cv2.warpAffine(small, np.column_stack([axes, origin + step]), patch.shape[1::-1])
            for step in (fall, 0)
        )
        alpha = face[..., 3:]
        patch *= (1 - 0.45 * shade[..., 3:]) * (1 - alpha)
        patch += face[..., :3] * np.minimum(2 * alpha, 1) * np.maximum(alpha, 0.5)
        showing[upper:lower, left:right][alpha[..., 0] > 0.4] = number
    return picture, showing


def shaded(rng: Rng, picture: Array, alpha: Array, palm: float) -> Array:
    side = int(palm * log_uniform(rng, 0.03, 0.8)) * 2 + 1
    depth = 0.05 + 0.7 * rng.random() ** 1.5
    kept = (1 - depth) * lamp_colour(rng, 1.2 * depth)
    return np.asarray(picture * (1 - tinted(cv2.blur(alpha, (side, side)), 1 - kept)))


def _smudge(one: Figure, picture: Array, palm: float) -> Figure:
    """What has never been seen bare is filled in from around it."""
    smooth = cv2.blur(picture, (int(palm) * 2 + 1,) * 2)
    return replace(one, paint=smooth * cv2.merge([one.alpha] * 3))


def _filmed(rng: Rng, before: Array, after: Array, tile: float) -> tuple[Array, Array]:
    exposure, softness = lamp_colour(rng) * log_uniform(rng, 0.4, 1.15), rng.uniform(0.2, 0.7)
    unsteady, grain = pick(rng, [0.15, 0.15, 0.5, 1.0]), log_uniform(rng, 0.4, 4)
    flicker, bands = pick(rng, [0, 0, rng.uniform(0, 0.16)]), log_uniform(rng, 0.03, 0.3)
    pictures = []
    for picture in before, after:
        light = np.exp(unsteady * rng.uniform(0, 0.3) * noise(rng, WIDTH, HEIGHT, 3, 3))
        rows = np.sin(np.arange(HEIGHT, dtype=np.float32) * bands + rng.uniform(0, 7))[:, None]
        lamp = exposure * lamp_colour(rng, unsteady) * np.exp(rng.normal(0, 0.25 * unsteady))
        picture = picture * tinted(light * (1 + flicker * rows), lamp)
        picture = np.maximum(picture, 0) ** np.float32(np.exp(rng.normal(0, 0.1 * unsteady)))
        if rng.random() < 0.15:  # sheen
            picture += np.clip(noise(rng, WIDTH, HEIGHT, 3, 3), 0, 1)[..., None] * 0.06
        shake = np.column_stack([np.eye(2), rng.normal(0, pick(rng, [0.05, 0.2, 0.55]), 2)])
        picture = cv2.warpAffine(picture, shake, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
        unfocused = rng.uniform(0, 0.16 * tile) * (rng.random() < 0.12)
        blotches = cv2.resize(rng.normal(0, grain / 400, (12, 18, 3)).astype("f"), (WIDTH, HEIGHT))
        pictures.append(
            add_grain(rng, to_bytes(blur(picture, softness + unfocused) + blotches), grain)
        )
    return pictures[0], pictures[1]
