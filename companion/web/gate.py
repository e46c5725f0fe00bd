"""Keeps other web sites out."""

import re
from collections.abc import Callable
from typing import Final

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_HOST: Final = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+?)\.?)(?::[0-9]{1,5})?")


class Gate:
    """A foreign Host is how DNS rebinding looks, and a foreign Origin is another site's script."""

    def __init__(self, app: ASGIApp, is_ours: Callable[[str], bool]) -> None:
        self._app, self._is_ours = app, is_ours

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._refusal(scope) or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        match = _HOST.fullmatch(host)
        if not (match and self._is_ours(match[1] or match[2])):
            return JSONResponse({"error": "Unknown host. Use this machine's own address."}, 403)
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return JSONResponse({"error": "Requests from other sites are refused."}, 403)
        return None
