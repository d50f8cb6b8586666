"""A stored game that a live camera follows, and what its screens are told about that."""

from dataclasses import replace
from threading import Lock
from time import monotonic

from engine import Status
from engine.play.account import Account, same_table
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

#: Seconds that a table must be left alone before the referee calls it wrong; and before it asks
#: whether a player is out, as mostly nobody is and the next child is thinking.
NUDGE_AFTER, ASK_IF_OUT_AFTER = 4.0, 15.0
#: Seconds for which a notice stands.
NOTICE_STANDS = 12.0
#: Times that turns are offered to the store, which refuses them if somebody has just tapped.
TRIES = 3


class LiveGame:
    def __init__(self, store: Store, record: Record) -> None:
        self._store, self._id = store, record.id
        self._game = FollowedGame(record)
        self._rested = monotonic()
        self._recording = Recording(record, self._rested)
        self._lock = Lock()
        #: When each notice first came up.
        self._noticed: dict[str, float] = {}

    def see(self, seen: Seen, rest: Rest | None) -> None:
        """Something has been observed, the table has come to `rest`, or both."""
        with self._lock:
            if rest:
                self._rested = seen.received
                self._recording.add(seen.received, rest.snapshot)
            self._game.catch_up(self._store.load(self._id), monotonic())
            self._game.see(seen.sight, rest.snapshot if rest else None)
            self._game.weigh()
            self._save()

    def file(self, record: Record) -> bytes:
        with self._lock:
            return self._recording.file(record, self._game)

    def state(self, seen: Seen | None) -> Following:
        with self._lock:
            record, now = self._store.load(self._id), monotonic()
            if self._game.catch_up(record, now):
                record = self._save()
            account, lying = self._game.account, self._game.seen
            standing = (
                message
                for code, message in notices(account).items()
                if now - self._noticed.setdefault(code, now) < NOTICE_STANDS
            )
            state = Following(
                revision=record.revision,
                seat=account.under_way,
                verdict=None,
                refused=None,
                nudge=None,
                notice=next(standing, None),
            )
            if not (seen and seen.sight.layout and lying) or record.game.winners:
                return state  # while hands are at work, the referee is silent
            if refused := self._refused(record):
                return replace(state, refused=refused, nudge=f"{refused.message} {refused.why}")
            verdict = account.verdict
            if verdict is None or tuple(one.tiles for one in verdict.sets) != lying.table:
                return state
            judged = turn_verdict(record.game.table, lying, verdict, record.game.rules)
            why = (one.message for one in judged.sets if one.reason and one.reason is judged.reason)
            nudge = None if verdict.status is Status.VALID else next(why, judged.message)
            after = ASK_IF_OUT_AFTER if nudge is None else NUDGE_AFTER
            if nudge is None and (seat := account.maybe_out) is not None:
                nudge = _("{name}, is your rack empty? Then tap the cup.", name=record.name(seat))
            return replace(
                state, verdict=judged, nudge=nudge if now - self._rested >= after else None
            )

    def _refused(self, record: Record) -> RefusedMove | None:
        """The latest wrong move that the next child played on from, while it still lies there."""
        last, lying = record.refusals[-1] if record.refusals else None, self._game.seen
        if not (last and lying and last.standing is Standing.SHOWN):
            return None
        later = record.entries[last.after :]
        if not later or not later[0].overruled or len(later) > len(record.game.racks):
            return None
        if not same_table(last.seen.table, lying.table):
            return None
        return history.refused_move(record, len(record.refusals))

    def _save(self) -> Record:
        """Gives the game as it is stored in the end."""
        for _try in range(TRIES):
            stored = self._store.load(self._id)
            self._game.catch_up(stored, monotonic())
            if stored.hearing:  # somebody has tapped, and is being asked about it
                break
            record, snapshots = self._game.written()
            try:
                if record != stored:
                    stored = self._store.save(record, *snapshots)
                    self._game.catch_up(stored, monotonic())
                break
            except Problem as problem:
                if problem.code != "stale_revision":
                    raise
        return stored


def notices(account: Account) -> dict[str, str]:
    """What is worth saying once, by its code."""
    said = {}
    if account.pile_out_of_view:
        said["pile_out_of_view"] = _(
            "I cannot see the pile. If nobody lays a tile for a whole round, tap when you draw."
        )
    if account.small_box:
        said["small_box"] = _("This pile looks like the small box. Is the right box chosen?")
    return said
