import re
from dataclasses import replace
from itertools import product

import pytest
from PIL import Image

from companion.controller.inputs import input_for
from companion.controller.view import Ask, Refusal, Say
from companion.game.rules import FACES, GUARD, Recount
from companion.languages import LANGUAGES, _read, texts
from companion.screens import faces
from companion.screens.canvas import Canvas
from companion.screens.digits import number
from companion.screens.drawing import draw
from companion.screens.self_test import halted
from companion.screens.sheet import Sheet
from companion.screens.sprites import Font, lettering
from firmware.panels import PANELS
from tests.box import ROLL, UNDO
from tests.pictures import SCREENS as SAVED
from tests.scenes import HALTS, scenes


@pytest.fixture(scope="module")
def shots(tmp_path_factory):
    """By language, then by scene: the view, the secret, and the picture that came off the bus."""
    folder = tmp_path_factory.mktemp("scenes")
    return {
        language: {
            name: (box.view, box.daemon.secret, box.screen)
            for name, box in scenes(language, folder)
        }
        for language in LANGUAGES
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_is_as_it_was_last_looked_at(shots, language):
    saved = {path.stem: Image.open(path).tobytes() for path in (SAVED / language).glob("*.png")}
    shown = {name: screen.tobytes() for name, (*_, screen) in shots[language].items()}
    shown |= {f"halted-{reason}": halted(language, reason).image.tobytes() for reason in HALTS}
    changed = sorted(name for name in saved | shown if saved.get(name) != shown.get(name))
    assert not changed, "run `make pictures`, and look at what changed in tests/screens"


def test_the_scenes_use_every_question_and_every_text(shots, monkeypatch):
    said, say = set(), Sheet.say
    monkeypatch.setattr(Sheet, "say", lambda s, name, *a: said.add(name) or say(s, name, *a))
    for view, secret, _ in shots["en"].values():
        draw(view, secret)
    read_directly = {"language", "hold_key", "halted", *(f"halted_{reason}" for reason in HALTS)}
    assert said | read_directly == set(texts("en")["screen"])
    assert said >= set(Say)
    assert {view.question.ask for view, *_ in shots["en"].values()} == set(Ask)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_fits_on_every_panel_with_and_without_a_notice(shots, language):
    overflows = {text for reason in HALTS for text in halted(language, reason).overflows}
    for (view, secret, _), panel in product(shots[language].values(), PANELS.values()):
        controls = input_for(panel).controls
        if (controls.kind == "button") == (view.controls.kind == "button"):
            widest = view.news.notice and view.news.notice._replace(
                values=(44,) if view.news.notice.name is Say.TOTAL_IS_OFF else (4, 4)
            )
            overflows.update(
                draw(
                    replace(view, controls=controls, news=view.news._replace(resumed=True)), secret
                ).overflows
            )
            for notice in (view.news.notice, widest, None, Refusal(Say.EMPTY, (4,))):
                drawn = draw(
                    replace(view, controls=controls, news=view.news._replace(notice=notice)), secret
                )
                overflows.update(drawn.overflows)
    assert not overflows


def test_a_text_that_is_too_wide_is_reported():
    canvas = Canvas()
    canvas.text("Window", Font.SMALL, 0, 0, 20)
    canvas.paragraph("Two words", 0, 0, 30, 8)
    assert canvas.overflows == ["Window", "Two words"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_text_with_no_blank_of_its_own(language):
    own, english = _read(language, "screen"), texts("en")["screen"]
    assert own == texts(language)["screen"]
    assert own.keys() == english.keys()
    assert not [text for text in own.values() if re.search(r"\bTiens\b|Rejouer", text)]


def test_every_count_up_to_sixty_can_be_read(build):
    box = build()
    box.start()
    for count in range(31):
        box.resume(Recount((count, 60 - count, 0, 0, 0, 0), 1, (3, 4, 5, 6)))
        assert box.counts == [count, 60 - count, 0, 0, 0, 0]


def contains(screen, mask):
    width, height = mask.size
    spots = product(range(screen.width - width + 1), range(screen.height - height + 1))
    wanted = mask.tobytes()
    return any(screen.crop((x, y, x + width, y + height)).tobytes() == wanted for x, y in spots)


def ink_height(mask):
    _, top, _, bottom = mask.getbbox()
    return bottom - top


@pytest.mark.parametrize("face", FACES)
def test_the_face_lands_at_48_pixels_and_stays_large_enough_for_one_metre(box, face):
    """16 minutes of arc at 1 m are 4.65 mm, or 28 pixels of the smaller display."""
    box.start(die=[face])
    box.tap(ROLL)
    box.wait(0.5)
    assert ink_height(box.screen.crop((3, 3, 125, 61))) >= 48
    if face != GUARD:
        assert contains(box.screen, number(face, faces.WHOLE_SCREEN.digit))
        box.wait(1)
        assert contains(box.screen, digit := number(face, faces.BESIDE_COUNTS.digit))
        assert ink_height(digit) >= 28


def test_every_digit_of_a_count_is_16_pixels_high():
    assert {ink_height(number(digit)) for digit in range(10)} == {16}


def test_what_to_put_back_is_in_the_one_line_font_and_the_question_is_still_there(box):
    box.start(die=[3])
    box.press(ROLL, 1, 2, 5, UNDO)
    band = box.screen.crop((0, 0, 128, 16)).point(lambda lit: 0 if lit else 255)
    assert contains(band, lettering("Put back 5 → 2", Font.BOLD))
    assert contains(box.screen, lettering("Move ? → ?", Font.SMALL))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_fonts_have_every_letter_of_every_text(language):
    letters = set("".join(texts(language)["screen"].values()))
    missing = lettering("日", Font.SMALL).tobytes()
    assert [
        letter for letter in letters if lettering(letter, Font.SMALL).tobytes() == missing
    ] == []
