"""The search behind the solver: lay down given tiles, leaving out as few as possible.

It follows the dynamic programme of Van Rijn, Takes and Vis (arXiv 1604.07553): sweep up through
the numbers, remembering only how far each ink's open runs have got. Here the sweep goes depth
first, an ink at a time, with an allowance of tiles that may be left out, so an easy position
never visits most states.

Under `wrap` the numbers are a ring. The sweep cuts it, *borrows* the runs that cross the cut, and
must end on runs that repay them. A dead end remembers, as bits, every loan that it could have
repaid, so it is explored once however many loans lead there.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from engine._lanes import Choice, Lane, choices, group_count, loans, repays
from engine._rules import SMALLEST_SET, Rules
from engine._tiles import JOKER, Tile

_Cell = tuple[Tile, int, int]  # a tile, how many of it must be laid, and how many may be
_NO_GROUP = (0, 0)


class _Found(Exception):
    """Unwinds the search, which gathers the winning choices on its way out."""


class OutOfEffort(Exception):
    """The search met more dead ends than it was allowed."""


class Sweep:
    """Lays every tile of `must` and most of `may` in sets worth at least `points`."""

    def __init__(
        self,
        must: Iterable[Tile],
        may: Iterable[Tile],
        rules: Rules,
        *,
        points: int = 0,
        effort: float = float("inf"),
    ) -> None:
        needed, spare = Counter(must), Counter(may)
        held = needed + spare
        self.rules = rules
        self._points, self._effort = points, effort
        self._jokers, self._spare_jokers = held[JOKER], spare[JOKER]
        self.cells: list[_Cell] = [
            (tile, needed[tile], held[tile])
            for number in _numbers_from_cut(held, rules)
            for tile in (Tile(ink, number) for ink in rules.inks)
        ]
        self._inks = len(rules.inks)
        self._options: list[dict[Lane, list[Choice]]] = [{} for _ in self.cells]
        self._loans = self._possible_loans()
        self._repaid: dict[tuple[int, Lane], int] = {}
        self._dead_ends: dict[object, int] = {}
        self._wanted = 0
        self.loan: tuple[Lane, ...] = ()
        """After a success: the runs of each ink that were borrowed across the cut."""
        self.path: list[tuple[Choice, int]] = []
        """After a success: each cell's choice, and the jokers then added to its number's groups."""

    def succeeds(self, left_out: int) -> bool:
        """Whether it can be done leaving out this many tiles at most."""
        for index, loan in enumerate(self._loans):
            self._wanted = 1 << index
            try:
                self._visit(0, loan, _NO_GROUP, self._jokers, left_out, self._points)
            except _Found:
                self.loan = loan
                self.path.reverse()
                return True
        return False

    def _visit(
        self,
        at: int,
        lanes: tuple[Lane, ...],
        group: tuple[int, int],
        jokers: int,
        allowance: int,
        points: int,
    ) -> int:
        """Raise `_Found`, or give the loans that could be repaid from here.

        `lanes` rotates, so that this cell's ink is first. `group` holds how many tiles of this
        number were put aside for groups, and the most of one ink.
        """
        if at == len(self.cells):
            if points > 0 or jokers > min(allowance, self._spare_jokers):
                return 0
            return self._settle(lanes)
        key = (at, lanes, group, jokers, allowance, points)
        repaid = self._dead_ends.get(key)
        if repaid is not None and not repaid & self._wanted:
            return repaid
        if len(self._dead_ends) > self._effort:
            raise OutOfEffort

        repaid, rest = 0, lanes[1:]
        closes_number = (at + 1) % self._inks == 0
        options = self._options[at].get(lanes[0])
        for choice in self._choices(at, lanes[0]) if options is None else options:
            left_out, jokers_needed, jokers_used, grouped, laid, lane, _ = choice
            if left_out > allowance:
                break
            if jokers_needed > jokers:
                continue
            aside = (group[0] + grouped, max(group[1], grouped)) if grouped else group
            free = jokers - jokers_used
            for extra in range(free + 1 if closes_number else 1):
                if closes_number and group_count(aside, extra, self.rules.one_joker) is None:
                    continue
                try:
                    repaid |= self._visit(
                        at + 1,
                        (*rest, lane),
                        _NO_GROUP if closes_number else aside,
                        free - extra,
                        allowance - left_out,
                        points and max(points - (laid + extra) * self.cells[at][0].number, 0),
                    )
                except _Found:
                    self.path.append((choice, extra))
                    raise
        self._dead_ends[key] = repaid
        return repaid

    def _choices(self, at: int, lane: Lane) -> list[Choice]:
        _, needed, held = self.cells[at]
        ahead = [cell[2] for cell in self.cells[at + self._inks :: self._inks][: SMALLEST_SET - 1]]
        if self.rules.wraps:  # Past the cut, a run goes on in tiles that are already laid.
            ahead += [self.rules.copies + self._jokers] * (SMALLEST_SET - 1 - len(ahead))
        first = at - at % self._inks
        inks = sum(cell[2] > 0 for cell in self.cells[first : first + self._inks])
        can_group = inks + self._jokers >= SMALLEST_SET
        found = choices(
            lane, needed, held, tuple(ahead), self._jokers, can_group, self.rules.one_joker
        )
        self._options[at][lane] = found
        return found

    def _possible_loans(self) -> list[tuple[Lane, ...]]:
        if not self.rules.wraps:
            return [((),) * self._inks]
        each_ink = [
            loans(
                tuple(cell[2] for cell in self.cells[ink :: self._inks]),
                self._jokers,
                self.rules.one_joker,
            )
            for ink in range(self._inks)
        ]
        return [
            tuple(lane for _, lane in loan)
            for loan in product(*each_ink)
            if sum(jokers for jokers, _ in loan) <= self._jokers
        ]

    def _settle(self, lanes: tuple[Lane, ...]) -> int:
        repaid = -1
        for ink, lane in enumerate(lanes):
            if (ink, lane) not in self._repaid:
                self._repaid[ink, lane] = sum(
                    1 << index
                    for index, loan in enumerate(self._loans)
                    if repays(lane, loan[ink]) is not None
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
