"""Server-sent events in which each event is the whole state, so a viewer needs only the newest."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from companion.web.assets import as_json, edition

MOST_VIEWERS: Final = 64
HEARTBEAT_S: Final = 2.5  # live.js takes two missed ones for a box that has lost its power

_HEARTBEAT: Final = b":\n\n"


class Feed:
    """An ASGI app. Nothing is queued for a slow viewer, and nothing runs while there is none.

    `describe` is called once for each update, `wait_s` after the change. Until then the thread
    that made the change has the interpreter to itself.
    """

    def __init__(
        self,
        describe: Callable[[], object],
        wait_s: float,
        on_leave: Callable[[], None] = lambda: None,
    ) -> None:
        self._describe, self._wait_s, self._on_leave = describe, wait_s, on_leave
        self._loop: asyncio.AbstractEventLoop | None = None
        self._viewers: set[asyncio.Event] = set()
        self._event = b""
        self._stale, self._scheduled = True, False
        self._heartbeat: asyncio.TimerHandle | None = None

    def changed(self) -> None:
        """Safe to call from any thread."""
        self._stale = True
        if self._viewers and self._loop and not self._scheduled:
            self._scheduled = True
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._loop.call_later, self._wait_s, self._update)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if len(self._viewers) >= MOST_VIEWERS:
            error = {"error": f"The page is full: {MOST_VIEWERS} viewers are watching."}
            await JSONResponse(error, 503, {"retry-after": "5"})(scope, receive, send)
            return
        headers = [(b"content-type", b"text/event-stream"), (b"edition", edition().encode())]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        if scope["method"] == "HEAD":
            await send({"type": "http.response.body"})
            return
        news = self._join()
        try:
            async with asyncio.TaskGroup() as tasks:
                writer = tasks.create_task(self._write(news, send))
                while (await receive())["type"] != "http.disconnect":
                    pass
                writer.cancel()
        finally:
            self._leave(news)

    def _join(self) -> asyncio.Event:
        self._loop = asyncio.get_running_loop()
        if not self._viewers:
            self._beat()
        news = asyncio.Event()
        news.set()
        self._viewers.add(news)
        return news

    def _leave(self, news: asyncio.Event) -> None:
        self._viewers.remove(news)
        if self._heartbeat and not self._viewers:
            self._heartbeat.cancel()
        self._on_leave()

    async def _write(self, news: asyncio.Event, send: Send) -> None:
        self._update()
        sent = b""
        while await news.wait():
            news.clear()
            body, sent = _HEARTBEAT if self._event is sent else self._event, self._event
            await send({"type": "http.response.body", "body": body, "more_body": True})

    def _update(self) -> None:
        self._scheduled = False
        if self._stale:
            self._stale = False
            event = f"data: {as_json(self._describe())}\n\n".encode()
            if event != self._event:
                self._event = event
                self._wake_viewers()

    def _beat(self) -> None:
        self._wake_viewers()
        self._heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT_S, self._beat)

    def _wake_viewers(self) -> None:
        for news in self._viewers:
            news.set()
