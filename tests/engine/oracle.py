"""The rules by brute force, sharing no logic with the engine, and positions to try them on."""

from collections import Counter
from functools import cache
from itertools import chain, combinations

from engine import JOKER, PRESETS, HouseRule, Rules, Tile

HOUSES = [house for count in range(4) for house in combinations(HouseRule, count)]
EVERY_RULES = [Rules.preset(name, house=house) for name in PRESETS for house in HOUSES]


def name_of(rules):
    return "+".join([rules.name, *sorted(rules.house)])


def key(tiles):
    return tuple(sorted(map(str, tiles)))


def flat(table):
    return tuple(chain.from_iterable(table))


def plain_sets(rules):
    numbers = list(range(1, rules.highest + 1))
    line = numbers * 2 if HouseRule.WRAP in rules.house else numbers
    for ink in rules.inks:
        for start in range(rules.highest):
            for end in range(start + 3, min(start + rules.highest, len(line)) + 1):
                yield tuple(Tile(ink, number) for number in line[start:end])
    for number in numbers:
        for inks in chain(combinations(rules.inks, 3), [rules.inks]):
            yield tuple(Tile(ink, number) for ink in inks)


@cache
def _every_set(rules):
    worth = {}
    for tiles in plain_sets(rules):
        names, total = list(map(str, tiles)), sum(tile.number for tile in tiles)
        for jokers in range(2 if HouseRule.ONE_JOKER in rules.house else 3):
            for kept in combinations(names, len(names) - jokers):
                made = tuple(sorted(kept + ("J",) * jokers))
                worth[made] = max(total, worth.get(made, 0))
    return worth


def every_set(rules):
    """Every valid set as a `key`, with the most points that it can be worth."""
    house = rules.house - {HouseRule.OPEN_FIRST}
    return _every_set(Rules(highest=rules.highest, inks=rules.inks, house=house))


def most_tiles(table, rack, rules, opened):
    """Try every part of the rack, largest first, against every way of making sets."""
    worth, pool = every_set(rules), Counter(key(flat(table) + tuple(rack)))
    names = set(pool)
    possible = [s for s in worth if names.issuperset(s) and not Counter(s) - pool]

    @cache
    def best_points(tiles):
        if not tiles:
            return 0
        left = Counter(tiles)
        return max(
            (
                worth[made] + best_points(tuple(sorted((left - Counter(made)).elements())))
                for made in possible
                if tiles[0] in made and all(made.count(name) <= left[name] for name in made)
            ),
            default=float("-inf"),
        )

    apart = rules.opening_points or HouseRule.OPEN_FIRST in rules.house
    for count in range(len(rack), 0, -1):
        for play in set(combinations(key(rack), count)):
            if not opened and apart:
                legal = best_points(play) >= rules.opening_points
            else:
                opens = opened or any(not Counter(made) - Counter(play) for made in possible)
                legal = opens and best_points(tuple(sorted(key(flat(table)) + play))) >= 0
            if legal:
                return count
    return 0


def small_position(rules, random):
    """A few sets and a short rack, crowded onto few numbers so that they interact."""
    first = random.choice([1, rules.highest - 2, random.randint(1, rules.highest)])
    numbers = {(first + step - 1) % rules.highest + 1 for step in range(random.randint(4, 7))}
    pile = Counter(tile for tile in rules.box if tile.number in numbers or tile == JOKER)
    sets = [s for s in _short_sets(rules) if all(tile.number in numbers for tile in s)]
    table = []
    for _ in range(random.randint(0, 3)):
        tiles = tuple(JOKER if random.random() < 0.12 else t for t in random.choice(sets))
        if key(tiles) in every_set(rules) and not Counter(tiles) - pile:
            pile -= Counter(tiles)
            table.append(tiles)
    jokers = [JOKER] * random.randint(0, pile.pop(JOKER, 0))
    tiles = list(pile.elements())
    return tuple(table), tuple(random.sample(tiles, min(random.randint(1, 5), len(tiles))) + jokers)


@cache
def _short_sets(rules):
    return [tiles for tiles in plain_sets(rules) if len(tiles) <= 5]
