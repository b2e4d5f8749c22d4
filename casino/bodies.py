"""A request's body is read on the event loop, so that a slow or an endless one holds no thread."""

import asyncio
from typing import Any

from core.refusals import Code, Refusal, busy

MAX_SECONDS = 30
MAX_UNFINISHED_BYTES = 64 * 2**20  # of all the bodies that are still arriving

_unfinished_bytes = 0


async def read_body(receive: Any, most_bytes: int) -> bytes | None:
    """None if the client has gone."""
    global _unfinished_bytes
    body, held, deadline = bytearray(), 0, None
    try:
        message = await receive()
        while message["type"] != "http.disconnect":
            body += message.get("body", b"")
            if len(body) > most_bytes:
                raise Refusal(Code.TOO_LARGE, f"A request may hold at most {most_bytes // 1024} KiB.")
            if not message.get("more_body"):
                return bytes(body)
            _unfinished_bytes, held = _unfinished_bytes + len(body) - held, len(body)
            if _unfinished_bytes > MAX_UNFINISHED_BYTES:
                raise busy()
            async with asyncio.timeout_at(deadline := deadline or asyncio.get_running_loop().time() + MAX_SECONDS):
                message = await receive()
    except TimeoutError:
        raise Refusal(Code.INVALID_PAYLOAD_SCHEMA, f"The body did not all come in {MAX_SECONDS} seconds.") from None
    finally:
        _unfinished_bytes -= held
    return None
