"""All live tables of a server. They are kept in memory only, and not for long."""

from http import HTTPStatus
from threading import Lock
from time import monotonic

from webui.referee.live.live_table import CAMERA_GONE, LiveTable
from webui.words.i18n import _
from webui.words.problems import Problem

#: More than a classroom has tables. Each holds a few frames.
MOST_TABLES = 64
#: Seconds that a table nobody asks for is remembered: enough to go and pair a phone.
EXPIRY = 600.0
#: Bytes of replay for all tables together: about half an hour of play.
REPLAY_CAP = 256 << 20


class LiveTables:
    def __init__(self) -> None:
        self._tables: dict[str, LiveTable] = {}
        self._lock = Lock()
        self._shown: tuple[str, float] | None = None

    def get(self, page: str) -> LiveTable:
        """The table that the page at this address shows."""
        with self._lock:
            now = monotonic()
            crowded = page not in self._tables and len(self._tables) >= MOST_TABLES
            limit = CAMERA_GONE if crowded else EXPIRY
            self._tables = {k: one for k, one in self._tables.items() if now - one.used < limit}
            if page not in self._tables:
                if len(self._tables) >= MOST_TABLES:
                    message = _("I am watching too many tables. Close one of them.")
                    raise Problem("busy", message, HTTPStatus.SERVICE_UNAVAILABLE)
                self._tables[page] = LiveTable()
            live_table = self._tables[page]
            live_table.used = now
            return live_table

    @property
    def replay_bytes(self) -> int:
        return sum(one.reel.bytes for one in list(self._tables.values()))

    def make_room(self) -> None:
        """Drop the oldest frames of any table, until all together are under the cap."""
        with self._lock:
            while self.replay_bytes > REPLAY_CAP:
                min(
                    (one.reel for one in self._tables.values()), key=lambda r: r.oldest
                ).drop_oldest()

    @property
    def shown(self) -> str | None:
        """The page that the computer itself has shown last, which is where a phone is wanted."""
        return self._shown[0] if self._shown and monotonic() - self._shown[1] < EXPIRY else None

    def note_shown(self, page: str) -> None:
        self._shown = (page, monotonic())
