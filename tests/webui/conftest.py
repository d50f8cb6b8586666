"""A server whose live tables do not notice how busy the computer is."""

from dataclasses import dataclass

import pytest
from flask import request, request_started

from webui.referee import live_table
from webui.referee.following import live

#: Seconds between a page's frames, and between its calls without one, on an idle computer.
PACES = {"live.take_frame": 0.1, "live.call_in": 0.4}


@dataclass
class Paced:
    url: str
    seconds: float = 0.0
    #: While false, only the test moves the clock.
    ticks: bool = True


@pytest.fixture
def paced_server(app, serve, monkeypatch):
    server = Paced(f"http://127.0.0.1:{serve(app)}")
    for module in (live_table, live):
        monkeypatch.setattr(module, "monotonic", lambda: server.seconds)

    def tick(_app):
        server.seconds += PACES.get(request.endpoint, 0) * server.ticks

    with request_started.connected_to(tick, app):
        yield server
