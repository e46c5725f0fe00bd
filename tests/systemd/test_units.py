"""The units, as systemd reads them. tests/appliance runs them."""

import subprocess
import sys
from pathlib import Path

from companion.daemon.systemd import SERVICE_STATE_DIR

FOLDER = Path(__file__).parents[2] / "systemd"
SERVICE = FOLDER / "companion.service"


def analyze(*arguments):
    done = subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def setting(unit, name):
    lines = (line.partition("=") for line in (FOLDER / unit).read_text().splitlines())
    return " ".join(value for key, _, value in lines if key == name)


def test_systemd_finds_nothing_to_warn_of(tmp_path):
    program = setting(SERVICE, "ExecStart").split()[0]
    for unit in [*FOLDER.glob("*.service"), *FOLDER.glob("*.socket")]:
        (tmp_path / unit.name).write_text(unit.read_text().replace(program, sys.executable))
    analyze("verify", "--recursive-errors=no", *tmp_path.iterdir())


def test_the_sandbox_scores_2_or_less():
    analyze("security", "--offline=true", "--threshold=20", SERVICE)


def test_it_never_stops_restarting():
    assert setting(SERVICE, "Restart") == "always"
    assert setting(SERVICE, "StartLimitIntervalSec") == "0"


def test_it_waits_for_no_network():
    assert not any("network" in setting(SERVICE, name) for name in ("After", "Wants", "Requires"))


def test_status_looks_where_the_service_keeps_the_games():
    assert Path("/var/lib", setting(SERVICE, "StateDirectory")) == SERVICE_STATE_DIR


def test_the_daemon_is_told_where_the_power_off_socket_listens():
    address = setting("companion-poweroff.socket", "ListenDatagram")
    assert f"COMPANION_POWEROFF_SOCKET={address}" in setting(SERVICE, "Environment").split()
