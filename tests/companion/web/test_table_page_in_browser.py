from playwright.sync_api import expect

from companion.game.record import Begin, Look
from companion.game.rules import GUARD, Recount, Roll
from firmware.panels import DIE
from tests.box import ROLL, UNDO
from tests.companion.web import rig
from tests.companion.web.rig import PHONE, TV


def bars(page):
    return page.locator(".window:visible").evaluate_all("all => all.map(w => +w.dataset.bars)")


def announced(page, text):
    expect(page.get_by_role("log").locator("p").last).to_have_text(text)


def test_each_step_is_shown_and_announced(table, visit, audit):
    table.start(players=3, windows=[2, 1, 10, 10, 10, 10], die=[GUARD, 4])
    page = visit(table.url, PHONE)
    announced(page, "Player 1’s turn. Roll the die.")
    for keys, words in (
        ([ROLL], "Player 1 rolls the guard. The turn passes. Player 2’s turn. Roll the die."),
        ([ROLL], "Player 2 rolls a 4. Take a bar and put it in the box."),
        ([1], "Player 2 discards a bar from window 1. Move 3 more bars."),
        ([3], "Where does the bar from window 3 go?"),
        ([4], "Player 2 moves a bar from window 3 to 4. Move 2 more bars."),
        ([UNDO], "Undone: put a bar from window 4 back on window 3. Move 3 more bars."),
    ):
        table.press(*keys)
        announced(page, words)
    expect(page.locator("#steps li").first).to_contain_text("Undone")
    assert bars(page) == [1, 1, 10, 10, 10, 10]
    table.press(2, 6, 6, ROLL)
    expect(page.get_by_role("img", name="Window 2: 0 bars, nobody holds it")).to_be_visible()
    audit(page)
    table.press(1, 6, 3, ROLL)
    expect(page.locator(".turn h2")).to_have_text("Player 3 escapes!")
    assert page.locator(".window .bar").count() == 42


def test_a_tv_shows_a_robots_request_second_looks_and_at_last_the_cards(table, visit, audit):
    position = Recount((10, 10, 10, 10, 10, 1), 5, ())
    looks = map(Look, (1, 2, 3, 4, 2))
    table.resume(Begin(5, (1, 2, 3, 4, 6), robots=(5,), level="strong"), *looks, position, Roll(1))
    page = visit(table.url, TV)
    expect(page.locator(".turn p")).to_have_text(
        "Please put a bar from window 6 in the box for me."
    )
    expect(page.locator(".seats small")).to_have_text(["looked again: 1×"])
    table.press(ROLL, ROLL)
    expect(page.locator(".seats li").last).to_have_text("6Robot 5")
    assert page.evaluate("document.documentElement.scrollHeight") <= TV["height"]
    audit(page)


def test_the_face_is_kept_back_while_the_die_tumbles_and_motion_can_be_reduced(table, visit):
    table.start(die=[3])
    page = visit(table.url)
    die = page.locator(".die")
    expect(die).to_be_visible()
    table.tap(ROLL)
    expect(die).to_have_css("animation-name", "tumble")
    expect(die).to_have_attribute("aria-label", "No roll yet")
    page.emulate_media(reduced_motion="reduce")
    expect(die).to_have_css("animation-name", "none")
    table.wait(1)
    expect(die).to_have_attribute("aria-label", "3 bars")


def test_the_language_is_the_viewers_choice_then_the_browsers_then_the_boxs(tmp_path, visit):
    with rig.box_with_page(tmp_path, language="de") as box:
        expect(visit(box.url, locale="it").locator(".turn h2")).to_have_text("Ein neues Spiel")
        page = visit(box.url, locale="fr-CH")
        expect(page.locator(".turn h2")).to_have_text("Nouvelle partie")
        page.get_by_label("Langue").select_option("English")
        expect(page.locator(".turn h2")).to_have_text("A new game")
        page.reload()
        expect(page.locator("html")).to_have_attribute("lang", "en")
        expect(page.locator(".turn h2")).to_have_text("A new game")


def test_a_box_that_only_rolls_has_a_face_and_no_games(tmp_path, visit, audit):
    with rig.box_with_page(tmp_path, DIE) as box:
        box.chance.faces = [2, 2]
        page = visit(box.url, TV)
        for told in (1, 2, 3):  # the same face twice is announced twice
            expect(page.get_by_role("log").locator("p")).to_have_count(told)
            if told < 3:
                box.tap(ROLL)
                expect(page.locator(".rolling")).to_be_attached()
                box.wait(1)
        expect(page.locator(".turn h2")).to_have_text("2 bars")
        expect(page.locator(".board")).to_be_hidden()
        audit(page)
        for place, words in (
            ("games", "No game has been played yet."),
            ("fairness", "Too few rolls to say"),
            ("games/7", "There is no such game."),
        ):
            page.goto(f"{box.url}#{place}")
            expect(page.locator("#history")).to_contain_text(words)
