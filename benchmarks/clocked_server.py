"""The real server in a process of its own, but on its caller's clock, so that a film need not be
sent at the pace of life. Each request says what time it is, and whether the disk is full."""

import http.client
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from flask import request
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from webui.referee.following import live
from webui.referee.live import live_table
from webui.server.app import create_app
from webui.server.serving import LOOPBACK, listen, make_server
from webui.storage.games import log, store


class ClockedServer:
    def __init__(self, folder: Path) -> None:
        self.seconds, self.is_disk_full, self._folder = 0.0, False, folder
        self.start()

    def start(self) -> None:
        command = [sys.executable, "-m", __name__, str(self._folder)]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self._process.stdout
        with self._process.stdout as port:
            self._port = int(port.readline())

    def kill(self) -> None:
        """As kill -9 does."""
        self._process.kill()
        self._process.wait()

    def get(self, path: str) -> Any:
        return self._send("GET", path, b"", "application/json")

    def post(self, path: str, **fields: object) -> Any:
        return self._send("POST", path, json.dumps(fields).encode(), "application/json")

    def upload(self, path: str, jpeg: bytes, **fields: str) -> Any:
        boundary, body = encode_multipart({"photo": FileStorage(BytesIO(jpeg), "frame"), **fields})
        return self._send("POST", path, body, f"multipart/form-data; boundary={boundary}")

    def _send(self, method: str, path: str, body: bytes, kind: str) -> Any:
        headers = {"Content-Type": kind, "Seconds": str(self.seconds)}
        headers |= {"Disk-Full": "yes"} if self.is_disk_full else {}
        with closing(http.client.HTTPConnection(LOOPBACK, self._port)) as connection:
            connection.request(method, path, body, headers)
            answer = json.load(connection.getresponse())
        if "error" in answer:
            raise RuntimeError(f"{path} at {self.seconds:.1f} s: {answer}")
        return answer


def _serve(folder: Path) -> None:
    app, write, now = create_app(folder), store.write_log, 0.0

    @app.before_request
    def set_clock() -> None:
        nonlocal now
        now = float(request.headers["Seconds"])

    def write_log(*arguments: Any) -> None:
        if "Disk-Full" in request.headers:
            raise sqlite3.OperationalError("database or disk is full")
        write(*arguments)

    with (
        patch.object(live, "monotonic", lambda: now),
        patch.object(live_table, "monotonic", lambda: now),
        patch.object(log, "time", SimpleNamespace(time=lambda: now)),
        patch.object(store, "write_log", write_log),
    ):
        listener = listen(0)
        print(listener.getsockname()[1], flush=True)
        make_server(app).run(sockets=[listener])


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
