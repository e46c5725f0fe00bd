import shutil
import subprocess

import pytest

from companion.commands.doctor.machine import Account, find_account


@pytest.mark.parametrize(
    ("unit", "status", "said"),
    [
        ({"ActiveState": "active"}, 0, "ok service Running."),
        ({"ActiveState": "active", "NRestarts": "2"}, 0, "has had to restart (2×)"),
        ({}, 0, "Stopped. - When you are done here, run `sudo systemctl start companion`"),
        ({"ActiveState": "activating", "SubState": "auto-restart"}, 1, "journalctl -u companion"),
        ({"ActiveState": "activating", "NRestarts": "40"}, 1, "fails to stay running"),
        ({"ActiveState": "failed"}, 1, "fails to stay running"),
        ({"UnitFileState": "disabled"}, 1, "`sudo systemctl enable companion`"),
        ({"LoadState": "masked"}, 1, "`sudo systemctl unmask companion`"),
        ({"LoadState": "bad-setting"}, 1, "can't load it (bad-setting)"),
        ({"LoadState": "not-found", "User": ""}, 0, "Not installed"),
    ],
)
def test_each_state_of_the_service_is_explained(pi, unit, status, said):
    pi.unit |= unit
    assert pi.doctor() == status
    assert said in pi.said


def test_without_systemd_it_is_not_installed(pi):
    shutil.rmtree(pi.root / "run/systemd")
    assert pi.doctor() == 0
    assert "Not installed" in pi.said


def test_if_systemd_does_not_answer_the_pins_are_left_alone(pi):
    def hang(*_):
        raise subprocess.TimeoutExpired("systemctl", 10)

    pi.overrides["systemctl"] = hang
    assert pi.doctor() == 1
    assert "systemd doesn't answer" in pi.said
    assert pi.pins.claimed == []


def test_a_missing_power_off_socket_is_a_fault(pi):
    pi.start_service()
    (pi.root / "run/companion-poweroff.socket").unlink()
    assert pi.doctor() == 1
    assert "restart companion-poweroff.socket" in pi.said


def test_a_reboot_that_is_still_owed_is_a_fault(pi):
    pi.put("run/companion-needs-reboot")
    assert pi.doctor() == 1
    assert "`sudo reboot`" in pi.said


def test_a_missing_user_is_a_fault(pi):
    pi.account = None
    assert pi.doctor() == 1
    assert "Its user, companion, doesn't exist" in pi.said


def test_the_services_account_has_the_groups_that_its_unit_adds():
    assert find_account("no-such-user", []) is None
    assert 0 not in find_account("nobody", []).groups
    assert 0 in find_account("nobody", ["root", "no-such-group"]).groups


def test_an_account_is_judged_by_the_one_set_of_bits_that_applies(tmp_path):
    file = tmp_path / "file"
    file.touch()
    file.chmod(0o604)
    info = file.stat()
    assert Account("owner", info.st_uid, frozenset({info.st_gid})).may(file, 6)
    assert not Account("member", 4242, frozenset({info.st_gid})).may(file, 4)
    assert Account("other", 4242, frozenset()).may(file, 4)
