"""Whether a row really ends where its last tile was seen."""

import numpy as np

from vision._layout import Doubt
from vision._nets.find import Found
from vision._read.view import View
from vision._shapes import Array, corners, sizes

#: Tile sizes by which a corner may stick out of the picture before the tile counts as cut.
OVERHANG = 0.08
#: Tile sizes between the picture's edge and a tile's centre, within which the finder may miss it.
BLIND = 0.2
#: Colours that differ by less than this share in every channel could be one face.
SAME_FACE = 0.22
#: A smaller difference will do where the colour is plainly that of the table on either side.
LIKE_TABLE = 0.07
#: How likely a hand must be to count.
HAND = 0.8


def are_cut(view: View, frames: Array) -> Array:
    depths = [min(map(view.depth, quad)) for quad in corners(frames)]
    return np.asarray(depths < -OVERHANG * sizes(frames))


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


def end_doubt(
    view: View, found: Found, ghosts: Array, frame: Array, step: Array, face: Array
) -> Doubt | None:
    """`ghosts` holds the centres of things that were nearly taken for tiles."""
    beyond, size = frame[:, 2] + step, float(sizes(frame))
    if view.depth(beyond) < BLIND * size and not _table_shows(view, frame[:, 2], step, face):
        return Doubt.EDGE
    if (np.linalg.norm(ghosts - beyond, axis=1) < 0.5 * size).any():
        return Doubt.HIDDEN
    return Doubt.HIDDEN if found.hands[found.cells(beyond)] > HAND else None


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
