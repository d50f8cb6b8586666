"""Takes what a watcher saw to the engine, and the turns that come of it into a game's record."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine import Table
from engine.play.events import Drew, Passed, Played, Recounted
from engine.play.following import Arm, Deed, Followed, Follower, Otherwise, Sign, same
from vision import Change, Doubt, Layout, Photo, Reach, SeenSet, Sight
from webui.referee.game import seeing
from webui.storage.games.records import Entry, Record, Refusal, SeenTable, Snapshot, Standing

#: Tables that are remembered with their pictures: about as many as a whole game has.
TABLES_KEPT = 80
#: As a logarithm, how near a colour is to the table's if it is the table that shows.
TABLE_COLOUR = 0.05
#: Diagonals from the picture's edge within which an arm leaves it.
EDGE = 0.05
#: Seconds within which a faint reach shows too little to tell which end is the hand.
FLEETING = 0.3
#: Its own diagonals from a back within which a tile lies among the backs.
AMONG = 1.0


@dataclass(frozen=True, slots=True)
class _Written:
    """A followed turn, as it stands in the record."""

    entry: Entry
    refusal: Refusal | None


class FollowedGame:
    """Call `catch_up`, then `see`, then `written`. Use it on one thread at a time."""

    def __init__(self, record: Record) -> None:
        self.follower = Follower(record.game)
        #: The table as it lies.
        self.seen: SeenTable | None = None
        self._tables: deque[tuple[SeenTable, Snapshot | None]] = deque(maxlen=TABLES_KEPT)
        #: Those that nobody read, but which may have lain there between two hands.
        self._guessed = self._tables.copy()
        #: The record as last known, how many of its entries people made, and those that follow.
        self._record, self._base = record, len(record.entries)
        self._written: list[_Written] = []
        self._settled = 0
        #: Whether the latest reading took a back for a face.
        self._back_shows = False

    def catch_up(self, record: Record) -> bool:
        """Heed what people have done meanwhile: a tap, an answer, an undo.

        Gives whether it was an answer or a win, after which the turns are to be `written` anew.
        """
        ours, theirs = ([one.event for one in r.entries] for r in (self._record, record))
        changed = (record.entries, record.game) != (self._record.entries, self._record.game)
        answered = changed and (self._takes_win(record) or self._takes_answer(record))
        if answered:
            refusals = {one.after: one for one in record.refusals}
            told = enumerate(record.entries[self._base :], self._base)
            self._written = [_Written(entry, refusals.get(n)) for n, entry in told]
            self._settled = 0
        elif changed:
            shared = min(len(ours), len(theirs))
            last = theirs[-1] if len(theirs) > len(ours) else None
            self.follower.resume(
                record.game,
                overruled=ours[:shared] != theirs[:shared],
                drew=last.seat if isinstance(last, Drew) else None,
            )
            self._base, self._written, self._settled = len(record.entries), [], 0
        self._record = record
        return answered

    def _takes_win(self, record: Record) -> bool:
        """Whether who may be out has said so and no more, and the follower knows how."""
        seat, known = self.follower.maybe_out, self._record.entries
        if seat is None or not record.confirmed or record.entries[: len(known)] != known:
            return False
        said = (one.event for one in record.entries[len(known) :])
        own = all(isinstance(one, Played | Recounted) and one.seat == seat for one in said)
        return own and self.follower.went_out(record.game)

    def _takes_answer(self, record: Record) -> bool:
        """Whether people have only said whose the play in doubt was, and the follower knows how."""
        firm, doubted = self._base + self._settled, self._record.in_doubt - 1
        # An answer deals out the draws before it afresh, but the follower knows them better.
        were, are = ([one.event for one in r.entries[: self._base]] for r in (self._record, record))
        if doubted < firm or were != are:
            return False
        asked = self._record.entries[doubted]
        ours, theirs = (
            [one for one in r.entries if not isinstance(one.event, Drew | Passed)]
            for r in (self._record, record)
        )
        others = [new.event for old, new in zip(ours, theirs, strict=False) if old != new]
        if len(ours) != len(theirs) or len(others) != 1 or asked in theirs:
            return False
        return isinstance(others[0], Played) and self.follower.answer(others[0])

    def see(
        self,
        sight: Sight,
        photo: Photo,
        seconds: float,
        snapshot: Snapshot | None = None,
    ) -> None:
        """Take the table at rest."""
        if sight.layout is None:
            return
        # A second look may have cleared a doubt, although no hand did anything.
        again = Change(seconds, layout=sight.layout, reread=self.seen is not None)
        for change in (*sight.changes, again):
            arms = tuple(arm_of(reach, photo) for reach in change.reaches)
            lasted = max((reach.end - reach.start for reach in change.reaches), default=0)
            deed = Deed(seconds=change.seconds, lasted=lasted, arms=arms, sign=Sign(change.pile))
            deed = replace(deed, faint=any(reach.faint for reach in change.reaches))
            deed = replace(deed, muddled=change.muddled, patchy=change.patchy, reread=change.reread)
            for layout, odds in change.otherwise:
                seen = self._judged(_less_backs(layout), snapshot)
                self._guessed.append((seen, snapshot))
                other = Otherwise(seen.table, tuple(seen.unsure), odds)
                deed = replace(deed, otherwise=(*deed.otherwise, other))
            if change.layout is not None:
                before, faces = self.seen, _less_backs(change.layout)
                self.seen = seen = self._judged(faces, snapshot)
                if not before or (seen.table, seen.unsure) != (before.table, before.unsure):
                    self._tables.append((seen, snapshot))
                showed, self._back_shows = self._back_shows, faces != change.layout
                backs = showed or self._back_shows
                handled = any(reach.end >= change.seconds for reach in change.reaches)
                if handled and backs and before and same(before.table, seen.table):
                    deed = replace(deed, sign=Sign.CHANGED)  # it uncovered that back, or took it
                else:
                    deed = replace(deed, table=seen.table, unsure=tuple(seen.unsure))
            self.follower.see(replace(deed, turned=change.turned))

    def _judged(self, faces: Layout, snapshot: Snapshot | None) -> SeenTable:
        """What of a table is judged."""
        picture = snapshot.picture if snapshot else None
        return seeing.tidied(self._record, SeenTable(faces, picture))[0]

    def written(self) -> tuple[Record, list[Snapshot]]:
        """The record with the turns as they now seem to have gone, and its new pictures."""
        record, turns = self._record, self.follower.turns
        written = self._written[: self._settled]
        for number, followed in enumerate(turns[self._settled :], self._settled):
            written.append(self._write(followed, self._base + number))
        if written != self._written:
            record = self._rewritten(written)
        self._written, self._settled = written, len(self.follower.settled)
        new = record.pictures - self._record.pictures
        shots = {shot.picture.id: shot for _, shot in (*self._tables, *self._guessed) if shot}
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

    def _write(self, followed: Followed, after: int) -> _Written:
        turn, refusal = followed.turn, None
        entry = Entry(turn.event, strays=self._record.strays, inferred=turn.inferred)
        if turn.refused:
            lying, reason = turn.refused
            seat = None if followed.candidates else turn.event.seat
            standing = Standing.PUT_BACK if turn.mended else Standing.SHOWN
            refusal = Refusal(after, seat, reason, self._as_seen(lying.table), standing=standing)
        if isinstance(turn.event, Played) and (verdict := turn.verdict):
            seen = self._as_seen(turn.event.table)
            entry = replace(
                entry,
                overruled=refusal.reason if refusal and not turn.mended else None,
                rests_on=verdict.rests_on,
                seen=seen if seen.picture else None,
                candidates=() if self._record.confirmed else followed.candidates,
            )
        return _Written(entry, refusal)

    def _as_seen(self, table: Table) -> SeenTable:
        def earlier() -> Iterator[SeenTable]:
            yield from (one.entry.seen for one in self._written if one.entry.seen)
            yield from (one.refusal.seen for one in self._written if one.refusal)
            yield from (seen for seen, _ in (*self._tables, *self._guessed))

        return next((one for one in earlier() if same(one.table, table)), seeing.typed(table))


def _less_backs(layout: Layout) -> Layout:
    """An unsure tile all by itself is far more often a back, if it is a joker or among backs."""

    def is_back(row: SeenSet) -> bool:
        (seen,) = row.tiles
        at, corners = seen.outline, (corner for back in layout.backs for corner in back)
        among = at and any(
            math.dist(at[0], one) < AMONG * math.dist(at[0], at[2]) for one in corners
        )
        stray = seen.tile.is_joker and not seen.sure and row.doubt is not Doubt.GAP
        return not row.sure and bool(among or stray)

    kept = (row for row in layout.sets if len(row.tiles) != 1 or not is_back(row))
    return replace(layout, sets=tuple(kept))


def arm_of(reach: Reach, photo: Photo) -> Arm:
    corner = complex(photo.width, photo.height)
    hand, root = ((complex(*at) - corner / 2) / abs(corner) for at in (reach.hand, reach.root))
    # The table's own colour, or a faint reach's, may be no arm's at all.
    sleeve, skin = (
        one if one and not reach.faint and max(map(abs, one)) > TABLE_COLOUR else None
        for one in (reach.colour, reach.skin)
    )
    half = corner / 2 / abs(corner)
    at_the_edge = min(half.real - abs(root.real), half.imag - abs(root.imag)) < EDGE
    fleeting = reach.faint and 0 < reach.end - reach.start < FLEETING
    spread = max(reach.spread, math.pi / 2) if fleeting else reach.spread
    return Arm(hand, root, spread, sleeve, skin, half if at_the_edge else None)
