"""Whole games of a messy family, with a camera, photos and taps, through the routes and SQLite."""

import json
import sqlite3
from collections import Counter
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from tests.webui.game.filmed_family import FilmedFamily
from tests.webui.game.messy_family import NAMES
from webui.referee.following import live
from webui.server.app import start_afresh
from webui.storage.games import log

WRITES = (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_DELETE)
WAYS = {"camera", "photos", "screen"}
MISHAPS = {
    "forgotten tap",
    "double tap",
    "draw tapped again",
    "stray tap",
    "wrong move",
    "refused move tapped again",
    "reassigned turn",
    "undone turn",
    "restart",
    "failed write",
    "misread tile",
    "gap",
    "restart with a camera",
}
QUESTIONS = {
    "drew",
    "which_tiles",
    "whose_fault",
    "just_now",
    "who_first",
    "who_next",
    "how_many",
    "reading",
    "still_there",
    "counts",
}


@pytest.fixture
def new_family(app, client, monkeypatch):
    connect, random = sqlite3.connect, Random(0)

    def send(method, path, fields):
        if photo := (fields or {}).get("photo"):
            form = {
                "json": json.dumps(fields | {"photo": None}),
                "photo": (BytesIO(photo), "a.jpg"),
            }
            response = client.post(path, data=form)
        else:
            response = client.open(path, method=method, json=fields)
        return response.status_code, response.json

    @contextmanager
    def failing_disk():
        """SQLite fails part of the way through a transaction."""
        writes, allowed = count(), random.randrange(3)

        def failing(*target, **options):
            connection = connect(*target, **options)
            connection.set_authorizer(lambda act, *_: act in WRITES and next(writes) >= allowed)
            return connection

        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", failing)
            yield

    def restart():
        start_afresh(app, app.config["DATA_FOLDER"])

    def follower(path):
        return app.extensions["live"].get(path.removeprefix("/api")).follower

    def start(seed):
        family = FilmedFamily(seed, send, restart, failing_disk, follower)
        monkeypatch.setattr(live, "monotonic", lambda: family.seconds)
        monkeypatch.setattr(log, "time", SimpleNamespace(time=lambda: family.seconds))
        return family

    return start


@pytest.mark.parametrize(
    "seeds",
    [range(1, 3), pytest.param(range(3, 33), marks=pytest.mark.thorough)],
    ids=["a few", "many"],
)
def test_counts_and_winner_end_right_and_no_innocent_child_is_blamed(new_family, client, seeds):
    for name in NAMES:
        client.post("/api/children", json={"name": name})
    met, wins = Counter(), Counter()
    for seed in seeds:
        print(f"seed {seed}")
        family = new_family(seed)
        family.play()
        met += family.met
        wins.update(family.winners)
    tally = [one["wins"] for one in client.post(f"{family.path}/keepsakes").json["players"]]
    assert tally == [wins[seat] for seat in range(family.seats)]
    assert set(met) >= WAYS | (MISHAPS | QUESTIONS if len(seeds) > 2 else set())
