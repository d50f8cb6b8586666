"""Rendered photos, and a server whose live tables do not notice how busy the computer is."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pytest
from flask import request, request_started

from engine import parse_table
from webui.referee.following import live
from webui.referee.live import live_table

#: Readable, and in every photo below the play area.
RACK = "B1 Y4 R8 G2 B5 R10"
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


@pytest.fixture(scope="session")
def photo_of():
    """Renders up to four sets as a JPEG, always from one camera, with a hand laid flat below."""
    from training.render.camera import Camera, add_grain, to_jpeg
    from training.render.layouts import moved, row
    from training.render.paint import blur, noise, tinted, to_bytes
    from training.render.scenes import held_out_stage

    rng = np.random.default_rng(1)
    cloth = tinted(1 + 0.04 * noise(rng, 512, 512, 256, 256), np.array([0.45, 0.35, 0.2]))
    stage = held_out_stage(rng, Camera(1280, 960, 90, tilt=0.1, focal_length=1.3), 1, cloth)

    @cache
    def render(table, rack=RACK):
        places = [(-3.2, -3.3), (3.2, -3.3), (-3.2, -0.3), (3.2, -0.3)]
        laid = [*zip(parse_table(table), places, strict=False)]
        laid += [(tiles, (0, 3.9)) for tiles in parse_table(rack)]
        things = [
            thing
            for index, (tiles, place) in enumerate(laid)
            for thing in moved(row(np.random.default_rng(index), tiles, 0.2), np.array(place), 0)
        ]
        pixels = blur(to_bytes(stage.shoot(things).picture), 0.7)
        return to_jpeg(add_grain(np.random.default_rng(2), pixels, 1.5), 85)

    return render
