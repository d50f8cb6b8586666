"""Who gets in by the phones' port, through the real server."""

import json
import signal
import socket
import ssl
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

TABLE = b'{"table": "R1 R2 R3"}'


def outcome(answer):
    response, data = answer
    return response.status, json.loads(data).get("error")


def state(server, method="GET", path="", body=None):
    return json.loads(server.request(method, f"/api/phone{path}", body)[1])


def connected(server):
    trust = ssl.create_default_context(cafile=server.data / "phone" / "certificate.pem")
    plain = socket.create_connection(("127.0.0.1", urlsplit(server.link).port))
    return trust.wrap_socket(plain, server_hostname="127.0.0.1")


def test_every_route_refuses_an_unpaired_device(app, phone_server):
    urls = app.url_map.bind("")
    walked = [("GET", "/nothing"), ("GET", "/static/common/js/dom.js"), ("POST", "/pair/x")]
    for rule in app.url_map.iter_rules():
        for method in rule.methods if rule.endpoint != "phone.pair" else ():
            values = {name: "live/table" if name == "where" else 1 for name in rule.arguments}
            walked.append((method, urls.build(rule.endpoint, values, method)))
    assert {("POST", "/api/read"), ("PUT", "/api/phone"), ("GET", "/")} <= set(walked)
    with closing(HTTPConnection("127.0.0.1")) as connection:
        connection.sock = connected(phone_server)  # one handshake for them all
        for method, path in walked:
            connection.request(method, path)
            response = connection.getresponse()
            data = response.read()
            assert response.status == 403, (method, path)
            assert method == "HEAD" or json.loads(data)["error"] == "not_paired"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "localhost"},
        {"X-Forwarded-Proto": "http", "X-Forwarded-For": "127.0.0.1"},
        {"Cookie": "__Host-rummy-device="},
        {"Cookie": "__Host-rummy-device=\xe9\xff"},
    ],
)
def test_no_header_stands_in_for_pairing(phone_server, headers):
    assert outcome(phone_server.phone_request("GET", "/", None, headers)) == (403, "not_paired")


def test_the_link_is_exchanged_for_a_cookie(phone_server):
    path = urlsplit(phone_server.link).path
    response, _ = phone_server.phone_request("GET", path)
    assert response.status == 303
    cookie, *attributes = response.getheader("Set-Cookie").split("; ")
    assert {"Secure", "HttpOnly", "SameSite=Lax", "Path=/"} <= set(attributes)
    secret = cookie.partition("=")[2]
    assert secret not in path + (phone_server.data / "phone" / "devices.json").read_text()
    answer = phone_server.phone_request("POST", "/api/check", TABLE, {"Cookie": cookie})
    assert outcome(answer) == (200, None)
    assert phone_server.request("GET", path)[0].status == 404


def test_a_paired_phone_neither_manages_phones_nor_serves_other_sites(phone_server):
    paired = phone_server.pair()
    for method, path in [("GET", ""), ("PUT", ""), ("DELETE", ""), ("DELETE", "/devices/1")]:
        answer = phone_server.phone_request(method, f"/api/phone{path}", None, paired)
        assert outcome(answer) == (403, "computer_only")
    foreign = paired | {"Origin": "https://rummy.example"}
    answer = phone_server.phone_request("POST", "/api/check", TABLE, foreign)
    assert outcome(answer) == (403, "foreign_origin")


def test_idle_connections_delay_nobody(phone_server):
    paired, address = phone_server.pair(), ("127.0.0.1", urlsplit(phone_server.link).port)
    with (
        socket.create_connection(address),
        socket.create_connection(address) as half_greeted,
        connected(phone_server) as slow,
    ):
        half_greeted.sendall(b"\x16\x03\x01")
        slow.sendall(b"GET / HTTP/1.1\r\n")
        answer = phone_server.phone_request("POST", "/api/check", TABLE, paired)
        assert outcome(answer) == (200, None)
        # Had the server waited for them, it would have given up on them by now.
        half_greeted.setblocking(False)
        with pytest.raises(BlockingIOError):
            half_greeted.recv(1)
        slow.sendall(b"Host: localhost\r\n\r\n")
        assert slow.recv(12) == b"HTTP/1.1 403"


def test_pairing_lasts_until_unpairing_and_ctrl_c_ends_it_cleanly(start_server, capfd):
    first = start_server("--phone")
    kept, dropped = first.pair(), first.pair()
    certificate = (first.data / "phone" / "certificate.pem").read_bytes()
    first.stop()

    server = start_server("--phone")
    assert (server.data / "phone" / "certificate.pem").read_bytes() == certificate
    assert server.phone_request("GET", "/", None, dropped)[0].status == 200
    assert outcome(server.phone_request("GET", urlsplit(first.link).path)) == (403, "wrong_link")

    after = state(server, "DELETE", f"/devices/{state(server)['devices'][1]['id']}")
    assert len(after["devices"]) == 1
    assert outcome(server.phone_request("GET", "/", None, dropped)) == (403, "not_paired")
    answer = server.phone_request("GET", urlsplit(server.link).path, None, dropped)
    assert outcome(answer) == (403, "wrong_link")

    guesses = [server.phone_request("GET", f"/pair/{n}")[0] for n in range(8)]
    slowed = [response for response in guesses if response.status == 429]
    assert int(slowed[0].getheader("Retry-After")) >= 1
    assert server.phone_request("GET", "/", None, kept)[0].status == 200
    assert server.phone_request("GET", "/pair/bookmarked", None, kept)[0].status == 303

    if sys.platform != "win32":
        with connected(server), connected(server) as uploading:
            head = f"Host: x\r\nCookie: {kept['Cookie']}\r\nContent-Length: 9\r\n"
            uploading.sendall(f"POST /api/check HTTP/1.1\r\n{head}\r\n{{".encode())
            server.phone_request("GET", "/")
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
    assert capfd.readouterr().err == ""
