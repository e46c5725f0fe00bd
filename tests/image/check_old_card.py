"""`make test-image`: a card made with 1.1.0 takes this release. The tests are one story."""

import sys

import pytest
from PIL import Image

from companion import __version__
from firmware.panels import Key
from tests.appliance.guest import until
from tests.image.card import BUILT, SYSTEM, UPDATE, Card, tool
from tests.image.pi import SIGNS, Pi
from tests.image.screens import expected_screen, play_a_step, roll_a_number, saved
from tests.image.updates import cut_in_update, update_to, version, whole_copies

OLD = BUILT / "1.1.0"
OLD_UPDATE = OLD / "build/image/companion.update"
CONFIG = b'language = "fr"\r\n[display]\r\nsleep_after = "never"\r\n'
HALTED = """import sys
from companion.screens.lists import halted
halted("fr", "newer").image.save(sys.argv[1])"""


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    """The old card, unplugged in mid-turn."""
    folder = tmp_path_factory.mktemp("old")
    card = Card(folder / "card").flash(OLD / "build/image")
    card.save("companion.toml", CONFIG)
    with Pi(card, folder) as pi:
        assert version(pi.boot()) == "1.1.0"
        pi.tap(3, Key.ROLL)
        pi.tap(*roll_a_number(pi)[0])
        pi.cut_power()
        yield pi


def test_it_takes_the_update_after_a_cut_and_plays_on(pi):
    game, system = saved(pi.card), pi.card.digest(SYSTEM)
    assert (game["players"], sum(game["windows"])) == (3, 59)
    assert cut_in_update(pi, UPDATE.read_bytes(), copies=1, share=0.3)

    pi.boot().wait_for(expected_screen(pi.card, "updated", language="fr"))
    assert version(pi) == __version__
    assert SIGNS["starting"] not in pi.header.pictures
    assert (saved(pi.card), pi.card.load("companion.toml")) == (game, CONFIG)
    counts = play_a_step(pi)
    until(lambda: "companion-chores.service: Deactivated" in pi.log(), "the chores")
    assert pi.run("systemctl --failed --no-legend") == ""
    assert pi.run("systemctl is-active companion-watchdog") == "active"
    pi.cut_power()
    assert (saved(pi.card)["windows"], pi.card.digest(SYSTEM)) == (counts, system)


def test_gone_back_it_asks_for_the_newer_version_and_leaves_the_games_alone(pi):
    game = saved(pi.card)
    tool(sys.executable, "-c", HALTED, pi.folder / "halted.png", cwd=OLD)
    pi.card.save("companion.update", OLD_UPDATE.read_bytes())
    pi.plug_in().wait_for(Image.open(pi.folder / "halted.png").copy())
    pi.cut_power()
    assert saved(pi.card) == game


def test_a_cut_in_the_second_copy_is_mended_and_a_file_that_it_passes_over_is_named(pi):
    game, update = saved(pi.card), UPDATE.read_bytes()
    assert cut_in_update(pi, update, copies=2, share=0.3)
    pi.card.save("COMPANION (1).UPDATE", update_to(1, pi.folder))
    pi.boot().wait_for(expected_screen(pi.card, misplaced="COMPANION (1).UPDATE", language="fr"))
    until(lambda: whole_copies(pi.card, update) == 2, "the torn copy to be mended")
    assert saved(pi.card) == game


def test_a_new_card_says_that_it_went_back_to_the_old_release_which_then_plays(tmp_path):
    card = Card(tmp_path / "card").flash()
    card.save("companion.update", OLD_UPDATE.read_bytes())
    with Pi(card, tmp_path) as pi:
        assert version(pi.boot().start_first_game()) == "1.1.0"
        assert SIGNS["went-back"] in pi.header.pictures
        assert saved(card)["players"] == 4
        assert pi.run("cat /sys/class/watchdog/watchdog0/state") == "inactive"
        assert "sdhci-iproc" in pi.run("modprobe --show-depends brcmfmac")
