"""The steps before the first turn. A tap leads to the next, and so does what the camera sees.

They are kept in memory only: after a restart, the family just plays.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from threading import Lock

from engine import Rules, Tile
from engine.play.account import Account, Arm, Entry, PileChanged, Sign, TableChanged
from engine.play.starter import Drawing, draw_for_starter
from webui.referee.game.setups import with_box
from webui.schema.live import DealState, DealStep
from webui.storage.games.records import Record, new_record
from webui.storage.games.store import Store
from webui.words.games import game_errors_worded
from webui.words.problems import Problem

SMALL, BIG = "kids-small", "kids"
#: Backs that show of the small box when it is spread out. Some always lie on others.
SMALL_BOX = range(27, 46)
#: Backs that still show when the count of the pile says that they cannot.
NOT_EMPTY = 6
#: Seconds that a step stands at the least, so that its sentence is heard to the end.
HEARD = 7.0
#: Seconds without a change after which all have mixed, or have taken their tiles.
DONE = 3.5
#: Seconds between two tiles that were not turned up as called, one after the other.
AT_ONCE = 1.5


@dataclass(frozen=True, slots=True)
class Followed:
    """What the camera has made of a game by `now`, on the log's clock."""

    log: Sequence[Entry]
    account: Account
    now: float
    #: When each line of the history that it saw ended, on the frames' clock.
    times: Mapping[int, float]
    #: The table when it last lay still. A tile that is being moved may show in both places.
    at_rest: TableChanged | None


class Deal:
    def __init__(self, *, choose_box: bool) -> None:
        """With `choose_box`, the backs in view choose between the small and the big game."""
        self._lock = Lock()
        self._step, self._choose_box = DealStep.MIX, choose_box
        #: When the camera first saw each step.
        self._began: dict[DealStep, float] = {}
        self._starter: int | None = None
        self._drawing: Drawing | None = None
        self._is_unclear = False
        #: For each seat that has turned up a tile, the arm that did.
        self.arms: dict[int, Arm] = {}

    def tell(
        self, store: Store, record: Record, step: DealStep, box: str | None, starter: int | None
    ) -> None:
        """Take people's word."""
        with self._lock:
            if box is not None:
                record, self._choose_box = _with_box(store, record, box), False
            if starter is not None:
                self._start(store, record, starter)
            self._step = step

    def state(self, store: Store, record: Record, seen: Followed | None) -> DealState | None:
        """None once the game is under way."""
        with self._lock:
            if seen:
                with suppress(Problem):  # somebody has just tapped; the next call tries again
                    self._follow(store, self._with_seen_box(store, record, seen), seen)
            elif record.game.turn:
                self._step = DealStep.PLAY
            if self._step is DealStep.PLAY:
                return None
            drawing = self._drawing or Drawing(record.game.turn_order)
            turned = dict(zip(drawing.seats, drawing.tiles, strict=False))
            return DealState(
                step=self._step,
                called=drawing.called if seen and not self._is_unclear else None,
                again=drawing.again,
                tiles=tuple(turned.get(seat) for seat in range(len(record.game.racks))),
                starter=self._starter,
            )

    def _follow(self, store: Store, record: Record, seen: Followed) -> None:
        step, now = self._step, seen.now
        if step is DealStep.PLAY:
            return
        since = self._began.setdefault(step, now)
        pile = [one for one in seen.log if isinstance(one, PileChanged) and _stirs(one)]
        tables = [one for one in seen.log if isinstance(one, TableChanged)]
        lying = tables[-1].table if tables else ()
        quiet = (
            now - max([0, *(one.seconds for one in pile), *(one.seconds for one in tables)]) > DONE
        )
        ready, takes = now - since > HEARD, [one for one in pile if one.sign is not Sign.MIXED]
        plays = seen.account.under_way is not None and any(len(row) > 1 for row in lying)
        if plays or (record.game.turn and (quiet or step is DealStep.START)):
            self._step = DealStep.PLAY
        elif step is DealStep.MIX and pile and ready and (quiet or len(takes) > 2):
            self._step = DealStep.TAKE
        elif step is DealStep.TAKE and 3 * len(takes) >= sum(record.game.racks):
            first = next(_turned_up(tables, takes[-1].seconds - DONE), None)
            if first or (ready and quiet):
                self._step = DealStep.TURN_UP
                self._began[self._step] = first[0].seconds if first else now
        elif step is DealStep.TURN_UP:
            self._draw(store, record, list(_turned_up(tables, since)), is_bare=not lying)
        elif step is DealStep.START and ready and not lying:
            self._step = DealStep.PLAY

    def _draw(
        self, store: Store, record: Record, ups: list[tuple[TableChanged, Tile]], *, is_bare: bool
    ) -> None:
        seats, tiles = record.game.turn_order, [tile for _entry, tile in ups]
        self._drawing = drawing = draw_for_starter(seats, tiles)
        self._is_unclear = any(b.seconds - a.seconds < AT_ONCE for (a, _), (b, _) in pairwise(ups))
        if self._is_unclear:
            self._drawing = None
            return
        for count, (entry, _tile) in enumerate(ups):
            called = draw_for_starter(seats, tiles[:count]).called
            if called is not None and entry.arms:
                self.arms[called] = entry.arms[0]
        # All went back although a tile was never seen, as when it was turned up on the pile.
        missed = is_bare and bool(drawing.tiles) and not drawing.again
        highest = [tile for tile in drawing.tiles if tile.number == record.game.rules.highest]
        if drawing.called is None or (missed and len(highest) == 1):
            self._start(store, record, drawing.best[0])
            self._step = DealStep.START
        else:
            self._is_unclear = missed

    def _start(self, store: Store, record: Record, seat: int) -> None:
        settings = replace(record.setup.settings, first=seat)
        if settings != record.setup.settings and not record.entries:
            with game_errors_worded(settings.rules):
                fresh = new_record(replace(record.setup, settings=settings))
            store.save(replace(record, setup=fresh.setup, states=fresh.states))
        self._starter = seat

    def _with_seen_box(self, store: Store, record: Record, seen: Followed) -> Record:
        """A big box in a heap looks small, until its twins or its last backs give it away."""
        game = record.game
        if not self._choose_box or game.rules.name not in (SMALL, BIG):
            return record
        backs = [one.backs or 0 for one in seen.log if isinstance(one, PileChanged)] or [0]
        copies = _sure(seen.at_rest) if seen.at_rest else {}
        twins = any(n > 1 and not tile.is_joker for tile, n in copies.items())
        if twins or max(backs) > SMALL_BOX[-1] or (game.pile <= 1 and backs[-1] >= NOT_EMPTY):
            self._choose_box = False
            return _with_box(store, record, BIG)
        fits = max(backs) in SMALL_BOX and len(game.racks) <= Rules.preset(SMALL).max_players
        is_early = self._step in (DealStep.MIX, DealStep.TAKE) and len(backs) > 1
        return _with_box(store, record, SMALL) if fits and is_early else record


def _with_box(store: Store, record: Record, name: str) -> Record:
    options = record.setup.options
    same = options.rules == name
    return record if same else store.save(with_box(record, replace(options, rules=name)))


def _stirs(entry: PileChanged) -> bool:
    return entry.sign in (Sign.TAKEN, Sign.CHANGED, Sign.MIXED)


def _sure(entry: TableChanged) -> Counter[Tile]:
    faint = (entry.table[at.set][at.tile] for at in entry.faint)
    return Counter(tile for row in entry.table for tile in row) - Counter(faint)


def _turned_up(tables: Sequence[TableChanged], since: float) -> Iterator[tuple[TableChanged, Tile]]:
    """Each tile that was surely read as it came to lie face up."""
    for before, entry in pairwise(tables):
        if entry.seconds >= since:
            yield from ((entry, tile) for tile in (_sure(entry) - _sure(before)).elements())
