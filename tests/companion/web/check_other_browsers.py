"""`make test-browsers`: a whole game on each page, in Firefox and in WebKit."""

from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from companion.game.rules import GUARD
from tests.box import ROLL
from tests.companion.web import debian_browsers, rig
from tests.waiting import eventually

FACES = [5, GUARD, 5]
# From ten bars on each window to seat 1's win by window 2.
TURN = (2, *(2, 5) * 4)


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def other_browser(request, tmp_path_factory):
    with getattr(debian_browsers, request.param)(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


def shows(browser, selector, *texts):
    eventually(lambda: browser.texts(selector) == list(texts))


def test_the_table_page_follows_a_game_and_replays_it(other_browser, table):
    table.start(die=FACES)
    other_browser.open(table.url)
    shows(other_browser, "#game h2", "Player 1’s turn")
    table.press(ROLL, *TURN)
    shows(other_browser, "#game .count", "10", "5!", "10", "10", "14", "10")
    table.press(ROLL, ROLL, *TURN, 1, ROLL)
    shows(other_browser, "#game h2", "Player 1 wins!")

    other_browser.click('[href="#games"]')
    other_browser.click(".games a")
    other_browser.click('[data-action="last"]')
    shows(other_browser, ".chart b", "10", "0", "10", "10", "18", "10")
    other_browser.click('[href="#fairness"]')
    shows(other_browser, ".faces strong", "1", "0", "0", "0", "0", "2")


def test_a_game_is_played_on_the_simulator(other_browser, tmp_path):
    def press(*targets):
        for target in targets:
            other_browser.click(f'[data-key="{target}"], [data-window="{target}"]')

    with rig.simulator(tmp_path, faces=FACES) as box:
        other_browser.open(box.url)
        shows(other_browser, "#advice .question", "Pick one of the three ways to play.")
        other_browser.click('[data-way="real"]')
        shows(other_browser, "#game h2", "Player 1’s turn")
        press("roll")
        shows(other_browser, "#advice .question", "Remove one bar. From which window?")
        press(*TURN)
        shows(other_browser, "#game h2", "Player 2’s turn")
        picture = b64decode(other_browser.run("return oled.toDataURL()").partition(",")[2])
        assert Image.open(BytesIO(picture)).getbbox()
        press("roll")
        shows(other_browser, "#game h2", "Player 1’s turn")
        press("roll")
        shows(other_browser, "#advice .question", "Remove one bar. From which window?")
        press(*TURN)
        press("key1", "roll")
        shows(other_browser, "#game h2", "Player 1 wins!")
