"""Takes in a request's whole body before the app sees the request.

Waiting is done on the event loop, so a phone that loses its Wi-Fi in mid-upload holds no thread,
reader or lock.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from flask import Flask, request
from werkzeug.http import parse_cookie

from webui.server.guards import DEVICE_COOKIE, is_paired
from webui.words.i18n import _
from webui.words.problems import Problem

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Asgi = Callable[[Message, Receive, Send], Awaitable[None]]

#: Seconds without a byte after which an upload is given up. Slow Wi-Fi still sends something.
STALL_SECONDS = 30.0
_STALLED = "rummy.stalled"


def refuse_stalled() -> None:
    if request.environ.get("asgi.scope", {}).get(_STALLED):
        message = _("The upload stopped halfway. Check the Wi-Fi, and try again.")
        raise Problem("upload_stalled", message, HTTPStatus.REQUEST_TIMEOUT)


def with_whole_bodies(app: Flask, inner: Asgi) -> Asgi:
    limit: int = app.config["MAX_CONTENT_LENGTH"]

    async def serve(scope: Message, receive: Receive, send: Send) -> None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        chunked = b"transfer-encoding" in headers
        chunks: deque[bytes] = deque()
        # What the app will refuse unread is not taken in.
        expected = chunked or 0 < int(headers.get(b"content-length", 0)) <= limit
        if expected and not _is_stranger(app, scope, headers):
            try:
                chunks = await _gather(receive, limit)
            except ConnectionError:
                return
            except TimeoutError:
                scope = {**scope, _STALLED: True}
                send = _hanging_up(send)
        if chunked:
            framing = (b"transfer-encoding", b"content-length")
            others = [header for header in scope["headers"] if header[0] not in framing]
            length = b"%d" % sum(map(len, chunks))
            scope = {**scope, "headers": [*others, (b"content-length", length)]}

        async def replay() -> Message:
            body = chunks.popleft() if chunks else b""
            return {"type": "http.request", "body": body, "more_body": bool(chunks)}

        await inner(scope, replay, send)

    return serve


def _is_stranger(app: Flask, scope: Message, headers: dict[bytes, bytes]) -> bool:
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    return scope["scheme"] == "https" and not is_paired(app, cookies.get(DEVICE_COOKIE, ""))


async def _gather(receive: Receive, limit: int) -> deque[bytes]:
    """The body, or enough of it to be over the limit."""
    chunks: deque[bytes] = deque()
    size, more = 0, True
    while more and size <= limit:
        async with asyncio.timeout(STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        chunks.append(message.get("body", b""))
        size, more = size + len(chunks[-1]), message.get("more_body", False)
    return chunks


def _hanging_up(send: Send) -> Send:
    async def send_last(message: Message) -> None:
        if message["type"] == "http.response.start":
            message = {**message, "headers": [*message["headers"], (b"connection", b"close")]}
        await send(message)

    return send_last
