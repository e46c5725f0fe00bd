"""Clients that ask the page again as soon as it answers, on this machine's loopback address."""

import multiprocessing
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Any

from benchmarks.speed.lab import KEY

CLIENTS = 16

_STALE = '{"step": "undo", "revision": -1}'  # which gets as far as the controller, and is refused
_POST = (
    "POST /api/steps HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n"
    "Content-Length: {}\r\n\r\n{}"
)
FLOODS = {
    "steps with the key": _POST.format(KEY, len(_STALE), _STALE),
    "steps with a wrong key": _POST.format("wrong", len(_STALE), _STALE),
    "reads of the history": "GET /api/totals HTTP/1.1\r\nHost: localhost\r\n\r\n",
}


@contextmanager
def flooding(port: int, request: str) -> Iterator[Any]:
    """From a process of its own. Yields a shared count of the answers."""
    answers = multiprocessing.Value("i")
    clients = multiprocessing.Process(target=_flood, args=(port, request.encode(), answers))
    clients.start()
    try:
        yield answers
    finally:
        clients.kill()
        clients.join()


def _flood(port: int, request: bytes, answers: Any) -> None:
    def ask() -> None:
        while True:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as client:
                client.sendall(request)
                while client.recv(1 << 16):
                    pass
                answers.value += 1

    for _ in range(CLIENTS):
        Thread(target=ask).start()
