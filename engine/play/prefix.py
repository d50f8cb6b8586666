"""How much of a history or a log still stands after it has been revised."""

from collections.abc import Sequence
from itertools import compress, count
from operator import is_not


def common_prefix(one: Sequence[object], other: Sequence[object]) -> int:
    """The number of items at the start of both that are equal."""
    replaced = compress(count(), map(is_not, one, other))
    return next((n for n in replaced if one[n] != other[n]), min(len(one), len(other)))
