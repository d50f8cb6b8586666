"""What "the same" means wherever two looks at a table are compared."""

from functools import lru_cache

from engine._rules.tiles import Table, tiles_on


def same_table(one: Table, other: Table) -> bool:
    """Whether the same tiles lie together, in whatever order."""
    return sorted(names_on((row,)) for row in one) == sorted(names_on((row,)) for row in other)


@lru_cache(maxsize=512)
def names_on(table: Table) -> tuple[str, ...]:
    """Equal for the same tiles, however they lie."""
    return tuple(sorted(map(str, tiles_on(table))))
