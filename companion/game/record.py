"""One game's log of events, and everything that follows from it.

A record starts at set-up. Its log only grows: UNDO is an event too.
"""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal, Self

from companion.game.rules import Face, Game, IllegalStep, Roll, Step, play

Level = Literal["easy", "strong"]


@dataclass(frozen=True, slots=True)
class Settings:
    """What was chosen in set-up and in the menu. It carries over to the next game."""

    language: str | None = None  # None leaves it to the config
    sound: bool = True
    players: int = 2
    dealt: bool = False
    robots: tuple[int, ...] = ()
    level: Level = "easy"


@dataclass(frozen=True, slots=True)
class Begin:
    players: int
    cards: tuple[int, ...] = ()  # by seat, if the box dealt them
    robots: tuple[int, ...] = ()
    level: Level = "easy"
    seed: int = 0  # fixes the robots' choices, so that they make them again after UNDO


@dataclass(frozen=True, slots=True)
class Look:
    """A seat was shown its dealt card."""

    seat: int


@dataclass(frozen=True, slots=True)
class Undo:
    pass


@dataclass(frozen=True, slots=True)
class Toss:
    """A roll on the `die` panel, which tracks no game."""

    face: Face


Event = Step | Settings | Begin | Look | Undo | Toss


class NothingToUndo(IllegalStep): ...


class BadEvent(IllegalStep):
    """An event that the controller would never log at this point."""


@dataclass(frozen=True, slots=True)
class Record:
    number: int = 1
    log: tuple[Event, ...] = ()
    settings: Settings = Settings()
    begin: Begin | None = None
    steps: tuple[Step, ...] = ()  # without the undone ones
    games: tuple[Game, ...] = ()  # the game before each step, and then as it stands
    drawn: tuple[Face, ...] = ()  # with the undone faces, which are still to come
    looks: tuple[int, ...] = ()
    tosses: tuple[Face, ...] = ()

    @property
    def game(self) -> Game:
        """The game as it stands. In set-up, the one that ROLL would begin."""
        return self.games[-1] if self.games else Game(self.settings.players)

    @property
    def cards(self) -> tuple[int, ...]:
        return self.begin.cards if self.begin else ()

    @property
    def robots(self) -> tuple[int, ...]:
        return (self.begin or self.settings).robots

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.game.seats if seat not in self.robots)

    @property
    def dealing_to(self) -> int | None:
        """The next person who has yet to see their dealt card."""
        waiting = (seat for seat in self.people if seat not in self.looks)
        return next(waiting, None) if self.cards else None

    @property
    def face_to_come(self) -> Face | None:
        """The face that the next roll must show, because it was drawn before."""
        rolls = self.game.rolls
        return self.drawn[rolls] if rolls < len(self.drawn) else None

    @property
    def faces(self) -> tuple[Face, ...]:
        """Each face that was rolled and stands, once."""
        return self.drawn[: self.game.rolls] + self.tosses

    @property
    def asides(self) -> tuple[Event, ...]:
        """The looks and settings since the game last changed, newest first."""
        newest_first = reversed(self.log)
        return tuple(takewhile(lambda event: isinstance(event, Look | Settings), newest_first))

    @property
    def just_undone(self) -> bool:
        return self.log[: len(self.log) - len(self.asides)][-1:] == (Undo(),)

    def looks_again(self, seat: int) -> int:
        return max(0, self.looks.count(seat) - 1)

    def following(self) -> "Record":
        """The next game's record, in set-up."""
        return Record(self.number + 1).after(self.settings)

    def after(self, event: Event) -> Self:
        """This record with one more event, or an `IllegalStep`."""
        log = (*self.log, event)
        match event:
            case Settings():
                return replace(self, log=log, settings=event)
            case Toss(face):
                return replace(self, log=log, tosses=(*self.tosses, face))
            case Begin(players):
                if self.begin:
                    raise BadEvent("the game has begun already")
                return replace(self, log=log, begin=event, games=(Game(players),))
            case Look(seat):
                return replace(self, log=log, looks=(*self.looks, seat))
            case Undo():
                if not self.steps:
                    raise NothingToUndo("no step has been played")
                return replace(self, log=log, steps=self.steps[:-1], games=self.games[:-1])
            case _:
                if not self.begin:
                    raise BadEvent("the game has not begun")
                games = (*self.games, play(self.game, event))
                steps = (*self.steps, event)
                return replace(self, log=log, steps=steps, games=games, drawn=self._drawn(event))

    def _drawn(self, step: Step) -> tuple[Face, ...]:
        if not isinstance(step, Roll) or step.face == self.face_to_come:
            return self.drawn
        if self.face_to_come:
            raise BadEvent("an undone roll must come up the same again")
        return (*self.drawn, step.face)
