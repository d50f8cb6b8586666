"""The search behind the solver: lay down given tiles, leaving out as few as possible.

It follows the dynamic programme of Van Rijn, Takes and Vis (arXiv 1604.07553): sweep up through
the numbers, remembering only how far each ink's open runs have got. Here the sweep goes depth
first, an ink at a time, with an allowance of tiles that may be left out, so an easy position
never visits most states.

Under `wrap` the numbers are a ring. The sweep cuts it, *borrows* the runs that cross the cut, and
must end on runs that repay them. A dead end remembers, as bits, every loan that it could have
repaid, so it is explored once however many loans lead there.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from engine._rules.rules import SMALLEST_SET, Rules
from engine._rules.tiles import JOKER, Tile
from engine._solver.open_runs import Aside, Choice, Lane, choices, jokers_for_groups, loans, repays

_Cell = tuple[Tile, int, int]  # a tile, how many of it must be laid, and how many may be
# Tiles left out, the ink's next lane, the group so far, jokers left, points, and the step taken.
_Option = tuple[int, tuple[int], Aside, int, int, tuple[Choice, int]]
_NO_GROUP = (0, 0)
# Tiles before the cut: a run of six or more can be parted, so five with one past the cut will do.
_LONGEST_LOAN = 4


class _Found(Exception):
    """Unwinds the search, which gathers the winning choices on its way out."""


class OutOfEffort(Exception):
    """The search met more dead ends than it was allowed."""


class Sweep:
    """Lays every tile of `must` and most of `may` in sets worth at least `points`."""

    def __init__(
        self, must: Iterable[Tile], may: Iterable[Tile], rules: Rules, *, points: int = 0
    ) -> None:
        needed, spare = Counter(must), Counter(may)
        held = needed + spare
        self.rules = rules
        self._points, self._effort = points, math.inf
        self._jokers, self._spare_jokers = held[JOKER], spare[JOKER]
        self.cells: list[_Cell] = [
            (tile, needed[tile], held[tile])
            for number in _numbers_from_cut(held, rules)
            for tile in (Tile(ink, number) for ink in rules.inks)
        ]
        self._inks = len(rules.inks)
        self._lanes: list[Lane] = []
        self._lane_ids: dict[Lane, int] = {}
        self._options: dict[object, list[_Option]] = {}
        self._loans = self._possible_loans()
        # For each ink and lane, a bit for every loan that borrows it.
        self._borrowing = [Counter[Lane]() for _ in rules.inks]
        for index, (_, loan) in enumerate(self._loans):
            for borrowing, lane in zip(self._borrowing, loan, strict=True):
                borrowing[lane] |= 1 << index
        self._repaid: dict[tuple[int, int], int] = {}
        self._dead_ends: dict[object, tuple[int, int]] = {}
        self._wanted = self._reserve = 0
        self._repaying_from = len(self.cells) - _LONGEST_LOAN * self._inks
        self.loan: tuple[Lane, ...] = ()
        """After a success: the runs of each ink that were borrowed across the cut."""
        self.path: list[tuple[Choice, int]] = []
        """After a success: each cell's choice, and the jokers then added to its number's groups."""

    def succeeds(self, left_out: int, effort: float = math.inf) -> bool:
        """Whether it can be done leaving out this many tiles at most.

        Raises `OutOfEffort` after `effort` new dead ends. Asking again carries on from there.
        """
        self._effort = len(self._dead_ends) + effort
        for index, (reserve, loan) in enumerate(self._loans):
            self._wanted, self._reserve = 1 << index, reserve
            try:
                self._visit(
                    0,
                    tuple(map(self._lane_id, loan)),
                    _NO_GROUP,
                    self._jokers,
                    left_out,
                    self._points,
                )
            except _Found:
                self.loan = loan
                self.path.reverse()
                return True
        return False

    def _visit(
        self,
        at: int,
        lanes: tuple[int, ...],
        group: Aside,
        jokers: int,
        allowance: int,
        points: int,
    ) -> int:
        """Raise `_Found`, or give the loans that could be repaid from here.

        `lanes` rotates, so that this cell's ink is first.
        """
        if at == len(self.cells):
            if points > 0 or jokers > min(allowance, self._spare_jokers):
                return 0
            return self._settle(lanes)
        key = (at, lanes, group, jokers, allowance, points)
        known = self._dead_ends.get(key)
        # What was explored while holding more jokers back says nothing about this loan.
        if known and known[1] <= self._reserve and not known[0] & self._wanted:
            return known[0]
        if len(self._dead_ends) > self._effort:
            raise OutOfEffort

        reserve = self._reserve if at < self._repaying_from else 0
        situation = (at, lanes[0], group, jokers, reserve)
        if (options := self._options.get(situation)) is None:
            options = self._options[situation] = list(self._find_options(*situation))
        repaid, rest = 0, lanes[1:]
        for left_out, lane, aside, free, worth, step in options:
            if left_out > allowance:
                break
            try:
                repaid |= self._visit(
                    at + 1,
                    rest + lane,
                    aside,
                    free,
                    allowance - left_out,
                    points - worth if points > worth else 0,
                )
            except _Found:
                self.path.append(step)
                raise
        self._dead_ends[key] = repaid, reserve
        return repaid

    def _find_options(
        self, at: int, lane: int, group: Aside, jokers: int, reserve: int
    ) -> Iterator[_Option]:
        tile, needed, held = self.cells[at]
        one_joker = self.rules.one_joker
        ahead = [cell[2] for cell in self.cells[at + self._inks :: self._inks][: SMALLEST_SET - 1]]
        if self.rules.wraps:  # Past the cut, a run goes on in tiles that are already laid.
            ahead += [self.rules.copies + self._jokers] * (SMALLEST_SET - 1 - len(ahead))
        others = tuple(cell[2] for cell in self.cells[at + 1 : at + self._inks - at % self._inks])

        for choice in choices(self._lanes[lane], needed, held, tuple(ahead), jokers, one_joker):
            aside = (group[0] + choice.grouped, max(group[1], choice.grouped))
            spare = jokers - max(choice.jokers_needed, choice.jokers_used + reserve)
            for extra in jokers_for_groups(aside, others, spare, one_joker):
                yield (
                    choice.left_out,
                    (self._lane_id(choice.lane),),
                    aside if others else _NO_GROUP,
                    jokers - choice.jokers_used - extra,
                    (choice.laid + extra) * tile.number,
                    (choice, extra),
                )

    def _lane_id(self, lane: Lane) -> int:
        """States are hashed all the time, and a number hashes faster than nested tuples."""
        if lane not in self._lane_ids:
            self._lane_ids[lane] = len(self._lanes)
            self._lanes.append(lane)
        return self._lane_ids[lane]

    def _possible_loans(self) -> list[tuple[int, tuple[Lane, ...]]]:
        """The lanes to start from, each after the jokers that it will take to repay them."""
        if not self.rules.wraps:
            return [(0, ((),) * self._inks)]
        each_ink = [
            loans(
                tuple(cell[2] for cell in self.cells[ink :: self._inks]),
                self._jokers,
                self.rules.one_joker,
            )
            for ink in range(self._inks)
        ]
        return sorted(
            (sum(one.jokers_to_repay for one in loan), tuple(one.lane for one in loan))
            for loan in product(*each_ink)
            if sum(one.jokers_needed for one in loan) <= self._jokers
        )

    def _settle(self, lanes: tuple[int, ...]) -> int:
        repaid = -1
        for ink, lane in enumerate(lanes):
            if (ink, lane) not in self._repaid:
                self._repaid[ink, lane] = sum(
                    bits
                    for borrowed, bits in self._borrowing[ink].items()
                    if repays(self._lanes[lane], borrowed) is not None
                )
            repaid &= self._repaid[ink, lane]
        if repaid & self._wanted:
            raise _Found
        return repaid


def _numbers_from_cut(held: Counter[Tile], rules: Rules) -> list[int]:
    """The numbers in the order of the sweep. A ring is cut where the fewest runs can cross."""
    numbers = list(range(1, rules.highest + 1))
    if not rules.wraps:
        return numbers

    def crossings(cut: int) -> int:
        return sum(
            min(held[Tile(ink, numbers[cut - 1])], held[Tile(ink, numbers[cut])])
            for ink in rules.inks
        )

    cut = min(range(rules.highest), key=crossings)
    return numbers[cut:] + numbers[:cut]
