import zxingcpp
from PIL import Image, ImageOps

from companion.controller.modes.menu import Goodbye, Item, Menu, Unplug
from companion.daemon import systemd as service
from companion.game.rules import GUARD
from tests.box import ROLL, UNDO
from tests.scenes import page_on

NEW_GAME, LANGUAGE, SOUND, POWER, MORE = 2, 3, 4, 5, 6
FAIRNESS, PHONES = 1, 2


def test_a_new_game_in_mid_play_asks_first(box):
    box.start(players=3, die=[2])
    box.press(ROLL)
    box.menu(NEW_GAME, UNDO)
    assert box.status["phase"] == "remove"
    box.menu(NEW_GAME, ROLL)
    assert (box.status["phase"], box.status["face"]) == ("setup", None)


def test_the_language_is_remembered_across_games_and_restarts(build):
    box = build(language="fr")
    box.start()
    box.menu(LANGUAGE, NEW_GAME, ROLL)
    box.restart()
    assert box.view.language == "de"
    box.menu(LANGUAGE)
    assert box.view.language == "en"


def test_undo_never_takes_back_a_setting(box):
    box.start(die=[2])
    box.press(ROLL)
    box.menu(LANGUAGE, UNDO, UNDO)
    assert (box.view.language, box.status["phase"]) == ("fr", "roll")


def test_power_off_asks_first_and_then_asks_systemd_once(box, monkeypatch):
    calls = []
    monkeypatch.setattr(service, "power_off", lambda: calls.append("off"))
    box.menu(POWER, UNDO)
    assert not calls
    box.menu(POWER, ROLL)
    box.wait(5)
    assert calls == ["off"]
    assert isinstance(box.state.mode, Goodbye)


def test_outside_the_service_power_off_says_to_pull_the_plug(box):
    box.menu(POWER, ROLL)
    assert isinstance(box.state.mode, Unplug)


def test_fairness_counts_past_games_and_an_undone_face_once(box):
    box.start(die=[GUARD, 3, 5, 1])
    box.press(ROLL, ROLL, UNDO, ROLL)
    box.menu(NEW_GAME, ROLL, ROLL, ROLL)
    box.menu(MORE, FAIRNESS)
    assert box.state.mode.counts == (1, 0, 0, 1, 0, 1)


def test_fairness_leaves_out_a_face_that_is_still_to_come(box):
    box.start(die=[3])
    box.press(ROLL, UNDO)
    box.menu(MORE, FAIRNESS)
    assert box.state.mode.counts == (0,) * 6


def test_the_address_is_offered_only_when_the_page_is_on(box):
    assert Item.PHONES not in Menu(more=True).items(box.table).values()


def test_the_qr_code_decodes_from_the_displays_pixels(build):
    box = build(**page_on())
    box.menu()
    for url in ("http://10.0.0.2:80/", "http://192.168.178.123:65535/", "http://[fd00:1:2::9]:80/"):
        box.audience.url = url
        box.press(MORE, PHONES)
        photo = ImageOps.expand(box.screen.convert("L"), 8)
        photo = photo.resize((photo.width * 4, photo.height * 4), Image.Resampling.BILINEAR)
        assert [code.text for code in zxingcpp.read_barcodes(photo)] == [url]
        box.press(UNDO)
        box.menu()
