"""uvicorn on a thread of its own: asleep when idle, bounded in memory and time, and quick to stop.

uvicorn's own server has no setting for any of these, so this one accepts the connections, and
hands each to uvicorn's `H11Protocol`. That is undocumented, so pyproject.toml bounds its version.
"""

import asyncio
import logging
import socket
from contextlib import suppress
from typing import Final

from starlette.types import ASGIApp
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from companion.web.ration import Ration

MOST_CONNECTIONS: Final = 256
MOST_REQUEST_BYTES: Final = 16 * 1024
MOST_UNSENT_BYTES: Final = 4 * 1024 * 1024  # for all clients together
REQUEST_WITHIN_S: Final = 10.0

_RETRY_S: Final = 0.1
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

_log = logging.getLogger(__name__)


class Server:
    """`serve_on` blocks its thread until any other thread calls `stop`."""

    def __init__(self, app: ASGIApp) -> None:
        # uvicorn warns of every malformed request, which would let a stranger fill the log.
        logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
        self._config = Config(
            app, http="h11", ws="none", lifespan="off", interface="asgi3",
            log_config=None, access_log=False, proxy_headers=False,
        )  # fmt: skip
        self._state = ServerState()
        self._state.default_headers = list(_HEADERS)
        self._clients: dict[asyncio.Transport, None] = {}
        self._has_warned = False
        self._loop = asyncio.new_event_loop()
        self._stopped = asyncio.Event()

    def serve_on(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    def stop(self) -> None:
        with suppress(RuntimeError):  # the loop has ended already
            self._loop.call_soon_threadsafe(self._stopped.set)

    async def _serve(self, listener: socket.socket) -> None:
        async with asyncio.TaskGroup() as tasks:
            door = tasks.create_task(self._admit(listener))
            await self._stopped.wait()
            door.cancel()
        for client in self._clients:
            client.abort()  # a live stream never ends by itself
        if self._state.tasks:
            await asyncio.wait(self._state.tasks, timeout=1)

    async def _admit(self, listener: socket.socket) -> None:
        """One at a time. The rest wait in the kernel, and take no file that the journal needs."""
        ration = Ration()
        while True:
            await asyncio.sleep(ration.rest())
            try:
                client, _ = await self._loop.sock_accept(listener)
                if len(self._clients) < MOST_CONNECTIONS:
                    await self._loop.connect_accepted_socket(self._connection, client)
                else:
                    self._warn_once(f"{MOST_CONNECTIONS} connections are open")
                    with client, suppress(OSError):
                        client.send(_TOO_BUSY)
            except OSError as error:
                self._warn_once(error.strerror)
                await asyncio.sleep(_RETRY_S)

    def _connection(self) -> "_Connection":
        connection = _Connection(self._config, self._state, {})
        connection.clients = self._clients
        return connection

    def _warn_once(self, why: str | None) -> None:
        if not self._has_warned:
            self._has_warned = True
            _log.warning("The page is turning clients away (%s). The game goes on.", why)


class _Connection(H11Protocol):
    """One small request, so a client that never reads holds one answer at most.

    Python seldom gives memory back to the system, so it must not be taken in the first place.
    """

    clients: dict[asyncio.Transport, None]  # in the order in which they last fell behind

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._client, self._room = transport, MOST_REQUEST_BYTES
        self._patience = self.loop.call_later(REQUEST_WITHIN_S, transport.abort)
        self.clients[transport] = None
        transport.set_write_buffer_limits(0)

    def data_received(self, data: bytes) -> None:
        if self._room > 0 and not self._patience.cancelled():
            super().data_received(data[: self._room])
            if self.cycle and not self.cycle.more_body:
                self._patience.cancel()
        self._room -= len(data)
        if self._room < 0:
            self.loop.call_soon(self._client.abort)  # after the route's turn to say 413

    def send_400_response(self, msg: str) -> None:
        """For a malformed body, uvicorn would answer beside the route, and log the clash."""
        if self.cycle:
            self.cycle.disconnected = True
            self._client.abort()
        else:
            super().send_400_response(msg)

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
