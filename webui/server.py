"""Serves the app with uvicorn."""

import errno
import socket
from collections.abc import Iterable
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from webui.i18n import _
from webui.problems import Problem

LOOPBACK = "127.0.0.1"
#: Threads. Well above the photos that may wait for a reader, so that pages never wait for them.
THREADS = 48
#: Seconds that Ctrl+C waits for requests under way.
SHUTDOWN_WAIT = 2


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """Take the port now, so that a failure is one line and the browser can be opened at once."""
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            url = f"http://{host}:{port}/"
            message = _(
                "Port {port} is in use. The referee may already be running at {url}; "
                "if not, choose another port with --port.",
                port=port,
                url=url,
            )
            raise Problem("port_in_use", message) from error
        message = _(
            "Port {port} cannot be used ({cause}). Choose another with --port.",
            port=port,
            cause=error.strerror,
        )
        raise Problem("port_refused", message) from error
    # Connections inherit this. asyncio sets it only on sockets of its own making, and without it
    # every small answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def make_server(app: Flask, **options: Any) -> uvicorn.Server:
    """A server to `run(sockets=[listen(port)])`. `options` go to `uvicorn.Config`."""

    def with_chunked_bodies(environ: Any, start_response: Any) -> Iterable[bytes]:
        # a2wsgi ends the stream where the body ends, but does not say so; Werkzeug would then
        # take a body without Content-Length for an empty one.
        environ["wsgi.input_terminated"] = True
        return app(environ, start_response)

    asgi: Any = WSGIMiddleware(with_chunked_bodies, workers=THREADS)
    config = uvicorn.Config(
        asgi,
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=SHUTDOWN_WAIT,
        **options,
    )
    return uvicorn.Server(config)
