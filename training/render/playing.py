"""A whole game as children play it, told as what each hand does. No pictures yet."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, permutations

from engine import Rules, Status, Tile, judge_set
from training.render.paint import Rng, pick

#: A set on the table: its tiles by their places along it, which may be negative.
Row = dict[int, Tile]
#: A game with fewer or more turns than this is dealt again.
SHORTEST, LONGEST = 12, 26
#: How often a draw is lucky. It keeps games, and so their videos, short.
LUCK = 0.75


@dataclass(frozen=True)
class Act:
    """One reach. `rows` is the table afterwards, in which a set keeps its number."""

    seat: int
    #: One of `lay`, `draw`, `point`, `tidy` and `stir`, which pushes a tile of the pile aside.
    what: str
    rows: tuple[Row, ...]
    #: The set that the hand goes to, and the place along it.
    at: tuple[int, int] | None = None


@dataclass
class Script:
    rules: Rules
    racks: list[list[Tile]]
    pile: list[Tile]
    acts: list[Act] = field(default_factory=list)
    #: For each turn: the seat, the history's word for it, and how many tiles came from the rack.
    turns: list[tuple[int, str, int]] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    def do(self, seat: int, what: str, at: tuple[int, int] | None = None) -> None:
        self.acts.append(Act(seat, what, tuple(dict(row) for row in self.rows), at))

    def lay(self, seat: int, row: int, tiles: Row) -> None:
        for tile in tiles.values():
            self.racks[seat].remove(tile)
        self.rows[row] |= tiles
        self.do(seat, "lay", (row, sorted(tiles)[len(tiles) // 2]))


def whole_game(rng: Rng, rules: Rules, players: int) -> Script:
    """A game that somebody wins by going out."""
    while True:
        box = [rules.box[index] for index in rng.permutation(len(rules.box))]
        racks = [box[seat * rules.hand :][: rules.hand] for seat in range(players)]
        script, opened = Script(rules, racks, box[players * rules.hand :]), set[int]()
        for turn in range(LONGEST):
            _take_turn(rng, script, turn % players, opened)
            if not all(racks):
                break
        if not all(racks) and len(script.turns) >= SHORTEST:
            return script


def _take_turn(rng: Rng, script: Script, seat: int, opened: set[int]) -> None:
    rack, lying = script.racks[seat], [n for n, row in enumerate(script.rows) if row]
    if lying and rng.random() < 0.25:
        row, anybody = pick(rng, lying), int(rng.integers(len(script.racks)))
        script.do(anybody, pick(rng, ["point", "tidy"]), (row, min(script.rows[row])))
    if script.turns and script.pile and rng.random() < 0.03:
        script.do(int(rng.integers(len(script.racks))), "stir")
    if len(rack) > 3 and rng.random() < 0.1:
        _try_wrongly(script, seat, rack[: int(rng.integers(2, 4))])
    held = len(rack)
    while _lay_a_set(rng, script, seat) or (
        (seat in opened or len(rack) < held) and (_add(script, seat) or _borrow(script, seat))
    ):
        opened.add(seat)
    if len(rack) < held:
        script.turns.append((seat, "played", held - len(rack)))
    elif script.pile:
        lucky = (tile for tile in script.pile if any(_sets_with(tile, rack)))
        rack.append(next(lucky, script.pile[0]) if rng.random() < LUCK else script.pile[0])
        script.pile.remove(rack[-1])
        script.do(seat, "draw")
        script.turns.append((seat, "drew", 0))
    else:
        script.turns.append((seat, "passed", 0))


def _try_wrongly(script: Script, seat: int, tiles: list[Tile]) -> None:
    if judge_set(tiles, script.rules).status is Status.INVALID:
        script.rows.append(dict(enumerate(tiles)))
        script.do(seat, "lay", (len(script.rows) - 1, 1))
        script.rows[-1] = {}
        script.do(seat, "lay", (len(script.rows) - 1, 1))


def _lay_a_set(rng: Rng, script: Script, seat: int) -> bool:
    for tiles in _sets(script.racks[seat]):
        script.rows.append({})
        first = pick(rng, [3, 3, 3, 1, 2])  # some lay a set tile by tile
        for part in filter(None, (list(enumerate(tiles))[:first], list(enumerate(tiles))[first:])):
            script.lay(seat, len(script.rows) - 1, dict(part))
        return True
    return False


def _add(script: Script, seat: int) -> bool:
    for tile in script.racks[seat]:
        for number, row in enumerate(script.rows):
            for place in (max(row) + 1, min(row) - 1) if row else ():
                if _in_order([t for _, t in sorted((row | {place: tile}).items())]):
                    script.lay(seat, number, {place: tile})
                    return True
    return False


def _borrow(script: Script, seat: int) -> bool:
    """Take the last tile of a long set, to make a new one with two from the rack."""
    for row in (row for row in script.rows if len(row) > 3):
        spare = row[max(row)]
        for tiles in _sets_with(spare, script.racks[seat]):
            del row[max(row)]
            script.racks[seat].append(spare)
            script.rows.append({})
            script.lay(seat, len(script.rows) - 1, dict(enumerate(tiles)))
            return True
    return False


def _sets(tiles: list[Tile]) -> Iterator[tuple[Tile, ...]]:
    for index, tile in enumerate(tiles):
        yield from _sets_with(tile, tiles[index + 1 :])


def _sets_with(tile: Tile, others: list[Tile]) -> Iterator[tuple[Tile, ...]]:
    kin = [
        other
        for other in others
        if (other.ink == tile.ink and abs(other.number - tile.number) < 3)
        or tile.number * other.number in (0, tile.number**2)
    ]
    for two in combinations(kin, 2):
        yield from (order for order in permutations((tile, *two)) if _in_order(list(order)))


def _in_order(tiles: list[Tile]) -> bool:
    plain = [(place, tile) for place, tile in enumerate(tiles) if not tile.is_joker]
    inks, firsts = {tile.ink for _, tile in plain}, {t.number - place for place, t in plain}
    if len(inks) == len(firsts) == 1:
        return 1 <= min(firsts) <= 11 - len(tiles)
    return len({t.number for _, t in plain}) == 1 and len(inks) == len(plain) and len(tiles) <= 4
