"""What covers the table in one frame, and the arms among that."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision._nets.compare import compare, usual
from vision._shapes import Array
from vision._watch.grid import COARSE, Grid, grown, parts
from vision._watch.steady import Steadied

Colour = tuple[float, float, float]

#: Chances: of the core of a cover, of its fringe, and of a change that is worth a close look.
COVERS, FRINGE, CHANGES = 0.75, 0.4, 0.35
#: Cells in the smallest cover, and from the rim within which an arm comes into view.
SMALLEST, AT_THE_RIM = 8, 2.5
#: Diagonals from its root within which an arm shows the colour of its sleeve.
SLEEVE = 0.12
#: How many times longer than it is deep in the picture an arm can be.
ALONG_THE_RIM = 4
#: From blue, green and red to lightness, which a shadow changes and so counts less, and two hues.
_OPPOSED = np.array([[0.15, 0.15, 0.15], [0, -1, 1], [-1, 0.5, 0.5]])


@dataclass(frozen=True, eq=False)
class Limb:
    """One connected cover that has moved lately: mostly an arm, or two with their shoulders."""

    cells: Array
    #: Where it comes into view and its farthest point from there, as `Grid.place` gives them.
    root: complex
    tip: complex
    #: How far it reaches, in diagonals. A shoulder that lies along the rim does not.
    length: float
    #: Its lightness and two hues, as logarithms against the table's.
    colour: Colour
    #: It reaches the rim. Otherwise its root is the nearest place there.
    attached: bool
    stirs: bool


@dataclass(frozen=True)
class People:
    seconds: float
    cover: Array
    #: The chance of a hand in each cell.
    hands: Array
    limbs: tuple[Limb, ...]
    #: Uncovered cells in which a tile seems to have changed.
    changed: Array


def find_people(grid: Grid, view: Steadied, bare: Array, resting: Array, faces: Array) -> People:
    """`bare` is the coarse bare table, on which tiles lie face up in the cells `faces`.

    What is `resting` is no part of an arm that touches it.
    """
    seen = compare(view.coarse, bare)
    found = parts((seen.cover > FRINGE) & grid.inside, SMALLEST)
    found = [cells for cells in found if seen.cover[cells].max() > COVERS]
    cover = grid.union(found)
    table = np.log(np.array(usual(bare, 6)) + 10)
    limbs = tuple(_limb(grid, cells, view, table) for cells in parts(cover & ~resting, SMALLEST))
    changed, near = (seen.change > CHANGES) & grid.inside, grown(cover, 1)
    hands = seen.hand * cover
    for cells in parts(changed & faces):  # a sleeve in the table's colour looks like a tile gone
        cover |= cells & (cells & near).any()
    return People(view.seconds, cover, hands, limbs, changed & ~near & ~cover)


def _limb(grid: Grid, cells: Array, view: Steadied, table: Array) -> Limb:
    rows, columns = np.nonzero(cells)
    places, depth = columns + 1j * rows, grid.depth[rows, columns]
    outermost = depth <= max(depth.min() + 1, AT_THE_RIM)
    # A shoulder is thicker than the wrist of a neighbour's hand that the arm happens to touch.
    thickness = cv2.blur(cells.astype(np.float32), (9, 9))[rows, columns][outermost] ** 2
    rim = places[outermost]
    middle = rim @ thickness / thickness.sum()
    root = rim[np.abs(rim - middle).argmin()]
    along = np.abs(places - root)
    tip = places[(along + depth).argmax()]
    sleeve = along <= SLEEVE * grid.diagonal
    pixels = view.coarse[COARSE * rows[sleeve], COARSE * columns[sleeve]]
    lightness, redness, yellowness = _OPPOSED @ (
        np.log(np.array(usual(pixels[None], 1)) + 10) - table
    )
    return Limb(
        cells,
        root=grid.place(root.real, root.imag),
        tip=grid.place(tip.real, tip.imag),
        length=min(abs(tip - root), ALONG_THE_RIM * max(depth.max() - AT_THE_RIM, 0))
        / grid.diagonal,
        colour=(float(lightness), float(redness), float(yellowness)),
        attached=bool(depth.min() <= AT_THE_RIM),
        stirs=int(view.stirring[rows, columns].sum()) >= max(2, len(rows) // 50),
    )
