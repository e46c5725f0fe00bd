"""uvicorn on a thread of its own: asleep when idle, bounded in memory, and quick to stop.

uvicorn has no setting for any of these. Three of its undocumented parts are used, which is why
pyproject.toml bounds its version: `Server.main_loop`, the `default_headers` that it would set, and
the class `H11Protocol`, of which only asyncio's own protocol methods are overridden.
"""

import asyncio
import logging
import re
import socket
from contextlib import suppress
from typing import Final

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS: Final = 256
MOST_REQUEST_BYTES: Final = 16 * 1024
MOST_UNSENT_BYTES: Final = 4 * 1024 * 1024  # for all clients together
REQUEST_WITHIN_S: Final = 10.0

_END_OF_HEAD: Final = re.compile(rb"\n\r?\n")
_HEADERS: Final = (  # on every answer
    (b"connection", b"close"),
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
)
_TOO_BUSY: Final = (
    b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 5\r\nconnection: close\r\n"
    b"content-type: text/plain\r\ncontent-length: 22\r\n\r\nToo many connections.\n"
)


class Server(uvicorn.Server):
    """`serve_on` blocks its thread until any other thread calls `stop`."""

    def __init__(self, app: ASGIApp) -> None:
        self._clients: dict[asyncio.Transport, None] = {}

        class Connection(_Connection):
            clients = self._clients

        # uvicorn warns of every malformed request, which would let a stranger fill the log.
        logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
        config = uvicorn.Config(
            app,
            http=Connection,
            ws="none",
            lifespan="off",
            interface="asgi3",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self.server_state.default_headers = list(_HEADERS)
        self._loop = asyncio.new_event_loop()
        self._stopped = asyncio.Event()

    def serve_on(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self.serve([listener]))

    def stop(self) -> None:
        with suppress(RuntimeError):  # the loop has ended already
            self._loop.call_soon_threadsafe(self._stopped.set)

    async def main_loop(self) -> None:
        """uvicorn's own wakes ten times a second, to see whether it should stop."""
        await self._stopped.wait()
        for client in self._clients:
            client.abort()  # a live stream never ends by itself


class _Connection(H11Protocol):
    """One request with no body, so a client that never reads holds one answer at most.

    Python seldom gives memory back to the system, so it must not be taken in the first place.
    """

    clients: dict[asyncio.Transport, None]  # in the order in which they last fell behind

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._client, self._received = transport, 0
        self._head: bytes | None = b""
        self._patience = asyncio.get_running_loop().call_later(REQUEST_WITHIN_S, transport.abort)
        self.clients[transport] = None
        transport.set_write_buffer_limits(0)
        if len(self.clients) > MOST_CONNECTIONS:
            transport.write(_TOO_BUSY)
            transport.close()

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > MOST_REQUEST_BYTES:
            self._client.abort()
        elif self._head is not None:
            seen, self._head = len(self._head), self._head + data
            if end := _END_OF_HEAD.search(self._head):
                data, self._head = data[: end.end() - seen], None
                self._patience.cancel()
            super().data_received(data)

    def pause_writing(self) -> None:
        """Drop those that have been behind for longest, until the rest fit."""
        super().pause_writing()
        del self.clients[self._client]
        unsent = self._client.get_write_buffer_size()
        for client in reversed(self.clients):
            unsent += (size := client.get_write_buffer_size())
            if size and unsent > MOST_UNSENT_BYTES:
                client.abort()
        self.clients[self._client] = None

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._patience.cancel()
        del self.clients[self._client]
