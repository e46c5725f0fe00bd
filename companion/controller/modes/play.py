"""What all modes of a game in play share: steps, UNDO, who starts, and open windows."""

from dataclasses import replace
from typing import Final

from companion.controller.intents import Command, Hold, Intent, IsNotOpen, IsOpen, Seat, Window
from companion.controller.state import Mode, State, refusal
from companion.controller.view import Cue, Notice, Say
from companion.game.record import Undo
from companion.game.rules import (
    BARS,
    PLAYERS,
    WINDOWS,
    Game,
    Move,
    Nobody,
    Phase,
    Recount,
    Remove,
    Roll,
    Step,
    Win,
)

EVERY_WINDOW: Final = tuple(map(Window, WINDOWS))
EVERY_SEAT: Final = tuple(map(Seat, range(1, max(PLAYERS) + 1)))

_STEP_CUES: Final[dict[type, Cue]] = {Remove: Cue.DISCARD, Move: Cue.PUT}
_PHASE_CUES: Final = {Phase.CLAIM: Cue.OPEN, Phase.OVER: Cue.ESCAPE}


def take(state: State, step: Step) -> State:
    after = state.log(step)
    ends_turn = state.game.mid_turn and after.game.phase is Phase.ROLL
    cues = (_STEP_CUES.get(type(step)), _PHASE_CUES.get(after.game.phase))
    after = after.home(*filter(None, cues), *[Cue.TURN_ENDS] * ends_turn)
    if isinstance(step, Nobody):
        return after.tell(Say.NOBODY_HOLDS, state.game.open_window or 0)
    return after


def as_it_stands(game: Game) -> Recount:
    return Recount(game.windows, game.seat, tuple(sorted(game.unheld)), game.sure)


def with_count(windows: tuple[int, ...], window: int, bars: int) -> tuple[int, ...]:
    return (*windows[: window - 1], bars, *windows[window:])


def not_playing(state: State, intent: Intent) -> Notice | None:
    if isinstance(intent, Seat) and intent.number not in state.game.seats:
        return refusal(Say.NOT_PLAYING, intent.number)
    return None


def before_first_roll(game: Game) -> bool:
    return not game.rolls and game.phase is Phase.ROLL


def say_who_starts(state: State, seat: Seat) -> State:
    if seat.number == state.game.seat:
        return state.home()
    return take(state, replace(as_it_stands(state.game), seat=seat.number))


class InPlay(Mode):
    rests = True

    @property
    def screen(self) -> object:
        return InPlay

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if intent is Command.UNDO and state.record.looks and not state.record.has_steps_to_undo:
            return refusal(Say.DEAL_STANDS)
        return not_playing(state, intent)

    def undo(self, state: State) -> State:
        """Take back a step, and say what to put right on the board."""
        record, after = state.record, state.log(Undo()).home()
        if not record.has_steps_to_undo:
            return after.tell(Say.UNDID_START)
        match record.steps[-1]:
            case Roll():
                if _rolled_on(after):  # one press did both
                    after = after.log(Undo())
                return after.tell(Say.UNDID_ROLL)
            case Remove(window):
                return after.tell(Say.PUT_BACK, window)
            case Move(source, target):
                return after.tell(Say.MOVE_BACK, target, source)
            case Recount() if _rolled_on(state):
                return after.tell(Say.UNDID_ROLL_ON)
            case Recount(windows) if not state.game.rolls and windows == after.game.windows:
                return after.tell(Say.UNDID_FIRST)
            case Recount(sure=True):
                if _handed_back(state):  # one recount did both
                    after = after.log(Undo())
                return after.tell(Say.UNDID_RECOUNT)
            case Nobody() | Win() | Recount():
                return after.tell(Say.UNDID_ANSWER)

    def hold(self, state: State, hold: Hold) -> State:
        """The table may know better than the counts whether a window is open."""
        game = state.game
        match hold:
            case IsOpen(window, steps) if game.bars(window):
                state = state.log(*[Undo()] * (len(state.record.steps) - steps))
                return _correct(state, with_count(state.game.windows, window, 0))
            case IsNotOpen(window) if not game.bars(window):
                windows = with_count(game.windows, window, 1)
                if sum(windows) > BARS:  # then that bar was counted on another window
                    most = max(windows)
                    windows = with_count(windows, windows.index(most) + 1, most - 1)
                return _correct(state, windows)
        return state


def _correct(state: State, windows: tuple[int, ...]) -> State:
    game = state.game
    ends_turn = game.mid_turn and not game.owed
    seat = game.next_seat if ends_turn else game.seat
    guess = replace(as_it_stands(game), windows=windows, seat=seat, sure=False)
    return take(replace(state, notice=None), guess)


def _rolled_on(state: State) -> bool:
    """Whether the last step ended a turn that wasn't tapped."""
    games = state.record.games
    return len(games) > 1 and games[-1].untapped > games[-2].untapped


def _handed_back(state: State) -> bool:
    """Whether the last two steps ended a turn that owed nothing, and gave its seat another."""
    match state.record.steps[-2:]:
        case (Recount() as first, Recount() as second) if (
            replace(first, seat=second.seat) == second
        ):
            before = state.record.games[-3]
            return before.mid_turn and not before.owed and before.seat == second.seat
    return False
