"""Videos of whole games: two to four children, a pile, and all that they do besides playing.

Each table is rendered once. Arms, bodies, shadows, shake and grain are added frame by frame.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from engine import Rules
from training.render.camera import Camera, add_grain, transform
from training.render.children import SHOULDER, Child, Stroke, paint, shade, shows
from training.render.paint import Array, blur, pick, rotation, to_bytes
from training.render.playing import Script, whole_game
from training.render.scenes import held_out_stage
from training.render.stage import Placed
from vision._shapes import UNIT_SQUARE

FPS = 8
#: As a page does, the camera sends few frames while no hand moves: one in so many.
IDLE_FRAMES = 3
PILES = ("spread", "stacked", "out of view")
#: Tile widths from one tile of a set to the next, and between two sets.
PITCH, BETWEEN = 1.06, 1.6
#: Pixels of the picture to one of a shadow's.
COARSE = 6
#: Tile widths from a tile's middle within which it, its sides and its shadow show.
AROUND = 1.6


@dataclass(frozen=True)
class _Reach:
    child: Child
    to: Array
    #: Seconds: it sets out, arrives, turns back and has gone.
    times: tuple[float, float, float, float]
    other_hand: bool
    bend: float

    def strokes(self, seconds: float) -> list[Stroke]:
        share = float(np.interp(seconds, self.times, (0, 1, 1, 0)))
        reach = 0.15 + 0.85 * np.sin(share * np.pi / 2)
        to = self.to + 0.12 * np.sin(seconds * np.array([5, 7]))
        return self.child.arm(to, reach, self.other_hand, self.bend) if share else []


class RenderedGame:
    """Everything about it follows from the seed. `script` holds the truth.

    `slow` children play the same game, but think before most reaches, and for no steady time.
    """

    def __init__(self, seed: int, *, slow: bool = False) -> None:
        self._thinking = np.random.default_rng([seed, 7]) if slow else None
        self._rng = rng = np.random.default_rng([seed, 6])
        self.players, self.pile = 2 + seed % 3, PILES[seed // 3 % 5 // 2]
        tilt = np.radians(pick(rng, [0, 10, 20, 30, 40, 50]))
        self.camera = Camera(960, 600, 40, tilt, rng.normal(0, 0.04), 1.2 + 0.7 * tilt**2)
        self._stage = held_out_stage(rng, self.camera, seed)
        name = "kids-small" if self.players < 4 and rng.random() < 0.7 else "kids"
        self.rules = replace(Rules.preset(name), inks=tuple(self._stage.box.inks))
        self._pile_side = pick(rng, [-1, 1])
        while True:
            self.script = whole_game(rng, self.rules, self.players)
            if origins := self._places_for(self.script):
                break
        self.side_by_side = rng.random() < 0.35
        self._children = [Child.at(rng, seat) for seat in self._seats()]
        self._backs = self._pile()
        self._reaches: list[_Reach] = []
        #: From when on each table lies there.
        self._tables: list[tuple[float, list[Placed]]] = [(0, list(self._backs))]
        self._act_out(origins)
        self.seconds = self._reaches[-1].times[-1] + 2
        #: Whether the latest of `frames` shows an arm.
        self.hands_in_view = False

    @property
    def hands_leave(self) -> list[float]:
        """When each reach is over."""
        return [reach.times[-1] for reach in self._reaches]

    def frames(self) -> Iterator[tuple[float, Array]]:
        rng, camera = np.random.default_rng(len(self._tables)), self.camera
        size = (camera.width, camera.height)
        flat = np.full((camera.height, camera.width, 3), 128, np.uint8)
        grain = [add_grain(rng, flat, 2.5) for _ in range(3)]
        fall, depth = rng.normal(0, 0.35, 2), rng.uniform(0.12, 0.4)
        passers = rng.uniform(0, self.seconds, 3)
        stills, shown = self._stills(), 0
        for number in range(int(self.seconds * FPS)):
            seconds = number / FPS
            near = [r for r in self._reaches if r.times[0] <= seconds <= r.times[-1] + 0.7]
            if not near and number % IDLE_FRAMES:
                continue
            strokes = [stroke for reach in near for stroke in reach.strokes(seconds)]
            self.hands_in_view = shows(strokes, camera)
            strokes += [stroke for child in self._children for stroke in child.body(seconds)]
            shadow = shade(strokes, camera, fall, COARSE) * np.float32(depth / 255)
            for start in passers[np.abs(passers - seconds) < 1]:
                shadow = np.maximum(shadow, _passer_by(shadow.shape, seconds - start))
            light = (1 - shadow) * (0.88 + 0.1 * np.sin(seconds * 0.3))
            lamp = cv2.cvtColor(cv2.resize(to_bytes(light), size), cv2.COLOR_GRAY2BGR)
            while shown < sum(since <= seconds for since, _ in self._tables):
                still, shown = next(stills), shown + 1
            pixels = cv2.multiply(still, lamp, scale=1 / 255)
            paint(pixels, strokes, camera)
            x, y = rng.integers(2, size=2)  # the camera trembles
            pixels = cv2.addWeighted(pixels, 1, grain[number % 3], 1, -128)
            yield seconds, pixels[y : y + camera.height - 2, x : x + camera.width - 2]

    def _stills(self) -> Iterator[Array]:
        """Each table in turn. Only the surroundings of what has changed are drawn again."""
        picture, before = to_bytes(self._stage.shoot(self._tables[0][1]).picture), None
        for _since, things in self._tables:
            if changed := set(things) ^ set(before if before is not None else things):
                places = np.array([(one.x, one.y) for one in changed])
                near = [p for p in things if np.abs(places - (p.x, p.y)).max(1).min() < 2 * AROUND]
                patch = np.zeros(picture.shape[:2], np.uint8)
                for place in places:
                    corners = self.camera.project(place + UNIT_SQUARE * 2 * AROUND)
                    cv2.fillConvexPoly(patch, corners.round().astype(np.int32), (1,))
                cv2.copyTo(to_bytes(self._stage.shoot(near).picture), patch, picture)
            before = things
            yield blur(picture, 0.6)

    def _on_table(self, across: float, down: float) -> Array:
        """From shares of the picture."""
        pixel = np.array([[across * self.camera.width, down * self.camera.height]])
        return np.asarray(self.camera.on_table(pixel)[0])

    def _places_for(self, script: Script) -> dict[int, Array]:
        """Where the place 0 of each set lies, with room to grow. Empty if the view is too small."""
        free, origins = [], {}
        margins = (0.08, 0.92) if self.pile == "out of view" else (0.08, 0.74)
        top, bottom = max(self._on_table(0.5, 0.15)[1], -7), self._on_table(0.5, 0.85)[1]
        for y in np.arange(top, bottom, self._stage.box.aspect + 0.8):
            down = self.camera.project(np.array([[0, y]]))[0, 1] / self.camera.height
            ends = (self._pile_side * self._on_table(share, down)[0] for share in margins)
            free.append([y, *sorted(ends)])
        for number in range(len(script.rows)):
            used = [p for act in script.acts for row in act.rows[number : number + 1] for p in row]
            length = (max(used) - min(used) + 1) * PITCH
            if not (lines := [line for line in free if line[2] - line[1] >= length]):
                return {}
            line = pick(self._rng, lines)
            origins[number] = np.array([line[1] + 0.5 - min(used) * PITCH, line[0]])
            line[1] += length + BETWEEN
        return origins

    def _seats(self) -> list[Array]:
        rng, steps = self._rng, np.full(self.players, 2 * np.pi / self.players)
        if self.side_by_side:
            steps[:] = (2 * np.pi - 0.7) / (self.players - 1)
            steps[rng.integers(self.players)] = 0.7
        way = pick(rng, [1, 1, -1])
        seats, size = [], (self.camera.width, self.camera.height)
        for bearing in rng.uniform(0, 7) + way * np.cumsum(steps) + rng.normal(0, 0.05, len(steps)):
            heading = rotation(bearing)[:, 0]
            pixel = (0.5 + 0.5 * heading / np.abs(heading).max()) * size
            planes = (np.linalg.inv(self.camera.plane(height)) for height in (0, SHOULDER + 1))
            edge = max((transform(pixel[None], plane)[0] for plane in planes), key=np.linalg.norm)
            # The nearest sit with their heads in the picture.
            seats.append(edge * (1 + pick(rng, [1.3, 2, 3, 5]) / np.linalg.norm(edge)))
        return seats

    def _pile(self) -> list[Placed]:
        """In the order in which they are drawn, from the last."""
        rng, count = self._rng, len(self.rules.box) - self.players * self.rules.hand
        aspect, side = self._stage.box.aspect, self._pile_side
        middle = self._on_table(0.5 + side * (0.62 if self.pile == "out of view" else 0.36), 0.55)
        columns, lines = (3, 5) if self.pile == "spread" else (2, 2)
        backs = []
        for index in range(count):
            layer, spot = divmod(index, columns * lines)
            grid = np.array([spot % columns - (columns - 1) / 2, spot // columns - (lines - 1) / 2])
            place = middle + grid * (1.4, aspect + 0.4) + rng.normal(0, 0.07, 2)
            # The stage has no heights, so a stack leans as much as one would seem to.
            place[1] -= layer * self._stage.box.thickness * np.tan(self.camera.tilt)
            loose = self.pile == "spread"
            x, y = place + (rng.normal(0, 0.4, 2) if loose and layer else 0)
            angle = rng.normal(0, 0.25 if loose else 0.06)
            backs.append((layer + rng.random(), Placed(None, x, y, angle, layer, index)))
        return [back for _, back in sorted(backs, key=lambda one: one[0])]

    def _act_out(self, origins: dict[int, Array]) -> None:
        rng, backs, clock, seat = self._rng, self._backs, 1.5, 0
        wobble = rng.normal(0, 0.03, (len(origins), 32, 3))
        for act in self.script.acts:
            if act.at:
                to = origins[act.at[0]] + (act.at[1] * PITCH, 0)
                if act.what == "tidy":
                    origins[act.at[0]] = origins[act.at[0]] + rng.normal(0, 0.12, 2)
            else:
                back = backs.pop()
                to = np.array([back.x, back.y])
                if act.what == "stir":
                    backs.append(replace(back, x=back.x + 0.5, angle=back.angle + 0.3))
            pause = rng.uniform(6, 14) if rng.random() < 0.08 else rng.uniform(0.5, 1.6)
            if act.seat != seat and rng.random() < 0.2:  # before the last arm has gone
                pause = -rng.uniform(0.2, 0.6)
            elif self._thinking:
                pause += self._thinking.lognormal(np.log(2 if act.seat == seat else 6), 0.8)
            hold = rng.uniform(2, 4) if rng.random() < 0.05 else rng.uniform(0.3, 0.7)
            a, b, c, clock = clock + np.cumsum([pause, rng.uniform(0.4, 0.6), hold, 0.45])
            child, seat = self._children[act.seat], act.seat
            self._reaches.append(
                _Reach(child, to, (a, b, c, clock), rng.random() < 0.15, rng.uniform(0, 0.12))
            )
            faces = []
            for number, row in enumerate(act.rows):
                for place, tile in row.items():
                    x, y = origins[number] + (place * PITCH, 0) + wobble[number, place, :2]
                    faces.append(
                        Placed(tile, x, y, wobble[number, place, 2], 0, number * 32 + place + 99)
                    )
            if act.what != "point":
                self._tables.append(((b + c) / 2, [*faces, *backs]))


def _passer_by(shape: tuple[int, ...], moment: float) -> Array:
    """The shadow of somebody who walks past the lamp, between the moments -1 and 1."""
    height, width = shape
    mask = np.zeros(shape, np.float32)
    head = (round(width * (0.5 + 0.7 * moment)), height // 2)
    cv2.line(mask, (head[0] - width // 8, height), head, (0.35,), width // 7)
    return blur(mask, 3)
