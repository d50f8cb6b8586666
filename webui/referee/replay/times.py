"""When each line of a game's history happened, on the clock of the live table's frames."""

import math
from collections.abc import Mapping

from engine.play.events import Drew, Played
from engine.play.sameness import same_table
from vision import TilesMoved
from webui.referee.replay.clips import Part
from webui.referee.replay.reel import Reel
from webui.storage.games.records import Record, SeenTable

#: From when until when, and what to ring.
Span = tuple[float, float, Part | None]
PARTS: dict[type, Part] = {Played: "tiles", Drew: "pile"}
#: Seconds that a time may be off after its way to the game's clock and back.
ROUNDING = 0.001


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

    def span(self, record: Record, number: int, reel: Reel) -> Span | None:
        """The line after the last is the turn under way."""
        tables = [one for one in reel.contents()[1] if isinstance(one, TilesMoved)]

        def end_of(line: int) -> float:
            """A play may be rearranged after its last tile has been laid."""
            end, limit = self._ends.get(line, -math.inf), self._ends.get(line + 1, math.inf)
            if line in self._ends and isinstance(record.entries[line - 1].event, Played):
                left, later = record.states[line].table, (t for t in tables if t.seconds < limit)
                done = (t.seconds for t in later if same_table(SeenTable(t.layout).table, left))
                end = max(end, next((one for one in done if one > end - ROUNDING), end))
            return end + ROUNDING

        is_under_way = number == len(record.entries) + 1
        if not (is_under_way or (number in self._ends and 0 < number <= len(record.entries))):
            return None
        start, end = end_of(number - 1), math.inf if is_under_way else end_of(number)
        part = "tiles" if is_under_way else PARTS.get(type(record.entries[number - 1].event))
        if part == "tiles":  # not the deal, nor a try that was taken back
            before = record.states[number - 1].table
            earlier = [one for one in tables if one.seconds < end]
            same = (t for t in earlier[:-1] if same_table(SeenTable(t.layout).table, before))
            start = max([start, *(one.seconds for one in same)])
        return start, end, part
