"""Making the box agree with the board: the counts, whose turn it is, and a wrong "nobody".

Nothing is saved before the last page, and UNDO goes back one page or one change at a time.
"""

from dataclasses import replace
from random import Random

from companion.controller.intents import AMOUNTS, Add, Choice, Command, Hold, Intent, Seat, Window
from companion.controller.modes.play import (
    EVERY_SEAT,
    EVERY_WINDOW,
    as_it_stands,
    not_playing,
    take,
    with_count,
)
from companion.controller.state import Mode, Question, State, refusal
from companion.controller.view import Ask, Notice, Say
from companion.frozen import frozen
from companion.game.rules import BARS, Game, Recount, play


def start_recount(state: State) -> State:
    return state.go(Counts(replace(as_it_stands(state.game), sure=True)))


def _expected(game: Game) -> int:
    """The true total. A table that taps nothing has made the discard that it still owes."""
    return game.total - (game.removal_owed and game.untapped > 1)


def _excess(game: Game, windows: tuple[int, ...]) -> int:
    """While a discard is owed, the total is right with that bar or without it."""
    right = game.total - game.removal_owed <= sum(windows) <= game.total
    return 0 if right else sum(windows) - _expected(game)


@frozen
class _Page(Mode):
    draft: Recount
    back: "_Page | None" = None  # where UNDO leads

    def board(self, state: State) -> Game:
        return replace(state.game, windows=self.draft.windows, unheld=frozenset(self.draft.unheld))

    def undo(self, state: State) -> State:
        return state.go(self.back) if self.back else state.home().tell(Say.NOTHING_CHANGED)

    def leave(self, state: State) -> State:
        """A slow UNDO must not drop every change at once."""
        if self.draft.windows != state.game.windows:
            return self.undo(state)
        return state.home().tell(Say.NOTHING_CHANGED)


@frozen
class Counts(_Page):
    last: int = 1  # the window that was last put right

    def question(self, state: State) -> Question:
        return Question(Ask.COUNTS, (_excess(state.game, self.draft.windows),))

    def choices(self, state: State) -> tuple[Choice, ...]:
        return EVERY_WINDOW

    def chosen(self, state: State) -> Choice:
        return Window(self.last)

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        extra = sum(self.draft.windows) - BARS
        return refusal(Say.TOO_MANY_BARS, extra) if intent is Command.ROLL and extra > 0 else None

    def choose(self, state: State, choice: Window) -> State:
        """Offer the count that would make the total right, in case this is the last wrong one."""
        game, window, windows = state.game, choice.number, self.draft.windows
        excess = _excess(game, windows)
        proposal = windows[window - 1] - excess
        fits = excess and proposal >= 0
        return state.go(Adjust(self.draft, self, window, proposal if fits else None))

    def roll(self, state: State, chance: Random) -> State:
        game, draft = state.game, self.draft
        played = not game.sure and game.removal_owed and sum(draft.windows) == game.total - 1
        seat = game.next_seat if played else play(game, draft).seat
        state = state.go(WhoseTurn(replace(draft, seat=seat), self))
        excess = _excess(game, draft.windows)
        return state.tell(Say.TOTAL_IS_OFF, abs(excess)) if excess else state


@frozen
class Adjust(_Page):
    window: int = 1
    proposal: int | None = None  # until the count is changed by hand

    @property
    def bars(self) -> int:
        return self.draft.windows[self.window - 1]

    def question(self, state: State) -> Question:
        if self.proposal is None:
            return Question(Ask.BARS_ON, (self.window, self.bars))
        return Question(Ask.PROPOSAL, (self.window, self.bars, self.proposal))

    def choices(self, state: State) -> tuple[Add, ...]:
        return tuple(map(Add, AMOUNTS))

    def chosen(self, state: State) -> Choice:
        return Add(AMOUNTS[0])

    def holds(self, state: State) -> tuple[Hold, ...]:
        return self.choices(state)

    def choose(self, state: State, choice: Add) -> State:
        draft = self._with(min(BARS, max(0, self.bars + choice.bars)))
        return state.go(replace(self, draft=draft, proposal=None))

    def roll(self, state: State, chance: Random) -> State:
        if self.proposal is not None:  # the total is now right, so on to the next page
            return Counts(self._with(self.proposal), self.back, self.window).roll(state, chance)
        if self.back and self.draft == self.back.draft:
            return state.go(self.back)
        return state.go(Counts(self.draft, self.back, self.window))

    def _with(self, bars: int) -> Recount:
        return replace(self.draft, windows=with_count(self.draft.windows, self.window, bars))


class WhoseTurn(_Page):
    dial = True

    def question(self, state: State) -> Question:
        return Question(Ask.WHOSE_TURN)

    def choices(self, state: State) -> tuple[Choice, ...]:
        return EVERY_SEAT

    def chosen(self, state: State) -> Choice:
        return Seat(self.draft.seat)

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        return not_playing(state, intent)

    def choose(self, state: State, choice: Seat) -> State:
        return state.go(replace(self, draft=replace(self.draft, seat=choice.number)))

    def roll(self, state: State, chance: Random) -> State:
        # With dealt cards it is the box that says "nobody", and it is never wrong.
        if state.game.unheld and not state.record.cards:
            return state.go(WrongCross(self.draft, self))
        return _save(state, self.draft)


class WrongCross(_Page):
    def question(self, state: State) -> Question:
        return Question(Ask.WRONG_CROSS)

    def choices(self, state: State) -> tuple[Choice, ...]:
        return EVERY_WINDOW

    def chosen(self, state: State) -> Choice:
        return Window(min(state.game.unheld))

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if isinstance(intent, Window) and intent.number not in state.game.unheld:
            return refusal(Say.NOT_MARKED, intent.number)
        return None

    def choose(self, state: State, choice: Window) -> State:
        unheld = tuple(sorted({*self.draft.unheld} ^ {choice.number}))
        return state.go(replace(self, draft=replace(self.draft, unheld=unheld)))

    def roll(self, state: State, chance: Random) -> State:
        return _save(state, self.draft)


def _save(state: State, draft: Recount) -> State:
    if draft == as_it_stands(state.game):
        return state.home().tell(Say.NOTHING_CHANGED)
    # A seat that owes nothing more passes the turn on. To roll again, it must be handed it back.
    if (seat := play(state.game, draft).seat) != draft.seat:
        state = state.log(replace(draft, seat=seat))
    return take(state, draft).tell(Say.RECOUNTED)
