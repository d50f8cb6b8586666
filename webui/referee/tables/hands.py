"""Whether tiles in a line look like a child's hand, and not like a try at some sets."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from engine import Tiles

SMALLEST_SET, LARGEST_GROUP, LONGEST_RUN = 3, 4, 13
#: Tiles from which a row can be a hand. A shorter one is a mistake that must be shown.
SHORTEST_HAND = 5
#: Misfits that make a row a hand. A wrong try has one, and two of them pushed together have two.
HAND_MISFITS = 3
#: Tiles for each misfit from which a line is sets that lie end to end, however long it is.
TILES_PER_MISTAKE = 5


class Look(Enum):
    SETS = auto()
    UNCLEAR = auto()
    HAND = auto()


def look_of(rows: Sequence[Tiles]) -> Look:
    """`rows` lie in one line. Sets do that too, so several rows need a misfit more."""
    count, wrong = sum(map(len, rows)), sum(map(_misfits, rows))
    if count < SHORTEST_HAND or wrong < 2 or count >= wrong * TILES_PER_MISTAKE:
        return Look.SETS
    if len(rows) > 1:
        return Look.HAND if wrong > HAND_MISFITS else Look.SETS
    return Look.HAND if wrong >= HAND_MISFITS else Look.UNCLEAR


@lru_cache(maxsize=256)
def _misfits(tiles: Tiles) -> int:
    """The fewest tiles to take out or exchange, for a row to be sets that lie end to end."""
    if len(tiles) < SMALLEST_SET:
        return 1 + _misfits_in_order(tiles)
    least = [0]
    for end in range(1, len(tiles) + 1):
        starts = range(max(0, end - LONGEST_RUN), end - SMALLEST_SET + 1)
        as_sets = (least[start] + _misfits_in_order(tiles[start:end]) for start in starts)
        least.append(min([least[-1] + 1, *as_sets]))
    return min(least[-1], _misfits_in_a_shuffled_run(tiles))


def _misfits_in_order(tiles: Tiles) -> int:
    """In one group, or in one run that is read from either end."""
    numbered = [(place, tile) for place, tile in enumerate(tiles) if not tile.is_joker]
    runs = Counter((t.ink, way, t.number - way * at) for at, t in numbered for way in (1, -1))
    groups = Counter(tile.number for tile in {tile for _at, tile in numbered})
    fitting = [*runs.values(), *(groups.values() if len(tiles) <= LARGEST_GROUP else ())]
    return len(numbered) - max(fitting, default=0)


def _misfits_in_a_shuffled_run(tiles: Tiles) -> int:
    numbered = [tile for tile in tiles if not tile.is_joker]
    fitting = (
        sum(one.ink == low.ink and 0 <= one.number - low.number < len(tiles) for one in {*numbered})
        for low in numbered
    )
    return len(numbered) - max(fitting, default=0)
