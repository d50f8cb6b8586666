"""Keeps the log of what a watcher saw, and writes the account of it into a game's record."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine import Status, Table
from engine.play.account import Accountant, Answer, Entry, Told, Turn, same_table
from engine.play.events import Drew, Passed, Played, TableAccepted
from vision import Layout, Reach, Sight, TilesMoved
from webui.referee.following.entries import entries_of
from webui.referee.game import seeing
from webui.storage.games import records
from webui.storage.games.records import Record, Refusal, SeenTable, Snapshot, Standing

#: Tables that are remembered with their pictures: about as many as a whole game has.
TABLES_KEPT = 80


@dataclass(frozen=True, slots=True)
class _Written:
    """A followed turn, as it stands in the record."""

    entry: records.Entry
    refusal: Refusal | None


class FollowedGame:
    """Call `catch_up`, then `see`, then `written`. Use it on one thread at a time."""

    def __init__(self, record: Record) -> None:
        #: What the camera saw, and what people said.
        self.log: list[Entry] = []
        self.reaches: list[Reach] = []
        self._said: list[Entry] = []
        self._accountant = Accountant(record.game)
        self.account = self._accountant.account(())
        #: The table as it lies.
        self.seen: SeenTable | None = None
        self._tables: deque[tuple[SeenTable, Snapshot | None]] = deque(maxlen=TABLES_KEPT)
        #: The record as last known, how many of its entries people made, and those that follow.
        self._record, self._base = record, len(record.entries)
        self._written: list[_Written] = []

    def catch_up(self, record: Record, seconds: float) -> bool:
        """Heed what people have done by then: a tap, an answer, an undo.

        Gives whether it was an answer, after which the turns are to be `written` anew.
        """
        known, self._record = self._record, record
        if (record.entries, record.game) == (known.entries, known.game):
            return False
        if answer := self._answer(known, record):
            refusals = {one.after: one for one in record.refusals}
            told = enumerate(record.entries[self._base :], self._base)
            self._written = [_Written(entry, refusals.get(n)) for n, entry in told]
        else:
            self._base, self._written = len(record.entries), []
        self._said.append(answer or Told(seconds, record.game))
        self.weigh()
        return answer is not None

    def _answer(self, known: Record, record: Record) -> Answer | None:
        """If people have only said whose the play in doubt was."""
        doubted = known.in_doubt - 1
        if doubted < self._base or known.entries[: self._base] != record.entries[: self._base]:
            return None
        ours, theirs = (
            [one for one in each.entries if not isinstance(one.event, Drew | Passed)]
            for each in (known, record)
        )
        others = [new.event for old, new in zip(ours, theirs, strict=False) if old != new]
        if len(ours) != len(theirs) or len(others) != 1 or known.entries[doubted] in theirs:
            return None
        turn, play = self.account.turns[doubted - self._base], others[0]
        return Answer(turn.seconds, play.seat) if isinstance(play, Played) else None

    def see(self, sight: Sight, snapshot: Snapshot | None = None) -> None:
        """Take what is new in a sight, with a picture of it if the table is steady."""
        if sight.since < math.inf:
            news = (
                replace(one, layout=self._judged(one.layout).layout)
                if isinstance(one, TilesMoved)
                else one
                for one in sight.observations
            )
            self.log = [one for one in self.log if one.seconds < sight.since] + [*entries_of(news)]
            reaches = [one for one in sight.observations if isinstance(one, Reach)]
            self.reaches = [one for one in self.reaches if one.seconds < sight.since] + reaches
        if sight.layout and snapshot:
            self.seen = replace(self._judged(sight.layout), picture=snapshot.picture)
            self._tables.append((self.seen, snapshot))

    def weigh(self, until: float = math.inf, more: Iterable[Entry] = ()) -> None:
        """Work out the account of the log up to that time."""
        log = [one for one in (*self.log, *self._said) if one.seconds <= until]
        self.account = self._accountant.account([*log, *more])

    def _judged(self, layout: Layout) -> SeenTable:
        """What of a table is judged."""
        return seeing.tidied(self._record, SeenTable(layout))[0]

    def written(self) -> tuple[Record, list[Snapshot]]:
        """The record with the turns as they now seem to have gone, and its new pictures."""
        record, turns = self._record, self.account.turns
        written = [self._write(number, turn) for number, turn in enumerate(turns)]
        if written != self._written:
            record = self._rewritten(written)
        self._written = written
        new = record.pictures - self._record.pictures
        shots = {shot.picture.id: shot for _, shot in self._tables if shot}
        self._record = record
        return record, [shots[picture] for picture in new if picture in shots]

    def _rewritten(self, written: list[_Written]) -> Record:
        pairs = zip(written, self._written, strict=False)
        kept = next((n for n, (new, old) in enumerate(pairs) if new != old), None)
        kept = min(len(written), len(self._written)) if kept is None else kept
        outdated = [one.refusal.after for one in self._written[kept:] if one.refusal]
        record = self._record.cut_to(self._base + kept)
        refusals = tuple(one for one in record.refusals if one.after not in outdated)
        record = replace(record, refusals=refusals)
        for one in written[kept:]:
            record = record.with_refusal(one.refusal) if one.refusal else record
            record = record.with_entry(one.entry)
        # People's word that a rack is empty holds, however the game is now thought to have gone.
        same_end = record.game.winners == self._record.game.winners
        return replace(record, confirmed=self._record.confirmed and same_end)

    def _write(self, number: int, turn: Turn) -> _Written:
        event, verdict = turn.event, turn.verdict
        entry = records.Entry(event, strays=self._record.strays)
        if not (verdict and isinstance(event, Played)):
            return _Written(replace(entry, inferred=turn.inferred), None)
        asked = number in self.account.asked and not self._record.confirmed
        seen, wrong = self._as_seen(event.table), verdict.status is Status.INVALID
        entry = replace(
            entry,
            overruled=verdict.reason if wrong else None,
            rests_on=verdict.rests_on,
            seen=seen if seen.picture else None,
            candidates=tuple(range(len(self.account.seats))) * asked,
        )
        if not (wrong and verdict.reason):
            return _Written(entry, None)
        later = (one.event for one in self.account.turns[number:])
        back = any(isinstance(one, TableAccepted) and one.rack == event.seat for one in later)
        seat = event.seat if self.account.is_sure(turn) else None
        standing = Standing.PUT_BACK if back else Standing.SHOWN
        refusal = Refusal(self._base + number, seat, verdict.reason, seen, standing=standing)
        return _Written(entry, refusal)

    def _as_seen(self, table: Table) -> SeenTable:
        def earlier() -> Iterator[SeenTable]:
            yield from (one.entry.seen for one in self._written if one.entry.seen)
            yield from (seen for seen, _ in self._tables)

        same = (one for one in earlier() if same_table(one.table, table))
        return next(same, None) or seeing.typed(table)
