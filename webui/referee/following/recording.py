"""A followed game as one file to send: its log, and a picture of each table.

It is a ZIP archive of `game.json` and `1.jpg`, `2.jpg` and so on. It names no child.
"""

from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from tempfile import SpooledTemporaryFile
from threading import Lock
from weakref import finalize
from zipfile import ZipFile

from pydantic import TypeAdapter

from engine import format_table
from engine.play.events import kind_of
from webui.referee.following.game import FollowedGame
from webui.referee.following.saved_game import Manifest, saved_entry, saved_reach
from webui.storage.games.records import Record, Snapshot

#: Bytes of pictures: kept in memory, and at all. A long game has three hundred, of about 100 kB.
IN_MEMORY, MOST_BYTES = 1 << 20, 48 << 20


class Recording:
    """Gathers a game's pictures while it is followed. When it is full, it keeps what it has."""

    def __init__(self, record: Record, seconds: float) -> None:
        game, options = record.game, record.setup.options
        standing = game.to_play, format_table(game.table), game.racks, game.opened
        self._manifest = Manifest(game.rules.name, options.house, options.inks, *standing)
        self._entries, self._started = len(record.entries), seconds
        #: Each picture's time and length. They lie end to end in a nameless file.
        self._lengths: list[tuple[float, int]] = []
        self._pictures = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self._lock = Lock()
        finalize(self, self._pictures.close)

    def add(self, seconds: float, snapshot: Snapshot) -> None:
        kept = sum(length for _, length in self._lengths)
        with self._lock, suppress(OSError):  # a full disk must not stop the game
            if kept <= MOST_BYTES:
                self._pictures.seek(kept)
                self._lengths.append((seconds, self._pictures.write(snapshot.jpeg)))

    def file(self, record: Record, game: FollowedGame) -> bytes:
        with self._lock:
            self._pictures.seek(0)
            pictures = [(at, self._pictures.read(length)) for at, length in self._lengths]
        events = [one.event for one in record.entries[self._entries :]]
        manifest = replace(
            self._manifest,
            log=tuple(saved_entry(one, self._started) for one in game.log),
            reaches=tuple(saved_reach(one, self._started) for one in game.reaches),
            pictures=tuple(round(at - self._started, 2) for at, _ in pictures),
            history=tuple((getattr(one, "seat", None), str(kind_of(one))) for one in events),
        )
        with ZipFile(data := BytesIO(), "w") as archive:
            archive.writestr("game.json", TypeAdapter(Manifest).dump_json(manifest))
            for number, (_at, jpeg) in enumerate(pictures, 1):
                archive.writestr(f"{number}.jpg", jpeg)
        return data.getvalue()
