import sqlite3
from contextlib import closing

import pytest

from webui.storage.database import Database
from webui.words.problems import Problem

FIRST = (
    "CREATE TABLE racks (id INTEGER PRIMARY KEY, owner TEXT)",
    "CREATE TABLE tiles (rack REFERENCES racks ON DELETE CASCADE)",
)
REBUILT = (
    "CREATE TABLE new (id INTEGER PRIMARY KEY, name TEXT)",
    "INSERT INTO new SELECT * FROM racks",
    "DROP TABLE racks",
    "ALTER TABLE new RENAME TO racks",
)


def shouted(sql):
    sql.execute("UPDATE racks SET name = upper(name) || '!'")


@pytest.fixture
def path(tmp_path):
    with Database(tmp_path / "old.sqlite3", [FIRST]).transaction(write=True) as sql:
        sql.execute("INSERT INTO racks VALUES (1, 'fox')")
        sql.execute("INSERT INTO tiles VALUES (1)")
    return tmp_path / "old.sqlite3"


def names(database):
    with database.transaction() as sql:
        return sql.execute("SELECT name FROM racks JOIN tiles ON rack = id").fetchall()


def test_steps_run_in_order_and_once_and_keep_what_refers_to_a_table(path):
    for _opening in range(2):
        assert names(Database(path, [FIRST, REBUILT, shouted])) == [("FOX!",)]
    with pytest.raises(Problem) as refusal:
        names(Database(path, [FIRST, REBUILT]))
    assert refusal.value.code == "newer_storage"


def test_a_step_that_fails_leaves_the_file_as_it_was(path):
    before = path.read_bytes()
    with pytest.raises(Problem):
        names(Database(path, [FIRST, REBUILT, ["DROP TABLE nothing"]]))
    assert path.read_bytes() == before


def test_an_older_file_that_cannot_be_written_is_still_read(path, monkeypatch):
    connect = sqlite3.connect

    def read_only(target, **options):
        return connect(f"file:{target}?mode=ro" if target == path else target, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    database = Database(path, [FIRST, REBUILT])
    assert names(database) == [("fox",)]
    with pytest.raises(Problem) as refusal, database.transaction(write=True):
        pass
    assert refusal.value.code == "not_stored"
    with closing(connect(path)) as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (1,)


def test_a_write_asks_for_the_sync_that_macos_needs(tmp_path):
    with Database(tmp_path / "a.sqlite3", ()).transaction(write=True) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)
