"""Holds a page's one event stream open, on the event loop, so that it takes no thread.

The app answers the request like any other, guards and all. Only an answer of the type
`text/event-stream` is then kept open, to carry the topics that change.
"""

import asyncio
from contextlib import suppress
from urllib.parse import parse_qs

from flask import Flask

from webui.referee.live.changes import Changes
from webui.server.uploads import Asgi, Message, Receive, Send

PATH = "/api/changes"
#: Seconds after which a page connects anew. That ends the streams of unpaired and sleeping phones.
LIFETIME = 20.0
#: Sent in place of a topic: once the page will miss no change, and when it is to connect anew.
READY, AGAIN = "ready", "again"


class Streams:
    def __init__(self, app: Flask, inner: Asgi) -> None:
        self._app, self._inner = app, inner
        #: One for each open stream. None in it ends the stream.
        self._queues: set[asyncio.Queue[str | None]] = set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["path"] != PATH or scope["method"] != "GET":
            return await self._inner(scope, receive, send)
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        await self._inner(scope, receive, keep)
        if not answer or answer[0]["status"] != 200:
            for message in answer:
                await send(message)
            return None
        headers = [one for one in answer[0]["headers"] if one[0] != b"content-length"]
        await send({**answer[0], "headers": headers})
        topics = parse_qs(scope["query_string"].decode("latin-1")).get("of", [])
        await self._stream(frozenset(topics), receive, send)
        return await send({"type": "http.response.body"})

    def close(self) -> None:
        for queue in self._queues:
            queue.put_nowait(None)

    async def _stream(self, topics: frozenset[str], receive: Receive, send: Send) -> None:
        changes: Changes = self._app.extensions["changes"]
        queue, loop = asyncio.Queue[str | None](), asyncio.get_running_loop()

        async def until_over() -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(LIFETIME):
                    while (await receive())["type"] != "http.disconnect":
                        pass
            queue.put_nowait(AGAIN)
            queue.put_nowait(None)

        def tell(topic: str) -> None:
            loop.call_soon_threadsafe(queue.put_nowait, topic)

        waiting, topic = asyncio.create_task(until_over()), READY
        self._queues.add(queue)
        try:
            with changes.listening(topics, tell):
                while topic:
                    event = f"data: {topic}\n\n".encode()
                    await send({"type": "http.response.body", "body": event, "more_body": True})
                    topic = await queue.get() or ""
        finally:
            self._queues.discard(queue)
            waiting.cancel()
