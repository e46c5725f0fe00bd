"""The screens of a turn. Left of the windows stands the face, or the key to press."""

from typing import Final

from companion.controller.view import Ask
from companion.game.rules import GUARD, Face
from companion.screens import answers, faces
from companion.screens.grid import SIDE, windows
from companion.screens.sheet import BAND, CAP, LINE, Sheet, cap
from companion.screens.sprites import Font, lettering
from firmware.display.frames import HEIGHT, WIDTH

_ROOM: Final = SIDE - 1
_UNDER_DIE: Final = BAND + faces.BESIDE_COUNTS.side
_BESIDE: Final = faces.ALONE.side + 3


def next_roll(sheet: Sheet) -> None:
    """No old face is shown, or the next player would think that they have rolled."""
    game = sheet.game
    roller = sheet.say("seat", game.roller or 0)
    after_guard = game.face == GUARD and game.roller != game.seat
    if not game.counting:
        how = sheet.say("after_guard", roller) if after_guard else None
        _uncounted(sheet, None, how, None)
        return
    is_unsure = sheet.question.ask is Ask.ROLL_OR_CORRECT and not game.sure
    sheet.band(how=sheet.say("unsure_how") if is_unsure else None, badge=True)
    side(sheet, sheet.say("press"), room=HEIGHT - BAND - 18)
    menu = sheet.say("side_menu_held" if sheet.controls.menu_is_held else "side_menu")
    note = sheet.say("got_guard", roller) if after_guard else menu
    sheet.lines(note, 0, HEIGHT - 18, _ROOM, font=Font.TINY)
    windows(sheet)


def rolling(sheet: Sheet) -> None:
    sheet.band(badge=True)
    sheet.place(faces.tumbling(sheet.elapsed), (WIDTH - faces.CUBE) // 2, BAND)


def landed(sheet: Sheet, face: Face) -> None:
    die = faces.die(face, faces.LANDED)
    sheet.place(die, 0, 0)
    left = die.width + 3
    if sheet.question.seat:
        sheet.text(sheet.say("rolled"), Font.MEDIUM, left, 1, WIDTH - left)
    sheet.paragraph(_meaning(sheet, face), left, BAND + 4, WIDTH - left, HEIGHT - BAND - 4)


def die_only(sheet: Sheet) -> None:
    sheet.band()
    if face := sheet.view.status["face"]:
        sheet.place(faces.die(face, faces.ALONE), 0, BAND)
        words = f"{sheet.say('last_roll')}\n{_meaning(sheet, face)}"
        sheet.paragraph(words, _BESIDE, BAND + 6, WIDTH - _BESIDE, HEIGHT - BAND - 6)
    else:
        sheet.place(faces.tumbling(0), (WIDTH - faces.CUBE) // 2, BAND)


def step(sheet: Sheet, *_values: int) -> None:
    """The second line is the same for each half of a move, so that a press rewrites little."""
    game = sheet.game
    sheet.band(how=None if game.removal_owed else sheet.say("move_how"), badge=True)
    _face(sheet)
    if game.moves_left:
        owed = sheet.say("then_move" if game.removal_owed else "to_move", game.moves_left)
        sheet.lines(owed, 0, _UNDER_DIE, _ROOM)
    windows(sheet)


def unentered(sheet: Sheet, _next: int) -> None:
    if sheet.view.cursor:  # the stick needs the windows to point at
        sheet.band()
        side(sheet, sheet.say("unentered_side"))
        windows(sheet)
        return
    sheet.band(how=sheet.say("unentered_face"))
    step = "_put" if sheet.question.board else "_remove" if sheet.game.removal_owed else "_pick"
    enter = (answers.pick_key(sheet, "1-6"), sheet.about(step))
    answers.rows(sheet, enter, *answers.roll(sheet), *answers.hold_roll(sheet))


def roll_on(sheet: Sheet, _next: int) -> None:
    moves = sheet.game.moves_left
    what = sheet.say("roll_on", moves) if moves else sheet.say("roll_on_none")
    _uncounted(sheet, what, None, sheet.game.face)


def _uncounted(sheet: Sheet, what: str | None, how: str | None, face: Face | None) -> None:
    if sheet.view.cursor:  # the stick was moved
        sheet.band(sheet.say("which_window"), sheet.say("which_window_how"))
        side(sheet, sheet.say("or_roll"))
        windows(sheet)
        return
    sheet.band(what, how, badge=True)
    width = faces.UNCOUNTED.side + faces.UNCOUNTED.wider_by
    if face:
        sheet.place(faces.die(face, faces.UNCOUNTED), 0, BAND)
    else:
        side(sheet, sheet.say("press"))
        sheet.frame(SIDE + 1, BAND + 4, 40, 40, 2)
        sheet.stamp_at_centre(lettering("?", Font.BOLD).resize((12, 26)), SIDE + 21, BAND + 24)
    if sheet.game.rolls:
        sheet.lines(sheet.say("if_empty"), width + 3, BAND + LINE, WIDTH - width - 3)


def robot(sheet: Sheet) -> None:
    sheet.band()
    if sheet.question.roll:
        side(sheet, sheet.say("press"))
    elif sheet.game.owed:
        _face(sheet)
    else:
        sheet.lines(sheet.say("wait"), 0, BAND + 20, _ROOM)
    windows(sheet)


def robot_step(sheet: Sheet, *values: int) -> None:
    is_move = sheet.question.ask is Ask.ROBOT_MOVES
    what = sheet.say("robot_moves", values[2], *values[:2]) if is_move else None
    sheet.band(what, sheet.say("robot_step_how"))
    _face(sheet)
    sheet.lines(sheet.say("done"), 0, _UNDER_DIE, _ROOM)
    key = cap(sheet.controls.roll, LINE)
    sheet.place(key, (_ROOM - key.width) // 2, HEIGHT - LINE)
    windows(sheet)


def side(sheet: Sheet, words: str, label: str = "", room: int = HEIGHT - BAND) -> None:
    """Beside the windows: what a key is for, and that key. By default it is ROLL."""
    key = cap(label or sheet.controls.roll)
    height = LINE * (words.count("\n") + 1) + 1
    top = BAND + (room - height - CAP) // 2
    sheet.lines(words, 0, top, _ROOM)
    sheet.place(key, (_ROOM - key.width) // 2, top + height)


def _face(sheet: Sheet) -> None:
    sheet.place(faces.die(sheet.game.face or GUARD, faces.BESIDE_COUNTS), 2, BAND)


def _meaning(sheet: Sheet, face: Face) -> str:
    if isinstance(face, int) and face > 1:
        return sheet.say("face_more", face - 1)
    return sheet.say(f"face_{face}")
