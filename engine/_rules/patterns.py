"""What makes tiles a group or a run, and what their jokers then stand for."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from engine._rules.rules import SMALLEST_SET, Rules
from engine._rules.tiles import JOKER, Tile, Tiles


def numbered(tiles: Iterable[Tile]) -> Tiles:
    return tuple(tile for tile in tiles if not tile.is_joker)


def is_set(tiles: Tiles, rules: Rules) -> bool:
    """Whether the tiles, in any order, are a valid set."""
    if rules.one_joker and tiles.count(JOKER) > 1:
        return False
    return has_pattern(tiles, rules)


def has_pattern(tiles: Tiles, rules: Rules) -> bool:
    """Like `is_set`, however many jokers a set may hold."""
    return any(groups_for(tiles, rules)) or any(runs_for(tiles, rules))


def groups_for(tiles: Tiles, rules: Rules) -> Iterator[Tiles]:
    """The full groups, one tile of each ink, that these tiles are a valid part of."""
    if not SMALLEST_SET <= len(tiles) <= len(rules.inks):
        return
    known = numbered(tiles)
    if len(set(known)) < len(known) or not all(map(rules.copies_of, known)):
        return
    numbers = {tile.number for tile in known}
    if len(numbers) <= 1:
        for number in numbers or range(1, rules.highest + 1):
            yield tuple(Tile(ink, number) for ink in rules.inks)


def runs_for(tiles: Tiles, rules: Rules) -> Iterator[Tiles]:
    """Every run, counting up and without jokers, that these tiles can be."""
    if not SMALLEST_SET <= len(tiles) <= rules.highest:
        return
    known = numbered(tiles)
    inks = {tile.ink for tile in known}
    numbers = {tile.number for tile in known}
    if len(inks) > 1 or len(numbers) < len(known) or not inks.issubset(rules.inks):
        return
    for stretch in stretches(len(tiles), rules):
        if numbers.issubset(stretch):
            for ink in inks or rules.inks:
                yield tuple(Tile(ink, number) for number in stretch)


def stretches(length: int, rules: Rules) -> Iterator[list[int]]:
    """The numbers of every run of this length."""
    starts = rules.highest if rules.wraps else rules.highest - length + 1
    for start in range(starts):
        yield [(start + step) % rules.highest + 1 for step in range(length)]


@cache
def whole_sets(length: int, rules: Rules) -> dict[Tiles, frozenset[Tile]]:
    """Every run and group of this length without jokers, each with its tiles as a set."""
    runs = (
        tuple(Tile(ink, number) for number in stretch)
        for ink in rules.inks
        for stretch in stretches(length, rules)
    )
    groups = (
        tuple(Tile(ink, number) for ink in inks)
        for number in range(1, rules.highest + 1)
        for inks in combinations(rules.inks, length)
    )
    return {whole: frozenset(whole) for whole in (*runs, *groups)}


def smallest_sets_in(tiles: Tiles, rules: Rules) -> list[Tiles]:
    """The sets of three that these tiles could make. Every longer set holds one of them."""
    held = set(tiles)
    jokers = min(tiles.count(JOKER), 1 if rules.one_joker else SMALLEST_SET - 1)
    found: dict[frozenset[Tile], Tiles] = {}
    for whole, members in whole_sets(SMALLEST_SET, rules).items():
        present = members & held
        for count in range(SMALLEST_SET - jokers, len(present) + 1):
            for kept in combinations([tile for tile in whole if tile in present], count):
                made = tuple(tile if tile in kept else JOKER for tile in whole)
                found.setdefault(frozenset(kept), made)
    return list(found.values())


def runs_as_laid(tiles: Tiles, rules: Rules) -> Iterator[Tiles]:
    """The runs that the tiles spell out place by place, read from either end."""
    return (
        reading
        for run in runs_for(tiles, rules)
        for reading in (run, run[::-1])
        if all(tile in (JOKER, meant) for tile, meant in zip(tiles, reading, strict=True))
    )


def lies_in_order(tiles: Tiles, rules: Rules) -> bool:
    return any(groups_for(tiles, rules)) or any(runs_as_laid(tiles, rules))


def order_for(tiles: Tiles, run: Tiles) -> tuple[int, ...]:
    """The places of `tiles` in the order of `run`, with jokers in its holes."""
    jokers = (place for place, tile in enumerate(tiles) if tile.is_joker)
    return tuple(tiles.index(meant) if meant in tiles else next(jokers) for meant in run)


def right_order(tiles: Tiles, rules: Rules) -> tuple[int, ...]:
    """The places of a run's tiles counting up, moving as few as possible."""
    return min(
        (order_for(tiles, run) for run in runs_for(tiles, rules)),
        key=lambda order: sum(place != new for new, place in enumerate(order)),
    )


def arranged(tiles: Tiles, rules: Rules) -> Tiles:
    """A valid set in order: as it lies if that is in order, else counting up."""
    if lies_in_order(tiles, rules):
        return tiles
    return tuple(tiles[place] for place in right_order(tiles, rules))


def points(tiles: Tiles, rules: Rules) -> int:
    """The most that a valid set can add up to, whatever its order."""
    groups = (group[0].number * len(tiles) for group in groups_for(tiles, rules))
    runs = (sum(tile.number for tile in run) for run in runs_for(tiles, rules))
    return max([*groups, *runs])
