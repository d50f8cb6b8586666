"""Whether a row stands upright, as on a rack: its tiles then have another shape than flat ones."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from vision import SeenSet

#: How many times taller or flatter than in every flat row its tiles must look.
UNLIKE = 1.25
#: Radians between rows up to which the camera's tilt squeezes their tiles alike.
PARALLEL = 0.5
#: Whole tiles in a row, and flat rows beside it, to measure by. One alone is too rough.
FEWEST = 2


@dataclass(frozen=True, slots=True)
class _Shape:
    """A row's middling tile: in pixels, and the radians by which it is turned."""

    width: float
    height: float
    heading: float


def stands(row: SeenSet, flat: Iterable[SeenSet]) -> bool:
    """False also where too few of the rows that are known to lie `flat` compare with it."""
    if (own := _shape(row)) is None:
        return False
    others = [
        other
        for other in filter(None, map(_shape, flat))
        if abs(math.sin(other.heading - own.heading)) < math.sin(PARALLEL)
    ]
    # Further off, a flat tile's height shrinks as its width does, or at most as the square of that.
    ratios = [
        own.height / other.height * (other.width / own.width) ** power
        for other in others
        for power in (1, 2)
    ]
    return len(others) >= FEWEST and (min(ratios) > UNLIKE or max(ratios) < 1 / UNLIKE)


def _shape(row: SeenSet) -> _Shape | None:
    quads = ([complex(*corner) for corner in one.outline] for one in row.tiles if not one.cut)
    sides = [((b - a + c - d) / 2, (d - a + c - b) / 2) for a, b, c, d in quads]
    if len(sides) < FEWEST:
        return None
    return _Shape(
        median(abs(across) for across, _down in sides),
        median(abs((down / across).imag * across) for across, down in sides),
        # Squared, so that a tile which lies upside down points the same way.
        cmath.phase(sum(across**2 for across, _down in sides)) / 2,
    )
