"""No page can reach another host, and what is stored is for its owner alone."""

import re
import stat
import sys
from pathlib import Path

import pytest

import webui

PACKAGE = Path(webui.__file__).parent


def test_nothing_that_a_browser_loads_names_another_host():
    files = [path for kind in ("html", "js", "css", "svg") for path in PACKAGE.rglob(f"*.{kind}")]
    assert len(files) > 30
    for path in files:
        named = re.findall(r"""(?:https?:|wss?:|["'(])//[\w.-]+""", path.read_text("utf-8"))
        # XML namespaces are names, and are never fetched.
        assert set(named) <= {"http://www.w3.org"}, path


def test_every_route_answers_under_a_strict_policy(app, client):
    urls = app.url_map.bind("")
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods:
            path = urls.build(rule.endpoint, dict.fromkeys(rule.arguments, 1), "GET")
            response = client.get(path, headers={"Accept": "text/html"})
            policy = response.headers["Content-Security-Policy"]
            assert response.status_code < 500, path
            assert policy.startswith("default-src 'self';"), path
            assert not re.search(r"unsafe|\*|//", policy), path


@pytest.mark.parametrize("way_up", ["../", "..%2f", "%2e%2e/", "..%5c"])
def test_an_address_reaches_no_other_file(server, way_up):
    for start in ("/static/common/", "/samples/"):
        for target in ("routes.py", f"{way_up}app.py", "pyproject.toml"):
            assert server.request("GET", start + way_up + target)[0].status == 404


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a user's folder private itself")
def test_games_and_keys_are_private(phone_server):
    phone_server.pair()
    assert phone_server.request("POST", "/api/games", '{"players": ["A", "B"]}')[0].status == 201
    stored = list(phone_server.data.rglob("*"))
    assert sum(path.is_file() for path in stored) >= 3
    assert [path for path in stored if stat.S_IMODE(path.stat().st_mode) & 0o077] == []
