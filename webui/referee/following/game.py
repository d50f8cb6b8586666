"""Keeps the log of what a watcher saw, and writes the account of it into a game's record."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from engine import Status
from engine.play.account import Accountant, Answer, Ended, Entry, Said, Seated, Told, Turn
from engine.play.events import Played, TableAccepted
from engine.play.prefix import common_prefix
from engine.play.sameness import same_table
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
    turn: Turn = field(compare=False)
    #: Nothing that follows the turn can change how it is written.
    is_final: bool = field(default=False, compare=False)


class FollowedGame:
    """Call `catch_up`, `see` and `weigh`; store what is `written`; then `commit` that.

    It goes on from a stored `log`. Use it on one thread at a time.
    """

    def __init__(self, record: Record, log: Sequence[Entry] = ()) -> None:
        #: What the camera saw, and what people said.
        self.log: list[Entry] = [*log] or [Told(-1, record.game)]
        #: A round of passes that only the waiting tells of. It is no part of the log.
        self.passed: Ended | None = None
        #: Only those that were noted.
        self.reaches: list[Reach] = []
        self._accountant = Accountant(record.game)
        self.account = self._accountant.account(self.log)
        #: The table as it lies.
        self.seen: SeenTable | None = None
        self._tables: deque[tuple[SeenTable, Snapshot | None]] = deque(maxlen=TABLES_KEPT)
        turns = self.account.turns
        #: The record as last known, and how many of its entries come before the account's turns.
        self._record, self.base = record, max(len(record.entries) - len(turns), 0)
        self._written = self._unsaved = self._as_stored(turns)
        stored = [one.event for one in record.entries[self.base :]]
        #: Otherwise people went on by hand, or this release weighs the log differently.
        self.is_unbroken = (stored, record.game) == ([t.event for t in turns], self.account.game)
        if not self.is_unbroken:
            self._start_from(record, max(one.seconds for one in self.log))
            self.weigh()

    def catch_up(self, record: Record, seconds: float) -> bool:
        """Heed what people have done by then: a tap, an answer, an undo. Gives whether any has."""
        known, self._record = self._record, record
        if (record.entries, record.game) == (known.entries, known.game):
            return False
        if not (record.entries or known.entries or any(isinstance(e, Said) for e in self.log[1:])):
            # Another box or starter, before the first turn: it was that game from the start.
            self.log[0], self._accountant = Told(-1, record.game), Accountant(record.game)
            self.weigh()
        elif answer := self._answer(known, record):
            self.log.append(answer)
            self._written = self._as_stored([self._written[-1].turn] * len(record.entries))
        else:
            self._start_from(record, seconds)
        return True

    def _start_from(self, record: Record, seconds: float) -> None:
        self.base, self._written, self.passed = len(record.entries), [], None
        self.log.append(Told(seconds, record.game))

    def _as_stored(self, turns: Sequence[Turn]) -> list[_Written]:
        refusals = {one.after: one for one in self._record.refusals}
        lines = zip(self._record.entries[self.base :], turns, strict=False)
        return [
            _Written(entry, refusals.get(number), turn)
            for number, (entry, turn) in enumerate(lines, self.base)
        ]

    def _answer(self, known: Record, record: Record) -> Answer | None:
        """If people have only said whose a turn was, of which something was seen."""
        if record.reassignment in (None, known.reassignment):
            return None
        assert record.reassignment is not None
        revision, number, seat = record.reassignment
        if revision + 1 != record.revision or not 0 < number - self.base <= len(self._written):
            return None
        turn = self._written[number - self.base - 1].turn
        return Answer(turn.seconds, seat) if turn.verdict or not turn.inferred else None

    def see(self, sight: Sight, snapshot: Snapshot | None = None, later: float = 0) -> None:
        """Take what is new in a sight, with a picture of it if the table is steady.

        The game's clock is so many seconds `later` than the frames'.
        """
        if (since := sight.since + later) < math.inf:
            news = [replace(one, seconds=one.seconds + later) for one in sight.observations]
            judged = (
                replace(one, layout=self._judged(one.layout).layout)
                if isinstance(one, TilesMoved)
                else one
                for one in news
            )
            self.log = [
                one for one in self.log if one.seconds < since or isinstance(one, Said | Seated)
            ]
            self.log += entries_of(judged)
        if sight.layout and snapshot:
            self.seen = replace(self._judged(sight.layout), picture=snapshot.picture)
            self._tables.append((self.seen, snapshot))

    def note_reaches(self, sight: Sight) -> None:
        """For a report that tells every arm. The account needs none of this."""
        if sight.since < math.inf:
            reaches = [one for one in sight.observations if isinstance(one, Reach)]
            self.reaches = [one for one in self.reaches if one.seconds < sight.since] + reaches

    def weigh(self, until: float = math.inf, more: Iterable[Entry] = ()) -> None:
        """Work out the account of the log up to that time."""
        log = self.log
        if until < math.inf:
            log = log[:1] + [one for one in log[1:] if one.seconds <= until]
        self.account = self._accountant.account([*log, *more, *filter(None, [self.passed])])

    def _judged(self, layout: Layout) -> SeenTable:
        """What of a table is judged."""
        return seeing.tidied(self._record, SeenTable(layout))[0]

    def written(self) -> tuple[Record, list[Snapshot]]:
        """The record with the turns as they now seem to have gone, and its new pictures."""
        turns = self.account.turns
        self._unsaved = [
            was if was and was.is_final and was.turn is turn else self._write(number, turn)
            for number, (turn, was) in enumerate(zip_longest(turns, self._written[: len(turns)]))
        ]
        if self._unsaved == self._written:
            return self._record, []
        record = self._rewritten(self._unsaved)
        shots = {shot.picture.id: shot for _, shot in self._tables if shot}
        return record, [shots[one] for one in record.pictures_not_in(self._record) if one in shots]

    def commit(self, record: Record) -> Record:
        """What was last `written` is the record now. Until then, it may fail to be stored."""
        self._record, self._written = record, self._unsaved
        return record

    def _rewritten(self, written: list[_Written]) -> Record:
        kept = common_prefix(written, self._written)
        outdated = [one.refusal.after for one in self._written[kept:] if one.refusal]
        record = self._record.cut_to(self.base + kept)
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
        is_final = number < self.account.settled and self.account.is_sure(turn)
        if not (verdict and isinstance(event, Played)):
            return _Written(replace(entry, inferred=turn.inferred), None, turn, is_final)
        asked = number in self.account.asked and not self._record.confirmed
        seen, wrong = self._as_seen(number, event), verdict.status is Status.INVALID
        entry = replace(
            entry,
            overruled=verdict.reason if wrong else None,
            rests_on=verdict.rests_on,
            seen=seen if seen.picture else None,
            candidates=tuple(range(len(self.account.seats))) * asked,
        )
        if not (wrong and verdict.reason):
            return _Written(entry, None, turn, is_final)
        later = (one.event for one in self.account.turns[number:])
        back = any(isinstance(one, TableAccepted) and one.rack == event.seat for one in later)
        seat = event.seat if self.account.is_sure(turn) and not turn.inferred else None
        standing = Standing.PUT_BACK if back else Standing.SHOWN
        refusal = Refusal(self.base + number, seat, verdict.reason, seen, standing=standing)
        return _Written(entry, refusal, turn)

    def _as_seen(self, number: int, play: Played) -> SeenTable:
        table = play.table
        for was in (one.entry for one in self._written[number : number + 1]):
            if was.event == play and (was.seen or number < self.account.settled):
                return was.seen or seeing.typed(table)

        def earlier() -> Iterator[SeenTable]:
            yield from (one.entry.seen for one in self._written if one.entry.seen)
            yield from (seen for seen, _ in self._tables)

        same = (one for one in earlier() if same_table(one.table, table))
        return next(same, None) or seeing.typed(table)
