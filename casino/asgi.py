"""The whole casino as one ASGI application: sockets, the API, and pages on a pool of threads."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup(set_prefix=False)

from channels.routing import URLRouter
from django.urls import re_path

from casino import background, gate, lean, metrics, urls
from casino.bodies import read_body
from core.refusals import Refusal
from core.wire import MAX_MESSAGE_BYTES

MAX_FORM_BYTES = 2**21  # Enough that a logo which is too large is refused by its form.


async def _no_such_socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


_sockets = URLRouter([*urls.sockets, re_path("", _no_such_socket)])  # type: ignore[arg-type, list-item]


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await background.lifespan(receive, send)
    elif scope["type"] == "websocket":
        with metrics.SOCKETS.track_inprogress():
            await _sockets(scope | {"path": scope["path"].removesuffix("/")}, receive, send)
    else:
        await _serve_http(scope, receive, send)


async def _serve_http(scope: Any, receive: Any, send: Any) -> None:
    is_api = scope["path"].startswith(lean.PREFIXES)
    try:
        if (body := await read_body(receive, MAX_MESSAGE_BYTES if is_api else MAX_FORM_BYTES)) is None:
            return
    except Refusal as refusal:
        await lean.turn_away(scope, refusal, send)
        return

    if is_api:
        await lean.serve(scope, body, send)
    elif scope["path"].removesuffix("/") == "/metrics":
        await lean.send_response(await metrics.scrape(lean.request_of(scope, b"")), send)
    else:
        await gate.serve(scope, body, send)
