"""The routes that both pages need: their files and their words."""

import json
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import Final

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from companion.languages import LANGUAGES, texts

_STATIC: Final = Path(__file__).with_name("static")
_MEDIA_TYPES: Final = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def asset_routes(page: str, box_language: Callable[[], str]) -> list[Route]:
    """`page` is served at `/` with the drawings and the words in it, which saves two requests."""
    template = Template((_STATIC / page).read_text("utf-8"))
    art = (_STATIC / "art.svg").read_text("utf-8")
    languages = {
        code: {"language": texts(code)["screen"]["language"], **texts(code)["page"]}
        for code in LANGUAGES
    }

    async def index(_: Request) -> Response:
        words = json.dumps({"box": box_language(), "languages": languages}).replace("<", r"\u003c")
        return HTMLResponse(template.substitute(art=art, words=words))

    files = [
        Route(f"/static/{path.name}", Response(path.read_bytes(), media_type=media_type))
        for path in _STATIC.iterdir()
        if (media_type := _MEDIA_TYPES.get(path.suffix))
    ]
    return [Route("/", index), *files]
