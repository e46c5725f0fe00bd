import os
import socket

import pytest

from companion.daemon.systemd import PowerOffError, Watchdog, power_off


@pytest.fixture
def systemd(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(tmp_path / "socket"))
        listener.setblocking(False)
        yield listener


def test_systemd_hears_ready_then_each_feed_then_stopping(systemd):
    watchdog = Watchdog({"NOTIFY_SOCKET": systemd.getsockname()})
    watchdog.ready()
    watchdog.feed()
    watchdog.stopping()
    assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"STOPPING=1"]


def test_an_abstract_address_is_reached():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("")  # The kernel picks a free name.
        Watchdog({"NOTIFY_SOCKET": "@" + listener.getsockname()[1:].decode()}).ready()
        assert listener.recv(64, socket.MSG_DONTWAIT) == b"READY=1"


@pytest.mark.parametrize(
    ("environment", "interval"),
    [
        ({"WATCHDOG_USEC": "30000000"}, 10),
        ({"WATCHDOG_USEC": "30000000", "WATCHDOG_PID": str(os.getpid())}, 10),
        ({"WATCHDOG_USEC": "30000000", "WATCHDOG_PID": str(os.getpid() + 1)}, None),
        ({"WATCHDOG_USEC": "30000000", "NOTIFY_SOCKET": ""}, None),
        ({"WATCHDOG_USEC": "0"}, None),
        ({"WATCHDOG_USEC": "soon"}, None),
        ({}, None),
    ],
)
def test_it_is_fed_three_times_a_timeout_and_only_if_systemd_asks(systemd, environment, interval):
    assert Watchdog({"NOTIFY_SOCKET": systemd.getsockname(), **environment}).interval == interval


def test_feeding_never_blocks_when_systemd_stops_reading(systemd):
    watchdog = Watchdog({"NOTIFY_SOCKET": systemd.getsockname()})
    for _ in range(2000):  # More than the socket's queue holds
        watchdog.feed()
    assert systemd.recv(64) == b"WATCHDOG=1"


def test_a_message_to_a_socket_that_is_not_there_is_dropped(tmp_path):
    watchdog = Watchdog({"NOTIFY_SOCKET": str(tmp_path / "late")})
    watchdog.ready()
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(tmp_path / "late"))
        watchdog.feed()
        assert listener.recv(64, socket.MSG_DONTWAIT) == b"WATCHDOG=1"


def test_power_off_writes_to_the_socket_that_the_unit_names(systemd, monkeypatch):
    monkeypatch.setenv("COMPANION_POWEROFF_SOCKET", systemd.getsockname())
    power_off()
    assert systemd.recv(64) == b"poweroff"


def test_outside_the_unit_power_off_refuses(monkeypatch):
    monkeypatch.delenv("COMPANION_POWEROFF_SOCKET", raising=False)
    with pytest.raises(PowerOffError, match="Only the installed service"):
        power_off()


def test_a_missing_power_off_socket_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_POWEROFF_SOCKET", str(tmp_path / "gone"))
    with pytest.raises(PowerOffError, match="gone: No such file"):
        power_off()
