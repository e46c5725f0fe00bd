"""How the card takes in an update. check_card.py does the same on an emulated Pi."""

import os
from random import Random

import pytest

from tests.image.shell import shell

SIZE = 64 * 1024


class Slots:
    """The first partition and the two copies of the release, as a folder and two files."""

    def __init__(self, folder):
        self._scratch, self.boot = folder / "scratch", folder / "boot"
        self.slots = [folder / "first", folder / "second"]
        self.boot.mkdir()
        self.old, self.new = self.release(1), self.release(2)
        for slot in self.slots:
            slot.write_bytes(self.old + bytes(SIZE))

    def release(self, seed, size=SIZE, **options):
        self._scratch.write_bytes(bytes(1024) + Random(seed).randbytes(size - 1024))
        shell('seal "$1"', self._scratch, **options)
        return self._scratch.read_bytes()

    def offer(self, content, name="companion.update"):
        (self.boot / name).write_bytes(content)

    def start(self, before=""):
        """What runs, and what the screen says."""
        script = f'{before}\nchoose_release "$@"; echo "$release" $news'
        slot, *news = shell(script, self.boot, *self.slots).split()
        return self.slots[[*map(str, self.slots)].index(slot)].read_bytes()[:SIZE], news

    def spoil(self, number):
        with self.slots[number].open("r+b") as slot:
            slot.seek(5000)
            slot.write(b"spoilt")


@pytest.fixture
def card(tmp_path):
    return Slots(tmp_path)


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


def test_with_no_update_nothing_is_said(card):
    assert card.start() == (card.old, [])


def test_an_update_is_announced_once_and_outlasts_its_file(card):
    card.offer(card.new)
    assert card.start() == (card.new, ["updated"])
    assert card.start() == (card.new, [])
    (card.boot / "companion.update").unlink()
    assert card.start() == (card.new, [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda new: b"",
        lambda new: new[:10],
        lambda new: new[: SIZE // 2],
        lambda new: new[:-1],
        lambda new: new[: SIZE // 2].ljust(SIZE, b"\0"),
        lambda new: flipped(new, 0),
        lambda new: flipped(new, 18),
        lambda new: flipped(new, 40),
        lambda new: flipped(new, SIZE - 1),
        lambda new: Random(0).randbytes(SIZE),
        lambda new: b"<html>Not found: $(false) * `false`</html>\r\n",
    ],
)
def test_a_damaged_update_is_refused_and_nothing_is_written(card, damage):
    before = [slot.read_bytes() for slot in card.slots]
    card.offer(damage(card.new))
    assert card.start() == (card.old, ["update_refused"])
    assert [slot.read_bytes() for slot in card.slots] == before


def test_an_update_for_another_system_is_refused(card):
    card.offer(card.release(2, system="forky1"))
    assert card.start() == (card.old, ["update_refused"])


def test_a_damaged_update_leaves_the_last_update_running(card):
    card.offer(card.new)
    card.start()
    card.offer(card.release(3)[:5000])
    assert card.start() == (card.new, ["update_refused"])


def test_of_two_files_the_newer_counts_whatever_its_name(card):
    card.offer(card.new, "companion (1).update")
    card.offer(card.release(3))
    os.utime(card.boot / "companion.update", (0, 0))
    card.offer(b"what a Mac adds", "._companion.update")
    assert card.start() == (card.new, ["updated"])


def test_a_card_that_takes_no_write_refuses_the_update(card):
    card.offer(card.new)
    deaf = 'dd() { case "$*" in *of=*) ;; *) command dd "$@" ;; esac; }'
    assert card.start(deaf) == (card.old, ["update_refused"])


@pytest.mark.parametrize("spoilt", [0, 1])
def test_either_copy_runs_when_the_other_is_spoilt(card, spoilt):
    card.spoil(spoilt)
    assert card.start() == (card.old, [])


def test_with_both_copies_spoilt_the_same_release_is_taken_in_again(card):
    card.spoil(0)
    card.spoil(1)
    card.offer(card.old)
    assert card.start() == (card.old, ["updated"])


@pytest.mark.parametrize("spoilt", [None, 0, 1])
@pytest.mark.parametrize("whole_writes", [0, 1])
def test_a_cut_in_either_write_leaves_a_whole_release(card, spoilt, whole_writes):
    if spoilt is not None:
        card.spoil(spoilt)
    card.offer(card.new)
    cut = f"""left={whole_writes}
    copy_release() {{
        [ $((left--)) -gt 0 ] || {{ dd if="$1" of="$2" count=9 conv=notrunc status=none; exit; }}
        dd if="$1" of="$2" conv=notrunc status=none
    }}
    choose_release "$@" """
    shell(cut, card.boot, *card.slots)
    (card.boot / "companion.update").unlink()
    assert card.start()[0] == (card.new if whole_writes else card.old)
