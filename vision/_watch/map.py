"""Where the racks and the pile are. A rack is known by standing up, never by what is on it."""

from dataclasses import dataclass
from itertools import count

import cv2
import numpy as np

from vision._layout import Layout, Outline
from vision._nets.crops import face_colours, straighten
from vision._nets.racks import standing
from vision._photo.loading import Photo
from vision._shapes import Array, frames_of, sizes
from vision._watch.grid import FINE, Box, Grid, grown, moved_frames, parts, scaled_box
from vision._watch.steady import Steadied, Steady

#: Tiles across a frame, until some have been seen.
USUAL_TILES = 32
#: Chances that a tile stands in a cell: for the outskirts of a rack, for a rack at all, for a sure
#: one, and for one where tiles were known to lie flat.
OUTSKIRTS, STANDS, SURELY, PLAINLY = 0.3, 0.65, 0.8, 0.93
#: The chance below which a tile in a rack's place was laid on a seam that passed for a rack.
LIES_FLAT = 0.1
#: The share of its chance that a rack's place keeps at a look which finds nothing standing there.
LINGERS = 0.6
#: Tile sizes: around standing tiles that belong to their rack, and between the backs of one pile.
RACK_RIM, PILED = 0.6, 3.0
#: Tile sizes from the nearest back of a pile within which another belongs to it.
STRAGGLES = 4.5
#: Diagonals from the rim within which, and changes with no tile from which, a cell is at a seat.
SEATED, FIDGETS = 0.14, 2
#: How many times larger or smaller than the usual tile a back may be.
BACK_SIZES = 1.5
#: As a logarithm, by how much its hues may differ from the others'.
HUES = 0.17


@dataclass(frozen=True, slots=True)
class Rack:
    """Where tiles stand that are nobody else's to see."""

    id: int
    outline: Outline
    sure: bool


class Map:
    def __init__(self, grid: Grid, has_racks: bool = True) -> None:
        self._grid, self._has_racks, self._ids = grid, has_racks, count(1)
        #: A tile's usual size in pixels.
        self.tile, self.measured = max(grid.size) / USUAL_TILES, False
        self.backs = np.zeros((0, 2, 3))
        self._hue = np.zeros(0)
        #: The cells in which the pile lies or has lain.
        self.pile = grid.blank(False)
        #: The chance that a tile stands in each cell: lately, and at the last look.
        self._stands, self._stood = grid.blank(0.0), grid.blank(0.0)
        self._plainly = grid.blank(False)
        #: What people have said: 1 in a rack's cells, and -1 in those of what is none.
        self._told = grid.blank(0)
        #: How often each cell near the rim has changed with no tile in it: hands rest there.
        self._fidgets = grid.blank(0)
        self.seats = grid.blank(False)
        self._racks: list[tuple[Rack, Array]] = []

    @property
    def tile_cells(self) -> float:
        return float(self.tile / self._grid.cell.mean())

    @property
    def racks(self) -> tuple[Rack, ...]:
        return tuple(rack for rack, _ in self._racks)

    @property
    def rack_cells(self) -> Array:
        return self._grid.union(cells for _, cells in self._racks)

    def stands(self, frame: Array, sure: bool) -> bool:
        """Whether a tile is on a rack. Unless it is `sure`, it may be a part of one."""
        cells = self.rack_cells & (grown(self._stood > LIES_FLAT, 1) | (not sure))
        return bool(self._grid.shares(cells, frame[None], 0.6)[0] > (0.6 if sure else 0.3))

    def stand_plainly(self, frames: Array) -> Array:
        """Which tiles plainly stood at the last look, even if they were known to lie flat."""
        return np.asarray(self._grid.shares(self._plainly, frames, 0.6) > 0.5)

    def see_racks(
        self, view: Steadied, box: Box, clear: Array, arms: Array, flat: Array, faces: Array
    ) -> None:
        """A rack may have gone only from the `clear` cells.

        `flat` are the tiles known to lie on the table, and `faces` those just read.
        """
        grid, chances = self._grid, self._grid.blank(0.0)
        if not (self._has_racks and chances[box].size):
            return
        found = standing(view.fine[scaled_box(box, FINE, FINE)], self.tile_cells * FINE)
        found, size = cv2.dilate(found, np.ones((3, 3))), chances[box].shape[::-1]
        chances[box] = cv2.resize(found, size, interpolation=cv2.INTER_AREA)
        chances *= self._told >= 0
        self._plainly[box] = (chances > PLAINLY)[box] & ~arms[box]
        if len(flat):  # nobody sits among the sets
            among = grid.mask([cv2.convexHull(flat[:, :, 2].astype(np.float32))[:, 0]])
            chances *= ~(among | grid.under(flat * (3.2, 1.2, 1)))
        chances *= ~arms  # a row beside an arm looks as if it stood on that
        self._stood[box] = chances[box]
        self._stands[box] = np.maximum(chances, np.where(clear, LINGERS, 1) * self._stands)[box]
        self._outline_racks(grid.under(faces))

    def tell(self, rack: int, is_rack: bool) -> None:
        for known, cells in self._racks:
            if known.id == rack:
                self._told[cells] = 1 if is_rack else -1
        self._outline_racks(self._grid.blank(False))

    def see_backs(
        self, view: Steadied, backs: Array, seen: Array, changed: Array
    ) -> tuple[Array, Array]:
        """Take the backs that were read in the cells `seen`. Gives those that went, and came."""
        grid, size = self._grid, sizes(backs) / self.tile
        backs = backs[(size < BACK_SIZES) & (size > 1 / BACK_SIZES)]
        backs = backs[(grid.shares(seen, backs) > 0.6) & ~(grid.shares(self.rack_cells, backs) > 0)]
        if len(backs):  # a cloth's checks pass for backs, but lack the others' colour
            hues = self._hues(view, backs)
            if len(backs) >= max(len(self.backs) / 2, 3):
                self._hue = np.median(hues, axis=0)
            backs = backs[np.abs(hues - self._hue).max(axis=1) < HUES] if len(self._hue) else backs
        old, again = self.backs, grid.shares(seen, self.backs) > 0.6
        known = np.concatenate([old[~again], backs])
        neighbours = (_apart(backs, known) < PILED * self.tile).sum(axis=1) - 1
        piled = (neighbours >= 2) | (grid.shares(self.pile, backs) > 0.5)
        for _ in range(len(backs) - piled.sum()):  # a pile thins out as it is drawn from
            nearest = _apart(backs, np.concatenate([old, backs[piled]])).min(axis=1, initial=np.inf)
            piled |= nearest < STRAGGLES * self.tile
        backs = backs[piled]
        same = _apart(old, backs) < 0.3 * self.tile
        went = again & ~same.any(axis=1) & (grid.shares(changed, old) > 0.3)
        came = ~same.any(axis=0) & (grid.shares(changed, backs) > 0.3)
        # A back that one reading misses is still there, unless its place has changed.
        replaced = (_apart(old, backs) < 0.6 * self.tile).any(axis=1)
        self.backs = np.concatenate([old[~went & ~(again & replaced)], backs])
        self.backs = self.backs[grid.shares(self.rack_cells, self.backs) == 0]
        self.pile = (self.pile & ~changed) | grid.under(self.backs, 1.8)
        return old[went], backs[came]

    def see_no_tile(self, changed: Array, tiles: Array) -> None:
        """Take some cells that changed, and those in which tiles lie."""
        grid, near = self._grid, grown(tiles, 2 * self.tile_cells)
        outer = (grid.depth < SEATED * grid.diagonal) | grown(self.rack_cells, self.tile_cells)
        self._fidgets += grown(changed & ~near, self.tile_cells) & outer
        self.seats = ((self._fidgets >= FIDGETS) | self.rack_cells) & ~near

    def _hues(self, view: Steadied, frames: Array) -> Array:
        in_fine = frames * (FINE / self._grid.cell)[:, None]
        return np.diff(np.log(face_colours(straighten(view.fine, in_fine))), axis=1)

    def measure(self, frames: Array) -> None:
        """Take a tile's size from these, if there are any."""
        if len(frames):
            was, self.tile, self.measured = self.tile, float(np.median(sizes(frames))), True
            if (
                not 1 / BACK_SIZES < self.tile / was < BACK_SIZES
            ):  # racks were sought at a wrong size
                self._stands, self._racks = self._grid.blank(0.0), []

    def move(self, view: Steadied) -> None:
        grid, shift = self._grid, view.shift
        self.backs = moved_frames(self.backs, shift)
        self.pile, self._stands, self._told = (
            grid.shifted(one, shift) for one in (self.pile, self._stands, self._told)
        )
        self._outline_racks(grid.blank(False))

    def _outline_racks(self, faces: Array) -> None:
        """What may be no rack is worth a question only if tiles were read there."""
        grid, racks, standing = self._grid, [], (self._stands > OUTSKIRTS) & (self._told >= 0)
        for cells in parts(grown(standing, RACK_RIM * self.tile_cells + 0.5)):
            was = next((rack for rack, old in self._racks if (old & cells).any()), None)
            if not (was or self._stands[cells].max() > STANDS):
                continue
            doubted = not was.sure if was else (cells & faces).any()
            sure = self._stands[cells].max() > SURELY or self._told[cells].max() > 0 or not doubted
            hull = cv2.convexHull(cv2.findNonZero(cells.astype(np.uint8)))[:, 0]
            outline = tuple((x, y) for x, y in ((hull + 0.5) * grid.cell).round().tolist())
            racks.append((Rack(was.id if was else next(self._ids), outline, bool(sure)), cells))
        self._racks = racks


def find_racks(photo: Photo, layout: Layout) -> tuple[Rack, ...]:
    """Where tiles stand on a rack in one photo, of which this is the reading."""
    grid = Grid(photo.width, photo.height, None)
    outlines = [seen.outline for row in layout.sets for seen in row.tiles]
    faces, found = frames_of(np.reshape(outlines, (-1, 4, 2))), Map(grid)
    found.measure(faces)
    view = Steady(grid).see(photo, 0, None, grid.blank(False))
    found.see_racks(
        view,
        np.s_[0 : grid.shape[0], 0 : grid.shape[1]],
        grid.inside,
        ~grid.inside,
        faces[:0],
        faces,
    )
    return found.racks


def _apart(frames: Array, others: Array) -> Array:
    return np.asarray(np.linalg.norm(frames[:, None, :, 2] - others[None, :, :, 2], axis=2))
