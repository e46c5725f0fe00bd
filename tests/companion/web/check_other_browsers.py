"""`make test-browsers`: a whole game on each page, in Firefox and in WebKit."""

import pytest

from companion.game.rules import GUARD
from tests.box import ROLL
from tests.companion.web import debian_browsers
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
    shows(other_browser, "#game h2", "Player 1 escapes!")

    other_browser.click('[href="#games"]')
    other_browser.click(".games a")
    other_browser.click('[data-action="last"]')
    shows(other_browser, ".chart b", "10", "0", "10", "10", "18", "10")
    other_browser.click('[href="#fairness"]')
    shows(other_browser, ".faces strong", "1", "0", "0", "0", "0", "2")
