"""A stored game that a live camera follows, and what its screens are told about that."""

from collections.abc import Mapping
from dataclasses import replace
from threading import Lock
from time import monotonic

from engine import Status, Table
from engine.play.account import Account, Arm, Counted, Gap, Quarrel, Seated
from engine.play.events import UnderWay
from engine.play.game import start
from engine.play.prefix import common_prefix
from webui.referee.following import passes
from webui.referee.following.entries import table_entry
from webui.referee.following.game import FollowedGame
from webui.referee.following.maps import is_same_view, map_of
from webui.referee.following.quarrels import quarrel_lines
from webui.referee.game import history
from webui.referee.game.evidence import turn_verdict
from webui.referee.hosting.deal import Followed
from webui.referee.live.live_table import Rest, Seen
from webui.schema.live import Following
from webui.storage.games.log import LogChange, TableMap
from webui.storage.games.records import Record
from webui.storage.games.store import Store
from webui.words.games import game_errors_worded
from webui.words.i18n import _
from webui.words.problems import Problem, stale

#: Seconds that a table must be left alone before the referee calls it wrong; and before it asks
#: whether a player who seems to have tiles left is out, as mostly the next child is thinking.
NUDGE_AFTER, ASK_IF_OUT_AFTER = 4.0, 15.0
#: Seconds for which a notice stands.
NOTICE_STANDS = 12.0
#: Seconds that a restart is taken to last at the least, whatever the computer's clock says.
RESTART = 10.0
#: Times that turns are offered to the store, which refuses them if somebody has just tapped.
TRIES = 3


class LiveGame:
    """It goes on from the stored log, so a restart is only a gap."""

    def __init__(self, store: Store, record: Record) -> None:
        self._store, self._id = store, record.id
        self._stored, age, self._map = store.log(record)
        self._game = game = FollowedGame(record, self._stored)
        last, away = max(one.seconds for one in game.log), max(age, RESTART)
        #: The gap before this run, until the table has shown whether the camera has moved.
        self._gap: Gap | None = None
        if self._stored:
            self._gap = Gap(last + away / 2, away * game.is_unbroken, turned=True)
            game.log.append(self._gap)
            game.weigh()
        self._rested, self._lock = monotonic(), Lock()
        #: By how many seconds the game's clock is ahead of the frames'.
        self._later = last + away - self._rested
        self._watched_since = last + away
        #: When each notice first came up, and why the game could not be stored last time.
        self._noticed: dict[str, float] = {}
        self._trouble: Problem | None = None

    @property
    def account(self) -> Account:
        return self._game.account

    def see(self, seen: Seen, rest: Rest | None) -> None:
        """Something has been observed, the table has come to `rest`, or both."""
        with self._lock:
            if rest:
                self._rested = seen.received
                self._note_map(map_of(rest.layout, (seen.frame.width, seen.frame.height)))
            self._game.see(seen.sight, rest.snapshot if rest else None, self._later)
            self._save()

    def count(self, racks: tuple[int, ...], to_play: int | None = None) -> Record:
        """Take people's word for how many tiles stand on each rack now, and whose turn it is."""
        with self._lock:
            game, now = self._game, monotonic() + self._later
            record = self._save()
            if game.account.lost_count is None:
                raise stale()
            table = game.seen.table if game.seen else record.game.table
            _check_counts(record, racks, table, to_play or 0)
            game.log.append(Counted(now, racks, to_play))
            return self._save()

    def seat(self, called: Mapping[int, Arm]) -> None:
        """Take the arms that answered when their seats were called. Only the first word counts."""
        with self._lock:
            game = self._game
            if not any(isinstance(one, Seated) for one in game.log):
                seats = range(len(game.account.seats))
                arms = tuple((called[seat],) if seat in called else () for seat in seats)
                game.log.append(Seated(monotonic() + self._later, arms))
                self._save()

    @property
    def followed(self) -> Followed:
        with self._lock:
            game = self._game
            turns = enumerate(game.account.turns, game.base + 1)
            times = {number: turn.seconds - self._later for number, turn in turns}
            at_rest = table_entry(0, game.seen.layout) if game.seen else None
            now = monotonic() + self._later
            return Followed(tuple(game.log), game.account, now, times, at_rest)

    @property
    def quarrels(self) -> list[Quarrel]:
        """With times on the frames' clock."""
        later = self._later
        return [
            replace(one, start=one.start - later, seconds=one.seconds - later)
            for one in self.account.quarrels
        ]

    def state(self, seen: Seen | None) -> Following:
        with self._lock:
            record, now = self._store.load(self._id), monotonic()
            if self._game.catch_up(record, now + self._later) or self._trouble:
                record = self._save()
            if seen is None:
                self._watched_since = now + self._later
            calls = passes.calls_made(self._game, self._watched_since, now + self._later)
            if passes.note_passes(self._game, calls, now + self._later):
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
                notice=self._trouble.message if self._trouble else next(standing, None),
                counts=None if record.game.winners else account.lost_count,
                upset=account.upset,
                quarrels=quarrel_lines(self._game, record, now + self._later),
            )
            if (seat := passes.called(self._game, calls)) is not None:
                call = _("{name}, can you play? If not, you pass.", name=record.name(seat))
                return replace(state, nudge=call)
            has_news = record.game.winners or state.counts or state.upset
            if has_news or not (seen and seen.sight.layout and lying):
                return state  # while hands are at work, the referee is silent
            if number := record.left_wrong(lying.table):
                state = replace(state, refused=(refused := history.refused_move(record, number)))
                since = len(record.entries) - record.refusals[number - 1].after
                if since <= len(record.game.racks) and account.under_way is None:
                    return replace(state, nudge=f"{refused.message} {refused.why}")
            verdict = account.verdict
            if verdict is None or tuple(one.tiles for one in verdict.sets) != lying.table:
                return state
            judged = turn_verdict(record.game.table, lying, verdict, record.game.rules)
            why = (one.message for one in judged.sets if one.reason and one.reason is judged.reason)
            nudge = None if verdict.status is Status.VALID else next(why, judged.message)
            after = NUDGE_AFTER
            if nudge is None and (seat := account.maybe_out) is not None:
                nudge = _("{name}, is your rack empty? Then tap the cup.", name=record.name(seat))
                if account.game.racks[seat] > account.game.growth(lying.table):
                    after = ASK_IF_OUT_AFTER
            return replace(
                state, verdict=judged, nudge=nudge if now - self._rested >= after else None
            )

    def _note_map(self, now: TableMap | None) -> None:
        """In the view that it had before the restart, everybody sits where they did."""
        if now and self._map and (gap := self._gap) and is_same_view(self._map, now):
            same = replace(gap, turned=False)
            self._game.log = [same if one is gap else one for one in self._game.log]
        self._map, self._gap = now, None

    def _save(self) -> Record:
        """Gives the game as it is stored in the end. What cannot be stored now, is later."""
        game = self._game
        for _try in range(TRIES):
            game.catch_up(stored := self._store.load(self._id), monotonic() + self._later)
            game.weigh()
            kept = common_prefix(game.log, self._stored)
            change = LogChange(kept, game.log[kept:], self._map)
            # With a hearing, somebody has tapped and is being asked about it.
            record, snapshots = (stored, []) if stored.hearing else game.written()
            try:
                if record != stored:
                    record = self._store.save(record, *snapshots, log=change)
                elif game.log != self._stored:
                    self._store.save_log(self._id, change)
            except Problem as problem:
                if problem.code != "stale_revision":
                    self._trouble = problem
                    break
            else:
                self._stored, self._trouble = list(game.log), None
                return record if stored.hearing else game.commit(record)
        return stored


def _check_counts(record: Record, racks: tuple[int, ...], table: Table, to_play: int) -> None:
    now = UnderWay(table=table, racks=tuple(n or 1 for n in racks), opened=record.game.opened)
    with game_errors_worded(record.game.rules):
        start(replace(record.setup.settings, under_way=now, first=to_play))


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
