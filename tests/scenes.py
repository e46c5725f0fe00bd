"""Every screen, reached by pressing keys. Each story yields a name wherever there is a picture."""

from contextlib import contextmanager
from functools import partial
from resource import RLIMIT_FSIZE, getrlimit, setrlimit
from typing import get_args

from gpiozero import OutputDevice

from companion.controller import routing
from companion.controller.intents import (
    Command,
    Count,
    GiveName,
    Item,
    OneMore,
    Players,
    Seat,
    SeeCard,
    Window,
)
from companion.controller.modes import menu
from companion.controller.modes.how_to_play import RULES
from companion.controller.modes.totals import count_games, fairness
from companion.controller.requests import Invitation
from companion.controller.state import Prompt
from companion.daemon import importing
from companion.game.record import Begin, Look, Settings, Undo
from companion.game.rules import GUARD, IsEmpty, Move, Quit, Recount, Remove, Roll, Skip, Win
from companion.languages import say
from companion.storage.download import Cause
from companion.storage.drive import Outcome
from firmware.panels import ADAFRUIT_OLED_BONNET, BUTTON, DIE, KEYS, KNOB, WAVESHARE_OLED_HAT, Key
from tests.box import ROLL, UNDO, Box
from tests.companion.story.tables import EVENTFUL, WELL_HIDDEN, dig

STORIES = []


class Page:
    invitation = Invitation(
        "http://10.42.0.1:8080/", "Compagnons-7K3M", "k3mw9xq2hd7a", "w8me4ht2zn6c"
    )
    dismissed = 0

    def invite(self):
        return self.invitation

    def dismiss(self):
        self.dismissed += 1


def page_on():
    return {"daemon": {"page": Page()}}


@contextmanager
def full_disk():
    """Make the kernel refuse every write to a file, even for root."""
    limits = getrlimit(RLIMIT_FSIZE)
    setrlimit(RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        setrlimit(RLIMIT_FSIZE, limits)


def story(panel=KEYS, options=dict):
    def register(tell):
        STORIES.append((tell, panel, options))
        return tell

    return register


def scenes(language, folder):
    """Yield each scene's name, and the box as it shows it."""
    for tell, panel, options in STORIES:
        with Box(folder / language / tell.__name__, panel, language=language, **options()) as box:
            for name in tell(box):
                yield name, box


def pose(box, mode):
    """Show a mode that presses can't hold still, or can't reach in a test."""
    question = mode(box.state).question
    box.daemon.state = routing.report(box.state.go(lambda _: Prompt(question)), (), ())
    box.daemon._present()


def think(box, *steps):
    """A robot's choices may change, so these are put in their place."""
    plan = iter(steps)
    box.daemon.jobs._do = lambda _: next(plan)


@story()
def a_turn(box):
    box.chance.faces = [4, GUARD, 5]
    box.press(UNDO)
    yield "refuse-nothing-to-undo"
    box.press(3)
    yield "setup"
    box.press(1)
    yield "setup-not-counting"
    box.press(1)
    box.press(ROLL, UNDO)
    yield "undo-start"
    box.press(ROLL)
    yield "lesson"
    box.menu(2, ROLL, ROLL)
    yield "first-roll"
    box.tap(ROLL)
    box.wait(0.05)
    yield "tumble"
    box.wait(0.5)
    yield "landed"
    box.wait(1)
    yield "discard"
    box.press(2)
    yield "move-from"
    box.press(2)
    yield "move-to"
    box.press(UNDO)
    yield "undo-pick"
    box.press(2, 5, UNDO)
    yield "undo-move"
    box.press(2)
    box.restart()
    yield "resumed-move"
    box.press(UNDO)
    yield "undo-discard"
    box.press(UNDO)
    yield "undo-roll"
    box.press(ROLL, 2, 2, 5, 2, 5, 2, 6)
    yield "next-roll"
    box.restart()
    yield "resumed"
    box.tap(ROLL)
    box.wait(0.5)
    yield "landed-guard"
    box.wait(1)
    yield "guard"
    box.menu(2, ROLL, UNDO)
    yield "undo-new-game"


def held(box, key, name, seconds=0.4):
    box.down(key)
    box.wait(seconds)
    yield name
    box.up(key)
    box.wait(0.1)


@story()
def holds(box):
    box.start(windows=[10, 8, 1, 4, 9, 7], die=[GUARD, 4])
    box.press(ROLL, 2)
    yield from held(box, 2, "hold-more")
    yield from held(box, ROLL, "hold-roll")
    box.wait(0.5)
    box.press(ROLL, 3)
    yield from held(box, 3, "hold-not-empty")
    box.press(6, ROLL, 2)
    yield from held(box, 5, "hold-move")
    yield from held(box, UNDO, "hold-menu")


@story()
def a_correction(box):
    box.start(players=3, windows=[10, 6, 12, 11, 9, 8], die=[GUARD, 2, 1, 3])
    box.press(ROLL, 3)
    yield "correct"
    box.press(3)
    yield "correct-too-few"
    box.long(5)
    yield "correct-adds-up"
    box.press(ROLL)
    yield "correct-ask"
    box.long(ROLL)
    yield "correct-saved"
    box.press(UNDO)
    yield "undo-correction"
    box.press(3, 3, 3)
    yield "correct-two-too-few"
    box.press(ROLL)
    yield "correct-ask-total"
    box.long(ROLL)
    yield "correct-ask-again"
    box.press(ROLL)
    yield "correct-not-saved"
    box.menu(1, 1)
    yield "correct-mid-turn"
    box.long(ROLL)
    yield "correct-unchanged"
    box.press(ROLL, ROLL, 4)
    yield "unsure-next-roll"
    box.press(4)
    yield "correct-too-many"
    box.hold(4, 4)
    yield "refuse-too-many-bars"


@story()
def several_hands(box):
    box.start(die=[5])
    box.plug_pad()
    box.press(ROLL, 1, "pad 2")
    yield "refuse-kept-by-panel"
    box.wait(5)
    box.press("pad 2", 3)
    yield "refuse-kept-by-pad"
    box.enter(Move(3, 4))
    yield "bar-dropped"
    box.wait(5)
    box.enter(Window(3), phone="a")
    box.press(4)
    yield "refuse-kept-by-phone"
    box.press(UNDO, "pad backspace")
    yield "refuse-just-undone"
    box.menu(1, 1, 2)
    box.wait(2)
    box.enter(Undo(), phone="a")
    yield "phone-dropped"


@story(options=lambda: {"daemon": {"is_simulated": True}})
def no_real_board(box):
    box.resume(Begin(2, (4, 2)), Look(1), Look(2), Recount((9, 9, 9, 1, 9, 9), 1, ()), Roll(GUARD))
    box.chance.faces = [2]
    box.press(3)
    yield "refuse-roll-first"
    box.press(ROLL, ROLL)
    yield "refuse-finish-turn"
    box.press(4)
    yield "reveal-no-board"


@story(options=lambda: {"daemon": {"is_simulated": True}})
def alone_against_a_robot(box):
    box.resume(Begin(2, (1, 2), (2,)))
    yield "alone-deal"
    yield from held(box, 1, "alone-card", 1)
    yield "alone-seen"
    box.resume(Roll(GUARD))
    box.chance.faces = [3]
    think(box, (Remove(2),), (Move(2, 5),) * 2)
    box.press(ROLL)
    yield "alone-robot-discards"
    box.press(ROLL)
    yield "alone-robot-moves"


@story()
def a_leaver(box):
    box.resume(Settings(players=3, score=(1, 1, 0)))
    yield "setup-score"
    box.menu(2, 3, ROLL)
    yield "setup-score-robot"
    box.press(2)
    yield "score-restarts"
    box.press(UNDO)
    yield "score-is-back"
    box.press(ROLL)
    box.menu(2, 2)
    yield "ask-leaves"
    box.press(ROLL)
    yield "has-left"
    box.menu(2, 3)
    yield "refuse-two-must-stay"
    box.press(UNDO, UNDO)
    yield "undo-leaving"
    box.resume(Quit(2), Recount((1, 0, 9, 9, 9, 9), 1, ()))
    box.press(3, ROLL)
    yield "score-leaver"
    box.press(ROLL)
    yield "renumbered"
    box.menu(2, 2, ROLL)
    yield "wins-go"
    box.press(UNDO)
    box.resume(Begin(5), Quit(1), Recount((1, 0, 9, 9, 9, 9), 2, ()))
    box.press(3, ROLL, ROLL)
    yield "renumbered-all"


@story()
def a_phone(box):
    box.start(die=[3])
    box.press(ROLL)
    steps = {"removed": Remove(2), "moved": Move(2, 5), "counted": Count((9,) * 6)}
    for name, step in steps.items():
        box.enter(step)
        yield f"phone-{name}"


@story()
def too_soon(box):
    box.resume(Begin(2, (4, 2)), Look(1), Look(2))
    box.chance.faces = [1, 1]
    box.tap(ROLL)
    box.wait(0.5)
    yield "landed-1"
    box.wait(1)
    yield "discard-1"


@story()
def danger(box):
    box.start(windows=[10, 6, 10, 11, 3, 9], die=[2])
    box.press(ROLL, 2, 2, 4)
    yield "danger"
    box.resume(Recount((10, 6, 10, 11, 6, 9), 1, ()), Roll(3), Remove(2), Move(5, 1))
    box.press(5, 1)
    yield "danger-twice"
    box.resume(Roll(1), Remove(3))
    box.press(UNDO, 3)
    yield "next-roll-after-1"


@story()
def a_careless_table(box):
    box.start(players=3, windows=[10, 8, 12, 4, 9, 7], die=[3, 5, GUARD, 2, 1])
    box.press(ROLL, ROLL)
    yield "unentered"
    box.press(1, ROLL)
    yield "unentered-move"
    box.press(2, ROLL)
    yield "unentered-bar-in-hand"
    box.press(ROLL, 4)
    yield "unsure-move"
    box.press(ROLL)
    box.long(ROLL)
    yield "stopped-counting"
    box.press(UNDO)
    yield "undo-stop"
    box.press(ROLL)
    box.long(ROLL)
    box.press(4, UNDO)
    yield "face-alone-guard"
    box.press(ROLL)
    yield "face-alone"
    box.press(ROLL)
    yield "face-alone-1"
    box.press(4)
    yield "is-it-empty"
    box.long(ROLL)
    box.press(UNDO)
    yield "undo-empty"
    box.menu(2, ROLL, ROLL)
    yield "first-roll-not-counting"


@story()
def an_ending(box):
    box.resume(Settings(players=5, score=(1, 0, 2, 0, 11)))
    box.resume(Begin(5), Recount((2, 23, 5, 1, 12, 8), 4, ()))
    box.chance.faces = [5]
    box.press(ROLL, 4)
    yield "open-window"
    box.press(ROLL)
    yield "refuse-answer-first"
    box.press(6)
    yield "answer-nobody"
    box.press(ROLL)
    yield "unheld"
    box.press(4)
    yield "refuse-empty"
    box.press(3)
    yield "move-to-weak"
    box.press(4, 1, 2, 1, 2)
    yield "open-window-held"
    box.press(6)
    yield "answer-nobody-instead"
    box.press(ROLL)
    yield "refuse-takes-a-hold"
    box.press(3)
    yield "answer-seat"
    box.tap(ROLL)
    box.wait(0.6)
    yield "escape"
    box.wait(2)
    yield "score"
    box.press(1)
    yield "refuse-game-over"
    box.menu(2)
    yield "score-who-leaves"
    box.press(UNDO)
    box.press(UNDO)
    yield "undo-answer"


@story()
def putting_it_right(box):
    box.start(players=3, windows=[0, 0, 1, 1, 1, 56], unheld=[1, 2], die=[GUARD])
    box.press(ROLL)
    box.menu()
    yield "menu"
    box.press(1)
    yield "menu-put-right"
    box.press(2, 3)
    yield "whose-turn"
    box.press(5)
    yield "refuse-not-playing"
    box.press(ROLL, UNDO)
    yield "undo-turn"
    box.menu(1, 3)
    yield "which-window"


@story(options=page_on)
def the_menu(box):
    box.start(players=4)
    box.menu(2)
    yield "ask-new-game"
    box.press(UNDO)
    box.menu(4)
    yield "menu-die-only"
    box.press(4)
    yield "menu-muted"
    box.press(5)
    yield "ask-power-off"
    box.press(ROLL)
    yield "unplug"
    pose(box, menu._power_off)
    yield "goodbye"
    box.press(UNDO)
    box.menu(6)
    yield "menu-more"
    box.press(2)
    yield "join-wifi"
    box.press(ROLL)
    yield "open-page"
    box.press(ROLL)
    yield "keep-wifi"
    box.press(UNDO)
    yield "wifi-stays-on"
    box._options["page"].invitation = None
    box.menu(6, 2)
    yield "no-page"
    box.press(UNDO)
    box.menu(6, 1)
    yield "games"
    box.press(UNDO)
    box.daemon.jobs._do = lambda _: None
    box.menu(6, 1)
    yield "refuse-games-unread"
    box.restart()
    box.menu(6, 5)
    yield "ask-reset"
    box.long(ROLL)
    yield "reset"
    box.menu(6, 4)
    for page in RULES:
        yield f"rules-{page.replace('_', '-')}"
        box.press(ROLL)
    for name, counts in (
        ("counting", ()),
        ("too-few", (1, 0, 3, 2, 0, 1)),
        ("fair", (41, 35, 44, 38, 47, 40)),
        ("unusual", (30, 35, 62, 38, 47, 30)),
        ("loaded", (99999, 85000, 85000, 85000, 85000, 85000)),
    ):
        pose(box, partial(fairness, counts=counts) if counts else count_games)
        yield f"die-{name}"


@story(options=page_on)
def dealt_cards(box):
    box.chance.cards, box.chance.faces = [4, 2, 6, 1, 5], [GUARD, 1]
    box.press(5)
    box.menu(1)
    yield "menu-cards-dealt"
    box.press(1)
    yield "menu-cards-real"
    box.press(2, 1, 2, 3, 4, 5)
    yield "refuse-one-person"
    box.press(1, 2, 3)
    yield "robots"
    box.press(6)
    yield "robots-strong"
    box.press(ROLL)
    yield "setup-robots"
    box.press(1)
    yield "refuse-must-count"
    box.menu(1)
    yield "refuse-robots-need-cards"
    box.press(UNDO, ROLL)
    yield "deal"
    box.press(2)
    yield "refuse-card-is-for"
    box.press(ROLL)
    yield "refuse-look-first"
    yield from held(box, 1, "deal-card", 1)
    yield "deal-seen"
    box.press(UNDO)
    yield "refuse-deal-stands"
    box.resume(Look(2), Look(3), Look(5), Recount((10, 1, 1, 10, 10, 10), 1, ()))
    box.menu(6)
    yield "menu-more-dealt"
    box.press(3)
    yield "look-again"
    box.hold(3)
    yield "looked-again"
    box.press(ROLL, ROLL, 3)
    yield "really-empty"
    box.long(ROLL)
    box.press(UNDO, UNDO, 2)
    yield "reveal"
    box.press(1)
    yield "refuse-box-knows"
    box.hold(ROLL, 1.01)
    yield "win-cards"
    box.wait(3)
    yield "score-cards"
    box.press(UNDO)
    yield "refuse-cards-shown"


def _a_detective(name, pages, begin, *steps):
    def tell(box):
        box.resume(begin, *map(Look, range(1, len(begin.cards) + 1)), *steps)
        box.long(ROLL)
        for page in range(1, pages + 1):
            yield f"story-{name}-{page}"
            box.press(ROLL)

    tell.__name__ = f"story_{name}"
    story()(tell)


def _rounds(count, bars, *windows):
    return [step for _ in range(count) for window in windows for step in dig(window, bars, 6)]


_LUCK = *(Roll(GUARD), Roll(4), Skip()) * 3, IsEmpty(2), Win(2)
_a_detective("eventful", 4, Begin(3), *EVENTFUL)
_a_detective("right", 1, Begin(3, (1, 2, 3)), *EVENTFUL)
_a_detective("fooled", 1, Begin(3, (1, 5, 3)), *EVENTFUL)
_a_detective("hidden", 3, Begin(2), *WELL_HIDDEN)
_a_detective("luck", 3, Begin(2, counting=False), *_LUCK)
_a_detective("five", 1, Begin(5), *_rounds(9, 1, 1, 2, 3, 4, 5), *dig(1, 1, 6), Win(1))
_a_detective("sure", 3, Begin(2), *_rounds(4, 2, 1, 2), *dig(1, 2, 6), Win(1))


@story()
def first_names(box):
    box.resume(Begin(5))
    for seat, name in enumerate(("Zoé", "Maximilienne", "Юля", "Anaïs", "Jörg"), 1):
        box.enter(GiveName(seat, name), phone="a")
    box.resume(Roll(GUARD), Roll(GUARD))
    box.chance.faces = [GUARD]
    box.press(ROLL)
    yield "named-turn"
    box.menu(2, 5)
    yield "named-leaves"
    box.press(ROLL)
    box.resume(*dig(4, 5, 6), Roll(GUARD), Roll(GUARD), Roll(GUARD), *dig(4, 5, 6), Win(4))
    yield "named-win"
    box.wait(3)
    yield "named-score"
    box.long(ROLL)
    yield "named-story"
    box.press(ROLL)
    yield "named-fact"
    box.menu()
    box.menu(2, 4, ROLL)
    yield "named-left"


@story()
def a_probe(box):
    box.resume(Begin(3, (1, 2, 5)), *map(Look, (1, 2, 3)), Roll(GUARD), Quit(3), IsEmpty(5))
    box.long(ROLL)
    box.press(UNDO, UNDO, UNDO, 1, UNDO)
    yield "was-asked"


@story()
def a_robot(box):
    box.resume(Begin(2, (1, 2), (2,)), Look(1), Roll(2))
    box.press(1, ROLL, ROLL)
    yield "robot-needs-counts"
    box.press(ROLL)
    yield "correct-for-robot"
    box.press(ROLL)
    yield "correct-ask-for-robot"
    box.press(ROLL)
    box.press(UNDO)
    yield "undo-roll-on"
    box.press(1, 3)
    yield "robot-rolls"
    box.chance.faces = [4]
    box.press(ROLL, UNDO)
    yield "robot-waits"
    think(box, (Remove(2),), (Move(2, 5),) * 2, (Move(3, 6),))
    box.press(ROLL)
    yield "robot-discards"
    box.press(ROLL)
    yield "robot-moves"
    box.press(ROLL)
    yield "robot-moves-one"
    think(box, (Move(2, 5),) * 2, (Move(3, 6),))
    box.press(UNDO)
    yield "undo-robot-moves"
    box.press(ROLL)
    box.patient, box.daemon.jobs.want = False, lambda *_: None
    box.menu(UNDO)
    yield "robot-thinks"
    box.press(ROLL)
    yield "refuse-still-thinking"
    box.press(4)
    yield "refuse-is-robot"


FAULT = 'companion.toml, line 12: there is no panel "waveshare-oled-hta".'
FROM_THE_CARD = (
    say("updated"),
    say("went_back", "1.10.0"),
    say("update_misplaced", "Downloads/companion.zip"),
    *map(say, ("update_refused", "games_damaged", "games_not_kept", "save_is_newer")),
)


@story(options=lambda: {"faults": (FAULT,), "daemon": {"warnings": FROM_THE_CARD}})
def warnings(box):
    names = [*(notice.name for notice in FROM_THE_CARD), "config_fault"]
    for name in names:
        yield f"warn-{name.replace('_', '-')}"
        box.press(2)
    box.menu(6, 3)
    yield "self-test-faults"
    for name in names[2:]:
        box.press(ROLL)
        yield f"why-{name.replace('_', '-')}"


@story()
def an_import(box):
    causes = get_args(Cause)
    refused = [Outcome("compagnons-history (12).json.txt", cause=c, game=9999) for c in causes]
    box.daemon.reload(importing._notices([Outcome("games.json", range(10000), {1}), *refused]))
    box.wait(0)
    yield "warn-imported"
    box.press(2)
    yield "warn-left-alone"
    box.press(2)
    yield "warn-import-refused"
    box.menu(6, 3)
    for cause in causes:
        box.press(ROLL)
        yield f"why-import-{cause.replace('_', '-')}"


def _warning_and_why(box, name):
    yield f"warn-{name}"
    box.menu(6, 3, ROLL)
    yield f"why-{name}"
    box.press(UNDO, UNDO)


@story()
def a_bad_disk(box):
    box.start()
    box.unplug()
    with (box.state_dir / "journal.sqlite").open("r+b") as file:
        file.write(b"garbled")
    box.plug_in()
    yield from _warning_and_why(box, "save-damaged")
    box.chance.faces = [5]
    with full_disk():
        box.press(ROLL)
    yield from _warning_and_why(box, "not-saved")
    box.journal.is_full = True  # That limit gives another error than a full disk's.
    box.wait(0)
    yield from _warning_and_why(box, "card-full")
    box.menu(5)
    yield "ask-power-off-unsaved"


@story()
def bad_keys(box):
    box.menu(6, 3)
    yield "self-test"
    box.press(ROLL)
    yield "test-key"
    box.press(3)
    yield "test-wrong-key"
    box.press(UNDO, 1, 2, 3, 4, 5, 6, ROLL)
    yield "test-passed"
    box.press(ROLL)
    box.menu(6, 3, ROLL, UNDO, 1, 2, 3)
    box.wait(17)
    box.press(6, ROLL)
    yield "test-failed"
    box.press(ROLL)
    box.down(5)
    box.wait(20)
    yield from _warning_and_why(box, "key-stuck")
    for key in (1, 2):
        box.down(key)
        box.wait(20)
    yield from _warning_and_why(box, "keys-reversed")
    for key in (1, 2, 5):
        box.up(key)
    box.unplug()
    with OutputDevice(KEYS.pins[Key.KEY4], pin_factory=box.hardware.factory):
        box.plug_in()
        yield from _warning_and_why(box, "key-busy")


@story(options=lambda: {"daemon": {"asks_language": True}})
def a_first_start(box):
    yield "language"
    box.press(ROLL)
    box.menu(1, UNDO)
    yield "setup-dealt"
    box.menu(6, 5)
    box.long(ROLL)
    yield "reset-before-language"


@story(DIE, options=lambda: {"daemon": {"asks_language": True}})
def a_first_start_with_one_button(box):
    yield "one-button-language"


@story(WAVESHARE_OLED_HAT)
def on_the_hat(box):
    box.chance.faces = [3, 2, 4, GUARD]
    box.press(Key.RIGHT)
    yield "hat-setup"
    box.press(Key.DOWN)
    yield "hat-setup-row"
    box.press(Key.DOWN)
    yield "hat-setup-last-row"
    box.press(ROLL)
    yield "hat-first-roll"
    box.press(ROLL, Key.RIGHT, Key.PRESS, Key.PRESS, Key.DOWN)
    yield "hat-move-to"
    box.press(ROLL)
    yield "hat-unentered"
    box.press(Key.RIGHT)
    yield "hat-unentered-cursor"
    box.long(ROLL)
    box.press(Key.MENU, Key.DOWN, Key.PRESS)
    yield "refuse-no-buzzer"
    box.press(Key.MENU, ROLL)
    yield "hat-face-alone"
    box.press(Key.RIGHT)
    yield "hat-which-window"
    box.press(Key.MENU, 1, 1, 2, 2)
    yield "hat-correct"
    box.long(ROLL, ROLL)
    box.press(ROLL)
    yield "hat-offer"
    box.press(Key.MENU, 2)
    yield "hat-new-game"
    box.press(Key.RIGHT)
    yield "hat-who-leaves"
    box.press(Key.MENU, Key.MENU, 6, 4, *[ROLL] * 6)
    yield "hat-rules-correct"


@story(ADAFRUIT_OLED_BONNET)
def on_the_bonnet(box):
    box.start(windows=[1, 4, 10, 10, 10, 10], die=[2])
    box.press(ROLL, Key.PRESS)
    yield "bonnet-open-window"
    box.press(Key.RIGHT)
    yield "bonnet-answer"
    box.menu(1, 3)
    yield "bonnet-which-window"
    box.press(UNDO)
    box.menu(2, ROLL)
    box.resume(Begin(3, (1, 2, 3)), Look(1), Look(2), Look(3))
    box.menu(6, 3)
    yield "bonnet-look-again"


@story(DIE)
def only_a_die(box):
    box.chance.faces = [4, GUARD]
    yield "one-button-start"
    box.tap(ROLL)
    box.wait(0.1)
    yield "one-button-tumble"
    box.wait(0.4)
    yield "one-button-landed"
    box.wait(1)
    yield "one-button-roll"
    box.press(ROLL)
    yield "one-button-guard"
    box.hold(ROLL)
    box.press(ROLL, ROLL, ROLL)
    yield "one-button-menu"
    box.hold(ROLL)
    yield "one-button-power-off"
    box.press(ROLL)
    box.hold(ROLL)
    box.press(*[ROLL] * 5)
    yield "one-button-more"


@story(DIE)
def one_button_and_a_pad(box):
    box.plug_pad()
    box.press(ROLL)
    yield "pad-first-roll"


def few_keys(box):
    """The same story on one button and on a knob."""
    name, main = box.config.panel.name, box.state.input.main_key
    onward = Key.RIGHT if name == "knob" else ROLL

    def story():
        box.chance.faces, box.chance.cards = [3, 2, GUARD, 1, 2, 3], [4, 2, 6]
        yield "language"
        box.give(Command.ROLL)
        box.press(3)
        yield "setup"
        box.give(Command.ROLL)
        yield "lesson"
        box.hold(main)
        yield "first-roll-more"
        box.give(Seat(1), Command.ROLL)
        box.tap(onward)
        yield "discard"
        box.press(2)
        yield "move-from"
        box.press(2)
        yield "move-to"
        box.tap(*[onward] * 4)
        yield "past-window-6"
        box.hold(main)
        yield "more-with-a-bar"
        box.press(5, 2)
        box.tap(*[onward] * 4)
        yield "put-back"
        box.press(5)
        yield "next-roll"
        box.hold(main)
        box.tap(onward)
        yield "more"
        box.give(Command.UNDO)
        yield "undone"
        box.restart()
        yield "resumed-move"
        box.give(Command.ROLL)
        yield "unentered"
        box.tap(*[onward] * 3)
        box.hold(main)
        yield "unentered-more"
        box.hold(main)
        box.give(Command.UNDO)
        box.press(2, 6, 3)
        yield "one-fewer"
        box.tap(onward, onward)
        box.hold(main)
        yield "correct"
        box.give(Window(3))
        box.tap(onward)
        yield "one-more"
        box.tap(onward)
        yield "window-done"
        box.give(OneMore(4))
        box.tap(onward)
        box.hold(main)
        box.tap(*[onward] * 2)
        yield "save"
        box.down(main)
        box.wait(0.8)
        yield "saving"
        box.up(main)
        box.wait(0.1)
        box.tap(onward)
        box.hold(main)
        yield "correct-more"
        box.give(Command.ROLL)
        yield "save-counts"
        box.give(Command.HOLD_ROLL, Command.ROLL, Command.ROLL, Command.ROLL)
        yield "unsure"
        box.give(Command.MENU)
        yield "menu"
        box.press(6)
        box.tap(*[onward] * 4)
        yield "menu-more"
        box.press(4)
        box.press(*[main] * 6)
        yield "rules-correct"
        box.hold(main)
        yield "rules-more"
        box.give(Command.UNDO, *[Command.ROLL] * 2)
        box.give(Command.MENU, Item(1), Item(3))
        yield "which-window"
        box.press(4)
        yield "is-it-empty"
        box.give(Command.HOLD_ROLL)
        yield "open-window"
        box.press(2)
        yield "answer-seat"
        box.tap(*[onward] * 4)
        yield "answer-nobody"
        box.give(Command.ROLL)
        yield "score"
        box.hold(main)
        yield "score-more"
        box.give(Command.HOLD_ROLL)
        yield "story"
        box.hold(main)
        box.tap(onward)
        yield "story-more"
        box.give(Command.UNDO)
        box.give(Command.MENU, Item(2))
        yield "who-leaves"
        box.give(Command.ROLL, Players(2))
        yield "score-restarts"
        box.give(Command.UNDO, Command.MENU, Item(2), Seat(2))
        yield "robots"
        box.give(Command.ROLL)
        yield "wins-go"
        box.give(Command.ROLL)
        yield "deal"
        box.give(SeeCard(1))
        yield "deal-seen"
        box.give(Command.ROLL, SeeCard(3), Command.ROLL, Command.MENU, Item(6), Item(3))
        yield "look-again"
        box.give(Command.UNDO, Command.MENU, Item(6), Item(5))
        yield "ask-reset"
        box.give(Command.HOLD_ROLL)
        yield "reset"
        box.press(main)
        box.give(Command.ROLL, Item(1), Command.ROLL, Command.ROLL)
        yield "face-alone"

    for scene in story():
        yield f"{name}-{scene}"


@story(BUTTON, options=lambda: {"daemon": {"asks_language": True}})
def on_one_button(box):
    yield from few_keys(box)


@story(KNOB, options=lambda: {"daemon": {"asks_language": True}})
def on_the_knob(box):
    yield from few_keys(box)
    for turns, name in (([Key.LEFT] * 2, "knob-config-lines"), ([], "knob-dead")):
        box.give(Command.MENU, Item(6), Item(3), Command.ROLL)
        box.tap(*turns)
        if turns:
            yield "knob-test"
        box.press(Key.PRESS)
        yield name
        box.give(Command.ROLL)
