"""Keeps other web sites out."""

import re
from collections.abc import Callable
from typing import Final

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_HOST: Final = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+?)\.?)(?::[0-9]{1,5})?")


class Gate:
    """A foreign Host is how DNS rebinding looks, and a foreign Origin is another site's script."""

    def __init__(
        self, app: ASGIApp, is_ours: Callable[[str], bool], methods: tuple[str, ...]
    ) -> None:
        self._app, self._is_ours, self._methods = app, is_ours, methods

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._refusal(scope) or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        match = _HOST.fullmatch(host)
        if not (match and self._is_ours(match[1] or match[2])):
            return PlainTextResponse("Unknown host. Use this machine's own address.\n", 403)
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return PlainTextResponse("Requests from other sites are refused.\n", 403)
        if scope["method"] not in self._methods:
            allowed = ", ".join(self._methods)
            return PlainTextResponse(f"Allowed: {allowed}.\n", 405, {"allow": allowed})
        return None
