"""The server alone, with clients that misbehave."""

import socket
import tracemalloc
from contextlib import ExitStack, closing
from threading import Thread
from types import SimpleNamespace

import pytest
from starlette.responses import Response

from companion.web import ration, server
from companion.web.network import listen, url_of
from tests.companion.web.rig import PATIENCE_S, connect, fetch, until

REQUEST = b"GET /%d HTTP/1.1\r\nHost: localhost\r\n\r\n"
MEGABYTE = 1024 * 1024


@pytest.fixture
def served():
    """A listener whose page /N has N bytes."""

    async def app(scope, receive, send):
        await Response(bytes(int(scope["path"][1:])))(scope, receive, send)

    with listen("127.0.0.1", 0) as listener:
        serving = server.Server(app)
        thread = Thread(target=serving.serve_on, args=(listener,))
        thread.start()
        yield listener
        serving.stop()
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
    "asked", [REQUEST % 500_000, REQUEST % 30_000 * 300], ids=["a long answer", "many requests"]
)
def test_250_clients_that_never_read_take_little_memory_and_give_it_back(served, asked):
    fetch(url_of(served), "/1")
    tracemalloc.start()
    try:
        with ExitStack() as stack:
            for _ in range(250):
                client = stack.enter_context(client_of(served))
                client.sendall(asked)
                client.recv(1, socket.MSG_PEEK)
            assert len(fetch(url_of(served), "/500000").body) == 500_000
        assert tracemalloc.get_traced_memory()[1] < 12 * MEGABYTE
        until(lambda: tracemalloc.get_traced_memory()[0] < 2 * MEGABYTE)
    finally:
        tracemalloc.stop()


def test_a_slow_reader_gets_all_of_an_answer_larger_than_the_budget(served, monkeypatch):
    monkeypatch.setattr(server, "REQUEST_WITHIN_S", 0.5)
    size = server.MOST_UNSENT_BYTES * 2
    with closing(connect(url_of(served))) as slow:
        slow.request("GET", f"/{size}")
        answer = slow.getresponse()
        with client_of(served) as mute:
            assert mute.recv(1) == b""  # So more time has passed than a request may take.
        assert len(answer.read()) == size


def test_only_the_first_request_is_answered_and_the_client_is_told(served, caplog):
    with client_of(served) as client:
        client.sendall(REQUEST % 1 * 2)
        answers = all_from(client)
    assert answers.count(b"HTTP/1.1 200") == 1
    assert b"connection: close" in answers
    assert not caplog.records


@pytest.mark.parametrize("asked", [REQUEST % 1, (REQUEST % 1).replace(b"\r", b"")])
def test_a_request_may_come_a_byte_at_a_time(served, asked):
    with client_of(served) as client:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in asked:
            fetch(url_of(served), "/1")  # The server has read the byte before, by now.
            client.sendall(bytes([byte]))
        assert all_from(client).startswith(b"HTTP/1.1 200")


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


def test_a_thread_rests_only_while_it_takes_more_than_its_share(monkeypatch):
    time = SimpleNamespace(wall=0.0, used=0.0)
    monkeypatch.setattr(ration, "monotonic", lambda: time.wall)
    monkeypatch.setattr(ration, "thread_time", lambda: time.used)
    thread = ration.Ration()

    def serve(requests):
        began = time.wall
        for _ in range(requests):
            time.wall += thread.rest() + 0.001
            time.used += 0.001
        return requests * 0.001 / (time.wall - began)

    assert serve(900) == pytest.approx(1)
    serve(200)
    assert serve(5000) == pytest.approx(ration.SHARE, rel=0.2)
    time.wall += 60
    assert serve(900) == pytest.approx(1)


def test_a_request_too_long_is_dropped_and_one_in_another_protocol_is_refused(served):
    with client_of(served) as endless, client_of(served) as encrypted:
        endless.sendall(b"GET /" + b"1" * server.MOST_REQUEST_BYTES)
        encrypted.sendall(b"\x16\x03\x01")
        assert not all_from(endless).startswith(b"HTTP/1.1 200")
        assert all_from(encrypted).startswith(b"HTTP/1.1 400")
