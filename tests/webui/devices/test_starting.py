"""Starting with a double click, starting twice, stopping, and the next evening."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import closing

import pytest
from PIL import Image
from playwright.sync_api import expect

from webui.server.phones.port import PhonePort
from webui.server.shortcut import make_shortcut
from webui.words.problems import Problem

posix = pytest.mark.skipif(sys.platform == "win32", reason="stands in with shell scripts")
AWKWARD = 'mi niña\'s 100% "$HOME" `game` \\ & co'
ECHO = [sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))", AWKWARD]


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A home folder whose own programs stand in for the system's."""
    home = tmp_path / "home"
    for folder in ("Desktop", "bin"):
        (home / folder).mkdir(parents=True)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", str(home / "bin"), prepend=os.pathsep)
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR"):
        monkeypatch.delenv(name, raising=False)
    return home


def stand_in(home, name, script):
    (home / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
    (home / "bin" / name).chmod(0o755)


@posix
def test_a_linux_desktop_starts_the_shortcut_with_every_letter(home):
    if shutil.which("gio") is None:
        pytest.skip("needs GLib's gio, which starts a shortcut as a desktop does")
    make_shortcut(ECHO, home, "linux")
    [shortcut] = (home / "Desktop").iterdir()
    assert json.loads(subprocess.check_output(["gio", "launch", shortcut])) == [AWKWARD]
    Image.open(shortcut.read_text().split("Icon=")[1].splitlines()[0]).verify()
    assert (home / ".local/share/applications" / shortcut.name).exists()


@posix
def test_the_mac_shortcut_works_even_if_it_gets_no_icon(home):
    stand_in(home, "osascript", "exit 1")
    make_shortcut(ECHO, home, "darwin")
    output = subprocess.check_output([home / "Desktop" / "Rummy Referee.command"])
    assert json.loads(output) == [AWKWARD]


@posix
def test_windows_gets_its_paths_as_values_and_an_icon(home):
    stand_in(home, "powershell", 'printf "%s\\n" "$RUMMY_ARGUMENTS" "$RUMMY_ICON" "$4" > ~/told')
    make_shortcut(["C:\\python.exe", "C:\\Zoë's $games\\run.py", "serve"], home, "win32")
    arguments, icon, script = (home / "told").read_text().splitlines()
    assert arguments == '"C:\\Zoë\'s $games\\run.py" serve'
    assert (Image.open(icon).format, "Zoë" in script) == ("ICO", False)
    stand_in(home, "powershell", "exit 1")
    with pytest.raises(Problem, match="could not be made"):
        make_shortcut(ECHO, home, "win32")


def test_a_second_start_opens_the_running_page(server, rummy, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    result = rummy("serve", "--port", server.port, "--data", server.data)
    assert (result.exit_code, opened) == (0, [f"{server.url}/"])
    assert "already running" in result.stdout


def test_the_firewall_advice_holds_on_a_network_that_windows_calls_public(client):
    assert "allow public networks too" in client.get("/phone").text


def test_a_phone_can_neither_stop_it_nor_write_on_the_desktop(phone_server):
    paired = phone_server.pair()
    for method, path in [("POST", "/stop"), ("PUT", "/api/computer/shortcut")]:
        assert phone_server.phone_request(method, path, None, paired)[0].status == 403
    assert phone_server.request("POST", "/stop", None, {"Origin": "null"})[0].status == 403
    assert phone_server.request("GET", "/stop")[0].status == 302


@posix
@pytest.mark.thorough
def test_the_shortcut_starts_the_next_evening(home, new_page, axe, browser):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    stand_in(home, "browser", "exit 0")
    start = [sys.executable, "-m", "webui", "serve", "--port", str(port), "--host", "127.0.0.1"]
    variables = os.environ | {"BROWSER": "browser", "PYTHONPATH": os.pathsep.join(sys.path)}
    page = new_page(f"http://127.0.0.1:{port}")
    for evening in ("first", "second"):
        with subprocess.Popen(start, env=variables, stdout=subprocess.PIPE) as process:
            try:
                process.stdout.readline()
                page.goto("/")
                page.get_by_role("button", name="For grown-ups").press("Enter")
                if evening == "first":
                    assert axe(page) == []
                    page.get_by_role("button", name="Put on the desktop").click()
                    expect(page.get_by_role("dialog")).to_contain_text("double-click")
                page.get_by_role("button", name="Stop the referee").click()
                expect(page.locator("main")).to_contain_text("has stopped")
                assert (process.stdout.read(), process.wait()) == (b"", 0)
            finally:
                if process.poll() is None:
                    page.request.post("/stop")
        start = ["gio", "launch", home / "Desktop" / "rummy-referee.desktop"]


@pytest.fixture
def evening(app, monkeypatch):
    """Starts the phones' port as `rummy serve` does, on a computer with these addresses."""
    monkeypatch.setattr("webui.server.phones.port.RETRY_SECONDS", 0.01)

    def start(addresses):
        monkeypatch.setattr("webui.server.phones.port.lan_addresses", addresses.copy)
        port = PhonePort(app, 0)
        port.reopen()
        return closing(port)

    return start


def test_a_paired_phone_gets_back_in_until_phones_are_shut_out(evening):
    with evening(["127.0.0.1"]) as port:
        port.open()
    with evening(["127.0.0.1"]) as port:
        assert port.address is None  # nobody was paired
        port.open()
        cookie = port.devices.add("iPad")
    with evening(["localhost", "127.0.0.1"]) as port:
        assert (port.address, port.devices.knows(cookie)) == ("127.0.0.1", True)
        port.shut_out()
    with evening(["127.0.0.1"]) as port:
        assert port.address is None
        port.open()
    with evening(["127.0.0.1"]) as port:
        assert port.address


def test_it_waits_for_the_home_network_and_opens_on_no_other(evening):
    with evening(["127.0.0.1"]) as port:
        port.open()
        port.devices.add("iPad")
    with evening(addresses := ["localhost"]) as port:
        assert port.address is None
        addresses.append("127.0.0.1")
        assert port._settled.wait(60)
        assert port.address == "127.0.0.1"


def test_the_same_address_behind_another_router_lets_nobody_in(evening, app, monkeypatch):
    with evening(["127.0.0.1"]) as port:
        port.open()
        port.devices.add("iPad")
    for router, is_home in ({"the café's"}, False), (set(), False), ({"ours"}, True):
        stored = '{"format": 1, "routers": ["ours"]}'  # the sample of that version
        (app.config["DATA_FOLDER"] / "phone/network.json").write_text(stored, encoding="utf-8")
        monkeypatch.setattr("webui.server.phones.network.routers_at", lambda _at, r=router: r)
        with evening(["127.0.0.1"]) as port:
            assert bool(port.address) == is_home


def test_the_home_screen_has_an_icon_and_keeps_the_browsers_pairing(client):
    assert 'manifest.json" crossorigin="use-credentials"' in client.get("/").text
    manifest = client.get("/static/common/manifest.json").json
    assert manifest["display"] == "browser"
    assert client.get(f"/static/common/{manifest['icons'][0]['src']}").mimetype == "image/png"
