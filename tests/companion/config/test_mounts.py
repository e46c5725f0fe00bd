from pathlib import Path

import pytest

from companion.config.mounts import is_volatile

CARD = "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n"
# As the overlayroot package's initramfs script mounts them.
OVERLAY = (
    "/dev/mmcblk0p2 /media/root-ro ext4 ro,relatime 0 0\n"
    "tmpfs-root /media/root-rw tmpfs rw,relatime 0 0\n"
    "overlayroot / overlay rw,relatime,lowerdir=/media/root-ro,upperdir=/media/root-rw/overlay,"
    "workdir=/media/root-rw/overlay-workdir/_ 0 0\n"
)
CONTAINER = (
    "overlay / overlay rw,lowerdir=/run/c/1/fs,upperdir=/run/c/2/fs,workdir=/run/c/2/work 0 0\n"
    "tmpfs /run tmpfs rw 0 0\n"
)
STATE = "/srv/my games"


@pytest.mark.parametrize(
    ("mounts", "folder", "volatile"),
    [
        (CARD, STATE, False),
        (OVERLAY, STATE, True),
        (OVERLAY, "/tmp/games", True),
        (OVERLAY + "/dev/sda1 /srv/my\\040games ext4 rw 0 0\n", STATE, False),
        (OVERLAY + "/dev/sda1 /srv/my ext4 rw 0 0\n", STATE, True),
        (OVERLAY.replace("root-rw tmpfs", "root-rw ext4"), STATE, False),
        (CONTAINER, STATE, False),
        (CARD + "tmpfs /srv tmpfs rw 0 0\n", STATE, True),
        (CARD + "tmpfs /srv tmpfs rw 0 0\n/dev/sda1 /srv ext4 rw 0 0\n", STATE, False),
        (CARD + "tmpfs /tmp tmpfs rw 0 0\n", "/tmp/games", False),
    ],
)
def test_only_what_is_kept_in_memory_by_surprise_is_volatile(tmp_path, mounts, folder, volatile):
    (tmp_path / "mounts").write_text(mounts)
    assert is_volatile(Path(folder), tmp_path / "mounts") is volatile


def test_a_link_is_followed(tmp_path):
    (tmp_path / "mounts").write_text(CARD + "tmpfs /srv tmpfs rw 0 0\n")
    (tmp_path / "link").symlink_to(STATE)
    assert is_volatile(tmp_path / "link", tmp_path / "mounts")


def test_with_no_proc_nothing_is_volatile(tmp_path):
    assert not is_volatile(Path(STATE), tmp_path / "missing")


def test_a_tests_own_folder_is_no_false_alarm(tmp_path):
    assert not is_volatile(tmp_path)
