"""Before the game: the language, how many play, and which seats go to robots."""

from dataclasses import replace
from functools import partial

from companion.controller.intents import (
    PLACES,
    Command,
    Intent,
    Item,
    NewGame,
    Players,
    Seat,
    SetLanguage,
)
from companion.controller.modes import information
from companion.controller.modes.play import each_seat, with_players
from companion.controller.state import Ignored, Outcome, Prompt, State, go
from companion.controller.view import Ask, Question, Refusal, Say
from companion.game.record import Begin, Record, Reset, Return
from companion.game.rules import PLAYERS, WINDOWS
from companion.languages import LANGUAGES


def choose_language(state: State, code: str | None = None) -> Prompt:
    chosen = SetLanguage(code or state.language)
    outcomes: dict[Intent, Outcome] = {
        Command.ROLL: lambda state: state.set(language=chosen.code).home(),
        Command.UNDO: Ignored(),
        Command.MENU: Ignored(),
    }
    for other in LANGUAGES[:PLACES]:
        outcomes[SetLanguage(other)] = go(partial(choose_language, code=other))
    question = Question(
        Ask.LANGUAGE, topic="setup", roll="confirm", wants_choice=True, dial=True, chosen=chosen
    )
    return Prompt(question, outcomes)


def set_up(state: State) -> Prompt:
    outcomes: dict[Intent, Outcome] = {
        Command.ROLL: _begin,
        Command.UNDO: Refusal(Say.NOTHING_TO_UNDO),
    }
    other, is_same_table = state.other_game, Reset() not in state.record.log
    if other and other.begin and other.number < state.record.number and is_same_table:
        outcomes[Command.UNDO] = partial(_go_back, previous_game=other)
    outcomes |= {Players(number): partial(_seat, players=number) for number in PLAYERS}
    counting = state.game.counting
    outcomes[Item("counting" if counting else "not_counting", 1)] = (
        Refusal(Say.MUST_COUNT) if state.must_count else partial(State.set, counting=not counting)
    )
    outcomes[Item("how_to_play", PLACES)] = go(information.rules)
    chosen = Players(state.game.players)
    question = Question(
        Ask.PLAYERS, topic="setup", roll="start", wants_choice=True, dial=True, chosen=chosen
    )
    return Prompt(question, outcomes, is_home=True)


def _seat(state: State, players: int) -> State:
    return _warn_of_score(with_players(state, players).home())


def _warn_of_score(state: State) -> State:
    return state.tell(Say.SCORE_RESTARTS) if state.record.wipes_score else state


def _begin(state: State) -> State:
    chosen, chance = state.record.settings, state.equipment.chance
    begin = Begin(
        chosen.players,
        first=chosen.first if state.record.is_rematch else 1,
        counting=chosen.counting or state.must_count,
        on_pad=state.equipment.panel.only_rolls,
    )
    if state.record.is_dealt:
        cards, seed = tuple(chance.sample(WINDOWS, chosen.players)), chance.getrandbits(32)
        begin = replace(begin, cards=cards, robots=chosen.robots, level=chosen.level, seed=seed)
    return _warn_of_score(state.log(begin).home())


def _go_back(state: State, previous_game: Record) -> State:
    """To the game that was just won or left. This set-up is kept for later."""
    state = replace(state, record=previous_game, other_game=state.record.after(Return()))
    return state.home().tell(Say.BACK_TO_GAME)


def set_up_again(state: State) -> State:
    return state.next_record() if state.record.begin else state.home()


def begin_anew(state: State, wanted: NewGame) -> State:
    state = set_up_again(state)
    return _begin(state.set(players=wanted.players, dealt=wanted.dealt, robots=wanted.robots))


def seat_robots(state: State) -> Prompt:
    """A seat is given to a robot, or taken back."""
    record, level = state.record, state.record.settings.level

    def switch(seat: int) -> Outcome:
        if record.people == (seat,):
            return Refusal(Say.ONE_PERSON)
        return lambda state: state.set(robots=tuple(sorted({*record.robots} ^ {seat})))

    outcomes = each_seat(state.game, switch)
    other = "strong" if level == "easy" else "easy"
    outcomes[Item(level, PLACES)] = lambda state: state.set(level=other)
    question = Question(Ask.ROBOTS, topic="setup", roll="go_on", wants_choice=True, chosen=Seat(1))
    return Prompt(question, outcomes)
