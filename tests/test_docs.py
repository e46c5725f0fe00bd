import re
from pathlib import Path

import pytest

from companion.game.public import status
from companion.game.record import Record
from tests.pictures import IMAGES, SCREENS, guide_screens

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_guides_show_the_screens_as_they_are():
    shown = {f"{path.parent.name}/{path.name}": path.read_bytes() for path in IMAGES.glob("*/*")}
    drawn = {name: (SCREENS / name).read_bytes() for name in guide_screens()}
    assert drawn
    assert shown == drawn, "run `make pictures`"


def test_the_reference_names_every_status_field():
    reference = (ROOT / "docs" / "reference.md").read_text()
    assert [field for field in status(Record()) if f"`{field}`" not in reference] == []
