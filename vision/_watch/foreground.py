"""Tells what has come over the table from the table itself, in a picture too small to cost much."""

import cv2
import numpy as np

from vision._layout import Outline
from vision._photo.loading import Photo
from vision._shapes import Array
from vision._watch.differences import DARK, EDGE_SLACK

#: Pixels in a peek: a child's wrist is then some six across.
PEEK = 15_000
#: Shares of a pixel's brightness that count as a change: in a clean picture, and in a noisy one.
FAINTEST, CHANGE = 0.04, 0.09
#: The same in multiples of the median difference, which is the sensor's noise.
NOISE = 6.0
#: As a share of the brightness, a tint that no shade has; and how much more a shadow may tint as
#: it deepens, because another lamp takes over.
TINT, SHADE_TINT = 0.04, 0.15
#: As a logarithm, the step between neighbouring pixels that is an outline and no penumbra.
SHARP = 0.2
#: As a logarithm, the most that a shadow darkens in a lit room.
DEEPEST_SHADE = 0.9
#: As a logarithm, the faintest pattern that is not noise; and how alike it stays under a shadow.
PATTERN, ALIKE = 0.012, 0.75
#: As a logarithm, a pattern that is missed if no more than this share of it is left.
BOLD, HIDES = 0.018, 0.5
#: Fine detail that is a thing's own: so many times the table's, above the noise as a logarithm,
#: and above the share of a shadow's depth that its edge makes.
FINER, GRAIN, PENUMBRA = 1.2, 0.003, 0.035
#: As a logarithm, the depth from which a shadow may swallow a pattern too.
SHALLOW = 0.3
#: Grey levels across an edge that shows shake, and the most that it shows for the usual.
CONTRAST, SHAKE = 25, 2.5
#: How many times more unlike its surroundings a place is than it was, if a thing has come there.
STANDS_OUT = 2.0

_SQUARE = np.ones((3, 3), np.uint8)
_WRIST, _PALM, _SLEEVE = (np.ones((side, side), np.uint8) for side in (5, 7, 15))


class Peek:
    """A frame at a very small size."""

    def __init__(self, photo: Photo) -> None:
        pixels: Array = photo.pixels
        while pixels.size >= 3 * 3.5 * PEEK and min(pixels.shape[:2]) >= 32:
            pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5)
        #: Peek pixels for one of the photo's.
        self.scale = (PEEK / (photo.width * photo.height)) ** 0.5
        self.size = tuple(max(16, round(side * self.scale)) for side in (photo.width, photo.height))
        #: Blue, green and red, each a plane of its own, on which arithmetic is quickest.
        self.planes: Array = np.array(cv2.split(cv2.resize(pixels, self.size)), np.float32)


class Field:
    """What one camera has in view. It compares the planes of that camera's peeks."""

    def __init__(self, peek: Peek, area: Outline | None) -> None:
        self.scale = peek.scale
        inside: Array = np.ones(peek.planes.shape[1:], np.uint8)
        if area is not None:
            corners = (np.array(area) * peek.scale).round().astype(np.int32)
            inside = cv2.erode(cv2.fillPoly(inside * 0, [corners], (1,)), _SQUARE)
        self.inside: Array = inside
        framed = cv2.copyMakeBorder(inside, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
        #: Peek pixels from the edge of what the camera sees.
        self.depth: Array = cv2.distanceTransform(framed, cv2.DIST_L2, 3)[1:-1, 1:-1]
        self._sample = np.flatnonzero(inside)[::37] if inside.any() else np.zeros(1, int)

    def relit(self, earlier: Array, now: Array) -> Array:
        """An earlier peek under a later one's light."""
        gains = (self._sampled(now) + 2) / (self._sampled(earlier) + 2)
        return np.asarray(earlier * _middle(gains)[:, None, None])

    def usual_colour(self, planes: Array) -> Array:
        """The table's, as logarithms."""
        return np.asarray(np.log(_middle(self._sampled(planes)) + DARK))

    def differs(self, earlier: Array, now: Array, least: float = CHANGE) -> Array:
        """Ones where two peeks under one light differ."""
        apart, level = np.abs(now - earlier), np.minimum(now, earlier) + DARK
        noise = _middle((self._sampled(apart) / self._sampled(level)).max(axis=0))
        over = (apart - min(max(NOISE * float(noise), least), CHANGE) * level).max(axis=0)
        if np.count_nonzero(over > 0) < 5:
            return np.zeros_like(self.inside)
        # A camera that shakes changes every edge alike. That much is forgiven.
        contrast = _contrast(earlier)
        edges = contrast[::2, ::2] > CONTRAST
        shares = apart[:, ::2, ::2].max(axis=0)[edges] / contrast[::2, ::2][edges]
        shake = SHAKE * float(_middle(shares)) if len(shares) else 0
        differs: Array = self.inside & (over > min(max(EDGE_SLACK, shake), 1) * contrast)
        return cv2.medianBlur(differs, 3)

    def _sampled(self, planes: Array) -> Array:
        return planes.reshape(3, -1)[:, self._sample]


def solid(table: Array, now: Array, changed: Array) -> Array:
    """The part of a change that is no shadow: it has a colour, edges or a pattern of its own."""
    rows, columns = _around(changed)
    table, peek, part = table[:, rows, columns], now[:, rows, columns], changed[rows, columns]
    was, now = table.sum(axis=0) / 3, peek.sum(axis=0) / 3
    tint = (np.abs(peek - table * (now / (was + 1))) / (peek + DARK)).max(axis=0)
    was, now = np.log(was + DARK), np.log(now + DARK)
    signs = (tint > TINT + SHADE_TINT * np.abs(now - was)) | (_steps(now - was) > SHARP)
    kept, other = _patterns(was, now)
    opaque, signed, patterned, shallow = np.zeros((4, *changed.shape), np.uint8)
    opaque[rows, columns] = part & ~kept
    signed[rows, columns] = signs | (was - now > DEEPEST_SHADE)
    patterned[rows, columns] = cv2.dilate(part, _PALM) & other & ~kept
    shallow[rows, columns] = was - now < SHALLOW
    plain = cv2.medianBlur(opaque & signed, 3)
    # A grey sleeve on a grey table has nothing to show for itself but its two edges.
    filled = _closed(plain | opaque & _closed(plain, _SLEEVE), _WRIST)
    # Somebody who sways leaves slivers, thinner than any wrist.
    found = cv2.morphologyEx(filled, cv2.MORPH_OPEN, _WRIST)
    # A pattern has a blurred outline, so it counts only where a whole piece of an arm is missing.
    patterned = _closed(patterned | opaque & _closed(patterned | found, _SLEEVE), _SQUARE)
    missing = patterned & shallow & (1 - cv2.dilate(found, _SQUARE))
    more = cv2.morphologyEx(missing, cv2.MORPH_OPEN, _WRIST)
    if not more.any():
        return found
    return cv2.max(found, _closed(cv2.max(found, more), _PALM) & cv2.dilate(more, _PALM))


def has_gone(table: Array, now: Array, blob: Array) -> bool:
    """Whether a blob's outline is in the table's picture and not in the peek: a thing left."""
    rows, columns = _around(blob)
    outline = _steps(blob[rows, columns])
    parts = [one[:, rows, columns] for one in (table, now)]
    before, after = (cv2.mean(_contrast(one), outline)[0] for one in parts)
    if before <= 1.3 * after:
        return False
    # A speckled table shows more edges than any arm on it, until both are blurred.
    smooth = (np.array([cv2.blur(plane, (5, 5)) for plane in one]) for one in parts)
    before, after = (cv2.mean(_contrast(one), outline)[0] for one in smooth)
    was, stands_out = (_unlike_its_rim(one, blob[rows, columns]) for one in parts)
    return before > after and stands_out < STANDS_OUT * was


def _unlike_its_rim(planes: Array, blob: Array) -> float:
    """In grey levels, by how much a blob's colour and pattern differ from those around it."""
    rim = cv2.dilate(blob, _PALM) - cv2.dilate(blob, _SQUARE)
    looks = (*planes, _contrast(planes))
    return max(abs(cv2.mean(one, blob)[0] - cv2.mean(one, rim)[0]) for one in looks)


def _middle(values: Array) -> Array:
    """The median of each row, at a tenth of NumPy's cost."""
    return np.asarray(np.sort(values)[..., values.shape[-1] // 2])


def _patterns(was: Array, now: Array) -> tuple[Array, Array]:
    """Where the table's pattern shows, however dark; and where it is hidden, or another has come.

    A shadow does neither: its own edge is soft for its depth.
    """
    depth = cv2.morphologyEx(now - was, cv2.MORPH_GRADIENT, _PALM)
    was, now = (one - cv2.blur(one, (3, 3)) for one in (was, now))
    both = cv2.blur(was * now, (5, 5))
    was, now = (cv2.sqrt(np.abs(cv2.blur(one * one, (5, 5)))) for one in (was, now))
    hidden = (was > BOLD) & (now < HIDES * was)
    come = now > FINER * was + GRAIN + PENUMBRA * depth
    return (both > ALIKE * was * now) & (was > PATTERN), hidden | come


def _closed(mask: Array, brush: Array) -> Array:
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, brush)


def _around(mask: Array) -> tuple[slice, slice]:
    """Most of a picture is no arm, and need not be worked on."""
    x, y, width, height = cv2.boundingRect(mask)
    return slice(max(y - 4, 0), y + height + 4), slice(max(x - 4, 0), x + width + 4)


def _contrast(planes: Array) -> Array:
    return np.asarray(_steps(planes.reshape(-1, planes.shape[2])).reshape(planes.shape).max(axis=0))


def _steps(picture: Array) -> Array:
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _SQUARE)
