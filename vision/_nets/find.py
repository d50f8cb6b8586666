"""Finds where tiles may lie, at whatever size they are in the picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision._nets import nets
from vision._nets.classify import chance_of
from vision._shapes import Array, decode, distinct, moved, scaled, sizes

#: Pixels in a glance, which will do for a plain table, and in the least picture that is worth one.
GLANCE, GLANCED_FROM = 130_000, 500_000
#: So many clear tiles show that a look is not far off in scale.
MANY = 8
#: Pixels in the first look: a webcam's view of a whole table then has tiles of a good size.
FIRST_LOOK = 240_000
#: Pixels in the closest look, which bounds time and memory.
CLOSEST_LOOK = 1_300_000
#: Tile sizes in the finder's pixels: where it is at its best, and what a second look aims for.
GOOD_SIZES, AIMED_SIZE = (16.0, 30.0), 24.0
#: A look is plain if all but a twentieth of its faces score above the first, and half the second.
PLAIN_SCORES = (0.6, 0.82)
#: The tile size in a coarse look, which is taken if its scale is below this share of the last.
COARSE_SIZE, COARSER = 15.5, 0.85
#: Tiles are far if they are this share of the usual size. So many of their sizes around them are
#: looked at again.
FAR, AROUND_FAR = 0.75, 2.5
#: Centre scores. The reader has the last word, so a faint centre is worth a look.
FAINT, CLEAR = 0.2, 0.45
#: Tile sizes within which two centres are one tile.
SAME_TILE = 0.55
#: No box has so many tiles; it bounds the work on a picture of anything else.
MOST_CANDIDATES = 400


@dataclass(frozen=True)
class Found:
    """Candidates in the picture's own pixels, the likeliest first."""

    frames: Array
    scores: Array
    #: The chance that each lies face down.
    backs: Array
    #: A map of how likely a hand is at each place.
    hands: Array
    #: So many cells of a map go to one pixel of the picture.
    map_scale: float

    def cells(self, points: Array) -> tuple[Array, Array]:
        """The rows and columns of the maps that lie nearest to points in the picture."""
        last = np.array(self.hands.shape[::-1]) - 1
        columns, rows = np.clip(points * self.map_scale, 0, last).astype(int).T
        return rows, columns

    def clear_sizes(self) -> Array:
        return sizes(self.frames[self.scores * (1 - self.backs / 2) > CLEAR])

    def is_plain(self) -> bool:
        faces = self.scores[self.backs < 0.5]
        return bool(len(faces) and (np.percentile(faces, (5, 50)) > PLAIN_SCORES).all())

    def joined(self, other: "Found", which: Array, usual: float) -> "Found":
        """With some of another look's candidates. A tile of the `usual` size goes before parts."""
        frames = np.concatenate([self.frames, other.frames[which]])
        scores = np.concatenate([self.scores, other.scores[which]])
        backs = np.concatenate([self.backs, other.backs[which]])
        worth = scores * np.minimum(sizes(frames), usual)
        order = np.argsort(-worth, kind="stable")[:MOST_CANDIDATES]
        order = order[distinct(frames[order], SAME_TILE)]
        return replace(self, frames=frames[order], scores=scores[order], backs=backs[order])

    def evidence(self) -> float:
        # Parts of large tiles can pass for small ones, never the reverse. The power is high so
        # that a few plain tiles outweigh many vague patches of a patterned cloth.
        return float((self.scores**8 * (1 - 0.8 * self.backs) * sizes(self.frames)).sum())


class Finder:
    def __init__(self, net: nets.Net) -> None:
        self._net = net

    def glance(self, pixels: Array) -> Found | None:
        """A small look, if it shows many tiles plainly and none so far that more may be lost."""
        if pixels[..., 0].size < GLANCED_FROM:
            return None
        scale = (GLANCE / pixels[..., 0].size) ** 0.5
        found = self.look(pixels, scale)
        clear = found.clear_sizes() * scale
        if len(clear) < MANY or clear.min() < max(GOOD_SIZES[0], FAR * np.median(clear)):
            return None
        return self._at_a_good_size(pixels, found) if found.is_plain() else None

    def find(self, pixels: Array) -> Found:
        scale = min((FIRST_LOOK / pixels[..., 0].size) ** 0.5, 1.0)
        found = self.look(pixels, scale)
        if len(found.clear_sizes()) < MANY:  # perhaps a close-up, or tiles too small to see
            found = max(found, self.look(pixels, scale / 3.5), key=Found.evidence)
        if not len(found.clear_sizes()) and scale < 0.7:
            found = max(found, self.look(pixels, min(scale * 2, 1.0)), key=Found.evidence)
        found = self._at_a_good_size(pixels, found)
        return self._with_far_tiles(pixels, self._with_busy_tiles(pixels, found))

    def _at_a_good_size(self, pixels: Array, found: Found) -> Found:
        if len(clear := found.clear_sizes()):
            scale = found.map_scale * nets.STRIDE
            small, usual = np.percentile(clear, (10, 50))
            if small * scale < GOOD_SIZES[0] or usual * scale > GOOD_SIZES[1]:
                aimed = AIMED_SIZE / np.sqrt(small * usual)
                return self.look(pixels, min(aimed, _closest(pixels)))
        return found

    def _with_far_tiles(self, pixels: Array, found: Found) -> Found:
        """No one scale suits both a near rack and the rows behind it."""
        size, clear = sizes(found.frames), found.clear_sizes()
        limit = FAR * np.median(clear) if len(clear) else 0
        far = (size < limit) & (found.scores * (1 - found.backs) > CLEAR)
        if far.sum() < 3:
            return found
        usual, centres = float(np.median(size[far])), found.frames[far, :, 2]
        low = np.maximum(centres.min(axis=0) - AROUND_FAR * usual, 0).astype(int)
        high = (centres.max(axis=0) + AROUND_FAR * usual).astype(int)
        part = pixels[low[1] : high[1], low[0] : high[0]]
        narrow = float(np.median(np.linalg.svd(found.frames[far, :, :2])[1][:, 1]))
        closer = self.look(part, min(AIMED_SIZE / narrow, _closest(part)))
        closer = replace(closer, frames=moved(closer.frames, low))
        return found.joined(closer, sizes(closer.frames) < limit, usual)

    def _with_busy_tiles(self, pixels: Array, found: Found) -> Found:
        """A bold print hides a tile's edges, but blurs away from farther off."""
        if not len(clear := found.clear_sizes()):
            return found
        usual = float(np.median(clear))
        if COARSE_SIZE / usual > COARSER * found.map_scale * nets.STRIDE:
            return found
        coarse = self.look(pixels, COARSE_SIZE / usual)
        faces = (coarse.scores * (1 - coarse.backs) > CLEAR) & (sizes(coarse.frames) > FAR * usual)
        return found.joined(coarse, faces, usual)

    def look(self, pixels: Array, scale: float) -> Found:
        height, width = pixels.shape[:2]
        small = resized(pixels, max(1, round(width * scale)), max(1, round(height * scale)))
        out = self._net(nets.finder_input(small)[None])[0]
        face, back, hands = chance_of(out[[nets.CENTRE, nets.BACK, nets.HAND]])
        centre = np.maximum(face, back)
        nearby = cv2.dilate(centre, np.ones((3, 3)))
        rows, columns = np.nonzero((centre > FAINT) & (centre >= nearby))
        best = np.argsort(-centre[rows, columns], kind="stable")[:MOST_CANDIDATES]
        rows, columns = rows[best], columns[best]
        cells = out[:, rows, columns].T.astype(float)
        centres = np.column_stack([columns, rows]) * nets.STRIDE + (nets.STRIDE - 1) / 2
        frames = decode(cells[:, nets.SHAPE], centres + cells[:, nets.OFFSET] * nets.OFFSET_UNIT)
        frames = scaled(frames, width / small.shape[1], height / small.shape[0])
        keep = distinct(frames, SAME_TILE)
        face, back = chance_of(cells[keep][:, [nets.CENTRE, nets.BACK]]).T
        scores, backs = np.maximum(face, back), back**2 / (face**2 + back**2)
        return Found(frames[keep], scores, backs, hands, scale / nets.STRIDE)


def _closest(pixels: Array) -> float:
    return float(min((CLOSEST_LOOK / pixels[..., 0].size) ** 0.5, 1.5))


def resized(pixels: Array, width: int, height: int) -> Array:
    # Averaging by exact halves and interpolating the rest is far quicker than one INTER_AREA.
    while pixels.shape[1] >= 2 * width and pixels.shape[0] >= 2 * height:
        half = (pixels.shape[1] // 2, pixels.shape[0] // 2)
        pixels = cv2.resize(pixels, half, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(pixels, (width, height), interpolation=cv2.INTER_LINEAR)
