"""All live tables of a server. They are kept in memory only, and not for long."""

from http import HTTPStatus
from threading import Lock
from time import monotonic

from flask import current_app

from webui.i18n import _
from webui.live.station import CAMERA_GONE, Station
from webui.problems import Problem

#: More than a classroom has tables. Each holds a few frames.
MOST_STATIONS = 64
#: Seconds that a table nobody asks for is remembered: enough to go and pair a phone.
EXPIRY = 600.0


class Stations:
    def __init__(self) -> None:
        self._stations: dict[str, Station] = {}
        self._lock = Lock()
        self._shown: tuple[str, float] | None = None

    def get(self, page: str) -> Station:
        """The table that the page at this address shows."""
        with self._lock:
            now = monotonic()
            crowded = page not in self._stations and len(self._stations) >= MOST_STATIONS
            limit = CAMERA_GONE if crowded else EXPIRY
            self._stations = {k: one for k, one in self._stations.items() if now - one.used < limit}
            if page not in self._stations:
                if len(self._stations) >= MOST_STATIONS:
                    message = _("I am watching too many tables. Close one of them.")
                    raise Problem("busy", message, HTTPStatus.SERVICE_UNAVAILABLE)
                self._stations[page] = Station()
            station = self._stations[page]
            station.used = now
            return station

    @property
    def shown(self) -> str | None:
        """The page that the computer itself has shown last, which is where a phone is wanted."""
        return self._shown[0] if self._shown and monotonic() - self._shown[1] < EXPIRY else None

    def note_shown(self, page: str) -> None:
        self._shown = (page, monotonic())


def stations() -> Stations:
    found: Stations = current_app.extensions["live"]
    return found
