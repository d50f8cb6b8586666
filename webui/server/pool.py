"""Shares a few readers between many requests. A reader serves one thread at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from itertools import count
from threading import Condition
from typing import Generic, TypeVar

from webui.referee.tables.priority import Priority
from webui.words.i18n import _
from webui.words.problems import Problem

T = TypeVar("T")

#: Photos. More would wait longer than it takes to ask again.
MAX_WAITING = 8


class Pool(Generic[T]):
    """Lends at most `size` workers, each made when it is first needed."""

    def __init__(self, make: Callable[[], T], size: int, max_waiting: int = MAX_WAITING) -> None:
        self._make = make
        self._max_waiting = max_waiting
        self._free = size
        self._idle: list[T] = []
        self._queue: list[tuple[Priority, int]] = []
        self._tickets = count()
        self._changed = Condition()

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @contextmanager
    def borrow(self, priority: Priority = Priority.PHOTO) -> Iterator[T]:
        """Wait for a worker, or raise the problem `busy` at once if too many are waiting."""
        worker = self._wait(priority)
        try:
            if worker is None:
                worker = self._make()
            yield worker
        finally:
            with self._changed:
                if worker is not None:
                    self._idle.append(worker)
                self._free += 1
                self._changed.notify_all()

    def _wait(self, priority: Priority) -> T | None:
        with self._changed:
            ahead = sum(waiting <= priority for waiting, _ticket in self._queue)
            room = 0 if priority is Priority.FRAME else self._max_waiting
            if ahead >= self._free + room:
                message = _("I am busy with other photos. Try again in a moment.")
                raise Problem("busy", message, HTTPStatus.SERVICE_UNAVAILABLE)
            ticket = (priority, next(self._tickets))
            self._queue.append(ticket)
            self._changed.wait_for(lambda: self._free and min(self._queue) == ticket)
            self._queue.remove(ticket)
            self._free -= 1
            self._changed.notify_all()
            return self._idle.pop() if self._idle else None
