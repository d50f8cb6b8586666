"""Whether a row really ends where its last tile was seen."""

from dataclasses import dataclass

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
    depths = [min(map(view.depth, quad)) for quad in corners(frames)]
    return np.asarray(depths < -OVERHANG * sizes(frames))


def in_glare(view: View, frames: Array) -> Array:
    spots = np.einsum("nij,kj->nki", frames, _SPOTS).round().astype(int)
    x, y = np.clip(spots, 0, np.array(view.pixels.shape[1::-1]) - 1).T
    burnt = np.asarray((view.pixels[y, x].min(axis=2) > BURNT).mean(axis=0) > GLARE)
    if burnt.any():
        step = max(1, min(view.pixels.shape[:2]) // 90)
        burnt &= (view.pixels[::step, ::step].min(axis=2) > BURNT).mean() < WHITE_TABLE
    return burnt


def open_ends(frames: Array, members: list[int]) -> list[tuple[int, Array]]:
    """Each end tile of a row, and the step from its centre to where a further tile would lie."""
    if len(members) == 1:
        return [(members[0], side * frames[members[0], :, 0]) for side in (-1, 1)]
    ends = []
    for end, inner in ((members[0], members[1]), (members[-1], members[-2])):
        away = np.linalg.solve(frames[end, :, :2], frames[end, :, 2] - frames[inner, :, 2])
        axis = np.abs(away).argmax()
        ends.append((end, np.sign(away[axis]) * frames[end, :, axis]))
    return ends


def gaps_in(row: Array) -> Array:
    """A frame between each two of a row that do not touch."""
    steps = np.diff(row[:, :, 2], axis=0)
    apart = np.abs(np.linalg.solve(row[:-1, :, :2], steps[:, :, None])).max(axis=(1, 2)) > 1 + GAP
    between = row[:-1].copy()
    between[:, :, 2] += steps / 2
    return np.asarray(between[apart])


@dataclass(frozen=True)
class Surroundings:
    """What else is in a picture. `ghosts` are frames that were nearly taken for tiles."""

    view: View
    found: Found
    ghosts: Array
    backs: Array

    def doubt(self, frame: Array, step: Array, face: Array) -> Doubt | None:
        """Why a row may go on, one `step` past its end tile."""
        view, beyond, size = self.view, frame[:, 2] + step, float(sizes(frame))
        if view.depth(beyond) < BLIND * size and not _table_shows(view, frame[:, 2], step, face):
            return Doubt.EDGE
        hidden = (
            (np.linalg.norm(self.ghosts[:, :, 2] - beyond, axis=1) < 0.5 * size).any()
            or self._faint_face(beyond, size, face)
            or self.found.hands[self.found.cells(beyond)] > HAND
            or in_glare(view, moved(frame, step)[None])[0]
        )
        return Doubt.HIDDEN if hidden else None

    def _faint_face(self, beyond: Array, size: float, face: Array) -> bool:
        """A number too faint to read leaves what passes for a back, in its neighbour's colour."""
        there = self.backs[np.linalg.norm(self.backs[:, :, 2] - beyond, axis=1) < 0.25 * size]
        if not len(there):
            return False
        colours = face_colours(straighten(self.view.pixels, there))
        return bool(np.abs(colours / face - 1).max(axis=1).min() < SAME_FACE / 2)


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
