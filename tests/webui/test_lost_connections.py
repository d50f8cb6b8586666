"""Clients that stall or vanish, and the systems' own pitfalls, through the real server."""

import asyncio
import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import cv2
import pytest

from tests.webui.forms import END, MULTIPART, PART
from webui.server.app import create_app
from webui.server.serving import THREADS, make_server


def stalled(port, path="/api/area/preview"):
    """An upload of which the rest never comes."""
    connection = socket.create_connection(("127.0.0.1", port), 60)
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000\r\n"
    connection.sendall(f"{head}Content-Type: {MULTIPART['Content-Type']}\r\n\r\n".encode() + PART)
    return connection


def test_stalled_uploads_hold_no_reader_and_no_thread(server, samples):
    body = PART + samples["first-sets.jpg"]["path"].read_bytes() + END
    with ExitStack() as stack:
        uploads = [stack.enter_context(stalled(server.port)) for _ in range(THREADS + 2)]
        assert server.request("POST", "/api/read", body, MULTIPART)[0].status == 200
        # Had the reading waited for them, they would have timed out by now.
        uploads[0].setblocking(False)
        with pytest.raises(BlockingIOError):
            uploads[0].recv(1)


def test_a_stalled_upload_times_out_and_says_why(app, serve, monkeypatch):
    monkeypatch.setattr("webui.server.uploads.STALL_SECONDS", 0.01)
    with stalled(serve(app)) as upload:
        response = HTTPResponse(upload)
        response.begin()
        assert (response.status, json.load(response)["error"]) == (408, "upload_stalled")
        assert upload.recv(1) == b""


def test_an_answer_that_nobody_takes_holds_no_thread(tmp_path, serve, monkeypatch):
    monkeypatch.setattr("webui.server.serving.THREADS", 1)
    app = create_app(tmp_path)
    app.add_url_rule("/large", view_func=lambda: (bytes(1 << 20) for _ in range(40)))
    port = serve(app)
    with closing(HTTPConnection("127.0.0.1", port, 60)) as asleep:
        asleep.request("GET", "/large")
        with asleep.getresponse(), closing(HTTPConnection("127.0.0.1", port, 60)) as other:
            other.request("GET", "/static/common/logo.svg")
            assert other.getresponse().status == 200


def test_windows_gets_the_loop_that_survives_a_reset(app, monkeypatch):
    loops = []

    async def note_loop(_sockets):
        loops.append(asyncio.get_running_loop())

    server = make_server(app)
    monkeypatch.setattr(server, "serve", note_loop)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(asyncio, "ProactorEventLoop", pytest.fail, raising=False)
        windows.setattr(asyncio.events, "new_event_loop", pytest.fail)
        # A thread of its own, as the browser tests leave a loop running in this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(server.run).result()
    assert [type(loop) for loop in loops] == [asyncio.SelectorEventLoop]


def test_windows_opens_a_camera_with_directshow(rummy, monkeypatch):
    asked, real = [], cv2.VideoCapture
    monkeypatch.setattr(cv2, "VideoCapture", lambda *how: asked.append(how) or real())
    rummy("watch", "97")  # loads what cannot be loaded under a false name
    monkeypatch.setattr(sys, "platform", "win32")
    rummy("watch", "97")
    assert asked[-1] == (97, cv2.CAP_DSHOW)
