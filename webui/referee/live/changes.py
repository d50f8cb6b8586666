"""Tells the screens that something has changed, so that they need not keep asking."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from threading import Lock


class Changes:
    """A topic is the address of what changes, such as `/api/household`."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._listeners: dict[Callable[[str], object], Collection[str]] = {}

    @contextmanager
    def listening(self, topics: Collection[str], tell: Callable[[str], object]) -> Iterator[None]:
        """`tell` is called on any thread, and must not wait."""
        with self._lock:
            self._listeners[tell] = topics
        try:
            yield
        finally:
            with self._lock:
                del self._listeners[tell]

    def announce(self, topic: str) -> None:
        with self._lock:
            for tell, topics in self._listeners.items():
                if topic in topics:
                    tell(topic)

    def is_watched(self, topic: str) -> bool:
        """Whether a screen that is in view listens for it."""
        with self._lock:
            return any(topic in topics for topics in self._listeners.values())
