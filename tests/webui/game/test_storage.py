"""Games outlive the server, the disk's bad days and this release."""

import http.client
import json
import os
import random
import re
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path
from subprocess import PIPE
from zipfile import ZipFile

import pytest

from tests.webui.forms import END, MULTIPART, PART
from webui.storage.games.store import Store
from webui.storage.games.tables import VERSION

KILLS = 20
#: Runs `rummy serve` in a new process for each line of input, and pays for its imports only once.
RESTARTER = """
import os, pathlib, sys
import webui.server.app, webui.cli, webui.cli.serve, webui.server.serving
webui.server.serving.make_server(webui.server.app.create_app(pathlib.Path(sys.argv[-1]))).config.load()
while sys.stdin.readline():
    if os.fork() == 0:
        print(os.getpid(), flush=True)
        webui.cli.main()
    os.wait()
"""


class Restarted:
    """A server that is killed and started again, on one data folder."""

    def __init__(self, restarter):
        self.restarter, self.pid = restarter, None

    def start(self):
        print(file=self.restarter.stdin, flush=True)
        lines = iter(self.restarter.stdout.readline, "")
        self.pid = int(next(line for line in lines if line.strip().isdigit()))
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", next(lines))[1])

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        self.pid = None

    def request(self, method, path, body):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, 60)) as connection:
            connection.request(method, path, body)
            response = connection.getresponse()
            return response, response.read()


@pytest.fixture
def restarted(file):
    if sys.platform != "linux":
        pytest.skip("needs Linux, to fork servers")
    options = ["serve", "--no-browser", "--port", "0", "--data", file.parent]
    command = [sys.executable, "-c", RESTARTER, *options]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as restarter:
        server = Restarted(restarter)
        yield server
        if server.pid:
            server.kill()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data" / "games.sqlite3"


@pytest.mark.thorough
def test_every_acknowledged_turn_survives_a_kill(restarted, new_game, file):
    rng, server = random.Random(1), restarted
    server.start()
    game = new_game(server, rules="classic", racks=[14, 14], opened=[True, True])
    groups = [f"R{number} B{number} K{number}" for number in range(1, 14)] * 2
    acknowledged = []

    def keep_drawing():
        with suppress(OSError, http.client.HTTPException):
            for _ in range(30):
                acknowledged.append(game.turn(draw=True)["game"])

    for kill in range(1, KILLS + 1):
        game.post("corrections", action="recount", seat=game.get()["to_play"], tiles=14)
        game.post("corrections", action="recount_pile", tiles=40)
        acknowledged.append(game.turn(" | ".join(groups[:kill]))["game"])
        with ThreadPoolExecutor(1) as pool:
            drawing = pool.submit(keep_drawing)
            time.sleep(rng.uniform(0, 0.04))
            server.kill()
            drawing.result()
        server.start()
        # The turn that was on its way may have been stored without its answer arriving.
        now, last = game.get(), acknowledged[-1]
        assert now == last or (now["turn"], now["pile"]) == (last["turn"] + 1, last["pile"] - 1)

    history = game.get("/history")["history"]
    assert all(state["last"] in history for state in acknowledged)
    with closing(sqlite3.connect(file)) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def assert_refused_and_whole(game):
    before = game.get()
    refusal = game.turn("R1 R2 R3 | B1 B2 B3", expect=507)
    assert refusal["error"] == "not_stored"
    assert "full or read-only" in refusal["message"]
    game.post("undo", expect=507)
    assert game.get() == before


def test_a_full_disk_loses_no_turn_and_stops_no_check_or_hint(start_server, new_game, samples):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux, to stop another process's files from growing")
    server = start_server()
    game = new_game(server)
    game.turn("R1 R2 R3")
    game.send("POST", "/api/children", {"name": "Ana"})
    _soft, hard = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    # Room for the start of the journal only, and none at all.
    for room in (6000, 0):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, hard))
        assert_refused_and_whole(game)

    position = {"table": "R1 R2 R3", "rack": "R4", "player": "Ana"}
    assert game.send("POST", "/api/hints", position)[1]["simplest"]["tile"] == "R4"
    photo = samples["first-sets.jpg"]["path"].read_bytes().ljust(2_000_000, b"\0")
    assert server.request("POST", "/api/read", PART + photo + END, MULTIPART)[0].status == 200

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (hard, hard))
    assert game.turn("R1 R2 R3 | B1 B2 B3")["game"]["turn"] == 2


def test_a_read_only_disk(new_game, file):
    game = new_game()
    game.turn("R1 R2 R3")
    # Permissions do not stop root. SQLite also only reads a file whose write version is over 2.
    whole = file.read_bytes()
    file.write_bytes(whole[:18] + b"\3" + whole[19:])
    file.chmod(0o400)
    assert_refused_and_whole(game)
    file.chmod(0o600)
    file.write_bytes(whole)
    assert game.turn("R1 R2 R3 | B1 B2 B3")["game"]["turn"] == 2


def test_a_folder_that_cannot_be_made(client, file):
    file.parent.write_text("in the way")
    assert client.post("/api/games", json={"players": ["Ana", "Ben"]}).status_code == 507


def test_a_damaged_file_is_named_and_left_alone(client, file):
    file.parent.mkdir()
    file.write_bytes(b"not a database" * 100)
    refusal = client.post("/api/games", json={"players": ["Ana", "Ben"]}).json
    assert (refusal["error"], str(file) in refusal["message"]) == ("damaged_storage", True)
    assert file.read_bytes() == b"not a database" * 100


def test_a_newer_file_is_left_alone(new_game, file):
    game = new_game()
    with closing(sqlite3.connect(file)) as sql:
        sql.execute(f"PRAGMA user_version = {VERSION + 1}")
    newer = file.read_bytes()
    assert game.turn(draw=True, expect=409)["error"] == "newer_storage"
    assert file.read_bytes() == newer


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_games_are_private(new_game, file):
    new_game()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file.parent, file)] == [0o700, 0o600]


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_game_from_every_version_goes_on(client, file, version):
    file.parent.mkdir()
    shutil.copy(Path(__file__).with_name(f"games-{version}.sqlite3"), file)
    (game,) = client.get("/api/games").json["games"]
    path = f"/api/games/{game['id']}"
    assert game["players"] == [
        {"name": "Ana", "tiles": 5, "opened": True, "picture": "owl"},
        {"name": "Zoë", "tiles": 4, "opened": True, "picture": "cat"},
    ]
    assert game["options"] == {"rules": "kids", "house": ["wrap"], "inks": "RBYK"}
    assert game["area"] == [[0, 0], [1, 0], [1, 0.5], [0, 0.5]]
    assert (game["table"], game["pile"], game["to_play"]) == ("R9 R10 R1 | B1 B2", 0, 1)
    history = client.get(f"{path}/history").json["history"]
    assert len({entry["kind"] for entry in history}) == 7
    first = client.get(f"{path}/history/1").json
    assert "House rule" in first["notes"][0]
    assert first["after"]["sets"][0]["tiles"][0]["outline"] == [[1, 1], [9, 1], [9, 12], [1, 12]]
    assert client.get(first["after"]["preview"]["url"]).data.startswith(b"\xff\xd8")
    turn = client.post(f"{path}/turns", json={"table": "R9 R10 R1 | B1 B2 B3 | K7"}).json
    assert (turn["status"], turn["ignored"]) == ("valid", ["K7"])


def test_a_refused_move_and_an_open_question_of_version_2(client, file):
    file.parent.mkdir()
    shutil.copy(Path(__file__).with_name("games-2.sqlite3"), file)
    (game,) = client.get("/api/games").json["games"]
    assert (game["refusal"]["seat"], game["refusal"]["verdict"]["reason"]) == (1, "gap")
    assert game["question"]["message"] == "Tap the tiles that Zoë played"
    assert client.get(game["refusal"]["after"]["preview"]["url"]).status_code == 200


@pytest.mark.parametrize(("version", "tiles_mapped"), [(3, None), (4, 8)])
def test_a_cameras_log_and_map(client, file, version, tiles_mapped):
    file.parent.mkdir()
    shutil.copy(Path(__file__).with_name(f"games-{version}.sqlite3"), file)
    (game,) = client.get("/api/games").json["games"]
    saved = ZipFile(BytesIO(client.get(f"/api/games/{game['id']}/live/recording").data))
    kinds = [line["kind"] for line in json.loads(saved.read("game.json"))["log"]]
    assert kinds[:7] == ["told", "table", "pile", "gap", "counted", "pile", "answer"]
    stored = (store := Store(file.parent)).log(store.load(game["id"]))
    assert (stored.map and len(stored.map.places)) == tiles_mapped
