"""The paired devices, in the data folder. Only a digest of each one's cookie is stored."""

import json
import secrets
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from threading import RLock

from webui.storage.private_files import storage_errors_worded, write_private
from webui.words.i18n import _
from webui.words.problems import Problem

FORMAT = 1
#: Enough for a school's tablets. Beyond it the oldest pairing goes.
MAX_DEVICES = 100
#: An empty file, which says so by being there.
_SHUT_OUT = "shut-out"
#: Words in a User-Agent that tell a family's devices apart. Android's also says Linux.
_KINDS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


@dataclass(frozen=True, slots=True)
class Device:
    id: str
    #: One of `_KINDS`, or empty.
    kind: str
    #: ISO 8601.
    paired: str
    digest: str


class Devices:
    """Reads its file each time, so that unpairing also holds for a second server on this folder."""

    def __init__(self, data_folder: Path) -> None:
        self._path = data_folder / "phone" / "devices.json"
        self._lock = RLock()

    def all(self) -> list[Device]:
        try:
            with self._lock:
                stored = json.loads(self._path.read_bytes())
            if stored["format"] > FORMAT:
                message = _("The phones were paired by a newer Rummy Referee. Update this one.")
                raise Problem("newer_format", message, HTTPStatus.CONFLICT)
            return [Device(**device) for device in stored["devices"]]
        except (OSError, ValueError, KeyError, TypeError):
            return []  # lets nobody in, and pairing again mends it

    @property
    def shut_out(self) -> bool:
        """Whether the adult has said that no phone is to get in, at later starts too."""
        return self._path.with_name(_SHUT_OUT).exists()

    @shut_out.setter
    def shut_out(self, value: bool) -> None:
        if value:
            write_private(self._path.with_name(_SHUT_OUT), b"")
        elif self.shut_out:
            with storage_errors_worded(self._path.parent):
                self._path.with_name(_SHUT_OUT).unlink()

    def knows(self, secret: str) -> bool:
        # Comparing digests tells a stopwatch nothing about the secret.
        return _digest(secret) in {device.digest for device in self.all()}

    def add(self, user_agent: str) -> str:
        """Pair a device, and give the secret for its cookie."""
        secret = secrets.token_urlsafe(32)
        kind = next((kind for kind in _KINDS if kind in user_agent), "")
        now = datetime.now(UTC).isoformat(timespec="seconds")
        device = Device(secrets.token_hex(8), kind, now, _digest(secret))
        with self._lock:
            self._store([*self.all(), device][-MAX_DEVICES:])
        return secret

    def remove(self, device_id: str) -> bool:
        with self._lock:
            devices = self.all()
            kept = [device for device in devices if device.id != device_id]
            if kept != devices:
                self._store(kept)
        return kept != devices

    def _store(self, devices: list[Device]) -> None:
        stored = {"format": FORMAT, "devices": [asdict(device) for device in devices]}
        write_private(self._path, json.dumps(stored).encode())


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
