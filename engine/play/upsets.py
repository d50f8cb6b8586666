"""Tells a table that was swept or knocked about from one that somebody is rearranging."""

from collections import Counter

from engine._rules.patterns import is_set
from engine._rules.rules import Rules
from engine._rules.tiles import Table, tiles_on

#: More tiles than a child holds while rearranging, and more sets than one hand opens at once.
MANY_TILES, MANY_SETS = 5, 3


def is_upset(good: Table, before: Table, now: Table, rules: Rules) -> bool:
    """Whether half of a `good` table has gone, or half its sets broke since the look `before`."""
    gone = _missing(good, now)
    broke = _sets(before, rules) - _sets(now, rules)
    is_swept = gone >= MANY_TILES and 2 * gone >= len(tiles_on(good))
    return is_swept or (broke >= MANY_SETS and 2 * broke > len(good))


def is_rebuilt(good: Table, now: Table, rules: Rules) -> bool:
    """With every tile back, and no more sets that are wrong than before."""
    wrong, wrong_before = (len(table) - _sets(table, rules) for table in (now, good))
    return not _missing(good, now) and wrong <= wrong_before


def _missing(good: Table, now: Table) -> int:
    return (Counter(tiles_on(good)) - Counter(tiles_on(now))).total()


def _sets(table: Table, rules: Rules) -> int:
    return sum(is_set(row, rules) for row in table)
