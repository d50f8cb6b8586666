"""Opening and closing the phones' port. Everything here stays on loopback."""

import asyncio
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest
import uvicorn

from tests.webui.test_examples import assert_examples_hold
from webui.server.phones.port import PhonePort
from webui.server.serving import Server


@pytest.fixture
def networks(app, monkeypatch):
    """The addresses that a port without a host finds, which a test may change."""
    found = ["127.0.0.1"]
    monkeypatch.setattr("webui.server.phones.port.lan_addresses", found.copy)
    with closing(PhonePort(app, 0)):
        yield found


def test_the_documented_examples(networks, rummy, client):
    assert_examples_hold("phones.md", rummy, client)


def test_closing_frees_the_port_and_voids_the_link(networks, client):
    link = client.put("/api/phone").json["link"]
    assert client.put("/api/phone").json["link"] == link
    client.delete("/api/phone")
    socket.create_server(("127.0.0.1", urlsplit(link).port)).close()
    assert urlsplit(client.put("/api/phone").json["link"]).path != urlsplit(link).path


def test_a_port_that_is_closed_before_it_has_started_is_freed(networks, client, monkeypatch):
    async def late(server, sockets):
        while not server.should_exit:
            await asyncio.sleep(0.01)
        await uvicorn.Server.startup(server, sockets)

    monkeypatch.setattr(Server, "startup", late)
    link = client.put("/api/phone").json["link"]
    client.delete("/api/phone")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(link).port)).close()


def test_a_move_to_another_network_shows_no_stale_code(networks, client):
    client.put("/api/phone")
    networks.clear()
    assert client.get("/api/phone").json["qr"] is None
    assert client.put("/api/phone").json["error"] == "no_network"
    networks.append("localhost")
    assert client.put("/api/phone").json["link"].startswith("https://localhost:")


def test_phones_get_the_next_port_and_a_busy_one_gets_one_line(rummy):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = rummy("serve", "--no-browser", "--phone", "--host=127.0.0.1", "--port", port - 1)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    # Something else may happen to hold the port before it.
    assert line.startswith((f"Port {port}, for phones, is in use", f"Port {port - 1} is in use"))


def test_a_host_that_is_no_name_gets_one_line(rummy):
    result = rummy("serve", "--no-browser", "--port", 0, "--phone", "--host", "a..b")
    assert (result.exit_code, result.stderr) == (2, "a..b is not an address of this computer.\n")
