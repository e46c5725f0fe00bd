"""The table page's place in the daemon. Importing and entering it cost the game nothing."""

import logging
import socket
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Final, Self

from companion.config import Web
from companion.controller.state import Table
from companion.web.network import listen, url_of

if TYPE_CHECKING:
    from companion.web.feed import Feed
    from companion.web.server import Server

RETRY_S: Final = 5.0

_FIRST_PICTURE_S: Final = 0.25  # the import waits this long, since it would slow the display
_CLOSE_S: Final = 2.0

_log = logging.getLogger(__name__)


class TablePage:
    """A `daemon.Audience` that serves from its own thread, which the first `publish` starts."""

    def __init__(self, config: Web, state_dir: Path) -> None:
        self._config, self._state_dir = config, state_dir
        self._table: Table
        self._listener: socket.socket | None = None
        self._feed: Feed | None = None
        self._server: Server | None = None
        self._closing, self._starting = Event(), Lock()
        self._thread = Thread(target=self._run, name="web", daemon=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._starting:
            self._closing.set()
            if self._server:
                self._server.stop()
        if self._thread.is_alive():
            self._thread.join(_CLOSE_S)

    def publish(self, table: Table) -> None:
        self._table = table
        if self._feed:
            self._feed.changed()
        elif self._thread.ident is None:
            self._thread.start()

    def address(self) -> str | None:
        listener = self._listener
        return url_of(listener) if listener and not self._closing.is_set() else None

    def _run(self) -> None:
        try:
            if listener := self._listen_when_possible():
                with listener:
                    self._listener = listener
                    _log.info("The table page is on port %d", listener.getsockname()[1])
                    if not self._closing.wait(_FIRST_PICTURE_S):
                        self._serve(listener)
        except Exception:
            _log.exception("The table page has stopped, and the game goes on")
        finally:
            self._listener = None

    def _listen_when_possible(self) -> socket.socket | None:
        host, port, told = self._config.host, self._config.port, False
        while True:
            try:
                return listen(host, port)
            except OSError as error:
                if not told:
                    message = "The table page can't use %s port %d yet (%s). The game goes on."
                    _log.warning(message, host, port, error.strerror)
                    told = True
            if self._closing.wait(RETRY_S):
                return None

    def _serve(self, listener: socket.socket) -> None:
        from companion.web.server import Server
        from companion.web.table_page.routes import table_app

        app, self._feed = table_app(lambda: self._table, self._state_dir, self._config.host)
        with self._starting:
            if self._closing.is_set():
                return
            self._server = Server(app)
        self._server.serve_on(listener)
