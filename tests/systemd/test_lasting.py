import pytest

from systemd.lasting import warning

CARD = "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n"
OVERLAY = (
    "/dev/mmcblk0p2 /media/root-ro ext4 ro,relatime 0 0\n"
    "tmpfs-root /media/root-rw tmpfs rw,relatime 0 0\n"
    "overlayroot / overlay rw,lowerdir=/media/root-ro,upperdir=/media/root-rw/overlay 0 0\n"
)


@pytest.mark.parametrize(
    ("mounts", "options", "said"),
    [
        (CARD, "console=tty1", ""),
        (OVERLAY, "overlayroot=tmpfs console=tty1", "Warning: nothing will last"),
        (
            CARD,
            "overlayroot=tmpfs console=tty1",
            "Warning: from the next boot on, no game will last past power-off",
        ),
    ],
)
def test_the_overlay_file_system_is_named_now_or_before_it_comes(tmp_path, mounts, options, said):
    (tmp_path / "mounts").write_text(mounts)
    (tmp_path / "cmdline.txt").write_text(options)
    assert warning(tmp_path, tmp_path / "mounts").partition(".")[0] == said
