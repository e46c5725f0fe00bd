"""Several pairs of hands: whichever input begins to enter a turn keeps it, with its bar."""

from dataclasses import replace
from typing import Final

from companion.controller.state import Keeper, State
from companion.controller.view import Refusal, refusal

PROGRAM: Final = "program"  # the one source that neither keeps a turn nor waits for one
_IDLE_S: Final = 5
_KEPT_BY: Final = {"panel": "kept_by_panel", "pad": "kept_by_pad"}


def use(state: State, source: str, now: float) -> State:
    """Note which input is acting."""
    is_keeper = state.keeper and state.keeper.source == source
    keeper = Keeper(source, now) if is_keeper else state.keeper
    return replace(state, source=source, now=now, keeper=keeper)


def kept_by_another(state: State) -> Refusal | None:
    keeper = state.keeper
    if not keeper or state.source in (keeper.source, PROGRAM):
        return None
    is_idle = state.now >= keeper.last_used + _IDLE_S
    return None if is_idle else refusal(_KEPT_BY.get(keeper.source, "kept_by_phone"))


def keep(state: State) -> State:
    """The input that is acting takes the turn over, but not another's bar."""
    if state.source == PROGRAM:
        return put_bar_back(state)
    if state.keeper and state.keeper.source != state.source:
        state = put_bar_back(state)
    return replace(state, keeper=Keeper(state.source, state.now))


def let_go(state: State) -> State:
    return replace(put_bar_back(state), keeper=None)


def put_bar_back(state: State, why: str = "bar_dropped") -> State:
    window = state.bar_in_hand
    return replace(state, bar_in_hand=None).home().tell(why, window) if window else state
