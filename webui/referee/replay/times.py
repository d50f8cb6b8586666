"""When each line of a game's history happened, on the clock of the live table's frames."""

import math
from collections.abc import Mapping

from engine.play.events import Drew, Played
from webui.referee.replay.clips import Part
from webui.storage.games.records import Record


class Times:
    def __init__(self) -> None:
        #: By the line's number. Those from before the camera came are missing.
        self._ends: dict[int, float] = {}
        self._lines: int | None = None

    def note(self, record: Record, seen: Mapping[int, float], now: float) -> None:
        """A line that the camera has not `seen` was tapped just now."""
        lines = len(record.entries)
        for number in range(lines + 1, (self._lines or 0) + 1):
            self._ends.pop(number, None)
        first = lines if self._lines is None else self._lines
        self._ends.update(dict.fromkeys(range(first + 1, lines + 1), now) | dict(seen))
        self._lines = lines

    def span(self, record: Record, number: int) -> tuple[float, float, Part | None] | None:
        """The line after the last is the turn under way."""
        start = self._ends.get(number - 1, -math.inf)
        if number == len(record.entries) + 1:
            return start, math.inf, None
        if number not in self._ends or not 0 < number <= len(record.entries):
            return None
        event = record.entries[number - 1].event
        if not isinstance(event, Played | Drew):
            return start, self._ends[number], None
        return start, self._ends[number], "tiles" if isinstance(event, Played) else "pile"
