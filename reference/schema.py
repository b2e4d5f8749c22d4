from core.contract import Endpoint, Reply
from core.shapes import TEXT
from reference.api import AsyncApiView, OpenApiView


def _file(view: type[OpenApiView], kind: str, version: str, summary: str) -> Endpoint:
    shape = {"type": "object", "required": [kind], "properties": {kind: TEXT}, "additionalProperties": True}
    replies = [Reply(shape, {"Its first line": {kind: version}})]
    return Endpoint(view=view, method="GET", name=f"get_{kind}", tag="Server", summary=summary, replies=replies)


ENDPOINTS = [
    _file(OpenApiView, "openapi", "3.1.0", "This file"),
    _file(AsyncApiView, "asyncapi", "3.0.0", "The AsyncAPI file, which describes the sockets"),
]
