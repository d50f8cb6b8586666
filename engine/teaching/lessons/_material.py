"""Random sets, right and wrong, and positions that call for each tactic."""

from random import Random

from engine._rules.rules import Rules
from engine._rules.tiles import JOKER, Table, Tile, Tiles
from engine._rules.verdicts import Reason
from engine.teaching.lessons._tasks import Lesson

Position = tuple[Table, Tiles, Table]
"""A table, a rack, and the table once the whole rack is played."""


class Dealer:
    """Draws without looking at the box: whoever asks throws away what the box cannot hold."""

    def __init__(self, rules: Rules, random: Random) -> None:
        self.rules = rules
        self.random = random

    def run(self, length: int) -> Tiles:
        ink = self.random.choice(self.rules.inks)
        start = self.random.randint(1, self.rules.highest - length + 1)
        return tuple(Tile(ink, start + step) for step in range(length))

    def group(self, length: int) -> Tiles:
        number = self.random.randint(1, self.rules.highest)
        return tuple(Tile(ink, number) for ink in self.random.sample(self.rules.inks, length))

    def good_set(self, lesson: Lesson, length: int | None = None) -> Tiles:
        length = length or self.random.choice((3, 3, 4))
        is_group = lesson is Lesson.GROUPS or (lesson is not Lesson.RUNS and self._coin())
        tiles = self.group(length) if is_group else self.run(length)
        return self._with_joker(tiles) if lesson is Lesson.JOKER else tiles

    def bad_set(self, lesson: Lesson, mistake: Reason) -> Tiles:
        run, group, top = self.run(5), self.group(4), self.rules.highest
        match mistake:
            case Reason.TOO_SHORT:
                return self.good_set(lesson, 2)
            case Reason.GAP if lesson is Lesson.JOKER:
                return run[0], JOKER, run[3]
            case Reason.GAP:
                return self.random.choice([(*run[:2], run[3]), (run[0], *run[2:4])])
            case Reason.REPEATED_COLOUR:
                return self.shuffled((*group[:2], group[0]))
            case Reason.REPEATED_NUMBER:
                return run[0], run[1], run[1], run[2]
            case Reason.MIXED_COLOURS:
                odd = self.random.choice(run[:3])
                return tuple(self._recoloured(tile) if tile == odd else tile for tile in run[:3])
            case Reason.WRAPS_AROUND:
                return tuple(Tile(run[0].ink, number) for number in (top - 1, top, 1))
            case Reason.TOO_LONG:
                return (*group, JOKER)
            case Reason.TOO_MANY_JOKERS:
                return run[0], JOKER, JOKER, run[3]
            case Reason.NOT_OPENED:
                return self.good_set(lesson, 3)
        return (*group[:2], Tile(group[2].ink, self.random.randint(1, top)))

    def near(self, tiles: Tiles, count: int) -> Tiles:
        """Other tiles that share an ink or a number with these, and so look as if they fit."""
        inks, numbers = {tile.ink for tile in tiles}, {tile.number for tile in tiles}
        taken = {*tiles, JOKER}
        alike = [
            tile
            for tile in dict.fromkeys(self.rules.box)
            if (tile.ink in inks or tile.number in numbers) and tile not in taken
        ]
        return tuple(self.random.sample(alike, count))

    def shuffled(self, tiles: Tiles) -> Tiles:
        return tuple(self.random.sample(tiles, len(tiles)))

    def position(self, lesson: Lesson) -> Position:
        return {
            Lesson.ADD: self._add,
            Lesson.RECOMBINE: self._recombine,
            Lesson.SPLIT: self._split,
            Lesson.FREE_JOKER: self._free_joker,
        }[lesson]()

    def _add(self) -> Position:
        whole, other = self.good_set(Lesson.ADD, 4), self.good_set(Lesson.ADD, 3)
        lying, tile = self._without_an_end(whole)
        if self._coin():
            return (lying, other), (tile,), (whole, other)
        return (other, lying), (tile,), (other, whole)

    def _recombine(self) -> Position:
        whole = self.good_set(Lesson.RECOMBINE, 4)
        rest, tile = self._without_an_end(whole)
        new = self._run_with(tile) if whole[0].number == whole[1].number else self._group_with(tile)
        return (whole,), tuple(other for other in new if other != tile), (rest, new)

    def _split(self) -> Position:
        if self.rules.copies > 1 and self._coin():
            run = self.run(5)
            return (run,), (run[2],), (run[:3], run[2:])
        run = self.run(7)
        group = self._group_with(run[3])
        return (run,), group[1:], (run[:3], run[4:], group)

    def _free_joker(self) -> Position:
        whole, new = self.run(3), self.good_set(Lesson.FREE_JOKER, 3)
        lying, new = (whole[0], JOKER, whole[2]), self._with_joker(new)
        return (lying,), (whole[1], *(tile for tile in new if tile != JOKER)), (whole, new)

    def _without_an_end(self, tiles: Tiles) -> tuple[Tiles, Tile]:
        return (tiles[1:], tiles[0]) if self._coin() else (tiles[:-1], tiles[-1])

    def _run_with(self, tile: Tile) -> Tiles:
        start = self.random.randint(
            max(tile.number - 2, 1), min(tile.number, self.rules.highest - 2)
        )
        return tuple(Tile(tile.ink, start + step) for step in range(3))

    def _group_with(self, tile: Tile) -> Tiles:
        inks = self.random.sample([ink for ink in self.rules.inks if ink != tile.ink], 2)
        return (tile, *(Tile(ink, tile.number) for ink in inks))

    def _recoloured(self, tile: Tile) -> Tile:
        return self._group_with(tile)[1]

    def _with_joker(self, tiles: Tiles) -> Tiles:
        hidden = self.random.choice(tiles)
        return tuple(JOKER if tile == hidden else tile for tile in tiles)

    def _coin(self) -> bool:
        return self.random.random() < 0.5
