"""Update files of other versions, and a power cut while one goes in."""

import shutil
from random import Random

from tests.appliance.guest import PATIENCE, until
from tests.image.card import RELEASE, RELEASE_COPY, UPDATE, tool
from tests.image.shell import shell

SLOTS = (RELEASE, RELEASE_COPY)
PACKAGE = "opt/companion/current/lib/python3*/site-packages/companion"


def update_to(number, folder):
    """The built update, as version 9.`number`, and with every block in another place."""
    root, update = folder / "release", folder / "next.update"
    shutil.rmtree(root, ignore_errors=True)
    tool("fsck.erofs", f"--extract={root}", "--preserve", UPDATE)
    [package] = root.glob(PACKAGE)
    [compiled] = package.glob("__pycache__/__init__.*")
    compiled.unlink()
    with (package / "__init__.py").open("a") as source:
        source.write(f'__version__ = "9.{number}"\n')
    (root / "a-padding").write_bytes(Random(number).randbytes(4096 * number))
    tool("mkfs.erofs", "--quiet", "-zlz4", update, root)
    shell('seal "$@"', update, f"9.{number}")
    return update.read_bytes()


def version(pi):
    return pi.run(f"grep __version__ /{PACKAGE}/__init__.py | tail -n 1").split('"')[1]


def whole_copies(card, update):
    return sum(card.read(slot, 0, len(update)) == update for slot in SLOTS)


def cut_in_update(pi, update, copies, share):
    """Cut when the update has come this share of the way into that many of its two copies.

    Returns whether that tore one.
    """
    at = int(len(update) * share) // 4096 * 4096
    pi.card.save("companion.update", update)

    def reached():
        return sum(pi.card.read(slot, at, 4096) == update[at : at + 4096] for slot in SLOTS)

    assert reached() == 0
    pi.plug_in()
    until(lambda: reached() >= copies, "the update to be written", PATIENCE, 0.001)
    pi.cut_power()
    return whole_copies(pi.card, update) < copies
