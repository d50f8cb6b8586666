"""Which hand was at a place when that changed, going by where each paused."""

from collections.abc import Sequence

import numpy as np

from vision._shapes import Array
from vision._watch.grouping import CLEAR
from vision._watch.reaches import Reach

#: Tile sizes from the middle of a hand within which it handles a tile.
GRASP = 1.5
#: Seconds at a place: that may have moved a tile there, that may have taken one, that are plenty.
PASSING, HANDLING, PLENTY = 0.0005, 0.02, 0.3
#: What the time of a faint reach counts for, and of one whose hand was out of the picture.
FAINT = 0.25
#: What is left of that time for each of a tile's places that the reach was seen to spare.
SPARED = 0.5
#: So many of them leave no doubt.
PLAINLY_SPARED = 3
#: Tile sizes that a hand may be beyond a sleeve, and the seconds that it counts for anywhere there.
FOREARM, HIDDEN_HAND = 8.0, 0.2
#: As a logarithm, by how much two colours differ that are the same.
SAME_COLOUR = 0.1


class Hands:
    """Reaches are known by their number in time. One more number stands for a hand unseen."""

    def __init__(self, reaches: Sequence[Reach], tile: float) -> None:
        self.reaches, self.nobody, self._tile = reaches, len(reaches), tile

    def stays(self, place: Array, unseen: float = 0) -> Array:
        """For each reach, how long its hand was at a place when that may have changed.

        Each may have been there `unseen` for so many seconds more.
        """
        spared = np.array([self._spared(reach, place) for reach in self.reaches])
        return np.asarray((self.visits(place) + unseen) * SPARED**spared)

    def visits(self, place: Array) -> Array:
        stays = []
        for reach in self.reaches:
            stops, unclear = np.array(reach.stops), reach.faint or reach.beyond
            apart = np.linalg.norm(stops[:, :2] - place, axis=1) / (GRASP * self._tile)
            seen = stops[:, 2] @ (1 + apart**2 / 2) ** -3
            stays.append(max(seen, self._further_on(reach, place)) * (FAINT if unclear else 1))
        return np.asarray(PLENTY * np.tanh(np.array(stays) / PLENTY))

    def _further_on(self, reach: Reach, place: Array) -> float:
        """A bare forearm may have the table's colour. Then its hand is beyond what was seen."""
        way = complex(*reach.hand) - complex(*reach.root)
        if not (way and _shows_no_hand(reach)):
            return 0
        there = (complex(*place) - complex(*reach.hand)) / way * abs(way) / self._tile
        off = abs(there.imag) / (GRASP + reach.spread * abs(there))
        too_far = max(there.real - FOREARM, 0) / GRASP
        return HIDDEN_HAND * (1 + (off**2 + too_far**2) / 2) ** -3 if there.real > 0 else 0

    def came_too_late(self, place: Array) -> bool:
        """Whether a place was seen to change before any hand had paused."""
        return min((self._spared(one, place) for one in self.reaches), default=0) >= PLAINLY_SPARED

    def _spared(self, reach: Reach, place: Array) -> int:
        apart = np.linalg.norm(np.reshape(reach.spared, (-1, 2)) - place, axis=1)
        return min(int(np.sum(apart < 0.45 * self._tile)), 6)

    def at(self, place: Array, least: float, beside: Sequence[Array] = ()) -> int:
        """Tiles that came to lie `beside` each other most likely came together."""
        stays = self.stays(place)
        stays = stays * (PLENTY + sum(map(self.stays, beside)) / max(len(beside), 1)) / PLENTY
        return int(stays.argmax()) if stays.max(initial=0) > least else self.nobody


def _shows_no_hand(reach: Reach) -> bool:
    """Whether its tip has the colour of its sleeve, or of the table."""
    if not (reach.skin and reach.colour) or reach.spread > CLEAR:
        return False
    apart = np.abs(np.array([reach.colour, (0, 0, 0)]) - reach.skin).max(axis=1)
    return bool(apart.min() < SAME_COLOUR)
