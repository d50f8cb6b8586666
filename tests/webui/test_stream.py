"""The stream through which the server tells pages of changes."""

import http.client
import json
from contextlib import ExitStack, closing

from tests.conftest import TIMEOUT_S
from webui.server.serving import THREADS


def listen(stack, port, topic):
    connection = http.client.HTTPConnection("127.0.0.1", port, TIMEOUT_S)
    stack.enter_context(closing(connection)).request("GET", f"/api/changes?of={topic}")
    events = filter(None, (line.strip().decode() for line in connection.getresponse()))
    assert next(events) == "data: ready"
    return events


def test_more_screens_than_threads_hear_of_their_own_game_alone(server):
    players = json.dumps({"players": ["Ana", "Ben"]})
    ours, theirs = (json.loads(server.request("POST", "/api/games", players)[1]) for _ in "12")
    path = f"/api/games/{ours['id']}"
    with ExitStack() as stack:
        screens = [listen(stack, server.port, path) for _ in range(THREADS + 5)]
        for game in theirs, ours:
            server.request("POST", f"/api/games/{game['id']}/turns", '{"draw": true}')
        assert {next(screen) for screen in screens} == {f"data: {path}"}


def test_a_page_that_listens_holds_a_pause(app, client, serve):
    with ExitStack() as stack:
        listen(stack, serve(app), "/api/live/table/pause")
        assert client.post("/api/live/table", json={"device": "a"}).json["activity"] == "paused"


def test_the_guards_hold_for_the_stream(server):
    response, body = server.request("GET", "/api/changes", None, {"Origin": "http://other.test"})
    assert (response.status, json.loads(body)["error"]) == (403, "foreign_origin")
