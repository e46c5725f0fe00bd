"""Answers from the saved games. One thread reads for all, so phones can't crowd out a press."""

import asyncio
from collections.abc import AsyncIterator, Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Final

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.types import Receive

from companion.storage.database import JournalError
from companion.web.assets import as_json

_CHUNK: Final = 16 * 1024


class Reader:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "archive")

    async def json(self, request: Request, read: Callable[[], object]) -> Response:
        """A read that still waits for its turn is dropped when its client leaves."""
        try:
            found = await unless_gone(request, self._thread.submit(read))
        except JournalError:
            return _unreadable()
        if found is None:
            return error(404, "There is no such game.")
        return Response(as_json(found), media_type="application/json")

    async def download(
        self, request: Request, pieces: Generator[str, None, None], name: str, kind: str
    ) -> Response:
        """Reads no faster than the client takes it, and other requests get their turns between."""

        async def chunks(chunk: bytes) -> AsyncIterator[bytes]:
            while chunk and request.method == "GET":
                yield chunk
                chunk = await asyncio.wrap_future(self._thread.submit(_chunk, pieces))

        # SQLite ties a connection to its thread. This holds however the request ends.
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: self._thread.submit(pieces.close))

        try:
            first = await unless_gone(request, self._thread.submit(_chunk, pieces))
        except JournalError:
            return _unreadable()
        headers = {"content-disposition": f'attachment; filename="{name}"'}
        return StreamingResponse(chunks(first), headers=headers, media_type=kind)


async def unless_gone(request: Request, work: Future[Any]) -> Any:
    """The work's result, or None if the client leaves first."""
    answer = asyncio.wrap_future(work)
    gone = asyncio.create_task(_until_gone(request.receive))
    try:
        await asyncio.wait((answer, gone), return_when=asyncio.FIRST_COMPLETED)
        return answer.result() if answer.done() else None
    finally:
        answer.cancel()
        gone.cancel()


def error(code: int, message: str) -> Response:
    return JSONResponse({"error": message}, code)


def _unreadable() -> Response:
    """The error's own text names a path, which is no business of a phone's."""
    return error(503, "The saved games can't be read.")


def _chunk(pieces: Generator[str, None, None]) -> bytes:
    chunk = bytearray()
    while len(chunk) < _CHUNK and (piece := next(pieces, None)) is not None:
        chunk += piece.encode()
    return bytes(chunk)


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
