"""`make test-image`: the built image on an emulated Pi, with the screen read from the I2C bus."""

import os
import re
import shutil
import tempfile
from pathlib import Path
from random import Random

import pytest

from companion.daemon.faults import boot_warnings
from firmware.panels import Key
from tests.appliance.box import next_step
from tests.appliance.guest import PATIENCE, until
from tests.box import Box
from tests.image.card import BOOT, GAMES, RELEASE, RELEASE_COPY, SYSTEM, UPDATE, Card, tool
from tests.image.pi import Pi
from tests.image.shell import shell
from tests.screen_reading import read_counts

SLOTS = (RELEASE, RELEASE_COPY)
PACKAGE = "opt/companion/current/lib/python3*/site-packages/companion"


def saved(card):
    """The status of the game on the card, read without the Pi's help."""
    with tempfile.TemporaryDirectory() as folder, Box(card.games(Path(folder))) as box:
        return box.status


def expected_screen(card, warning="", language="en", **daemon):
    """What the box in software shows when it starts with this card's games."""
    with tempfile.TemporaryDirectory() as folder:
        state = card.games(Path(folder))
        daemon["warnings"] = boot_warnings({"COMPANION_WARNINGS": warning}, state)
        with Box(state, daemon=daemon, language=language) as box:
            return box.screen


def assert_shows(pi, *arguments, **options):
    screen, expected = pi.still_screen(), expected_screen(pi.card, *arguments, **options)
    screen.save(pi.folder / "shown.png")
    expected.save(pi.folder / "expected.png")
    assert screen == expected, f"See the pictures in {pi.folder}"


def roll_a_number(pi):
    """Returns the keys of the next step, and the counts that it leaves."""
    while (status := saved(pi.card))["phase"] == "roll":
        pi.tap(Key.ROLL)
        until(lambda: None not in read_counts(pi.screen()), "the face to make way")
    return next_step(status)


def update_to(version, folder):
    """The built update, with another version number and every block in another place."""
    root, update = folder / "release", folder / "next.update"
    shutil.rmtree(root, ignore_errors=True)
    tool("fsck.erofs", f"--extract={root}", "--preserve", UPDATE)
    [package] = root.glob(PACKAGE)
    [compiled] = package.glob("__pycache__/__init__.*")
    compiled.unlink()
    with (package / "__init__.py").open("a") as source:
        source.write(f'__version__ = "9.{version}"\n')
    (root / "a-padding").write_bytes(Random(version).randbytes(4096 * version))
    tool("mkfs.erofs", "--quiet", "-zlz4", update, root)
    shell('seal "$1"', update, system=UPDATE.read_bytes()[:128].split()[1].decode())
    return update.read_bytes()


def version(pi):
    return pi.run(f"grep __version__ /{PACKAGE}/__init__.py | tail -n 1").split('"')[1]


@pytest.fixture(scope="module")
def first_start(tmp_path_factory):
    """A fresh card's Pi. The tests that use it are one story, in their order."""
    folder = tmp_path_factory.mktemp("first")
    with Pi(Card(folder / "card").flash(), folder) as pi:
        yield pi.boot()


@pytest.fixture(scope="module")
def played(first_start):
    """That card, unplugged in mid-game."""
    if saved(first_start.card)["phase"] == "setup":
        first_start.start_first_game()
    first_start.cut_power()
    return first_start.card


@pytest.fixture
def pi(played, tmp_path):
    with Pi(played.copy(tmp_path / "card"), tmp_path) as pi:
        yield pi


def test_the_first_start_asks_for_the_language(first_start):
    assert_shows(first_start, asks_language=True)


def test_a_turn_is_played(first_start):
    pi = first_start.start_first_game()
    keys, counts = roll_a_number(pi)
    while keys != [Key.ROLL]:
        pi.tap(*keys)
        assert read_counts(pi.screen()) == counts
        keys, counts = next_step(saved(pi.card))
    assert sum(counts) == 59


def test_the_buzzer_played_on_the_kernels_pwm(first_start):
    """The driver writes each period, in ticks of the PWM's clock, at offset 0x10."""
    periods = re.findall(r"offset 0x0*10, value (0x\w+)", first_start.trace.read_text())
    assert len(set(periods)) > 3
    assert "No sound" not in first_start.log()


def test_both_buses_are_ready(first_start):
    speed = first_start.run("od -An -tx1 /sys/bus/i2c/devices/i2c-1/of_node/clock-frequency")
    assert int(speed.replace(" ", ""), 16) == 400_000
    assert first_start.run("stat -c %G /dev/i2c-1 /dev/spidev0.0").split() == ["i2c", "spi"]


def test_the_daemon_runs_in_its_sandbox(first_start):
    pid = first_start.run("systemctl show --value -p MainPID companion")
    status = dict(re.findall(r"(?m)^(\w+):\t(\w+)", first_start.run(f"cat /proc/{pid}/status")))
    assert status["Uid"] != "0"
    assert (status["Seccomp"], status["NoNewPrivs"], int(status["CapBnd"], 16)) == ("2", "1", 0)
    assert first_start.run("systemctl --failed --no-legend") == ""


def test_there_is_no_way_in(first_start):
    run = first_start.run
    assert run("tail -qn +2 /proc/net/{tcp,udp}{,6}") == ""
    assert run("ls /sys/class/net") == "lo"
    assert run("cut -d: -f2 /etc/shadow | tr -d '!*'") == ""
    assert first_start.attempt("type -P sshd login agetty sulogin su sudo")[1] == ""
    running = run("systemctl list-units --state=running --type=service --plain --no-legend")
    ours = {"agent.service"}
    assert {line.split()[0] for line in running.splitlines()} - ours == {
        "companion.service",
        "systemd-journald.service",
    }


def test_only_the_games_can_be_written(first_start):
    mounts = [line.split() for line in first_start.run("cat /proc/mounts").splitlines()]
    on_card = {at: how[:2] for what, at, _, how, *_ in mounts if re.match("/dev/mmc|overlay", what)}
    assert on_card == {"/": "ro", "/boot/firmware": "ro", "/var/lib": "rw"}


def test_the_menu_powers_off(first_start):
    first_start.hold(Key.UNDO)
    first_start.tap(5)
    first_start.press(Key.ROLL)
    until(lambda: re.search("reboot: (Power|System halted)", first_start.log()), "the kernel's end")


def test_the_first_partition_has_what_each_models_firmware_looks_for(played, tmp_path):
    names = played.names()
    firmware = {"bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat"}
    assert firmware | {"README.txt", "LISEZMOI.txt", "LIESMICH.txt"} <= set(names)
    assert played.load("cmdline.txt").count(b"\n") == 1
    tree = tmp_path / "tree"
    for model in ("zero-2-w", "3-a-plus", "3-b", "3-b-plus", "4-b"):
        tree.write_bytes(played.load(f"bcm{2711 if model == '4-b' else 2837}-rpi-{model}.dtb"))
        wanted = ("i2c1", "clock-frequency", "spi0", "status", "/soc/pwm@7e20c000", "status")
        assert tool("fdtget", tree, *wanted).split() == [b"400000", b"okay", b"okay"]


def test_a_config_saved_by_notepad_names_the_language(tmp_path):
    card = Card(tmp_path / "card").flash()
    text = card.load("companion.toml").decode().replace('# language = "en"', 'language = "de"')
    card.delete("companion.toml")
    card.save("companion.toml.txt", text.encode("utf-16"))
    with Pi(card, tmp_path) as pi:
        assert_shows(pi.boot(), language="de")


def test_with_nothing_on_i2c_it_draws_on_the_hats_spi(pi):
    pi.boot(display=False)
    sent = "cat /sys/bus/spi/devices/spi0.0/statistics/bytes_tx"
    until(lambda: int(pi.run(sent)) > 1024, "a picture on SPI")


def test_an_update_keeps_the_game_and_a_damaged_one_is_refused(pi):
    game, config = saved(pi.card), pi.card.load("companion.toml")
    pi.card.save("companion.update", update_to(1, pi.folder))
    assert_shows(pi.boot(), "updated")
    assert version(pi) == "9.1"
    pi.cut_power()

    pi.card.save("companion.update", update_to(2, pi.folder)[:2_000_000])
    assert_shows(pi.boot(), "update_refused")
    assert version(pi) == "9.1"
    assert (saved(pi.card), pi.card.load("companion.toml")) == (game, config)


def test_a_damaged_games_partition_keeps_its_game(pi):
    game = saved(pi.card)
    pi.card.write(GAMES, 0, Random(0).randbytes(8192))
    assert_shows(pi.boot(), "games_damaged")
    assert saved(pi.card) == game


def test_a_ruined_games_partition_is_made_afresh_and_a_locked_one_is_copied(pi):
    pi.card.write(GAMES, 0, os.urandom(pi.card.span(GAMES)[1]))
    assert_shows(pi.boot(), "games_damaged", asks_language=True)
    roll_a_number(pi.start_first_game())

    news = pi.run(
        "systemctl stop companion && busybox umount /var/lib && blockdev --setro /dev/mmcblk0p3 &&"
        " busybox sh -c '. /usr/lib/companion/games.sh; mount_games /dev/mmcblk0p3 /var/lib;"
        " echo $news' 2>/dev/null"
    )
    assert news == "games_not_kept"
    pi.run("systemctl start companion")
    pi.tap(Key.UNDO)
    assert read_counts(pi.screen()) == [10] * 6


def cut_in_play(pi, chance):
    """Most cuts come the moment that the step is on the screen, and the rest before that."""
    (*first, last), after = roll_a_number(pi)
    before = saved(pi.card)["windows"]
    pi.tap(*first)
    pi.press(last)
    if chance.random() < 0.7:
        until(lambda: read_counts(pi.screen()) == after, "the step", pause=0.005)
    pi.cut_power()
    return [after] if read_counts(pi.screen()) == after else [before, after]


def cut_in_boot(pi, writes):
    """A start's first writes are the check of the games, their mounting, and their opening."""
    pi.plug_in()
    for _ in range(writes):
        changed = pi.card.path.stat().st_mtime_ns
        until(lambda at=changed: pi.card.path.stat().st_mtime_ns != at, "a write", PATIENCE, 0.002)
    pi.cut_power()


def cut_in_update(pi, number, copies, share):
    """Cut when the update has come this share of the way into that many of its two copies."""
    update = update_to(number, pi.folder)
    at = int(len(update) * share) // 4096 * 4096
    pi.card.save("companion.update", update)

    def reached():
        return sum(pi.card.read(slot, at, 4096) == update[at : at + 4096] for slot in SLOTS)

    assert reached() == 0
    pi.plug_in()
    until(lambda: reached() >= copies, "the update to be written", PATIENCE, 0.001)
    pi.cut_power()
    return sum(pi.card.read(slot, 0, len(update)) == update for slot in SLOTS) < copies


def test_twenty_power_cuts_lose_no_shown_step_and_change_no_system_byte(pi):
    """Eight in play, six during a start, and six during an update."""
    chance, card = Random(0), pi.card
    untouched = {partition: card.digest(partition) for partition in (BOOT, SYSTEM, *SLOTS)}
    allowed, torn = [saved(card)["windows"]], []

    def resume():
        assert read_counts(pi.boot().still_screen()) in allowed
        assert "games_" not in pi.run("tr '\\0' ' ' </proc/1/environ")

    for cut in range(6):
        resume()
        allowed = cut_in_play(pi, chance)
        cut_in_boot(pi, writes=1 + cut // 2)
    assert {partition: card.digest(partition) for partition in untouched} == untouched

    for number, copies in ((1, 1), (4, 2)):
        for extra, share in enumerate((0.1, 0.4, 0.7)):
            torn.append(cut_in_update(pi, number + extra, copies, share))
        card.delete("companion.update")
        boot = card.digest(BOOT)
        resume()
        assert copies == 1 or version(pi) == "9.6"
        allowed = cut_in_play(pi, chance)
        assert card.digest(BOOT) == boot
    resume()
    assert card.digest(SYSTEM) == untouched[SYSTEM]
    assert sum(torn) >= 4, "The cuts came too late to tear a copy"
