import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

SETTINGS = "import('/static/common/js/settings.js').then((module) => module.settings())"
DEFAULTS = {"rules": "kids", "tiles": "", "inks": "RBGY", "house": []}


def settings(client):
    return client.get("/api/household").json["settings"]


def test_the_settings_are_stored_and_change_no_other_route(client):
    assert settings(client) == DEFAULTS
    client.put("/api/household", json={"rules": "Classic", "house": "wrap"})
    assert settings(client) == DEFAULTS | {"rules": "classic", "inks": "RBYK", "house": ["wrap"]}
    assert client.post("/api/check", json={"table": "R12 R13 R1"}).json["reason"] == "not_in_box"

    refusal = client.put("/api/household", json={"tiles": "nobody's"})
    assert (refusal.status_code, refusal.json["error"]) == (400, "unknown_tiles")
    assert settings(client)["rules"] == "classic"


def test_what_a_browser_kept_is_taken_until_someone_has_chosen(client):
    assert not client.post("/api/household/kept", json=DEFAULTS).json["chosen"]
    client.post("/api/household/kept", json={"house": ["wrap"]})
    client.post("/api/household/kept", json={"rules": "classic"})
    assert settings(client) == DEFAULTS | {"house": ["wrap"]}
    client.put("/api/household", json={})
    client.post("/api/household/kept", json={"house": ["wrap"]})
    assert settings(client) == DEFAULTS


def test_version_1_opens_and_outlives_its_learned_box(app, client):
    app.config["DATA_FOLDER"].mkdir()
    with closing(sqlite3.connect(app.config["DATA_FOLDER"] / "household.sqlite3")) as sql:
        sql.executescript(Path(__file__).with_name("household-1.sql").read_text(encoding="utf-8"))
    assert settings(client) == {"rules": "kids", "tiles": "", "inks": "RBYK", "house": ["wrap"]}


def test_a_damaged_file_stops_no_page_and_is_named(app, client):
    app.config["DATA_FOLDER"].mkdir()
    (app.config["DATA_FOLDER"] / "household.sqlite3").write_bytes(b"no database" * 50)
    assert client.get("/").status_code == 200
    assert "household.sqlite3 is damaged" in client.put("/api/household", json={}).json["message"]


def keeping(page, text):
    page.evaluate("(text) => localStorage.setItem('rummy.settings.1', text)", text)
    page.reload()
    page.wait_for_function("() => !localStorage['rummy.settings.1']")
    return page.evaluate(SETTINGS)


@pytest.mark.thorough
def test_a_laptop_and_a_phone_agree(new_page, phone_server):
    laptop = new_page(phone_server.url)
    phone = new_page(phone_server.phone_url, ignore_https_errors=True)
    laptop.goto("/learn/rules")
    phone.goto(phone_server.link)
    phone.goto("/learn/rules")
    assert keeping(laptop, '{"rules": "gone", "inks": 3, "house": ["gone"]}') == DEFAULTS
    assert keeping(phone, '{"rules": "classic"}')["rules"] == "classic"
    version_1 = '{"rules": "kids-small", "inks": "RBYK", "house": ["wrap"]}'
    theirs = {"rules": "kids-small", "tiles": "", "inks": "RBYK", "house": ["wrap"]}
    assert keeping(laptop, version_1) == theirs

    wrap = phone.locator("[data-house=wrap]").first
    expect(wrap).to_be_visible()
    laptop.get_by_role("button", name="For grown-ups").press("Enter")
    laptop.get_by_role("checkbox", name="1 may follow").uncheck()
    expect(wrap).to_be_hidden()
    assert phone.evaluate(SETTINGS) == theirs | {"house": []}
