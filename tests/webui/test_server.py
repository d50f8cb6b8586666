"""The limits and guards, through the real server."""

import json
from itertools import chain, repeat

import pytest

from tests.webui.forms import END, MULTIPART, PART

TABLE = b'{"table": "R1 R2 R3"}'


def post(server, path, body, headers=None):
    response, data = server.request("POST", path, body, headers)
    answer = json.loads(data)
    return response.status, answer.get("error") or answer["status"]


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        pytest.param(TABLE.ljust(65536), (200, "valid"), id="at the limit"),
        pytest.param(TABLE.ljust(65537), (413, "too_large"), id="just over"),
        pytest.param(TABLE.ljust(500_000), (413, "too_large"), id="far over"),
        pytest.param(b"[" * 60_000, (400, "bad_json"), id="deep"),
        pytest.param(b'{"table": %s}' % (b"9" * 9000), (400, "bad_json"), id="long number"),
        pytest.param(b'{"table": "%s"}' % (b"R1 " * 301), (400, "too_many_tiles"), id="tiles"),
        pytest.param(b"\xff\xfe\xff", (400, "bad_json"), id="not text"),
    ],
)
def test_json_limits(server, body, expected, chunked):
    assert post(server, "/api/check", iter([body]) if chunked else body) == expected


def test_a_chunked_upload_is_read(server):
    body = iter([PART, b"%PDF-1.7", END])
    assert post(server, "/api/read", body, MULTIPART) == (400, "not_a_picture")


def test_a_chunked_upload_stops_at_the_limit(server):
    body = chain([PART, b"\xff\xd8\xff"], repeat(b"x" * (1 << 20), 51), [END])
    assert post(server, "/api/read", body, MULTIPART) == (413, "too_large")


def test_an_announced_size_is_refused_before_it_is_sent(server):
    headers = {**MULTIPART, "Content-Length": str(60 << 20)}
    assert post(server, "/api/read", None, headers) == (413, "too_large")


@pytest.mark.parametrize("body", [b"", PART, PART + b"cut short", b"no parts at all"])
def test_a_broken_form_is_refused(server, body):
    assert post(server, "/api/read", body, MULTIPART) == (400, "missing_field")


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, (200, "valid")),
        ({"Host": "rummy.example"}, (403, "foreign_host")),
        ({"Host": "localhost.rummy.example"}, (403, "foreign_host")),
        ({"Host": ""}, (403, "foreign_host")),
        ({"Origin": "https://rummy.example"}, (403, "foreign_origin")),
        ({"Origin": "http://127.0.0.1:1"}, (403, "foreign_origin")),
        ({"Origin": "null"}, (403, "foreign_origin")),
    ],
)
def test_only_the_own_page_gets_in(server, headers, expected):
    assert post(server, "/api/check", TABLE, headers) == expected


def test_a_browser_at_a_foreign_host_gets_a_page_that_says_so(server):
    response, page = server.request("GET", "/", None, {"Host": "a b", "Accept": "text/html"})
    assert response.status == 403
    assert b"address that it printed" in page


@pytest.mark.parametrize("path", ["/", "/nothing", "/static/common/js/dom.js"])
def test_every_answer_has_a_strict_policy(server, path):
    policy = server.request("GET", path)[0].getheader("Content-Security-Policy")
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_busy_port_gets_one_line(server, rummy):
    result = rummy("serve", "--no-browser", "--port", server.port)
    assert result.exit_code == 2
    [line] = result.stderr.splitlines()
    assert f"Port {server.port} is in use" in line
