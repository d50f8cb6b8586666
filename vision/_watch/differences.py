"""Compares two frames cheaply, seeing through shake, sensor noise and changing light."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision._layout import Outline
from vision._photo.loading import Photo
from vision._shapes import Array

#: Pixels in a thumbnail: the smallest legible tile of a webcam is then some seven across.
THUMBNAIL = 80_000
#: Grey levels added before taking ratios, so that noise in the dark is not blown up.
DARK = 24.0
#: A change in any channel, as a logarithm, that no lamp's flicker or codec explains.
CHANGE = 0.085
#: The same in multiples of the median difference, which is the sensor's noise.
NOISE = 5.0
#: The share of the local contrast that is forgiven, because edges never line up exactly.
EDGE_SLACK = 0.22
#: The most that a camera's exposure may bend the contrast, as a power.
TONE = 0.35
#: By how much the light commonly changes in strength and in colour, as logarithms.
LAMP_GAIN, LAMP_TINT = 0.4, 0.12
#: Grey level from which a sensor cannot tell how much brighter a thing is.
BURNT = 245
#: Points that must move as one for the camera to have moved.
FEWEST_POINTS = 8
#: Thumbnail pixels of shake that are not worth undoing.
NO_SHAKE = 0.25
#: Thumbnail pixels that may change in a picture at rest: a good deal less than a tile.
SPECKS = 16

#: An affine map, 3x3, that moves nothing.
STILL: Array = np.eye(3)
_LOG = np.log(np.arange(256, dtype=np.float32) + DARK)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Glance:
    """A frame and its thumbnail."""

    def __init__(self, photo: Photo, area: Outline | None) -> None:
        self.photo = photo
        self.scale = min(1.0, (THUMBNAIL / (photo.width * photo.height)) ** 0.5)
        self.size = tuple(max(16, round(side * self.scale)) for side in (photo.width, photo.height))
        pixels: Array = photo.pixels
        while pixels.shape[1] >= 2 * self.size[0] and len(pixels) >= 2 * self.size[1]:
            pixels = cv2.pyrDown(pixels)
        # With any cheaper way down, the grain of wood shimmers when the camera shakes.
        pixels = cv2.resize(pixels, self.size, interpolation=cv2.INTER_AREA)
        self.small: Array = cv2.GaussianBlur(pixels, (3, 3), 0)
        inside = np.ones(self.small.shape[:2], np.uint8) if area is None else self.mask([area])
        #: The play area, less the rim into which its surroundings are blurred.
        self.inside: Array = cv2.erode(inside, _NEIGHBOURS, iterations=2, borderValue=(0,))

    def mask(self, outlines: Array | list[Outline]) -> Array:
        """Ones within these outlines, which are in the photo's pixels."""
        mask = np.zeros(self.small.shape[:2], np.uint8)
        for outline in outlines:
            cv2.fillPoly(mask, [(np.array(outline) * self.scale).round().astype(np.int32)], (1,))
        return mask

    @cached_property
    def depth(self) -> Array:
        """How far each pixel lies from the edge, as a share of the picture's shorter side."""
        return np.asarray(cv2.distanceTransform(self.inside, cv2.DIST_L1, 3) / min(self.size))

    @cached_property
    def logs(self) -> Array:
        """The thumbnail in logarithms."""
        return cv2.LUT(self.small, _LOG)

    @cached_property
    def texture(self) -> Array:
        """The fine detail alone, which no change of light alters."""
        grey = cv2.LUT(cv2.cvtColor(self.small, cv2.COLOR_BGR2GRAY), _LOG)
        return cv2.addWeighted(grey, 200, cv2.blur(grey, (15, 15)), -200, 128, dtype=cv2.CV_8U)

    @cached_property
    def landmarks(self) -> Array | None:
        inner = cv2.erode(self.inside, _NEIGHBOURS, iterations=5)
        return cv2.goodFeaturesToTrack(self.texture, 60, 0.03, 9, mask=inner)


@dataclass(frozen=True)
class Difference:
    """How a later glance differs from an earlier one, in the later one's thumbnail."""

    #: Takes the earlier photo's pixels to the later one's.
    shift: Array
    #: The later colours over the earlier ones, as logarithms, with the lamp's share taken out.
    ratios: Array
    changed: Array
    #: What the earlier glance did not have in view.
    unseen: Array

    @property
    def amount(self) -> int:
        return cv2.countNonZero(self.changed)

    @property
    def misfit(self) -> int:
        """How badly `shift` fits. Sliding the pictures apart does not make it less."""
        return int(np.count_nonzero(self.changed | self.unseen))


def compare(before: Glance, now: Glance, guess: Array = STILL) -> Difference:
    """`guess` is roughly how the picture has moved."""
    shift = _track(before, now, guess)
    if shift is None or travel(shift @ np.linalg.inv(guess), now.photo) * max(now.size) < NO_SHAKE:
        return _difference(before, now, guess)
    tracked = _difference(before, now, shift)
    if tracked.amount <= SPECKS:
        return tracked
    # On a bare table, the points that were followed may be a hand's.
    return min(_difference(before, now, guess), tracked, key=lambda one: one.misfit)


def moved(points: Array, shift: Array) -> Array:
    return np.asarray(points @ shift[:2, :2].T + shift[:2, 2])


def travel(shift: Array, photo: Photo) -> float:
    """How far the picture's corners move at most, as a share of its longer side."""
    size = np.array([photo.width, photo.height])
    points = np.array([[0, 0], [1, 0], [0, 1], [1, 1]]) * size
    return float(np.linalg.norm(moved(points, shift) - points, axis=1).max() / size.max())


def fit_shift(before: Array, now: Array, slack: float) -> Array | None:
    """The turn, zoom and shift that take most of some points to within `slack` of the others."""
    if len(before) < FEWEST_POINTS:
        return None
    shift, agree = cv2.estimateAffinePartial2D(before, now, ransacReprojThreshold=slack)
    if shift is None or agree.sum() < FEWEST_POINTS or not 0.5 < np.linalg.det(shift[:, :2]) < 2:
        return None
    return np.vstack([shift, STILL[2]])


def _warped(picture: Array, shift: Array, glance: Glance, border: int) -> Array:
    if shift is STILL:
        return picture
    small = shift[:2] * (1, 1, glance.scale)
    return cv2.warpAffine(picture, small, glance.size, borderMode=border)


def _track(before: Glance, now: Glance, guess: Array) -> Array | None:
    if before.landmarks is None:
        return None
    start = moved(before.landmarks[:, 0] / now.scale, guess)
    end, status, _errors = cv2.calcOpticalFlowPyrLK(
        _warped(before.texture, guess, now, cv2.BORDER_REPLICATE),
        now.texture,
        (start * now.scale).astype(np.float32),
        np.empty(0),
        winSize=(15, 15),
    )
    found = status[:, 0] > 0
    shift = fit_shift(start[found], end[found] / now.scale, 0.6 / now.scale)
    return None if shift is None else np.asarray(shift @ guess)


def _difference(before: Glance, now: Glance, shift: Array) -> Difference:
    small = _warped(before.small, shift, now, cv2.BORDER_REPLICATE)
    both: Array = now.inside & _warped(before.inside, shift, now, cv2.BORDER_CONSTANT)
    earlier = cv2.LUT(small, _LOG)
    ratios: Array = cv2.LUT(now.small, _LOG) - earlier
    light = _light(earlier, ratios, both)
    # What is burnt out follows the lamp only in part: anything from not at all to wholly.
    burnt = np.flatnonzero(cv2.max(small, now.small) >= BURNT)
    lamp = light.take(burnt)
    light.put(burnt, np.clip(ratios.take(burnt), np.minimum(lamp, 0), np.maximum(lamp, 0)))
    ratios -= light
    brightest, darkest = cv2.dilate(small, _NEIGHBOURS), cv2.erode(small, _NEIGHBOURS)
    contrast = cv2.LUT(brightest, _LOG) - cv2.LUT(darkest, _LOG)
    blue, green, red = cv2.split(cv2.scaleAdd(contrast, -EDGE_SLACK, np.abs(ratios)))
    sample = np.abs(ratios[::8, ::8][both[::8, ::8] > 0])
    noise = NOISE * float(np.median(sample)) if sample.size else 0
    over = cv2.max(cv2.max(blue, green), red) > np.clip(noise, CHANGE, 2 * CHANGE)
    return Difference(shift, ratios, cv2.medianBlur(both & over, 3), now.inside - both)


def _likeliest_lamp(ratios: Array) -> Array:
    """The ratio that is most common, and most like a lamp's: a head may fill half the picture."""
    options = ratios[:: len(ratios) // 24 + 1]
    support = (np.abs(ratios.T[:, None, ::3] - options.T[:, :, None]).max(axis=0) < CHANGE).sum(1)
    odd = (np.ptp(options, axis=1) / LAMP_TINT) ** 2 + (options.mean(axis=1) / LAMP_GAIN) ** 2
    return np.asarray(options[np.argmax(support / (1 + odd))])


def _light(earlier: Array, ratios: Array, both: Array) -> Array:
    """The part of `ratios` that a lamp explains: a slope across the picture, and a tone curve."""
    height, width = both.shape
    rows, columns = np.nonzero(both[::10, ::10])
    if len(rows) < FEWEST_POINTS:
        return np.zeros_like(ratios)
    seen, tones = ratios[rows * 10, columns * 10], earlier[rows * 10, columns * 10]
    usual = tones.mean(axis=0)
    tones = tones - usual
    terms = np.column_stack([np.ones(len(rows)), columns * 10 / width, rows * 10 / height])
    fitted, bend = _likeliest_lamp(seen), 0.0
    for _ in range(3):  # each round listens less to what does not fit, such as a hand
        weights = 1 / (1 + (np.abs(seen - fitted - bend * tones).max(axis=1) / 0.04) ** 4)
        weighted = terms.T * weights
        slope = np.linalg.solve(
            weighted @ terms + 1e-6 * np.eye(3), weighted @ (seen - bend * tones)
        )
        fitted = terms @ slope
        spread = weights @ (tones * tones).sum(axis=1) + 1e-3
        bend = float(np.clip(weights @ (tones * (seen - fitted)).sum(axis=1) / spread, -TONE, TONE))
    at = (np.arange(16) + 0.5) / 16
    coarse = slope[0] - bend * usual + at[:, None] * slope[1] + at[:, None, None] * slope[2]
    return cv2.scaleAdd(earlier, bend, cv2.resize(coarse.astype(np.float32), (width, height)))
