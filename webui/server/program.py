"""The running referee as a program: found by a second start, started again, and stopped."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

#: Seconds. A referee that was started a moment ago is still loading.
ANSWER_WAIT = 10


@dataclass(slots=True)
class Program:
    """Kept in `app.extensions["program"]` by `rummy serve`."""

    #: The words after `rummy` that start it the same way again.
    arguments: list[str]
    stop: Callable[[], None]


def is_running(port: int, data_folder: Path) -> bool:
    """Whether what holds the port on this computer is a referee with these games."""
    return ask(port, "GET", "/api/computer").get("data") == str(data_folder.resolve())


def ask(port: int, method: str, path: str) -> dict[str, Any]:
    """The answer of the program at a port of this computer; empty if it gives none in JSON."""
    try:
        with closing(HTTPConnection("127.0.0.1", port, ANSWER_WAIT)) as connection:
            connection.request(method, path)
            answer = json.load(connection.getresponse())
    except (OSError, HTTPException, ValueError):
        return {}
    return answer if isinstance(answer, dict) else {}
