"""Carries out the controller's requests on threads of their own, so that keys keep answering."""

import logging
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from threading import Thread
from typing import Any

from companion.controller.requests import CountFaces, FindAddress, Request, Think
from companion.daemon import systemd as service
from companion.game.notation import read_step, write_steps
from companion.game.public import Summary
from companion.game.rules import Step
from companion.game.totals import Totals
from companion.storage.archive import Archive
from companion.storage.database import JournalError

_log = logging.getLogger(__name__)


class Errands:
    """Only the newest request counts. The result of one that was overtaken is dropped."""

    def __init__(
        self, state_dir: Path, find_address: Callable[[], str | None], wake: Callable[[], None]
    ) -> None:
        self._state_dir, self._find_address, self._wake = state_dir, find_address, wake
        self._request: Request | None = None
        self._results: list[Any] = []
        self._thread: Thread | None = None

    def want(self, request: Request | None) -> None:
        if request != self._request:
            self._request, self._results = request, []
            if request is not None:
                arguments = (request, self._results)
                self._thread = Thread(target=self._run, args=arguments, name="errand", daemon=True)
                self._thread.start()

    def collect(self) -> list[Any]:
        """The result if it is in, once."""
        if not self._results:
            return []
        self._request = None
        return [self._results.pop()]

    def wait(self, timeout: float) -> None:
        if self._thread:
            self._thread.join(timeout)

    def _run(self, request: Request, results: list[Any]) -> None:
        try:
            results.append(self._do(request))
        except Exception:
            _log.exception("%s failed", type(request).__name__)
        self._wake()

    def _do(self, request: Request) -> Any:
        match request:
            case Think():
                return _think(request)
            case CountFaces(current):
                return self._count_faces(current)
            case FindAddress():
                return self._find_address()
            case _:
                return _power_off()

    def _count_faces(self, current: Summary) -> tuple[int, ...]:
        try:
            with Archive(self._state_dir, beside_daemon=True) as archive:
                return Totals.of(chain([current], archive.summaries(before=current.game))).faces
        except JournalError as error:
            _log.warning("Counting this game's faces only: %s", error)
            return current.faces


def _think(view: Think) -> Step:
    from companion.inmate import next_step

    steps = write_steps(view.games, view.steps)
    players = view.games[0].players
    return read_step(next_step(players, view.card, steps, view.seed, level=view.level))


def _power_off() -> bool:
    try:
        service.power_off()
    except service.PowerOffError as error:
        _log.warning("%s", error)
        return False
    return True
