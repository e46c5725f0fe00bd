import io
from contextlib import ExitStack

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.controller.modes.menu import Menu
from companion.controller.state import Cue
from companion.daemon.sounds import TUNES
from companion.game.record import Begin
from companion.game.rules import FULL_BOARD, GUARD, Move, Recount, Roll
from firmware.panels import PANELS, Key
from tests.companion.web import rig
from tests.companion.web.rig import PHONE, until
from tests.screen_reading import read_counts

IN_PLAY = (Begin(2),)


@pytest.fixture
def play(tmp_path, visit):
    """Starts a simulator and opens it."""
    with ExitStack() as stack:

        def play(panel="keys", size=rig.LAPTOP, browser_options=None, **options):
            box = stack.enter_context(rig.simulator(tmp_path, PANELS[panel], **options))
            page = visit(box.url, size, **browser_options or {})
            page.wait_for_selector(".key")
            return page, box

        yield play


def key(page, name):
    return page.locator(f'[data-key="{name}"]')


def advised(page, text):
    expect(page.locator("#advice")).to_have_attribute("data-text", text)


def oled(page):
    """The screen as the visitor sees it, taken back to one pixel for each of the display's."""
    shot = Image.open(io.BytesIO(page.locator("#oled").screenshot()))
    scale = shot.width // 128
    return (
        shot.convert("L")
        .resize((128, 64), Image.Resampling.NEAREST, (0, 0, 128 * scale, 64 * scale))
        .point(lambda level: 255 * (level > 128), "1")
    )


def is_down(box, name):
    return not box.hardware.factory.pin(box.hardware.panel.pins[Key(name)]).state


def test_a_whole_game_is_played_with_the_mouse(play, audit):
    page, box = play(faces=[5, GUARD, 4, 1])
    for name in ("key3", "roll", "roll", "key2", *["key2", "key5"] * 4):
        key(page, name).click(force=True)
    expect(page.locator(".turn h2")).to_have_text("Player 2’s turn")
    expect(page.get_by_role("img", name="Window 2: 5 bars, one roll can open it")).to_be_visible()
    assert page.locator(".window").nth(4).locator(".bar").count() == 14
    until(lambda: read_counts(oled(page)) == [10, 5, 10, 10, 14, 10])

    key(page, "roll").click()
    expect(page.locator("#steps li").first).to_contain_text("Player 2 rolls the guard")
    for name in ("roll", "key2", "key2"):
        key(page, name).click(force=True)
    key(page, "key1").hover()
    page.mouse.down()
    expect(page.locator(".turn h2")).to_have_text("Player 1’s turn")  # the hold repeats the move
    page.mouse.up()
    for name in ("roll", "key2"):
        key(page, name).click(force=True)
    expect(page.locator(".turn h2")).to_have_text("Window 2 is open!")
    for name in ("key3", "roll"):
        key(page, name).click(force=True)
    expect(page.locator(".turn h2")).to_have_text("Player 3 escapes!")
    assert box.daemon.state.record.game.windows == (13, 0, 10, 10, 14, 10)
    audit(page)


def test_a_visitor_plays_alone_by_following_the_advice(play):
    page, box = play(faces=[GUARD, 2], cards=[4, 6])
    page.get_by_role("button", name="Play alone against a robot").click()
    advised(page, "coach_look")
    page.locator(".key.lit").hover()
    page.mouse.down()
    expect(page.locator("#advice")).to_contain_text("behind window 4")
    page.mouse.up()
    for advice in ("coach_seen", "coach_roll"):
        advised(page, advice)
        page.locator(".key.lit").click()
    page.keyboard.type("r")  # ends the tumble
    for request in ("Please put a bar from window", "Please move a bar from window"):
        expect(page.locator(".turn p")).to_contain_text(request)
        page.locator(".key.lit").click()
    advised(page, "coach_roll")
    assert box.daemon.state.record.game.discarded == 1
    assert page.errors == []


@pytest.mark.parametrize("panel", PANELS.values(), ids=PANELS)
def test_each_panel_fits_a_phone_and_rolls_at_a_touch(play, audit, panel):
    touch = {"has_touch": True, "is_mobile": True, "device_scale_factor": 2.625, "locale": "de"}
    events = () if panel.only_rolls else IN_PLAY
    page, box = play(panel.name, PHONE, touch, events=events, faces=[3])
    assert page.locator(".key").count() == len(panel.pins)
    expect(key(page, "roll").locator("span")).to_have_text(panel.label(Key.ROLL))
    scale = page.locator("#oled").bounding_box()["width"] * 2.625 / 128
    assert scale == pytest.approx(5, abs=0.001)

    key(page, "roll").tap()
    expect(page.locator(".die")).to_have_attribute("aria-label", "3 Stäbe")
    if panel.has_stick:
        for name in ("right", "down", "press"):
            key(page, name).tap()
        until(lambda: box.daemon.state.record.game.bars(5) == 9)
    audit(page)


def test_the_screen_is_the_picture_on_the_bus(play):
    page, box = play("waveshare-oled-hat", events=IN_PLAY)
    assert oled(page).tobytes() == box.hardware.picture().tobytes()
    assert read_counts(oled(page)) == list(FULL_BOARD)


def test_the_screen_dims_sleeps_and_wakes(play):
    page, _ = play(dim_after=0.01, sleep_after=1)
    expect(page.locator("#oled")).to_have_attribute("data-light", "dark")
    assert oled(page).getbbox() is None
    advised(page, "coach_asleep")
    page.keyboard.type("r")
    page.wait_for_selector('#oled[data-light="dim"]')


def test_fast_and_overlapping_typing_loses_nothing(play):
    page, box = play(events=(*IN_PLAY, Roll(5)))
    page.get_by_label("Language").focus()  # as it is after a language was chosen
    page.keyboard.type("1" + "22" * 8 + "12u" * 4)
    for digits in ("34", "56"):
        for motion in (page.keyboard.down, page.keyboard.up):
            for digit in digits:
                motion(digit)
    until(lambda: box.daemon.state.record.steps[2:] == (Move(3, 4), Move(5, 6)))
    assert box.daemon.state.record.log.count(Move(1, 2)) == 4


def test_a_key_is_let_go_when_the_tab_loses_focus_or_closes(play):
    page, box = play(events=IN_PLAY)
    page.keyboard.down("1")
    until(lambda: is_down(box, "key1"))
    page.evaluate("dispatchEvent(new Event('blur'))")
    until(lambda: not is_down(box, "key1"))
    page.keyboard.down("2")
    until(lambda: is_down(box, "key2"))
    page.context.close()
    until(lambda: not is_down(box, "key2"))


def test_a_screen_reader_can_press_and_hold(play):
    page, box = play(events=(*IN_PLAY, Recount((9,) * 6, 1, ()), Roll(3)))
    page.get_by_role("button", name="4", exact=True).evaluate("key => key.click()")
    expect(page.get_by_role("log")).to_contain_text("Player 1 discards a bar from window 4.")
    key(page, "key2").focus()
    page.keyboard.press("Space")
    advised(page, "coach_target")  # a second press would have dropped the pick
    page.get_by_label("hold the next key").check()
    page.get_by_role("button", name="UNDO").evaluate("key => key.click()")
    advised(page, "coach_menu")
    assert box.daemon.state.mode == Menu()


def test_the_buzzer_is_heard(play):
    page, _ = play(events=IN_PLAY)
    page.evaluate("""() => {
        const set = AudioParam.prototype.setValueAtTime;
        window.heard = [];
        AudioParam.prototype.setValueAtTime = function (value, time) {
            heard.push(value);
            return set.call(this, value, time);
        };
    }""")

    def refusal_sounded():  # the first press may only start the browser's audio
        key(page, "key1").click()
        page.wait_for_timeout(200)
        return TUNES[Cue.REFUSAL][0][0] in page.evaluate("heard")

    until(refusal_sounded)
