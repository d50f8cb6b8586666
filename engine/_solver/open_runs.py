"""The solver's view of one ink: its open runs, and what can be done with its next number."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from typing import NamedTuple

from engine._rules.rules import INKS_IN_A_BOX, SMALLEST_SET

Run = tuple[int, bool]
"""How long an open run is, counting no further than three, and whether it may take no joker."""
Lane = tuple[Run, ...]
"""The open runs of one ink, sorted."""
Aside = tuple[int, int]
"""The tiles of one number that were put aside for groups: how many, and the most of one ink."""

END, TILE, WILD = range(3)
"""What a run does at a number: it ends, takes the tile, or takes a joker."""
NEW_RUN: Run = (0, False)


class Choice(NamedTuple):
    """What becomes of the copies of one tile."""

    left_out: int
    jokers_needed: int
    """Those used here, and those that the open runs are sure to need at the next two numbers."""
    jokers_used: int
    grouped: int
    laid: int
    lane: Lane
    moves: tuple[int, ...]
    """`END`, `TILE` or `WILD` for each run that was open, then for each new run."""


class Loan(NamedTuple):
    """Runs of one ink that are open as the sweep starts, and that it must build as it ends."""

    jokers_to_repay: int
    jokers_needed: int
    """At least so many on both sides of the cut together."""
    lane: Lane


def advance(run: Run, move: int, one_joker: bool) -> Run:
    return min(run[0] + 1, SMALLEST_SET), one_joker and (run[1] or move == WILD)


@cache
def choices(
    lane: Lane,
    needed: int,
    held: int,
    ahead: tuple[int, ...],
    jokers: int,
    one_joker: bool,
) -> list[Choice]:
    """Every choice worth trying, thriftiest first. `ahead` counts the ink's next two tiles."""
    found = []
    for (tiles, wilds), ways in _ways(lane, held, jokers, one_joker).items():
        for after, moves in ways.items():
            later = _jokers_to_finish(after, ahead)
            if later is None or wilds + later > jokers:
                continue
            for grouped in range(held - tiles + 1):
                if (used := tiles + grouped) >= needed:
                    found.append(
                        Choice(
                            held - used, wilds + later, wilds, grouped, used + wilds, after, moves
                        )
                    )
    return sorted(found)


@cache
def group_count(aside: Aside, jokers: int, one_joker: bool) -> int | None:
    """How many groups the tiles put aside make with these jokers; `None` if they do not work out.

    Dealing them round the groups, ink by ink, then always keeps the copies apart.
    """
    tiles, most_of_one_ink = aside
    total = tiles + jokers
    groups = max(most_of_one_ink, -(-total // INKS_IN_A_BOX), jokers if one_joker else 0)
    return groups if groups * SMALLEST_SET <= total else None


@cache
def jokers_for_groups(
    aside: Aside, others: tuple[int, ...], spare: int, one_joker: bool
) -> list[int]:
    """The numbers of jokers that finish a number's groups; none if nothing can.

    While `others` counts inks that are still to come, no joker is added yet.
    """
    if not others:
        return [n for n in range(spare + 1) if group_count(aside, n, one_joker) is not None]
    hopeful = any(
        jokers_for_groups((aside[0] + more, max(aside[1], more)), others[1:], spare, one_joker)
        for more in range(others[0] + 1)
    )
    return [0] if hopeful else []


@cache
def loans(held: tuple[int, ...], jokers: int, one_joker: bool) -> list[Loan]:
    """The runs of one ink that could cross the cut.

    A run that has three tiles before the cut may as well be lent as two.
    """
    kinds = list(product(range(1, SMALLEST_SET), (False, True) if one_joker else (False,)))
    found = []
    for count in range(min(held[0], held[-1]) + jokers + 1):
        for lane in combinations_with_replacement(kinds, count):
            behind = max(count - held[-1], 0) + max(sum(n > 1 for n, _ in lane) - held[-2], 0)
            behind = max(behind, sum(has_joker for _, has_joker in lane))
            needs = behind + (_jokers_to_finish(lane, held[: SMALLEST_SET - 1]) or 0)
            if needs <= jokers:
                found.append(Loan(behind, needs, lane))
    return sorted(found)


@cache
def repays(lane: Lane, loan: Lane) -> tuple[int, ...] | None:
    """For each run of `loan`, a run of `lane` that is as good, with no short run left over."""
    for picks in permutations(range(len(lane)), len(loan)):
        if all(
            lane[pick][0] >= length and lane[pick][1] <= has_joker
            for pick, (length, has_joker) in zip(picks, loan, strict=True)
        ) and all(run[0] == SMALLEST_SET for i, run in enumerate(lane) if i not in picks):
            return picks
    return None


@cache
def _ways(
    lane: Lane, held: int, jokers: int, one_joker: bool
) -> dict[tuple[int, int], dict[Lane, tuple[int, ...]]]:
    """For each number of tiles and jokers put into runs, the best lanes that can come of it."""
    ways: dict[tuple[int, int], dict[Lane, tuple[int, ...]]] = {}
    for moves in _moves(lane, held, jokers):
        runs = lane + (NEW_RUN,) * (len(moves) - len(lane))
        after = sorted(
            advance(run, move, one_joker)
            for run, move in zip(runs, moves, strict=True)
            if move != END
        )
        ways.setdefault((moves.count(TILE), moves.count(WILD)), {}).setdefault(tuple(after), moves)
    return {
        spent: {
            after: moves
            for after, moves in lanes.items()
            if not any(other != after and repays(other, after) is not None for other in lanes)
        }
        for spent, lanes in ways.items()
    }


def _moves(lane: Lane, held: int, jokers: int) -> Iterator[tuple[int, ...]]:
    allowed = [
        [TILE] + [WILD] * (not has_joker) + [END] * (length == SMALLEST_SET)
        for length, has_joker in lane
    ]
    for moves in product(*allowed):
        for tiles in range(held - moves.count(TILE) + 1):
            for wilds in range(jokers - moves.count(WILD) + 1):
                yield moves + (TILE,) * tiles + (WILD,) * wilds


def _jokers_to_finish(lane: Lane, ahead: tuple[int, ...]) -> int | None:
    """The fewest jokers that bring every run to three tiles; `None` if the numbers run out."""
    jokers = 0
    for step in range(SMALLEST_SET - 1):
        if short := sum(length + step < SMALLEST_SET for length, _ in lane):
            if step >= len(ahead):
                return None
            jokers += max(short - ahead[step], 0)
    return jokers
