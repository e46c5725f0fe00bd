import re
from dataclasses import replace
from itertools import product

import pytest
from PIL import Image

from companion.controller.state import Notice
from companion.game.rules import Recount
from companion.languages import LANGUAGES, texts
from companion.screens.canvas import Canvas
from companion.screens.drawing import SCREENS, draw
from companion.screens.sheet import Sheet
from companion.screens.sprites import Font
from firmware.panels import PANELS
from tests.pictures import SCREENS as SAVED
from tests.scenes import scenes


@pytest.fixture(scope="module")
def shots(tmp_path_factory):
    """By language, then by scene: the table, and the picture that came off the bus."""
    folder = tmp_path_factory.mktemp("scenes")
    return {
        language: {name: (box.table, box.screen) for name, box in scenes(language, folder)}
        for language in LANGUAGES
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_is_as_it_was_last_looked_at(shots, language):
    saved = {path.stem: Image.open(path).tobytes() for path in (SAVED / language).glob("*.png")}
    shown = {name: screen.tobytes() for name, (_, screen) in shots[language].items()}
    changed = sorted(name for name in saved | shown if saved.get(name) != shown.get(name))
    assert not changed, "run `make pictures`, and look at docs/images/screens.png"


def test_the_scenes_use_every_screen_and_every_text(shots, monkeypatch):
    said, say = set(), Sheet.say
    monkeypatch.setattr(Sheet, "say", lambda s, n, *a, **k: said.add(n) or say(s, n, *a, **k))
    tables = [table for table, _ in shots["en"].values()]
    for table in tables:
        draw(table)
    assert said == set(texts("en")["screen"])
    assert all(any(isinstance(table.mode, kind) for table in tables) for kind in SCREENS)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_fits_on_every_panel_with_and_without_a_notice(shots, language):
    overflows = set()
    for (table, _), panel in product(shots[language].values(), PANELS.values()):
        if panel.only_rolls == table.kit.panel.only_rolls:
            for notice in (table.notice, None, Notice("empty", (4,), alert=True)):
                kit = table.kit._replace(panel=panel)
                overflows.update(draw(replace(table, kit=kit, notice=notice)).overflows)
    assert not overflows


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_notice_fits_with_its_widest_numbers(shots, language):
    for table, _ in shots[language].values():
        if table.notice:
            widest = (300,) if table.notice.text == "too_many_bars" else (4, 4)
            sheet = draw(replace(table, notice=table.notice._replace(values=widest)))
            assert not sheet.overflows


def test_a_text_that_is_too_wide_is_reported():
    canvas = Canvas()
    canvas.text("Window", Font.SMALL, 0, 0, 20)
    assert canvas.overflows == ["Window"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_the_same_texts_with_the_same_blanks(language):
    def blanks(language):
        return {k: sorted(re.findall("{.*?}", v)) for k, v in texts(language)["screen"].items()}

    assert blanks(language) == blanks("en")


def test_every_count_up_to_sixty_can_be_read(build):
    box = build()
    box.start()
    for count in range(31):
        box.resume(Recount((count, 60 - count, 0, 0, 0, 0), 1, (3, 4, 5, 6)))
        assert box.counts == [count, 60 - count, 0, 0, 0, 0]
