"""Writes what `rummy follow --draw` shows: each stage's view, and the account so far."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from engine.play.account import Accountant, Entry
from vision import Watcher
from webui.storage.games.records import Record
from webui.words.games import event_sentence
from webui.words.i18n import _
from webui.words.problems import Problem

FPS, WIDEST = 10, 1920
#: Pixels: the height of the strip with the account, and of its letters.
STRIP, LETTERS = 64, 20
TURNS_SHOWN = 3


class DrawnVideo:
    def __init__(self, path: Path, record: Record) -> None:
        self._path, self._game = path, record.game
        self._names = [player.name for player in record.setup.players]
        self._accountant, self._font = Accountant(record.game), ImageFont.load_default(LETTERS)
        self._writer: cv2.VideoWriter | None = None
        self._size, self._frames = (0, 0), 0

    def add(self, seconds: float, watcher: Watcher, log: list[Entry]) -> None:
        """The video keeps the time of its source, however few frames are looked at."""
        picture = watcher.drawn()
        if self._writer is None:
            width = min(picture.shape[1], WIDEST) // 2 * 2
            self._size = (width, len(picture) * width // picture.shape[1] // 2 * 2 or 2)
            size, codec = (width, self._size[1] + STRIP), cv2.VideoWriter.fourcc(*"mp4v")
            self._writer = cv2.VideoWriter(str(self._path.absolute()), codec, FPS, size)
            if not self._writer.isOpened():
                message = _("I cannot write a video called {name}.", name=self._path)
                raise Problem("unwritable", message)
        frame = np.vstack([cv2.resize(picture, self._size), self._strip(seconds, log)])
        while self._frames <= seconds * FPS:
            self._writer.write(frame)
            self._frames += 1

    def close(self) -> None:
        if self._writer:
            self._writer.release()

    def _strip(self, seconds: float, log: list[Entry]) -> np.ndarray:
        account, game, turns = self._accountant.account(log), self._game, []
        for turn in account.turns:
            turns.append(f"{event_sentence(turn.event, game, self._names)} ({turn.belief:.0%})")
            game = game.apply(turn.event)
        counts = (f"{name} {tiles}" for name, tiles in zip(self._names, game.racks, strict=True))
        lines = [
            f"{seconds:.1f} s   {account.phase}   {', '.join(counts)}",
            "   ".join(turns[-TURNS_SHOWN:]),
        ]
        image = Image.new("RGB", (self._size[0], STRIP))
        ImageDraw.Draw(image).multiline_text((8, 6), "\n".join(lines), "white", self._font)
        return np.asarray(image)
