"""What anyone may know of a game: no secret card, and no face that is still to come.

Every command and page takes its facts from here.
"""

from typing import Any, NamedTuple, Self, TypedDict

from companion.game.notation import write_step
from companion.game.record import Record, Toss
from companion.game.rules import FACES, Face, Phase


class Status(TypedDict):
    """The fields of `status --json`, which docs/reference.md explains."""

    phase: str
    players: int
    player: int | None
    face: Face | None
    moves_left: int
    windows: list[int]
    box: int
    open_window: int | None
    unheld: list[int]
    winner: int | None
    inmates: list[int]
    cards: list[int] | None
    looks: list[int] | None
    game: int
    sure: bool
    left: list[int]
    revision: int
    counting: bool


def phase(record: Record) -> Phase:
    """Set-up lasts until every person has seen their dealt card."""
    return record.game.phase if record.begin and not record.dealing_to else Phase.SETUP


def last_face(record: Record) -> Face | None:
    """The `die` panel's rolls may follow a game that was played on another panel."""
    change = record.last_change
    return change.face if isinstance(change, Toss) else record.game.face


def status(record: Record) -> Status:
    game, now = record.game, phase(record)
    cards, is_dealt = record.cards, record.cards or record.looks
    return {
        "phase": now.value,
        "players": game.players,
        "player": None if now is Phase.SETUP else game.staying_from(game.seat),
        "face": last_face(record),
        "moves_left": game.moves_left,
        "windows": list(game.windows),
        "box": game.discarded,
        "open_window": game.open_window if now is Phase.CLAIM else None,
        "unheld": sorted(game.unheld),
        "winner": game.winner,
        "inmates": list(record.robots),
        "cards": list(cards) if cards and game.winner else None,
        "looks": list(map(record.looks_again, game.seats)) if is_dealt else None,
        "game": record.number,
        "sure": game.sure,
        "left": sorted(game.left),
        "revision": record.revision,
        "counting": game.counting,
    }


def history_entry(record: Record) -> dict[str, Any]:
    """One game of `history --json`."""
    now = dict(status(record))
    shared = ("game", "players", "winner", "inmates", "cards", "looks", "left")
    return {
        **{key: now[key] for key in shared},
        "id": record.id,
        "version": record.version,
        "counting": record.games[0].counting,
        "steps": list(map(write_step, record.games, record.steps)),
    }


class Summary(NamedTuple):
    """A game in one row, so that lists and totals need no replay."""

    game: int
    players: int | None  # None if the record never left set-up
    winner: int | None
    window: int | None  # the one that the winner left by
    turns: int
    robots: tuple[int, ...]
    faces: tuple[int, ...]  # how often each of `FACES` came up

    @classmethod
    def of(cls, record: Record) -> Self:
        game = record.game
        return cls(
            game=record.number,
            players=record.begin.players if record.begin else None,
            winner=game.winner,
            window=game.open_window if game.winner else None,
            turns=game.rolls,
            robots=record.robots,
            faces=tuple(map(record.faces.count, FACES)),
        )
