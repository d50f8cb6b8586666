"""Serves the app with uvicorn."""

import asyncio
import errno
import socket
from http import HTTPStatus
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from webui.server.stream import Streams
from webui.server.uploads import with_whole_bodies
from webui.words.i18n import _
from webui.words.problems import Problem

LOOPBACK = "127.0.0.1"
#: Threads. Well above the photos that may wait for a reader, so that pages never wait for them.
THREADS = 48
#: Seconds that Ctrl+C waits for requests under way.
SHUTDOWN_WAIT = 2


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """Take the port now, so that a failure is one line and the browser can be opened at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Looked up apart, because create_server hides that a name was the cause.
        address = socket.getaddrinfo(host, None, family)[0][4][0]
        listener = socket.create_server((address, port), family=family)
    except (OSError, OverflowError, UnicodeError) as error:
        raise _listen_problem(error, host, port) from error
    # Connections inherit this. asyncio sets it only on sockets of its own making, and without it
    # every small answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _listen_problem(error: Exception, host: str, port: int) -> Problem:
    number = getattr(error, "errno", None)
    if isinstance(error, socket.gaierror | UnicodeError) or number == errno.EADDRNOTAVAIL:
        return Problem("bad_host", _("{host} is not an address of this computer.", host=host))
    if number == errno.EADDRINUSE:
        message = _(
            "Port {port} is in use. The referee may already be running at {url}; "
            "if not, choose another port with --port.",
            port=port,
            url=f"http://{authority(host, port)}/",
        )
        return Problem("port_in_use", message, HTTPStatus.CONFLICT)
    message = _(
        "Port {port} cannot be used ({cause}). Choose another with --port.",
        port=port,
        cause=getattr(error, "strerror", error),
    )
    return Problem("port_refused", message, HTTPStatus.CONFLICT)


def authority(host: str, port: int) -> str:
    """A host and a port as a URL writes them."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class Server(uvicorn.Server):
    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' own choice, the proactor loop, stops listening for good when a client resets
        # its connection while it is being accepted: github.com/python/cpython/issues/93821
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))
        # Older uvicorns leave them open when told to exit while they are starting.
        for listener in sockets or ():
            listener.close()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        assert isinstance(self.config.app, Streams)
        self.config.app.close()  # or it would wait for them
        await super().shutdown(sockets)


def make_server(app: Flask, **options: Any) -> Server:
    """A server to `run(sockets=[listen(port)])`. `options` go to `uvicorn.Config`."""
    wsgi: Any = app
    # With an endless queue, a thread never waits for a phone to take its answer.
    threaded: Any = WSGIMiddleware(wsgi, workers=THREADS, send_queue_size=0)
    config = uvicorn.Config(
        Streams(app, with_whole_bodies(app, threaded)),
        interface="asgi3",
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=SHUTDOWN_WAIT,
        **options,
    )
    return Server(config)
