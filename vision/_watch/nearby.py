"""A child lays the tiles right in front of them with no arm to be seen: their head may hide it."""

from collections.abc import Sequence

import numpy as np

from vision._layout import Outline
from vision._photo.loading import Photo
from vision._shapes import Array
from vision._watch.hands import PLENTY, Hands
from vision._watch.memory import Comparison
from vision._watch.pile import NEARBY
from vision._watch.reaches import Reach
from vision._watch.tiles import centre

#: Radians by which such an arm may come from elsewhere than the nearest person or edge.
SPREAD = 0.7


def from_nearby(
    places: Sequence[Array], people: Sequence[Outline], photo: Photo, tile: float, seconds: float
) -> tuple[Reach, ...]:
    """The arms that may have been at these places: of who sits there, or beyond a near edge."""
    middle = np.mean(places, axis=0)
    x, y = middle.tolist()

    def is_near(points: Array) -> bool:
        return bool(np.linalg.norm(points - middle, axis=1).min() < NEARBY * tile)

    edges = np.array([[(0, y)], [(photo.width, y)], [(x, 0)], [(x, photo.height)]])
    origins = [*filter(is_near, map(np.array, people))] or [*filter(is_near, edges)]
    stops = tuple((float(a), float(b), PLENTY) for a, b in places)
    roots = (origin.mean(axis=0).tolist() for origin in origins)
    return tuple(
        Reach(seconds, seconds, (x, y), (a, b), SPREAD, stops, faint=True) for a, b in roots
    )


def laid_unseen(
    seen: Comparison, hands: Hands, people: Sequence[Outline], tile: float
) -> tuple[Reach, ...]:
    """Such an arm, if new tiles lay there already before any hand that was seen had paused."""
    places = [place for place in map(centre, seen.arrived) if hands.came_too_late(place)]
    if not places:
        return ()
    seconds = min(reach.start for reach in hands.reaches)
    return from_nearby(places, people, seen.glance.photo, tile, seconds)[:1]
