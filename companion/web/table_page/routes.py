"""The table page's routes. None changes anything. Only `/` and `/api/status` are public."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Final

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from companion.controller.state import Table
from companion.game.public import status
from companion.storage.database import JournalError
from companion.web.assets import asset_routes
from companion.web.feed import Feed
from companion.web.gate import Gate
from companion.web.network import is_this_machine
from companion.web.table_page.past import Past
from companion.web.view import view

# Long enough for a press to be drawn and a whole frame to cross a 400 kHz bus.
_QUIET_S: Final = 0.04
_GAME_NUMBER: Final = re.compile(r"[0-9]{1,12}")


def table_app(table: Callable[[], Table], state_dir: Path, host: str) -> tuple[ASGIApp, Feed]:
    """Tell the feed whenever `table()` has changed. `host` is the one in the config."""
    feed = Feed(lambda: view(table()), _QUIET_S)
    past = Past(state_dir)
    reader = ThreadPoolExecutor(1, "archive")

    async def from_archive(read: Callable[..., object], *arguments: object) -> Response:
        try:
            found = await asyncio.wrap_future(reader.submit(read, *arguments))
        except JournalError:  # its text names a path, which is no business of a phone's
            return _error(503, "The saved games can't be read.")
        return _error(404, "There is no such game.") if found is None else JSONResponse(found)

    async def now(_: Request) -> Response:
        return JSONResponse(status(table().record))

    async def games(request: Request) -> Response:
        before = request.query_params.get("before", "0")
        if not _GAME_NUMBER.fullmatch(before):
            return _error(400, "'before' must be a game's number.")
        return await from_archive(past.games, int(before))

    async def game(request: Request) -> Response:
        number = request.path_params["number"]
        return await from_archive(past.replay, int(number) if _GAME_NUMBER.fullmatch(number) else 0)

    async def totals(_: Request) -> Response:
        return await from_archive(past.totals)

    routes = [
        Route("/api/status", now),
        Route("/api/live", feed),
        Route("/api/games", games),
        Route("/api/games/{number}", game),
        Route("/api/totals", totals),
        *asset_routes("table.html", lambda: table().language),
    ]
    return Gate(Router(routes), lambda h: h == host or is_this_machine(h), ("GET", "HEAD")), feed


def _error(code: int, message: str) -> Response:
    return JSONResponse({"error": message}, code)
