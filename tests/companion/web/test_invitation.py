"""The Phones tile's two calls, against a stand-in for the other end of the Wi-Fi switch."""

import socket
import socketserver
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Thread
from urllib.parse import urlsplit

import pytest

from companion.config import Web
from companion.daemon import wifi
from companion.web.table_page.page import TablePage
from tests.companion.web.rig import fetch, until

OFF, ON = Web(False, "127.0.0.1", 0), Web(True, "127.0.0.1", 0)
SCRIPT = "/static/table.js"


class Switch(socketserver.UnixStreamServer):
    answer = b"Compagnons-TEST secretsecret\n"
    connection = None

    def finish_request(self, request, _):
        self.seeds.append(request.recv(wifi.SEED_BYTES, socket.MSG_WAITALL))
        self.connection = request
        if self.answer is not None:
            with suppress(OSError):
                request.sendall(self.answer)
                request.recv(1)
        self.connection = None


@pytest.fixture
def switch(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_WIFI_SOCKET", str(tmp_path / "switch"))
    with Switch(str(tmp_path / "switch"), None) as switch:
        switch.seeds = []
        Thread(target=switch.serve_forever, args=(0.01,), daemon=True).start()
        yield switch
        switch.shutdown()


def is_served(url):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def test_the_radio_and_the_page_are_on_only_from_invite_to_dismiss(tmp_path, switch):
    with TablePage(OFF, tmp_path) as page:
        assert (page.address(), switch.seeds) == (None, [])
        for _ in range(2):
            invitation = page.invite()
            assert invitation[1:3] == ("Compagnons-TEST", "secretsecret")
            assert page.invite() == invitation
            assert fetch(invitation.url, SCRIPT).status == 200
            assert switch.connection
            page.dismiss()
            assert not switch.connection
            until(lambda url=invitation.url: not is_served(url))
    assert len(switch.seeds) == 2


def test_a_page_that_the_config_enables_outlasts_the_radio(tmp_path, switch):
    with TablePage(ON, tmp_path) as page:
        url = page.invite().url
        page.dismiss()
        assert not switch.connection
        assert fetch(url, SCRIPT).status == 200


def test_a_home_networks_password_is_not_in_the_invitation(tmp_path, switch):
    switch.answer = b"\n"
    with TablePage(OFF, tmp_path) as page:
        assert page.invite()[:3] == (page.address(), None, None)


def test_without_a_switch_the_invitation_is_the_address(tmp_path, monkeypatch):
    monkeypatch.delenv("COMPANION_WIFI_SOCKET", raising=False)
    assert not wifi.has_switch()
    with TablePage(ON, tmp_path) as page:
        assert page.invite()[:3] == (page.address(), None, None)


def test_each_box_keeps_a_seed_of_its_own_from_other_users(tmp_path, switch):
    for name in ("one", "one", "two"):
        (tmp_path / name).mkdir(exist_ok=True)
        with TablePage(OFF, tmp_path / name) as page:
            assert page.invite()
    assert switch.seeds[0] == switch.seeds[1] != switch.seeds[2]
    assert (tmp_path / "one/wifi-seed").stat().st_mode & 0o077 == 0


def test_a_seed_that_is_cut_short_or_cannot_be_saved_is_made_anew(tmp_path, switch, caplog):
    (tmp_path / "wifi-seed").write_bytes(b"")
    for folder in (tmp_path, tmp_path / "gone"):
        with TablePage(OFF, folder) as page:
            assert page.invite()
    assert (tmp_path / "wifi-seed").read_bytes() == switch.seeds[0]
    assert "won't last" in caplog.text


@pytest.mark.parametrize("answer", [None, b"", b"half a li"])
def test_a_radio_that_fails_or_hangs_leaves_all_off_and_can_be_tried_again(
    tmp_path, switch, monkeypatch, caplog, answer
):
    with TablePage(OFF, tmp_path) as page:
        with monkeypatch.context() as patch:
            patch.setattr(wifi, "ON_WITHIN_S", 0.1)
            patch.setattr(switch, "answer", answer)
            assert (page.invite(), page.address(), switch.connection) == (None, None, None)
        assert "Can't switch the Wi-Fi on" in caplog.text
        assert page.invite()


def test_a_radio_that_has_died_is_started_again(tmp_path, switch):
    with TablePage(OFF, tmp_path) as page:
        invitation = page.invite()
        switch.connection.shutdown(socket.SHUT_RDWR)
        assert page.invite() == invitation
    assert len(switch.seeds) == 2


def test_the_daemon_does_not_wait_for_the_radio_when_it_stops(tmp_path, switch):
    switch.answer = b""
    with ThreadPoolExecutor() as jobs:
        with TablePage(OFF, tmp_path) as page:
            invited = jobs.submit(page.invite)
            until(lambda: switch.connection)
        assert invited.result(10) is None
    assert page.invite() is None
