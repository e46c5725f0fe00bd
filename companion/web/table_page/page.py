"""The table page's place in the daemon. Importing and entering it cost the game nothing."""

import logging
import socket
from collections.abc import Callable
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Final, Self

from companion.config import Web
from companion.controller.requests import Invitation
from companion.controller.view import View
from companion.daemon.wifi import Radio, has_switch
from companion.web.network import listen, url_of
from companion.web.table_page.keys import AccessKeys

if TYPE_CHECKING:
    from starlette.types import ASGIApp
    from uvicorn import Server

    from companion.web.feed import Feed

RETRY_S: Final = 5.0

_FIRST_PICTURE_S: Final = 0.25  # the import waits this long, since it would slow the display
_PORT_WITHIN_S: Final = 2.0
_CLOSE_S: Final = 2.0

_log = logging.getLogger(__name__)


class TablePage:
    """Serves from the first `publish` if the config enables it, and else only when invited."""

    def __init__(self, config: Web, state_dir: Path) -> None:
        self._config, self._state_dir = config, state_dir
        self._view: View
        self.enter: Callable[..., None]  # the daemon's, once there is one
        self._keys = AccessKeys(config.key)
        self._radio = Radio(state_dir)
        self._host: _Host | None = None
        self._closed = False
        self._hosting, self._switching = Lock(), Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self._radio.hang_up()
        self._stop()

    def publish(self, view: View) -> None:
        self._view = view
        self._keys.follow(view.resets)
        if host := self._host:
            host.changed()
        elif self._config.enabled:
            self._start()

    def address(self) -> str | None:
        host = self._host
        return host.address() if host else None

    def invite(self) -> Invitation | None:
        """Switch on whatever is off. It blocks, and a failure leaves things as `dismiss` does."""
        with self._switching:
            host = self._start()
            try:
                if host and host.listening.wait(_PORT_WITHIN_S):
                    hotspot = self._radio.on() if has_switch() else []
                    if url := host.address():
                        return Invitation(url, *hotspot)._replace(key=self._keys.phones)
            except OSError as error:
                _log.warning("Can't switch the Wi-Fi on: %s", error.strerror or error)
            self._switch_off()
            return None

    def dismiss(self) -> None:
        """Switch the radio off, and the page too unless the config enables it. It blocks."""
        with self._switching:
            self._switch_off()

    def _switch_off(self) -> None:
        if not self._config.enabled:
            self._stop()
        self._radio.off()

    def _start(self) -> "_Host | None":
        with self._hosting:
            if not (self._host or self._closed):
                self._host = _Host(self._config, self._build_app)
            return self._host

    def _build_app(self) -> "tuple[ASGIApp, Feed]":
        from companion.web.table_page.routes import table_app
        from companion.web.table_page.steps import Steps

        steps = Steps(self._keys, lambda entry, reply: self.enter(entry, reply))
        return table_app(lambda: self._view, steps, self._state_dir, self._config.host)

    def _stop(self) -> None:
        with self._hosting:
            host, self._host = self._host, None
        if host:
            host.stop()


class _Host:
    """A thread that takes the port as soon as it is free, and serves on it until `stop`."""

    def __init__(self, config: Web, build_app: "Callable[[], tuple[ASGIApp, Feed]]") -> None:
        self._config, self._build_app = config, build_app
        self._listener: socket.socket | None = None
        self._feed: Feed | None = None
        self._server: Server | None = None
        self.listening, self._closing, self._starting = Event(), Event(), Lock()
        self._thread = Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def changed(self) -> None:
        if self._feed:
            self._feed.changed()

    def address(self) -> str | None:
        listener = self._listener
        return url_of(listener) if listener else None

    def stop(self) -> None:
        with self._starting:
            self._closing.set()
            self._listener = None
            if self._server:
                self._server.should_exit = True
        self._thread.join(_CLOSE_S)

    def _run(self) -> None:
        try:
            if listener := self._listen_when_possible():
                with listener:
                    self._listener = listener
                    self.listening.set()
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
        from companion.web.server import make_server

        app, self._feed = self._build_app()
        with self._starting:
            if self._closing.is_set():
                return
            self._server = make_server(app)
        self._server.run([listener])
