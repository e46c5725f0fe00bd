import csv
import re

import pytest

from hardware.tools import kicad
from hardware.tools.paths import CASE, HARDWARE, PCB, PICTURES

PARTS = list(csv.DictReader((HARDWARE / "bom.csv").read_text().splitlines()))
README = (HARDWARE / "README.md").read_text(encoding="utf-8")
PAGES = sorted(HARDWARE.glob("*.md"))


def links(page):
    targets = re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text(encoding="utf-8"))
    return {(page.parent / target).resolve() for target in targets if "://" not in target}


def test_the_parts_cost_what_the_guide_says_and_under_25_euros():
    total = sum(int(part["quantity"]) * float(part["unit_price_eur"]) for part in PARTS)
    assert total < 25
    assert f"uses {total:.0f} EUR of parts" in README


def test_a_first_build_buys_whole_packs_and_its_costs_add_up():
    assert [p["part"] for p in PARTS if int(p["smallest_pack"]) < int(p["quantity"])] == []
    packs, *others, total = map(int, re.findall(r"\| \**(\d+)\** \|$", README, re.MULTILINE))
    assert packs == round(sum(float(part["pack_price_eur"]) for part in PARTS))
    assert total == packs + sum(others)


def test_the_parts_list_has_one_of_everything_that_is_soldered():
    soldered = [r for r in kicad.footprints(kicad.parse(PCB.read_text())) if not r.startswith("H")]
    listed = {part["reference"]: int(part["quantity"]) for part in PARTS if part["reference"]}
    assert sorted(" ".join(listed).split()) == soldered
    assert listed == {references: len(references.split()) for references in listed}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_links_only_to_files_that_exist(page):
    assert [target for target in links(page) if not target.exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_link_to_a_step_or_a_section_finds_its_heading(page):
    for name, anchor in re.findall(r"\]\((\w+\.md)?#([^)]+)\)", page.read_text(encoding="utf-8")):
        target = (HARDWARE / name if name else page).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", target.lower(), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", words).replace(" ", "-") for words in headings]


def test_every_picture_and_printed_part_is_on_a_page():
    files = {*PICTURES.iterdir(), *CASE.glob("*.stl")}
    assert files - set().union(*map(links, PAGES)) == set()
