"""Turn the path of a successful sweep into sets of tiles."""

from collections.abc import Iterator

from engine._rules.rules import SMALLEST_SET
from engine._rules.tiles import JOKER, Table, Tile, Tiles
from engine._solver.open_runs import END, NEW_RUN, WILD, Run, advance, group_count, repays
from engine._solver.sweep import Sweep


def sets_found(sweep: Sweep) -> Table:
    runs = (run for ink in range(len(sweep.rules.inks)) for run in _runs(sweep, ink))
    return (*runs, *_groups(sweep))


def _groups(sweep: Sweep) -> Iterator[Tiles]:
    inks = len(sweep.rules.inks)
    for first in range(0, len(sweep.cells), inks):
        cells = range(first, first + inks)
        counts = {sweep.cells[at][0]: sweep.path[at][0].grouped for at in cells}
        jokers = sweep.path[cells[-1]][1]
        aside = (sum(counts.values()), max(counts.values()))
        groups = group_count(aside, jokers, sweep.rules.one_joker) or 0
        tiles = [tile for tile, count in counts.items() for _ in range(count)] + [JOKER] * jokers
        yield from (tuple(tiles[group::groups]) for group in range(groups))


def _runs(sweep: Sweep, ink: int) -> Iterator[Tiles]:
    inks, loan = len(sweep.rules.inks), sweep.loan[ink]
    # The borrowed runs come first, so a piece and the loan that it continues share an index.
    pieces: list[list[Tile]] = [[] for _ in loan]
    lane: list[tuple[Run, int]] = [(run, piece) for piece, run in enumerate(loan)]
    for at in range(ink, len(sweep.cells), inks):
        moves, going_on = sweep.path[at][0].moves, []
        while len(lane) < len(moves):
            lane.append((NEW_RUN, len(pieces)))
            pieces.append([])
        for (run, piece), move in zip(lane, moves, strict=True):
            if move != END:
                pieces[piece].append(JOKER if move == WILD else sweep.cells[at][0])
                going_on.append((advance(run, move, sweep.rules.one_joker), piece))
        lane = sorted(going_on)

    picks = repays(tuple(run for run, _ in lane), loan) or ()
    follows = {lane[pick][1]: borrowed for borrowed, pick in enumerate(picks)}
    waiting = dict(enumerate(pieces))
    # From the back, so that a chain starts at its own first piece; what remains are whole rings.
    for first in reversed(range(len(pieces))):
        chain: list[Tile] = []
        piece = first
        while piece in waiting:
            chain += waiting.pop(piece)
            piece = follows.get(piece, first)
        while len(chain) > sweep.rules.highest:
            yield tuple(chain[:SMALLEST_SET])
            del chain[:SMALLEST_SET]
        if chain:
            yield tuple(chain)
