"""Whether a row really ends where its last tile was seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from vision._layout import Doubt
from vision._nets.crops import face_colours, straighten
from vision._nets.find import Found
from vision._read.view import View
from vision._shapes import Array, corners, moved, sizes

#: Tile sizes by which a corner may stick out of the picture before the tile counts as cut.
OVERHANG = 0.08
#: Tile sizes between the picture's edge and a tile's centre, within which the finder may miss it.
BLIND = 0.2
#: Colours that differ by less than this share in every channel could be one face.
SAME_FACE = 0.22
#: A smaller difference will do where the colour is plainly that of the table on either side.
LIKE_TABLE = 0.07
#: Tile widths between two outlines in which glare may hide a tile, as it draws them into itself.
GAP = 0.2
#: How likely a hand must be to count.
HAND = 0.8
#: The grey level above which nothing shows, and the share of a tile's place that is then glare.
BURNT, GLARE = 244, 0.45
#: With this share of the picture burnt, it is a white table and no lamp's reflection.
WHITE_TABLE = 0.12

_SPOTS = np.array(
    [[x, y, 1] for x in np.linspace(-0.3, 0.3, 5) for y in np.linspace(-0.35, 0.25, 5)]
)


def are_cut(view: View, frames: Array) -> Array:
    depths = [min(map(view.depth, quad)) for quad in corners(frames).tolist()]
    return np.asarray(depths < -OVERHANG * sizes(frames))


def in_glare(view: View, frames: Array) -> Array:
    spots = np.einsum("nij,kj->nki", frames, _SPOTS).round().astype(int)
    x, y = np.clip(spots, 0, np.array(view.pixels.shape[1::-1]) - 1).T
    burnt = np.asarray((view.pixels[y, x].min(axis=2) > BURNT).mean(axis=0) > GLARE)
    if burnt.any():
        step = max(1, min(view.pixels.shape[:2]) // 90)
        burnt &= (view.pixels[::step, ::step].min(axis=2) > BURNT).mean() < WHITE_TABLE
    return burnt


def open_ends(frames: Array, rows: Sequence[list[int]]) -> tuple[Array, Array]:
    """The first and last tile of each row, and the step from each to where a further would lie."""
    pairs = [(row[end], row[inner % len(row)]) for row in rows for end, inner in ((0, 1), (-1, -2))]
    ends, inners = np.array(pairs).T
    away = np.linalg.solve(frames[ends, :, :2], (frames[ends] - frames[inners])[:, :, 2:])[:, :, 0]
    away[ends == inners, 0] = np.tile([-1, 1], len(rows))[ends == inners]
    axes = np.abs(away).argmax(axis=1)
    return ends, np.sign(away[range(len(ends)), axes])[:, None] * frames[ends, :, axes]


def gaps_in(frames: Array, rows: Sequence[list[int]]) -> tuple[Array, Array]:
    """A frame between each two of a row that do not touch, and which row that is."""
    pairs = [(index, *pair) for index, row in enumerate(rows) for pair in pairwise(row)]
    which, first, second = np.array(pairs, int).reshape(-1, 3).T
    steps = frames[second, :, 2] - frames[first, :, 2]
    across = np.linalg.solve(frames[first, :, :2], steps[:, :, None])
    apart = np.abs(across).max(axis=(1, 2)) > 1 + GAP
    return moved(frames[first], steps / 2)[apart], which[apart]


@dataclass(frozen=True)
class Surroundings:
    """What else is in a picture. `ghosts` are frames that were nearly taken for tiles."""

    view: View
    found: Found
    ghosts: Array
    backs: Array

    def doubts(self, frames: Array, steps: Array, faces: Array) -> list[Doubt | None]:
        """Why each row may go on, one of the `steps` past its end tile."""
        view, places, size = self.view, moved(frames, steps), sizes(frames)
        beyond = places[:, :, 2]
        hidden = _near(self.ghosts, beyond, 0.5 * size).any(axis=1)
        hidden |= self._faint_faces(beyond, size, faces) | in_glare(view, places)
        hidden |= self.found.hands[self.found.cells(beyond)] > HAND
        doubts = [Doubt.HIDDEN if one else None for one in hidden]
        for at in np.flatnonzero(list(map(view.depth, beyond)) < BLIND * size):
            if not _table_shows(view, frames[at, :, 2], steps[at], faces[at]):
                doubts[at] = Doubt.EDGE
        return doubts

    def _faint_faces(self, beyond: Array, size: Array, faces: Array) -> Array:
        """A number too faint to read leaves what passes for a back, in its neighbour's colour."""
        ends, backs = np.nonzero(_near(self.backs, beyond, 0.25 * size))
        faint = np.zeros(len(beyond), bool)
        if len(ends):
            colours = face_colours(straighten(self.view.pixels, self.backs[backs]))
            faint[ends[np.abs(colours / faces[ends] - 1).max(axis=1) < SAME_FACE / 2]] = True
        return faint


def _near(frames: Array, points: Array, reaches: Array) -> Array:
    """At [i, j], whether frame j is centred within its reach of point i."""
    return np.asarray(np.linalg.norm(frames[:, :, 2] - points[:, None], axis=2) < reaches[:, None])


def _table_shows(view: View, centre: Array, step: Array, face: Array) -> bool:
    """Whether something that is not a tile's face shows just past the end of a row."""
    sideways = np.array([-step[1], step[0]])

    def colour(*offsets: float) -> Array | None:
        points = [centre + 0.72 * step + offset * sideways for offset in offsets]
        seen = [view.pixels[int(y), int(x)] for x, y in points if view.depth(np.array([x, y])) >= 1]
        return np.median(seen, axis=0) + 1 if seen else None

    ahead, aside = colour(-0.35, -0.15, 0.15, 0.35), colour(-1.2, -1.0, 1.0, 1.2)
    if ahead is None:
        return False
    from_face = float(np.abs(ahead / face - 1).max())
    if aside is None or from_face > SAME_FACE:
        return from_face > SAME_FACE
    return from_face > LIKE_TABLE + 2 * float(np.abs(ahead / aside - 1).max())
