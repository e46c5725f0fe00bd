"""The server alone, with clients that misbehave."""

import gc
import socket
import tracemalloc
from contextlib import ExitStack, closing, suppress
from threading import Thread

import pytest
from starlette.responses import Response

from companion.web import network
from companion.web.network import listen, url_of
from companion.web.server import make_server
from tests.companion.web.rig import PATIENCE_S, connect, fetch, until

REQUEST = b"GET /%d HTTP/1.1\r\nHost: localhost\r\n\r\n"
MEGABYTE = 1024 * 1024


@pytest.fixture
def served():
    """A listener whose page /N has N bytes."""

    async def app(scope, receive, send):
        await Response(bytes(int(scope["path"][1:])))(scope, receive, send)

    with listen("127.0.0.1", 0) as listener:
        serving = make_server(app)
        thread = Thread(target=serving.run, args=([listener],))
        thread.start()
        yield listener
        serving.should_exit = True
        thread.join()


def client_of(listener):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(PATIENCE_S)
    client.connect(listener.getsockname())
    return client


def all_from(client):
    try:
        with client.makefile("rb") as stream:
            return stream.read()
    except ConnectionResetError:
        return b""


@pytest.mark.parametrize(
    "asked", [REQUEST % 100_000, REQUEST % 30_000 * 300], ids=["a long answer", "many requests"]
)
def test_clients_that_never_read_take_bounded_memory_and_give_it_back(served, asked):
    fetch(url_of(served), "/1")
    tracemalloc.start()
    try:
        with ExitStack() as stack:
            for _ in range(150):
                client = stack.enter_context(client_of(served))
                client.sendall(asked)
                client.recv(1, socket.MSG_PEEK)
            assert len(fetch(url_of(served), "/500000").body) == 500_000
        assert tracemalloc.get_traced_memory()[1] < 32 * MEGABYTE
        until(lambda: (gc.collect(), tracemalloc.get_traced_memory()[0] < 2 * MEGABYTE)[1])
    finally:
        tracemalloc.stop()


def test_past_the_limits_clients_are_told_or_dropped_and_the_page_is_back_when_they_go(served):
    with ExitStack() as stack:
        for _ in range(network.MOST_CONNECTIONS - 2):
            stack.enter_context(client_of(served))
        assert fetch(url_of(served), "/1").status == 503
        *_, surplus = (stack.enter_context(client_of(served)) for _ in range(3))
        assert all_from(surplus) == b""

    def is_back():
        with suppress(OSError):
            return fetch(url_of(served), "/1").status == 200

    until(is_back)


def test_one_connection_serves_many_requests(served):
    with closing(connect(url_of(served))) as client:
        ports = set()
        for size in (1, 8 * MEGABYTE, 3):
            client.request("GET", f"/{size}")
            assert len(client.getresponse().read()) == size
            ports.add(client.sock.getsockname())
    assert len(ports) == 1


@pytest.mark.parametrize("asked", [REQUEST % 1, (REQUEST % 1).replace(b"\r", b"")])
def test_a_request_may_come_a_byte_at_a_time(served, asked):
    with client_of(served) as client:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in asked:
            fetch(url_of(served), "/1")  # The server has read the byte before, by now.
            client.sendall(bytes([byte]))
        assert client.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("late", [False, True])
def test_a_malformed_body_closes_the_connection_and_logs_nothing(served, caplog, late):
    head = b"POST /9000000 HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
    with client_of(served) as client:
        if late:
            client.sendall(head)
            client.recv(1)
        client.sendall(head * (not late) + b"no chunk\r\n")
        assert len(all_from(client)) < 9_000_000
    assert fetch(url_of(served), "/1").status == 200
    assert not caplog.records


def test_a_request_too_long_is_dropped_and_one_in_another_protocol_is_refused(served):
    with client_of(served) as endless, client_of(served) as encrypted:
        endless.sendall(b"GET /" + b"1" * 20_000)
        encrypted.sendall(b"\x16\x03\x01")
        assert not all_from(endless).startswith(b"HTTP/1.1 200")
        assert all_from(encrypted).startswith(b"HTTP/1.1 400")
