"""Answers from the saved games. One thread reads for all, so phones can't crowd out a press."""

import asyncio
from collections.abc import AsyncIterator, Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Final

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.types import Receive

from companion.storage.database import JournalError

_CHUNK: Final = 16 * 1024


class Reader:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "archive")

    async def json(self, request: Request, read: Callable[[], object]) -> Response:
        """A read that still waits for its turn is dropped when its client leaves."""
        answer = asyncio.wrap_future(self._thread.submit(read))
        gone = asyncio.create_task(_until_gone(request.receive))
        try:
            await asyncio.wait((answer, gone), return_when=asyncio.FIRST_COMPLETED)
            found = answer.result() if answer.done() else None
        except JournalError:
            return _unreadable()
        finally:
            answer.cancel()
            gone.cancel()
        return error(404, "There is no such game.") if found is None else JSONResponse(found)

    async def download(
        self, request: Request, pieces: Generator[str, None, None], name: str, kind: str
    ) -> Response:
        """Reads no faster than the client takes it, and other requests get their turns between."""

        async def next_chunk() -> bytes:
            return await asyncio.wrap_future(self._thread.submit(_chunk, pieces))

        async def chunks(chunk: bytes) -> AsyncIterator[bytes]:
            while chunk and request.method == "GET":
                yield chunk
                chunk = await next_chunk()

        # SQLite ties a connection to its thread. This holds however the request ends.
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: self._thread.submit(pieces.close))

        try:
            first = await next_chunk()
        except JournalError:
            return _unreadable()
        headers = {"content-disposition": f'attachment; filename="{name}"'}
        return StreamingResponse(chunks(first), headers=headers, media_type=kind)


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
