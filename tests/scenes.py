"""Every screen, reached by pressing keys. Each story yields a name wherever there is a picture."""

from contextlib import contextmanager
from dataclasses import replace
from resource import RLIMIT_FSIZE, getrlimit, setrlimit

from companion.config import Web
from companion.controller.modes.menu import Address, Fairness, Goodbye
from companion.controller.modes.robot_turn import RobotStep
from companion.game.record import Begin, Look
from companion.game.rules import GUARD, Move, Recount, Remove, Roll
from firmware.panels import ADAFRUIT_OLED_BONNET, DIE, KEYS, WAVESHARE_OLED_HAT, Key
from tests.box import ROLL, UNDO, Box

STORIES = []


class Phones:
    url = "http://192.168.178.123:8080/"

    def publish(self, table):
        pass

    def address(self):
        return self.url


def page_on():
    return {"audience": Phones(), "web": Web(enabled=True)}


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
    box.daemon.table = box.table.go(mode)
    box.daemon._present()


@story()
def a_turn(box):
    box.chance.faces = [4, GUARD, 5]
    box.press(3)
    yield "setup"
    box.press(6)
    yield "refuse-two-to-five"
    box.press(ROLL)
    yield "first-roll"
    box.press(UNDO)
    yield "refuse-nothing-to-undo"
    box.press(2)
    yield "refuse-roll-first"
    box.tap(ROLL)
    box.wait(0.05)
    yield "tumble"
    box.wait(0.5)
    yield "remove"
    box.press(ROLL)
    yield "refuse-removal-owed"
    box.press(2)
    yield "move-from"
    box.press(2)
    yield "move-to"
    box.press(UNDO)
    yield "undo-pick"
    box.press(2, 5, ROLL)
    yield "refuse-moves-owed"
    box.press(UNDO)
    yield "undo-move"
    box.press(UNDO)
    yield "undo-remove"
    box.press(UNDO)
    yield "undo-roll"
    box.press(ROLL, 2, 2, 5, 2, 5, 2, 6)
    yield "next-roll"
    box.press(ROLL)
    yield "guard"


@story()
def an_ending(box):
    box.start(players=5, windows=[2, 23, 5, 1, 12, 8], die=[5], seat=4)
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
    yield "refuse-somebody-holds-it"
    box.press(3)
    yield "answer-seat"
    box.tap(ROLL)
    box.wait(0.6)
    yield "escape"
    box.wait(2)
    yield "win"
    box.press(1)
    yield "refuse-game-over"
    box.press(UNDO)
    yield "undo-answer"


@story()
def a_recount(box):
    box.start(players=3, windows=[0, 0, 1, 1, 1, 56], unheld=[1, 2])
    box.menu()
    yield "menu"
    box.press(1)
    yield "recount"
    box.press(6, 3)
    yield "recount-window"
    box.press(ROLL, ROLL)
    yield "refuse-too-many-bars"
    box.press(6, 6, ROLL, ROLL, 2)
    yield "recount-turn"
    box.press(5)
    yield "refuse-not-playing"
    box.press(ROLL)
    yield "recount-unheld"
    box.press(3)
    yield "refuse-not-marked"
    box.press(ROLL)
    yield "recount-saved"
    box.press(UNDO)
    yield "undo-recount"
    box.menu(1, UNDO)
    yield "recount-dropped"


@story(options=page_on)
def the_menu(box):
    box.start()
    box.menu(2)
    yield "ask-new-game"
    box.press(UNDO)
    box.menu(4)
    yield "menu-muted"
    box.press(5)
    yield "ask-power-off"
    box.press(ROLL)
    yield "unplug"
    pose(box, Goodbye())
    yield "goodbye"
    box.press(UNDO)
    box.menu(6, 2)
    yield "address"
    pose(box, Address(""))
    yield "no-address"
    for name, counts in (
        ("too-few", (1, 0, 3, 2, 0, 1)),
        ("fair", (41, 35, 44, 38, 47, 40)),
        ("unusual", (30, 35, 62, 38, 47, 30)),
        ("loaded", (99999, 85000, 85000, 85000, 85000, 85000)),
    ):
        pose(box, Fairness(counts))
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
    box.menu(1)
    yield "refuse-robots-need-cards"
    box.press(UNDO, ROLL)
    yield "deal"
    box.press(2)
    yield "refuse-card-is-for"
    box.press(ROLL)
    yield "refuse-look-first"
    box.press(UNDO)
    yield "refuse-deal-stands"
    box.set(1, True)
    box.wait(1)
    yield "deal-card"
    box.set(1, False)
    box.wait(0.1)
    yield "deal-seen"
    box.resume(Look(2), Look(3), Look(5), Recount((10, 1, 10, 10, 10, 10), 1, ()))
    box.menu(6)
    yield "menu-more"
    box.press(3)
    yield "look-again"
    box.hold(3)
    yield "looked-again"
    box.press(ROLL, ROLL, 2)
    yield "reveal"
    box.press(1)
    yield "refuse-box-knows"
    box.press(ROLL)
    yield "win-cards"
    box.press(UNDO)
    yield "refuse-cards-shown"


@story()
def a_robot(box):
    box.resume(Begin(2, (1, 2), (2,)), Look(1), Roll(1), Remove(1))
    yield "robot-rolls"
    box.resume(Roll(3))
    pose(box, RobotStep(Remove(2)))
    yield "robot-removes"
    box.press(ROLL)
    pose(box, RobotStep(Move(2, 5)))
    yield "robot-moves"
    box.press(4)
    yield "refuse-is-robot"
    box.daemon.table = replace(box.table, notice=None)
    pose(box, RobotStep())
    yield "robot-thinks"
    box.daemon.table = box.table.mode.roll(box.table, box.chance)
    box.daemon._present()
    yield "refuse-still-thinking"


@story(options=lambda: {"faults": ("a fault",)})
def warnings(box):
    yield "config-fault"
    box.start()
    box.unplug()
    with (box.state_dir / "journal.sqlite").open("r+b") as file:
        file.write(b"garbled")
    box.config = box.config._replace(faults=())
    box.plug_in()
    yield "save-damaged"
    box.chance.faces = [5]
    with full_disk():
        box.press(ROLL)
    yield "not-saved"
    box.menu(5)
    yield "ask-power-off-unsaved"


@story(WAVESHARE_OLED_HAT)
def on_the_hat(box):
    box.chance.faces = [3]
    box.press(Key.RIGHT)
    yield "hat-setup"
    box.press(ROLL)
    yield "hat-roll"
    box.press(ROLL, Key.RIGHT, Key.PRESS, Key.PRESS, Key.DOWN)
    yield "hat-move-to"
    box.press(Key.MENU, Key.DOWN, Key.PRESS)
    yield "refuse-no-buzzer"


@story(ADAFRUIT_OLED_BONNET)
def on_the_bonnet(box):
    box.start(windows=[1, 4, 10, 10, 10, 10], die=[2])
    yield "bonnet-roll"
    box.press(ROLL, Key.PRESS)
    yield "bonnet-open-window"
    box.menu(Key.PRESS, Key.PRESS)
    yield "bonnet-recount"


@story(DIE)
def only_a_die(box):
    box.chance.faces = [4, GUARD]
    box.press(ROLL)
    yield "one-button-roll"
    box.press(ROLL)
    yield "one-button-guard"
    box.hold(ROLL)
    box.press(ROLL, ROLL, ROLL)
    yield "one-button-menu"
    box.hold(ROLL)
    yield "one-button-power-off"
