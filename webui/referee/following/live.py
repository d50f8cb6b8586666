"""A stored game that a live camera follows, and what its screens are told about that."""

from dataclasses import replace
from threading import Lock
from time import monotonic

from engine import Status
from engine.play.following import same
from vision import Sight
from webui.referee.following.game import FollowedGame
from webui.referee.following.recording import Recording
from webui.referee.game import history
from webui.referee.game.evidence import turn_verdict
from webui.referee.live_table import Rest, Seen
from webui.schema.hearings import RefusedMove
from webui.schema.live import Following
from webui.storage.games.records import Record, Standing
from webui.storage.games.store import Store
from webui.words.i18n import _
from webui.words.problems import Problem

#: Seconds that a table must be left alone before the referee calls it wrong.
NUDGE_AFTER = 4.0
#: Seconds for which a notice stands.
NOTICE_STANDS = 12.0
#: Times that turns are offered to the store, which refuses them if somebody has just tapped.
TRIES = 3


class LiveGame:
    def __init__(self, store: Store, record: Record) -> None:
        self._store, self._id = store, record.id
        self._game = FollowedGame(record)
        self.recording = Recording(record)
        self._lock = Lock()
        self._rested = monotonic()
        #: When the pile was found to be out of view.
        self._pile_missed: float | None = None

    def rested(self, seen: Seen, rest: Rest) -> None:
        """The table has come to rest, or somebody has corrected how it was read."""
        with self._lock:
            self._rested, sight = seen.received, seen.sight
            if self._game.seen is None:  # what went before the first table was not followed
                sight = Sight(sight.activity, sight.layout, people=sight.people)
            self.recording.add(seen.received, sight, rest.snapshot)
            self._game.catch_up(self._store.load(self._id))
            self._game.see(sight, seen.photo, seen.received, rest.snapshot)
            self._save()
            if self._pile_missed is None and self._game.follower.pile_out_of_view:
                self._pile_missed = monotonic()

    def state(self, seen: Seen | None) -> Following:
        with self._lock:
            record = self._store.load(self._id)
            if self._game.catch_up(record):
                record = self._save()
            follower, lying = self._game.follower, self._game.seen
            missed = (
                self._pile_missed is not None and monotonic() - self._pile_missed < NOTICE_STANDS
            )
            state = Following(
                revision=record.revision,
                seat=follower.under_way,
                verdict=None,
                refused=None,
                nudge=None,
                notice=pile_notice() if missed else None,
            )
            if not (seen and seen.sight.layout and lying) or record.game.winners:
                return state  # while hands are at work, the referee is silent
            if refused := self._refused(record):
                return replace(state, refused=refused, nudge=f"{refused.message} {refused.why}")
            if (verdict := follower.verdict) is None or len(verdict.sets) != len(lying.table):
                return state
            judged = turn_verdict(record.game.table, lying, verdict, record.game.rules)
            why = (one.message for one in judged.sets if one.reason and one.reason is judged.reason)
            nudge = None if verdict.status is Status.VALID else next(why, judged.message)
            # Mostly nobody is out, and the next children are thinking or drawing unseen.
            after = follower.long_wait if nudge is None else NUDGE_AFTER
            if nudge is None and (seat := follower.maybe_out) is not None:
                nudge = _("{name}, is your rack empty? Then tap the cup.", name=record.name(seat))
            due = monotonic() - self._rested >= after
            return replace(state, verdict=judged, nudge=nudge if due else None)

    def _refused(self, record: Record) -> RefusedMove | None:
        """The latest wrong move that the next child played on from, while it still lies there."""
        last, lying = record.refusals[-1] if record.refusals else None, self._game.seen
        if not (last and lying and last.standing is Standing.SHOWN):
            return None
        later = record.entries[last.after :]
        if not later or not later[0].overruled or len(later) > len(record.game.racks):
            return None
        if not same(last.seen.table, record.game.table):
            return None
        return history.refused_move(record, len(record.refusals))

    def _save(self) -> Record:
        """Gives the game as it is stored in the end."""
        for _try in range(TRIES):
            stored = self._store.load(self._id)
            self._game.catch_up(stored)
            if stored.hearing:  # somebody has tapped, and is being asked about it
                break
            record, snapshots = self._game.written()
            try:
                if record != stored:
                    stored = self._store.save(record, *snapshots)
                    self._game.catch_up(stored)
                break
            except Problem as problem:
                if problem.code != "stale_revision":
                    raise
        return stored


def pile_notice() -> str:
    return _("I cannot see the pile. If nobody lays a tile for a whole round, tap when you draw.")
