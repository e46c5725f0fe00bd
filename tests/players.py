"""People who play the box: one who wants to win and one who presses anything."""

from companion.controller.intents import Command
from companion.game.rules import WINDOWS
from tests.box import ROLL, UNDO


def next_keys(status, cards, chance):
    """What a table that holds `cards` presses next, going by the status alone."""
    phase, windows = status["phase"], status["windows"]
    if phase == "claim":
        opened = status["open_window"]
        return [cards.index(opened) + 1 if opened in cards else 6, ROLL]
    if phase not in ("remove", "move"):
        return [ROLL]
    return dig(windows, cards[status["player"] - 1], chance)[: 1 + (phase == "move")]


def play_to_the_end(box, chance):
    """From any state, by the keys that the screen names, with the box's counts for the board's."""
    for _ in range(2000):
        box.wait(0)
        status, question = box.status, box.view.question
        topic = question.heading and question.heading.name.removeprefix("title_")
        if status["winner"]:
            return
        if Command.HOLD_ROLL in question.takes and topic in ("correct", "open", "check"):
            box.long(ROLL)
        elif not box.state.prompt.is_home:
            box.hold(UNDO) if box.ask == "press_key" else box.press(UNDO)
        elif topic == "cards" and question.seat not in box.record.looks:
            box.hold(question.seat)
        elif not status["counting"] and topic is None and box.record.game.rolls:
            box.press(chance.randint(1, 6))
            box.long(ROLL)
        elif status["phase"] == "claim":
            box.press(box.record.game.staying[0], ROLL)
        elif status["phase"] in ("setup", "roll") or status["player"] in status["inmates"]:
            box.press(ROLL)
        else:
            own = [w for w in WINDOWS if w not in status["unheld"]]
            source = min(own, key=box.record.game.bars)
            box.press(source % 6 + 1 if box.state.bar_in_hand else source)


def dig(windows, own, chance):
    """A source and a target."""
    barred = [window for window in WINDOWS if windows[window - 1]]
    source = own if chance.random() < 0.6 else chance.choice(barred)
    return [source, chance.choice([window for window in WINDOWS if window != source])]


def mash(box, chance):
    """One press or hold of any key, and a pause."""
    key = chance.choice([*box.config.panel.pins, ROLL, ROLL])
    box.hold(key, chance.choice([0.03] * 8 + [0.7, 1.3]))
    box.wait(chance.choice([0, 0, 0.6, 1.3]))
