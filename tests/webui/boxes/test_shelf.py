"""Stored boxes, and the option that names one."""

import errno
import json
import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from webui.storage.boxes import Label, Shelf
from webui.words.problems import Problem


@pytest.fixture
def shelf(oma, tmp_path):
    return Shelf(tmp_path / "data")


def test_format_1_loads(shelf):
    assert shelf.labels() == [Label("Oma", "RBYK", 13)]
    assert [str(one.tile) for one in shelf.box(" OMA ").examples] == ["R1", "B7", "Y10", "K13"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({}, "not_in_box"),
        ({"tiles": ""}, "not_in_box"),
        ({"tiles": "oma"}, None),
        ({"tiles": "oma", "inks": "RBGY"}, "not_in_box"),
        ({"tiles": "oma", "table": "K9 K10 K11"}, "not_in_box"),
        ({"tiles": "oma", "table": "K9 K10 K11", "rules": "classic"}, None),
    ],
)
def test_a_box_brings_its_inks_and_leaves_the_rules(oma, client, rummy, options, reason):
    fields = {"table": "K8 K9 K10", **options}
    assert client.post("/api/check", json=fields).json["reason"] == reason
    line = rummy("check", "--batch", "-", input=json.dumps(fields))
    assert json.loads(line.stdout)["reason"] == reason
    table = fields.pop("table")
    typed = rummy("check", "--json", table, *(f"--{name}={v}" for name, v in fields.items()))
    assert json.loads(typed.stdout)["reason"] == reason


@pytest.mark.parametrize("command", ["check R1", "read a.jpg", "hint --batch -"])
def test_an_unknown_name_lists_the_known_ones(oma, rummy, command):
    result = rummy(*command.split(), "--tiles", "Opa", input='{"table": "", "rack": "R1"}')
    assert "Use one of: Oma." in result.output
    assert result.exit_code == 2


@pytest.mark.parametrize("name", ["..", "../../out", "C:\\box", "NUL", "<b>{x}%s", "é" * 40, "🎲"])
def test_any_name_is_stored_privately_inside_the_folder(shelf, tmp_path, name):
    other = Shelf(tmp_path / "new")
    other.store(name, shelf.box("Oma"))
    assert other.label(name).name == name
    [file] = [path for path in tmp_path.rglob("*.*") if "data" not in path.parts]
    assert file.parent == tmp_path / "new" / "boxes"
    if sys.platform != "win32":
        assert [stat.S_IMODE(p.stat().st_mode) for p in (file, file.parent)] == [0o600, 0o700]


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "a\0b", "\x1b[2J", "\ud800"])
def test_a_bad_name_is_refused(shelf, name):
    with pytest.raises(Problem, match="1 to 40"):
        shelf.store(name, shelf.box("Oma"))


def test_an_accent_is_one_however_it_was_typed(shelf):
    shelf.store("Zoe\u0308", shelf.box("Oma"))
    assert shelf.label("zoë").name == "Zoë"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "Expecting value"),
        (lambda data: b"[]\n", "not a learned box"),
        (lambda data: data[:-50], "Unterminated"),
        (lambda data: data.replace(b'"format": 1', b'"format": 2'), "newer"),
    ],
)
def test_a_damaged_box_says_so_and_can_be_deleted(oma, client, rummy, damage, cause):
    oma.write_bytes(damage(oma.read_bytes()))
    answer = json.loads(rummy("read", "--json", "--tiles", "Oma", "a.jpg").stdout)
    assert answer["error"] == "damaged_tiles"
    assert cause in answer["message"]
    assert client.get("/api/boxes").status_code == client.get("/tiles").status_code == 200
    assert client.delete("/api/boxes?name=Oma").json == {"boxes": []}


def test_a_full_disk_loses_nothing(oma, client, monkeypatch):
    def full(_handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = oma.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    response = client.delete("/api/boxes/corrections?name=Oma")
    assert (response.status_code, response.json["error"]) == (507, "not_stored")
    assert [path.read_bytes() for path in oma.parent.iterdir()] == [before]


def test_changes_at_the_same_time_are_all_kept(shelf):
    def one_more(box):
        return replace(box, corrections=(*box.corrections, box.examples[0]))

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(shelf.change, ["Oma"] * 8, [one_more] * 8))
    assert len(shelf.box("Oma").corrections) == 8


def test_a_refused_browser_is_not_told_the_names(oma, client):
    page = {"Accept": "text/html"}
    assert "Oma" in client.get("/nothing", headers=page).text
    for base in ("http://rummy.example", "https://localhost"):
        response = client.get("/", base, headers=page)
        assert (response.status_code, response.mimetype) == (403, "text/html")
        assert "Oma" not in response.text
