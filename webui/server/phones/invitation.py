"""The secret in the pairing link, and the slowing of those who guess at it."""

import secrets
from collections.abc import Callable
from http import HTTPStatus
from math import ceil
from threading import Lock
from time import monotonic

from webui.words.i18n import _
from webui.words.problems import Problem

#: 128 bits: beyond guessing, in a QR code that is still coarse enough for any camera.
TOKEN_BYTES = 16
#: Wrong links that cost nothing: an old code is easily scanned a few times.
FREE_GUESSES = 4
#: Seconds. The wait doubles with each further wrong link, up to this.
LONGEST_WAIT = 60
#: Addresses whose wrong guesses are remembered.
MAX_PEERS = 1024


class TooManyGuesses(Problem):
    def __init__(self, seconds: int) -> None:
        message = _("Too many wrong codes. Wait a minute, then scan the code on the computer.")
        super().__init__("too_many_guesses", message, HTTPStatus.TOO_MANY_REQUESTS)
        self.retry_after = seconds


class Invitation:
    """A guesser is turned away at once, never kept waiting, so it ties up nobody's thread."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._lock = Lock()
        #: By address: its wrong guesses, and when it may try again.
        self._guessers: dict[str, tuple[int, float]] = {}
        self.renew()

    def renew(self) -> None:
        """Void the links given so far."""
        self.token = secrets.token_urlsafe(TOKEN_BYTES)

    def check(self, token: str, peer: str) -> None:
        """Raise a problem unless `token` is right. While `peer` must wait, it is not looked at."""
        with self._lock:
            now = self._clock()
            wrong, until = self._guessers.get(peer, (0, now))
            if now < until:
                raise TooManyGuesses(ceil(until - now))
            self._guessers.pop(peer, None)
            if secrets.compare_digest(token.encode(errors="replace"), self.token.encode()):
                return
            wait = 0 if wrong < FREE_GUESSES else min(LONGEST_WAIT, 1 << (wrong - FREE_GUESSES))
            self._guessers[peer] = (wrong + 1, now + wait)
            if len(self._guessers) > MAX_PEERS:
                del self._guessers[next(iter(self._guessers))]
        message = _("This code is no longer valid. Scan the one that the computer shows now.")
        raise Problem("wrong_link", message, HTTPStatus.FORBIDDEN)
