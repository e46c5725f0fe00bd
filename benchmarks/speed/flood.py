"""Clients that crowd the page, on this machine's loopback address."""

import multiprocessing
import resource
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from threading import Thread

from benchmarks.speed.lab import KEY

Flood = Callable[[int], None]

_STALE = '{"step": "undo", "revision": -1}'  # which gets as far as the controller, and is refused
_GET = "GET {} HTTP/1.1\r\nHost: localhost\r\n{}\r\n"
_POST = (
    "POST /api/steps HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n"
    "Connection: close\r\nContent-Length: {}\r\n\r\n{}"
)


def _ask_again_and_again(request: str, port: int) -> None:
    def ask() -> None:
        while True:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as client:
                client.sendall(request.encode())
                while client.recv(1 << 16):
                    pass

    for _ in range(16):
        Thread(target=ask).start()


def _connect_and_wait(clients: int, request: str, port: int) -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    connections = [socket.create_connection(("127.0.0.1", port)) for _ in range(clients)]
    for connection in connections:
        connection.sendall(request.encode())
    time.sleep(3600)


FLOODS: dict[str, Flood] = {
    "16 clients post steps": partial(_ask_again_and_again, _POST.format(KEY, len(_STALE), _STALE)),
    "16 clients read the history": partial(
        _ask_again_and_again, _GET.format("/api/totals", "Connection: close\r\n")
    ),
    "1,200 idle connections": partial(_connect_and_wait, 1200, ""),
    "190 clients never read": partial(_connect_and_wait, 190, _GET.format("/", "") * 100),
}


@contextmanager
def flooding(port: int, flood: Flood) -> Iterator[None]:
    """From a process of its own."""
    while not is_up(port):
        pass
    clients = multiprocessing.Process(target=flood, args=(port,))
    clients.start()
    try:
        yield
        if not clients.is_alive():
            raise RuntimeError("the flood ended early")
    finally:
        clients.kill()
        clients.join()


def is_up(port: int) -> bool:
    time.sleep(2)
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", port, timeout=5)) as page:
        page.request("GET", "/")
        return page.getresponse().status == 200
    return False
