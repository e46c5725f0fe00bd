"""How the card mends the games' partition. check_card.py also mounts it, on an emulated Pi."""

import re
import subprocess
from random import Random

import pytest

from firmware.panels import Key
from tests.box import Box
from tests.image.card import tool
from tests.image.shell import shell

BLOCK = 4096


def debugfs(partition, *requests):
    script = "\n".join(requests).encode()
    return tool(
        "debugfs", "-w", "-f", "-", partition, input=script, stderr=subprocess.DEVNULL
    ).decode()


@pytest.fixture
def game(tmp_path):
    """A partition whose box lost its power in mid-game, and that game's status."""
    partition, state = tmp_path / "partition", tmp_path / "state"
    tool("truncate", "--size=256M", partition)
    shell('format_games "$1"', partition)
    with Box(state) as box:
        box.chance.faces = [1]
        box.press(3, Key.ROLL, Key.ROLL, 2)
        files = (f"write {file} {file.name}" for file in state.glob("journal.*"))
        debugfs(partition, "mkdir companion", "cd companion", *files)
        return partition, box.status


def overwrite(partition, block, content):
    with partition.open("r+b") as file:
        file.seek(block * BLOCK)
        file.write(content)


def is_sound(partition):
    return shell('check_games -p "$1" && echo yes || true', partition) == "yes"


def mended(partition):
    """The status of the game that the box finds afterwards."""
    assert not is_sound(partition)
    shell('mend_games "$1"', partition)
    assert is_sound(partition)
    folder = partition.with_name("mounted")
    folder.mkdir()
    debugfs(partition, f"rdump / {folder}")
    shell('recover_journal "$1"', folder)
    with Box(folder / "companion") as box:
        return box.status


def test_a_sound_partition_needs_no_mending(game):
    assert is_sound(game[0])


def test_the_game_outlives_the_superblock_and_the_table_of_groups(game):
    partition, status = game
    overwrite(partition, 0, Random(0).randbytes(2 * BLOCK))
    assert mended(partition) == status


@pytest.mark.parametrize("folder", ["/", "/companion"])
def test_the_game_outlives_the_names_in_a_folder(game, folder):
    partition, status = game
    block = int(re.findall(r"\d+", debugfs(partition, f"blocks {folder}"))[-1])
    overwrite(partition, block, Random(0).randbytes(BLOCK))
    assert mended(partition) == status


def test_a_partition_with_nothing_left_is_made_afresh(game):
    partition, _ = game
    for block in (0, 32768):
        overwrite(partition, block, Random(0).randbytes(64 * BLOCK))
    assert mended(partition)["phase"] == "setup"
