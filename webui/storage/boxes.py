"""Learned boxes in the data folder.

A box's file is one line of JSON, its label, and then `LearnedBox.to_bytes()`. Judging a typed
table needs only the label, and so loads nothing of `vision`.
"""

import json
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import asdict, dataclass
from functools import lru_cache
from hashlib import sha256
from http import HTTPStatus
from itertools import count
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from webui.storage.private_files import storage_errors_worded, write_private
from webui.words.i18n import _
from webui.words.names import is_visible
from webui.words.problems import Problem

if TYPE_CHECKING:
    from vision import LearnedBox

FORMAT = 1
#: Characters.
MAX_NAME = 40
#: Boxes that stay decoded, so that a live camera's frames do not each pay for it.
BOXES_KEPT = 8

#: Two corrections at once must both be kept, and Windows cannot replace a file that is being read.
_files = RLock()


@dataclass(frozen=True, slots=True)
class Label:
    name: str
    #: Such as `RBGY`.
    inks: str
    highest: int


class Shelf:
    """Boxes by name, whatever its case. A file is named by a digest, never by the name itself."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "boxes"

    def labels(self) -> list[Label]:
        """Those that can be read, by name. A damaged box says so when it is asked for."""
        found = filter(None, self._survey().values())
        return sorted(found, key=lambda label: label.name.casefold())

    def unreadable(self) -> list[Path]:
        """Files that do not even say which box they are."""
        return [path for path, label in self._survey().items() if label is None]

    def label(self, name: str) -> Label:
        with self._opened(name) as path:
            return _read_label(path)

    def box(self, name: str) -> "LearnedBox":
        with self._opened(name) as path:
            _read_label(path)
            stat = path.stat()
            return _read_box(path, (stat.st_ino, stat.st_mtime_ns, stat.st_size))

    def store(self, name: str, box: "LearnedBox") -> Label:
        label = Label(checked_name(name), "".join(box.inks), box.highest)
        line = json.dumps({"format": FORMAT, **asdict(label)}).encode()
        with _files:
            write_private(self._path(name), line + b"\n" + box.to_bytes())
            _read_box.cache_clear()  # a coarse clock can give two writes one time
        return label

    def change(self, name: str, change: Callable[["LearnedBox"], "LearnedBox"]) -> "LearnedBox":
        with _files:
            changed = change(self.box(name))
            self.store(self.label(name).name, changed)
        return changed

    @contextmanager
    def replacing(self, name: str) -> Iterator["LearnedBox | None"]:
        """The box that has this name, if it can be read. Meanwhile no other thread changes any."""
        with _files:
            try:
                box = self.box(name)
            except Problem:
                box = None
            yield box

    def free_name(self, name: str) -> str:
        """The name with the lowest number after it that no box has."""
        names = (f"{name[: MAX_NAME - len(f' {n}')]} {n}" for n in count(2))
        return checked_name(next(one for one in names if not self._path(one).exists()))

    def delete(self, name: str) -> None:
        with self._opened(name) as path:
            path.stat()
            with storage_errors_worded(self._folder):
                path.unlink()

    def _survey(self) -> dict[Path, Label | None]:
        labels: dict[Path, Label | None] = {}
        with _files, suppress(OSError):
            for path in self._folder.glob("*.box"):
                labels[path] = None
                with suppress(OSError, ValueError):
                    labels[path] = _read_label(path)
        return labels

    def _path(self, name: str) -> Path:
        digest = sha256(checked_name(name).casefold().encode()).hexdigest()
        return self._folder / f"{digest[:32]}.box"

    @contextmanager
    def _opened(self, name: str) -> Iterator[Path]:
        try:
            with _files:
                yield self._path(name)
        except (FileNotFoundError, NotADirectoryError):
            message = _("No learned tiles are called “{name}”.", name=name)
            if names := ", ".join(label.name for label in self.labels()):
                message += " " + _("Use one of: {names}.", names=names)
            raise Problem("unknown_tiles", message) from None
        except (OSError, ValueError) as error:
            message = _(
                "The tiles called “{name}” cannot be read ({cause}). Learn them again.",
                name=name,
                cause=getattr(error, "strerror", error),
            )
            raise Problem("damaged_tiles", message, HTTPStatus.CONFLICT) from error


#: The shelf of the request or the command that is being answered.
shelf: ContextVar[Shelf] = ContextVar("shelf")


def checked_name(typed: str) -> str:
    """The name with its spaces tidied and its accents in one form, as macOS types them apart."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 0 < len(name) <= MAX_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        message = _("Give the tiles a name of 1 to {limit} letters.", limit=MAX_NAME)
        raise Problem("bad_name", message)
    return name


def new_name(typed: str) -> str:
    """A name to give. A box that is on the shelf answers to its own, even if nobody can see it."""
    return checked_name(typed if is_visible(typed) else "")


def _read_label(path: Path) -> Label:
    with path.open("rb") as file:
        stored = json.loads(file.readline())
    match stored:
        case {"format": 1, "name": str(name), "inks": str(inks), "highest": int(highest)}:
            return Label(name, inks, highest)
        case {"format": int(newer)} if newer > FORMAT:
            raise ValueError(f"format {newer} needs a newer Rummy Referee")
        case _:
            raise ValueError("it is not a learned box")


@lru_cache(BOXES_KEPT)
def _read_box(path: Path, _version: object) -> "LearnedBox":
    from vision import LearnedBox

    return LearnedBox.from_bytes(path.read_bytes().partition(b"\n")[2])
